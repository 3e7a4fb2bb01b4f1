#include "core/recording/length_unit.hpp"

#include "core/hand/proportions.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace handscope {

namespace {

/// A median of this many is safe from a tracker's first wild frames.
constexpr std::size_t enough_hands = 9;
/// Up to this factor from the average, a hand is oddly sized and not in another unit.
constexpr float largest_oddity = 4;
/// In metres. No two joints of a hand are near this far apart.
constexpr float widest_span = 0.5F;

float median(std::vector<float> values) {
    std::ranges::sort(values);
    return values[values.size() / 2];
}

} // namespace

std::optional<Unit> unit_that_fits(float scale, Unit read_as) {
    for (const Unit unit : {Unit::m, Unit::cm, Unit::mm}) {
        const float rescaled = scale * units_per_metre[read_as] / units_per_metre[unit];
        // A hand that is a little too large or small for a human one still shows its unit.
        if (unit != read_as && rescaled >= 0.4F && rescaled <= 2) {
            return unit;
        }
    }
    return std::nullopt;
}

void LengthUnitCheck::add(const Frame& frame) {
    for (const Hand& hand : frame.hands) {
        if (hand.active) {
            add(hand);
        }
    }
}

void LengthUnitCheck::add(const Hand& hand) {
    std::vector<float> ratios;
    std::optional<glm::vec3> first;
    float span = 0;
    for (const Joint joint : all_joints) {
        const auto position = hand.joints[joint].position();
        if (!position) {
            continue;
        }
        first = first.value_or(*position);
        span = std::max(span, glm::distance(*first, *position));
        const bool ends_a_phalanx = digit_of(joint) && !is_metacarpal(joint);
        if (const auto base = ends_a_phalanx ? hand.joints[*parent_of(joint)].position() : std::nullopt) {
            ratios.push_back(glm::distance(*base, *position) / usual_lengths[joint]);
        }
    }
    if (span == 0) {
        return;
    }
    if (std::ssize(ratios) >= fewest_bones_to_measure) {
        scales_.push_back(median(std::move(ratios)));
    } else {
        spans_.push_back(span);
    }
}

bool LengthUnitCheck::is_settled() const {
    return scales_.size() >= enough_hands || spans_.size() >= enough_hands;
}

std::optional<float> LengthUnitCheck::scale() const {
    return scales_.empty() ? std::nullopt : std::optional{median(scales_)};
}

std::optional<std::string> LengthUnitCheck::objection() const {
    if (!scales_.empty()) {
        const float scale = median(scales_);
        if (scale <= largest_oddity && scale >= 1 / largest_oddity) {
            return std::nullopt;
        }
        const auto unit = unit_that_fits(scale, Unit::m);
        return fmt::format("the hand is {:.4g} times the size of an average one, so its lengths are not metres; {}",
                           scale,
                           unit ? fmt::format("pass --units {}", unit_names[*unit])
                                : "neither cm nor mm fits, and --units m takes them as they are");
    }
    if (spans_.size() >= enough_hands && median(spans_) > widest_span) {
        return fmt::format("a hand's joints are {:.4g} apart, so its lengths are not metres; pass --units cm or "
                           "--units mm",
                           median(spans_));
    }
    return std::nullopt;
}

} // namespace handscope
