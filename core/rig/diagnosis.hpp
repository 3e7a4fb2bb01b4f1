#pragma once

#include "core/base/severity.hpp"
#include "core/rig/rig.hpp"

namespace handscope {

/// One cause, however many bones it touches.
struct RigFinding {
    std::string_view code;
    Severity severity = Severity::info;
    std::string message;
    std::string remedy;
    std::vector<NodeIndex> bones;
};

/// What stands between this file and XRHandModifier3D, the gravest first.
std::vector<RigFinding> diagnose(const Rig& rig);

inline const RigFinding* find_finding(const std::vector<RigFinding>& findings, std::string_view code) {
    const auto found = std::ranges::find(findings, code, &RigFinding::code);
    return found != findings.end() ? &*found : nullptr;
}

inline constexpr std::string_view crossed_map_code = "crossed-map";
/// The error for a map whose chains cross or run backwards.
std::optional<RigFinding> find_tangled_map(const Rig& rig);

inline bool is_engine_ready(const std::vector<RigFinding>& findings) {
    return !std::ranges::contains(findings, Severity::error, &RigFinding::severity);
}

/// A right model still stands still if the scene is wrong.
inline constexpr std::array<std::string_view, 5> scene_checklist{
    "Enable xr/openxr/extensions/hand_tracking before XR starts. It asks for hand tracking and does not guarantee it.",
    "Nest the nodes: XROrigin3D > XRNode3D (XREntity3D in Reckfell) > the model > Skeleton3D > XRHandModifier3D.",
    "On the tracked node set the tracker first, to /user/hand_tracker/left or /user/hand_tracker/right, then the pose "
    "\"default\". left_hand and right_hand are the controllers.",
    "Set the modifier's hand tracker to the same name, once.",
    "Read bone poses inside the modifier's modification_processed signal: the skeleton restores its base pose "
    "afterwards.",
};

} // namespace handscope
