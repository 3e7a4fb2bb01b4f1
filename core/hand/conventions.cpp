#include "core/hand/conventions.hpp"

#include <fmt/format.h>

namespace handscope {

Convention convention_of(Axes axes) {
    constexpr glm::vec3 x{1, 0, 0};
    constexpr glm::vec3 y{0, 1, 0};
    constexpr glm::vec3 z{0, 0, 1};
    const auto on_both = [](const BoneAxes& bones) { return PerSide<BoneAxes>{{bones, bones}}; };
    switch (axes) {
    case Axes::unity: return {World::unity, on_both({z, y})};
    case Axes::unreal: return {World::unreal, on_both({x, z})};
    case Axes::godot: return {World::openxr, on_both({y, -z})};
    case Axes::ovr: return {World::unity, {{{{-x, -y}, {x, y}}}}};
    case Axes::arkit: return {World::openxr, {{{{x, -y}, {-x, y}}}}};
    case Axes::openxr: break;
    }
    return {};
}

std::string describe(const BoneAxes& axes) {
    const auto name = [](const glm::vec3& axis) {
        return fmt::format("{}{}", axis.x + axis.y + axis.z > 0 ? '+' : '-',
                           axis.x != 0   ? 'X'
                           : axis.y != 0 ? 'Y'
                                         : 'Z');
    };
    return fmt::format("{} along the bone and {} out of the back of the hand", name(axes.along), name(axes.back));
}

Conversion::Conversion(const Convention& convention, float units_per_metre)
    : world_{convention.world}, units_per_metre_{units_per_metre} {
    for (const Side side : both_sides) {
        const glm::vec3 y = direction(convention.bones[side].back);
        const glm::vec3 z = -direction(convention.bones[side].along);
        bone_turns_[side] = glm::quat_cast(glm::mat3{glm::cross(y, z), y, z});
    }
}

glm::vec3 Conversion::direction(const glm::vec3& v) const {
    return world_ == World::openxr ? v : world_ == World::unity ? glm::vec3{v.x, v.y, -v.z} : glm::vec3{v.y, v.z, -v.x};
}

void Conversion::convert(Pose& pose) const {
    const glm::quat& q = pose.orientation;
    pose = {direction(pose.position) / units_per_metre_, glm::quat{q.w, turn_axis({q.x, q.y, q.z})}};
}

void Conversion::apply(Hand& hand, Side side) const {
    const bool turns_bones = bone_turns_[side] != no_rotation;
    if (!turns_bones && world_ == World::openxr && units_per_metre_ == 1) {
        return;
    }
    for (JointSample& joint : hand.joints) {
        convert(joint.pose);
        if (turns_bones) {
            joint.pose.orientation *= bone_turns_[side];
        }
        if (joint.reported_radius) {
            *joint.reported_radius /= units_per_metre_;
        }
        joint.linear_velocity = direction(joint.linear_velocity) / units_per_metre_;
        joint.angular_velocity = turn_axis(joint.angular_velocity);
    }
}

void Conversion::apply(Frame& frame) const {
    convert(frame.head.pose);
    for (const Side side : both_sides) {
        apply(frame.hands[side], side);
    }
}

} // namespace handscope
