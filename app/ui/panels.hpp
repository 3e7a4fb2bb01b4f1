#pragma once

#include "app/ui/context.hpp"
#include "app/ui/panel_id.hpp"
#include "app/ui/pinch_panel.hpp"
#include "app/ui/rig_bones.hpp"

namespace handscope::ui {

struct JointsPanel {
    Quantity quantity = Quantity::position;
    std::optional<Joint> scrolled_to;

    void draw(Context& context);
};

struct RigPanel {
    RigBones bones;
    bool extract = false;

    void draw(Context& context);
};

struct HealthPanel {
    enum class Page : std::uint8_t { findings, joints, comparison, about };

    Page page = Page::findings;
    JointMeasure compared_measure = JointMeasure::length;
    bool had_comparison = false;

    void draw(Context& context);
};

void draw_runtime_panel(Context& context);

/// The tabs and their panels: the same code on the desktop and on the board.
class Panels {
public:
    explicit Panels(PanelId first) : shown_{first}, wanted_{first} {}

    void show(PanelId panel) { wanted_ = panel; }
    PanelId shown() const { return shown_; }
    void draw(Context& context);

private:
    PanelId shown_;
    std::optional<PanelId> wanted_;
    JointsPanel joints_;
    PinchPanel pinch_;
    RigPanel rig_;
    HealthPanel health_;
};

} // namespace handscope::ui
