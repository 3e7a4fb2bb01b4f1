#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <string_view>

// The panels, from left to right. Each line names a function `std::unique_ptr<Panel> make_NAME_panel()`, which the
// panel's own file defines. NAME is also what --panel and the settings file call it.
#define HANDSCOPE_PANELS(PANEL)                                                                                        \
    PANEL(joints, "Joints", hands)                                                                                     \
    PANEL(pinch, "Pinch", hands)                                                                                       \
    PANEL(rig, "Rig", model)                                                                                           \
    PANEL(health, "Health", hands)                                                                                     \
    PANEL(runtime, "Runtime", hands)

namespace handscope::ui {

/// Beside a panel about the model, the view shows the model's bones, and the panel is wider.
enum class PanelSubject : std::uint8_t { hands, model };

struct PanelEntry {
    std::string_view name;
    const char* title;
    PanelSubject subject;
};

#define HANDSCOPE_PANEL_ENTRY(name, title, subject) PanelEntry{#name, title, PanelSubject::subject},
inline constexpr std::array panel_table{HANDSCOPE_PANELS(HANDSCOPE_PANEL_ENTRY)};

/// An unknown name gives the first.
constexpr std::size_t index_of_panel(std::string_view name) {
    const auto found = std::ranges::find(panel_table, name, &PanelEntry::name);
    return found != panel_table.end() ? static_cast<std::size_t>(found - panel_table.begin()) : 0;
}

} // namespace handscope::ui
