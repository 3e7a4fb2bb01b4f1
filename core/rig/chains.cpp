#include "core/rig/chains.hpp"

namespace handscope {

namespace {

/// In metres. Untangling two fingers saves well over this, and a crooked finger less.
constexpr float least_detour = 0.004F;

bool is_phalanx(Joint joint) {
    return digit_of(joint) && !is_metacarpal(joint);
}

std::optional<Joint> next_mapped(const BoneMap& bones, Joint joint) {
    auto next = digit_of(joint) ? child_of(joint) : std::nullopt;
    while (next && !bones[*next]) {
        next = child_of(*next);
    }
    return next;
}

/// Whether the bone of `upper` may have that of `lower` hanging from it.
bool may_carry(const Model& model, const BoneMaps& maps, HandJoint upper, HandJoint lower) {
    if (upper.side != lower.side) {
        return false;
    }
    if (!digit_of(upper.joint)) {
        return true;
    }
    if (digit_of(upper.joint) == digit_of(lower.joint)) {
        return upper.joint < lower.joint;
    }
    if (is_phalanx(upper.joint) || lower.joint == Joint::wrist) {
        return false;
    }
    // Two digits can share a metacarpal, but then it carries its own digit too.
    const BoneMap& bones = maps[upper.side];
    const auto next = next_mapped(bones, upper.joint);
    return lower.joint == Joint::palm || !next || is_ancestor(model, *bones[upper.joint], *bones[*next]);
}

void check_hierarchy(const Model& model, const BoneMaps& maps, std::vector<Tangle>& tangles) {
    std::vector<std::optional<HandJoint>> joints(model.nodes.size());
    for (const Side side : both_sides) {
        for (const Joint joint : all_joints) {
            if (const auto bone = maps[side][joint]) {
                joints[*bone] = {side, joint};
            }
        }
    }
    for (NodeIndex node = 0; node < joints.size(); ++node) {
        auto above = joints[node] ? model.nodes[node].parent : std::nullopt;
        while (above && !joints[*above]) {
            above = model.nodes[*above].parent;
        }
        if (above && !may_carry(model, maps, *joints[*above], *joints[node])) {
            const HandJoint upper = *joints[*above];
            const HandJoint lower = *joints[node];
            const bool is_one_chain = digit_of(upper.joint) == digit_of(lower.joint) || lower.joint == Joint::wrist;
            tangles.push_back({upper, lower, upper.side == lower.side && is_one_chain});
        }
    }
}

class PlaceCheck {
public:
    PlaceCheck(const Model& model, Side side, const BoneMap& bones, float scale)
        : model_{model}, side_{side}, bones_{bones} {
        for (const Joint joint : all_joints) {
            places_[joint] = bones[joint].transform([&](NodeIndex bone) { return bind_position(model, bone) * scale; });
        }
    }

    std::optional<Tangle> find() {
        return find_detour().or_else([&] { return find_zigzag(); }).or_else([&] { return find_reversal(); });
    }

private:
    Tangle tangle(Joint first, Joint second) const {
        return {{side_, first}, {side_, second}, digit_of(first) == digit_of(second)};
    }

    /// Whether the hierarchy ties the joint's bone to neither of its neighbours in the digit.
    bool is_loose(Joint joint) const {
        const Joint before = mapped_parent_of(bones_, joint);
        const auto after = next_mapped(bones_, joint);
        return !(digit_of(before) && is_ancestor(model_, *bones_[before], *bones_[joint])) &&
               !(after && is_ancestor(model_, *bones_[joint], *bones_[*after]));
    }

    float length_of(Digit digit) const {
        float length = 0;
        std::optional<glm::vec3> last = places_[Joint::wrist];
        for (const Joint joint : joints_of(digit)) {
            if (places_[joint]) {
                length += glm::distance(last.value_or(*places_[joint]), *places_[joint]);
                last = places_[joint];
            }
        }
        return length;
    }

    float saved_by_swapping(Joint a, Joint b) {
        const auto length = [&] {
            return length_of(*digit_of(a)) + (digit_of(a) != digit_of(b) ? length_of(*digit_of(b)) : 0);
        };
        const float before = length();
        std::swap(places_[a], places_[b]);
        const float after = length();
        std::swap(places_[a], places_[b]);
        return before - after;
    }

    /// Chains that cross or double back get shorter when two bones swap joints, or one moves to a free joint.
    std::optional<Tangle> find_detour() {
        std::vector<Joint> loose;
        std::vector<Joint> free;
        for (const Joint joint : all_joints) {
            if (is_phalanx(joint) && (!bones_[joint] || is_loose(joint))) {
                auto& group = bones_[joint] ? loose : free;
                group.push_back(joint);
            }
        }
        for (const Joint joint : loose) {
            const auto is_better = [&](Joint other) {
                // Taking the last bone off a digit always shortens it, and giving it to an empty digit costs nothing.
                const bool is_fair =
                    bones_[other] || (digit_of(mapped_parent_of(bones_, other)) &&
                                      (next_mapped(bones_, joint) || (is_tip(joint) && is_tip(other))));
                return is_fair && saved_by_swapping(joint, other) > least_detour;
            };
            for (const std::vector<Joint>* others : {&loose, &free}) {
                if (const auto other = std::ranges::find_if(*others, is_better); other != others->end()) {
                    return tangle(joint, *other);
                }
            }
        }
        return std::nullopt;
    }

    std::vector<Joint> knuckles() const {
        std::vector<Joint> joints;
        for (const Digit finger : all_fingers) {
            if (const Joint knuckle = joints_of(finger)[1]; bones_[knuckle]) {
                joints.push_back(knuckle);
            }
        }
        return joints;
    }

    /// Whole fingers that have changed places make the row of knuckles turn back on itself.
    std::optional<Tangle> find_zigzag() const {
        const std::vector<Joint> row = knuckles();
        for (std::size_t at = 1; at + 1 < row.size(); ++at) {
            const glm::vec3 in = *places_[row[at]] - *places_[row[at - 1]];
            const glm::vec3 out = *places_[row[at + 1]] - *places_[row[at]];
            if (glm::dot(in, out) < -0.5F * glm::length(in) * glm::length(out)) {
                return tangle(row[at], row[glm::length(in) < glm::length(out) ? at - 1 : at + 1]);
            }
        }
        return std::nullopt;
    }

    /// The row of knuckles starts on the thumb's side.
    std::optional<Tangle> find_reversal() const {
        const std::vector<Joint> row = knuckles();
        const auto thumb = places_[Joint::thumb_proximal];
        if (thumb && row.size() > 1 &&
            glm::distance(*thumb, *places_[row.back()]) < 0.75F * glm::distance(*thumb, *places_[row.front()])) {
            return tangle(row.front(), row.back());
        }
        return std::nullopt;
    }

    const Model& model_;
    Side side_;
    const BoneMap& bones_;
    PerJoint<std::optional<glm::vec3>> places_;
};

} // namespace

std::vector<Tangle> find_tangles(const Model& model, const BoneMaps& maps, float scale) {
    std::vector<Tangle> tangles;
    check_hierarchy(model, maps, tangles);
    if (!tangles.empty()) {
        return tangles;
    }
    for (const Side side : both_sides) {
        if (const auto tangle = PlaceCheck{model, side, maps[side], scale}.find()) {
            tangles.push_back(*tangle);
        }
    }
    return tangles;
}

} // namespace handscope
