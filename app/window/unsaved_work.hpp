#pragma once

#include "app/ui/context.hpp"

namespace handscope::ui {

bool has_unsaved_work_to_show(const Workspace& workspace);
/// A row for the latest offers of kept work, and for each piece of work that could not be kept.
void draw_unsaved_work(Context& context);

/// Asks before the window closes on something that could not be saved.
class QuitQuestion {
public:
    void ask(std::vector<std::string> problems);
    /// Returns whether the user has chosen to quit all the same.
    bool draw();

private:
    std::vector<std::string> problems_;
    bool should_open_ = false;
};

} // namespace handscope::ui
