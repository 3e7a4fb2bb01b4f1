#include "app/ui/widgets.hpp"

#include "core/base/text.hpp"

#include <algorithm>

namespace handscope::ui {

namespace {

ImVec2 size_of(std::string_view line) {
    return ImGui::CalcTextSize(std::to_address(line.begin()), std::to_address(line.end()));
}

/// What follows "##" in a label is its id, and what precedes it is shown.
bool noted(bool result, std::string_view label) {
    const std::size_t hidden = label.find("##");
    note_item(hidden == std::string_view::npos ? label : label.substr(label.rfind('#') + 1), label.substr(0, hidden));
    return result;
}

/// Once its popup is open, the latest item is no longer the one that opened it.
bool noted_while_closed(bool is_open, std::string_view label) {
    return is_open || noted(false, label);
}

} // namespace

void text(std::string_view line, const glm::vec3& color) {
    ImGui::PushStyleColor(ImGuiCol_Text, rgba(color));
    ImGui::TextUnformatted(std::to_address(line.begin()), std::to_address(line.end()));
    ImGui::PopStyleColor();
    note_item("text", line);
}

void wrapped(std::string_view paragraph, const glm::vec3& color) {
    ImGui::PushTextWrapPos();
    text(paragraph, color);
    ImGui::PopTextWrapPos();
}

void right_aligned(std::string_view line, const glm::vec3& color) {
    ImGui::SetCursorPosX(ImGui::GetCursorPosX() + std::max(ImGui::GetContentRegionAvail().x - size_of(line).x, 0.0F));
    text(line, color);
}

void table_cell(std::string_view line, bool is_number, const glm::vec3& color) {
    ImGui::TableNextColumn();
    if (is_number) {
        right_aligned(line, color);
    } else {
        text(line, color);
    }
}

void caption(std::string_view line, const glm::vec3& color) {
    ImGui::AlignTextToFramePadding();
    text(line, color);
    ImGui::SameLine();
}

void continue_line(float width, float gap) {
    ImGui::SameLine(0, gap);
    if (ImGui::GetContentRegionAvail().x < width) {
        ImGui::NewLine();
    }
}

void tooltip(std::string_view paragraph) {
    if (ImGui::BeginItemTooltip()) {
        const WidgetScope scope{"tooltip"};
        ImGui::PushTextWrapPos(em(24));
        text(paragraph);
        ImGui::PopTextWrapPos();
        ImGui::EndTooltip();
    }
}

void badge(std::string_view word, const glm::vec3& color) {
    const glm::vec2 padding = to_glm(ImGui::GetStyle().FramePadding);
    const glm::vec2 corner = to_glm(ImGui::GetCursorScreenPos());
    const glm::vec2 size = to_glm(size_of(word)) + 2.0F * padding;
    ImDrawList& canvas = *ImGui::GetWindowDrawList();
    canvas.AddRectFilled(to_imgui(corner), to_imgui(corner + size), packed(color, 0.18F),
                         ImGui::GetStyle().FrameRounding);
    canvas.AddText(to_imgui(corner + padding), packed(color), std::to_address(word.begin()),
                   std::to_address(word.end()));
    ImGui::Dummy(to_imgui(size));
    note_item("text", word);
}

bool choosable(std::string_view line, bool is_chosen, ImGuiSelectableFlags flags, const glm::vec3& color) {
    const ImVec2 corner = ImGui::GetCursorScreenPos();
    const bool is_clicked = ImGui::Selectable("##row", is_chosen, flags);
    note_item(line.substr(std::min(line.find_first_not_of(' '), line.size())), line);
    ImGui::GetWindowDrawList()->AddText(corner, packed(color), std::to_address(line.begin()),
                                        std::to_address(line.end()));
    return is_clicked;
}

bool button(const char* label, bool is_enabled, ImVec2 size) {
    ImGui::BeginDisabled(!is_enabled);
    const bool is_clicked = noted(ImGui::Button(label, size), label);
    ImGui::EndDisabled();
    return is_clicked;
}

bool small_button(const char* label) {
    return noted(ImGui::SmallButton(label), label);
}

bool checkbox(const char* label, bool& value) {
    return noted(ImGui::Checkbox(label, &value), label);
}

bool selectable(const char* label, bool is_chosen, ImGuiSelectableFlags flags, ImVec2 size) {
    return noted(ImGui::Selectable(label, is_chosen, flags, size), label);
}

bool menu_item(const char* label, const char* shortcut, bool is_enabled) {
    return noted(ImGui::MenuItem(label, shortcut, false, is_enabled), label);
}

bool begin_submenu(const char* label, bool is_enabled) {
    return noted_while_closed(ImGui::BeginMenu(label, is_enabled), label);
}

bool begin_combo(const char* label, const char* preview, ImGuiComboFlags flags) {
    return noted_while_closed(ImGui::BeginCombo(label, preview, flags), label);
}

bool begin_tab(const char* label, bool is_wanted) {
    return noted(ImGui::BeginTabItem(label, nullptr, is_wanted ? ImGuiTabItemFlags_SetSelected : 0), label);
}

std::optional<std::size_t> segments(const char* id, std::span<const std::string_view> labels, std::size_t current) {
    std::optional<std::size_t> clicked;
    ImGui::PushID(id);
    ImGui::BeginGroup();
    for (std::size_t index = 0; index < labels.size(); ++index) {
        const bool is_down = index == current;
        ImGui::PushStyleColor(ImGuiCol_Button,
                              ImGui::GetStyleColorVec4(is_down ? ImGuiCol_ButtonActive : ImGuiCol_Button));
        if (button(std::string{labels[index]}.c_str())) {
            clicked = index;
        }
        ImGui::PopStyleColor();
        if (is_down) {
            const ImVec2 corner = ImGui::GetItemRectMax();
            ImGui::GetWindowDrawList()->AddRectFilled({ImGui::GetItemRectMin().x + 2, corner.y - em(0.125F)},
                                                      {corner.x - 2, corner.y}, packed(palette::chosen));
        }
        ImGui::SameLine(0, em(0.1F));
    }
    ImGui::EndGroup();
    ImGui::PopID();
    return clicked;
}

void draw_facts(const std::vector<std::pair<std::string, std::string>>& facts) {
    if (ImGui::BeginTable("facts", 2, ImGuiTableFlags_SizingFixedFit)) {
        ImGui::TableSetupColumn("fact");
        ImGui::TableSetupColumn("value", ImGuiTableColumnFlags_WidthStretch);
        for (const auto& [name, value] : facts) {
            ImGui::TableNextColumn();
            text(printable(name.substr(0, 40)), dim_text);
            ImGui::TableNextColumn();
            wrapped(printable(value));
        }
        ImGui::EndTable();
    }
}

std::string joint_title(Joint joint) {
    std::string title{joint_names[joint]};
    title.front() = static_cast<char>(title.front() - 'a' + 'A');
    std::ranges::replace(title, '_', ' ');
    return title;
}

} // namespace handscope::ui
