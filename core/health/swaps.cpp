#include "core/health/swaps.hpp"

namespace handscope {

namespace {

/// In the units of distortion_of(): a millimetre past what any sound hand has counts about 1.
constexpr float notable_distortion = 3;
/// Added over frames, so that a slight distortion must last longer than a gross one.
constexpr float enough_evidence = 120;
constexpr int longest_wait = 64;

/// Empty unless every joint has a position.
std::optional<Figure> figure_of(const Hand& hand, const Unrecorded& unrecorded, float scale) {
    Figure figure{.forwards = PerJoint<glm::vec3>{}};
    std::uint8_t flags = hand.active ? fully_tracked.bits : 0;
    for (const Joint joint : all_joints) {
        const JointSample& sample = hand.joints[joint];
        flags &= sample.flags.bits;
        figure.at[joint] = sample.pose.position * (1 / scale);
        (*figure.forwards)[joint] = forward_axis(sample.pose.orientation);
    }
    if (!Flags{flags}.has(Flag::orientation_valid) || !(unrecorded.orientations & knuckles).empty()) {
        figure.forwards.reset();
    }
    return Flags{flags}.has(Flag::position_valid) ? std::optional{figure} : std::nullopt;
}

} // namespace

void SwapCheck::Swap::apply(Figure& figure) const {
    exchange(figure.at);
    if (figure.forwards && moves_orientations) {
        exchange(*figure.forwards);
    }
}

JointSet SwapCheck::Swap::joints() const {
    JointSet joints;
    for (std::size_t later = 0; later < length; ++later) {
        joints = joints | JointSet{all_joints[std::to_underlying(first) + later],
                                   all_joints[std::to_underlying(second) + later]};
    }
    return joints;
}

std::optional<SwapCheck::Swap> SwapCheck::search(Figure figure, JointSet excused, float distortion) {
    std::optional<Swap> best;
    float least = INFINITY;
    const auto consider = [&](Swap swap) {
        for (int variant = 0; variant < (figure.forwards ? 2 : 1); ++variant) {
            swap.moves_orientations = variant == 0;
            swap.apply(figure);
            if (const float left = distortion_of(figure);
                left < std::min(distortion / 4, 2 * notable_distortion) && left + oddness_of(figure) < least) {
                best = swap;
                least = left + oddness_of(figure);
            }
            swap.apply(figure);
        }
    };
    for (const Joint first : ~excused) {
        for (const Joint second : ~excused) {
            if (first >= second) {
                continue;
            }
            consider({first, second});
            if (metacarpals.has(first) && metacarpals.has(second) && first != Joint::thumb_metacarpal) {
                consider({first, second, 5});
            }
            if (knuckles.has(second) && (knuckles.has(first) || first == Joint::thumb_metacarpal)) {
                consider({first, second, 4});
            }
            if (metacarpals.has(second) && first == Joint::thumb_metacarpal) {
                consider({first, second, 4});
            }
        }
    }
    return best;
}

const Hand* SwapCheck::check(Time now, const Hand& hand, const Unrecorded& unrecorded, JointSet stale, float scale,
                             FaultLog& log) {
    const auto figure = figure_of(hand, unrecorded, scale);
    if (!figure) {
        return nullptr;
    }
    const float distortion = distortion_of(*figure);
    if (swap_) {
        Figure back = *figure;
        swap_->apply(back);
        const float left = distortion_of(back);
        evidence_ = std::min(evidence_ + distortion - left, enough_evidence);
        // Two joints that touch for a while are no better either way.
        if (left > distortion || left > std::max(distortion / 2, notable_distortion)) {
            swap_.reset();
        }
    }
    if (distortion <= notable_distortion) {
        frames_to_wait_ = 0;
        next_wait_ = 1;
    } else if (!swap_ && std::isfinite(distortion) && frames_to_wait_-- <= 0) {
        swap_ = search(*figure, unrecorded.positions | stale, distortion);
        evidence_ = distortion;
        since_ = now;
        frames_to_wait_ = swap_ ? 0 : std::exchange(next_wait_, std::min(2 * next_wait_, longest_wait));
    }
    if (!swap_) {
        return nullptr;
    }
    if (evidence_ >= enough_evidence) {
        log.raise(
            {swap_->length > 1 ? Symptom::swapped_fingers : Symptom::swapped_joints, swap_->joints(), 0, 0, 1, since_});
    }
    mended_ = hand;
    swap_->exchange(mended_.joints);
    return &mended_;
}

} // namespace handscope
