#include "app/ui/file_dialog.hpp"

#include "app/ui/widgets.hpp"
#include "core/base/text.hpp"

#include <imgui_stdlib.h>

namespace handscope::ui {

namespace fs = std::filesystem;

void FileDialog::ask_to_open() {
    ask_to_open("Open a model, a recording or a bone map", [](fs::path path) { return intent::Open{std::move(path)}; });
}

void FileDialog::ask_to_open(std::string title, Answer answer) {
    title_ = std::move(title);
    answer_ = std::move(answer);
    extension_.clear();
    enter(folder_.empty() ? "." : folder_);
    name_.clear();
    should_open_ = true;
    wants_folder_ = false;
}

void FileDialog::ask_to_allow_assets(const fs::path& model) {
    folder_ = model.parent_path();
    ask_to_open("Choose a folder that this model may read from",
                [model](fs::path folder) { return intent::AllowAssets{model, std::move(folder)}; });
    wants_folder_ = true;
}

void FileDialog::ask_to_save(std::string title, const fs::path& suggestion, Answer answer) {
    title_ = std::move(title);
    answer_ = std::move(answer);
    extension_ = suggestion.extension();
    enter(suggestion.has_parent_path() ? suggestion.parent_path() : ".");
    name_ = to_utf8(suggestion.filename());
    should_open_ = true;
    wants_folder_ = false;
}

void FileDialog::enter(const fs::path& folder) {
    std::error_code unreadable;
    folder_ = fs::weakly_canonical(fs::absolute(folder, unreadable), unreadable);
    to_replace_.clear();
    entries_.clear();
    for (fs::directory_iterator entry{folder_, unreadable}; !unreadable && entry != fs::directory_iterator{};
         entry.increment(unreadable)) {
        std::error_code dangling;
        if (std::string key = lower_case(to_utf8(entry->path().filename())); !key.starts_with('.')) {
            entries_.push_back({!entry->is_directory(dangling), std::move(key), entry->path()});
        }
    }
    std::ranges::sort(entries_);
}

bool FileDialog::draw_entries() {
    std::optional<Entry> clicked;
    ImGui::BeginChild("entries", {0, -2 * ImGui::GetFrameHeightWithSpacing()}, ImGuiChildFlags_Borders);
    ImGuiListClipper clipper;
    for (clipper.Begin(static_cast<int>(entries_.size())); clipper.Step();) {
        for (int row = clipper.DisplayStart; row < clipper.DisplayEnd; ++row) {
            const Entry& entry = entries_[row];
            const std::string name = to_utf8(entry.path.filename());
            ImGui::PushID(row);
            if (choosable(printable(name) + (entry.is_file ? "" : "/"), name == name_,
                          ImGuiSelectableFlags_AllowDoubleClick, entry.is_file ? palette::plain : palette::chosen)) {
                clicked = entry;
            }
            ImGui::PopID();
        }
    }
    ImGui::EndChild();
    if (clicked && clicked->is_file) {
        name_ = to_utf8(clicked->path.filename());
    } else if (clicked) {
        enter(clicked->path);
    }
    return clicked && clicked->is_file && ImGui::IsMouseDoubleClicked(ImGuiMouseButton_Left);
}

void FileDialog::accept(Intents& intents) {
    fs::path path = folder_ / path_from_utf8(name_);
    std::error_code ignored;
    if (!wants_folder_ && fs::is_directory(path, ignored)) {
        enter(path);
        name_.clear();
        return;
    }
    if (!extension_.empty()) {
        path += path.has_extension() ? "" : extension_;
        if (fs::exists(path, ignored) && std::exchange(to_replace_, path) != path) {
            return;
        }
    }
    folder_ = path.parent_path();
    intents.push_back(answer_(path));
    ImGui::CloseCurrentPopup();
}

void FileDialog::draw(Intents& intents) {
    if (std::exchange(should_open_, false)) {
        ImGui::OpenPopup("###file");
    }
    const glm::vec2 screen = to_glm(ImGui::GetIO().DisplaySize);
    ImGui::SetNextWindowPos(to_imgui(screen / 2.0F), ImGuiCond_Always, {0.5F, 0.5F});
    ImGui::SetNextWindowSize(to_imgui(glm::min(screen * 0.95F, {em(40), em(30)})));
    if (!ImGui::BeginPopupModal((title_ + "###file").c_str(), nullptr,
                                ImGuiWindowFlags_NoResize | ImGuiWindowFlags_NoMove)) {
        return;
    }
    const WidgetScope scope{"dialog"};
    if (button("Up")) {
        enter(folder_.parent_path());
    }
    ImGui::SameLine();
    text(printable(to_utf8(folder_)), dim_text);
    bool is_accepted = draw_entries();
    if (ImGui::IsWindowAppearing()) {
        ImGui::SetKeyboardFocusHere();
    }
    ImGui::SetNextItemWidth(-1);
    is_accepted |= ImGui::InputTextWithHint("##name", wants_folder_ ? "Or type its path" : "File name or path", &name_,
                                            ImGuiInputTextFlags_EnterReturnsTrue | ImGuiInputTextFlags_AutoSelectAll);
    if (ImGui::IsItemEdited()) {
        to_replace_.clear();
    }
    const char* save = to_replace_.empty() ? "Save" : "Replace";
    is_accepted |=
        wants_folder_ ? button("Allow this folder") : button(extension_.empty() ? "Open" : save, !name_.empty());
    ImGui::SameLine();
    if (button("Cancel") || ImGui::IsKeyPressed(ImGuiKey_Escape)) {
        ImGui::CloseCurrentPopup();
    }
    if (!to_replace_.empty()) {
        ImGui::SameLine();
        text(printable(to_utf8(to_replace_.filename())) + " already exists.", palette::estimated);
    }
    if (is_accepted) {
        accept(intents);
    }
    ImGui::EndPopup();
}

} // namespace handscope::ui
