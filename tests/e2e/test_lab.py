"""The Pinch panel in the real window."""

import json

import pytest
from harness import App, eventually, report
from screen import pixels_near

PANEL = (720, 40, 1280, 720)
ACTIONS = (720, 140, 1280, 175)
PRESETS = (720, 172, 1280, 205)
TABS = (720, 294, 1280, 320)
VIEW = (720, 320, 1280, 720)
FEWEST_ERRORS = (33, 128, 89)


def open_lab(screen, folder, *arguments):
    return App(folder, "--size", "1280x720", "--panel", "pinch", *arguments, env=screen.env)


def answer_dialog(screen, name):
    screen.find("Cancel", (300, 500, 640, 620))
    screen.type(name)
    screen.key("Return")


def choose(screen, menu, item):
    screen.click(*screen.find(menu, ACTIONS))
    screen.click(*screen.find(item, (720, 170, 1280, 400)))


def test_from_a_split_hold_to_a_preset_and_code(data, screen, tmp_path):
    noisy = data / "recordings/leap-hmd-noisy-hold.csv"
    (tmp_path / "hold.csv").write_text("hand,start_s,end_s\nright,0.93,9.0\n")
    expected = report("tune", noisy, "--labels", tmp_path / "hold.csv")
    tuned = f"center {expected['enter_mm']:g} {expected['release_mm']:g}"
    with open_lab(screen, tmp_path, noisy) as app:
        app.expect("recommended: .* from 1, confidence low")
        screen.find("closed", VIEW)
        choose(screen, "Labels", "Read")
        answer_dialog(screen, "hold.csv")
        app.expect("mistakes: 1")

        screen.click(*screen.find("Mistakes", TABS))
        screen.click(*screen.find("opened", VIEW))
        app.await_state("position", "7.319")

        screen.click(*screen.find("Heat", TABS))
        screen.find("recommended", VIEW)
        xs, ys = pixels_near(screen.capture().crop((*VIEW[:3], 640)), FEWEST_ERRORS, 3)
        screen.click(xs.mean() + VIEW[0] - 30, ys.mean() + VIEW[1])
        app.expect("mistakes: 0")
        by_hand = app.latest("thresholds")

        screen.click(*screen.find("Tune", ACTIONS))
        screen.move(300, 300)
        screen.find("CONFIDENCE", VIEW)
        assert app.latest("thresholds") == by_hand != tuned, "a result of low confidence waits for the user"
        screen.click(*screen.find("anyway", VIEW))
        app.await_state("thresholds", tuned)
        screen.click(*screen.find("Save", PRESETS))
        answer_dialog(screen, "mine")
        app.expect("note: Saved the preset as mine.json.")
        choose(screen, "Export", "GDScript")
        answer_dialog(screen, "detector")
        app.expect("note: Saved the GDScript class PinchDetector as detector.gd.")
        screen.click(*screen.find("Undo", VIEW))
        app.await_state("thresholds", by_hand)
    assert len(report("pinch", noisy, "--preset", tmp_path / "mine.json")["pinches"]) == 1
    assert f'"enter": {expected["enter_mm"]}' in (tmp_path / "detector.gd").read_text()


def test_a_preset_opens_like_any_file_and_each_hand_keeps_its_own(screen, simulated, tmp_path):
    preset = {"format": "handscope-pinch-preset", "version": 1, "enter_mm": 21.5, "release_mm": 33}
    (tmp_path / "two.json").write_text(json.dumps(preset | {"left": {"enter_mm": 18, "release_mm": 30}}))
    with open_lab(screen, tmp_path, simulated, "two.json") as app:
        app.await_state("thresholds", "center 21.5 33")
        screen.click(*screen.find("Left", ACTIONS))
        app.expect("thresholds: center 18 30")
        screen.find("closed", VIEW)
        screen.drag((900, 500), (1000, 500))
        app.expect(r"thresholds: center 18 5\d.*")
        screen.click(*screen.find("Right", ACTIONS))
        app.expect("thresholds: center 21.5 33")


def start_calibrating(runtime, screen, app):
    app.await_state("session", "FOCUSED")
    screen.click(*screen.find("Calibrate", ACTIONS))
    screen.find("Show", PANEL)
    runtime.set(hands="open")


def test_a_calibration_shows_its_prompts_and_can_be_stopped(runtime, screen, tmp_path):
    runtime.set(hands="inactive")
    with open_lab(screen, tmp_path, "--no-headset-view") as app:
        start_calibrating(runtime, screen, app)
        app.expect("prompt: Tap")
        screen.find("Next", PANEL)
        screen.key("Escape")
        screen.find("Calibrate", ACTIONS)
    assert not list(tmp_path.rglob("*.hands*"))


@pytest.mark.long
def test_a_calibration_runs_to_its_recommendation(runtime, screen, tmp_path):
    runtime.set(hands="inactive")
    with open_lab(screen, tmp_path, "--no-headset-view") as app:
        start_calibrating(runtime, screen, app)
        while prompt := app.expect("prompt: (.*)")[1]:
            runtime.set(hands="pinching" if prompt.startswith(("Tap", "Hold")) else "open")
        found = app.expect("recommended: (.*) from 32, confidence good")
        eventually(lambda: app.latest("thresholds") == f"center {found[1]}")
        screen.find("cross-validated", VIEW)
    (recording,) = tmp_path.rglob("calibration-*.hands")
    result = report("tune", recording)
    assert f"{result['enter_mm']:g} {result['release_mm']:g}" == found[1]
