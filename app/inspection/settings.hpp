#pragma once

#include "core/hand/joint_set.hpp"
#include "core/pinch/settings.hpp"
#include "core/playback/joint_series.hpp"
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

/// Matters of taste, which the window remembers.
struct Preferences {
    Layers layers;
    /// Hide a hand that has no tracking data, instead of showing it as stale.
    bool show_when_tracked = false;
    bool humanoid_axes = false;

    bool operator==(const Preferences&) const = default;
};

/// The hand that the panels show, and what is chosen in it.
struct Selection {
    Side side = Side::right;
    std::optional<Joint> joint;
    std::optional<NodeIndex> bone;
    /// The joints and the bones of a chosen finding.
    JointSet marked_joints;
    std::vector<NodeIndex> marked_bones;
    /// The next bone that is clicked goes to `joint`.
    bool is_assigning = false;

    bool operator==(const Selection&) const = default;
};

/// How the hands are examined, for this run only.
struct Tools {
    xr::TrackingRequest tracking;
    RetargetMethod method = RetargetMethod::adaptive;
    UpdateMode update = UpdateMode::full;
    /// The chosen hand under both retargeters at once.
    bool side_by_side = false;
    /// What the timeline plots of the chosen joint. Empty for the pinch distance or the flags.
    std::optional<Quantity> plotted;
    bool show_weights = false;
    /// Draw the model's own bones in place of the tracked joints.
    bool show_model_bones = false;

    bool operator==(const Tools&) const = default;
};

/// A copy of all that the user has set, for drawing. The XR thread gets one too.
struct Settings {
    PerSide<PinchSettings> pinch;
    Preferences preferences;
    Selection selection;
    Tools tools;

    bool operator==(const Settings&) const = default;
};

} // namespace handscope
