#include "app/platform/system_dialog.hpp"

#include "app/platform/shell_windows.hpp"
#include "core/base/paths.hpp"

#include <thread>

namespace handscope::platform {

namespace {

struct Release {
    void operator()(IUnknown* object) const { object->Release(); }
};
template <class Interface>
using Com = std::unique_ptr<Interface, Release>;

struct Apartment {
    Apartment() { CoInitializeEx(nullptr, COINIT_APARTMENTTHREADED | COINIT_DISABLE_OLE1DDE); }
    Apartment(const Apartment&) = delete;
    Apartment& operator=(const Apartment&) = delete;
    ~Apartment() { CoUninitialize(); }
};

void prepare(IFileDialog& dialog, const FileQuestion& question) {
    FILEOPENDIALOGOPTIONS options = 0;
    dialog.GetOptions(&options);
    options |= FOS_FORCEFILESYSTEM | FOS_NOCHANGEDIR;
    switch (question.kind) {
    case FileQuestion::Kind::open: options |= FOS_FILEMUSTEXIST; break;
    case FileQuestion::Kind::save: options |= FOS_OVERWRITEPROMPT; break;
    case FileQuestion::Kind::folder: options |= FOS_PICKFOLDERS; break;
    }
    dialog.SetOptions(options);
    dialog.SetTitle(to_wide(question.title).c_str());
    if (!question.folder.empty()) {
        Com<IShellItem> folder;
        SHCreateItemFromParsingName(normal_path(question.folder).c_str(), nullptr, IID_IShellItem,
                                    std::out_ptr(folder));
        if (folder) {
            dialog.SetFolder(folder.get());
        }
    }
    if (question.name.has_extension()) {
        dialog.SetFileName(question.name.c_str());
        dialog.SetDefaultExtension(question.name.extension().native().substr(1).c_str());
    }
}

std::optional<std::filesystem::path> ask(const FileQuestion& question, HWND owner) {
    const Apartment apartment;
    Com<IFileDialog> dialog;
    CoCreateInstance(question.kind == FileQuestion::Kind::save ? CLSID_FileSaveDialog : CLSID_FileOpenDialog, nullptr,
                     CLSCTX_INPROC_SERVER, IID_IFileDialog, std::out_ptr(dialog));
    if (!dialog) {
        return std::nullopt;
    }
    prepare(*dialog, question);
    Com<IShellItem> chosen;
    if (SUCCEEDED(dialog->Show(owner))) {
        dialog->GetResult(std::out_ptr(chosen));
    }
    ShellText path{nullptr, CoTaskMemFree};
    if (chosen) {
        chosen->GetDisplayName(SIGDN_FILESYSPATH, std::out_ptr<PWSTR>(path));
    }
    return path ? std::optional<std::filesystem::path>{path.get()} : std::nullopt;
}

} // namespace

FileAnswer show_system_dialog(const FileQuestion& question, void* owner) {
    std::packaged_task task{[question, owner] { return ask(question, static_cast<HWND>(owner)); }};
    FileAnswer answer = task.get_future();
    // Not joined: the dialog sends messages to its owner, so the window's thread may never wait for it.
    std::thread{std::move(task)}.detach();
    return answer;
}

} // namespace handscope::platform
