#include "app/attach/loader_rules_windows.hpp"

#include "app/platform/shell_windows.hpp"
#include "core/base/files.hpp"
#include "core/base/windows_handle.hpp"
#include "core/xr/api.hpp"

#include <nlohmann/json.hpp>

#include <aclapi.h>
#include <sddl.h>

namespace handscope::attach {

namespace {

namespace fs = std::filesystem;

constexpr std::uintmax_t largest_layer_file = 64U << 20U;
using LocalMemory = std::unique_ptr<void, decltype(&LocalFree)>;

/// One of this process's token's identities. Each kind starts with a pointer to it.
class TokenSid {
public:
    explicit TokenSid(TOKEN_INFORMATION_CLASS kind) {
        WindowsHandle token;
        DWORD size = 0;
        if (OpenProcessToken(GetCurrentProcess(), TOKEN_QUERY, std::out_ptr(token)) == FALSE ||
            GetTokenInformation(token.get(), kind, &words_, sizeof words_, &size) == FALSE) {
            fail("Windows does not say who runs Handscope (error {})", GetLastError());
        }
    }
    TokenSid(const TokenSid&) = delete;
    TokenSid& operator=(const TokenSid&) = delete;

    PSID get() const { return words_.front(); }

private:
    std::array<void*, 32> words_{};
};

std::vector<fs::path> switched_on_under(HKEY hive, const wchar_t* place) {
    std::unique_ptr<HKEY__, decltype(&RegCloseKey)> key{nullptr, RegCloseKey};
    RegOpenKeyExW(hive, place, 0, KEY_QUERY_VALUE, std::out_ptr(key));
    std::vector<fs::path> manifests;
    for (DWORD index = 0; key; ++index) {
        std::array<wchar_t, 1024> name{};
        DWORD length = name.size();
        DWORD is_off = 0;
        DWORD size = sizeof is_off;
        if (RegEnumValueW(key.get(), index, name.data(), &length, nullptr, nullptr, reinterpret_cast<BYTE*>(&is_off),
                          &size) != ERROR_SUCCESS) {
            break;
        }
        if (size == sizeof is_off && is_off == 0) {
            manifests.emplace_back(name.data());
        }
    }
    return manifests;
}

std::optional<RegisteredLayer> read_manifest(const fs::path& manifest) {
    try {
        const auto layer = nlohmann::json::parse(as_text(read_file(manifest, largest_layer_file)), nullptr, true, true)
                               .at("api_layer");
        RegisteredLayer found{manifest, layer.at("name"), false, layer.value("enable_environment", ""),
                              layer.value("disable_environment", "")};
        for (const auto& offer : layer.value("instance_extensions", nlohmann::json::array())) {
            found.supplies_hands = found.supplies_hands || offer.at("name") == xr::extension::hand_tracking;
        }
        return found;
    } catch (const std::exception&) {
        // The loader skips it too.
        return std::nullopt;
    }
}

/// Any account may make a folder in ProgramData, so one that is not ours could hold another's code.
void make_own_folder(const fs::path& folder) {
    LocalMemory only_its_owner{nullptr, LocalFree};
    ConvertStringSecurityDescriptorToSecurityDescriptorW(L"D:P(A;OICI;FA;;;OW)(A;OICI;FA;;;BA)(A;OICI;FA;;;SY)",
                                                         SDDL_REVISION_1, std::out_ptr(only_its_owner), nullptr);
    SECURITY_ATTRIBUTES security{sizeof security, only_its_owner.get(), FALSE};
    if (CreateDirectoryW(folder.c_str(), &security) != FALSE) {
        return;
    }
    LocalMemory descriptor{nullptr, LocalFree};
    PSID owner = nullptr;
    if (const DWORD error = GetNamedSecurityInfoW(folder.c_str(), SE_FILE_OBJECT, OWNER_SECURITY_INFORMATION, &owner,
                                                  nullptr, nullptr, nullptr, std::out_ptr(descriptor))) {
        fail("{}: cannot make this folder: {}", to_utf8(folder),
             std::system_category().message(static_cast<int>(error)));
    }
    if (EqualSid(owner, TokenSid{TokenUser}.get()) == FALSE && EqualSid(owner, TokenSid{TokenOwner}.get()) == FALSE) {
        fail("{}: this folder belongs to another account; remove it, or move Handscope to a path of plain ASCII",
             to_utf8(folder));
    }
}

} // namespace

bool is_elevated() {
    const TokenSid level{TokenIntegrityLevel};
    return *GetSidSubAuthority(level.get(), *GetSidSubAuthorityCount(level.get()) - 1) > SECURITY_MANDATORY_MEDIUM_RID;
}

std::vector<RegisteredLayer> registered_layers(LayerKind kind) {
    const wchar_t* place = kind == LayerKind::implicit ? LR"(SOFTWARE\Khronos\OpenXR\1\ApiLayers\Implicit)"
                                                       : LR"(SOFTWARE\Khronos\OpenXR\1\ApiLayers\Explicit)";
    std::vector<fs::path> manifests = switched_on_under(HKEY_LOCAL_MACHINE, place);
    if (!is_elevated()) {
        manifests.append_range(switched_on_under(HKEY_CURRENT_USER, place));
    }
    std::vector<RegisteredLayer> layers;
    for (const fs::path& manifest : manifests) {
        if (auto layer = read_manifest(manifest)) {
            layers.push_back(std::move(*layer));
        }
    }
    return layers;
}

fs::path readable_layer_folder(const fs::path& folder) {
    const std::wstring& name = folder.native();
    if (std::ranges::all_of(name, [](wchar_t letter) { return letter < 0x80 && letter != L';' && letter != L'?'; })) {
        return folder;
    }
    std::map<std::wstring, Bytes> files;
    // The copy's name comes from the account and the content, so that no file that a game has loaded is ever replaced.
    std::string identity = to_utf8(platform::known_folder(FOLDERID_Profile));
    for (const auto& entry : fs::recursive_directory_iterator{folder}) {
        if (entry.is_regular_file()) {
            identity +=
                as_text(files[entry.path().native().substr(name.size() + 1)] = read_file(entry, largest_layer_file));
        }
    }
    fs::path copy = platform::known_folder(FOLDERID_ProgramData) /
                    fmt::format("Handscope-layer-{:016x}", std::hash<std::string>{}(identity));
    make_own_folder(copy);
    for (const auto& [file, content] : files) {
        if (!fs::exists(copy / file)) {
            fs::create_directories((copy / file).parent_path());
            write_file(copy / file, as_text(content), Overwrite::yes);
        }
    }
    return copy;
}

} // namespace handscope::attach
