#include "core/hand/anatomy.hpp"
#include "core/mapping/readings.hpp"

namespace handscope {

namespace {

constexpr std::size_t fewest_joints = 14;
/// Two hands and their helpers. The search is cubic in this.
constexpr std::size_t most_joints = 72;

/// Lays the average hand over a cloud of joints by three of them, then walks out along each digit.
class Tracer {
public:
    Tracer(const Skeleton& skeleton, const std::vector<NodeIndex>& cloud) : skeleton_{skeleton}, cloud_{cloud} {}

    std::optional<BoneMap> trace(NodeIndex wrist, NodeIndex index, NodeIndex little, Side side) {
        const glm::vec3 origin = skeleton_.at(wrist);
        const glm::vec3 to_index = skeleton_.at(index) - origin;
        const glm::vec3 to_little = skeleton_.at(little) - origin;
        scale_ = glm::length(to_index) / glm::length(average_[Joint::index_proximal].position);
        const auto frame = [&](const glm::vec3& a, const glm::vec3& b, float facing) {
            return glm::mat3{a, b, facing * glm::normalize(glm::cross(a, b)) * glm::length(a)};
        };
        to_model_ =
            frame(to_index, to_little, side == Side::right ? 1 : -1) *
            glm::inverse(frame(average_[Joint::index_proximal].position, average_[Joint::little_proximal].position, 1));
        bones_ = {};
        bones_[Joint::wrist] = wrist;
        bones_[Joint::index_proximal] = index;
        bones_[Joint::little_proximal] = little;
        const auto place = [&](Joint joint, float tolerance) {
            return claim(joint, origin + to_model_ * average_[joint].position, tolerance);
        };
        if (!place(Joint::middle_proximal, 0.011F) || !place(Joint::ring_proximal, 0.011F)) {
            return std::nullopt;
        }
        for (const Digit finger : all_fingers) {
            grow(joints_of(finger).subspan(2));
        }
        // Metacarpal bases lie closer together than artists agree on where, so only their order counts.
        std::vector<NodeIndex> bases;
        for (const NodeIndex node : cloud_) {
            const glm::vec3 at = glm::inverse(to_model_) * (skeleton_.at(node) - origin);
            if (!joint_of(bones_, node) && glm::length(at) > 0.005F &&
                glm::length(at * glm::vec3{0.7F, 1, 1} - glm::vec3{0, 0, -0.025F}) < 0.034F &&
                !skeleton_.hints(node).palm) {
                bases.push_back(node);
            }
        }
        std::ranges::sort(bases, {},
                          [&](NodeIndex node) { return glm::dot(skeleton_.at(node), to_little - to_index); });
        for (std::size_t digit = 0; bases.size() == all_digits.size() && digit < bases.size(); ++digit) {
            bones_[joints_of(all_digits[digit]).front()] = bases[digit];
        }
        if (bones_[Joint::thumb_metacarpal] || place(Joint::thumb_metacarpal, 0.03F)) {
            grow(joints_of(Digit::thumb).subspan(1));
        }
        for (const Digit finger : all_fingers) {
            if (!bones_[joints_of(finger).front()]) {
                place(joints_of(finger).front(), 0.014F);
            }
        }
        return bones_;
    }

private:
    /// The tolerance is in metres on the average hand.
    bool claim(Joint joint, const glm::vec3& expected, float tolerance) {
        float nearest = tolerance * scale_;
        for (const NodeIndex node : cloud_) {
            const float miss = glm::distance(skeleton_.at(node), expected);
            if (miss < nearest && !joint_of(bones_, node)) {
                nearest = miss;
                bones_[joint] = node;
            }
        }
        return bones_[joint].has_value();
    }

    /// Each joint is sought where the bone before it points, so a curled digit is followed round.
    void grow(std::span<const Joint> joints) {
        std::optional<glm::vec3> heading;
        for (const Joint joint : joints) {
            const glm::vec3 from = skeleton_.at(*bones_[*parent_of(joint)]);
            const glm::vec3 bone = average_[joint].position - average_[*parent_of(joint)].position;
            const glm::vec3 step = heading.value_or(glm::normalize(to_model_ * bone)) * glm::length(bone) * scale_;
            if (!claim(joint, from + step, std::max(0.75F * glm::length(bone), 0.018F))) {
                return;
            }
            heading = glm::normalize(skeleton_.at(*bones_[joint]) - from);
        }
    }

    const Skeleton& skeleton_;
    const std::vector<NodeIndex>& cloud_;
    PerJoint<Pose> average_ = pose_hand(blend(shapes::open(), shapes::relaxed(), 0.6F), Side::right);
    glm::mat3 to_model_{1};
    float scale_ = 1;
    BoneMap bones_;
};

bool is_near(float ratio, float usual, float tolerance) {
    return std::abs(ratio - usual) < tolerance;
}

} // namespace

std::vector<BoneMap> read_flat(const Skeleton& skeleton, NodeIndex hub) {
    std::vector<NodeIndex> cloud = skeleton.children(hub);
    if (cloud.size() < fewest_joints) {
        return {};
    }
    cloud.push_back(hub);
    if (std::ranges::any_of(cloud, [&](NodeIndex node) { return skeleton.node(node).is_bone; })) {
        std::erase_if(cloud, [&](NodeIndex node) { return !skeleton.node(node).is_bone; });
    }
    if (cloud.size() < fewest_joints || cloud.size() > most_joints) {
        return {};
    }
    std::vector<BoneMap> readings;
    Tracer tracer{skeleton, cloud};
    for (const NodeIndex wrist : cloud) {
        for (const NodeIndex index : cloud) {
            for (const NodeIndex little : cloud) {
                const float length = skeleton.distance(wrist, index);
                if (!is_near(skeleton.distance(wrist, little) / length, 0.9F, 0.17F) ||
                    !is_near(skeleton.distance(index, little) / length, 0.66F, 0.22F)) {
                    continue;
                }
                for (const Side side : both_sides) {
                    if (const auto bones = tracer.trace(wrist, index, little, side)) {
                        readings.push_back(*bones);
                    }
                }
            }
        }
    }
    return readings;
}

} // namespace handscope
