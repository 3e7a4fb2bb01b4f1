#pragma once

#include "app/ui/panels.hpp"
#include "app/ui/view_pane.hpp"

namespace handscope::ui {

/// The window's layout, menus and shortcuts, for a real window or a screenshot.
class Desktop {
public:
    struct Drawn {
        render::Picture picture;
        Intents intents;
    };

    explicit Desktop(PanelId first_panel) : panels_{first_panel} {}

    /// Call between a Gui's begin_frame() and end_frame().
    Drawn draw(const Workspace& workspace);
    bool wants_to_quit() const { return wants_to_quit_; }

private:
    void draw_menus(Context& context);
    void handle_shortcuts(Context& context);
    render::Picture draw_left_side(Context& context);

    Panels panels_;
    ViewPane view_;
    FileDialog files_;
    /// In font heights. The Rig panel has two lists of long names, and a width of its own.
    float panel_width_ = 35;
    float rig_width_ = 46;
    float strip_height_ = 11;
    bool wants_to_quit_ = false;
};

} // namespace handscope::ui
