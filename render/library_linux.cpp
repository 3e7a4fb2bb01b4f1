#include "render/gpu.hpp"

namespace handscope::render {

/// The program does not start without it.
void require_vulkan() {}

} // namespace handscope::render
