"""The import dialog and derived values, in the real window."""

import json
import re

import numpy as np
from generated_logs import JOINTS, Clip, Style, write_log
from harness import report
from test_recordings import codes
from test_window import differs, open_window
from waiting import eventually


def choose(app, combo, entry):
    app.ui.click(f"import/{combo}")
    app.ui.click(f"import/{entry}")


def test_a_log_that_needs_choices_is_previewed_and_its_layout_serves_the_commands(data, screen, tmp_path):
    log = data / "field/mediapipe/right_hand.npy"
    with open_window(screen, tmp_path, log) as app:
        app.ui.see("import", "It has no times.", "It does not say which hand it is.", "MediaPipe's 21")
        assert not app.ui.find("import/Open").is_enabled
        box = app.ui.find("import/preview").box
        before = screen.capture().crop(box)
        eventually(lambda: differs(before, screen.capture().crop(box)), "the preview to play")
        choose(app, "hand", "Left")
        app.ui.see("import", "Preview: a left hand", "left-handed")
        choose(app, "hand", "Right")
        app.ui.click("import/rate")
        app.ui.type("25", "Return")
        app.ui.see("import", "Preview: a right hand", "at 25 Hz")
        app.ui.click("import/Save layout...")
        app.ui.answer_dialog(tmp_path / "webcam.json")
        app.expect("note: Saved webcam.json.*")
        app.ui.click("import/Open")
        app.ui.see("status", "Right tracked", "DERIVED")
        app.ui.see("joints", "Derived, not recorded: all flags, the palm, some joints, orientations.")
    layout = json.loads((tmp_path / "webcam.json").read_text())
    assert layout == {"format": "handscope-layout", "version": 1, "hand": "right", "rate_hz": 25}
    checked = report("check", log, "--layout", tmp_path / "webcam.json")
    assert (checked["duration_s"], list(checked["hands"])) == (24.8, ["right"])


def test_a_column_is_reassigned_with_its_joint_and_the_open_log_is_read_again(data, screen, tmp_path):
    clip = Clip.read(data / "recordings/leap-pinch-single.csv").part(slice(0, 60))
    clip.positions[:, :, [0, 1]] = clip.positions[:, :, [1, 0]]
    log = write_log(Style(rotation="none", sides=("right",)), clip, tmp_path / "log")
    with open_window(screen, tmp_path, log, "--panel", "health") as app:
        app.ui.see("health", "swapped-joints")
        for is_kept in (False, True):
            app.ui.click("menu/File")
            app.ui.click("menu/Import settings...")
            app.ui.click("import/right_Palm_position_y")
            choose(app, "joint", "wrist")
            app.ui.see("import", "* right wrist position z", "* right palm position x")
            if is_kept:
                app.ui.click("import/Save layout...")
                app.ui.answer_dialog(tmp_path / "mended.json")
            app.ui.click("import/Open" if is_kept else "import/Cancel")
            app.ui.see("health", "0 warnings" if is_kept else "swapped-joints")
    assert codes(report("check", log, "--layout", tmp_path / "mended.json")) == []


def test_velocity_is_shown_as_derived_where_none_was_recorded(data, screen, tmp_path):
    log = data / "recordings/leap-pinch-throw.csv"
    clip = Clip.read(log)
    side, frame = int(clip.has("right")[50]), 50
    wanted = np.diff(clip.positions[:, side, JOINTS.index("palm")], axis=0)[frame - 1] / np.diff(clip.times)[frame - 1]
    with open_window(screen, tmp_path, log, "--at", clip.times[frame] + 1e-4) as app:
        app.ui.click("joints/Right" if side else "joints/Left")
        app.ui.click("joints/Velocity")
        app.ui.see("joints", "Derived, not recorded: velocities.")
        shown = re.findall(r"^\((-?[\d.]+)\)$", app.ui.text("joints"), re.MULTILINE)
        assert np.allclose([float(number) for number in shown[:3]], wanted, atol=2e-3)
