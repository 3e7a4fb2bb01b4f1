#pragma once

#include "app/timeline/joint_series.hpp"
#include "core/health/joint_set.hpp"
#include "core/pinch/settings.hpp"
#include "core/retarget/retargeter.hpp"
#include "core/xr/status.hpp"

namespace handscope {

struct Layers {
    bool mesh = true;
    bool spheres = true;
    bool bones = true;
    bool axes = false;
    bool pinch_line = true;
    bool grid = true;

    bool operator==(const Layers&) const = default;
};

/// All that the user can set. It is a plain value, so the XR thread gets snapshots of it.
struct Settings {
    PerSide<PinchSettings> pinch;
    xr::TrackingRequest tracking;
    RetargetMethod method = RetargetMethod::adaptive;
    UpdateMode update = UpdateMode::full;
    /// Hide a hand that has no tracking data, instead of showing it as stale.
    bool show_when_tracked = false;
    /// The chosen hand under both retargeters at once.
    bool side_by_side = false;
    Layers layers;
    bool humanoid_axes = false;

    /// The hand that the panels show, and what is chosen in it.
    Side side = Side::right;
    std::optional<Joint> joint;
    std::optional<NodeIndex> bone;
    /// What the timeline plots of the chosen joint. Empty for the pinch distance or the flags.
    std::optional<Quantity> plotted;
    /// The joints and the bones of a chosen finding.
    JointSet marked_joints;
    std::vector<NodeIndex> marked_bones;
    bool show_weights = false;
    /// Draw the model's own bones in place of the tracked joints.
    bool show_model_bones = false;
    /// The next bone that is clicked goes to `joint`.
    bool is_assigning = false;

    bool operator==(const Settings&) const = default;
};

} // namespace handscope
