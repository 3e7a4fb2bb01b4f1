#include "app/ui/file_browser.hpp"

#include "app/ui/widgets.hpp"
#include "core/base/files.hpp"
#include "core/base/paths.hpp"
#include "core/base/text.hpp"

#include <imgui_stdlib.h>

namespace handscope::ui {

namespace fs = std::filesystem;
using QuestionKind = platform::FileQuestion::Kind;

void FileBrowser::open(platform::FileQuestion question) {
    question_ = std::move(question);
    enter(question_.folder.empty() ? "." : question_.folder);
    name_ = to_utf8(question_.name);
    should_open_ = true;
}

void FileBrowser::enter(const fs::path& folder) {
    std::error_code unreadable;
    folder_ = real_or_normal_path(folder);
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

bool FileBrowser::draw_entries() {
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

std::optional<fs::path> FileBrowser::accept() {
    const fs::path typed = path_from_utf8(name_);
    fs::path path = typed.has_root_path() ? typed : folder_ / typed;
    std::error_code ignored;
    if (question_.kind != QuestionKind::folder && fs::is_directory(path, ignored)) {
        enter(path);
        name_.clear();
        return std::nullopt;
    }
    if (question_.kind == QuestionKind::save) {
        path += path.has_extension() ? "" : question_.name.extension();
        if (fs::exists(path, ignored) && std::exchange(to_replace_, path) != path) {
            return std::nullopt;
        }
    }
    ImGui::CloseCurrentPopup();
    return path;
}

bool FileBrowser::draw_name_and_buttons() {
    const bool wants_folder = question_.kind == QuestionKind::folder;
    if (ImGui::IsWindowAppearing()) {
        ImGui::SetKeyboardFocusHere();
    }
    ImGui::SetNextItemWidth(-1);
    bool is_accepted =
        ImGui::InputTextWithHint("##name", wants_folder ? "Or type its path" : "File name or path", &name_,
                                 ImGuiInputTextFlags_EnterReturnsTrue | ImGuiInputTextFlags_AutoSelectAll);
    if (ImGui::IsItemEdited()) {
        to_replace_.clear();
    }
    switch (question_.kind) {
    case QuestionKind::open: is_accepted |= button("Open", !name_.empty()); break;
    case QuestionKind::save: is_accepted |= button(to_replace_.empty() ? "Save" : "Replace", !name_.empty()); break;
    case QuestionKind::folder: is_accepted |= button("Allow this folder"); break;
    }
    ImGui::SameLine();
    if (button("Cancel") || ImGui::IsKeyPressed(ImGuiKey_Escape)) {
        ImGui::CloseCurrentPopup();
    }
    if (!to_replace_.empty()) {
        ImGui::SameLine();
        text(printable(to_utf8(to_replace_.filename())) + " already exists.", palette::estimated);
    }
    return is_accepted;
}

std::optional<fs::path> FileBrowser::draw() {
    if (std::exchange(should_open_, false)) {
        ImGui::OpenPopup("###file");
    }
    const glm::vec2 screen = to_glm(ImGui::GetIO().DisplaySize);
    ImGui::SetNextWindowPos(to_imgui(screen / 2.0F), ImGuiCond_Always, {0.5F, 0.5F});
    ImGui::SetNextWindowSize(to_imgui(glm::min(screen * 0.95F, {em(40), em(30)})));
    if (!ImGui::BeginPopupModal((question_.title + "###file").c_str(), nullptr,
                                ImGuiWindowFlags_NoResize | ImGuiWindowFlags_NoMove)) {
        return std::nullopt;
    }
    const WidgetScope scope{"dialog"};
    if (button("Up")) {
        enter(folder_.parent_path());
    }
    ImGui::SameLine();
    text(printable(to_utf8(folder_)), dim_text);
    bool is_accepted = draw_entries();
    is_accepted |= draw_name_and_buttons();
    auto chosen = is_accepted ? accept() : std::nullopt;
    ImGui::EndPopup();
    return chosen;
}

} // namespace handscope::ui
