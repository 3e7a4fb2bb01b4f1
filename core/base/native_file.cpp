#include "core/base/native_file.hpp"

#include <algorithm>
#include <utility>
#include <vector>

#ifdef _WIN32
#include <windows.h>
#else
#include <cerrno>
#include <cstdio>
#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>
#endif

namespace handscope {

namespace {

/// A held file has this one byte locked. It lies past any content, and clear of the bytes that SQLite locks.
constexpr std::int64_t held_byte = std::int64_t{1} << 62U;

} // namespace

#ifdef _WIN32

namespace {

constexpr DWORD share_all = FILE_SHARE_READ | FILE_SHARE_WRITE | FILE_SHARE_DELETE;

std::error_code error_unless(bool succeeded) {
    return succeeded ? std::error_code{} : std::error_code{static_cast<int>(GetLastError()), std::system_category()};
}

bool lock_held_byte(HANDLE file, DWORD kind) {
    OVERLAPPED place{};
    place.OffsetHigh = static_cast<DWORD>(held_byte >> 32U);
    return LockFileEx(file, kind | LOCKFILE_FAIL_IMMEDIATELY, 0, 1, 0, &place) != 0;
}

} // namespace

std::error_code NativeFile::create(const std::filesystem::path& path, const std::filesystem::path& like) {
    DWORD size = 0;
    GetFileSecurityW(like.c_str(), DACL_SECURITY_INFORMATION, nullptr, 0, &size);
    std::vector<std::byte> access(size);
    const bool has_access = GetFileSecurityW(like.c_str(), DACL_SECURITY_INFORMATION, access.data(), size, &size) != 0;
    SECURITY_ATTRIBUTES security{sizeof security, has_access ? access.data() : nullptr, FALSE};
    handle_ = reinterpret_cast<std::intptr_t>(
        CreateFileW(path.c_str(), GENERIC_WRITE, share_all, &security, CREATE_NEW, FILE_ATTRIBUTE_NORMAL, nullptr));
    return error_unless(handle_ != closed);
}

std::error_code NativeFile::write(std::string_view bytes) const {
    for (DWORD written = 0; !bytes.empty(); bytes.remove_prefix(written)) {
        const auto size = static_cast<DWORD>(std::min<std::size_t>(bytes.size(), 1U << 30U));
        if (WriteFile(reinterpret_cast<HANDLE>(handle_), bytes.data(), size, &written, nullptr) == 0) {
            return error_unless(false);
        }
    }
    return {};
}

void NativeFile::hold() const {
    lock_held_byte(reinterpret_cast<HANDLE>(handle_), LOCKFILE_EXCLUSIVE_LOCK);
}

std::error_code NativeFile::close() {
    return error_unless(handle_ == closed ||
                        CloseHandle(reinterpret_cast<HANDLE>(std::exchange(handle_, closed))) != 0);
}

bool is_held(const std::filesystem::path& path) {
    HANDLE file = CreateFileW(path.c_str(), GENERIC_READ, share_all, nullptr, OPEN_EXISTING, 0, nullptr);
    if (file == INVALID_HANDLE_VALUE) {
        return false;
    }
    const bool is_locked = !lock_held_byte(file, 0) && GetLastError() == ERROR_LOCK_VIOLATION;
    CloseHandle(file);
    return is_locked;
}

std::error_code rename_unless_taken(const std::filesystem::path& from, const std::filesystem::path& to) {
    return error_unless(MoveFileExW(from.c_str(), to.c_str(), 0) != 0);
}

#else

namespace {

std::error_code error_unless(bool succeeded) {
    return succeeded ? std::error_code{} : std::error_code{errno, std::generic_category()};
}

struct flock held_byte_lock() {
    return {.l_type = F_WRLCK, .l_whence = SEEK_SET, .l_start = held_byte, .l_len = 1};
}

} // namespace

std::error_code NativeFile::create(const std::filesystem::path& path, const std::filesystem::path& like) {
    constexpr mode_t owner_only = 0600;
    struct stat old{};
    const bool has_old = stat(like.c_str(), &old) == 0;
    const int file = open(path.c_str(), O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, has_old ? owner_only : 0666);
    if (file < 0) {
        return error_unless(false);
    }
    handle_ = file;
    if (has_old) {
        // Only root may give a file away. If its group cannot be kept either, the new group gets no rights.
        const bool has_group = fchown(file, old.st_uid, old.st_gid) == 0 || fchown(file, geteuid(), old.st_gid) == 0;
        fchmod(file, (old.st_mode & (has_group ? 0777U : 0707U)) | owner_only);
    }
    return {};
}

std::error_code NativeFile::write(std::string_view bytes) const {
    while (!bytes.empty()) {
        const ssize_t written = ::write(static_cast<int>(handle_), bytes.data(), bytes.size());
        if (written < 0 && errno != EINTR) {
            return error_unless(false);
        }
        bytes.remove_prefix(std::max<ssize_t>(written, 0));
    }
    return {};
}

void NativeFile::hold() const {
    struct flock lock = held_byte_lock();
    fcntl(static_cast<int>(handle_), F_OFD_SETLK, &lock);
}

std::error_code NativeFile::close() {
    return error_unless(handle_ == closed || ::close(static_cast<int>(std::exchange(handle_, closed))) == 0);
}

bool is_held(const std::filesystem::path& path) {
    const int file = open(path.c_str(), O_RDONLY | O_CLOEXEC);
    if (file < 0) {
        return false;
    }
    struct flock lock = held_byte_lock();
    const bool is_locked = fcntl(file, F_OFD_GETLK, &lock) == 0 && lock.l_type != F_UNLCK;
    ::close(file);
    return is_locked;
}

std::error_code rename_unless_taken(const std::filesystem::path& from, const std::filesystem::path& to) {
    // Network file systems know no such rename, but a link is refused in the same way.
    return error_unless(renameat2(AT_FDCWD, from.c_str(), AT_FDCWD, to.c_str(), RENAME_NOREPLACE) == 0 ||
                        (errno == EINVAL && link(from.c_str(), to.c_str()) == 0 && unlink(from.c_str()) == 0));
}

#endif

} // namespace handscope
