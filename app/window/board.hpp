#pragma once

#include "app/panels/panels.hpp"
#include "app/window/gui.hpp"

namespace handscope::ui {

/// The panels as the headset shows them: drawn offscreen here, and handed to the XR thread as pixels.
class Board {
public:
    Board();

    /// Takes the wearer's input and draws: 30 times a second, or less often on a GPU so slow that
    /// this would starve the headset.
    Intents update(const Workspace& workspace, Time elapsed);

private:
    void take_input(HeadsetLink& link);

    /// Not the window's, whose queue is blocked while it is hidden.
    render::Gpu gpu_;
    render::ImageCanvas canvas_;
    Gui gui_;
    Panels panels_{"pinch"};
    FileDialog files_;
    float notices_height_ = 0;
    Time since_drawn_ = std::chrono::seconds{1};
    Time drawing_time_{};
};

} // namespace handscope::ui
