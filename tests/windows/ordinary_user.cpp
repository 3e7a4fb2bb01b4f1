// Under Wine every process counts as elevated. Loaded into one, this makes it see the integrity level of an ordinary
// user.

#include <cstring>
#include <windows.h>

namespace {

BOOL WINAPI token_information(HANDLE token, TOKEN_INFORMATION_CLASS kind, void* answer, DWORD room, DWORD* size) {
    const BOOL result = GetTokenInformation(token, kind, answer, room, size);
    if (result != FALSE && kind == TokenIntegrityLevel) {
        *GetSidSubAuthority(static_cast<TOKEN_MANDATORY_LABEL*>(answer)->Label.Sid, 0) = SECURITY_MANDATORY_MEDIUM_RID;
    }
    return result;
}

void replace_import(const char* name, void* function) {
    auto* image = reinterpret_cast<char*>(GetModuleHandleW(nullptr));
    const auto& headers =
        *reinterpret_cast<IMAGE_NT_HEADERS*>(image + reinterpret_cast<IMAGE_DOS_HEADER*>(image)->e_lfanew);
    const DWORD imports = headers.OptionalHeader.DataDirectory[IMAGE_DIRECTORY_ENTRY_IMPORT].VirtualAddress;
    for (auto* library = reinterpret_cast<IMAGE_IMPORT_DESCRIPTOR*>(image + imports); library->Name != 0; ++library) {
        auto* slot = reinterpret_cast<void**>(image + library->FirstThunk);
        for (auto* entry = reinterpret_cast<ULONGLONG*>(image + library->OriginalFirstThunk); *entry != 0;
             ++entry, ++slot) {
            if (!IMAGE_SNAP_BY_ORDINAL(*entry) &&
                std::strcmp(reinterpret_cast<IMAGE_IMPORT_BY_NAME*>(image + *entry)->Name, name) == 0) {
                DWORD protection = 0;
                VirtualProtect(static_cast<void*>(slot), sizeof(void*), PAGE_READWRITE, &protection);
                *slot = function;
            }
        }
    }
}

} // namespace

extern "C" BOOL WINAPI DllMain(HINSTANCE /*library*/, DWORD reason,
                               void* /*reserved*/) { // NOLINT(readability-identifier-naming)
    if (reason == DLL_PROCESS_ATTACH) {
        replace_import("GetTokenInformation", reinterpret_cast<void*>(token_information));
    }
    return TRUE;
}
