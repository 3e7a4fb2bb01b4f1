#pragma once

#include <string>

/// The OpenXR loader says why it cannot load a runtime only on stderr, so a child process asks it.
namespace handscope {

/// The hidden command that the child runs.
inline constexpr const char* loader_command = "load-runtime";

/// Keeps the loader from printing in this process, unless the user has set XR_LOADER_DEBUG. Call before any thread
/// starts.
void silence_loader();

/// What the loader prints as it loads the runtime. It creates no instance, and so launches nothing.
std::string read_loader_log();
/// The child's side.
void write_loader_log();

} // namespace handscope
