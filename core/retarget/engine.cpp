#include "core/retarget/retargeter.hpp"
#include "core/rig/engine_rules.hpp"

namespace handscope {

namespace {

class EngineRetargeter final : public Retargeter {
public:
    EngineRetargeter(const Rig& rig, const HandFit& fit, UpdateMode mode) : Retargeter{rig.model}, mode_{mode} {
        const BoneMap found = engine::find_bones(*model_, engine::imported_names(*model_), fit.side);
        for (NodeIndex node = 0; node < model_->nodes.size(); ++node) {
            rest_.push_back(decompose(model_->nodes[node].local));
            inverse_binds_.push_back(affine_inverse(model_->nodes[node].bind));
            const auto joint = joint_of(found, node);
            if (const auto reference = joint ? engine::reference_joint(*model_, found, node) : std::nullopt) {
                links_.push_back({node, *joint, *reference});
                driven_[*joint] = node;
            }
        }
        cache_ = rest_;
        worlds_.resize(rest_.size());
        if (rig.holds_more_than_a_hand()) {
            wrist_anchor_ = find_wrist_anchor(fit, found);
        }
        compose(std::nullopt);
    }

    void update(const Hand& hand) override {
        const JointSample& palm = hand.joints[Joint::palm];
        if (!hand.active || !palm.position()) {
            state_ = has_cache_ ? PoseState::stale : PoseState::rest;
            compose(std::nullopt);
            return;
        }
        root_.position = *palm.position();
        state_ = palm.orientation() ? PoseState::tracked : PoseState::skipped;
        if (state_ == PoseState::tracked) {
            root_.orientation = to_humanoid_axes(*palm.orientation());
            pose_bones(hand);
        }
        compose(hand.joints[Joint::wrist].valid_pose());
    }

    Transform local(NodeIndex node) const override { return (state_ == PoseState::skipped ? rest_ : cache_)[node]; }

private:
    struct Link {
        NodeIndex node;
        Joint joint;
        Joint reference;
    };

    /// The wrist's frame, as an offset from a node that it moves with.
    struct Anchor {
        NodeIndex node = 0;
        glm::mat4 offset{1};
    };

    Anchor find_wrist_anchor(const HandFit& fit, const BoneMap& found) const {
        if (found[Joint::wrist]) {
            return {*found[Joint::wrist]};
        }
        const NodeIndex first = **std::ranges::find_if(fit.bones, [](const auto& bone) { return bone.has_value(); });
        const NodeIndex node = fit.bones[Joint::wrist].value_or(model_->nodes[first].parent.value_or(first));
        const Pose& wrist = fit.frames[Joint::wrist];
        return {node, inverse_binds_[node] * to_matrix(Pose{wrist.position / fit.scale, wrist.orientation})};
    }

    void pose_bones(const Hand& hand) {
        PerJoint<std::optional<Pose>> joints;
        for (const Joint joint : all_joints) {
            const JointSample& sample = hand.joints[joint];
            if (sample.orientation() && (sample.position() || mode_ == UpdateMode::rotation_only)) {
                joints[joint] = to_humanoid_axes(Pose{sample.position().value_or(glm::vec3{0}), *sample.orientation()});
            }
        }
        for (const Link& link : links_) {
            Pose& pose = cache_[link.node].pose;
            const std::optional<Pose>& reference = joints[link.reference];
            held_[link.joint] = !joints[link.joint] || !reference;
            if (!held_[link.joint]) {
                const Pose relative = inverse(*reference) * *joints[link.joint];
                pose = {mode_ == UpdateMode::full ? relative.position : pose.position, relative.orientation};
            } else if (reference) {
                // The held bone stands in for its invalid joint, so that its children still follow.
                joints[link.joint] = *reference * pose;
            }
        }
        has_cache_ = true;
    }

    void compose(const std::optional<Pose>& tracked_wrist) {
        for (NodeIndex node = 0; node < worlds_.size(); ++node) {
            const auto parent = model_->nodes[node].parent;
            worlds_[node] = parent ? worlds_[*parent] * to_matrix(local(node)) : to_matrix(local(node));
        }
        if (wrist_anchor_ && tracked_wrist) {
            const Pose wrist = decompose(worlds_[wrist_anchor_->node] * wrist_anchor_->offset).pose;
            anchored_root_ = to_humanoid_axes(*tracked_wrist) * inverse(wrist);
        }
        const glm::mat4 root = to_matrix(wrist_anchor_ ? anchored_root_ : root_);
        for (NodeIndex node = 0; node < worlds_.size(); ++node) {
            skin_[node] = root * worlds_[node] * inverse_binds_[node];
        }
    }

    UpdateMode mode_;
    std::vector<Link> links_;
    std::vector<Transform> rest_;
    std::vector<Transform> cache_;
    bool has_cache_ = false;
    std::vector<glm::mat4> inverse_binds_;
    std::vector<glm::mat4> worlds_;
    Pose root_;
    /// The engine leaves a body's wrist to its arm, so such a hand is shown relative to the wrist.
    std::optional<Anchor> wrist_anchor_;
    Pose anchored_root_;
};

} // namespace

std::unique_ptr<Retargeter> make_engine_retargeter(const Rig& rig, Side side, UpdateMode mode) {
    return std::make_unique<EngineRetargeter>(rig, *rig.hands[side], mode);
}

} // namespace handscope
