#pragma once

#include "core/hand/frame.hpp"

#include <vector>

namespace handscope {

inline Pose normalized(const Pose& pose) {
    return {pose.position, glm::normalize(pose.orientation)};
}

/// A node that moves rigidly with a joint: its skin matrix is the joint's pose times `offset`.
struct Attachment {
    Joint joint = Joint::wrist;
    glm::mat4 offset{1};
};

/// Turns joints into the skin matrices of attached nodes, four nodes at a time.
class Skinner {
public:
    /// One attachment a node. The offsets must be affine.
    explicit Skinner(std::span<const Attachment> attachments);

    /// False unless every joint in use is VALID and an ordinary pose. `skin` may then hold anything.
    bool try_write(const PerJoint<JointSample>& joints, std::span<glm::mat4> skin) const;
    void write(const PerJoint<Pose>& joints, std::span<glm::mat4> skin) const;

private:
    static constexpr std::size_t lanes = 4;

    struct Group {
        /// By column, row and lane.
        alignas(16) std::array<std::array<std::array<float, lanes>, 3>, 4> offsets{};
        std::array<std::size_t, lanes> nodes{};
        std::array<Joint, lanes> joints{};
    };

    bool write_groups(const auto& pose_of, std::span<glm::mat4> skin) const;

    std::vector<Group> groups_;
    std::vector<Joint> joints_in_use_;
};

} // namespace handscope
