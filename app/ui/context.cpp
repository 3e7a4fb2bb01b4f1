#include "app/ui/context.hpp"

namespace handscope::ui {

void Context::ask(Intent intent) {
    intents_.push_back(std::move(intent));
}

void Context::change(const Preferences& edited) {
    if (edited != preferences()) {
        ask(intent::SetPreferences{edited});
    }
}

void Context::change(const Tools& edited) {
    if (edited != tools()) {
        ask(intent::SetTools{edited});
    }
}

void Context::change(const Playback& edited) {
    if (edited != playhead().playback()) {
        ask(intent::SetPlayback{edited});
    }
}

void Context::change(const PinchSettings& edited) {
    if (edited != workspace.lab().setup.settings()) {
        ask(lab::Configure{edited});
    }
}

Intents Context::finish() && {
    files.draw(intents_);
    return std::move(intents_);
}

void begin_joint_row(Context& context, Joint joint) {
    const Selection& selection = context.selection();
    const bool is_chosen = joint == selection.joint;
    ImGui::TableNextRow();
    ImGui::TableNextColumn();
    ImGui::PushStyleVarY(ImGuiStyleVar_ItemSpacing, 2 * ImGui::GetStyle().CellPadding.y);
    if (selectable(joint_title(joint).c_str(), is_chosen || selection.marked_joints.has(joint),
                   ImGuiSelectableFlags_SpanAllColumns | ImGuiSelectableFlags_AllowOverlap)) {
        context.ask(intent::ChooseJoint{selection.side, is_chosen ? std::nullopt : std::optional{joint}});
    }
    ImGui::PopStyleVar();
}

void draw_side_choice(Context& context) {
    if (Side side = context.selection().side; segmented("side", side, side_titles)) {
        context.ask(intent::ChooseJoint{side, context.selection().joint});
    }
}

} // namespace handscope::ui
