#pragma once

#include "app/headset/link.hpp"
#include "core/xr/graphics.hpp"

namespace handscope {

/// Makes a Vulkan device for each session, on the GPU that the runtime names. `link` may be null
/// for sessions that draw nothing.
xr::GraphicsApi vulkan_graphics(std::shared_ptr<HeadsetLink> link);

} // namespace handscope
