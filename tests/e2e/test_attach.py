"""`handscope attach` on the scripted runtime, through the real OpenXR loader."""

import os
import random
import re
import shutil
import signal
import subprocess
import time
from pathlib import Path

import numpy as np
import pytest
from attach_support import (
    OFFSET,
    assert_replayed,
    assert_same_bits,
    attached,
    await_frames,
    client,
    frames_due,
    outcome,
    received,
    segments,
    start_attached,
    stored,
)
from conftest import HANDS, HEADLESS, VULKAN
from harness import BUILD, HANDSCOPE, IS_SANITIZED, ROOT, read_csv, refusal, run
from waiting import eventually

LAYER = BUILD / "layer/libhandscope_layer.so"
STEP = 11_111_111
LOCAL = ([0.3, 1.5, -0.2], [0, 0.28, 0, 0.96])
HEAD = ([0, 1.6, 0], [np.sin(np.radians(-12.5)), 0, 0, np.cos(np.radians(-12.5))])


@pytest.fixture
def got(tmp_path):
    return tmp_path / "client.bin"


@pytest.fixture(scope="module")
def quest(data):
    path = data / "recordings/quest-iwer-two-hands.csv"
    return path, stored(path)


@pytest.fixture(scope="module")
def short(tmp_path_factory):
    path = tmp_path_factory.mktemp("attach") / "short.csv"
    run("record", path, "--source", "sim", "--seconds", 0.5)
    return path, stored(path)


@pytest.mark.parametrize(
    ("hands", "name", "options"),
    [
        ("moving", "take.hands", {}),
        ("moving", "take.csv", {"space": "local"}),
        ("inactive_with_flags", "take.hands", {"offset": 1}),
        ("nan", "take.hands", {"space": "view"}),
    ],
)
def test_the_recording_is_what_the_client_got_and_would_get_without_the_layer(
    runtime, tmp_path, got, hands, name, options
):
    runtime.set(hands=hands, extensions=HANDS + HEADLESS + ["XR_EXT_hand_tracking_data_source"], controllers=True)
    options |= {"frames": 60, "step": STEP, "start": 10**12}
    report = attached("--record", tmp_path / name, "--", *client(got, **options))
    subprocess.run(client(tmp_path / "alone.bin", **options), check=True)
    assert got.read_bytes() == (tmp_path / "alone.bin").read_bytes()
    assert_same_bits(received(got), stored(tmp_path / name))
    assert (report["frames"], report["locate_calls"], report["dropped_samples"], report["warnings"]) == (60, 120, 0, [])
    assert report["space"].startswith(options.get("space", "stage").upper())
    assert ("moved by (1.000, 0.500, -2.000) m and turned by 73.7" in report["space"]) == ("offset" in options)
    assert all(step["ok"] for step in report["steps"]) == (hands == "moving")
    if hands == "moving":
        assert received(got)["velocities"]["v"].any() and (received(got)["source"] == 2).all()


@pytest.mark.parametrize(("state", "focused"), [("focused", "1"), ("visible", "0")])
def test_focus_space_and_head_are_recorded(runtime, tmp_path, got, state, focused):
    runtime.set(state=state)
    attached("--record", tmp_path / "take.csv", "--", *client(got, space="local", views=1, step=STEP))
    row = read_csv(tmp_path / "take.csv")[-52]
    assert (row["focused"], row["origin"], row["space"], row["head_flags"]) == (focused, "openxr", "local", "15")
    assert [float(row[f"head_p{axis}"]) for axis in "xyz"] == pytest.approx(HEAD[0], abs=1e-6)


@pytest.mark.parametrize(
    ("script", "options", "step", "detail", "remedy"),
    [
        (
            {},
            {"mistake": "no-extension"},
            "extension enabled",
            "never enabled .*, which is on offer",
            "xrCreateInstance",
        ),
        (
            {},
            {"mistake": "no-extension", "engine": "Godot Engine"},
            "extension enabled",
            "never",
            "xr/openxr/extensions",
        ),
        ({"extensions": HEADLESS}, {}, "extension enabled", "the runtime does not offer", "--replay"),
        ({"stopped": True}, {}, "instance created", "xrCreateInstance returned XR_ERROR_RUNTIME_FAILURE", "runtime"),
        ({"headset": False}, {}, "headset found", "XR_ERROR_FORM_FACTOR_UNAVAILABLE", "Connect"),
        ({"supports_hands": False}, {}, "system supports hands", "false", "Switch hand tracking on"),
        ({}, {"mistake": "no-session"}, "session running", "never created a session", "xrCreateSession"),
        ({}, {"mistake": "no-tracker"}, "tracker created", "never created a hand tracker", "xrCreateHandTrackerEXT"),
        ({"refuses_trackers": True}, {}, "tracker created", "XR_ERROR_FEATURE_UNSUPPORTED", "Switch hand tracking on"),
        ({"state": "visible"}, {}, "focused", "never saw", "dashboard"),
        ({}, {"mistake": "no-locate"}, "hand located and active", "never called xrLocateHandJointsEXT", "every frame"),
        ({}, {"mistake": "zero-time"}, "hand located and active", r"TIME_INVALID \(6 of 6", "predictedDisplayTime"),
        ({"locate_fails": True}, {}, "hand located and active", "XR_ERROR_RUNTIME_FAILURE", "Restart"),
        ({"hands": "inactive"}, {}, "hand located and active", "left inactive", "Put the controllers down"),
        ({"hands": "no_palm"}, {}, "joints valid", "20 of 26", "specification"),
    ],
)
def test_the_ladder_stops_at_the_mistake(runtime, got, script, options, step, detail, remedy):
    runtime.set(may_be_probed=True, **script)
    gives_up = script.keys() & {"stopped", "headset", "refuses_trackers"}
    # A client that gives up leaves its instance behind.
    env = {"ASAN_OPTIONS": "detect_leaks=0"} if gives_up else {}
    report = attached("--", *client(got, frames=3, **options), status=70 if gives_up else 0, env=env)
    *holding, failing = report["steps"]
    assert all(rung["ok"] for rung in holding) and not failing["ok"]
    assert failing["name"] == step and re.search(detail, failing["detail"]) and remedy in failing["remedy"]
    assert len(report["checklist"]) == (5 if "engine" in options else 0)


def test_the_text_report_leaves_stdout_and_the_status_to_the_program(runtime, tmp_path, got):
    done = run(
        "attach",
        "--no-window",
        "--record",
        tmp_path / "a.hands",
        "--",
        *client(got, status=7, engine="Godot"),
        status=7,
    )
    assert done.stdout == "The client is done.\n"
    assert "FAIL" not in done.stderr and "XRHandModifier3D" in done.stderr and "Wrote 20 live frames" in done.stderr
    assert "plain_client, exited with status 7" in done.stderr


def test_a_program_without_openxr_is_told_apart_and_leaves_no_file(tmp_path):
    report = attached("--record", tmp_path / "a.hands", "--", "sh", "-c", "kill -SEGV $$", status=128 + signal.SIGSEGV)
    assert [step["detail"] for step in report["steps"]] == ["the program never created an OpenXR instance"]
    assert report["output"] is None and "was not written" in report["warnings"][0]
    assert not list(tmp_path.iterdir())


def test_bad_input_is_refused_before_the_program_starts(tmp_path, short):
    touch = ["--", "touch", tmp_path / "started"]
    (tmp_path / "old.csv").write_text("precious")
    assert "no-such-game: cannot start the program" in refusal("attach", "--no-window", "--", "./no-such-game")
    assert "--force" in refusal("attach", "--no-window", "--record", tmp_path / "old.csv", *touch)
    assert "old.csv" in refusal("attach", "--no-window", "--replay", tmp_path / "old.csv", *touch)
    assert "input" in refusal("attach", "--no-window", "--replay", short[0], "--record", short[0], "--force", *touch)
    assert "--replay" in refusal("attach", "--no-window", "--loop", *touch)
    assert "--bogus: no such option" in refusal("attach", "--bogus", *touch)
    assert "PROGRAM" in refusal("attach", "--no-window")
    assert refusal("attach", *touch)
    assert [path.name for path in tmp_path.iterdir()] == ["old.csv"]


def test_the_program_gets_its_arguments_and_nothing_of_ours(tmp_path):
    words = ["--loop", "-h", "", "a b", "[x,y]", "--", "record", "手'\"$HOME"]
    assert run("attach", "--no-window", "--", "printf", "%s\\n", *words).stdout.splitlines() == words

    ours = {"LD_LIBRARY_PATH": f"/game/lib:{ROOT}/.deps/openxr/lib", "VK_DRIVER_FILES": f"{ROOT}/.deps/env/lvp.json"}
    listing = run("attach", "--no-window", "--", "env", "-0", env=ours | {"XDG_CONFIG_DIRS": "/mine"}).stdout
    seen = dict(entry.split("=", 1) for entry in listing.split("\0")[:-1])
    assert {name for name in seen if seen[name] != os.environ.get(name)} == {
        "LD_LIBRARY_PATH",
        "XDG_CONFIG_DIRS",
        "HANDSCOPE_WATCH",
    }
    assert (seen["LD_LIBRARY_PATH"], seen["XDG_CONFIG_DIRS"]) == ("/game/lib", f"{LAYER.parent}:/mine")
    assert not {"VK_DRIVER_FILES", "VK_ADD_LAYER_PATH"} & seen.keys()

    probe = "ls /proc/$$/fd; grep SigIgn /proc/$$/status"
    lines = run("attach", "--no-window", "--record", tmp_path / "a.csv", "--", "sh", "-c", probe).stdout.split()
    assert lines[:-2] == ["0", "1", "2"] and not int(lines[-1], 16) >> (signal.SIGPIPE - 1) & 1


def test_the_layer_needs_only_the_c_library_and_exports_only_its_entry_point():
    tools = ROOT / ".deps/env/x86_64-conda-linux-gnu/bin"
    dynamic = subprocess.check_output([tools / "readelf", "-d", LAYER], text=True)
    needed = set(re.findall(r"\(NEEDED\).*\[(.*)\]", dynamic))
    assert "libc.so.6" in needed and needed <= {"libc.so.6", "libm.so.6", "ld-linux-x86-64.so.2"}
    assert "PATH)" not in dynamic
    symbols = [
        line.split()[-2:] for line in subprocess.check_output([tools / "nm", "-D", LAYER], text=True).splitlines()
    ]
    assert [name for kind, name in symbols if kind not in "Uw"] == ["xrNegotiateLoaderApiLayerInterface"]
    assert all("@GLIBC_" in name for kind, name in symbols if kind == "U")


@pytest.mark.skipif(IS_SANITIZED, reason="instrumented builds have no benchmarks")
def test_a_locate_call_allocates_nothing():
    printed = subprocess.check_output([BUILD / "attach_bench"], text=True)
    assert re.findall(r"with (\d+) allocations", printed) == ["0", "0", "0"]


def test_an_installed_copy_finds_its_layer(runtime, tmp_path, got):
    home = tmp_path / "Handscope 手"
    (home / "bin").mkdir(parents=True)
    command = [shutil.copy(HANDSCOPE, home / "bin"), "attach", "--no-window", "--", *client(got)]
    assert "the OpenXR layer is neither in" in subprocess.run(command, capture_output=True, text=True).stderr
    install = [ROOT / ".deps/env/bin/cmake", "--install", BUILD / "app/layer", "--prefix", home]
    subprocess.run(install, check=True, stdout=subprocess.DEVNULL)
    assert re.search(r"Frames: +20", subprocess.run(command, capture_output=True, text=True, check=True).stderr)


@pytest.mark.parametrize("replays", [False, True])
def test_a_program_with_a_vulkan_frame_loop_and_more_extensions(runtime, tmp_path, short, replays):
    runtime.set(extensions=[*HANDS, *VULKAN, "XR_FB_hand_tracking_aim", "XR_EXT_hand_joints_motion_range"])
    inner, outer = tmp_path / "inner.csv", tmp_path / "outer.csv"
    game = ["env", *(f"{name}={value}" for name, value in os.environ.items() if name.startswith("VK_"))]
    game += [HANDSCOPE, "record", inner, "--seconds", 0.3, "--wait", 60]
    attached("--record", outer, *(["--replay", short[0], "--loop"] if replays else []), "--", *game)
    assert "frame with 0 layers" in runtime.log
    seen, given = ([{**row, "time_s": 0, "origin": 0} for row in read_csv(path)] for path in (inner, outer))
    seen, given = (
        [
            {name: cell for name, cell in row.items() if "head" not in name and name != "recording_details"}
            for row in rows
        ]
        for rows in (seen, given)
    )
    assert any(given[start : start + len(seen)] == seen for start in range(0, len(given), 52))
    assert seen[-52]["aim_pinch"] == ("" if replays else "0.25")


def test_several_instances_and_processes(runtime, tmp_path, got):
    attached("--record", tmp_path / "take.hands", "--", *client(got, instances=3, frames=5))
    assert_same_bits(received(got), stored(tmp_path / "take.hands"))
    both = ["sh", "-c", '"$0" out=/dev/null frames=50 & "$0" out=/dev/null frames=50; wait', client(got)[0]]
    report = attached("--", *both)
    left_out = sum(int(line.split()[0]) for line in report["warnings"] if "second space or instance" in line)
    assert 50 <= report["frames"] <= 200 - left_out <= 2 * report["frames"]
    assert all(step["ok"] for step in report["steps"])


def test_samples_that_a_stalled_inspector_misses_are_counted(runtime, tmp_path, got):
    stall = 'kill -STOP $PPID; "$@"; kill -CONT $PPID'
    report = attached("--", "sh", "-c", stall, "sh", *client(got, frames=2100, step=STEP))
    assert len(received(got)) == 2100
    assert report["dropped_samples"] > 0 and 2 * report["frames"] + report["dropped_samples"] == 4200
    assert report["warnings"] == [
        f"{report['dropped_samples']} samples were dropped, because the inspector fell behind the program"
    ]


@pytest.mark.parametrize("script", [{}, {"extensions": HEADLESS}, {"supports_hands": False, "refuses_trackers": True}])
def test_replay_gives_the_quest_recording_with_its_loss(runtime, tmp_path, got, quest, script):
    runtime.set(may_be_probed=True, **script)
    path, recording = quest
    report = attached("--replay", path, "--", *client(got, frames=800, step=STEP))
    answers = received(got)
    during = answers["time"][:, 0] - answers["time"][0, 0] <= recording["time"][-1, 0]
    assert_replayed(answers[during], frames_due(recording, answers[during]))
    lost = np.flatnonzero(answers["active"][:500, 0] == 0) * STEP / 1e9
    assert (lost[lost > 2][0], lost[-1]) == pytest.approx((3.76, 4.76), abs=0.03)
    assert not answers[-20:]["active"].any() and not answers[-20:]["joints"]["flags"].any()
    assert report["origin"] == "replay" and report["warnings"] == [] and all(step["ok"] for step in report["steps"])


@pytest.mark.parametrize(
    ("script", "flags", "options", "origins"),
    [
        ({}, [], {"space": "local"}, [LOCAL]),
        ({}, [], {"space": "view"}, [HEAD]),
        ({}, [], {"offset": 1}, [OFFSET]),
        ({}, [], {"space": "local", "offset": 1}, [LOCAL, OFFSET]),
        ({"stage": False}, [], {"space": "local"}, [([0, 1.6, 0], [0, 0, 0, 1])]),
        ({}, ["--replay-space", "local"], {"space": "local", "offset": 1}, [OFFSET]),
        ({}, ["--replay-space", "other"], {"space": "view"}, []),
    ],
)
def test_replay_is_placed_in_the_space_that_the_client_asks_for(runtime, got, short, script, flags, options, origins):
    runtime.set(local_origin=LOCAL[0] + LOCAL[1], **script)
    attached("--replay", short[0], *flags, "--", *client(got, frames=30, step=STEP, **options))
    assert_replayed(received(got), frames_due(short[1], received(got)), *origins)


@pytest.mark.parametrize("name", ["take.hands", "take.csv"])
def test_a_take_from_a_space_with_an_offset_is_replayed_where_it_was(runtime, tmp_path, got, name):
    runtime.set(local_origin=LOCAL[0] + LOCAL[1])
    take, options = tmp_path / name, {"frames": 5, "step": STEP}
    attached("--record", take, "--", *client(got, space="local", offset=1, **options))
    attached("--replay", take, "--", *client(got, space="local", offset=1, **options))
    assert_replayed(received(got), stored(take))
    attached("--replay", take, "--", *client(got, space="stage", **options))
    assert_replayed(stored(take), received(got), LOCAL, OFFSET)


def test_replay_gives_no_hand_in_a_space_that_cannot_be_located_and_refuses_bad_calls(runtime, got, short):
    runtime.set(spaces_lost=True)
    attached("--replay", short[0], "--", *client(got, space="local", frames=2))
    assert len(received(got)) == 2 and not received(got)["active"].any() and not received(got)["joints"]["flags"].any()
    report = attached("--replay", short[0], "--", *client(got, mistake="few-joints", frames=2))
    assert "exactly 26 joints" in report["steps"][-1]["remedy"] and (received(got)["result"] == -1).all()


def test_lockstep_loops_the_same_frames_at_any_pace_and_the_file_says_replay(runtime, tmp_path, got, short):
    path, recording = short
    out = tmp_path / "again.csv"
    for pace in ({"sleep": 2500}, {"step": 10**9}):
        attached(
            "--replay", path, "--lockstep", "--loop", "--record", out, "--force", "--", *client(got, frames=100, **pace)
        )
        wanted = recording[np.arange(100) % len(recording)]
        assert_replayed(received(got), wanted)
        assert received(got)["velocities"].tobytes() == wanted["velocities"].tobytes()
    assert {row["origin"] for row in read_csv(out)} == {"replay"}


def peak_memory_mb(recording):
    probe = '"$@" >/dev/null; grep VmHWM /proc/$PPID/status'
    game = client("/dev/null", frames=1500, step=10**9)
    printed = run(
        "attach", "--no-window", "--replay", recording, "--", "sh", "-c", probe, "sh", *game, "sleep=1000"
    ).stdout
    return int(printed.split()[1]) / 1024


@pytest.mark.long
def test_replay_takes_no_more_memory_for_a_longer_recording(runtime, tmp_path):
    for seconds in (100, 1000):
        run("record", tmp_path / f"{seconds}.hands", "--source", "sim", "--seconds", seconds)
    peaks = [peak_memory_mb(tmp_path / f"{seconds}.hands") for seconds in (100, 1000)]
    print(peaks)
    assert IS_SANITIZED or peaks[1] < peaks[0] + 10


def test_the_channel_is_private_and_a_termination_request_completes_the_recording(runtime, tmp_path, got):
    inspector = start_attached("--record", tmp_path / "take.csv", "--", *client(got, until=tmp_path / "stop"))
    try:
        await_frames(got, 5)
        (address,) = re.findall(r"(\d+) +/SYSV", Path(f"/proc/{inspector.pid}/maps").read_text())
        assert int(segments()[address]["perms"], 8) & 0o777 == 0o600
        assert not [file for file in Path(f"/proc/{inspector.pid}/fd").iterdir() if "socket" in os.readlink(file)]
        inspector.terminate()
        assert inspector.wait(60) == 130
    finally:
        (tmp_path / "stop").touch()
    report, errors = outcome(inspector)
    assert report["exit_status"] is None and "plays on" in report["warnings"][0] and "The client is done." in errors
    assert_same_bits(received(got)[: report["frames"] - 1], stored(tmp_path / "take.csv")[:-1])


def kill_one_side(folder, victim, replay, delay):
    folder.mkdir()
    (temporary := folder / "tmp").mkdir()
    got, take, pid_file = folder / "client.bin", folder / "take.hands", folder / "pid"
    game = [
        "sh",
        "-c",
        f'echo $$ $HANDSCOPE_WATCH $HANDSCOPE_REPLAY >{pid_file}; exec "$@"',
        "sh",
        *client(got, until=folder / "stop", step=STEP, sleep=300),
    ]
    shared_before = set(os.listdir("/dev/shm"))
    env = {"TMPDIR": str(temporary), "SQLITE_TMPDIR": str(temporary), "XDG_RUNTIME_DIR": str(temporary)}
    inspector = start_attached(
        "--record", take, *(["--replay", replay, "--loop"] if replay else []), "--", *game, env=env
    )
    try:
        while not (pid_file.exists() and pid_file.read_text()):
            assert inspector.poll() is None
            time.sleep(0.001)
        pid, address = pid_file.read_text().split()
        assert address in segments()
        time.sleep(delay)
        if victim == "inspector":
            inspector.kill()
            inspector.wait()
            await_frames(got, 20)
        else:
            os.kill(int(pid), signal.SIGKILL)
    finally:
        (folder / "stop").touch()
    report, errors = outcome(inspector)
    answers = received(got)
    if victim == "inspector":
        assert errors == "The client is done.\n" and (answers["result"] == 0).all()
    else:
        assert inspector.returncode == report["exit_status"] == 128 + signal.SIGKILL
        # It may have died between getting an answer and writing it down.
        assert report["frames"] - len(answers) in (0, 1)
        if len(answers):
            assert_same_bits(answers, stored(take)[: len(answers)])
    eventually(lambda: address not in segments(), "the shared memory to go")
    assert not list(temporary.iterdir()) and set(os.listdir("/dev/shm")) <= shared_before


@pytest.mark.parametrize("times", [2, pytest.param(50, marks=pytest.mark.long)])
@pytest.mark.parametrize("victim", ["inspector", "game"])
def test_killing_one_side_harms_nothing(runtime, tmp_path, short, victim, times):
    chance = random.Random(7)
    for attempt in range(times):
        delay = chance.uniform(0, 0.02 if attempt % 4 == 2 else 0.25)
        kill_one_side(tmp_path / str(attempt), victim, short[0] if attempt % 2 else None, delay)


@pytest.mark.long
def test_a_kill_while_starting_leaves_no_shared_memory():
    chance, before = random.Random(7), segments().keys()
    for _ in range(1500):
        inspector = start_attached("--", "true")
        time.sleep(chance.uniform(0, 0.02))
        inspector.kill()
        outcome(inspector)
    eventually(
        lambda: not [row for address, row in segments().items() if address not in before and row["nattch"] == "0"]
    )


def test_a_kill_before_the_first_frame_leaves_no_file_and_a_late_failure_is_told(runtime, tmp_path, got):
    (folder := tmp_path / "takes").mkdir()
    run("attach", "--no-window", "--record", folder / "a.hands", "--", "sh", "-c", "kill -KILL $PPID", status=-9)
    assert not list(folder.iterdir())
    game = ["sh", "-c", f'rmdir {folder}; exec "$@" >/dev/null', "sh", *client(got)]
    assert "a.hands" in refusal("attach", "--no-window", "--record", folder / "a.hands", "--", *game)
