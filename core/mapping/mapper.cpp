#include "core/mapping/mapper.hpp"

#include "core/mapping/evidence.hpp"
#include "core/mapping/likeness.hpp"
#include "core/mapping/readings.hpp"
#include "core/mapping/refine.hpp"

namespace handscope {

namespace {

/// Unnamed bones must look this much like a hand.
constexpr float least_score = 7.5F;

/// Wide fans are mostly hair and are slow to read, so they are tried only if the narrow ones fail.
constexpr std::size_t narrow_fan = 12;
constexpr std::size_t wide_fan = 48;

struct Candidate {
    BoneMap bones;
    float shape = 0;
    float score = 0;
};

float name_score(const Skeleton& skeleton, const BoneMap& bones) {
    float score = 0;
    for (const Joint joint : all_joints) {
        if (!bones[joint]) {
            continue;
        }
        const NameHints& hints = skeleton.hints(*bones[joint]);
        score +=
            std::ranges::any_of(skeleton.stated(), [&](const BoneMap& stated) { return stated[joint] == bones[joint]; })
                ? 1.0F
                : 0.0F;
        score -= hints.other_body_part && !hints.digit ? 2.0F : 0.0F;
        if (hints.digit && digit_of(joint)) {
            const bool mixes_thumb = (hints.digit == Digit::thumb) != (digit_of(joint) == Digit::thumb);
            score += hints.other_body_part ? -2.0F : hints.digit == digit_of(joint) ? 0.6F : mixes_thumb ? -0.6F : 0.0F;
        }
    }
    return score;
}

/// Among bones at plausible places, the wrist is the one that the digits hang from, or is named so.
float wrist_score(const Skeleton& skeleton, const BoneMap& bones, NodeIndex hub) {
    const auto wrist = bones[Joint::wrist];
    if (!wrist) {
        return 0;
    }
    return (wrist == hub ? 0.8F : 0.0F) + (skeleton.hints(*wrist).wrist ? 1.5F : 0.0F) +
           (skeleton.node(*wrist).is_weighted ? 0.3F : 0.0F);
}

/// Metacarpals start at the wrist, so a bone far from them is the forearm.
bool has_stray_wrist(const Skeleton& skeleton, const BoneMap& bones) {
    const auto wrist = bones[Joint::wrist];
    const auto base = bones[Joint::index_metacarpal];
    const auto knuckle = bones[Joint::index_proximal];
    return wrist && base && knuckle && !skeleton.hints(*wrist).wrist &&
           skeleton.distance(*wrist, *base) > 1.3F * skeleton.distance(*base, *knuckle);
}

void keep_best(const Skeleton& skeleton, const BoneMap& bones, NodeIndex hub, std::optional<Candidate>& best) {
    const float shape = shape_score(skeleton, bones);
    if (shape < hopeless_shape || has_stray_wrist(skeleton, bones)) {
        return;
    }
    const float score = shape + name_score(skeleton, bones) + wrist_score(skeleton, bones, hub);
    if (score > (best ? best->score : least_score)) {
        best = {bones, shape, score};
    }
}

bool overlap(const BoneMap& a, const BoneMap& b) {
    return std::ranges::any_of(std::span{a.values}.subspan(2),
                               [&](const auto& node) { return node && joint_of(b, *node); });
}

std::vector<Candidate> find_candidates(const Skeleton& skeleton, std::size_t most_chains) {
    std::vector<Candidate> candidates;
    const auto add_best = [&](std::vector<BoneMap> readings, NodeIndex hub) {
        // A flat hierarchy can hold both hands.
        for (int hand = 0; hand < 2; ++hand) {
            std::optional<Candidate> best;
            for (const BoneMap& bones : readings) {
                keep_best(skeleton, bones, hub, best);
            }
            if (!best) {
                return;
            }
            candidates.push_back(*best);

            std::erase_if(readings, [&](const BoneMap& bones) { return overlap(bones, best->bones); });
        }
    };
    for (const BoneMap& stated : skeleton.stated()) {
        add_best({stated}, stated[Joint::wrist].value_or(0));
    }
    // A part of a hand may get its thumb from two levels up. Nothing above that needs reading.
    constexpr int levels_to_read = 3;
    std::vector<int> levels_above_hand(skeleton.model().nodes.size());
    for (NodeIndex hub = levels_above_hand.size(); hub-- > 0;) {
        int& levels = levels_above_hand[hub];
        const std::size_t branches = skeleton.children(hub).size();
        if (branches > 1 && (levels <= levels_to_read || (most_chains == wide_fan && branches >= 5))) {
            const std::size_t before = candidates.size();
            add_best(read_fan(skeleton, hub, most_chains), hub);
            add_best(read_flat(skeleton, hub), hub);
            if (candidates.size() > before && candidates[before].score > 1.2F * least_score) {
                levels = candidates[before].shape > whole_hand_shape ? levels_to_read : std::max(levels, 1);
            }
        }
        if (const auto parent = skeleton.node(hub).parent; parent && levels > 0) {
            levels_above_hand[*parent] = std::max(levels_above_hand[*parent], levels + 1);
        }
    }
    std::ranges::stable_sort(candidates, std::greater{}, &Candidate::score);
    return candidates;
}

/// From the feet towards the hands in a body, and +Y otherwise.
glm::vec3 up_direction(const Skeleton& skeleton, const std::vector<Candidate>& hands) {
    if (hands.size() < 2) {
        return {0, 1, 0};
    }
    const auto place_of = [&](const Candidate& hand) {
        return skeleton.at(**std::ranges::find_if(hand.bones, [](const auto& node) { return node.has_value(); }));
    };
    const glm::vec3 span = place_of(hands[1]) - place_of(hands[0]);
    glm::vec3 up = glm::vec3{0, 0.3F, 0} * glm::length(span);
    for (NodeIndex node = 0; node < skeleton.model().nodes.size(); ++node) {
        const glm::vec3 offset = place_of(hands[0]) - skeleton.at(node);
        const glm::vec3 rise = offset - span * glm::dot(offset, span) / glm::dot(span, span);
        if (glm::length(rise) > glm::length(up)) {
            up = rise;
        }
    }
    return glm::length(up) > 0 ? glm::normalize(up) : glm::vec3{0, 1, 0};
}

/// Shape decides. Names settle a hand that is nearly flat, and failing those, palms face down.
float rightness(const Skeleton& skeleton, const BoneMap& bones, const glm::vec3& up) {
    float named = 0;
    for (const auto& node : bones) {
        if (node) {
            const auto side = joint_of(skeleton.stated()[Side::left], *node)    ? Side::left
                              : joint_of(skeleton.stated()[Side::right], *node) ? Side::right
                                                                                : skeleton.hints(*node).side;
            named += side == Side::right ? 1.0F : side == Side::left ? -1.0F : 0.0F;
        }
    }
    const Chirality chirality = measure_chirality(skeleton, bones);
    return chirality.rightness + 0.2F * std::clamp(named / 4, -1.0F, 1.0F) -
           0.04F * glm::dot(chirality.right_palm_normal, up);
}

} // namespace

Mapping map_hands(const Model& model) {
    const Skeleton skeleton{model};
    std::vector<Candidate> hands;
    std::vector<Candidate> candidates = find_candidates(skeleton, narrow_fan);
    if (candidates.empty() || candidates.front().score < 1.5F * least_score) {
        candidates = find_candidates(skeleton, wide_fan);
    }
    for (const Candidate& candidate : candidates) {
        // A body's second hand is about as good as its first; anything much worse is a foot or hair.
        const bool is_distinct =
            hands.empty() || (!overlap(hands[0].bones, candidate.bones) && candidate.score > 0.55F * hands[0].score);
        if (is_distinct && hands.size() < 2) {
            hands.push_back(candidate);
        }
    }
    const glm::vec3 up = up_direction(skeleton, hands);
    std::vector<float> sides;
    sides.reserve(hands.size());
    for (const Candidate& hand : hands) {
        sides.push_back(rightness(skeleton, hand.bones, up));
    }
    if (hands.size() == 2 && sides[0] * sides[1] > 0.05F) {
        hands.pop_back(); // two copies of one hand, as in levels of detail
    } else if (hands.size() == 2) {
        sides = {sides[0] - sides[1], sides[1] - sides[0] - 1e-9F};
        if (hands[0].bones[Joint::wrist] == hands[1].bones[Joint::wrist]) {
            hands[0].bones[Joint::wrist] = hands[1].bones[Joint::wrist] = std::nullopt;
        }
    }
    Mapping mapping;
    for (const Side side : both_sides) {
        // Too little of a hand to recognise is still driven, if it has the engine's names or a VRM table.
        const BoneMap& stated = skeleton.stated()[side];
        if (hands.empty() && std::ranges::any_of(std::span{stated.values}.subspan(2),
                                                 [](const auto& node) { return node.has_value(); })) {
            mapping.bones[side] = stated;
            mapping.evidence[side] = explain(skeleton, side, stated, 0);
        }
    }
    for (std::size_t hand = 0; hand < hands.size(); ++hand) {
        const Side side = (hand == 0) == (sides[0] >= 0) ? Side::right : Side::left;
        const BoneMap& bones = mapping.bones[side] = refine(skeleton, hands[hand].bones);
        mapping.evidence[side] = explain(skeleton, side, bones, hands[hand].shape);
    }
    return mapping;
}

Mapping with_bones(Mapping mapping, const BoneMaps& bones) {
    for (const Side side : both_sides) {
        for (const Joint joint : all_joints) {
            if (const auto bone = bones[side][joint]; bone != mapping.bones[side][joint]) {
                mapping.evidence[side][joint] = {bone ? 1.0F : 0.0F,
                                                 bone ? "Your choice" : "Left unmapped by your map"};
            }
        }
    }
    mapping.bones = bones;
    return mapping;
}

BoneMaps assign_bone(BoneMaps bones, Side side, Joint joint, std::optional<NodeIndex> node) {
    for (BoneMap& hand : bones) {
        std::ranges::replace(hand, node, std::optional<NodeIndex>{});
    }
    bones[side][joint] = node;
    return bones;
}

} // namespace handscope
