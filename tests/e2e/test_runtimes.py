"""Against the scripted runtime, loaded through the real OpenXR loader."""

import itertools
import signal
import subprocess
import time

import pytest
from conftest import HANDS, HEADLESS, VULKAN
from harness import HANDSCOPE, IS_SANITIZED, OWN_HAND, VALIDATION, App, read_csv, refusal, report, run
from test_rigs import edited_glb
from waiting import eventually

STEPS = [
    "loader and runtime found",
    "extension listed",
    "headset found",
    "system supports hands",
    "session running",
    "tracker created",
    "focused",
    "hand active",
    "joints valid",
    "model mapped",
]
EXTRAS = [
    "XR_EXT_hand_tracking_data_source",
    "XR_EXT_hand_joints_motion_range",
    "XR_EXT_hand_interaction",
    "XR_FB_hand_tracking_aim",
]


def failing_step(*arguments):
    steps = report("doctor", "--wait", 1, *arguments, status=1)["steps"]
    assert [step["name"] for step in steps] == STEPS[: len(steps)]
    assert [step["ok"] for step in steps] == [True] * (len(steps) - 1) + [False]
    assert steps[-1]["remedy"]
    return steps[-1]


def test_doctor_with_no_runtime():
    assert "Install an OpenXR runtime" in failing_step()["remedy"]


@pytest.mark.parametrize(
    ("script", "step", "words"),
    [
        ({"stopped": True}, "loader and runtime found", "Start it"),
        ({"extensions": HEADLESS, "name": "Oculus"}, "extension listed", "Developer Runtime Features"),
        ({"headset": False}, "headset found", "FORM_FACTOR_UNAVAILABLE"),
        ({"supports_hands": False, "name": "SteamVR/OpenXR"}, "system supports hands", "Steam Link"),
        ({"refuses_sessions": True}, "session running", "XR_ERROR_LIMIT_REACHED"),
        ({"state": "idle"}, "session running", "IDLE"),
        ({"state": "exiting"}, "session running", "EXITING"),
        ({"extensions": HANDS, "name": "Windows Mixed Reality"}, "session running", "neither Vulkan nor"),
        ({"refuses_trackers": True}, "tracker created", "FEATURE_UNSUPPORTED"),
        ({"state": "visible"}, "focused", "VISIBLE"),
        ({"state": "visible", "active_without_focus": True}, "focused", "dashboard"),
        ({"hands": "inactive", "name": "VirtualDesktopXR"}, "hand active", "Forward tracking data"),
        ({"hands": "inactive_with_flags", "name": "WiVRn (Monado)"}, "hand active", "permission"),
        ({"locate_fails": True}, "hand active", "XR_ERROR_RUNTIME_FAILURE"),
        ({"hands": "no_flags"}, "joints valid", "0 of 26"),
        ({"hands": "no_palm"}, "joints valid", "20 of 26"),
        ({"hands": "nan"}, "joints valid", "0 of 26"),
    ],
    ids=str,
)
def test_doctor_names_the_failing_step(runtime, script, step, words):
    runtime.set(**script)
    failure = failing_step()
    assert failure["name"] == step
    assert words in failure["detail"] + failure["remedy"]


def test_doctor_checks_the_model_last(runtime, tmp_path):
    def collapse(document):
        del document["skins"][0]["inverseBindMatrices"]
        for node in document["nodes"]:
            node.update(name="Bone", translation=[0, 0, 0])

    stump = edited_glb(OWN_HAND, tmp_path / "stump.glb", collapse)
    assert failing_step(stump)["name"] == "model mapped"


@pytest.mark.parametrize(
    ("extensions", "session", "rate"),
    [(HEADLESS + VULKAN, "headless", 90), (VULKAN, "vulkan_enable2", 72), (VULKAN[:1], "vulkan_enable", 72)],
)
def test_commands_go_headless_where_they_can_and_else_submit_empty_frames(runtime, tmp_path, extensions, session, rate):
    runtime.set(extensions=HANDS + extensions)
    result = report("doctor", env=VALIDATION)
    assert (result["runtime"], [step["name"] for step in result["steps"]]) == ("Scripted", STEPS)
    assert report("record", tmp_path / "take.csv", "--seconds", 1)["origin"] == "openxr"
    times = sorted({float(row["time_s"]) for row in read_csv(tmp_path / "take.csv")})
    gaps = sorted(b - a for a, b in itertools.pairwise(times))
    assert gaps[len(gaps) // 2] == pytest.approx(1 / rate, rel=0.1)
    assert set(runtime.log) - {"frame with 0 layers", "instance"} == {f"session {session}"}


def last_wrist(tmp_path):
    run("record", tmp_path / "take.csv", "--seconds", 0.2, "--force")
    palm, wrist = [row for row in read_csv(tmp_path / "take.csv") if row["hand"] == "right"][-26:-24]
    return wrist | {key: palm[key] for key in ("space", "data_source", "interaction_pinch", "aim_pinch")}


@pytest.mark.parametrize(
    ("script", "expected"),
    [
        ({}, {"flags": "15", "velocity_flags": "1", "space": "stage", "data_source": "unknown", "aim_pinch": ""}),
        ({"stage": False}, {"space": "local"}),
        ({"controllers": True, "name": "SteamVR/OpenXR"}, {"active": "1", "data_source": "unknown"}),
        ({"extras": 1}, {"data_source": "optical", "interaction_pinch": "0.75", "aim_pinch": "0.25"}),
        ({"extras": 1, "controllers": True}, {"data_source": "controller"}),
        ({"extras": 1, "refuses_pinch_bindings": True}, {"active": "1", "interaction_pinch": ""}),
        ({"extras": 1, "aim_valid": False, "pinch_ready": False}, {"interaction_pinch": "", "aim_pinch": ""}),
        ({"hands": "no_flags"}, {"active": "1", "flags": "0"}),
        ({"hands": "estimated"}, {"flags": "3"}),
        ({"hands": "inactive_with_flags"}, {"active": "0", "flags": "15"}),
        ({"hands": "nan"}, {"px": "nan", "flags": "15"}),
        ({"state": "visible", "active_without_focus": True}, {"active": "1", "focused": "0"}),
    ],
    ids=str,
)
def test_a_recording_holds_what_the_runtime_gave(runtime, tmp_path, script, expected):
    runtime.set(extensions=HANDS + HEADLESS + (EXTRAS if "extras" in script else []), **script)
    row = last_wrist(tmp_path)
    assert {key: row[key] for key in expected} == expected


def test_repeated_samples_are_kept(runtime, tmp_path):
    runtime.set(hands="repeating")
    run("record", tmp_path / "take.csv", "--seconds", 1)
    xs = [row["px"] for row in read_csv(tmp_path / "take.csv") if (row["hand"], row["joint"]) == ("left", "wrist")]
    assert 1 < len(set(xs)) < len(xs) / 2


def test_a_recording_survives_a_lost_session_and_ctrl_c(runtime, tmp_path):
    take = tmp_path / "take.csv"
    runtime.set(headset=False)
    assert "headset found" in refusal("record", take, "--wait", 0.3)
    runtime.set(headset=True, hands="pinching")

    def grow():
        size = eventually(lambda: take.exists() and take.stat().st_size)
        eventually(lambda: take.stat().st_size > size + 100_000)

    with subprocess.Popen([HANDSCOPE, "record", take], stderr=subprocess.PIPE, text=True) as recorder:
        try:
            grow()
            runtime.set(session_lost=True)
            time.sleep(0.5)
            runtime.set(session_lost=False)
            eventually(lambda: runtime.log.count("session headless") >= 2)
            grow()
            grow()
        finally:
            recorder.send_signal(signal.SIGINT)
        assert "connection to Scripted was lost" in recorder.communicate()[1]
    ends = [pinch["ended_by"] for pinch in report("pinch", take)["pinches"] if pinch["hand"] == "left"]
    assert ends == ["focus", "end"]


def test_a_runtime_that_hangs_cannot_keep_us_from_exiting(runtime):
    runtime.set(hangs=True)
    # The thread that is left inside the runtime neither frees anything nor joins the exit.
    unchecked = {"ASAN_OPTIONS": "detect_leaks=0", "TSAN_OPTIONS": "report_bugs=0"}
    assert report("doctor", "--wait", 1, status=1, env=unchecked)["steps"][-1]["name"] == "session running"


def live_window(screen, folder, *arguments, **options):
    return App(folder, "--size", "1280x720", *arguments, screen=screen, **options)


def test_the_window_lives_through_a_whole_session_life_cycle(runtime, screen, tmp_path):
    runtime.set(extensions=HANDS + HEADLESS + VULKAN + EXTRAS, headset=False, hands="pinching")
    with live_window(screen, tmp_path, "--panel", "pinch") as app:
        app.expect("source: simulator")
        app.ui.see("notices", "headset")
        app.ui.click("pinch/monado")
        app.expect("thresholds: center 20 40")
        runtime.set(headset=True)
        app.expect("right pinch: press 1")
        app.ui.see("pinch", "interaction")
        presses = 1
        for loss, recovery in [
            ({"state": "visible"}, {"state": "focused"}),
            ({"state": "idle"}, {"state": "focused"}),
            ({"state": "loss_pending"}, {"state": "focused"}),
            ({"session_lost": True}, {"session_lost": False}),
            ({"instance_loss_pending": True}, {"instance_loss_pending": False}),
            ({"stopped": True}, {"stopped": False, "space_changes": 1}),
        ]:
            runtime.set(**loss)
            app.expect("right pinch: ended by focus")
            runtime.set(**recovery)
            if loss.keys() & {"instance_loss_pending", "stopped"}:
                app.ui.click("notices/Reconnect")
            presses += 1
            app.expect(f"right pinch: press {presses}")
        assert (app.latest("source"), app.latest("thresholds")) == ("live", "center 20 40")

        app.ui.key("5")
        app.ui.click("runtime/conforming to controller")
        eventually(lambda: "range conforming" in runtime.log)
        app.ui.click("runtime/controller")
        app.expect("right hand: inactive")
        app.ui.click("runtime/Copy as text")
        copied = eventually(lambda: screen.tool("xclip", "-o", "-selection", "clipboard")).decode()
        for fact in (
            "FAIL  hand active",
            "Scripted 1.2.3",
            "Space changes:",
            "XR_FB_hand_tracking_aim",
            "Sample rate:",
        ):
            assert fact in copied

        runtime.set(state="exiting")
        app.expect("interruption: Scripted closed the session")
        sessions = runtime.log.count("session vulkan_enable2")
        runtime.set(state="focused")
        time.sleep(2)
        assert runtime.log.count("session vulkan_enable2") == sessions, (
            "a runtime that asked us to leave is not started again"
        )
        app.ui.click("runtime/Reconnect")
        app.expect("session: FOCUSED")


@pytest.mark.parametrize(
    ("script", "arguments", "lines"),
    [
        ({"extensions": HANDS + VULKAN[:1]}, [], {"session vulkan_enable", "frame with 1 layers"}),
        ({}, ["--no-headset-view"], {"session headless"}),
        ({"extensions": HANDS + VULKAN}, ["--no-headset-view"], {"session vulkan_enable2"}),
        ({"refuses_graphics": True}, [], {"session headless"}),
        ({"vulkan_minor": 9}, [], {"session headless"}),
    ],
    ids=str,
)
def test_the_window_takes_the_best_session_on_offer(runtime, screen, tmp_path, script, arguments, lines):
    runtime.set(**script)
    with live_window(screen, tmp_path, *arguments) as app:
        app.expect("right hand: tracked")
    assert set(runtime.log) - {"frame with 0 layers", "instance"} == lines


def test_the_headset_goes_on_while_the_window_is_minimised_or_stalled(runtime, screen, tmp_path):
    def frames_pass(condition):
        start, started = len(runtime.log), time.monotonic()
        eventually(lambda: len(runtime.log) > start + 100, "headset frames")
        print(f"{condition}: {(len(runtime.log) - start) / (time.monotonic() - started):.1f} headset frames a second")

    with live_window(screen, tmp_path, validated=False) as app:
        app.expect("right hand: tracked")
        window = screen.window()
        frames_pass("shown")
        screen.tool("xdotool", "windowminimize", "--sync", window)
        frames_pass("minimised")
        screen.tool("xdotool", "windowactivate", "--sync", window)
        # With the X server stopped, the UI thread blocks in its next call to it.
        screen.server.send_signal(signal.SIGSTOP)
        try:
            time.sleep(1)
            logged = app.log
            runtime.set(hands="inactive")
            frames_pass("stalled")
            assert app.log == logged, "the UI thread was meant to be stalled"
        finally:
            screen.server.send_signal(signal.SIGCONT)
        app.expect("right hand: inactive")


@pytest.mark.long
def test_twenty_reconnections_leak_nothing(runtime, screen, tmp_path):
    with live_window(screen, tmp_path, validated=False) as app:
        usage = []
        for _ in range(24):
            app.expect("right hand: tracked")
            time.sleep(0.5)
            usage.append(app.resources())
            runtime.set(stopped=True)
            app.expect("session: NO SESSION")
            runtime.set(stopped=False)
            app.ui.click("notices/Reconnect")
    print(usage)
    assert usage[-1][1:] == usage[3][1:]
    assert IS_SANITIZED or min(used[0] for used in usage[-3:]) < max(used[0] for used in usage[3:6]) + 5
