#pragma once

#include "core/base/error.hpp"
#include "core/base/files.hpp"

#include <fmt/chrono.h>

namespace handscope {

/// A new file's path, such as "calibration-20270102-093000.hands" in UTC. Makes the folder if need be.
inline std::filesystem::path dated_path(const std::filesystem::path& folder, std::string_view stem,
                                        std::string_view extension = ".hands") {
    std::error_code error;
    if (std::filesystem::create_directories(folder, error); error) {
        fail("{}: {}", to_utf8(folder), error.message());
    }
    const auto now = std::chrono::floor<std::chrono::seconds>(std::chrono::system_clock::now());
    std::filesystem::path path = folder / path_from_utf8(fmt::format("{}-{:%Y%m%d-%H%M%S}{}", stem, now, extension));
    for (int number = 2; std::filesystem::exists(path, error); ++number) {
        path = folder / path_from_utf8(fmt::format("{}-{:%Y%m%d-%H%M%S}-{}{}", stem, now, number, extension));
    }
    return path;
}

} // namespace handscope
