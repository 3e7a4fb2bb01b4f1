#pragma once

#include "app/panels/panel.hpp"
#include "app/panels/panel_table.hpp"

namespace handscope::ui {

/// The tabs and their panels: the same code on the desktop and on the board.
class Panels {
public:
    explicit Panels(std::string_view first);

    void show(std::size_t index) { wanted_ = index; }
    const PanelEntry& shown() const { return panel_table[shown_]; }
    void draw(Context& context);

private:
    std::size_t shown_;
    std::optional<std::size_t> wanted_;
    std::array<std::unique_ptr<Panel>, panel_table.size()> panels_;
};

} // namespace handscope::ui
