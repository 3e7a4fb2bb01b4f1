#include "core/hand/geometry.hpp"

namespace handscope {

namespace {

/// In parts towards the little finger, the back of the hand and the fingertips.
constexpr PerDigit<glm::vec3> hinges{
    {{{0.05F, 0.86F, 0.5F}, {1, 0, 0}, {1, 0, 0}, {0.985F, -0.174F, 0}, {0.92F, -0.39F, 0}}}};

float mirror_of(Side side) {
    return side == Side::right ? 1.0F : -1.0F;
}

glm::vec3 nearest_axis(const glm::vec3& v) {
    const glm::vec3 size = glm::abs(v);
    const int index = size.x >= size.y && size.x >= size.z ? 0 : size.y >= size.z ? 1 : 2;
    glm::vec3 axis{0};
    axis[index] = v[index] < 0 ? -1 : 1;
    return axis;
}

} // namespace

std::pair<JointSet, JointPositions> positions_of(const Hand& hand) {
    std::pair<JointSet, JointPositions> found{};
    for (const Joint joint : all_joints) {
        if (hand.joints[joint].has_position()) {
            found.first.add(joint);
            found.second[joint] = hand.joints[joint].pose.position;
        }
    }
    return found;
}

PalmAxes palm_axes(const JointPositions& at, Side side) {
    const glm::vec3 forward = glm::normalize(at[Joint::middle_proximal] - at[Joint::middle_metacarpal]);
    const glm::vec3 normal =
        glm::normalize(glm::cross(at[Joint::little_proximal] - at[Joint::index_proximal], forward));
    return {glm::cross(forward, normal), mirror_of(side) * normal, forward};
}

glm::vec3 usual_hinge(const PalmAxes& palm, Digit digit, Side side) {
    return mirror_of(side) * (glm::mat3{palm.across, palm.back, palm.forward} * hinges[digit]);
}

float palm_side_depth(const JointPositions& at, const PalmAxes& palm) {
    const glm::vec3 curl = at[Joint::index_tip] + at[Joint::middle_tip] + at[Joint::ring_tip] + at[Joint::little_tip] -
                           4.0F * at[Joint::middle_proximal];
    return -glm::dot(palm.back, at[Joint::thumb_proximal] - at[Joint::middle_metacarpal] + curl / 8.0F);
}

void BoneAxesMeter::add(const Hand& hand, const PalmAxes& palm) {
    const glm::vec3 hinge = glm::cross(palm.forward, palm.back);
    for (const Digit finger : all_fingers) {
        for (const Joint joint : joints_of(finger).subspan(1, 3)) {
            const auto pose = hand.joints[joint].valid_pose();
            if (!pose || !hand.joints[*child_of(joint)].has_position()) {
                continue;
            }
            const glm::vec3 bone = glm::normalize(hand.joints[*child_of(joint)].pose.position - pose->position);
            // The back of a bent finger is still square to its hinge.
            if (const glm::vec3 nail = glm::cross(hinge, bone); is_finite(nail)) {
                along_ += glm::conjugate(pose->orientation) * bone;
                back_ += glm::conjugate(pose->orientation) * nail;
                ++count_;
            }
        }
    }
}

BoneAxes BoneAxesMeter::axes() const {
    const glm::vec3 along = nearest_axis(along_);
    const glm::vec3 other{along.y, along.z, along.x};
    return {along, nearest_axis(back_ * (1.0F - glm::abs(along)) + 1e-6F * other)};
}

float BoneAxesMeter::agreement() const {
    return is_empty() ? 0 : glm::dot(along_, nearest_axis(along_)) / count_;
}

} // namespace handscope
