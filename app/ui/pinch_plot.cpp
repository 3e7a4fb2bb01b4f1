#include "app/ui/pinch_plot.hpp"

#include <implot.h>

namespace handscope::ui {

namespace {

using Sample = PinchHistory::Sample;

void plot_series(const std::string& name, const std::deque<Sample>& samples, double now,
                 const std::function<double(const Sample&)>& value, const ImVec4& color, float weight) {
    std::vector<ImPlotPoint> points;
    points.reserve(samples.size());
    for (const Sample& sample : samples) {
        points.emplace_back(sample.seconds - now, value(sample));
    }
    if (std::ranges::any_of(points, [](const ImPlotPoint& point) { return std::isfinite(point.y); })) {
        ImPlot::SetNextLineStyle(color, weight);
        ImPlot::PlotLine(name.c_str(), &points[0].x, &points[0].y, static_cast<int>(points.size()), 0, 0,
                         sizeof(ImPlotPoint));
    }
}

/// A bar along the bottom for as long as the pinch is held.
void draw_holds(const std::deque<Sample>& samples, double now, Side side) {
    const float bottom = ImPlot::GetPlotPos().y + ImPlot::GetPlotSize().y - em(side == Side::left ? 0.5F : 0.1F);
    for (auto start = std::ranges::find_if(samples, &Sample::held); start != samples.end();) {
        const auto stop = std::ranges::find(start, samples.end(), false, &Sample::held);
        const double end_s = stop != samples.end() ? stop->seconds : now;
        ImPlot::GetPlotDrawList()->AddRectFilled({ImPlot::PlotToPixels(start->seconds - now, 0).x, bottom - em(0.3F)},
                                                 {ImPlot::PlotToPixels(end_s - now, 0).x + 1, bottom},
                                                 packed(hand_colors[side]));
        start = std::ranges::find_if(stop, samples.end(), &Sample::held);
    }
}

/// ImPlot's own drag lines are too thin to catch with a hand's ray.
void drag_thresholds(PinchSettings& pinch) {
    const glm::vec2 corner = to_glm(ImPlot::GetPlotPos());
    const glm::vec2 far_corner = corner + to_glm(ImPlot::GetPlotSize());
    constexpr std::array lines{&Thresholds::enter, &Thresholds::release};
    const auto height_of = [&](int line) { return ImPlot::PlotToPixels(0, pinch.thresholds.*lines[line]).y; };
    const auto miss = [&](int line) { return std::abs(ImGui::GetMousePos().y - height_of(line)); };
    const int nearest = miss(0) < miss(1) ? 0 : 1;
    const bool is_over = ImGui::IsWindowHovered(ImGuiHoveredFlags_AllowWhenBlockedByActiveItem) &&
                         miss(nearest) < em(1) && ImGui::IsMouseHoveringRect(to_imgui(corner), to_imgui(far_corner));
    int& dragged = *ImGui::GetStateStorage()->GetIntRef(ImGui::GetID("dragged"), -1);
    dragged = is_over && ImGui::IsMouseClicked(ImGuiMouseButton_Left) ? nearest
              : ImGui::IsMouseDown(ImGuiMouseButton_Left)             ? dragged
                                                                      : -1;
    if (dragged >= 0 && ImGui::IsMouseDragging(ImGuiMouseButton_Left, 2)) {
        move_threshold(pinch, lines[dragged], ImPlot::PixelsToPlot(ImGui::GetMousePos()).y);
    }
    for (const int line : {0, 1}) {
        const bool is_lit = dragged == line || (dragged < 0 && is_over && nearest == line);
        const ImU32 color = packed(line == 0 ? palette::pinched : palette::estimated);
        const float y = height_of(line);
        const std::string label = fmt::format("{} {}", line == 0 ? "enter" : "release",
                                              format_distance(pinch.thresholds.*lines[line], pinch.metric));
        ImPlot::GetPlotDrawList()->AddLine({corner.x, y}, {far_corner.x, y}, color, em(is_lit ? 0.2F : 0.08F));
        const bool goes_below = line == 0 && y + em(0.9F) < far_corner.y;
        ImPlot::GetPlotDrawList()->AddText(
            {corner.x + em(line == 0 && !goes_below ? 8.5F : 0.4F), y + em(goes_below ? 0.0F : -1.15F)}, color,
            label.c_str());
        if (is_lit) {
            ImGui::SetMouseCursor(ImGuiMouseCursor_ResizeNS);
        }
    }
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

void draw_pinch_plot(Context& context, bool is_compact) {
    PinchSettings& pinch = context.settings.pinch;
    const PinchHistory& history = context.workspace.history();
    const double now = to_seconds(context.workspace.inspection().frame().time);
    const auto any_sample = [&](const auto& holds) {
        return std::ranges::any_of(history.samples(Side::left), holds) ||
               std::ranges::any_of(history.samples(Side::right), holds);
    };
    const bool has_runtime_pinch = !is_compact && any_sample([](const Sample& s) {
        return !std::isnan(s.interaction_pinch) || !std::isnan(s.aim_pinch);
    });
    const ImVec2 size{-1, std::max(ImGui::GetContentRegionAvail().y, em(is_compact ? 3 : 10))};
    if (!ImPlot::BeginPlot("##pinch", size,
                           ImPlotFlags_NoInputs | ImPlotFlags_NoMouseText | (is_compact ? ImPlotFlags_NoLegend : 0))) {
        return;
    }
    MetricScale scale = metric_scales[pinch.metric];
    // One step only, so that the thresholds seldom move under the pointer.
    scale.most +=
        any_sample([&](const Sample& s) { return s.distance > scale.most; }) ? (scale.most - scale.least) / 4 : 0;
    ImPlot::SetupAxisFormat(ImAxis_X1, "%g s");
    ImPlot::SetupAxisFormat(ImAxis_Y1, pinch.metric == Metric::normalized ? "%g" : "%g mm");
    ImPlot::SetupAxesLimits(-PinchHistory::span_s, 0, scale.least, scale.most, ImPlotCond_Always);
    if (is_compact) {
        ImPlot::SetupAxisTicks(ImAxis_Y1, scale.least, scale.most, 4);
    }
    ImPlot::SetupLegend(ImPlotLocation_NorthWest, ImPlotLegendFlags_NoButtons);
    if (has_runtime_pinch) {
        ImPlot::SetupAxis(ImAxis_Y2, "the runtime's own pinch", ImPlotAxisFlags_AuxDefault);
        ImPlot::SetupAxisLimits(ImAxis_Y2, -0.02, 1.02, ImPlotCond_Always);
    }
    for (const Side side : both_sides) {
        const auto& samples = history.samples(side);
        plot_series(std::string{side_titles[side]}, samples, now, &Sample::distance, rgba(hand_colors[side]),
                    em(0.12F));
        if (has_runtime_pinch) {
            ImPlot::SetAxis(ImAxis_Y2);
            plot_series(fmt::format("{}, runtime's hand interaction", side_titles[side]), samples, now,
                        &Sample::interaction_pinch, rgba(hand_colors[side], 0.55F), em(0.07F));
            plot_series(fmt::format("{}, runtime's FB aim", side_titles[side]), samples, now, &Sample::aim_pinch,
                        rgba(glm::mix(hand_colors[side], palette::tracked, 0.6F), 0.7F), em(0.07F));
            ImPlot::SetAxis(ImAxis_Y1);
        }
    }
    ImPlot::PushPlotClipRect();
    for (const Side side : both_sides) {
        draw_holds(history.samples(side), now, side);
    }
    drag_thresholds(pinch);
    ImPlot::PopPlotClipRect();
    ImPlot::EndPlot();
}

} // namespace handscope::ui
