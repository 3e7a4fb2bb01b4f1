#pragma once

#include "core/hand/frame.hpp"
#include "core/rig/rig.hpp"

namespace handscope {

enum class RetargetMethod : std::uint8_t {
    /// What the user wanted: follows the bone map and compensates axes, units and mirroring.
    adaptive,
    /// What XRHandModifier3D does with the file, failures included.
    engine,
};
inline constexpr EnumNames<RetargetMethod> retarget_method_names{{"adaptive", "engine"}};

enum class UpdateMode : std::uint8_t { full, rotation_only };
inline constexpr EnumNames<UpdateMode> update_mode_names{{"full", "rotation-only"}};

enum class PoseState : std::uint8_t {
    /// No valid frame yet.
    rest,
    tracked,
    /// The last pose, kept because there is no tracking data.
    stale,
    /// The engine found the palm's orientation invalid and applied no pose.
    skipped,
};
inline constexpr EnumNames<PoseState> pose_state_names{{"rest", "tracked", "stale", "skipped"}};

/// Poses one hand of a rig. Build it once for a rig, side and mode; update() does not allocate.
/// A new one has no cached pose. It never changes the model and never writes scale.
class Retargeter {
public:
    Retargeter(const Retargeter&) = delete;
    Retargeter& operator=(const Retargeter&) = delete;
    virtual ~Retargeter() = default;

    virtual void update(const Hand& hand) = 0;

    PoseState state() const { return state_; }
    /// One a node: takes the model's vertices to tracking space.
    std::span<const glm::mat4> skin_matrices() const { return skin_; }
    /// The bones that this retargeter moves.
    const BoneMap& driven() const { return driven_; }
    /// Whether that joint was invalid in the latest tracked frame, so its bone kept its local pose.
    bool is_held(Joint joint) const { return held_[joint]; }

    const Model& model() const { return *model_; }
    glm::mat4 world(NodeIndex node) const { return skin_[node] * model_->nodes[node].bind; }
    /// Relative to the parent node.
    virtual Transform local(NodeIndex node) const = 0;

protected:
    explicit Retargeter(std::shared_ptr<const Model> model) : model_{std::move(model)}, skin_(model_->nodes.size()) {}

    std::shared_ptr<const Model> model_;
    std::vector<glm::mat4> skin_;
    BoneMap driven_;
    PerJoint<bool> held_;
    PoseState state_ = PoseState::rest;
};

/// The rig must have that hand.
std::unique_ptr<Retargeter> make_adaptive_retargeter(const Rig& rig, Side side, UpdateMode mode);
std::unique_ptr<Retargeter> make_engine_retargeter(const Rig& rig, Side side, UpdateMode mode);

inline std::unique_ptr<Retargeter> make_retargeter(const Rig& rig, Side side, RetargetMethod method, UpdateMode mode) {
    return (method == RetargetMethod::engine ? make_engine_retargeter : make_adaptive_retargeter)(rig, side, mode);
}

} // namespace handscope
