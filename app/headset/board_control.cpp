#include "app/headset/board_control.hpp"

namespace handscope {

namespace {

using namespace std::chrono_literals;

// In metres.
constexpr glm::vec3 board_from_head{0, 0.06F, -0.55F}; // above hands that are held up to be looked at
constexpr glm::vec3 right_shoulder_from_head{0.16F, -0.2F, 0.05F};
constexpr float hover_depth = 0.06F;
constexpr float press_depth = 0.004F;
constexpr float release_depth = 0.014F;
constexpr float deepest_poke = -0.12F;
constexpr float recall_hands_apart = 0.12F;
/// A pinch shakes the hand, so a press holds its place until the pointer has clearly moved.
constexpr float drag_slack = 0.008F;

/// Upright, and turned the way that the direction points.
glm::quat heading(const glm::vec3& forward) {
    return glm::angleAxis(std::atan2(-forward.x, -forward.z), glm::vec3{0, 1, 0});
}

std::optional<Pose> level_head(const Frame& frame) {
    return frame.head.valid_pose().transform(
        [](const Pose& head) { return Pose{head.position, heading(head.orientation * glm::vec3{0, 0, -1})}; });
}

std::optional<glm::vec3> position_of(const Frame& frame, Side side, Joint joint) {
    return frame.focused && frame.hands[side].active ? frame.hands[side].joints[joint].position() : std::nullopt;
}

bool is_on_board(const glm::vec2& point) {
    return glm::all(glm::lessThanEqual(glm::abs(point), board_metres / 2.0F));
}

glm::vec2 to_pixels(const glm::vec2& point) {
    return (glm::vec2{point.x, -point.y} / board_metres + 0.5F) * glm::vec2{board_pixels};
}

} // namespace

void BoardControl::update(const Frame& frame) {
    for (PinchDetector& pinch : pinches_) {
        pinch.update(frame);
    }
    watch_for_recall(frame);
    if (const auto head = level_head(frame); head && wants_recall_) {
        hide();
        pose_ = *head * Pose{board_from_head};
    }
    if (pose_) {
        point(frame);
        carry(frame);
    }
}

void BoardControl::hide() {
    wants_recall_ = false;
    pose_.reset();
    pointer_.reset();
    carry_offset_.reset();
    is_poke_armed_ = {};
}

void BoardControl::watch_for_recall(const Frame& frame) {
    const auto left = position_of(frame, Side::left, Joint::index_tip);
    const auto right = position_of(frame, Side::right, Joint::index_tip);
    if (!pinches_[Side::left].state().held || !pinches_[Side::right].state().held ||
        glm::distance(*left, *right) > recall_hands_apart) {
        recall_gesture_since_.reset();
        return;
    }
    recall_gesture_since_ = recall_gesture_since_.value_or(frame.time);
    wants_recall_ = wants_recall_ || frame.time - *recall_gesture_since_ >= 500ms;
}

std::optional<BoardControl::Pointer> BoardControl::poke(const Frame& frame, Side side) {
    const bool was_down = pointer_ && pointer_->side == side && pointer_->down && !pointer_->ray_origin;
    const auto tip =
        position_of(frame, side, Joint::index_tip).transform([&](const glm::vec3& at) { return inverse(*pose_) * at; });
    if (!tip || (!was_down && !is_on_board(*tip)) || tip->z < deepest_poke) {
        is_poke_armed_[side] = false;
        return std::nullopt;
    }
    is_poke_armed_[side] = is_poke_armed_[side] || tip->z > release_depth;
    if (!is_poke_armed_[side] || (tip->z > hover_depth && !was_down)) {
        return std::nullopt;
    }
    return Pointer{side, *tip, std::nullopt, tip->z < (was_down ? release_depth : press_depth)};
}

/// From the shoulder through the knuckle, which a pinch moves least.
std::optional<BoardControl::Pointer> BoardControl::aim(const Frame& frame, Side side) {
    const auto head = level_head(frame);
    const auto knuckle = position_of(frame, side, Joint::index_proximal);
    const PinchState& pinch = pinches_[side].state();
    if (!head || !knuckle || !pinch.distance) {
        return std::nullopt;
    }
    const glm::vec3 shoulder = *head * (right_shoulder_from_head * glm::vec3{side == Side::left ? -1 : 1, 1, 1});
    const glm::vec3 from = inverse(*pose_) * *knuckle;
    const glm::vec3 along = from - inverse(*pose_) * shoulder;
    const glm::vec2 hit = from - along * from.z / along.z;
    const bool was_down = pointer_ && pointer_->side == side && pointer_->down && pointer_->ray_origin;
    if (from.z <= 0 || along.z >= -0.01F || (!was_down && !is_on_board(hit))) {
        return std::nullopt;
    }
    return Pointer{side, hit, knuckle, was_down ? pinch.held : pinch.event == PinchEvent::press};
}

void BoardControl::point(const Frame& frame) {
    const Side first = pointer_ ? pointer_->side : Side::right;
    const std::array candidates{poke(frame, first), poke(frame, opposite(first)), aim(frame, first),
                                aim(frame, opposite(first))};
    if (pointer_ && pointer_->down) {
        // A press belongs to the hand and the manner that began it, and ends with them.
        const Pointer before = *pointer_;
        pointer_ = candidates[before.ray_origin ? 2 : 0];
        if (pointer_) {
            pointer_->point += press_slip_;
        }
        if (pointer_ &&
            (!pointer_->down || (!is_dragging_ && glm::distance(pointer_->point, before.point) < drag_slack))) {
            pointer_->point = before.point;
        } else {
            is_dragging_ = true;
        }
        return;
    }
    is_dragging_ = false;
    press_slip_ = {};
    const auto hover = pointer_;
    pointer_ = std::ranges::max(candidates, {}, [](const auto& candidate) {
        return !candidate ? 0 : candidate->down ? 2 : 1;
    });
    if (pointer_ && pointer_->down && pointer_->ray_origin && hover && hover->ray_origin &&
        hover->side == pointer_->side) {
        // The press lands where the user last saw the ray, however far closing the hand jerks it.
        press_slip_ = hover->point - std::exchange(pointer_->point, hover->point);
    }
    if (pointer_ && pointer_->down && to_pixels(pointer_->point).y < board_handle_pixels) {
        carry_offset_ = position_of(frame, pointer_->side, Joint::index_proximal).transform([&](const glm::vec3& hand) {
            return pose_->position - hand;
        });
    }
}

void BoardControl::carry(const Frame& frame) {
    const auto hand =
        pointer_ && pointer_->down ? position_of(frame, pointer_->side, Joint::index_proximal) : std::nullopt;
    if (!hand) {
        carry_offset_.reset();
    } else if (carry_offset_) {
        pose_->position = *hand + *carry_offset_;
        if (const auto head = frame.head.position(); head && pointer_->ray_origin) {
            pose_->orientation = heading(pose_->position - *head);
        }
    }
}

PointerEvent BoardControl::event() const {
    return pointer_ && !carry_offset_ ? PointerEvent{to_pixels(pointer_->point), pointer_->down} : PointerEvent{};
}

} // namespace handscope
