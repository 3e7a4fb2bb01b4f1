#pragma once

// openxr_platform.h includes nothing of what it needs.
#include "core/xr/api.hpp"
#include "render/gpu.hpp"

#define XR_USE_GRAPHICS_API_VULKAN
#include <openxr/openxr_platform.h>
