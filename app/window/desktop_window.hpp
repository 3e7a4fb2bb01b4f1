#pragma once

#include "app/workspace/settings_file.hpp"
#include "app/workspace/workspace.hpp"

namespace handscope::ui {

/// The real window, with a Vulkan device of its own, so that it starts before a runtime and outlives it.
class DesktopWindow {
public:
    /// Throws an Error in plain words if there is no display or no driver.
    DesktopWindow(const Layout& layout, bool verbose);
    DesktopWindow(const DesktopWindow&) = delete;
    DesktopWindow& operator=(const DesktopWindow&) = delete;
    ~DesktopWindow();

    /// Waits for input or the next frame, advances the workspace and draws. False once it is closed.
    bool run_frame(Workspace& workspace);
    Layout layout() const;

private:
    struct State;
    std::unique_ptr<State> state_;
};

} // namespace handscope::ui
