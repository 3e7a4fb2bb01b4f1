#include "app/ui/widget_map.hpp"

#include "core/base/files.hpp"
#include "core/base/text.hpp"

#include <imgui_internal.h>

namespace handscope::ui {

namespace {

void note_clipped(std::string_view key, glm::vec2 top_left, glm::vec2 bottom_right, bool is_enabled,
                  std::string_view text) {
    const ImDrawList& canvas = *ImGui::GetWindowDrawList();
    top_left = glm::max(top_left, to_glm(canvas.GetClipRectMin()));
    bottom_right = glm::min(bottom_right, to_glm(canvas.GetClipRectMax()));
    if (top_left.x < bottom_right.x && top_left.y < bottom_right.y && !ImGui::GetCurrentWindowRead()->Hidden) {
        WidgetMap::current()->add(key, top_left, bottom_right, is_enabled, text);
    }
}

} // namespace

WidgetMap::WidgetMap(std::filesystem::path file) : file_{std::move(file)} {
    ImGui::GetIO().UserData = this;
}

void WidgetMap::add(std::string_view key, glm::vec2 top_left, glm::vec2 bottom_right, bool is_enabled,
                    std::string_view text) {
    lines_ += fmt::format("{}/{}\t{}\t{}\t{}\t{}\t{:d}\t{}\n", scope_, printable(key), top_left.x, top_left.y,
                          bottom_right.x, bottom_right.y, is_enabled, printable(text));
}

void WidgetMap::end_frame() {
    const ImGuiIO& io = ImGui::GetIO();
    const WidgetScope scope{"input"};
    add("pointer", to_glm(io.MousePos), to_glm(io.MousePos), ImGui::IsAnyMouseDown(), {});
    add("typing", {}, {}, io.WantTextInput, {});
    if (lines_ != written_) {
        write_file(file_, lines_, Overwrite::yes);
    }
    written_ = std::exchange(lines_, {});
}

WidgetScope::WidgetScope(std::string_view name) {
    if (map_ != nullptr) {
        outer_ = std::exchange(map_->scope_, name);
    }
}

WidgetScope::~WidgetScope() {
    if (map_ != nullptr) {
        map_->scope_ = outer_;
    }
}

void note_item(std::string_view key, std::string_view text) {
    if (WidgetMap::current() != nullptr && !ImGui::GetCurrentWindowRead()->SkipItems) {
        note_clipped(key, to_glm(ImGui::GetItemRectMin()), to_glm(ImGui::GetItemRectMax()),
                     (ImGui::GetItemFlags() & ImGuiItemFlags_Disabled) == 0, text);
    }
}

void note_area(std::string_view key, glm::vec2 top_left, glm::vec2 bottom_right, std::string_view text) {
    if (WidgetMap::current() != nullptr) {
        note_clipped(key, top_left, bottom_right, true, text);
    }
}

} // namespace handscope::ui
