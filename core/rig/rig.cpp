#include "core/rig/rig.hpp"

namespace handscope {

namespace {

/// A hand with all of its forearm stays within this many metres of the wrist.
constexpr float forearm_reach = 0.42F;

bool reaches_past_forearm(const Rig& rig) {
    const Model& model = *rig.model;
    const bool has_skin = std::ranges::any_of(model.nodes, &Node::is_weighted);
    return std::ranges::any_of(model.nodes, [&](const Node& node) {
        const auto is_near = [&](const std::optional<HandFit>& hand) {
            return hand && glm::distance(glm::vec3{node.bind[3]} * rig.scale, hand->frames[Joint::wrist].position) <
                               forearm_reach;
        };
        // A root bone often lies far off, at the origin, without making a body.
        const bool is_limb = node.parent && (has_skin ? node.is_bone && model.nodes[*node.parent].is_bone
                                                      : model.nodes[*node.parent].parent.has_value());
        return is_limb && std::ranges::none_of(rig.hands, is_near);
    });
}

} // namespace

BoneMaps Rig::maps() const {
    BoneMaps bones;
    for (const Side side : both_sides) {
        bones[side] = hands[side] ? hands[side]->bones : BoneMap{};
    }
    return bones;
}

Rig make_rig(std::shared_ptr<const Model> model, const BoneMaps& maps) {
    Rig rig{.model = std::move(model)};
    const auto left = relative_size(*rig.model, maps[Side::left]);
    const auto right = relative_size(*rig.model, maps[Side::right]);
    rig.size = left && right ? (*left + *right) / 2 : left.value_or(right.value_or(1));
    rig.scale = scale_to_metres(rig.size);
    for (const Side side : both_sides) {
        if (!is_empty(maps[side])) {
            rig.hands[side] = fit_hand(*rig.model, side, maps[side], rig.scale);
        }
    }
    rig.is_body = reaches_past_forearm(rig);
    return rig;
}

} // namespace handscope
