#include "core/retarget/retargeter.hpp"
#include "core/retarget/skinner.hpp"

namespace handscope {

namespace {

/// The joints that a tracker would report for the bind pose.
PerJoint<Pose> bind_joints(const HandFit& fit) {
    const Pose to_openxr_axes{.orientation = glm::conjugate(to_humanoid_axes(no_rotation))};
    PerJoint<Pose> joints;
    std::ranges::transform(fit.frames, joints.begin(), [&](const Pose& frame) { return frame * to_openxr_axes; });
    return joints;
}

std::vector<Attachment> attach_to_owners(const HandFit& fit) {
    const PerJoint<Pose> joints = bind_joints(fit);
    std::vector<Attachment> attachments;
    attachments.reserve(fit.owners.size());
    for (const auto& owner : fit.owners) {
        const Joint joint = owner.value_or(Joint::wrist);
        attachments.push_back({joint, to_matrix(inverse(joints[joint])) * uniform_scaling(fit.scale)});
    }
    return attachments;
}

/// Every node moves rigidly with one joint. It works in OpenXR's axes throughout.
class AdaptiveRetargeter final : public Retargeter {
public:
    AdaptiveRetargeter(const Rig& rig, const HandFit& fit, UpdateMode mode)
        : Retargeter{rig.model}, mode_{mode}, scale_{fit.scale}, skinner_{attach_to_owners(fit)},
          poses_{bind_joints(fit)}, palm_{poses_[Joint::palm]} {
        driven_ = fit.bones;
        for (const Joint joint : joints_from_wrist) {
            if (joint != Joint::wrist && fit.bones[joint]) {
                const Joint parent = mapped_parent_of(fit.bones, joint);
                links_.push_back({joint, parent, inverse(poses_[parent]) * poses_[joint].position});
            }
        }
        const std::vector<glm::mat4> rest = rest_pose(*model_);
        for (NodeIndex node = 0; node < rest.size(); ++node) {
            skin_[node] = uniform_scaling(scale_) * rest[node] * affine_inverse(model_->nodes[node].bind);
        }
    }

    void update(const Hand& hand) override {
        if (!hand.active) {
            lose_tracking();
            return;
        }
        const auto wrist = hand.joints[Joint::wrist].valid_pose();
        const auto palm = hand.joints[Joint::palm].valid_pose();
        if (!wrist && !palm) {
            lose_tracking();
            return;
        }
        state_ = PoseState::tracked;
        if (mode_ == UpdateMode::full && wrist && palm && skinner_.try_write(hand.joints, skin_)) {
            std::ranges::transform(hand.joints, poses_.begin(), &JointSample::pose);
            palm_ = *palm;
            held_ = {};
            return;
        }
        pose_joint_by_joint(hand, wrist, palm);
        skinner_.write(poses_, skin_);
    }

    Transform local(NodeIndex node) const override {
        const Node& source = model_->nodes[node];
        if (state_ == PoseState::rest) {
            return decompose(source.local);
        }
        // As in the engine, the skeleton's root follows the palm, and root bones are posed from there.
        glm::mat4 parent = to_matrix(to_humanoid_axes(palm_)) * uniform_scaling(scale_);
        if (source.parent) {
            const Node& above = model_->nodes[*source.parent];
            parent = above.is_bone || !source.is_bone ? world(*source.parent) : parent * above.bind;
        }
        return decompose(affine_inverse(parent) * world(node));
    }

private:
    struct Link {
        Joint joint;
        Joint parent;
        /// The model's own bone offset.
        glm::vec3 offset;
    };

    /// Where `child` goes if it stays as it was on a parent that moves.
    static Pose carried(const Pose& child, const Pose& old_parent, const Pose& parent) {
        return normalized(parent * (inverse(normalized(old_parent)) * normalized(child)));
    }

    void lose_tracking() { state_ = state_ == PoseState::rest ? PoseState::rest : PoseState::stale; }

    /// Wrist or palm must be there, and each stands in for the other.
    void pose_joint_by_joint(const Hand& hand, const std::optional<Pose>& wrist, const std::optional<Pose>& palm) {
        const PerJoint<Pose> previous = poses_;
        held_[Joint::wrist] = !wrist;
        poses_[Joint::wrist] = wrist ? *wrist : carried(previous[Joint::wrist], palm_, *palm);
        palm_ = palm ? *palm : carried(palm_, previous[Joint::wrist], *wrist);
        for (const Link& link : links_) {
            const JointSample& sample = hand.joints[link.joint];
            const auto orientation = sample.orientation();
            const auto position = mode_ == UpdateMode::full ? sample.position() : poses_[link.parent] * link.offset;
            held_[link.joint] = !orientation || !position;
            poses_[link.joint] = held_[link.joint]
                                     ? carried(previous[link.joint], previous[link.parent], poses_[link.parent])
                                     : Pose{*position, *orientation};
        }
    }

    UpdateMode mode_;
    float scale_;
    Skinner skinner_;
    std::vector<Link> links_;
    /// Of the wrist and the linked joints. Their quaternions may be off unit length.
    PerJoint<Pose> poses_;
    Pose palm_;
};

} // namespace

std::unique_ptr<Retargeter> make_adaptive_retargeter(const Rig& rig, Side side, UpdateMode mode) {
    return std::make_unique<AdaptiveRetargeter>(rig, *rig.hands[side], mode);
}

} // namespace handscope
