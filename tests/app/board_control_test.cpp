#include "app/headset/board_control.hpp"
#include "core/sim/simulator.hpp"
#include "tests/support/fixtures.hpp"

namespace handscope::test {
namespace {

class Board : public testing::Test {
protected:
    Board() {
        Frame frame = still_hands(shapes::open());
        frame.hands = {};
        control.update(frame);
    }

    /// One hand alone, with that joint at a place in the board's frame.
    Frame hand_at(const HandShape& shape, Joint joint, const glm::vec3& on_board, Side side = Side::right) const {
        Frame frame = still_hands(shape);
        const glm::vec3 shift = *control.pose() * on_board - frame.hands[side].joints[joint].pose.position;
        for (JointSample& sample : frame.hands[side].joints) {
            sample.pose.position += shift;
        }
        frame.hands[opposite(side)] = {};
        return frame;
    }

    PointerEvent poke(float x, float y, float depth) {
        control.update(hand_at(shapes::point(), Joint::index_tip, {x, y, depth}));
        return control.event();
    }

    PointerEvent aim(bool pinched, bool focused = true, float x = 0.08F) {
        Frame frame =
            hand_at(pinched ? shapes::pinch(0.012F) : shapes::open(), Joint::index_proximal, {x, -0.08F, 0.25F});
        frame.focused = focused;
        control.update(frame);
        return control.event();
    }

    BoardControl control;
};

TEST_F(Board, AFingertipPressesFromTheFrontOnly) {
    EXPECT_FALSE(poke(0, 0, -0.01F).down);
    EXPECT_FALSE(poke(0, 0, 0.03F).down);
    const PointerEvent pressed = poke(0, 0, 0);
    EXPECT_TRUE(pressed.down);
    EXPECT_LT(glm::distance(pressed.position.value(), glm::vec2{board_pixels} / 2.0F), 1);
    EXPECT_TRUE(poke(0.003F, 0, 0.01F).down);
    EXPECT_EQ(poke(0.005F, 0, 0.02F), (PointerEvent{pressed.position, false}))
        << "a shaky release still clicks where it pressed";
}

TEST_F(Board, ARayAndAPinchPressAndDrag) {
    EXPECT_TRUE(aim(false).position);
    const PointerEvent pressed = aim(true);
    EXPECT_TRUE(pressed.down);
    EXPECT_GT(aim(true, true, 0.12F).position.value().x, pressed.position.value().x + 50);
    EXPECT_FALSE(aim(false).down);
}

TEST_F(Board, ThePinchRearmsAfterFocusReturns) {
    aim(false);
    ASSERT_TRUE(aim(true).down);
    EXPECT_EQ(aim(true, false), PointerEvent{});
    EXPECT_FALSE(aim(true).down);
    aim(false);
    EXPECT_TRUE(aim(true).down);
}

TEST_F(Board, IsCarriedByItsHandleAndRecalledByPinchingWithBothHandsTogether) {
    const Pose home = control.pose().value();
    const float handle = board_metres.y / 2 - 0.01F;
    poke(0, handle, 0.03F);
    EXPECT_EQ(poke(0, handle, 0), PointerEvent{}) << "the panels see nothing of it";
    poke(0.2F, handle, 0);
    EXPECT_NEAR(glm::distance(control.pose()->position, home.position), 0.2F, 1e-4F);

    control.update(still_hands(shapes::open()));
    Frame together = hand_at(shapes::pinch(0.012F), Joint::index_tip, {0, -0.5F, 0.3F});
    together.hands[Side::left] =
        hand_at(shapes::pinch(0.012F), Joint::index_tip, {-0.05F, -0.5F, 0.3F}, Side::left).hands[Side::left];
    control.hide();
    control.update(together);
    EXPECT_FALSE(control.pose());
    together.time += std::chrono::milliseconds{500};
    control.update(together);
    EXPECT_TRUE(is_near(control.pose().value(), home));
}

} // namespace
} // namespace handscope::test
