#pragma once

#include "app/ui/file_dialog.hpp"
#include "app/ui/widgets.hpp"
#include "app/workspace/workspace.hpp"

namespace handscope::ui {

/// What a panel reads, and where it leaves its wishes, for one frame.
struct Context {
    const Workspace& workspace;
    FileDialog& files;
    /// A draft that widgets edit directly.
    Settings settings = workspace.settings();
    Intents intents;

    /// Draws the file dialog too, since it answers with intents.
    Intents finish() && {
        files.draw(intents);
        if (settings != workspace.settings()) {
            intents.insert(intents.begin(), intent::Change{std::move(settings)});
        }
        return std::move(intents);
    }

    /// A table's row for a joint of the chosen hand, with its name in the first column.
    void begin_joint_row(Joint joint) {
        const bool is_chosen = joint == settings.joint;
        ImGui::TableNextRow();
        ImGui::TableNextColumn();
        ImGui::PushStyleVarY(ImGuiStyleVar_ItemSpacing, 2 * ImGui::GetStyle().CellPadding.y);
        if (ImGui::Selectable(joint_title(joint).c_str(), is_chosen || settings.marked_joints.has(joint),
                              ImGuiSelectableFlags_SpanAllColumns | ImGuiSelectableFlags_AllowOverlap)) {
            intents.emplace_back(intent::ChooseJoint{settings.side, is_chosen ? std::nullopt : std::optional{joint}});
        }
        ImGui::PopStyleVar();
    }

    void choose_side() {
        if (Side side = settings.side; segmented("side", side, side_titles)) {
            intents.emplace_back(intent::ChooseJoint{side, settings.joint});
        }
    }
};

} // namespace handscope::ui
