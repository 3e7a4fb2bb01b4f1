#include "core/base/native_file.hpp"
#include "core/base/windows_handle.hpp"

#include <algorithm>
#include <bit>
#include <utility>
#include <vector>

namespace handscope {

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
        if (WriteFile(std::bit_cast<HANDLE>(handle_), bytes.data(), size, &written, nullptr) == 0) {
            return error_unless(false);
        }
    }
    return {};
}

void NativeFile::hold() const {
    lock_held_byte(std::bit_cast<HANDLE>(handle_), LOCKFILE_EXCLUSIVE_LOCK);
}

std::error_code NativeFile::close() {
    return error_unless(handle_ == closed || CloseHandle(std::bit_cast<HANDLE>(std::exchange(handle_, closed))) != 0);
}

bool is_held(const std::filesystem::path& path) {
    const WindowsHandle file =
        own_handle(CreateFileW(path.c_str(), GENERIC_READ, share_all, nullptr, OPEN_EXISTING, 0, nullptr));
    return file && !lock_held_byte(file.get(), 0) && GetLastError() == ERROR_LOCK_VIOLATION;
}

std::error_code rename_unless_taken(const std::filesystem::path& from, const std::filesystem::path& to) {
    return error_unless(MoveFileExW(from.c_str(), to.c_str(), 0) != 0);
}

} // namespace handscope
