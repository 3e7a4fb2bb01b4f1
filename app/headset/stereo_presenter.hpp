#pragma once

#include "app/headset/link.hpp"
#include "core/xr/graphics.hpp"
#include "render/gpu.hpp"

namespace handscope {

/// Draws the headset's scene into a swapchain for each eye.
std::unique_ptr<xr::Presenter> make_stereo_presenter(const xr::Instance& instance, XrSystemId system, XrSession session,
                                                     const render::Gpu& gpu, std::shared_ptr<HeadsetLink> link);

} // namespace handscope
