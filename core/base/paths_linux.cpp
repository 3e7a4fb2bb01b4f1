#include "core/base/paths.hpp"

namespace handscope {

namespace fs = std::filesystem;

std::vector<fs::path> parts_of(const fs::path& path) {
    std::vector<fs::path> parts{path.begin(), path.end()};
    std::erase(parts, fs::path{});
    return parts;
}

bool is_same_name(const fs::path& one, const fs::path& other) {
    return one == other;
}

fs::path absolute_path(const fs::path& path) {
    return fs::absolute(path);
}

fs::path normal_path(const fs::path& path) {
    return fs::absolute(path).lexically_normal();
}

std::optional<fs::path> real_path(const fs::path& path) {
    std::error_code error;
    const fs::path real = fs::canonical(path, error);
    return error ? std::nullopt : std::optional{real};
}

EntryKind kind_of_entry(const fs::path& path) {
    switch (std::error_code absent; fs::symlink_status(path, absent).type()) {
    case fs::file_type::regular: return EntryKind::file;
    case fs::file_type::directory: return EntryKind::folder;
    case fs::file_type::symlink: return EntryKind::link;
    default: return EntryKind::other;
    }
}

std::optional<fs::path> link_target(const fs::path& link) {
    std::error_code error;
    const fs::path target = fs::read_symlink(link, error);
    return error ? std::nullopt : std::optional{target};
}

std::chrono::nanoseconds written_at(const fs::path& path) {
    std::error_code error;
    const fs::file_time_type time = fs::last_write_time(path, error);
    return error ? std::chrono::nanoseconds{} : time.time_since_epoch();
}

} // namespace handscope
