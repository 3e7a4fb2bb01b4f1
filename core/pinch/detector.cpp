#include "core/pinch/detector.hpp"

#include "core/base/error.hpp"

namespace handscope {

namespace {

/// Positions are floats, so tips exactly 25 mm apart can measure 25.00003. Rounding to a
/// micrometre makes a threshold mean the same anywhere in the room.
double to_millimetres(double metres) {
    return std::nearbyint(metres * 1e6) / 1e3;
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
    return std::nearbyint(distance / length * 1e5) / 1e5;
}

std::optional<Gate> find_gate(const Hand& hand, bool focused) {
    const JointSample& thumb = hand.joints[Joint::thumb_tip];
    const JointSample& index = hand.joints[Joint::index_tip];
    const std::array<std::pair<bool, Gate>, 7> needs{{
        {focused, Gate::no_focus},
        {hand.active, Gate::hand_inactive},
        {thumb.flags.has(Flag::position_valid), Gate::thumb_invalid},
        {index.flags.has(Flag::position_valid), Gate::index_invalid},
        {thumb.flags.has(Flag::position_tracked), Gate::thumb_estimated},
        {index.flags.has(Flag::position_tracked), Gate::index_estimated},
        {thumb.position() && index.position(), Gate::not_finite},
    }};
    for (const auto& [met, gate] : needs) {
        if (!met) {
            return gate;
        }
    }
    return std::nullopt;
}

} // namespace

PinchDistance measure_pinch(const Hand& hand, bool focused, Metric metric) {
    if (const auto gate = find_gate(hand, focused)) {
        return std::unexpected{*gate};
    }
    const JointSample& thumb = hand.joints[Joint::thumb_tip];
    const JointSample& index = hand.joints[Joint::index_tip];
    const double distance = distance_between(thumb.pose.position, index.pose.position);
    if (metric == Metric::center) {
        return to_millimetres(distance);
    }
    if (metric == Metric::normalized) {
        return normalize_by_index(hand, distance);
    }
    if (!thumb.radius() || !index.radius()) {
        return std::unexpected{Gate::no_radii};
    }
    return to_millimetres(distance - *thumb.radius() - *index.radius());
}

std::string format_distance(double distance, Metric metric) {
    return metric == Metric::normalized ? fmt::format("{:.2f}", distance) : fmt::format("{:.1f} mm", distance);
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
}

void PinchDetector::configure(const PinchSettings& settings) {
    validate(settings);
    settings_ = settings;
}

const PinchState& PinchDetector::update(const Frame& frame) {
    const bool was_held = state_.held;
    state_.distance = measure_pinch(frame.hands[side_], frame.focused, settings_.metric);
    if (!state_.distance) {
        state_.held = false;
        state_.awaiting_open = settings_.rearm;
    } else if (*state_.distance >= settings_.thresholds.release) {
        state_.held = false;
        state_.awaiting_open = false;
    } else {
        state_.awaiting_open = state_.awaiting_open && settings_.rearm;
        state_.held = was_held || (*state_.distance <= settings_.thresholds.enter && !state_.awaiting_open);
    }
    state_.event = state_.held == was_held ? PinchEvent::none : state_.held ? PinchEvent::press : PinchEvent::release;
    state_.presses += state_.event == PinchEvent::press ? 1 : 0;
    return state_;
}

} // namespace handscope
