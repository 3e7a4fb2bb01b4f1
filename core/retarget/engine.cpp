#include "core/model/tolerance.hpp"
#include "core/retarget/retargeter.hpp"
#include "core/retarget/skinner.hpp"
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
        if (wrist_anchor_ && !joint_of(driven_, wrist_anchor_->node)) {
            rigid_root_ = {Joint::wrist, to_matrix(inverse(posed_wrist()))};
        }
        if (const auto attachments = mode == UpdateMode::full ? attach_rigidly() : std::nullopt) {
            skinner_.emplace(*attachments);
        }
    }

    void update(const Hand& hand) override {
        const JointSample& palm = hand.joints[Joint::palm];
        if (!hand.active || !palm.position()) {
            if (std::exchange(state_, has_cache_ ? PoseState::stale : PoseState::rest) == PoseState::skipped) {
                compose(std::nullopt);
            }
            return;
        }
        if (skinner_ && palm.orientation() && skinner_->try_write(hand.joints, skin_)) {
            std::ranges::transform(hand.joints, deferred_joints_.begin(), &JointSample::pose);
            state_ = PoseState::tracked;
            held_ = {};
            has_cache_ = is_deferred_ = true;
            return;
        }
        catch_up();

        root_.position = *palm.position();
        state_ = palm.orientation() ? PoseState::tracked : PoseState::skipped;
        if (state_ == PoseState::tracked) {
            root_.orientation = to_humanoid_axes(*palm.orientation());
            pose_bones(hand);
        }
        compose(hand.joints[Joint::wrist].valid_pose());
    }

    Transform local(NodeIndex node) const override {
        const auto link = std::ranges::find(links_, node, &Link::node);
        if (is_deferred_ && link != links_.end()) {
            return {inverse(deferred(link->reference)) * deferred(link->joint), cache_[node].scale};
        }
        return (state_ == PoseState::skipped ? rest_ : cache_)[node];
    }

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

    /// The engine goes from joints to local poses and back. Where each driven bone's parent lies exactly
    /// on its joint, those steps cancel and every node is rigid with one joint. Else this is empty.
    std::optional<std::vector<Attachment>> attach_rigidly() const {
        const auto lies_on = [](const Attachment& node, Joint joint) {
            return node.joint == joint && nearly_equal(node.offset, glm::mat4{1}, 1e-5F);
        };
        std::vector<Attachment> nodes;
        for (NodeIndex node = 0; node < rest_.size(); ++node) {
            const auto parent = model_->nodes[node].parent;
            const Attachment above = parent ? nodes[*parent] : rigid_root_;
            const auto link = std::ranges::find(links_, node, &Link::node);
            if (link == links_.end()) {
                nodes.push_back({above.joint, above.offset * to_matrix(rest_[node])});
            } else if (lies_on(above, link->reference)) {
                nodes.push_back({link->joint, to_matrix(Transform{{}, rest_[node].scale})});
            } else {
                return std::nullopt;
            }
        }
        if (wrist_anchor_) {
            const Attachment& anchor = nodes[wrist_anchor_->node];
            if (!lies_on({anchor.joint, anchor.offset * wrist_anchor_->offset}, Joint::wrist)) {
                return std::nullopt;
            }
        }
        const glm::mat4 humanoid = to_matrix(to_humanoid_axes(Pose{}));
        for (NodeIndex node = 0; node < nodes.size(); ++node) {
            nodes[node].offset = humanoid * nodes[node].offset * inverse_binds_[node];
        }
        return nodes;
    }

    Pose deferred(Joint joint) const { return to_humanoid_axes(normalized(deferred_joints_[joint])); }

    /// The skinner's fast path does not update the cache of local poses, so this does before the cache is needed.
    void catch_up() {
        if (is_deferred_) {
            for (const Link& link : links_) {
                cache_[link.node] = local(link.node);
            }
            root_ = deferred(Joint::palm);
            anchored_root_ = deferred(rigid_root_.joint) * decompose(rigid_root_.offset).pose;
            is_deferred_ = false;
        }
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

    Pose posed_wrist() const { return decompose(worlds_[wrist_anchor_->node] * wrist_anchor_->offset).pose; }

    void compose(const std::optional<Pose>& tracked_wrist) {
        for (NodeIndex node = 0; node < worlds_.size(); ++node) {
            const auto parent = model_->nodes[node].parent;
            const glm::mat4 matrix = to_matrix((state_ == PoseState::skipped ? rest_ : cache_)[node]);
            worlds_[node] = parent ? worlds_[*parent] * matrix : matrix;
        }
        if (wrist_anchor_ && tracked_wrist) {
            anchored_root_ = to_humanoid_axes(*tracked_wrist) * inverse(posed_wrist());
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

    Attachment rigid_root_{Joint::palm};
    std::optional<Skinner> skinner_;
    /// Whether the skinner posed the latest tracked frame, from these joints.
    bool is_deferred_ = false;
    PerJoint<Pose> deferred_joints_;
};

} // namespace

std::unique_ptr<Retargeter> make_engine_retargeter(const Rig& rig, Side side, UpdateMode mode) {
    return std::make_unique<EngineRetargeter>(rig, *rig.hands[side], mode);
}

} // namespace handscope
