#include "core/base/error.hpp"
#include "render/gpu.hpp"

#include <windows.h>

namespace handscope::render {

/// The linker has the library loaded at its first call, and that would crash if it is missing. It stays loaded.
void require_vulkan() {
    if (LoadLibraryW(L"vulkan-1.dll") == nullptr) {
        fail("Vulkan is not installed: vulkan-1.dll cannot be loaded. Install or update your GPU's driver.");
    }
}

} // namespace handscope::render
