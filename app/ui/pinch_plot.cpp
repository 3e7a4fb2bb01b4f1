#include "app/ui/pinch_plot.hpp"

namespace handscope::ui {

namespace {

/// Whose thresholds are shown. Where the lab has chosen both hands, they have the same.
Side shown_side(const Context& context) {
    return context.workspace.lab().setup.hand().value_or(Side::right);
}

} // namespace

void move_threshold(PinchSettings& pinch, double Thresholds::* which, double value) {
    const auto [least, most, step] = metric_scales[pinch.metric];
    if (!std::isfinite(value)) {
        return;
    }
    value = std::clamp(std::round(value / step) * step, least, most);
    pinch.thresholds.*which = which == &Thresholds::enter
                                  ? std::min(value, std::max(pinch.thresholds.release - step, pinch.thresholds.enter))
                                  : std::max(value, std::min(pinch.thresholds.enter + step, pinch.thresholds.release));
}

/// They run from 0 to 1, which is given the band's whole height.
void PinchPlot::draw_runtime_values(const Tracks& tracks, const TimeAxis& time, Band band) {
    const PinchTrace trace = tracks.trace();
    bool is_any_shown = false;
    for (const Side side : both_sides) {
        for (std::size_t index = 0; const auto* values : {&trace.samples().hand(side).interaction_pinch,
                                                          &trace.samples().hand(side).aim_pinch}) {
            Curve& curve = runtime_values_[side][index++];
            curve.update(time, trace.times(), *values, tracks.revision());
            curve.draw({band, -0.03, 1.03}, hand_colors[side], 0.35F, 1);
            is_any_shown = is_any_shown || !curve.empty();
        }
    }
    if (const char* note = "faint: the runtime's own pinch, 0 to 1"; is_any_shown) {
        draw_text({time.right - ImGui::CalcTextSize(note).x - em(0.4F), band.top + em(0.2F)}, note, dim_text);
    }
}

bool PinchPlot::drag_thresholds(Context& context, const TimeAxis& time, const ValueAxis& axis, bool is_hovered) {
    PinchSettings pinch = context.workspace.lab().setup.settings();
    const bool is_for_both = !context.workspace.lab().setup.hand();
    constexpr std::array lines{&Thresholds::enter, &Thresholds::release};
    const float pointer = ImGui::GetMousePos().y;
    const auto miss = [&](int line) { return std::abs(pointer - axis.y_of(pinch.thresholds.*lines[line])); };
    const int nearest = miss(0) < miss(1) ? 0 : 1;
    // Wide enough to catch with a hand's ray.
    const bool is_over =
        is_hovered && axis.band.holds(pointer) && miss(nearest) < std::min(em(1), axis.band.height() / 10);
    int& dragged = *ImGui::GetStateStorage()->GetIntRef(ImGui::GetID("dragged"), -1);
    if (is_over && ImGui::IsMouseClicked(ImGuiMouseButton_Left)) {
        dragged = nearest;
    } else if (!ImGui::IsMouseDown(ImGuiMouseButton_Left)) {
        dragged = -1;
    }
    if (dragged >= 0 && ImGui::IsMouseDragging(ImGuiMouseButton_Left, 2)) {
        move_threshold(pinch, lines[dragged], axis.value_at(pointer));
        context.change(pinch);
    }
    for (const int line : {0, 1}) {
        const bool is_lit =
            dragged == line || (!ImGui::IsMouseDown(ImGuiMouseButton_Left) && is_over && nearest == line);
        const glm::vec3 color = line == 0 ? palette::pinched : palette::estimated;
        const float y = axis.y_of(pinch.thresholds.*lines[line]);
        const std::string label = fmt::format("{} {}{}", line == 0 ? "enter" : "release",
                                              format_threshold(pinch.thresholds.*lines[line], pinch.metric),
                                              is_for_both ? "" : fmt::format(" ({})", side_names[shown_side(context)]));
        ImGui::GetWindowDrawList()->AddLine({time.left, y}, {time.right, y}, packed(color), em(is_lit ? 0.2F : 0.08F));
        note_area(line == 0 ? "enter line" : "release line", {time.left, y - 1}, {time.right, y + 1}, label);
        const bool goes_below = line == 0 && y + em(0.9F) < axis.band.bottom;
        const glm::vec2 corner{time.left + em(line == 0 && !goes_below ? 11 : 0.4F),
                               y + em(goes_below ? 0.1F : -1.15F)};
        ImGui::GetWindowDrawList()->AddRectFilled(
            to_imgui(corner), to_imgui(corner + to_glm(ImGui::CalcTextSize(label.c_str()))), packed(plot_color, 0.8F));
        draw_text(corner, label, color);
        if (is_lit) {
            ImGui::SetMouseCursor(ImGuiMouseCursor_ResizeNS);
        }
    }
    return dragged >= 0 || (is_over && !ImGui::IsMouseDown(ImGuiMouseButton_Left));
}

bool PinchPlot::draw(Context& context, const TimeAxis& time, Band band, bool is_hovered) {
    const Tracks& tracks = context.playhead().tracks();
    const PinchTrace trace = tracks.trace();
    const Metric metric = trace.measure(shown_side(context)).metric;
    const auto shares_the_scale = [&](Side side) {
        return (trace.measure(side).metric == Metric::normalized) == (metric == Metric::normalized);
    };
    ValueAxis axis{band, metric_scales[metric].least, metric_scales[metric].most};
    bool overflows = false;
    for (const Side side : both_sides) {
        distances_[side].update(time, trace.times(), trace.distances(side), tracks.revision());
        overflows = overflows || (shares_the_scale(side) && distances_[side].most() > axis.most);
    }
    // One step only, so that the thresholds seldom move under the pointer.
    axis.most += overflows ? (axis.most - axis.least) / 4 : 0;
    axis.draw(time, metric == Metric::normalized ? "" : "mm");
    ImGui::GetWindowDrawList()->PushClipRect({time.left, band.top}, {time.right, band.bottom}, true);
    draw_runtime_values(tracks, time, band);
    for (const Side side : both_sides) {
        if (shares_the_scale(side)) {
            distances_[side].draw(axis, hand_colors[side], 1, em(0.09F));
        }
    }
    const bool takes_pointer = drag_thresholds(context, time, axis, is_hovered);
    ImGui::GetWindowDrawList()->PopClipRect();
    return takes_pointer;
}

void draw_pinch_plot(Context& context) {
    constexpr double span_s = 10;
    const glm::vec2 corner = to_glm(ImGui::GetCursorScreenPos());
    const glm::vec2 size = glm::max(to_glm(ImGui::GetContentRegionAvail()), {em(8), em(9)});
    ImGui::InvisibleButton("pinch plot", to_imgui(size));
    const TimeAxis time{corner.x + em(4), corner.x + size.x, to_seconds(context.playhead().position()) - span_s,
                        span_s};
    const Band band{corner.y + em(1.2F), corner.y + size.y - em(0.9F)};
    ImGui::GetWindowDrawList()->AddRectFilled({time.left, band.top}, {time.right, corner.y + size.y},
                                              packed(plot_color));
    time.draw_ruler({corner.y, band.top}, band.bottom);
    for (const Side side : both_sides) {
        const float top = band.bottom + em(side == Side::left ? 0.1F : 0.5F);
        time.fill(context.playhead().tracks().pinches(side), {top, top + em(0.3F)}, packed(hand_colors[side]));
    }
    PinchPlot{}.draw(context, time, band, ImGui::IsItemHovered());
}

} // namespace handscope::ui
