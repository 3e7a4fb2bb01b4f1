#pragma once

#include "app/ui/context.hpp"
#include "app/window/orbit_camera.hpp"
#include "render/canvas.hpp"

namespace handscope::ui {

/// The 3D view: its camera, its labels and picking. It fills the current window.
class ViewPane {
public:
    /// The picture refers to this pane and to the workspace, so draw it before either changes.
    render::Picture draw(Context& context);
    OrbitCamera& camera() { return orbit_; }

private:
    render::Camera choose_camera(const Workspace& workspace, float aspect);
    std::optional<glm::vec2> project(const glm::vec3& point) const;
    void handle_mouse(Context& context);
    void note_pickables(const Workspace& workspace) const;
    void draw_labels() const;
    void draw_controls(const Context& context);

    OrbitCamera orbit_;
    Stage stage_;
    glm::vec2 corner_{0};
    glm::vec2 size_{1};
    glm::mat4 to_clip_{1};
};

} // namespace handscope::ui
