#pragma once

#include <memory>
#include <windows.h>

namespace handscope {

struct CloseWindowsHandle {
    void operator()(HANDLE handle) const { CloseHandle(handle); }
};
using WindowsHandle = std::unique_ptr<void, CloseWindowsHandle>;

/// Empty for either of the two values by which Windows says that a call failed.
inline WindowsHandle own_handle(HANDLE handle) {
    return WindowsHandle{handle == INVALID_HANDLE_VALUE ? nullptr : handle};
}

} // namespace handscope
