#include "app/ui/panels.hpp"

namespace handscope::ui {

namespace {

constexpr std::string_view no_value = "–";
constexpr const char* flag_help = "V: VALID. Without it the value is garbage, and is not shown.\n"
                                  "T: TRACKED. VALID without TRACKED is the runtime's estimate.";

struct ColumnSet {
    std::array<const char*, 4> headers;
    int count;
    int decimals;
};
constexpr EnumArray<JointColumns, ColumnSet, 4> column_sets{{{{{"x (m)", "y (m)", "z (m)"}, 3, 4},
                                                              {{"x", "y", "z", "w"}, 4, 3},
                                                              {{"x (m/s)", "y (m/s)", "z (m/s)"}, 3, 3},
                                                              {{"x (rad/s)", "y (rad/s)", "z (rad/s)"}, 3, 2}}}};

/// As reported, NaN included, but only under its own VALID bit.
std::optional<glm::vec4> values_of(const JointSample& sample, JointColumns columns, bool humanoid_axes) {
    const auto only_if = [](bool is_valid, const glm::vec4& values) {
        return is_valid ? std::optional{values} : std::nullopt;
    };
    switch (columns) {
    case JointColumns::position: return only_if(sample.flags.has(Flag::position_valid), {sample.pose.position, 0});
    case JointColumns::linear_velocity:
        return only_if(sample.velocity_flags.has(VelocityFlag::linear_valid), {sample.linear_velocity, 0});
    case JointColumns::angular_velocity:
        return only_if(sample.velocity_flags.has(VelocityFlag::angular_valid), {sample.angular_velocity, 0});
    case JointColumns::orientation: break;
    }
    const glm::quat q = humanoid_axes ? to_humanoid_axes(sample.pose.orientation) : sample.pose.orientation;
    return only_if(sample.flags.has(Flag::orientation_valid), {q.x, q.y, q.z, q.w});
}

void draw_flags(Flags flags, Flag valid, Flag tracked) {
    const glm::vec3 color = !flags.has(valid)    ? palette::invalid
                            : flags.has(tracked) ? palette::tracked
                                                 : palette::estimated;
    ImGui::BeginGroup();
    const float start = ImGui::GetCursorPosX();
    text(flags.has(valid) ? "V" : no_value, color);
    ImGui::SameLine();
    ImGui::SetCursorPosX(start + em(1));
    text(flags.has(tracked) ? "T" : no_value, color);
    ImGui::EndGroup();
    tooltip(flag_help);
}

void draw_radius(const JointSample& sample) {
    if (!sample.flags.has(Flag::position_valid) || !sample.reported_radius) {
        right_aligned(no_value, dim_text);
        tooltip(sample.reported_radius ? "A radius means nothing unless the position is VALID."
                                       : "This source gives no radius.");
    } else {
        right_aligned(fmt::format("{:.1f} mm", *sample.reported_radius * 1000),
                      sample.radius() ? palette::plain : palette::invalid);
    }
}

void draw_headers(const ColumnSet& set) {
    ImGui::TableSetupScrollFreeze(0, 1);
    ImGui::TableSetupColumn("Joint", ImGuiTableColumnFlags_WidthFixed, em(8.8F));
    ImGui::TableSetupColumn("Pos", ImGuiTableColumnFlags_WidthFixed, em(1.9F));
    ImGui::TableSetupColumn("Ori", ImGuiTableColumnFlags_WidthFixed, em(1.9F));
    ImGui::TableSetupColumn("Radius", ImGuiTableColumnFlags_WidthFixed, em(3.7F));
    for (int column = 0; column < set.count; ++column) {
        ImGui::TableSetupColumn(set.headers[column]);
    }
    ImGui::TableNextRow(ImGuiTableRowFlags_Headers);
    for (int column = 0; column < 4 + set.count; ++column) {
        ImGui::TableNextColumn();
        (column < 3 ? text : right_aligned)(ImGui::TableGetColumnName(column), dim_text);
        if (column == 1 || column == 2) {
            tooltip(fmt::format("The {} flags.\n{}", column == 1 ? "position" : "orientation", flag_help));
        }
    }
}

} // namespace

void JointsPanel::draw(Context& context) {
    Settings& settings = context.settings;
    const Hand& hand = context.workspace.inspection().frame().hands[settings.side];
    context.choose_side();
    ImGui::SameLine(0, em(1));
    segmented("columns", columns,
              EnumNames<JointColumns, 4>{{"Position", "Orientation", "Velocity", "Angular velocity"}});
    ImGui::Checkbox("Humanoid axes", &settings.humanoid_axes);
    tooltip("Off: OpenXR's axes, with -Z to the fingertip and +Y out of the back of the hand.\n"
            "On: the engine's, with +Y to the fingertip and +Z out of the palm.");
    ImGui::SameLine(0, em(1));
    text(hand.active ? fmt::format("Active. Data source: {}.", data_source_names[hand.data_source])
                     : "This hand is inactive.",
         hand.active ? dim_text : palette::estimated);

    const ColumnSet& set = column_sets[columns];
    if (!ImGui::BeginTable("joints", 4 + set.count,
                           ImGuiTableFlags_RowBg | ImGuiTableFlags_ScrollY | ImGuiTableFlags_SizingStretchSame |
                               ImGuiTableFlags_PadOuterX)) {
        return;
    }
    draw_headers(set);
    for (const Joint joint : all_joints) {
        const JointSample& sample = hand.joints[joint];
        const bool is_chosen = joint == settings.joint;
        ImGui::TableNextRow();
        ImGui::TableNextColumn();
        ImGui::PushStyleVarY(ImGuiStyleVar_ItemSpacing, 2 * ImGui::GetStyle().CellPadding.y);
        if (ImGui::Selectable(joint_title(joint).c_str(), is_chosen,
                              ImGuiSelectableFlags_SpanAllColumns | ImGuiSelectableFlags_AllowOverlap)) {
            context.intents.emplace_back(
                intent::ChooseJoint{settings.side, is_chosen ? std::nullopt : std::optional{joint}});
        }
        ImGui::PopStyleVar();
        if (is_chosen && std::exchange(scrolled_to, joint) != joint && !ImGui::IsItemVisible()) {
            ImGui::SetScrollHereY();
        }
        ImGui::TableNextColumn();
        draw_flags(sample.flags, Flag::position_valid, Flag::position_tracked);
        ImGui::TableNextColumn();
        draw_flags(sample.flags, Flag::orientation_valid, Flag::orientation_tracked);
        ImGui::TableNextColumn();
        draw_radius(sample);
        const auto values = values_of(sample, columns, settings.humanoid_axes);
        for (int column = 0; column < set.count; ++column) {
            ImGui::TableNextColumn();
            if (values) {
                right_aligned(fmt::format("{:.{}f}", (*values)[column], set.decimals),
                              std::isfinite((*values)[column]) ? palette::plain : palette::invalid);
            } else {
                right_aligned(no_value, dim_text);
            }
        }
    }
    ImGui::EndTable();
}

} // namespace handscope::ui
