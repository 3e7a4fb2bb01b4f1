#pragma once

#include <filesystem>
#include <memory>
#include <string>
#include <windows.h>

#include <shlobj.h>

namespace handscope::platform {

using ShellText = std::unique_ptr<wchar_t, decltype(&CoTaskMemFree)>;

inline std::filesystem::path known_folder(REFKNOWNFOLDERID id) {
    ShellText path{nullptr, CoTaskMemFree};
    const HRESULT result = SHGetKnownFolderPath(id, 0, nullptr, std::out_ptr<PWSTR>(path));
    return SUCCEEDED(result) ? std::filesystem::path{path.get()} : std::filesystem::temp_directory_path();
}

/// Bytes that are not UTF-8 become U+FFFD.
inline std::wstring to_wide(std::string_view text) {
    const auto size = static_cast<int>(text.size());
    std::wstring wide(text.size(), L'\0');
    wide.resize(MultiByteToWideChar(CP_UTF8, 0, std::to_address(text.begin()), size, wide.data(), size));
    return wide;
}

} // namespace handscope::platform
