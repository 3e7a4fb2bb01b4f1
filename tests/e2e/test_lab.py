"""The Pinch panel in the real window."""

import json

import pytest
from harness import App, report
from waiting import eventually


def open_lab(screen, folder, *arguments):
    return App(folder, "--size", "1280x720", "--panel", "pinch", *arguments, screen=screen)


def test_from_a_split_hold_to_a_preset_and_code(data, screen, tmp_path):
    noisy = data / "recordings/leap-hmd-noisy-hold.csv"
    (tmp_path / "hold.csv").write_text("hand,start_s,end_s\nright,0.93,9.0\n")
    expected = report("tune", noisy, "--labels", tmp_path / "hold.csv")
    tuned = f"center {expected['enter_mm']:g} {expected['release_mm']:g}"
    with open_lab(screen, tmp_path, noisy) as app:
        app.expect("recommended: .* from 1, confidence low")
        app.ui.see("pinch", "closed")
        app.ui.click("pinch/Labels")
        app.ui.click("pinch/Read from CSV...")
        app.ui.answer_dialog("hold.csv")
        app.expect("mistakes: 1")

        app.ui.click("pinch/mistakes")
        app.ui.see("pinch", "opened")
        app.ui.click("pinch/7.32 s")
        app.await_state("position", "7.319")

        app.ui.click("pinch/Heat map")
        app.ui.see("pinch", "recommended")
        best = [patch for patch in app.ui.all() if patch.id == "pinch/fewest errors"]
        app.ui.click_at(best[len(best) // 2].centre)
        app.expect("mistakes: 0")
        by_hand = app.latest("thresholds")

        app.ui.click("pinch/Tune")
        app.ui.see("pinch", "CONFIDENCE")
        assert app.latest("thresholds") == by_hand != tuned, "a result of low confidence waits for the user"
        app.ui.click("pinch/Use anyway")
        app.await_state("thresholds", tuned)
        app.ui.click("pinch/Save")
        app.ui.answer_dialog("mine")
        app.expect("note: Saved the preset as mine.json.")
        app.ui.click("pinch/Export")
        app.ui.click("pinch/GDScript...")
        app.ui.answer_dialog("detector")
        app.expect("note: Saved the GDScript class PinchDetector as detector.gd.")
        app.ui.click("pinch/Undo")
        app.await_state("thresholds", by_hand)
    assert len(report("pinch", noisy, "--preset", tmp_path / "mine.json")["pinches"]) == 1
    assert f'"enter": {expected["enter_mm"]}' in (tmp_path / "detector.gd").read_text()


def test_a_preset_opens_like_any_file_and_each_hand_keeps_its_own(screen, simulated, tmp_path):
    preset = {"format": "handscope-pinch-preset", "version": 1, "enter_mm": 21.5, "release_mm": 33}
    (tmp_path / "two.json").write_text(json.dumps(preset | {"left": {"enter_mm": 18, "release_mm": 30}}))
    with open_lab(screen, tmp_path, simulated, "two.json") as app:
        app.await_state("thresholds", "center 21.5 33")
        app.ui.click("pinch/Left")
        app.expect("thresholds: center 18 30")
        app.ui.see("pinch", "closed")
        x, y = app.ui.find("pinch/release line").centre
        app.ui.drag((x, y), (x + 100, y))
        app.expect(r"thresholds: center 18 5\d.*")
        app.ui.click("pinch/Right")
        app.expect("thresholds: center 21.5 33")


def start_calibrating(runtime, app):
    app.await_state("session", "FOCUSED")
    app.ui.click("pinch/Calibrate")
    app.ui.see("calibration", "Show a hand")
    runtime.set(hands="open")


def test_a_calibration_shows_its_prompts_and_can_be_stopped(runtime, screen, tmp_path):
    runtime.set(hands="inactive")
    with open_lab(screen, tmp_path, "--no-headset-view") as app:
        start_calibrating(runtime, app)
        app.expect("prompt: Tap")
        app.ui.see("calibration", "Next")
        app.ui.key("Escape")
        app.ui.find("pinch/Calibrate")
    assert not list(tmp_path.rglob("*.hands*"))


@pytest.mark.long
def test_a_calibration_runs_to_its_recommendation(runtime, screen, tmp_path):
    runtime.set(hands="inactive")
    with open_lab(screen, tmp_path, "--no-headset-view") as app:
        start_calibrating(runtime, app)
        while prompt := app.expect("prompt: (.*)")[1]:
            runtime.set(hands="pinching" if prompt.startswith(("Tap", "Hold")) else "open")
        found = app.expect("recommended: (.*) from 32, confidence good")
        eventually(lambda: app.latest("thresholds") == f"center {found[1]}")
        app.ui.see("pinch", "cross-validated")
    (recording,) = tmp_path.rglob("calibration-*.hands")
    result = report("tune", recording)
    assert f"{result['enter_mm']:g} {result['release_mm']:g}" == found[1]
