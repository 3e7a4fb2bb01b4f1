#pragma once

#include "app/ui/panel_id.hpp"
#include "app/workspace/workspace.hpp"
#include "render/gpu.hpp"

namespace handscope::ui {

/// The whole window as it would look now. It needs no display.
Image take_screenshot(const render::Gpu& gpu, const Workspace& workspace, PanelId panel, glm::uvec2 size);

} // namespace handscope::ui
