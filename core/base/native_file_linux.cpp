#include "core/base/native_file.hpp"

#include <algorithm>
#include <cerrno>
#include <cstdio>
#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>
#include <utility>

namespace handscope {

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

} // namespace handscope
