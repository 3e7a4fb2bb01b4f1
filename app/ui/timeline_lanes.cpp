#include "app/ui/timeline.hpp"
#include "core/base/text.hpp"

#include <ranges>

namespace handscope::ui {

namespace {

constexpr EnumArray<Grade, glm::vec3, 4> grade_colors{
    {palette::tracked * 0.62F, palette::stale * 0.6F, palette::estimated, palette::invalid}};
constexpr EnumNames<Grade, 4> grade_words{
    {"VALID and TRACKED", "inactive", "VALID but not TRACKED", "not VALID, or its flags contradict the hand"}};
constexpr std::array<glm::vec3, 4> component_colors{palette::axes[0], palette::axes[1], palette::chosen,
                                                    palette::plain};

/// The grades differ in shape too: an estimate fills the lower half, and an absent hand is a thin line.
void draw_strip(const Strips& strips, Lane lane, const TimeAxis& axis, Band band) {
    const float middle = std::round((band.top + band.bottom) / 2);
    for (const Grade grade : all_grades) {
        const Band part = band.height() < 6          ? band
                          : grade == Grade::absent   ? Band{middle - 1, middle + 1}
                          : grade == Grade::estimate ? Band{middle - 1, band.bottom}
                                                     : band;
        if (part.top != band.top) {
            axis.fill(strips.spans(lane, grade), band, packed(plot_color), strips.reach().value_or(Time{}));
        }
        axis.fill(strips.spans(lane, grade), part, packed(grade_colors[grade]), strips.reach().value_or(Time{}));
    }
}

void outline_label(const TimeAxis& axis, TimeSpan span, Band band) {
    const float from = std::floor(axis.x_of(span.start));
    ImGui::GetWindowDrawList()->AddRect({from, band.top}, {std::max(axis.x_of(span.end), from + 2), band.bottom},
                                        packed(palette::plain));
}

Band row_of(Band plot, Joint joint) {
    const auto edge = [&](int row) {
        return std::round(plot.top + plot.height() * static_cast<float>(row) / joint_count);
    };
    return {edge(std::to_underlying(joint)), edge(std::to_underlying(joint) + 1)};
}

} // namespace

Joint Timeline::joint_at(Band plot, float y) {
    return all_joints[std::clamp(static_cast<int>((y - plot.top) / plot.height() * joint_count), 0,
                                 static_cast<int>(joint_count) - 1)];
}

void Timeline::draw_lanes(const Context& context, const Layout& layout) const {
    const Sources& sources = context.workspace.sources();
    const Overview& overview = sources.overview();
    const TimeAxis& axis = layout.axis;
    ImDrawList& canvas = *ImGui::GetWindowDrawList();
    const auto ground = [&](Band band, std::string_view title, const glm::vec3& color) {
        canvas.AddRectFilled({axis.left, band.top}, {axis.right, band.bottom}, packed(plot_color));
        draw_text({layout.gutter, (band.top + band.bottom - em(1)) / 2}, title, color);
    };
    for (const Side side : both_sides) {
        ground({layout.tracking[side].top, layout.pinches[side].bottom}, side_titles[side], hand_colors[side]);
    }
    ground(layout.findings, "Findings", dim_text);
    ground(layout.plot, "", dim_text);
    if (const auto progress = overview.progress()) {
        draw_text({layout.gutter, layout.ruler.top}, fmt::format("{:.0f}% read", 100 * *progress), palette::estimated);
    }
    axis.draw_ruler(layout.ruler, layout.plot.bottom);
    canvas.PushClipRect({axis.left, layout.ruler.top}, {axis.right, layout.plot.bottom}, true);
    axis.fill(overview.strips().spans(Lane::focus(), Grade::absent), {layout.ruler.bottom - 2, layout.ruler.bottom},
              packed(palette::estimated), sources.extent().end);
    for (const Side side : both_sides) {
        const Band band = layout.pinches[side];
        draw_strip(overview.strips(), Lane::of(side), axis, layout.tracking[side]);
        axis.fill(overview.pinches(side), {band.top + 2, band.bottom - 2}, packed(palette::pinched));
    }
    if (const auto& labels = sources.details().labels) {
        PerSide<float> drawn_to{{-FLT_MAX, -FLT_MAX}};
        for (const Label& label : labels->pinches) {
            if (const float end = axis.x_of(label.end);
                end > std::max(drawn_to[label.side] + 2, axis.left) && axis.x_of(label.start) < axis.right) {
                outline_label(axis, {label.start, label.end}, layout.pinches[label.side]);
                drawn_to[label.side] = end;
            }
        }
    }
    // The gravest are first in the list, and are drawn last and tallest.
    for (const HandFinding& finding : std::views::reverse(overview.health().findings)) {
        const float inset =
            layout.findings.height() * 0.17F * static_cast<float>(std::to_underlying(finding.severity()));
        axis.fill(finding.spans, {layout.findings.top + std::round(inset), layout.findings.bottom - std::round(inset)},
                  packed(severity_color(finding.severity())));
    }
    canvas.PopClipRect();
}

void Timeline::draw_joint_flags(const Context& context, const Layout& layout) const {
    const Settings& settings = context.workspace.settings();
    const auto title = [&](Joint first, std::string_view name) {
        draw_text({layout.gutter, row_of(layout.plot, first).top}, name, dim_text);
    };
    for (const Joint joint : all_joints) {
        Band row = row_of(layout.plot, joint);
        row.top += row.height() >= 5 || is_metacarpal(joint) ? 1 : 0;
        draw_strip(context.workspace.sources().overview().strips(), Lane::of(settings.side, joint), layout.axis, row);
        if (joint == settings.joint) {
            ImGui::GetWindowDrawList()->AddRectFilled({layout.axis.left - em(0.5F), row.top},
                                                      {layout.axis.left - 1, row.bottom}, packed(palette::chosen));
        }
        if (row.height() >= em(0.9F)) {
            title(joint, joint_title(joint).substr(0, 7));
        } else if (is_metacarpal(joint) &&
                   row_of(layout.plot, Joint::thumb_tip).bottom - row_of(layout.plot, Joint::thumb_metacarpal).top >=
                       em(0.75F)) {
            title(joint, digit_names[*digit_of(joint)]);
        }
    }
    const std::string hand = fmt::format("{} hand", side_titles[settings.side]);
    draw_text({layout.axis.right - ImGui::CalcTextSize(hand.c_str()).x - em(0.4F), layout.plot.top}, hand,
              palette::plain);
}

void Timeline::draw_joint_values(const Context& context, const Layout& layout) {
    const Overview& overview = context.workspace.sources().overview();
    if (!overview.series()) {
        return;
    }
    const JointSeries& series = *overview.series();
    const QuantityFormat& format = quantity_formats[series.what.quantity];
    // A band and a scale for each component, or a millimetre's movement would vanish between them.
    const float top = layout.plot.top + em(1.2F);
    const float height = (layout.plot.bottom - top) / static_cast<float>(format.components);
    bool has_values = false;
    for (int index = 0; index < format.components; ++index) {
        Curve& curve = curves_[index];
        curve.update(layout.axis, series.times, series.components[index], overview.revision());
        if (curve.empty() || height < 2) {
            continue;
        }
        has_values = true;
        const double margin = std::max(
            {0.05 * (curve.most() - curve.least()), std::pow(10, -format.decimals), 1e-4 * std::abs(curve.most())});
        const Band band{top + height * static_cast<float>(index), top + height * static_cast<float>(index + 1)};
        const ValueAxis axis{band, curve.least() - margin, curve.most() + margin};
        axis.draw(layout.axis, format.unit.size() > 2 ? "" : format.unit);
        ImGui::GetWindowDrawList()->PushClipRect({layout.axis.left, band.top}, {layout.axis.right, band.bottom}, true);
        curve.draw(axis, format.components > 1 ? component_colors[index] : palette::plain, 1, em(0.09F));
        ImGui::GetWindowDrawList()->PopClipRect();
    }
    const std::string title =
        fmt::format("{} {}{}", side_titles[series.what.side], lower_case(joint_title(series.what.joint)),
                    has_values || overview.progress() ? "" : ": no valid value in this stretch");
    glm::vec2 pen{layout.axis.left + em(0.4F), layout.plot.top + em(0.1F)};
    const auto write = [&](const std::string& words, const glm::vec3& color) {
        draw_text(pen, words, color);
        pen.x += ImGui::CalcTextSize(words.c_str()).x + em(0.8F);
    };
    write(title, dim_text);
    if (const auto now = value_of(context.workspace.inspection().frame(), series.what);
        now && !context.workspace.sources().is_replaying()) {
        for (int index = 0; index < format.components; ++index) {
            const bool is_vector = format.components > 1;
            write(fmt::format("{} {:.{}f} {}", is_vector ? component_names[index] : "", (*now)[index], format.decimals,
                              format.unit),
                  is_vector ? component_colors[index] : palette::plain);
        }
    }
}

void Timeline::draw_overlays(const Context& context, const Layout& layout) const {
    const Sources& sources = context.workspace.sources();
    const TimeAxis& axis = layout.axis;
    const float top = layout.ruler.top;
    const float bottom = layout.plot.bottom;
    ImDrawList& canvas = *ImGui::GetWindowDrawList();
    canvas.PushClipRect({axis.left - em(0.4F), top}, {axis.right + em(0.4F), bottom}, true);
    const TimeSpan dragged{std::min(drag_start_, drag_end_), std::max(drag_start_, drag_end_)};
    if (const auto selection = drag_ == Drag::select ? dragged : sources.playback().selection) {
        axis.fill({&*selection, 1}, {top, bottom}, packed(palette::chosen, 0.22F));
    }
    if (drag_ == Drag::label) {
        outline_label(axis, dragged, layout.pinches[drag_side_]);
    }
    float free_from = axis.left;
    for (const Marker& marker : sources.details().markers) {
        if (const float x = std::floor(axis.x_of(marker.time)); x >= free_from && x <= axis.right) {
            canvas.AddRectFilled({x, top}, {x + 1, bottom}, packed(palette::held, 0.8F));
            canvas.AddTriangleFilled({x, top}, {x + em(0.6F), top + em(0.35F)}, {x, top + em(0.7F)},
                                     packed(palette::held));
            free_from = x + 2;
        }
    }
    if (sources.clip() != nullptr) {
        const float x = std::floor(std::min(axis.x_of(sources.position()), axis.x_of(sources.extent().end) - 1));
        canvas.AddRectFilled({x, top + em(0.6F)}, {x + 1, bottom}, packed(palette::plain));
        canvas.AddTriangleFilled({x - em(0.35F), top + em(0.6F)}, {x + 1 + em(0.35F), top + em(0.6F)},
                                 {x + 0.5F, layout.ruler.bottom}, packed(palette::plain));
    }
    canvas.PopClipRect();
}

std::optional<std::pair<const HandFinding*, TimeSpan>> Timeline::finding_at(const Context& context,
                                                                            const Layout& layout, float x) {
    for (const HandFinding& finding : context.workspace.sources().overview().health().findings) {
        const auto span =
            std::ranges::lower_bound(finding.spans, layout.axis.time_at(x - em(0.25F)), {}, &TimeSpan::end);
        if (span != finding.spans.end() && span->start <= layout.axis.time_at(x + em(0.25F))) {
            return std::pair{&finding, *span};
        }
    }
    return std::nullopt;
}

void Timeline::explain(const Context& context, const Layout& layout) const {
    const Sources& sources = context.workspace.sources();
    const ImVec2 pointer = ImGui::GetMousePos();
    const Time time = layout.axis.time_at(pointer.x);
    const auto grade_in = [&](Lane lane) {
        const auto grade = sources.overview().strips().grade_at(lane, time);
        return grade ? grade_words[*grade] : "no frame";
    };
    std::string words;
    if (layout.ruler.holds(pointer.y)) {
        for (const Marker& marker : sources.details().markers) {
            words = std::abs(layout.axis.x_of(marker.time) - pointer.x) < em(0.6F) ? "Marker: " + printable(marker.text)
                                                                                   : words;
        }
        words += sources.overview().strips().grade_at(Lane::focus(), time) == Grade::absent
                     ? "\nThe session has no focus."
                     : "";
        words = words.empty() ? "Drag to scrub, Shift+drag to select, scroll to zoom, right-click for more." : words;
    } else if (layout.findings.holds(pointer.y)) {
        const auto found = finding_at(context, layout, pointer.x);
        words = found ? fmt::format("{} ({}): {}", fault_code_names[found->first->code], hand_name(found->first->side),
                                    printable(found->first->message))
                      : "No finding here.";
    } else if (shows_flags_ && layout.plot.holds(pointer.y)) {
        const Joint joint = joint_at(layout.plot, pointer.y);
        words = fmt::format("{}: {}", joint_title(joint), grade_in(Lane::of(context.settings.side, joint)));
    }
    for (const Side side : both_sides) {
        if (layout.tracking[side].holds(pointer.y)) {
            words = fmt::format("{} hand, at its worst joint: {}", side_titles[side], grade_in(Lane::of(side)));
        } else if (layout.pinches[side].holds(pointer.y)) {
            words = "Filled: a pinch, by the present settings. Outlined: a label, for a pinch that was meant. "
                    "Ctrl+drag draws one.";
        }
    }
    if (!words.empty()) {
        tooltip(fmt::format("{}\n{}", format_time(time, 3), words));
    }
}

} // namespace handscope::ui
