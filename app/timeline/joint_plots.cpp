#include "app/timeline/joint_plots.hpp"

#include "app/timeline/strip_drawing.hpp"
#include "core/base/text.hpp"

namespace handscope::ui {

namespace {

constexpr std::array<glm::vec3, 4> component_colors{palette::axes[0], palette::axes[1], palette::chosen,
                                                    palette::plain};

Band row_of(Band plot, Joint joint) {
    const auto edge = [&](int row) {
        return std::round(plot.top + plot.height() * static_cast<float>(row) / joint_count);
    };
    return {edge(std::to_underlying(joint)), edge(std::to_underlying(joint) + 1)};
}

} // namespace

Joint joint_at(Band plot, float y) {
    return all_joints[std::clamp(static_cast<int>((y - plot.top) / plot.height() * joint_count), 0,
                                 static_cast<int>(joint_count) - 1)];
}

void draw_joint_flags(const Context& context, const LaneArea& area) {
    const Selection& selection = context.selection();
    const auto title = [&](Joint first, std::string_view name) {
        draw_text({area.gutter, row_of(area.band, first).top}, name, dim_text);
    };
    for (const Joint joint : all_joints) {
        Band row = row_of(area.band, joint);
        row.top += row.height() >= 5 || is_metacarpal(joint) ? 1 : 0;
        draw_strip(context.playhead().tracks().strips(), StripId::of(selection.side, joint), area.axis, row);
        if (joint == selection.joint) {
            ImGui::GetWindowDrawList()->AddRectFilled({area.axis.left - em(0.5F), row.top},
                                                      {area.axis.left - 1, row.bottom}, packed(palette::chosen));
        }
        if (row.height() >= em(0.9F)) {
            title(joint, joint_title(joint).substr(0, 7));
        } else if (is_metacarpal(joint) &&
                   row_of(area.band, Joint::thumb_tip).bottom - row_of(area.band, Joint::thumb_metacarpal).top >=
                       em(0.75F)) {
            title(joint, digit_names[*digit_of(joint)]);
        }
    }
    const std::string hand = fmt::format("{} hand", side_titles[selection.side]);
    draw_text({area.axis.right - ImGui::CalcTextSize(hand.c_str()).x - em(0.4F), area.band.top}, hand, palette::plain);
}

void draw_joint_values(const Context& context, const LaneArea& area, std::array<Curve, 4>& curves) {
    const Tracks& tracks = context.playhead().tracks();
    if (!tracks.series()) {
        return;
    }
    const JointSeries& series = *tracks.series();
    const QuantityFormat& format = quantity_formats[series.what.quantity];
    // A band and a scale for each component, or a millimetre's movement would vanish between them.
    const float top = area.band.top + em(1.2F);
    const float height = (area.band.bottom - top) / static_cast<float>(format.components);
    bool has_values = false;
    for (int index = 0; index < format.components; ++index) {
        Curve& curve = curves[index];
        curve.update(area.axis, series.times, series.components[index], tracks.revision());
        if (curve.empty() || height < 2) {
            continue;
        }
        has_values = true;
        const double margin = std::max(
            {0.05 * (curve.most() - curve.least()), std::pow(10, -format.decimals), 1e-4 * std::abs(curve.most())});
        const Band band{top + height * static_cast<float>(index), top + height * static_cast<float>(index + 1)};
        const ValueAxis axis{band, curve.least() - margin, curve.most() + margin};
        axis.draw(area.axis, format.unit.size() > 2 ? "" : format.unit);
        ImGui::GetWindowDrawList()->PushClipRect({area.axis.left, band.top}, {area.axis.right, band.bottom}, true);
        curve.draw(axis, format.components > 1 ? component_colors[index] : palette::plain, 1, em(0.09F));
        ImGui::GetWindowDrawList()->PopClipRect();
    }
    const bool is_derived =
        series.has_derived_values || is_unrecorded(context.playhead().details().unrecorded, series.what);
    const std::string title =
        fmt::format("{} {}{}", side_titles[series.what.side], lower_case(joint_title(series.what.joint)),
                    !has_values && !tracks.progress() ? ": no valid value in this stretch"
                    : is_derived                      ? ", derived"
                                                      : "");
    glm::vec2 pen{area.axis.left + em(0.4F), area.band.top + em(0.1F)};
    const auto write = [&](const std::string& words, const glm::vec3& color) {
        draw_text(pen, words, color);
        pen.x += ImGui::CalcTextSize(words.c_str()).x + em(0.8F);
    };
    write(title, dim_text);
    if (const auto now = context.workspace.inspection().value(series.what); now && !context.playhead().is_replaying()) {
        for (int index = 0; index < format.components; ++index) {
            const bool is_vector = format.components > 1;
            write(fmt::format("{} {:.{}f} {}", is_vector ? component_names[index] : "", (*now)[index], format.decimals,
                              format.unit),
                  is_vector ? component_colors[index] : palette::plain);
        }
    }
}

} // namespace handscope::ui
