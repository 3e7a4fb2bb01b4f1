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

    void choose_side() {
        if (Side side = settings.side; segmented("side", side, side_titles)) {
            intents.emplace_back(intent::ChooseJoint{side, settings.joint});
        }
    }
};

} // namespace handscope::ui
