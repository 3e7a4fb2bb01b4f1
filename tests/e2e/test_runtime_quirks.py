"""What VDXR, SteamVR and Wayland are known to do, played by the scripted runtime and a headless Weston."""

import json
import signal
import subprocess
import time
from contextlib import contextmanager
from pathlib import Path

import pytest
from attach_support import attached, client
from conftest import HANDS, HEADLESS, VULKAN
from harness import HANDSCOPE, OWN_HAND, App, read_csv, report, run
from test_runtimes import EXTRAS, failing_step, live_window
from waiting import eventually
from widgets import Widgets

VDXR = {"name": "VirtualDesktopXR", "only_controllers": True, "extensions": HANDS + HEADLESS + VULKAN + EXTRAS[:1]}


def test_hands_from_controllers_fail_the_ladder_where_a_game_gets_none(runtime, screen, tmp_path):
    runtime.set(**VDXR)
    assert attached("--", *client(tmp_path / "got", plain=1))["steps"][-1]["name"] == "system supports hands"
    step = failing_step()
    assert (step["name"], step["detail"].count("made from a controller")) == ("hand active", 2)
    assert "may get no hands" in step["remedy"] and "Forward tracking data" in step["remedy"]
    assert all(step["ok"] for step in attached("--", *client(tmp_path / "got"))["steps"]), "this game asks for them"
    with live_window(screen, tmp_path, "--panel", "runtime", "--no-headset-view") as app:
        app.ui.see("notices", "made from controllers")
        app.ui.click("runtime/controller")
        eventually(lambda: "FAIL" not in app.ui.text("runtime") and not app.ui.text("notices"), "the choice to count")


def test_hands_from_controllers_move_their_fingers(runtime, tmp_path):
    runtime.set(**VDXR)
    run("record", tmp_path / "take.csv", "--seconds", 0.5)
    tips = [
        row["px"] for row in read_csv(tmp_path / "take.csv") if (row["hand"], row["joint"]) == ("left", "index_tip")
    ]
    assert len(set(tips)) > len(tips) / 2


def test_opening_a_file_does_not_connect_until_the_user_asks(runtime, screen, tmp_path):
    run(OWN_HAND, "--screenshot", tmp_path / "a.png", "--size", "640x480")
    with live_window(screen, tmp_path, OWN_HAND, "--no-headset-view") as app:
        app.await_state("model", OWN_HAND.name)
        time.sleep(1.5)
        assert runtime.instances == 0
        app.ui.click("notices/Use live hands")
        app.await_state("source", "live")


def test_one_instance_waits_for_a_headset_and_a_runtime_that_has_gone_is_never_relaunched(runtime, screen, tmp_path):
    runtime.set(headset=False)
    with live_window(screen, tmp_path, "--no-headset-view") as app:
        app.ui.see("notices", "No headset")
        runtime.set(headset=True, supports_hands=False)
        app.ui.see("notices", "does not track hands")
        runtime.set(supports_hands=True, refuses_sessions=True)
        app.ui.see("notices", "session is not running")
        runtime.set(refuses_sessions=False)
        app.expect("session: FOCUSED")
        runtime.set(session_lost=True)
        app.expect("session: NO SESSION")
        runtime.set(session_lost=False)
        app.expect("session: FOCUSED")
        runtime.set(stopped=True)
        app.ui.see("notices", "was lost")
        app.ui.click("tabs/Runtime")
        app.ui.see("runtime", "FAIL\nloader and runtime found")
        time.sleep(2.5)
        assert runtime.instances == 1
        app.ui.click("notices/Reconnect")
        time.sleep(2.5)
        assert runtime.instances == 2, "a try that fails is not repeated"
        runtime.set(stopped=False)
        app.ui.click("notices/Reconnect")
        app.expect("session: FOCUSED")


def test_a_recording_ends_whole_when_the_runtime_goes(runtime, tmp_path):
    take = tmp_path / "take.hands"
    with subprocess.Popen([HANDSCOPE, "record", take, "--seconds", "60", "--json"], stdout=subprocess.PIPE) as recorder:
        eventually(take.exists)
        runtime.set(stopped=True)
        result = json.loads(recorder.communicate(timeout=30)[0])
    assert "connection to Scripted was lost" in result["warnings"][0]
    assert (report("check", take)["frames"], runtime.instances) == (result["frames"], 1)


@pytest.mark.parametrize(
    ("manifest", "reason"),
    [
        ('{"file_format_version": "1.0.0", "runtime": {"library_path": "libgone.so"}}', "libgone.so: cannot open"),
        ('{"file_format_version": "1.0.0", "runtime": {"library_path": "libm.so.6"}}', "negotiation"),
        ('{"file_format_version": ', "failed to parse"),
    ],
)
def test_a_runtime_that_fails_to_load_is_not_taken_for_none(tmp_path, monkeypatch, manifest, reason):
    (tmp_path / "broken.json").write_text(manifest)
    monkeypatch.setenv("XR_RUNTIME_JSON", str(tmp_path / "broken.json"))
    step = failing_step()
    assert reason in step["detail"] and "broken.json" in step["detail"]
    assert "installed, but cannot be loaded" in step["remedy"]


def test_the_status_is_true_while_the_runtime_hangs_in_destroying_the_instance(runtime, screen, tmp_path):
    with live_window(screen, tmp_path, "--panel", "runtime", "--no-headset-view") as app:
        app.expect("session: FOCUSED")
        runtime.set(instance_loss_pending=True, hangs_in_destroy=True)
        app.expect("session: NO SESSION")
        app.ui.see("status", "OFFLINE")
        app.ui.see("notices", "hangs in closing")
        assert not app.ui.find("runtime/Reconnect").is_enabled
        runtime.set(instance_loss_pending=False, hangs_in_destroy=False)
        app.ui.click("runtime/Reconnect")
        app.expect("session: FOCUSED")


@contextmanager
def on_wayland(folder, shell):
    """The window on a headless Weston, with its widgets and the board's."""
    folder.chmod(0o700)
    options = ["--backend=headless-backend.so", f"--shell={shell}-shell.so", "--socket=screen", "--idle-time=0"]
    # conda-forge's lavapipe is built without Wayland.
    (driver,) = Path("/usr/share/vulkan/icd.d").glob("lvp_icd*.json")
    env = {"WAYLAND_DISPLAY": "screen", "VK_DRIVER_FILES": str(driver), "HANDSCOPE_WIDGET_MAPS": str(folder)}
    # A hidden window's thread stays in the driver to the end, and frees nothing.
    env |= {"ASAN_OPTIONS": "detect_leaks=0", "TSAN_OPTIONS": "report_bugs=0"}
    with subprocess.Popen(["weston", "--no-config", *options], stderr=subprocess.DEVNULL) as compositor:
        try:
            eventually((folder / "screen").exists, "Weston")
            with App(folder, env=env, validated=False) as app:
                yield app, Widgets(folder / "desktop.tsv"), Widgets(folder / "board.tsv")
        finally:
            compositor.terminate()


def test_on_wayland_a_window_that_is_shown_follows_the_hands(runtime, tmp_path):
    runtime.set(hands="open")
    with on_wayland(tmp_path, "desktop") as (_, desktop, _board):
        desktop.see("status", "FOCUSED", "Right tracked")
        runtime.set(hands="inactive")
        desktop.see("status", "FOCUSED", "Right inactive")


def test_on_wayland_the_board_and_the_live_hands_go_on_behind_a_hidden_window(runtime, tmp_path):
    runtime.set(hands="open")
    # This shell never sends a frame event, which is how any compositor treats a hidden window.
    with on_wayland(tmp_path, "kiosk") as (app, desktop, board):
        board.see("status", "FOCUSED", "Right tracked")
        time.sleep(2)
        last_drawn = desktop.all()
        app.await_state("right hand", "tracked")
        runtime.set(hands="inactive")
        app.await_state("right hand", "inactive")
        board.see("status", "FOCUSED", "Right inactive")
        assert desktop.all() == last_drawn != [], "the window was meant to be hidden"
        app.process.send_signal(signal.SIGTERM)
        assert app.process.wait(30) == 0
