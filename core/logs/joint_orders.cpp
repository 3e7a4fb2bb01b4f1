#include "core/logs/joint_orders.hpp"

#include <algorithm>

namespace handscope::logs {

std::vector<std::optional<Joint>> joints_in(JointOrder order) {
    using enum Joint;
    std::vector<std::optional<Joint>> joints;
    const auto add_digits = [&](std::initializer_list<Digit> digits, std::size_t count) {
        for (const Digit digit : digits) {
            joints.append_range(joints_of(digit).last(4).first(count));
        }
    };
    const auto add_tips = [&] {
        joints.insert(joints.end(), {thumb_tip, index_tip, middle_tip, ring_tip, little_tip});
    };
    const std::initializer_list<Digit> thumb_first{Digit::thumb, Digit::index, Digit::middle, Digit::ring,
                                                   Digit::little};
    switch (order) {
    case JointOrder::openxr: joints.append_range(all_joints); break;
    case JointOrder::unity: joints.append_range(joints_from_wrist); break;
    case JointOrder::webxr:
    case JointOrder::arkit:
        joints.append_range(std::span{all_joints}.subspan(1));
        joints.resize(order == JointOrder::arkit ? 27 : 25);
        break;
    case JointOrder::ovr:
        // The forearm and the trapezium.
        joints = {wrist, std::nullopt, std::nullopt};
        add_digits({Digit::thumb, Digit::index, Digit::middle, Digit::ring}, 3);
        joints.append_range(joints_of(Digit::little).first(4));
        add_tips();
        break;
    case JointOrder::mediapipe:
    case JointOrder::dhg:
        joints = {wrist, palm};
        joints.resize(order == JointOrder::dhg ? 2 : 1);
        add_digits(thumb_first, 4);
        break;
    case JointOrder::umetrack:
        add_tips();
        joints.insert(joints.end(), {wrist, thumb_proximal, thumb_distal});
        add_digits({Digit::index, Digit::middle, Digit::ring, Digit::little}, 3);
        // Its palm is a point on the skin, and no place on a bone.
        joints.emplace_back();
        break;
    case JointOrder::mano:
        joints = {wrist};
        add_digits({Digit::index, Digit::middle, Digit::little, Digit::ring, Digit::thumb}, 3);
        add_tips();
        break;
    case JointOrder::tips_last:
        joints = {wrist};
        add_digits(thumb_first, 3);
        add_tips();
        break;
    }
    return joints;
}

std::vector<JointOrder> orders_of(std::size_t count) {
    std::vector<JointOrder> orders;
    std::ranges::copy_if(enumerators<JointOrder>(), std::back_inserter(orders),
                         [&](JointOrder order) { return joints_in(order).size() == count; });
    return orders;
}

} // namespace handscope::logs
