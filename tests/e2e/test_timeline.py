"""The timeline, recording and the Health panel, in the real window."""

import json
import time

from harness import eventually, read_csv, report, run
from test_recordings import write_csv
from test_window import PANEL, open_window

TRANSPORT = (0, 480, 715, 516)
RULER_Y, RIGHT_STRIP_Y = 528, 570


def x_of(seconds, length):
    return 80 + 626 * seconds / length


def drag_with(screen, key, start, end):
    screen.tool("xdotool", "keydown", key)
    screen.drag(start, end)
    screen.tool("xdotool", "keyup", key)


def test_a_live_fault_is_caught_by_pausing_and_saved(screen, runtime, tmp_path):
    with open_window(screen, tmp_path, "--source", "xr", "--no-headset-view", "--panel", "health") as app:
        app.await_state("session", "FOCUSED")
        screen.click(*screen.find("Record", (1000, 0, 1280, 40)))
        recording = app.expect("recording to: (.+)")[1]
        screen.key("m")
        app.expect("markers: 1")
        runtime.set(state="visible")
        screen.find("tracking", PANEL)
        runtime.set(state="focused")
        app.await_state("session", "FOCUSED")
        screen.click(*screen.find("tracking", PANEL))
        app.expect("source: live, paused")
        lost_at = float(app.expect("position: (.+)")[1])
        screen.find("past", (0, 40, 710, 80))
        screen.key("ctrl+s")
        screen.find("Cancel")
        screen.key("Return")
        app.expect("note: Saved .* s as .*moment.hands")
        screen.click(*screen.find("Go", (0, 40, 200, 80)))
        app.expect("source: live")
        screen.key("r")
        app.expect("note: Saved .* s as .*hands-.*")
    moment, whole = report("check", tmp_path / "moment.hands"), report("check", recording)
    assert any(f["code"] == "tracking-loss" and abs(f["start_s"] - lost_at) < 0.002 for f in moment["findings"])
    assert [len(one["markers"]) for one in (moment, whole)] == [1, 1]
    assert [one["origin"] for one in (moment, whole)] == ["openxr"] * 2
    assert whole["facts"]["Runtime"].startswith("Scripted")


def test_a_recording_is_scrubbed_labelled_marked_and_cut(screen, tmp_path):
    take = tmp_path / "take.hands"
    run("record", take, "--source", "sim", "--seconds", 10)
    with open_window(screen, tmp_path, take, "--at", 0) as app:
        app.await_state("position", "0.000")
        screen.click(x_of(5, 10), RULER_Y + 32)
        at = float(app.expect(r"position: ([45]\..+)")[1])
        screen.key("Right")
        assert round(90 * (float(app.expect("position: (.+)")[1]) - at)) == 1
        screen.key("m")
        app.expect("markers: 1")
        screen.drag((x_of(at, 10), RULER_Y), (x_of(at, 10), RULER_Y), button=3)
        screen.find("Remove", (300, 300, 715, 720))
        screen.type("50% ##odd")
        screen.key("Return")
        drag_with(screen, "ctrl", (x_of(2.5, 10), RIGHT_STRIP_Y), (x_of(4, 10), RIGHT_STRIP_Y))
        app.expect("labels: 1")
        drag_with(screen, "shift", (x_of(2, 10), RULER_Y), (x_of(6, 10), RULER_Y))
        app.expect(r"selection: [12]\.\d+ [56]\.\d+")
        screen.click(*screen.find("Save", TRANSPORT))
        screen.find("Cancel")
        screen.type("part.csv")
        screen.key("Return")
        app.expect("note: Saved 4.0 s as .*part.csv")
        screen.click(*screen.find("Pinch", TRANSPORT))
        screen.click(*screen.find("Radius", (440, 200, 715, 720)))
        screen.find("index", (80, 595, 400, 625))
    assert [marker["text"] for marker in report("check", take)["markers"]] == ["50% ##odd"]
    details = json.loads(read_csv(tmp_path / "part.csv")[-1]["recording_details"])
    label = details["labels"]["pinches"][0]
    assert (label["hand"], round(label["start_ns"] / 1e9, 1), round(label["end_ns"] / 1e9, 1)) == ("right", 0.5, 2.0)
    assert round(details["markers"][0]["time_ns"] / 1e9) == 3


def test_a_finding_jumps_to_its_time_and_joint_and_two_recordings_compare(screen, tmp_path, simulated):
    rows = read_csv(simulated)
    for row in rows:
        if (row["hand"], row["joint"]) == ("left", "ring_distal") and 6 <= float(row["time_s"]) < 6.03:
            row["radius"] = "-1"
    with open_window(screen, tmp_path, write_csv(tmp_path / "faulty.csv", rows), simulated) as app:
        app.expect("compared: simulated.csv")
        screen.find("bad-radius", PANEL)
        screen.click(*screen.find("Findings", PANEL))
        screen.click(*screen.find("Impossible", PANEL))
        app.await_state("position", "6.000")
        app.await_state("chosen", "left ring_distal = LeftRingDistal")
        screen.key("m")
        app.expect("markers: 1")
    kept = app.expect("handscope: your markers and labels are kept in (.+)")[1]
    assert report("check", kept)["markers"] == [{"time_s": 6.0, "text": "Marker 1"}]


def test_the_window_remembers_and_leaves_a_broken_settings_file_alone(screen, tmp_path, simulated):
    stored = tmp_path / "config/handscope/settings.json"
    with open_window(screen, tmp_path, simulated, "--at", 1) as app:
        app.await_state("source", "recording, paused")
        screen.click(*screen.find("Left", PANEL))
        app.expect("chosen: left .*")
        screen.key("4")
        screen.find("Compare", PANEL)
    with open_window(screen, tmp_path, "--source", "sim") as app:
        app.expect("chosen: left .*")
        screen.find("Compare", PANEL)
        screen.click(*screen.find("File", (0, 0, 200, 40)))
        screen.click(*screen.find("Recent", (0, 30, 300, 150)))
        screen.click(*screen.find("simulated.", (200, 40, 600, 120)))
        app.expect("source: recording")
    stored.write_text("{oops")
    with open_window(screen, tmp_path, "--source", "sim") as app:
        app.expect("error: .*settings.json.*defaults are used.*")
    assert stored.read_text() == "{oops"


def test_a_paused_window_draws_nothing_even_with_a_session_running(screen, runtime, tmp_path):
    with open_window(screen, tmp_path, "--source", "xr", "--no-headset-view") as app:
        app.await_state("right hand", "tracked")
        screen.key("space")
        app.expect("source: live, paused")
        eventually(lambda: app.latest("drawing") == "stopped", "the drawing to stop")
        count = app.log.count("drawing:")
        time.sleep(1)
        assert app.log.count("drawing:") == count
        screen.move(200, 200)
        eventually(lambda: app.log.count("drawing:") > count, "input to wake the window")
