import math
import subprocess

import pytest
from harness import BUILD, OWN_HAND, ROOT, VALIDATION, node, read_csv, refusal, report, run
from PIL import Image
from screen import read_text

REAL_PINCHES = {
    "quest-iwer-two-hands": [("left", 6.048, 6.138, "release"), ("right", 8.447, 8.481, "end")],
    "leap-pinch-single": [("right", 0.624, 1.795, "release")],
    "leap-pinch-and-move": [("right", 0.555, 3.504, "release")],
    "leap-pinch-throw": [("right", 0, 0.398, "release")],
    "leap-pinch-topdown": [("right", 1.630, 5.923, "end")],
    "leap-hmd-noisy-hold": [("right", 1.396, 7.319, "release"), ("right", 7.475, 8.967, "release")],
    "leap-fist": [],
    "leap-two-hands-confidence": [],
    "leap-two-hands-open": [],
}


@pytest.mark.parametrize("name", REAL_PINCHES)
def test_pinch_finds_the_known_intervals_in_real_recordings(data, name):
    pinches = report("pinch", data / f"recordings/{name}.csv")["pinches"]
    found = [(p["hand"], round(p["start_s"], 3), round(p["end_s"], 3), p["ended_by"]) for p in pinches]
    assert found == REAL_PINCHES[name]


def test_a_wider_release_joins_the_noisy_hold(data):
    noisy = data / "recordings/leap-hmd-noisy-hold.csv"
    assert len(report("pinch", noisy, "--release", 45)["pinches"]) == 1
    assert "no radii" in refusal("pinch", noisy, "--metric", "surface")


def test_presets_and_metrics(simulated):
    presets = {
        "default": (25, 40),
        "threejs": (15, 25),
        "ultraleap": (18, 24),
        "monado": (20, 40),
        "stereokit": (10, 15),
    }
    for name, thresholds in presets.items():
        result = report("pinch", simulated, "--preset", name)
        assert (result["enter_mm"], result["release_mm"]) == thresholds
        assert result["metric"] == ("surface" if name == "stereokit" else "center")
    ratios = report("pinch", simulated, "--metric", "normalized", "--enter", 0.25)
    assert (ratios["enter_ratio"], len(ratios["pinches"])) == (0.25, 4)


def test_simulated_data_says_so_in_the_file_and_in_reports(simulated):
    rows = read_csv(simulated)
    assert len(rows) == 12 * 90 * 52
    assert {row["origin"] for row in rows} == {"simulator"}
    assert "4 pinches in simulated data" in run("pinch", simulated).stdout


def test_pose_takes_the_last_frame_at_or_before_the_time(simulated):
    tip = next(
        r for r in read_csv(simulated) if (r["time_s"], r["hand"], r["joint"]) == ("1.000000000", "right", "index_tip")
    )
    for method in ("adaptive", "engine"):
        result = report("pose", OWN_HAND, simulated, "--at", 1.01, "--retarget", method)
        assert list(result["hands"]) == ["right"]
        bone = result["hands"]["right"]["bones"]["RightIndexTip"]
        assert math.dist(bone["world"]["position"], [float(tip[axis]) for axis in ("px", "py", "pz")]) < 1e-5
        assert math.dist(bone["local"]["position"], [0, 0.017, 0]) < 0.002
    assert report("pose", OWN_HAND, simulated, "--at", 10.5)["hands"]["right"]["state"] == "stale"


def test_bad_usage_and_bad_input_get_one_line_that_names_the_cause(simulated, tmp_path):
    broken = tmp_path / "bröken.csv"
    broken.write_text(simulated.read_text()[:5000])
    for arguments, cause in [
        (["pinch", broken], "bröken.csv: line "),
        (["pinch", tmp_path / "absent.csv"], "No such file"),
        (["pinch", tmp_path], "folder"),
        (["pinch", simulated, "--enter", 50], "must be below the release"),
        (["pinch", simulated, "--metric", "inches"], "inches"),
        (["pinch"], "REC is required"),
        (["pose", OWN_HAND, simulated, "--at", -1], "0 or more"),
        (["record", tmp_path / "out.csv"], "loader and runtime found"),
        (["record", simulated, "--source", "sim"], "--force"),
        (["--size", "big"], "WIDTHxHEIGHT"),
        (["frobnicate"], "no such command"),
        ([], "No display was found"),
        (["--screenshot", tmp_path / "out.png", broken], "bröken.csv: line "),
    ]:
        assert cause in refusal(*arguments)
    no_driver = {"VK_DRIVER_FILES": str(tmp_path / "none.json")}
    assert "No usable Vulkan driver" in refusal("--screenshot", tmp_path / "out.png", env=no_driver)
    assert list(tmp_path.iterdir()) == [broken]


@pytest.mark.parametrize(
    ("panel", "words"),
    [("joints", "Little tip"), ("pinch", "PINCHED"), ("rig", "RightIndexProximal"), ("runtime", "FAIL")],
)
def test_a_screenshot_needs_no_display_and_says_that_its_hands_are_simulated(tmp_path, monkeypatch, panel, words):
    monkeypatch.chdir(tmp_path)
    run("--screenshot", "shot.png", "--panel", panel, "--at", 3, "--size", "1280x720", env=VALIDATION)
    image = Image.open("shot.png")
    assert image.size == (1280, 720)
    text = read_text(image)
    assert words in text
    assert "simulated. No OpenXR runtime" in text


def test_our_models_pass_the_gltf_validator_and_come_from_the_generator(tmp_path):
    subprocess.run([BUILD / "generate_hands", tmp_path], check=True)
    committed = sorted(ROOT.glob("assets/*.glb"))
    assert len(committed) == 2
    for result in node("validate.mjs", *committed, *tmp_path.iterdir()).values():
        assert result == {"errors": [], "warnings": []}
    for model in committed:
        # Not byte for byte: simplifying a mesh turns on the last bit of each float.
        assert (tmp_path / model.name).stat().st_size == pytest.approx(model.stat().st_size, rel=0.01)
        assert report("rig", tmp_path / model.name) == report("rig", model)
