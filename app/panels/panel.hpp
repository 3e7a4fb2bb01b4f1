#pragma once

#include "app/ui/context.hpp"

namespace handscope::ui {

/// One tab of the window and of the board. It is listed in panel_table.hpp.
class Panel {
public:
    Panel() = default;
    Panel(const Panel&) = delete;
    Panel& operator=(const Panel&) = delete;
    virtual ~Panel() = default;

    /// Fills the current window.
    virtual void draw(Context& context) = 0;
};

} // namespace handscope::ui
