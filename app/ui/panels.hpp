#pragma once

#include "app/ui/context.hpp"
#include "app/ui/panel_id.hpp"
#include "app/ui/rig_bones.hpp"

namespace handscope::ui {

enum class JointColumns : std::uint8_t { position, orientation, linear_velocity, angular_velocity };

struct JointsPanel {
    JointColumns columns = JointColumns::position;
    std::optional<Joint> scrolled_to;

    void draw(Context& context);
};

struct RigPanel {
    RigBones bones;
    bool extract = false;

    void draw(Context& context);
};

void draw_pinch_panel(Context& context);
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
    RigPanel rig_;
};

} // namespace handscope::ui
