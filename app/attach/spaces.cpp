#include "app/attach/spaces.hpp"

#include <sstream>

namespace handscope::attach {

using layer::SpaceInfo;

namespace {

std::string type_name(std::int32_t type) {
    switch (type) {
    case 0: return "the space of an action or an anchor";
    case XR_REFERENCE_SPACE_TYPE_VIEW: return "VIEW";
    case XR_REFERENCE_SPACE_TYPE_LOCAL: return "LOCAL";
    case XR_REFERENCE_SPACE_TYPE_STAGE: return "STAGE";
    case XR_REFERENCE_SPACE_TYPE_UNBOUNDED_MSFT: return "UNBOUNDED";
    case layer::local_floor: return "LOCAL_FLOOR";
    default: return fmt::format("reference space {}", type);
    }
}

SpaceInfo from_fact(const std::string& text) {
    SpaceInfo space{};
    auto& [q, at] = space.offset;
    std::istringstream stream{text};
    stream >> space.type >> at.x >> at.y >> at.z >> q.x >> q.y >> q.z >> q.w;
    const bool is_pose = std::abs(glm::length(xr::from_xr(space.offset).orientation) - 1) < 0.01F;
    return stream && is_pose ? space : SpaceInfo{};
}

} // namespace

Space to_space(const SpaceInfo& space) {
    switch (space.has_offset() ? 0 : space.type) {
    case XR_REFERENCE_SPACE_TYPE_VIEW: return Space::view;
    case XR_REFERENCE_SPACE_TYPE_LOCAL: return Space::local;
    case XR_REFERENCE_SPACE_TYPE_STAGE: return Space::stage;
    default: return Space::other;
    }
}

std::string in_words(const SpaceInfo& space) {
    const auto [at, turn] = xr::from_xr(space.offset);
    return !space.has_offset()
               ? type_name(space.type)
               : fmt::format("{}, moved by ({:.3f}, {:.3f}, {:.3f}) m and turned by {:.1f}°", type_name(space.type),
                             at.x, at.y, at.z, glm::degrees(angle_between(no_rotation, turn)));
}

std::string to_fact(const SpaceInfo& space) {
    const auto& [q, at] = space.offset;
    return space.type == 0 ? "unknown"
                           : fmt::format("{} {} {} {} {} {} {} {}", space.type, at.x, at.y, at.z, q.x, q.y, q.z, q.w);
}

SpaceInfo space_to_replay_in(Space space, const Details& details) {
    if (space == Space::other) {
        return find_fact(details, Fact::other_space).transform(from_fact).value_or(SpaceInfo{});
    }
    // Most recordings that name no space have the floor at zero.
    return {space == Space::view    ? XR_REFERENCE_SPACE_TYPE_VIEW
            : space == Space::local ? XR_REFERENCE_SPACE_TYPE_LOCAL
                                    : XR_REFERENCE_SPACE_TYPE_STAGE,
            layer::to_xr(Pose{})};
}

} // namespace handscope::attach
