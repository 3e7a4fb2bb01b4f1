#include "app/panels/panel.hpp"

namespace handscope::ui {

namespace {

constexpr std::string_view no_value = "–";
constexpr const char* flag_help = "V: VALID. Without it the value is garbage, and is not shown.\n"
                                  "T: TRACKED. VALID without TRACKED is the runtime's estimate.";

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

void draw_headers(const QuantityFormat& format) {
    ImGui::TableSetupScrollFreeze(0, 1);
    ImGui::TableSetupColumn("Joint", ImGuiTableColumnFlags_WidthFixed, em(8.8F));
    ImGui::TableSetupColumn("Pos", ImGuiTableColumnFlags_WidthFixed, em(1.9F));
    ImGui::TableSetupColumn("Ori", ImGuiTableColumnFlags_WidthFixed, em(1.9F));
    ImGui::TableSetupColumn("Radius", ImGuiTableColumnFlags_WidthFixed, em(3.7F));
    for (int column = 0; column < format.components; ++column) {
        ImGui::TableSetupColumn(
            fmt::format("{}{}", component_names[column], format.unit.empty() ? "" : fmt::format(" ({})", format.unit))
                .c_str());
    }
    ImGui::TableNextRow(ImGuiTableRowFlags_Headers);
    for (int column = 0; column < 4 + format.components; ++column) {
        table_cell(ImGui::TableGetColumnName(column), column >= 3, dim_text);
        if (column == 1 || column == 2) {
            tooltip(fmt::format("The {} flags.\n{}", column == 1 ? "position" : "orientation", flag_help));
        }
    }
}

void draw_derivations(const Details& details, bool derives_velocity) {
    std::vector<std::string_view> parts;
    for (const auto& [is_derived, part] : {std::pair{details.derived[Derived::flags], "all flags"},
                                           {details.derived[Derived::palm], "the palm"},
                                           {details.derived[Derived::joints], "some joints"},
                                           {details.derived[Derived::orientations], "orientations"},
                                           {derives_velocity, "velocities"}}) {
        if (is_derived) {
            parts.emplace_back(part);
        }
    }
    if (!parts.empty()) {
        wrapped(fmt::format("Derived, not recorded: {}.", fmt::join(parts, ", ")), palette::estimated);
        tooltip("A number in brackets is derived. Velocities come from the change since the frame before.");
    }
}

class JointsPanel final : public Panel {
public:
    void draw(Context& context) override;

private:
    Quantity quantity_ = Quantity::position;
    std::optional<Joint> scrolled_to_;
};

void JointsPanel::draw(Context& context) {
    const Selection& selection = context.selection();
    Preferences preferences = context.preferences();
    const Frame& frame = context.workspace.inspection().frame();
    const Hand& hand = frame.hands[selection.side];
    draw_side_choice(context);
    ImGui::SameLine(0, em(1));
    constexpr std::array<std::string_view, 4> titles{"Position", "Orientation", "Velocity", "Angular velocity"};
    constexpr std::array quantities{Quantity::position, Quantity::orientation, Quantity::linear_velocity,
                                    Quantity::angular_velocity};
    if (const auto chosen =
            segments("columns", titles, std::ranges::find(quantities, quantity_) - quantities.begin())) {
        quantity_ = quantities[*chosen];
    }
    checkbox("Humanoid axes", preferences.humanoid_axes);
    context.change(preferences);
    tooltip("Off: OpenXR's axes, with -Z to the fingertip and +Y out of the back of the hand.\n"
            "On: the engine's, with +Y to the fingertip and +Z out of the palm.");
    ImGui::SameLine(0, em(1));
    text(hand.active ? fmt::format("Active. Data source: {}.", data_source_names[hand.data_source])
                     : "This hand is inactive.",
         hand.active ? dim_text : palette::estimated);

    const Details& details = context.playhead().details();
    const bool derives_velocity = hand.active && must_be_derived(frame, {selection.side, {}, quantity_});
    draw_derivations(details, derives_velocity);
    const QuantityFormat& format = quantity_formats[quantity_];
    if (!ImGui::BeginTable("joints", 4 + format.components,
                           ImGuiTableFlags_RowBg | ImGuiTableFlags_ScrollY | ImGuiTableFlags_SizingStretchSame |
                               ImGuiTableFlags_PadOuterX)) {
        return;
    }
    draw_headers(format);
    for (const Joint joint : all_joints) {
        const JointSample& sample = hand.joints[joint];
        const bool is_chosen = joint == selection.joint;
        begin_joint_row(context, joint);
        if (is_chosen && std::exchange(scrolled_to_, joint) != joint && !ImGui::IsItemVisible()) {
            ImGui::SetScrollHereY();
        }
        ImGui::TableNextColumn();
        draw_flags(sample.flags, Flag::position_valid, Flag::position_tracked);
        ImGui::TableNextColumn();
        draw_flags(sample.flags, Flag::orientation_valid, Flag::orientation_tracked);
        ImGui::TableNextColumn();
        draw_radius(sample);
        const JointQuantity what{selection.side, joint, quantity_, preferences.humanoid_axes};
        const auto values = context.workspace.inspection().value(what);
        const bool is_derived = derives_velocity || is_unrecorded(details.unrecorded, what) ||
                                (joint == Joint::palm && details.derived[Derived::palm]);
        for (int column = 0; column < format.components; ++column) {
            ImGui::TableNextColumn();
            if (values) {
                right_aligned(
                    fmt::format(fmt::runtime(is_derived ? "({:.{}f})" : "{:.{}f}"), (*values)[column], format.decimals),
                    !std::isfinite((*values)[column]) ? palette::invalid
                    : is_derived                      ? dim_text
                                                      : palette::plain);
            } else {
                right_aligned(no_value, dim_text);
            }
        }
    }
    ImGui::EndTable();
}

} // namespace

std::unique_ptr<Panel> make_joints_panel() {
    return std::make_unique<JointsPanel>();
}

} // namespace handscope::ui
