#include "core/rig/axes.hpp"

namespace handscope {

namespace {

// Artists aim bones at the flesh rather than at the next joint, and geometry only estimates roll.
constexpr AxisError convention_tolerance{.aim = 25, .roll = 45};
// A margin inside that, so that a repaired bone is safely conventional when it is measured again.
constexpr AxisError foreign_tolerance{.aim = 20, .roll = 38};
// Tighter, because any axes at all are within 63 degrees of some right-angle turn.
constexpr AxisError turned_tolerance{.aim = 15, .roll = 30};

bool is_within(const AxisError& error, const AxisError& tolerance) {
    return error.aim <= tolerance.aim && error.roll <= tolerance.roll;
}

glm::vec3 nearest_axis(const glm::vec3& direction) {
    const glm::vec3 size = glm::abs(direction);
    const int longest = size.x >= size.y && size.x >= size.z ? 0 : size.y >= size.z ? 1 : 2;
    glm::vec3 axis{0};
    axis[longest] = std::copysign(1.0F, direction[longest]);
    return axis;
}

} // namespace

AxisError axis_error(const glm::quat& axes, const glm::quat& geometric) {
    const glm::quat turn = glm::conjugate(geometric) * axes;
    constexpr glm::vec3 along{0, 1, 0};
    return {.aim = glm::degrees(angle_between(turn * along, along)),
            .roll = glm::degrees(2 * std::atan2(std::abs(turn.y), std::abs(turn.w)))};
}

bool aims_along_bone(const AxisError& error) {
    return error.aim <= convention_tolerance.aim;
}

bool follows_convention(const AxisError& error) {
    return is_within(error, convention_tolerance);
}

glm::quat choose_axes(const glm::quat& authored, const glm::quat& geometric, bool has_engine_name) {
    if (is_within(axis_error(authored, geometric), has_engine_name ? convention_tolerance : foreign_tolerance)) {
        return authored;
    }
    const glm::mat3 wanted = glm::mat3_cast(glm::conjugate(authored) * geometric);
    const glm::vec3 y = nearest_axis(wanted[1]);
    const glm::vec3 z = nearest_axis(wanted[2] - y * glm::dot(y, wanted[2]));
    const glm::quat turned = authored * glm::quat_cast(glm::mat3{glm::cross(y, z), y, z});
    return is_within(axis_error(turned, geometric), turned_tolerance) ? turned : geometric;
}

} // namespace handscope
