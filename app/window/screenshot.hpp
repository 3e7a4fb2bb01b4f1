#pragma once

#include "app/workspace/settings_file.hpp"
#include "app/workspace/workspace.hpp"
#include "render/gpu.hpp"

namespace handscope::ui {

/// The whole window as it would look now. It needs no display.
Image take_screenshot(const render::Gpu& gpu, const Workspace& workspace, const Layout& layout);

} // namespace handscope::ui
