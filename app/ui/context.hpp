#pragma once

#include "app/ui/file_dialog.hpp"
#include "app/ui/widgets.hpp"
#include "app/workspace/workspace.hpp"

namespace handscope::ui {

/// What a panel reads, and where it leaves its intents, for one frame. Intents are its only way to change the state.
class Context {
public:
    Context(const Workspace& state, FileDialog& dialog) : workspace{state}, files{dialog} {}

    const Playhead& playhead() const { return workspace.playhead(); }
    const Preferences& preferences() const { return workspace.settings().preferences; }
    const Selection& selection() const { return workspace.settings().selection; }
    const Tools& tools() const { return workspace.settings().tools; }

    void ask(Intent intent);
    /// These ask for an edited copy, if it differs.
    void change(const Preferences& edited);
    void change(const Tools& edited);
    void change(const Playback& edited);
    void change(const PinchSettings& edited);

    /// Draws the file dialog too, since it answers with intents.
    Intents finish() &&;

    const Workspace& workspace;
    FileDialog& files;

private:
    Intents intents_;
};

/// A table's row for a joint of the chosen hand, with its name in the first column.
void begin_joint_row(Context& context, Joint joint);
void draw_side_choice(Context& context);

} // namespace handscope::ui
