#pragma once

#include <cstdint>
#include <filesystem>
#include <string_view>
#include <system_error>
#include <tuple>

/// What the standard library cannot do with files, for Linux and for Windows.
namespace handscope {

/// A held file has this one byte locked. It lies past any content, and clear of the bytes that SQLite locks.
inline constexpr std::int64_t held_byte = std::int64_t{1} << 62U;

/// A new file, open for writing with no buffer. Programs that we start do not inherit it.
class NativeFile {
public:
    NativeFile() = default;
    NativeFile(const NativeFile&) = delete;
    NativeFile& operator=(const NativeFile&) = delete;
    ~NativeFile() { std::ignore = close(); }

    /// If the file `like` exists, the new one is from the start as private as that one.
    std::error_code create(const std::filesystem::path& path, const std::filesystem::path& like);
    std::error_code write(std::string_view bytes) const;
    /// Makes is_held() true, under whatever name the file gets, until it is closed or the process dies.
    void hold() const;
    std::error_code close();

private:
    static constexpr std::intptr_t closed = -1;
    std::intptr_t handle_ = closed;
};

bool is_held(const std::filesystem::path& path);

/// Fails with `file_exists` if the name is taken, in one step, so that of two writers only one succeeds.
std::error_code rename_unless_taken(const std::filesystem::path& from, const std::filesystem::path& to);

} // namespace handscope
