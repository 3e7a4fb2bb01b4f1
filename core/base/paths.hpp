#pragma once

#include <algorithm>
#include <chrono>
#include <cstdint>
#include <filesystem>
#include <optional>
#include <vector>

/// Use these in place of std::filesystem's own. MinGW's take a network share for a folder on the current drive, and
/// know no links.
namespace handscope {

/// The root first, if there is one, such as "/", "C:\" or "\\server\share\". Then each name.
std::vector<std::filesystem::path> parts_of(const std::filesystem::path& path);
/// Of two parts. On Windows, letter case does not count.
bool is_same_name(const std::filesystem::path& one, const std::filesystem::path& other);

/// By their names alone. A folder lies under itself.
inline bool lies_under(const std::filesystem::path& path, const std::filesystem::path& folder) {
    const auto parts = parts_of(path);
    const auto start = parts_of(folder);
    return std::ranges::mismatch(start, parts, is_same_name).in1 == start.end();
}

/// These two do not ask the file system. The second also has no "." or "..".
std::filesystem::path absolute_path(const std::filesystem::path& path);
std::filesystem::path normal_path(const std::filesystem::path& path);
/// With every link followed. Empty if there is no such file.
std::optional<std::filesystem::path> real_path(const std::filesystem::path& path);

inline std::filesystem::path real_or_normal_path(const std::filesystem::path& path) {
    return real_path(path).value_or(normal_path(path));
}

/// `other` is also what does not exist.
enum class EntryKind : std::uint8_t { other, file, folder, link };
/// It does not follow a link.
EntryKind kind_of_entry(const std::filesystem::path& path);
/// Empty on Windows, where we follow no link ourselves.
std::optional<std::filesystem::path> link_target(const std::filesystem::path& link);

/// When the file was last written, as finely as the system knows, from an origin of its own. Zero if there is none.
std::chrono::nanoseconds written_at(const std::filesystem::path& path);

} // namespace handscope
