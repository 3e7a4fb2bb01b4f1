#pragma once

#include "app/inspection/inspection.hpp"
#include "render/scene.hpp"

namespace handscope {

struct StageLabel {
    enum class Kind : std::uint8_t { distance, caption };

    Kind kind = Kind::caption;
    glm::vec3 position{0};
    std::string text;
    glm::vec3 color{1};
};

/// Something in the scene that can be clicked: a tracked joint or a model's bone.
struct Pickable {
    glm::vec3 position{0};
    Side side = Side::left;
    std::optional<Joint> joint;
    std::optional<NodeIndex> bone;
};

/// What an inspection looks like. It refers to that inspection's skin matrices, so draw it before
/// the inspection changes. Keep one between frames to reuse its storage.
struct Stage {
    render::Scene scene;
    std::vector<StageLabel> labels;
    std::vector<Pickable> pickables;
    /// Where each hand is drawn, if it is.
    PerSide<std::optional<glm::vec3>> centres;
    /// Whether it is there because it is or was tracked, rather than parked.
    PerSide<bool> is_placed;
    /// How far beyond the centres the hands reach sideways, in a comparison.
    float extra_width = 0;
    /// For a model that no retargeter drives.
    PerSide<std::vector<glm::mat4>> still_skins;

    /// `right` is the viewer's right, along which a comparison is laid out.
    void compose(const Inspection& inspection, const glm::vec3& right);

    void add_rod(const glm::vec3& from, const glm::vec3& to, float radius, const glm::vec3& srgb, float alpha = 1);
    void add_bubble(const glm::vec3& centre, float radius, const glm::vec3& srgb, float alpha = 1);
    void add_axes(const Pose& pose, float length);
};

/// The tracked joints, their bones and the pinch line.
void add_tracking(Stage& stage, const Inspection& inspection, Side side, const glm::vec3& shift);
/// The model under one retargeter, with its own bones where they are asked for.
void add_model(Stage& stage, const Inspection& inspection, Side side, RetargetMethod method, const glm::vec3& shift);

} // namespace handscope
