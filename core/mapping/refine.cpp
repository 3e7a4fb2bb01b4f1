#include "core/mapping/refine.hpp"

#include "core/mapping/likeness.hpp"

namespace handscope {

namespace {

template <class Wanted>
std::vector<NodeIndex> unmapped_where(const Skeleton& skeleton, const BoneMap& bones, Wanted is_wanted) {
    std::vector<NodeIndex> nodes;
    for (NodeIndex node = 0; node < skeleton.model().nodes.size(); ++node) {
        if (is_wanted(node) && !joint_of(bones, node)) {
            nodes.push_back(node);
        }
    }
    return nodes;
}

/// Exporting only deforming bones can leave the fingers hanging from the root.
void adopt_wrist(const Skeleton& skeleton, BoneMap& bones) {
    float best = shape_score(skeleton, bones);
    BoneMap trial = bones;
    for (const NodeIndex node : unmapped_where(
             skeleton, bones, [&](NodeIndex any) { return skeleton.node(any).is_bone && skeleton.hints(any).wrist; })) {
        trial[Joint::wrist] = node;
        if (const float score = shape_score(skeleton, trial); score > best) {
            best = score;
            bones = trial;
        }
    }
}

/// A thumb may hang from the index finger's metacarpal, which then belongs to neither chain.
void adopt_shared_metacarpal(const Skeleton& skeleton, BoneMap& bones) {
    const auto knuckle = bones[Joint::index_proximal];
    const auto parent = knuckle ? skeleton.node(*knuckle).parent : std::nullopt;
    if (parent && !bones[Joint::index_metacarpal] && bones[Joint::middle_metacarpal] && !joint_of(bones, *parent) &&
        !is_ancestor(skeleton.model(), *parent, *bones[Joint::middle_metacarpal]) &&
        skeleton.distance(*parent, *knuckle) > 0.5F * skeleton.distance(*bones[Joint::middle_metacarpal], *knuckle)) {
        bones[Joint::index_metacarpal] = parent;
    }
}

/// Four weighted leaves in a row across the heel of the hand are metacarpals beside their fingers.
void adopt_sibling_metacarpals(const Skeleton& skeleton, BoneMap& bones) {
    const auto lacks_only_metacarpal = [&](Digit finger) {
        return !bones[joints_of(finger)[0]] && bones[joints_of(finger)[1]];
    };
    if (!bones[Joint::wrist] || !std::ranges::all_of(all_fingers, lacks_only_metacarpal)) {
        return;
    }
    const glm::vec3 wrist = skeleton.at(*bones[Joint::wrist]);
    const glm::vec3 along = skeleton.at(*bones[Joint::middle_proximal]) - wrist;
    const glm::vec3 across = skeleton.at(*bones[Joint::little_proximal]) - skeleton.at(*bones[Joint::index_proximal]);
    std::vector<NodeIndex> bases = unmapped_where(skeleton, bones, [&](NodeIndex node) {
        const glm::vec3 offset = skeleton.at(node) - wrist;
        return skeleton.node(node).is_weighted && glm::length(offset - 0.3F * along) < 0.4F * glm::length(along) &&
               glm::dot(offset, along) > 0.05F * glm::dot(along, along);
    });
    std::ranges::sort(bases, {}, [&](NodeIndex node) { return glm::dot(skeleton.at(node), across); });
    for (std::size_t finger = 0; bases.size() == all_fingers.size() && finger < bases.size(); ++finger) {
        bones[joints_of(all_fingers[finger])[0]] = bases[finger];
    }
}

/// A control rig puts several bones at one joint, and only one of them moves the skin.
void prefer_deforming_twins(const Skeleton& skeleton, BoneMap& bones) {
    if (!bones[Joint::index_proximal] || !bones[Joint::index_intermediate]) {
        return;
    }
    const float same_place =
        0.01F * skeleton.distance(*bones[Joint::index_proximal], *bones[Joint::index_intermediate]);
    for (const Joint joint : all_joints) {
        const auto bone = bones[joint];
        const bool is_stated =
            std::ranges::any_of(skeleton.stated(), [&](const BoneMap& stated) { return stated[joint] == bone; });
        if (bone && !is_stated && !is_tip(joint) && !skeleton.node(*bone).is_weighted) {
            const auto twins = unmapped_where(skeleton, bones, [&](NodeIndex node) {
                return skeleton.node(node).is_weighted && skeleton.distance(node, *bone) < same_place &&
                       !is_ancestor(skeleton.model(), node, *bone);
            });
            bones[joint] = twins.size() == 1 ? twins.front() : bone;
        }
    }
}

/// Only a name makes a palm: sockets for props sit in the same place.
void adopt_palm(const Skeleton& skeleton, BoneMap& bones) {
    const auto wrist = bones[Joint::wrist];
    const auto knuckle = bones[Joint::middle_proximal];
    if (!wrist || !knuckle || bones[Joint::palm]) {
        return;
    }
    const glm::vec3 centre = glm::mix(skeleton.at(*wrist), skeleton.at(*knuckle), 0.6F);
    const auto palms = unmapped_where(skeleton, bones, [&](NodeIndex node) {
        return glm::distance(skeleton.at(node), centre) < 0.65F * skeleton.distance(*wrist, *knuckle) &&
               !skeleton.node(node).has_mesh && skeleton.hints(node).palm;
    });
    bones[Joint::palm] = palms.size() == 1 ? std::optional{palms.front()} : std::nullopt;
}

} // namespace

BoneMap refine(const Skeleton& skeleton, BoneMap bones) {
    if (!bones[Joint::wrist]) {
        adopt_wrist(skeleton, bones);
    }
    adopt_shared_metacarpal(skeleton, bones);
    prefer_deforming_twins(skeleton, bones);
    adopt_sibling_metacarpals(skeleton, bones);
    adopt_palm(skeleton, bones);
    return bones;
}

} // namespace handscope
