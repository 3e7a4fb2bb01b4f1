#pragma once

#include "core/hand/frame.hpp"

#include <string>

namespace handscope {

enum class Axes : std::uint8_t { openxr, unity, unreal, godot, ovr, arkit };
inline constexpr auto all_axes = enumerators<Axes>();
inline constexpr EnumNames<Axes> axes_names{{"openxr", "unity", "unreal", "godot", "ovr", "arkit"}};
inline constexpr EnumNames<Axes> axes_titles{{"OpenXR", "Unity", "Unreal", "Godot", "OVR", "ARKit"}};

/// Unity's is OpenXR's with Z turned round. Unreal's has +X forward, +Y right and +Z up. Both are left-handed.
enum class World : std::uint8_t { openxr, unity, unreal };

/// Which of a joint's own axes points to the fingertip, and which out of the back of the hand.
struct BoneAxes {
    glm::vec3 along{0, 0, -1};
    glm::vec3 back{0, 1, 0};

    bool operator==(const BoneAxes&) const = default;
};

/// How a toolkit writes poses.
struct Convention {
    World world = World::openxr;
    PerSide<BoneAxes> bones;

    bool operator==(const Convention&) const = default;
};

Convention convention_of(Axes axes);

/// Such as "+Y along the bone and -Z out of the back of the hand".
std::string describe(const BoneAxes& axes);

/// Restates poses in metres and OpenXR's axes.
class Conversion {
public:
    Conversion() : Conversion{{}, 1} {}
    Conversion(const Convention& convention, float units_per_metre);

    void apply(Frame& frame) const;
    void apply(Hand& hand, Side side) const;

private:
    glm::vec3 direction(const glm::vec3& v) const;
    /// For the axis of a turn, which a mirror reverses.
    glm::vec3 turn_axis(const glm::vec3& v) const { return world_ == World::openxr ? v : -direction(v); }
    void convert(Pose& pose) const;

    World world_;
    float units_per_metre_;
    PerSide<glm::quat> bone_turns_;
};

} // namespace handscope
