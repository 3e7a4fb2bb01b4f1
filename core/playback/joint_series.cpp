#include "core/playback/joint_series.hpp"

#include "core/hand/velocity.hpp"

#include <algorithm>

namespace handscope {

std::optional<glm::vec4> value_of(const Frame& frame, const JointQuantity& what) {
    const Hand& hand = frame.hands[what.side];
    const JointSample& sample = hand.joints[what.joint];
    const auto only_if = [](bool is_valid, const glm::vec4& values) {
        return is_valid ? std::optional{values} : std::nullopt;
    };
    const bool has_position = sample.flags.has(Flag::position_valid);
    switch (what.quantity) {
    case Quantity::position: return only_if(has_position, {sample.pose.position, 0});
    case Quantity::linear_velocity:
        return only_if(sample.velocity_flags.has(VelocityFlag::linear_valid), {sample.linear_velocity, 0});
    case Quantity::angular_velocity:
        return only_if(sample.velocity_flags.has(VelocityFlag::angular_valid), {sample.angular_velocity, 0});
    case Quantity::radius:
        return only_if(has_position && sample.reported_radius, glm::vec4{1000 * sample.reported_radius.value_or(0)});
    case Quantity::bone_length: {
        const auto base = parent_of(what.joint).and_then([&](Joint parent) { return hand.joints[parent].position(); });
        return base ? only_if(has_position, glm::vec4{1000 * glm::distance(*base, sample.pose.position)})
                    : std::nullopt;
    }
    case Quantity::orientation: break;
    }
    const glm::quat q = what.humanoid_axes ? to_humanoid_axes(sample.pose.orientation) : sample.pose.orientation;
    return only_if(sample.flags.has(Flag::orientation_valid), {q.x, q.y, q.z, q.w});
}

bool must_be_derived(const Frame& frame, const JointQuantity& what) {
    const VelocityFlag flag =
        what.quantity == Quantity::linear_velocity ? VelocityFlag::linear_valid : VelocityFlag::angular_valid;
    return (what.quantity == Quantity::linear_velocity || what.quantity == Quantity::angular_velocity) &&
           std::ranges::none_of(frame.hands[what.side].joints,
                                [&](const JointSample& joint) { return joint.velocity_flags.has(flag); });
}

std::optional<glm::vec4> shown_value(const Frame& frame, const JointQuantity& what, const EarlierJoint& before) {
    if (!must_be_derived(frame, what)) {
        return value_of(frame, what);
    }
    const auto [linear, angular] =
        velocities_between(before.location, frame.hands[what.side].joints[what.joint], frame.time - before.time);
    return (what.quantity == Quantity::linear_velocity ? linear : angular).transform([](const glm::vec3& velocity) {
        return glm::vec4{velocity, 0};
    });
}

void JointSeries::add(const Frame& frame) {
    const auto shown = shown_value(frame, what, latest);
    has_derived_values = has_derived_values || (shown && must_be_derived(frame, what));
    latest = {frame.time, static_cast<const Location&>(frame.hands[what.side].joints[what.joint])};
    const glm::vec4 value = shown.value_or(glm::vec4{NAN});
    times.push_back(frame.time);
    for (int index = 0; index < quantity_formats[what.quantity].components; ++index) {
        components[index].push_back(value[index]);
    }
}

void JointSeries::append(const JointSeries& later) {
    has_derived_values = has_derived_values || later.has_derived_values;
    latest = later.latest;
    times.insert(times.end(), later.times.begin(), later.times.end());
    for (std::size_t index = 0; index < components.size(); ++index) {
        components[index].insert(components[index].end(), later.components[index].begin(),
                                 later.components[index].end());
    }
}

void JointSeries::drop_before(Time time) {
    const auto count = std::ranges::lower_bound(times, time) - times.begin();
    times.erase(times.begin(), times.begin() + count);
    for (std::vector<float>& values : components) {
        values.erase(values.begin(), values.begin() + std::min(count, std::ssize(values)));
    }
}

} // namespace handscope
