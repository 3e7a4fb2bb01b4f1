#include "core/base/paths.hpp"

#include "core/base/windows_handle.hpp"

#include <ranges>

namespace handscope {

namespace fs = std::filesystem;

namespace {

constexpr std::size_t longest_path = 32768;
constexpr std::wstring_view unparsed = LR"(\\?\)";
constexpr std::wstring_view unparsed_share = LR"(\\?\UNC\)";

WindowsHandle open_to_ask(const fs::path& path, DWORD flags) {
    return own_handle(CreateFileW(path.c_str(), FILE_READ_ATTRIBUTES,
                                  FILE_SHARE_READ | FILE_SHARE_WRITE | FILE_SHARE_DELETE, nullptr, OPEN_EXISTING,
                                  FILE_FLAG_BACKUP_SEMANTICS | flags, nullptr));
}

} // namespace

bool is_same_name(const fs::path& one, const fs::path& other) {
    return CompareStringOrdinal(one.c_str(), -1, other.c_str(), -1, TRUE) == CSTR_EQUAL;
}

std::vector<fs::path> parts_of(const fs::path& path) {
    const std::wstring text = fs::path{path}.make_preferred();
    std::vector<fs::path> parts;
    std::wstring root;
    // After two backslashes, the root takes two names: the server and the share, or "?" and the drive.
    int names_of_root = 0;
    if (text.starts_with(LR"(\\)")) {
        root = LR"(\\)";
        names_of_root = 2;
    } else if (path.has_root_name()) {
        names_of_root = 1;
    } else if (path.has_root_directory()) {
        parts.emplace_back(L"\\");
    }
    for (const auto piece : std::views::split(text, L'\\')) {
        const std::wstring name{piece.begin(), piece.end()};
        if (name.empty()) {
            continue;
        }
        if (names_of_root == 0) {
            parts.emplace_back(name);
            continue;
        }
        root += name + L'\\';
        --names_of_root;
        parts = {root};
    }
    return parts;
}

fs::path absolute_path(const fs::path& path) {
    return normal_path(path);
}

fs::path normal_path(const fs::path& path) {
    std::wstring full(longest_path, L'\0');
    const DWORD length = GetFullPathNameW(path.c_str(), longest_path, full.data(), nullptr);
    return length > 0 && length < longest_path ? fs::path{full.substr(0, length)} : path;
}

std::optional<fs::path> real_path(const fs::path& path) {
    const WindowsHandle file = open_to_ask(path, 0);
    if (!file) {
        return std::nullopt;
    }
    std::wstring buffer(longest_path, L'\0');
    const DWORD length = GetFinalPathNameByHandleW(file.get(), buffer.data(), longest_path, 0);
    if (length == 0) {
        // Some virtual drives cannot say.
        return normal_path(path);
    }
    std::wstring real = buffer.substr(0, length);
    if (real.size() >= MAX_PATH || path.native().starts_with(unparsed)) {
        return real;
    }
    return real.starts_with(unparsed_share) ? LR"(\\)" + real.substr(unparsed_share.size())
                                            : real.substr(unparsed.size());
}

EntryKind kind_of_entry(const fs::path& path) {
    const DWORD attributes = GetFileAttributesW(path.c_str());
    if (attributes == INVALID_FILE_ATTRIBUTES) {
        return EntryKind::other;
    }
    if ((attributes & FILE_ATTRIBUTE_REPARSE_POINT) != 0) {
        // OneDrive's files are reparse points too, but stand for no other place.
        FILE_ATTRIBUTE_TAG_INFO info{};
        GetFileInformationByHandleEx(open_to_ask(path, FILE_FLAG_OPEN_REPARSE_POINT).get(), FileAttributeTagInfo, &info,
                                     sizeof info);
        if (info.ReparseTag == 0 || IsReparseTagNameSurrogate(info.ReparseTag) != 0) {
            return EntryKind::link;
        }
    }
    return (attributes & FILE_ATTRIBUTE_DIRECTORY) != 0 ? EntryKind::folder : EntryKind::file;
}

std::optional<fs::path> link_target(const fs::path& /*link*/) {
    return std::nullopt;
}

std::chrono::nanoseconds written_at(const fs::path& path) {
    using FileTicks = std::chrono::duration<std::int64_t, std::ratio<1, 10'000'000>>;
    constexpr FileTicks from_1601_to_1970 = std::chrono::seconds{11'644'473'600};
    FILE_BASIC_INFO info{};
    if (GetFileInformationByHandleEx(open_to_ask(path, 0).get(), FileBasicInfo, &info, sizeof info) == FALSE) {
        return {};
    }
    return FileTicks{info.LastWriteTime.QuadPart} - from_1601_to_1970;
}

} // namespace handscope
