"""The commands `tune` and `export`, and presets and labels in `pinch`."""

import csv
import json
import random
import re
import subprocess
from collections import defaultdict
from pathlib import Path

import pytest
from harness import ROOT, read_csv, refusal, report, run

HANDS = ("left", "right")


def labels_file(path, *rows):
    path.write_text("hand,start_s,end_s\n" + "".join(f"{hand},{start},{end}\n" for hand, start, end in rows))
    return path


def write_csv(path, rows):
    with open(path, "w", newline="") as file:
        writer = csv.DictWriter(file, rows[0])
        writer.writeheader()
        writer.writerows(rows)
    return path


def test_the_noisy_hold_becomes_one_pinch(data, tmp_path):
    noisy = data / "recordings/leap-hmd-noisy-hold.csv"
    hold = labels_file(tmp_path / "hold.csv", ("right", 0.93, 9.0))
    result = report("tune", noisy, "--labels", hold, "-o", tmp_path / "mine.json", "--accept-low-confidence")
    assert (result["confidence"], result["cross_validated"], result["recommended"]["errors"]) == ("low", None, 0)
    presets = {preset["name"]: preset for preset in result["presets"]}
    assert (presets["default"]["splits"], presets["default"]["press_latency_ms"]) == (1, pytest.approx(466, abs=1))
    assert presets["stereokit"]["pinches"] is None

    found = report("pinch", noisy, "--preset", tmp_path / "mine.json")
    assert (found["enter_mm"], found["release_mm"]) == (result["enter_mm"], result["release_mm"])
    assert len(found["pinches"]) == 1
    (split,) = report("pinch", noisy, "--labels", hold)["mistakes"]
    assert (split["kind"], round(split["start_s"], 3), round(split["end_s"], 3)) == ("split", 7.319, 7.475)


def test_pinches_that_the_default_gets_right_give_a_preset_that_finds_small_taps(data, tmp_path):
    misread = data / "misread"
    arguments = ("tune", misread / "twelve-pinches.csv", "--labels", misread / "twelve-pinches.labels.csv")
    result = report(*arguments, "-o", tmp_path / "mine.json")
    assert (result["confidence"], result["recommended"]["errors"]) == ("good", 0)
    assert len(report("pinch", misread / "twelve-small-taps.csv", "--preset", tmp_path / "mine.json")["pinches"]) == 12


def test_labels_that_leave_out_casual_pinches_do_not_cost_the_labelled_ones(tmp_path):
    chance, rows, labels = random.Random(3), [], []
    for number in range(320):
        # The first is the deepest, so that one pinch is all that can be had with no phantom.
        closed = 1 if number == 0 else chance.uniform(4, 22)
        for step, gap in enumerate([70, 70, closed, closed, closed, 70, 70, 70, 70, 70]):
            for joint, x in (("thumb_tip", 0), ("index_tip", gap / 1000)):
                place = {"px": x, "py": 1, "pz": 0, "qx": 0, "qy": 0, "qz": 0, "qw": 1}
                rows.append({"time_s": round(2 * number + step / 5, 1), "hand": "right", "joint": joint} | place)
        labels += [("right", 2 * number + 0.4, 2 * number + 1)] if number % 4 == 0 else []
    take, labelled = write_csv(tmp_path / "take.csv", rows), labels_file(tmp_path / "labels.csv", *labels)
    result = report("tune", take, "--labels", labelled)
    assert result["recommended"]["misses"] <= len(labels) / 10
    assert (result["confidence"], result["labels_look_incomplete"]) == ("low", True)
    assert "the labels look incomplete" in run("tune", take, "--labels", labelled).stdout


def test_a_result_of_low_confidence_is_shown_and_not_saved_unless_the_user_says_so(data, tmp_path):
    (tmp_path / "mine.json").write_text("precious")
    done = run("tune", data / "recordings/leap-pinch-single.csv", "-o", tmp_path / "mine.json", "--force", status=1)
    assert done.stdout.startswith("With low confidence, try the center metric")
    assert "--accept-low-confidence" in done.stderr
    assert (tmp_path / "mine.json").read_text() == "precious"


def test_empty_labels_keep_the_defaults_and_say_why(data):
    quest = data / "recordings/quest-iwer-two-hands"
    arguments = ("tune", quest.with_suffix(".csv"), "--labels", quest.with_suffix(".pinch.csv"))
    result = report(*arguments)
    assert (result["enter_mm"], result["release_mm"], result["confidence"]) == (25, 40, "none")
    assert result["recommended"]["phantoms"] == 2
    assert "has seen no real pinch" in run(*arguments).stdout


@pytest.mark.parametrize(
    ("name", "pinches"),
    [("leap-pinch-single", 1), ("leap-hmd-noisy-hold", 1), ("leap-two-hands-open", 0), ("leap-fist", 0)],
)
def test_without_labels_it_works_from_the_distribution(data, name, pinches):
    result = report("tune", data / f"recordings/{name}.csv")
    assert (result["evidence"], result["pinches_seen"]) == ("distribution", pinches)
    assert result["confidence"] == ("low" if pinches else "none")
    assert "no labels" in result["notes"][0]
    assert "errors" not in result["recommended"]
    if pinches:
        assert result["recommended"]["pinches"] == pinches


def test_several_recordings_share_one_recommendation(data):
    recordings = sorted(path for path in data.glob("recordings/leap-pinch-*.csv") if len(path.suffixes) == 1)
    arguments = [part for path in recordings for part in ("--labels", path.with_suffix(".pinch.csv"), path)]
    result = report("tune", *arguments, "--metric", "normalized")
    assert (result["pinches_seen"], result["recommended"]["errors"]) == (4, 0)
    assert 0 < result["enter_ratio"] < result["release_ratio"] < 1


def test_labels_can_come_from_the_runtime_and_each_hand_gets_its_own_settings(simulated, tmp_path):
    held = [(p["hand"], p["start_s"], p["end_s"]) for p in report("pinch", simulated)["pinches"]]
    rows = read_csv(simulated)
    for row in rows:
        row["aim_pinch"] = int(any(row["hand"] == hand and a <= float(row["time_s"]) < b for hand, a, b in held))
    take = write_csv(tmp_path / "take.csv", rows)
    preset = tmp_path / "left.json"
    options = ("--hand", "left", "--preset", "threejs", "--name", 'my "left"', "-o", preset, "--accept-low-confidence")
    result = report("tune", take, "--runtime-labels", *options)
    assert (result["pinches_seen"], result["recommended"]["errors"], result["simulated"]) == (2, 0, True)
    saved = json.loads(preset.read_text())
    assert (saved["version"], saved["name"], saved["enter_mm"]) == (1, 'my "left"', 15)
    assert (
        saved["left"]["enter_mm"] == result["enter_mm"] == report("pinch", take, "--preset", preset)["left"]["enter_mm"]
    )


def test_refusals_name_their_cause_and_lose_nothing(simulated, tmp_path):
    labels = labels_file(tmp_path / "labels.csv", ("right", 1.2, 1.5))
    old = tmp_path / "old.json"
    old.write_text("precious")
    for arguments, cause in [
        (["tune", simulated, simulated, "--labels", labels], "once for each recording"),
        (["tune", simulated, "--labels", simulated], "start_s"),
        (["tune", simulated, "--runtime-labels"], "no pinch value"),
        (["tune", simulated, "-o", old], "--force"),
        (["tune", simulated, "--labels", labels, "-o", labels, "--force"], "input"),
        (["tune", simulated, "--press-delay", "nan"], "0 to 1000"),
        (["pinch", simulated, "--preset", old], "old.json: not a pinch preset"),
        (["pinch", simulated, "--preset", "unity"], "the presets are default"),
        (["pinch", simulated, "--finger", "thumb"], "thumb"),
        (["export", tmp_path / "detector.py"], ".gd for GDScript"),
    ]:
        assert cause in refusal(*arguments)
    assert old.read_text() == "precious"
    assert sorted(path.name for path in tmp_path.iterdir()) == ["labels.csv", "old.json"]


class Clip:
    """A recording's hands, as exported_detector.cpp reads them."""

    def __init__(self, path):
        self.path = path
        frames = defaultdict(lambda: defaultdict(list))
        for row in read_csv(path):
            frames[round(float(row["time_s"]) * 1e9)][row["hand"]].append(row)
        self.times = [time - min(frames) for time in frames]
        self.text = "".join(self.line(time, hand, rows[hand]) for time, rows in frames.items() for hand in HANDS)

    @staticmethod
    def line(time, hand, rows):
        first = rows[0] if rows else {}
        active = first.get("active", int(any(row["flags"] != "0" for row in rows)))
        joints = [" ".join(row[key] or "0" for key in ("flags", "px", "py", "pz", "radius")) for row in rows]
        joints = joints or ["0 0 0 0 0"] * 26
        return f"{time} {int(hand == 'left')} {first.get('focused', 1)} {active} {' '.join(joints)}\n"

    def states(self, pinches):
        """One character for each hand in each frame."""
        marks = {hand: ["."] * len(self.times) for hand in HANDS}
        for pinch in pinches:
            start, end = (self.times.index(round(pinch[key] * 1e9)) for key in ("start_s", "end_s"))
            marks[pinch["hand"]][start : end + 1] = "[" + "#" * (end - start)
            if pinch["ended_by"] != "end":
                marks[pinch["hand"]][end] = "]"
        return "".join(left + right for left, right in zip(*marks.values(), strict=True))


@pytest.fixture(scope="module")
def clips(data, simulated, tmp_path_factory):
    """The real recordings, and a simulated one in which every gate closes now and then."""
    rows = read_csv(simulated)
    chance = random.Random(1)
    faults = [("flags", "3"), ("flags", "13"), ("px", "nan"), ("py", "1e30"), ("radius", "-1"), ("radius", "")]
    for row in rows:
        time = float(row["time_s"])
        row["focused"] = "0" if 3 < time < 3.1 else row["focused"]
        row["active"] = "0" if 3.4 < time < 3.5 else row["active"]
        if chance.random() < 0.02:
            row.update([chance.choice(faults)])
    faulty = write_csv(tmp_path_factory.mktemp("clips") / "faulty.csv", rows)
    real = sorted(path for path in data.glob("recordings/*.csv") if len(path.suffixes) == 1)
    assert len(real) >= 9
    return [Clip(path) for path in (*real, faulty)]


@pytest.mark.parametrize(
    "settings",
    [
        {"enter_mm": 25, "release_mm": 40},
        {"enter_mm": 21.25, "release_mm": 22, "rearm": True, "press_delay_ms": 25, "release_delay_ms": 40},
        {"metric": "surface", "enter_mm": 12, "release_mm": 30},
        {"metric": "normalized", "enter_ratio": 0.3, "release_ratio": 0.4},
        {
            **{"finger": "middle", "enter_mm": 45, "release_mm": 50},
            "left": {"finger": "little", "enter_mm": 90, "release_mm": 95, "rearm": True},
        },
    ],
)
def test_the_exported_cpp_agrees_with_the_product_frame_for_frame(clips, settings, tmp_path):
    preset = tmp_path / "preset.json"
    name = "a\n#error @LEFT@ \\"
    preset.write_text(json.dumps({"format": "handscope-pinch-preset", "version": 1, "name": name} | settings))
    run("export", tmp_path / "pinch_detector.hpp", "--preset", preset)
    program = tmp_path / "detector"
    warnings = ["-Wall", "-Wextra", "-Wpedantic", "-Wshadow", "-Wconversion", "-Werror"]
    includes = ["-I", tmp_path, "-isystem", ROOT / ".deps/openxr/include"]
    source = Path(__file__).with_name("exported_detector.cpp")
    subprocess.run([ROOT / ".deps/env/bin/g++", "-std=c++11", *warnings, *includes, source, "-o", program], check=True)
    presses = 0
    for clip in clips:
        states = subprocess.run(program, input=clip.text, capture_output=True, text=True, check=True).stdout
        if settings.get("metric") == "surface" and clip.path.name.startswith("leap"):
            assert "no radii" in refusal("pinch", clip.path, "--preset", preset)
            assert set(states) == {"."}
        else:
            assert states == clip.states(report("pinch", clip.path, "--preset", preset)["pinches"]), clip.path.name
        presses += states.count("[")
    assert presses >= 8


# Each was looked up in Godot's class reference. Look up any that you add.
GODOT_CLASSES = {"XRServer", "XRHandTracker", "HandJoint", "HandJointFlags", "RefCounted", "Dictionary", "StringName"}
GODOT_MEMBERS = {
    *("get_tracker", "has_tracking_data", "origin", "distance_to"),
    *("get_hand_joint_flags", "get_hand_joint_radius", "get_hand_joint_transform"),
}
GODOT_JOINTS = {
    *("THUMB_TIP", "INDEX_FINGER_PHALANX_PROXIMAL"),
    *("INDEX_FINGER_TIP", "MIDDLE_FINGER_TIP", "RING_FINGER_TIP", "PINKY_FINGER_TIP"),
}
GODOT_FLAGS = {"POSITION_VALID", "POSITION_TRACKED"}


def members_in(path, *options):
    """Whatever follows a dot in the exported code, for any finger."""
    found = set()
    for finger in ("index", "middle", "ring", "little"):
        run("export", path, "--finger", finger, "--force", *options)
        found |= set(re.findall(r"\.([A-Za-z]\w*)", re.sub(r"(#|//).*", "", path.read_text())))
    return found


def test_the_gdscript_and_csharp_use_only_checked_names(tmp_path):
    constants = {f"HAND_JOINT_{name}" for name in GODOT_JOINTS} | {f"HAND_JOINT_FLAG_{name}" for name in GODOT_FLAGS}
    own = {"LEFT", "RIGHT", "CENTER", "SURFACE", "NORMALIZED", "emit"}
    assert members_in(tmp_path / "a.gd") - own - GODOT_CLASSES == GODOT_MEMBERS | constants

    in_csharp = {name.title().replace("_", "") for name in GODOT_MEMBERS | GODOT_JOINTS | GODOT_FLAGS}
    own = {"Center", "Surface", "Normalized", "NaN", "IsFinite", "Round"}
    assert members_in(tmp_path / "a.cs") - own - GODOT_CLASSES == in_csharp
    run("export", tmp_path / "b.cs", "--finger", "little", "--engine", "reckfell")
    assert (tmp_path / "b.cs").read_text() == (tmp_path / "a.cs").read_text().replace("Godot", "Reckfell")
    assert "using Reckfell;" in (tmp_path / "b.cs").read_text()
