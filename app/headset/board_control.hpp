#pragma once

#include "app/headset/link.hpp"
#include "core/pinch/detector.hpp"

namespace handscope {

/// Places the board and works it by hand: a fingertip poke up close, a ray and a pinch from afar.
class BoardControl {
public:
    /// Fixed, so that no setting of the inspected pinch can lock the user out.
    static constexpr PinchSettings pinch_settings{.thresholds = {20, 35}, .rearm = true};

    struct Pointer {
        Side side = Side::right;
        /// On the board, in its own frame.
        glm::vec2 point{0};
        /// Where the ray starts. Empty for a poke.
        std::optional<glm::vec3> ray_origin;
        bool down = false;
    };

    void update(const Frame& frame);
    /// Brings the board in front of the head, as soon as that is known.
    void recall() { wants_recall_ = true; }
    void hide();

    const std::optional<Pose>& pose() const { return pose_; }
    const std::optional<Pointer>& pointer() const { return pointer_; }
    /// What the panels should see, which is nothing while the board is being carried.
    PointerEvent event() const;

private:
    std::optional<Pointer> poke(const Frame& frame, Side side);
    std::optional<Pointer> aim(const Frame& frame, Side side);
    void point(const Frame& frame);
    void carry(const Frame& frame);
    void watch_for_recall(const Frame& frame);

    PerSide<PinchDetector> pinches_{
        {PinchDetector{Side::left, pinch_settings}, PinchDetector{Side::right, pinch_settings}}};
    std::optional<Pose> pose_;
    bool wants_recall_ = true;
    std::optional<Time> recall_gesture_since_;
    std::optional<Pointer> pointer_;
    bool is_dragging_ = false;
    glm::vec2 press_slip_{0};
    /// A poke must come from the front.
    PerSide<bool> is_poke_armed_;
    /// From the carrying hand to the board.
    std::optional<glm::vec3> carry_offset_;
};

} // namespace handscope
