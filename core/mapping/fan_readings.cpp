#include "core/mapping/likeness.hpp"
#include "core/mapping/readings.hpp"

#include <set>

namespace handscope {

namespace {

/// In lengths of a proximal bone, with room for stubby fingers.
constexpr float widest_hand = 7;
/// More than a wrist and names can make up between two readings of one fan.
constexpr float shortlist_margin = 7;

struct Finger {
    const Chain* chain = nullptr;
    std::size_t knuckle = 0;

    NodeIndex knuckle_node() const { return (*chain)[knuckle]; }
    auto operator<=>(const Finger&) const = default;
};

glm::vec3 heading(const Skeleton& skeleton, const Finger& finger) {
    return skeleton.at((*finger.chain)[finger.knuckle + 1]) - skeleton.at(finger.knuckle_node());
}

/// A knuckle has at most two bones before it, and at least one after.
std::size_t knuckle_choices(const Chain& chain) {
    return std::min<std::size_t>(chain.size() - 1, 3);
}

bool could_be_tip(const Skeleton& skeleton, NodeIndex before, NodeIndex last_bone, NodeIndex node) {
    const glm::vec3 bone = skeleton.at(last_bone) - skeleton.at(before);
    const glm::vec3 onward = skeleton.at(node) - skeleton.at(last_bone);
    return glm::length(onward) > 0.15F * glm::length(bone) &&
           (skeleton.hints(node).end || glm::dot(bone, onward) > -0.2F * glm::length(bone) * glm::length(onward));
}

/// Returns how many nodes follow the last phalanx.
std::size_t assign_finger(const Skeleton& skeleton, const Finger& finger, Digit digit, BoneMap& bones) {
    const auto joints = joints_of(digit);
    const auto nodes = std::span{*finger.chain}.subspan(finger.knuckle);
    if (finger.knuckle > 0) {
        bones[joints[0]] = (*finger.chain)[finger.knuckle - 1];
    }
    const bool has_two_bones =
        nodes.size() >= 3 && skeleton.is_end_marker(nodes[2], nodes[1]) &&
        (nodes.size() == 3 || (skeleton.hints(nodes[2]).end && !skeleton.node(nodes[2]).is_weighted));
    const std::size_t phalanges = std::min<std::size_t>(nodes.size(), has_two_bones ? 2 : 3);
    for (std::size_t i = 0; i < phalanges; ++i) {
        bones[joints[1 + i]] = nodes[i];
    }
    if (nodes.size() > phalanges &&
        could_be_tip(skeleton, nodes[phalanges - 2], nodes[phalanges - 1], nodes[phalanges])) {
        bones[joints[4]] = nodes[phalanges];
    }
    return nodes.size() - phalanges;
}

/// Counts back from the end, since a thumb may have an extra bone at the wrist. It ends as the
/// fingers do, unless its own nodes say otherwise.
void assign_thumb(const Skeleton& skeleton, const Chain& chain, std::size_t trailing, BoneMap& bones) {
    const bool ends_in_marker = chain.size() > 2 && skeleton.is_end_marker(chain.back(), chain[chain.size() - 2]);
    if (trailing == 0 && ends_in_marker && (chain.size() > 3 || skeleton.hints(chain.back()).end)) {
        trailing = 1;
    } else if (trailing == 1 && chain.size() == 3 && !ends_in_marker && skeleton.node(chain.back()).is_weighted) {
        trailing = 0;
    }
    const std::size_t count = std::max<std::size_t>(chain.size() - std::min(trailing, chain.size()), 2);
    bones[Joint::thumb_distal] = chain[count - 1];
    bones[Joint::thumb_proximal] = chain[count - 2];
    if (count > 2) {
        bones[Joint::thumb_metacarpal] = chain[count - 3];
    }
    if (count < chain.size() && could_be_tip(skeleton, chain[count - 2], chain[count - 1], chain[count])) {
        bones[Joint::thumb_tip] = chain[count];
    }
}

std::optional<Digit> stated_digit(const Skeleton& skeleton, const Finger& finger) {
    for (const BoneMap& stated : skeleton.stated()) {
        if (const auto joint = joint_of(stated, finger.knuckle_node())) {
            return digit_of(*joint);
        }
    }
    return skeleton.hints(finger.knuckle_node()).digit;
}

/// With fewer than four fingers only names can say which are missing.
std::vector<Digit> identify(const Skeleton& skeleton, const std::vector<Finger>& row) {
    std::vector<Digit> digits;
    for (const Finger& finger : row) {
        const auto digit = row.size() < 4 ? stated_digit(skeleton, finger) : std::nullopt;
        if (digit <= (digits.empty() ? Digit::thumb : digits.back())) {
            return {all_fingers.begin(), all_fingers.begin() + std::ssize(row)};
        }
        digits.push_back(*digit);
    }
    return digits;
}

/// Sorts along the row of knuckles, starting at the thumb's end.
void order_from_thumb(const Skeleton& skeleton, const Chain* thumb, std::vector<Finger>& row) {
    const auto farthest_from = [&](NodeIndex node) {
        return std::ranges::max(row, {},
                                [&](const Finger& finger) { return skeleton.distance(node, finger.knuckle_node()); })
            .knuckle_node();
    };
    const NodeIndex one_end = farthest_from(row.front().knuckle_node());
    const NodeIndex other_end = farthest_from(one_end);
    const glm::vec3 axis = skeleton.at(other_end) - skeleton.at(one_end);
    std::ranges::sort(row, {},
                      [&](const Finger& finger) { return glm::dot(skeleton.at(finger.knuckle_node()), axis); });
    const auto distance_to_thumb = [&](const Finger& finger) {
        // Against the finger's own direction, so that a short little finger does not seem near.
        const glm::vec3 offset = skeleton.at(finger.knuckle_node()) - skeleton.at((*thumb)[thumb->size() / 2]);
        const glm::vec3 along = glm::normalize(heading(skeleton, finger));
        return glm::length(offset - 0.5F * along * glm::dot(offset, along));
    };
    if (thumb != nullptr ? distance_to_thumb(row.back()) < distance_to_thumb(row.front())
                         : stated_digit(skeleton, row.back()) < stated_digit(skeleton, row.front())) {
        std::ranges::reverse(row);
    }
}

/// The hub, the bones just above it, and those between it and all of the fingers.
std::vector<NodeIndex> wrist_choices(const Skeleton& skeleton, NodeIndex hub, const std::vector<Finger>& row) {
    std::vector<NodeIndex> choices;
    const NodeIndex first = row.front().chain->front();
    int above_hub = 0;
    for (auto node = skeleton.node(first).parent; node && above_hub < 2; node = skeleton.node(*node).parent) {
        above_hub += *node < hub ? 1 : 0;
        const bool carries_all = std::ranges::all_of(
            row, [&](const Finger& finger) { return is_ancestor(skeleton.model(), *node, finger.chain->front()); });
        if (carries_all &&
            (skeleton.node(*node).is_bone || (!skeleton.node(first).is_bone && skeleton.node(*node).parent))) {
            choices.push_back(*node);
        }
    }
    return choices;
}

/// A thumb, or none, and fingers in any order.
using Choice = std::pair<const Chain*, std::vector<Finger>>;

/// Maps the thumb and the fingers, but not the wrist.
BoneMap read_digits(const Skeleton& skeleton, const Chain* thumb, std::vector<Finger> row) {
    order_from_thumb(skeleton, thumb, row);
    const std::vector<Digit> digits = identify(skeleton, row);
    BoneMap bones;
    std::array<std::size_t, 4> trailing{};
    for (std::size_t i = 0; i < row.size(); ++i) {
        trailing[i] = assign_finger(skeleton, row[i], digits[i], bones);
    }
    if (thumb != nullptr) {
        std::ranges::sort(trailing, std::greater{});
        assign_thumb(skeleton, *thumb, trailing[(row.size() - 1) / 2], bones);
    }
    return bones;
}

void add_with_each_wrist(const Skeleton& skeleton, NodeIndex hub, const Choice& choice,
                         std::vector<BoneMap>& readings) {
    BoneMap bones = readings.emplace_back(read_digits(skeleton, choice.first, choice.second));
    for (const NodeIndex wrist : wrist_choices(skeleton, hub, choice.second)) {
        bones[Joint::wrist] = wrist;
        readings.push_back(bones);
    }
}

std::vector<Finger> without(std::vector<Finger> row, std::size_t place) {
    row.erase(row.begin() + static_cast<std::ptrdiff_t>(place));
    return row;
}

/// Each chain's node nearest to one knuckle, nearest first, leaving out chains that point elsewhere.
std::vector<Finger> knuckles_beside(const Skeleton& skeleton, const std::vector<Chain>& chains, const Finger& seed) {
    const auto away = [&](const Finger& finger) {
        return skeleton.distance(seed.knuckle_node(), finger.knuckle_node());
    };
    std::vector<Finger> row;
    for (const Chain& chain : chains) {
        Finger nearest{&chain, 0};
        for (std::size_t knuckle = 1; knuckle < knuckle_choices(chain); ++knuckle) {
            nearest = std::ranges::min(nearest, Finger{&chain, knuckle}, {}, away);
        }
        if (away(nearest) < widest_hand * glm::length(heading(skeleton, seed)) &&
            glm::dot(heading(skeleton, nearest), heading(skeleton, seed)) > 0) {
            row.push_back(nearest);
        }
    }
    std::ranges::sort(row, {}, away);
    return row;
}

/// Whether a chain runs level with the seed and parallel to it, as no thumb does.
bool runs_alongside(const Skeleton& skeleton, const Finger& seed, const Finger& other) {
    const glm::vec3 bone = heading(skeleton, seed);
    const glm::vec3 offset = skeleton.at(other.knuckle_node()) - skeleton.at(seed.knuckle_node());
    return other.knuckle == seed.knuckle && std::abs(glm::dot(offset, bone)) < 0.4F * glm::dot(bone, bone) &&
           glm::dot(glm::normalize(bone), glm::normalize(heading(skeleton, other))) > 0.92F;
}

void add_choices(const Skeleton& skeleton, const std::vector<Chain>& chains, const Finger& seed, bool may_lack_thumb,
                 std::set<Choice>& choices) {
    const std::vector<Finger> nearest = knuckles_beside(skeleton, chains, seed);
    const auto add = [&](const Chain* thumb) {
        std::vector<Finger> row = nearest;
        std::erase_if(row, [&](const Finger& finger) { return finger.chain == thumb; });
        row.resize(std::min<std::size_t>(row.size(), 5));
        std::ranges::sort(row);
        // With five chains besides the thumb, one is a prop or a sleeve, so each is left out in turn.
        for (std::size_t place = 0; row.size() == 5 && place < row.size(); ++place) {
            choices.emplace(thumb, without(row, place));
        }
        if (!row.empty() && row.size() < 5) {
            choices.emplace(thumb, std::move(row));
        }
    };
    for (const Chain& thumb : chains) {
        const auto beside = std::ranges::find(nearest, &thumb, &Finger::chain);
        const bool is_in_reach =
            skeleton.distance(thumb.back(), seed.knuckle_node()) < widest_hand * glm::length(heading(skeleton, seed));
        if (is_in_reach && (beside == nearest.end() || !runs_alongside(skeleton, seed, *beside))) {
            add(&thumb);
        }
    }
    if (may_lack_thumb) {
        add(nullptr);
    }
}

} // namespace

std::vector<BoneMap> read_fan(const Skeleton& skeleton, NodeIndex hub, std::size_t most_chains) {
    const std::vector<Chain> chains = skeleton.fan(hub, most_chains);
    const bool may_lack_thumb =
        std::ranges::all_of(chains, [&](const Chain& chain) { return skeleton.hints(chain[1]).digit > Digit::thumb; });
    std::set<Choice> choices;
    for (const Chain& chain : chains) {
        for (std::size_t knuckle = 0; knuckle < knuckle_choices(chain); ++knuckle) {
            add_choices(skeleton, chains, {&chain, knuckle}, may_lack_thumb, choices);
        }
    }
    // Only the likelier choices are worth trying with each wrist and with a finger fewer. A wide fan
    // can hold both hands, so there the best does not set the bar.
    std::vector<std::pair<float, const Choice*>> scored;
    float bar = hopeless_shape;
    for (const Choice& choice : choices) {
        scored.emplace_back(shape_score(skeleton, read_digits(skeleton, choice.first, choice.second)), &choice);
        bar = std::max(bar, std::min(scored.back().first - shortlist_margin, chains.size() > 7 ? 0.0F : 100.0F));
    }
    std::vector<BoneMap> readings;
    for (const auto& [score, choice] : scored) {
        if (score > bar) {
            add_with_each_wrist(skeleton, hub, *choice, readings);
            const bool may_hold_a_prop =
                choice->second.size() > 1 && score < whole_hand_shape - 4 && score > bar + shortlist_margin / 2;
            for (std::size_t place = 0; may_hold_a_prop && place < choice->second.size(); ++place) {
                add_with_each_wrist(skeleton, hub, {choice->first, without(choice->second, place)}, readings);
            }
        }
    }
    return readings;
}

} // namespace handscope
