#pragma once

#include "app/panels/panels.hpp"
#include "app/timeline/timeline.hpp"
#include "app/window/import_dialog.hpp"
#include "app/window/unsaved_work.hpp"
#include "app/window/view_pane.hpp"
#include "app/workspace/settings_file.hpp"

namespace handscope::ui {

inline constexpr glm::uvec2 default_window_size{1440, 860};

/// The window's layout, menus and shortcuts, for a real window or a screenshot.
class Desktop {
public:
    struct Drawn {
        render::Picture picture;
        Intents intents;
    };

    explicit Desktop(const Layout& layout, FileDialog::SystemDialog system_dialog = {})
        : layout_{layout}, panels_{layout.panel}, files_{std::move(system_dialog)} {}

    /// Call between a Gui's begin_frame() and end_frame().
    Drawn draw(const Workspace& workspace);
    const Layout& layout() const { return layout_; }
    /// True once for each time that the user has asked to quit.
    bool take_quit_request() { return std::exchange(wants_to_quit_, false); }
    void ask_before_quitting(std::vector<std::string> problems) { quit_question_.ask(std::move(problems)); }
    bool quits_anyway() const { return quits_anyway_; }

private:
    void draw_menus(Context& context);
    void handle_shortcuts(Context& context);
    render::Picture draw_left_side(Context& context);
    render::Picture draw_panes(Context& context);

    Layout layout_;
    Panels panels_;
    Timeline timeline_;
    ViewPane view_;
    std::optional<ImportDialog> import_;
    FileDialog files_;
    QuitQuestion quit_question_;
    bool wants_to_quit_ = false;
    bool quits_anyway_ = false;
};

} // namespace handscope::ui
