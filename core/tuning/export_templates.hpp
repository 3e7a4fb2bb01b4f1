#pragma once

#include <string_view>

/// The exported detectors. @NAME@ is the preset's, and @LEFT@ and @RIGHT@ are each hand's settings.
namespace handscope::export_templates {

inline constexpr std::string_view gdscript =
    R"gd(## Detects pinches with the Handscope preset @NAME@. Needs Godot 4.3 or later.
##
## var pinch := PinchDetector.new(PinchDetector.Hand.RIGHT)
## Connect its signals, and call pinch.update(delta) in _process().
class_name PinchDetector
extends RefCounted

signal pressed
signal released

enum Hand { LEFT, RIGHT }
## CENTER and SURFACE are in millimetres. NORMALIZED is a ratio to the index finger's length.
enum Metric { CENTER, SURFACE, NORMALIZED }

const SETTINGS := {
	Hand.LEFT: {
@LEFT@
	},
	Hand.RIGHT: {
@RIGHT@
	},
}

var held := false

var _settings: Dictionary
var _awaiting_open := false
# Seconds spent past each threshold, or -1.
var _closed_for := -1.0
var _open_for := -1.0


func _init(hand: Hand) -> void:
	_settings = SETTINGS[hand]


## Pass focused = false from OpenXRInterface's session_visible signal until its session_focussed.
func update(delta: float, focused := true) -> void:
	var tracker := XRServer.get_tracker(_settings["tracker"]) as XRHandTracker
	var distance := _measure(tracker) if focused and tracker != null else NAN
	var measured := is_finite(distance)
	_closed_for = _dwell(_closed_for, measured and distance <= _settings["enter"], delta)
	_open_for = _dwell(_open_for, measured and distance >= _settings["release"], delta)
	var closed: bool = _closed_for >= _settings["press_delay"]
	var open: bool = _open_for >= _settings["release_delay"]
	var was_held := held
	_awaiting_open = _settings["rearm"] and not open and (_awaiting_open or not measured)
	held = measured and not open and (held or (closed and not _awaiting_open))
	if held and not was_held:
		pressed.emit()
	elif was_held and not held:
		released.emit()


func _dwell(seconds: float, condition: bool, delta: float) -> float:
	if not condition:
		return -1.0
	return 0.0 if seconds < 0.0 else seconds + delta


# Not finite where the hand cannot pinch.
func _measure(tracker: XRHandTracker) -> float:
	if not tracker.has_tracking_data:
		return NAN
	var thumb := XRHandTracker.HAND_JOINT_THUMB_TIP
	var tip: XRHandTracker.HandJoint = _settings["tip"]
	var valid := XRHandTracker.HAND_JOINT_FLAG_POSITION_VALID
	var metres := _span(tracker, thumb, tip, valid | XRHandTracker.HAND_JOINT_FLAG_POSITION_TRACKED)
	if _settings["metric"] == Metric.NORMALIZED:
		var length := 0.0
		var proximal: int = XRHandTracker.HAND_JOINT_INDEX_FINGER_PHALANX_PROXIMAL
		for joint in [proximal, proximal + 1, proximal + 2]:
			length += _span(tracker, joint, joint + 1, valid)
		return roundf(metres / length * 1e5) / 1e5 if is_finite(length) and length > 0.0 else NAN
	if _settings["metric"] == Metric.SURFACE:
		for joint in [thumb, tip]:
			var radius := tracker.get_hand_joint_radius(joint)
			metres -= radius if radius > 0.0 else NAN
	return roundf(metres * 1e6) / 1e3


func _span(tracker: XRHandTracker, a: XRHandTracker.HandJoint, b: XRHandTracker.HandJoint, needed: int) -> float:
	if (tracker.get_hand_joint_flags(a) & tracker.get_hand_joint_flags(b) & needed) != needed:
		return NAN
	return tracker.get_hand_joint_transform(a).origin.distance_to(tracker.get_hand_joint_transform(b).origin)
)gd";

inline constexpr std::string_view gdscript_settings = R"gd(		"tracker": &"/user/hand_tracker/{side}",
		"metric": Metric.{metric},
		"tip": XRHandTracker.{tip},
		"enter": {enter},
		"release": {release},
		"rearm": {rearm},
		"press_delay": {press_s},
		"release_delay": {release_s},)gd";

inline constexpr std::string_view csharp = R"cs(// Detects pinches with the Handscope preset @NAME@.
//
// var pinch = PinchDetector.Right();
// Subscribe to its events, and call pinch.Update(delta) once a frame.
using System;
using @ENGINE@;
using HandJoint = @ENGINE@.XRHandTracker.HandJoint;
using JointFlags = @ENGINE@.XRHandTracker.HandJointFlags;

public sealed class PinchDetector
{
    // Center and Surface are in millimetres. Normalized is a ratio to the index finger's length.
    private enum Metric { Center, Surface, Normalized }

    public static PinchDetector Left() => new PinchDetector
    {
@LEFT@
    };

    public static PinchDetector Right() => new PinchDetector
    {
@RIGHT@
    };

    public event Action Pressed = delegate { };
    public event Action Released = delegate { };
    public bool Held { get; private set; }

    private StringName _tracker = "";
    private Metric _metric;
    private HandJoint _tip;
    private double _enter, _release, _pressDelay, _releaseDelay;
    private bool _rearm, _awaitingOpen;
    // Seconds spent past each threshold, or -1.
    private double _closedFor = -1, _openFor = -1;

    private PinchDetector() { }

    // Pass focused = false from OpenXRInterface's SessionVisible signal until its SessionFocussed.
    public void Update(double delta, bool focused = true)
    {
        double distance = focused && XRServer.GetTracker(_tracker) is XRHandTracker hand ? Measure(hand) : double.NaN;
        bool measured = double.IsFinite(distance);
        _closedFor = Dwell(_closedFor, measured && distance <= _enter, delta);
        _openFor = Dwell(_openFor, measured && distance >= _release, delta);
        bool closed = _closedFor >= _pressDelay;
        bool open = _openFor >= _releaseDelay;
        bool wasHeld = Held;
        _awaitingOpen = _rearm && !open && (_awaitingOpen || !measured);
        Held = measured && !open && (Held || (closed && !_awaitingOpen));
        if (Held != wasHeld)
            (Held ? Pressed : Released)();
    }

    private static double Dwell(double seconds, bool condition, double delta) =>
        !condition ? -1 : seconds < 0 ? 0 : seconds + delta;

    // Not finite where the hand cannot pinch.
    private double Measure(XRHandTracker hand)
    {
        if (!hand.HasTrackingData)
            return double.NaN;
        double metres = Between(hand, HandJoint.ThumbTip, _tip, JointFlags.PositionValid | JointFlags.PositionTracked);
        if (_metric == Metric.Normalized)
        {
            double length = 0;
            for (var joint = HandJoint.IndexFingerPhalanxProximal; joint < HandJoint.IndexFingerTip; joint++)
                length += Between(hand, joint, joint + 1, JointFlags.PositionValid);
            return double.IsFinite(length) ? Math.Round(metres / length * 1e5) / 1e5 : double.NaN;
        }
        if (_metric == Metric.Surface)
            metres = metres - Radius(hand, HandJoint.ThumbTip) - Radius(hand, _tip);
        return Math.Round(metres * 1e6) / 1e3;
    }

    private static double Radius(XRHandTracker hand, HandJoint joint) =>
        hand.GetHandJointRadius(joint) > 0 ? hand.GetHandJointRadius(joint) : double.NaN;

    private static double Between(XRHandTracker hand, HandJoint a, HandJoint b, JointFlags needed) =>
        (hand.GetHandJointFlags(a) & hand.GetHandJointFlags(b) & needed) == needed
            ? hand.GetHandJointTransform(a).Origin.DistanceTo(hand.GetHandJointTransform(b).Origin)
            : double.NaN;
}
)cs";

inline constexpr std::string_view csharp_settings =
    R"cs(        _tracker = "/user/hand_tracker/{side}", _metric = Metric.{metric}, _tip = HandJoint.{tip},
        _enter = {enter}, _release = {release}, _rearm = {rearm}, _pressDelay = {press_s}, _releaseDelay = {release_s},)cs";

inline constexpr std::string_view cpp =
    R"hpp(// Detects pinches with the Handscope preset @NAME@. Needs C++11, and no fast-math.
//
// PinchDetector pinch{XR_HAND_RIGHT_EXT};
// After each xrLocateHandJointsEXT, call pinch.update(locations, time, state == XR_SESSION_STATE_FOCUSED).
#pragma once

#include <openxr/openxr.h>

#include <cmath>

class PinchDetector {
public:
    explicit PinchDetector(XrHandEXT hand) : settings_(settings_for(hand)) {}

    // Returns held().
    bool update(const XrHandJointLocationsEXT& hand, XrTime time, bool focused) {
        const double distance = focused && hand.isActive ? measure(hand.jointLocations) : NAN;
        const bool measured = std::isfinite(distance);
        const bool closed = closed_.lasts(measured && distance <= settings_.enter, time, settings_.press_delay);
        const bool open = open_.lasts(measured && distance >= settings_.release, time, settings_.release_delay);
        was_held_ = held_;
        awaiting_open_ = settings_.rearm && !open && (awaiting_open_ || !measured);
        held_ = measured && !open && (held_ || (closed && !awaiting_open_));
        return held_;
    }

    bool held() const { return held_; }
    // True for one update only.
    bool pressed() const { return held_ && !was_held_; }
    bool released() const { return was_held_ && !held_; }

private:
    // center and surface are in millimetres. normalized is a ratio to the index finger's length.
    enum class Metric { center, surface, normalized };

    struct Settings {
        Metric metric;
        XrHandJointEXT tip;
        double enter, release;
        bool rearm;
        XrDuration press_delay, release_delay; // nanoseconds
    };

    static Settings settings_for(XrHandEXT hand) {
        const Settings left{@LEFT@};
        const Settings right{@RIGHT@};
        return hand == XR_HAND_LEFT_EXT ? left : right;
    }

    struct Dwell {
        bool running = false;
        XrTime since = 0;

        bool lasts(bool condition, XrTime now, XrDuration delay) {
            since = running && since < now ? since : now;
            running = condition;
            return running && now - since >= delay;
        }
    };

    static double between(const XrHandJointLocationEXT& a, const XrHandJointLocationEXT& b, XrSpaceLocationFlags needed) {
        const XrVector3f &p = a.pose.position, &q = b.pose.position;
        const bool finite = std::isfinite(p.x * p.x + p.y * p.y + p.z * p.z) && std::isfinite(q.x * q.x + q.y * q.y + q.z * q.z);
        const double x = double(p.x) - q.x, y = double(p.y) - q.y, z = double(p.z) - q.z;
        return finite && (a.locationFlags & b.locationFlags & needed) == needed ? std::sqrt(x * x + y * y + z * z) : NAN;
    }

    // Not finite where the hand cannot pinch.
    double measure(const XrHandJointLocationEXT* joints) const {
        const XrHandJointLocationEXT &thumb = joints[XR_HAND_JOINT_THUMB_TIP_EXT], &tip = joints[settings_.tip];
        const XrSpaceLocationFlags valid = XR_SPACE_LOCATION_POSITION_VALID_BIT;
        double metres = between(thumb, tip, valid | XR_SPACE_LOCATION_POSITION_TRACKED_BIT);
        if (settings_.metric == Metric::normalized) {
            double length = 0;
            for (int joint = XR_HAND_JOINT_INDEX_PROXIMAL_EXT; joint < XR_HAND_JOINT_INDEX_TIP_EXT; ++joint) {
                length += between(joints[joint], joints[joint + 1], valid);
            }
            return std::nearbyint(metres / length * 1e5) / 1e5;
        }
        if (settings_.metric == Metric::surface) {
            metres = thumb.radius > 0 && tip.radius > 0 ? metres - thumb.radius - tip.radius : NAN;
        }
        return std::nearbyint(metres * 1e6) / 1e3;
    }

    Settings settings_;
    Dwell closed_, open_;
    bool held_ = false, was_held_ = false, awaiting_open_ = false;
};
)hpp";

inline constexpr std::string_view cpp_settings =
    "Metric::{metric}, {tip}, {enter}, {release}, {rearm}, {press_ns}, {release_ns}";

} // namespace handscope::export_templates
