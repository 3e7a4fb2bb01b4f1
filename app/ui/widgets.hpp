#pragma once

#include "app/ui/theme.hpp"
#include "core/hand/joint.hpp"

#include <string>
#include <vector>

/// Text here is never a format or an ImGui label, so "%" and "##" in users' names stay text.
namespace handscope::ui {

void text(std::string_view line, const glm::vec3& color = palette::plain);
void wrapped(std::string_view paragraph, const glm::vec3& color = palette::plain);
void right_aligned(std::string_view line, const glm::vec3& color = palette::plain);
/// Text at the height of the buttons beside it. What follows goes on the same line.
void caption(std::string_view line, const glm::vec3& color = dim_text);
/// For the item before it.
void tooltip(std::string_view paragraph);
/// A word on a coloured ground.
void badge(std::string_view word, const glm::vec3& color);
/// A row that can be chosen. It needs an ID of its own on the stack.
bool choosable(std::string_view line, bool is_chosen, ImGuiSelectableFlags flags = 0,
               const glm::vec3& color = palette::plain);
bool button(const char* label, bool is_enabled = true);

/// Buttons side by side, of which one is down. Returns the one clicked.
std::optional<std::size_t> segments(const char* id, std::span<const std::string_view> labels, std::size_t current);

template <class Key, std::size_t Size>
bool segmented(const char* id, Key& value, const EnumNames<Key, Size>& labels) {
    const auto clicked = segments(id, labels.values, static_cast<std::size_t>(value));
    value = clicked ? static_cast<Key>(*clicked) : value;
    return clicked.has_value();
}

/// A table of names and texts.
void draw_facts(const std::vector<std::pair<std::string, std::string>>& facts);

/// Such as "Index tip".
std::string joint_title(Joint joint);

} // namespace handscope::ui
