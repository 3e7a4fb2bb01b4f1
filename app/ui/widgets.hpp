#pragma once

#include "app/ui/widget_map.hpp"
#include "core/hand/joint.hpp"

#include <string>
#include <vector>

/// A string_view here is never a format or an ImGui label, so "%" and "##" in users' names stay text. Every widget is
/// listed in the widget map, under its label or else under "text".
namespace handscope::ui {

void text(std::string_view line, const glm::vec3& color = palette::plain);
void wrapped(std::string_view paragraph, const glm::vec3& color = palette::plain);
void right_aligned(std::string_view line, const glm::vec3& color = palette::plain);
/// A table cell of numbers stands to the right.
void table_cell(std::string_view line, bool is_number, const glm::vec3& color);
/// Text at the height of the buttons beside it. What follows goes on the same line.
void caption(std::string_view line, const glm::vec3& color = dim_text);
/// Stays on the line if that much room is left on it. A negative gap is the style's own.
void continue_line(float width, float gap = -1);
/// For the item before it.
void tooltip(std::string_view paragraph);
/// A word on a coloured ground.
void badge(std::string_view word, const glm::vec3& color);
/// A row that can be chosen. It needs an ID of its own on the stack.
bool choosable(std::string_view line, bool is_chosen, ImGuiSelectableFlags flags = 0,
               const glm::vec3& color = palette::plain);

bool button(const char* label, bool is_enabled = true, ImVec2 size = {});
bool small_button(const char* label);
bool checkbox(const char* label, bool& value);
bool selectable(const char* label, bool is_chosen, ImGuiSelectableFlags flags = 0, ImVec2 size = {});
bool menu_item(const char* label, const char* shortcut = nullptr, bool is_enabled = true);
bool begin_submenu(const char* label, bool is_enabled);
bool begin_combo(const char* label, const char* preview, ImGuiComboFlags flags = 0);
bool begin_tab(const char* label, bool is_wanted = false);

/// Buttons side by side, of which one is down. Returns the one clicked.
std::optional<std::size_t> segments(const char* id, std::span<const std::string_view> labels, std::size_t current);

template <class Key>
bool segmented(const char* id, Key& value, const EnumNames<Key>& labels) {
    const auto clicked = segments(id, labels.values, static_cast<std::size_t>(value));
    if (clicked) {
        value = static_cast<Key>(*clicked);
    }
    return clicked.has_value();
}

/// A table of names and texts.
void draw_facts(const std::vector<std::pair<std::string, std::string>>& facts);

/// Such as "Index tip".
std::string joint_title(Joint joint);

} // namespace handscope::ui
