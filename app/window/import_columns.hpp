#pragma once

#include "app/ui/context.hpp"

#include <ranges>

namespace handscope::ui {

/// The import dialog's table of columns, and the role of the chosen one.
class ImportColumns {
public:
    void draw(Context& context, const ImportDraft& draft);

private:
    void draw_role(Context& context, const ImportDraft& draft);
    void draw_table(const ImportDraft& draft);

    std::size_t chosen_ = 0;
    bool moves_joint_ = true;
};

/// A list of the names from the `first` on, under an entry for none of them. Returns whether one was chosen.
template <class Key>
bool optional_choice(const char* label, std::optional<Key>& value, const EnumNames<Key>& names, const char* none,
                     std::size_t first = 0) {
    bool is_chosen = false;
    if (begin_combo(label, value ? std::string{names[*value]}.c_str() : none, ImGuiComboFlags_HeightLarge)) {
        const auto offer = [&](const std::string& name, std::optional<Key> key) {
            if (selectable(name.c_str(), value == key)) {
                value = key;
                is_chosen = true;
            }
        };
        offer(none, std::nullopt);
        for (const Key key : enumerators<Key>() | std::views::drop(first)) {
            offer(std::string{names[key]}, key);
        }
        ImGui::EndCombo();
    }
    return is_chosen;
}

} // namespace handscope::ui
