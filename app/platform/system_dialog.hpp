#pragma once

#include <cstdint>
#include <filesystem>
#include <future>
#include <optional>
#include <string>

namespace handscope::platform {

struct FileQuestion {
    enum class Kind : std::uint8_t { open, save, folder };

    Kind kind = Kind::open;
    std::string title;
    /// Where to start. May be empty.
    std::filesystem::path folder;
    /// What to suggest when saving. A name that is typed without an extension gets this one's.
    std::filesystem::path name;
};

/// Empty if the user cancels.
using FileAnswer = std::future<std::optional<std::filesystem::path>>;

#ifdef _WIN32
/// Shows the system's dialog over the window `owner`. It has a thread of its own, so that live hands and a recording go
/// on.
FileAnswer show_system_dialog(const FileQuestion& question, void* owner);
#endif

} // namespace handscope::platform
