
#include "core/retarget/retargeter.hpp"

namespace handscope {

namespace {

/// Every node moves rigidly with one joint, so a frame costs one matrix for each mapped joint.
/// It works in OpenXR's axes throughout: the turn to humanoid axes is folded into `from_bind_`.
class AdaptiveRetargeter final : public Retargeter {
public:
    AdaptiveRetargeter(const Rig& rig, const HandFit& fit, UpdateMode mode)
        : Retargeter{rig.model}, mode_{mode}, scale_{fit.scale} {
        driven_ = fit.bones;
        const Pose to_openxr_axes{.orientation = glm::conjugate(to_humanoid_axes(no_rotation))};
        for (const Joint joint : joints_from_wrist) {
            poses_[joint] = fit.frames[joint] * to_openxr_axes;
            from_bind_[joint] = inverse(poses_[joint]);
            if (joint != Joint::wrist && fit.bones[joint]) {
                const Joint parent = mapped_parent_of(fit.bones, joint);
                links_.push_back({joint, parent, from_bind_[parent] * poses_[joint].position});
            }
        }
        palm_to_wrist_ = from_bind_[Joint::palm] * poses_[Joint::wrist];
        const std::vector<glm::mat4> rest = rest_pose(*model_);
        for (NodeIndex node = 0; node < rest.size(); ++node) {
            owners_.push_back(fit.owners[node].value_or(Joint::wrist));
            skin_[node] = uniform_scaling(scale_) * rest[node] * affine_inverse(model_->nodes[node].bind);
        }
    }

    void update(const Hand& hand) override {
        const auto wrist = hand.active ? hand.joints[Joint::wrist].valid_pose() : std::nullopt;
        const auto palm = hand.active ? hand.joints[Joint::palm].valid_pose() : std::nullopt;
        if (!wrist && !palm) {
            state_ = state_ == PoseState::rest ? PoseState::rest : PoseState::stale;
            return;
        }
        state_ = PoseState::tracked;
        if (wrist && palm) {
            palm_to_wrist_ = inverse(*palm) * *wrist;
        }
        const PerJoint<Pose> previous = poses_;
        held_[Joint::wrist] = !wrist;
        set_pose(Joint::wrist, wrist ? *wrist : *palm * palm_to_wrist_);
        for (const Link& link : links_) {
            const JointSample& sample = hand.joints[link.joint];
            const auto orientation = sample.orientation();
            const auto position = mode_ == UpdateMode::full ? sample.position() : poses_[link.parent] * link.offset;
            held_[link.joint] = !orientation || !position;
            set_pose(link.joint, held_[link.joint] ? keep_local_pose(link, previous) : Pose{*position, *orientation});
        }
        for (NodeIndex node = 0; node < skin_.size(); ++node) {
            skin_[node] = joint_skin_[owners_[node]];
        }
    }

    Transform local(NodeIndex node) const override {
        const Node& source = model_->nodes[node];
        if (state_ == PoseState::rest) {
            return decompose(source.local);
        }
        // As in the engine, the skeleton's root follows the palm, and root bones are posed from there.
        glm::mat4 parent =
            to_matrix(to_humanoid_axes(poses_[Joint::wrist] * inverse(palm_to_wrist_))) * uniform_scaling(scale_);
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

    Pose keep_local_pose(const Link& link, const PerJoint<Pose>& previous) const {
        const Pose pose = poses_[link.parent] * (inverse(previous[link.parent]) * previous[link.joint]);
        return {pose.position, glm::normalize(pose.orientation)};
    }

    void set_pose(Joint joint, const Pose& pose) {
        poses_[joint] = pose;
        const glm::mat3 turn = glm::mat3_cast(pose.orientation * from_bind_[joint].orientation);
        glm::mat4& skin = joint_skin_[joint];
        skin = glm::mat4{turn * scale_};
        skin[3] = glm::vec4{pose * from_bind_[joint].position, 1};
    }

    UpdateMode mode_;
    float scale_;
    std::vector<Link> links_;
    std::vector<Joint> owners_;
    PerJoint<Pose> from_bind_;
    PerJoint<Pose> poses_;
    PerJoint<glm::mat4> joint_skin_;
    Pose palm_to_wrist_;
};

} // namespace

std::unique_ptr<Retargeter> make_adaptive_retargeter(const Rig& rig, Side side, UpdateMode mode) {
    return std::make_unique<AdaptiveRetargeter>(rig, *rig.hands[side], mode);
}

} // namespace handscope
