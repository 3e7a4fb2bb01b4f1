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

/// The skeleton's longest side: a body's height, or the span of its arms.
float extent_of(const Model& model) {
    const bool has_bones = std::ranges::any_of(model.nodes, &Node::is_bone);
    glm::vec3 least{INFINITY};
    glm::vec3 most{-INFINITY};
    for (const Node& node : model.nodes) {
        if (node.is_bone || !has_bones) {
            least = glm::min(least, glm::vec3{node.bind[3]});
            most = glm::max(most, glm::vec3{node.bind[3]});
        }
    }
    const glm::vec3 sides = most - least;
    return std::max({sides.x, sides.y, sides.z});
}

/// Only a real unit of length rescales a body. Hands that are then small or large are its proportions.
float unit_of_body(const Rig& rig) {
    if (const auto unit = unit_of_human_hand(rig.size)) {
        return *unit;
    }
    const float extent = extent_of(*rig.model);
    constexpr float smallest_in_metres = 0.25F;
    constexpr float largest_in_metres = 10;
    if (extent >= smallest_in_metres && extent <= largest_in_metres) {
        return 1;
    }
    const auto times_outside = [](float value, float least, float most) {
        return std::max({1.0F, least / value, value / most});
    };
    // From one arm's length to a tall person's height.
    const auto oddness = [&](float unit) {
        return times_outside(extent * unit, 0.6F, 2.3F) * times_outside(rig.size * unit, smallest_hand, largest_hand);
    };
    constexpr float inch = 0.0254F;
    return std::ranges::min({1.0F, 0.01F, 0.001F, 100.0F, 1000.0F, inch, 0.1F}, {}, oddness);
}

void fit_hands(Rig& rig, const BoneMaps& maps) {
    for (const Side side : both_sides) {
        if (!is_empty(maps[side])) {
            rig.hands[side] = fit_hand(*rig.model, side, maps[side], rig.scale);
        }
    }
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
    rig.scale = unit_of_human_hand(rig.size).value_or(1 / rig.size);
    fit_hands(rig, maps);
    rig.is_body = reaches_past_forearm(rig);
    rig.unit = rig.is_body ? unit_of_body(rig) : rig.scale;
    return rig;
}

Rig in_own_proportions(Rig rig) {
    if (std::exchange(rig.scale, rig.unit) != rig.unit) {
        fit_hands(rig, rig.maps());
    }
    return rig;
}

} // namespace handscope
