"""The timeline, recording and the Health panel, in the real window."""

import json
import time

from harness import read_csv, report, run
from test_recordings import write_csv
from test_window import open_window
from waiting import eventually


def test_a_live_fault_is_caught_by_pausing_and_saved(screen, runtime, tmp_path):
    with open_window(screen, tmp_path, "--source", "xr", "--no-headset-view", "--panel", "health") as app:
        app.await_state("session", "FOCUSED")
        app.ui.click("status/Record")
        recording = app.expect("recording to: (.+)")[1]
        app.ui.key("m")
        app.expect("markers: 1")
        runtime.set(state="visible")
        app.ui.see("health", "tracking-loss")
        runtime.set(state="focused")
        app.await_state("session", "FOCUSED")
        app.ui.click("health/tracking-loss")
        app.expect("source: live, paused")
        lost_at = float(app.expect("position: (.+)")[1])
        app.ui.see("notices", "past")
        app.ui.key("ctrl+s")
        app.ui.answer_dialog()
        app.expect("note: Saved .* s as .*moment.hands")
        app.ui.click("notices/Go live")
        app.expect("source: live")
        app.ui.key("r")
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
        app.ui.click_at(app.ui.time_at(5, "right"))
        at = float(app.expect(r"position: ([45]\..+)")[1])
        app.ui.key("Right")
        assert round(90 * (float(app.expect("position: (.+)")[1]) - at)) == 1
        app.ui.key("m")
        app.expect("markers: 1")
        app.ui.click_at(app.ui.time_at(at), button=3)
        app.ui.find("timeline/Remove the marker")
        app.ui.type("50% ##odd", "Return")
        eventually(lambda: not app.ui.get("timeline/Remove the marker"), "the menu to close")
        app.ui.drag(app.ui.time_at(2.5, "right"), app.ui.time_at(4, "right"), key="ctrl")
        app.expect("labels: 1")
        app.ui.drag(app.ui.time_at(2), app.ui.time_at(6), key="shift")
        app.expect(r"selection: [12]\.\d+ [56]\.\d+")
        app.ui.click("timeline/Save...")
        app.ui.answer_dialog("part.csv")
        app.expect("note: Saved 4.0 s as .*part.csv")
        app.ui.click("timeline/plot")
        app.ui.click("timeline/Radius")
        app.ui.see("timeline", "index tip")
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
        app.ui.see("health", "bad-radius")
        app.ui.click("health/Findings")
        app.ui.see("health", "Impossible")
        app.ui.click("health/bad-radius")
        app.await_state("position", "6.000")
        app.await_state("chosen", "left ring_distal = LeftRingDistal")
        app.ui.key("m")
        app.expect("markers: 1")
    kept = app.expect("handscope: your markers and labels are kept in (.+)")[1]
    assert report("check", kept)["markers"] == [{"time_s": 6.0, "text": "Marker 1"}]


def test_the_window_remembers_and_leaves_a_broken_settings_file_alone(screen, tmp_path, simulated):
    stored = tmp_path / "config/handscope/settings.json"
    with open_window(screen, tmp_path, simulated, "--at", 1) as app:
        app.await_state("source", "recording, paused")
        app.ui.click("joints/Left")
        app.expect("chosen: left .*")
        app.ui.key("4")
        app.ui.find("health/Compare")
    with open_window(screen, tmp_path, "--source", "sim") as app:
        app.expect("chosen: left .*")
        app.ui.find("health/Compare")
        app.ui.click("menu/File")
        app.ui.move(*app.ui.find("menu/Recent").centre)
        app.ui.click("menu/simulated.csv")
        app.expect("source: recording")
    stored.write_text("{oops")
    with open_window(screen, tmp_path, "--source", "sim") as app:
        app.expect("error: .*settings.json.*defaults are used.*")
    assert stored.read_text() == "{oops"


def test_a_paused_window_draws_nothing_even_with_a_session_running(screen, runtime, tmp_path):
    with open_window(screen, tmp_path, "--source", "xr", "--no-headset-view") as app:
        app.await_state("right hand", "tracked")
        app.ui.key("space")
        app.expect("source: live, paused")
        eventually(lambda: app.latest("drawing") == "stopped", "the drawing to stop")
        count = app.log.count("drawing:")
        time.sleep(1)
        assert app.log.count("drawing:") == count
        app.ui.move(200, 200)
        eventually(lambda: app.log.count("drawing:") > count, "input to wake the window")
