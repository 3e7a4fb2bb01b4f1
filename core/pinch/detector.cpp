#include "core/pinch/detector.hpp"

#include "core/base/error.hpp"

#include <algorithm>

namespace handscope {

namespace {

double in_whole_steps(double steps, Metric metric) {
    return std::nearbyint(std::clamp<double>(steps, -most_distance_steps, most_distance_steps)) /
           distance_steps[metric];
}

double to_millimetres(double metres) {
    return in_whole_steps(metres * 1e6, Metric::center);
}

double distance_between(const glm::vec3& a, const glm::vec3& b) {
    return glm::distance(glm::dvec3{a}, glm::dvec3{b});
}

PinchDistance normalize_by_index(const Hand& hand, double distance) {
    double length = 0;
    for (const Joint joint : joints_of(Digit::index).subspan(2)) {
        const auto from = hand.joints[*parent_of(joint)].position();
        const auto to = hand.joints[joint].position();
        if (!from || !to) {
            return std::unexpected{Gate::no_finger_length};
        }
        length += distance_between(*from, *to);
    }
    if (length <= 0) {
        return std::unexpected{Gate::no_finger_length};
    }
    return in_whole_steps(distance / length * distance_steps[Metric::normalized], Metric::normalized);
}

std::optional<Gate> find_gate(const Hand& hand, bool focused, const JointSample& thumb, const JointSample& tip) {
    const std::array<std::pair<bool, Gate>, 7> needs{{
        {focused, Gate::no_focus},
        {hand.active, Gate::hand_inactive},
        {thumb.flags.has(Flag::position_valid), Gate::thumb_invalid},
        {tip.flags.has(Flag::position_valid), Gate::finger_invalid},
        {thumb.flags.has(Flag::position_tracked), Gate::thumb_estimated},
        {tip.flags.has(Flag::position_tracked), Gate::finger_estimated},
        {thumb.position() && tip.position(), Gate::not_finite},
    }};
    for (const auto& [met, gate] : needs) {
        if (!met) {
            return gate;
        }
    }
    return std::nullopt;
}

} // namespace

std::string gate_reason(Gate gate, Digit finger) {
    static constexpr EnumNames<Gate> reasons{{
        "the session has no focus",
        "the hand is inactive",
        "the thumb tip's position is not VALID",
        "the {} tip's position is not VALID",
        "the thumb tip's position is not TRACKED",
        "the {} tip's position is not TRACKED",
        "a tip's position is not finite",
        "the tips have no radii",
        "the index finger's length is unknown",
    }};
    return fmt::format(fmt::runtime(reasons[gate]), digit_names[finger]);
}

PinchDistance measure_pinch(const Hand& hand, bool focused, Metric metric, Digit finger) {
    const JointSample& thumb = hand.joints[Joint::thumb_tip];
    const JointSample& tip = hand.joints[joints_of(finger).back()];
    if (const auto gate = find_gate(hand, focused, thumb, tip)) {
        return std::unexpected{*gate};
    }
    const double distance = distance_between(thumb.pose.position, tip.pose.position);
    if (metric == Metric::center) {
        return to_millimetres(distance);
    }
    if (metric == Metric::normalized) {
        return normalize_by_index(hand, distance);
    }
    if (!thumb.radius() || !tip.radius()) {
        return std::unexpected{Gate::no_radii};
    }
    return to_millimetres(distance - *thumb.radius() - *tip.radius());
}

std::string format_distance(double distance, Metric metric) {
    return metric == Metric::normalized ? fmt::format("{:.2f}", distance) : fmt::format("{:.1f} mm", distance);
}

std::string format_threshold(double threshold, Metric metric) {
    return fmt::format("{:g}{}", threshold, metric == Metric::normalized ? "" : " mm");
}

PinchDetector::PinchDetector(Side side, const PinchSettings& settings) : side_{side} {
    configure(settings);
}

void validate(const PinchSettings& settings) {
    const auto [enter, release] = settings.thresholds;
    if (!std::isfinite(enter) || !std::isfinite(release)) {
        fail("the pinch thresholds must be finite numbers");
    }
    if (enter >= release) {
        fail("the enter threshold ({}) must be below the release threshold ({})", enter, release);
    }
    if (enter < 0 && settings.metric != Metric::surface) {
        fail("the enter threshold ({}) cannot be negative with the {} metric", enter, metric_names[settings.metric]);
    }
    if (settings.finger == Digit::thumb) {
        fail("the thumb cannot pinch itself; choose index, middle, ring or little");
    }
    for (const Time delay : {settings.press_delay, settings.release_delay}) {
        if (delay < Time{} || delay > longest_pinch_delay) {
            fail("a delay of {:g} ms is outside 0 to {:g} ms", to_seconds(delay) * 1e3,
                 to_seconds(longest_pinch_delay) * 1e3);
        }
    }
}

void PinchDetector::configure(const PinchSettings& settings) {
    validate(settings);
    settings_ = settings;
}

const PinchState& PinchDetector::update(const Frame& frame) {
    return update(frame.time, measure_pinch(frame.hands[side_], frame.focused, settings_.metric, settings_.finger));
}

} // namespace handscope
