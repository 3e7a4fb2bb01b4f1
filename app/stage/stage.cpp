#include "app/stage/stage.hpp"

#include "app/stage/palette.hpp"

#include <glm/gtc/color_space.hpp>

namespace handscope {

namespace {

/// LOCAL space has its origin at the head and does not say where the floor is.
constexpr float floor_below_head = -1.5F;
/// How far each half of a side-by-side comparison is moved.
constexpr float comparison_gap = 0.11F;

} // namespace

void Stage::compose(const Inspection& inspection, const glm::vec3& right) {
    const Settings& settings = inspection.settings();
    scene.meshes.clear();
    scene.gizmos.clear();
    scene.billboard.reset();
    scene.grid_height = settings.preferences.layers.grid
                            ? std::optional{inspection.frame().space == Space::local ? floor_below_head : 0.0F}
                            : std::nullopt;
    labels.clear();
    pickables.clear();
    centres = {};
    is_placed = {};
    extra_width = settings.tools.side_by_side ? comparison_gap : 0;
    const auto add_hand = [&](Side side, RetargetMethod method, const glm::vec3& shift) {
        add_model(*this, inspection, side, method, shift);
        if (!settings.tools.show_model_bones) {
            add_tracking(*this, inspection, side, shift);
        }
    };
    if (settings.tools.side_by_side) {
        add_hand(settings.selection.side, RetargetMethod::engine, -comparison_gap * right);
        add_hand(settings.selection.side, RetargetMethod::adaptive, comparison_gap * right);
    } else {
        add_hand(Side::left, settings.tools.method, {});
        add_hand(Side::right, settings.tools.method, {});
    }
    // Solids first, since a bubble writes depth and would hide what is inside it.
    std::ranges::sort(scene.gizmos, {},
                      [](const render::Capsule& gizmo) { return std::pair{gizmo.hollowness, gizmo.radius}; });
}

void Stage::add_rod(const glm::vec3& from, const glm::vec3& to, float radius, const glm::vec3& srgb, float alpha) {
    scene.gizmos.push_back({from, radius, to, 0, {glm::convertSRGBToLinear(srgb), alpha}});
}

void Stage::add_bubble(const glm::vec3& centre, float radius, const glm::vec3& srgb, float alpha) {
    scene.gizmos.push_back({centre, radius, centre, 1, {glm::convertSRGBToLinear(srgb), alpha}});
}

void Stage::add_axes(const Pose& pose, float length) {
    const glm::mat3 axes = glm::mat3_cast(pose.orientation);
    for (int axis = 0; axis < 3; ++axis) {
        add_rod(pose.position, pose.position + axes[axis] * length, 0.0007F, palette::axes[axis]);
    }
}

} // namespace handscope
