"""However the real window ends, work that the user has not saved is kept and offered, or the user is asked."""

import json
import shutil
import signal
import time

import pytest
import xdnd
from attach_support import client
from harness import OWN_HAND, App, eventually, read_csv, report, run
from test_repair import choose_bone
from test_rigs import edited_glb
from test_timeline import RIGHT_STRIP_Y, drag_with, x_of
from test_window import PANEL, RIG_PANEL, open_window

NOTICES = (0, 40, 540, 220)


def kept(folder, pattern="*.hands"):
    return sorted(path for place in ("data", "config") for path in (folder / place).rglob(pattern))


def markers_in(path):
    return [marker["text"] for marker in report("check", path)["markers"]]


def details_of(path, folder):
    run("convert", path, folder / "details.csv", "--force")
    return json.loads(read_csv(folder / "details.csv")[-1]["recording_details"])


def mark(screen, app, count=1):
    screen.key("m")
    app.expect(f"markers: {count}")


def quit_by_key(screen, app):
    screen.key("ctrl+q")
    assert app.process.wait(30) == 0


def hang_up(screen, app):
    app.process.send_signal(signal.SIGHUP)
    assert app.process.wait(30) == 0


def kill(screen, app):
    time.sleep(2)
    app.process.kill()
    app.process.wait()


def lose_the_surface(screen, app):
    screen.tool("xdotool", "windowclose", screen.window())
    app.process.wait(30)


def lose_the_display(screen, app):
    time.sleep(2)
    screen.server.kill()
    app.process.wait(30)


def unmap_the_palm(screen, app):
    x, y = screen.find("RightPalm", (660, 200, 1000, 640))
    screen.click(x, y)
    screen.click(*screen.find("No", (680, 200, 1000, 720)))
    app.expect("chosen: right palm = none")


@pytest.mark.parametrize("end", [quit_by_key, hang_up, kill, lose_the_surface, lose_the_display])
def test_every_ending_keeps_the_map_the_markers_and_the_settings(screen, tmp_path, end):
    model = shutil.copy(OWN_HAND, tmp_path / "glove.glb")
    app = App(tmp_path, "--size", "1280x720", model, "--at", 3, env=screen.env, validated=False)
    try:
        app.await_state("source", "simulator, paused")
        unmap_the_palm(screen, app)
        mark(screen, app)
        screen.key("4")
        screen.find("Compare", PANEL)
        end(screen, app)
    finally:
        app.process.kill()
    (take,), (bone_map,) = kept(tmp_path), kept(tmp_path, "*.map.json")
    assert report("check", take)["markers"] == [{"time_s": 3.0, "text": "Marker 1"}]
    assert "palm" not in report("rig", model, "--map", bone_map)["hands"]["right"]["bones"]
    assert json.loads((tmp_path / "config/handscope/settings.json").read_text())["layout"]["panel"] == "health"
    assert kept(tmp_path, "*.part") == []


def test_map_edits_are_offered_at_the_next_start_until_they_are_saved(screen, tmp_path):
    model = shutil.copy(OWN_HAND, tmp_path / "glove.glb")
    with open_window(screen, tmp_path, model, "--at", 0.3) as app:
        app.await_state("model", "glove.glb")
        unmap_the_palm(screen, app)
        quit_by_key(screen, app)
    with open_window(screen, tmp_path, "--source", "sim") as app:
        screen.find("glove.glb", NOTICES)
        screen.click(*screen.find("Restore", NOTICES))
        app.await_state("model", "glove.glb")
        screen.find("missing", RIG_PANEL)
        assert len(kept(tmp_path, "*.map.json")) == 1
        screen.click(*screen.find("Save", RIG_PANEL))
        screen.find("Cancel")
        screen.key("Return")
        app.expect("note: Saved the bone map as glove.map.json.")
    assert "palm" not in json.loads((tmp_path / "glove.map.json").read_text())["hands"]["right"]["bones"]
    assert kept(tmp_path, "glove*") == []


def test_map_edits_outlive_the_opening_of_another_model_and_undone_ones_are_not_kept(screen, tmp_path):
    glove, other = (shutil.copy(OWN_HAND, tmp_path / name) for name in ("glove.glb", "other.glb"))
    with open_window(screen, tmp_path, glove, "--at", 0.3) as app:
        app.await_state("model", "glove.glb")
        unmap_the_palm(screen, app)
        xdnd.drop(screen.env["DISPLAY"], screen.window(), other)
        app.expect("model: other.glb")
        choose_bone(screen, app, "index_proximal", "RightIndexProximal", "middleprox")
        eventually(lambda: len(kept(tmp_path, "*.map.json")) == 2)
        screen.key("ctrl+z")
        screen.click(*screen.find("Discard", NOTICES))
    assert kept(tmp_path, "*.map.json*") == []


def test_markers_and_labels_on_paused_live_hands_are_offered_at_the_next_start(runtime, screen, tmp_path):
    with open_window(screen, tmp_path, "--source", "xr", "--no-headset-view") as app:
        app.await_state("right hand", "tracked")
        time.sleep(1)
        screen.key("space")
        app.expect("source: live, paused")
        mark(screen, app)
        drag_with(screen, "ctrl", (300, RIGHT_STRIP_Y), (690, RIGHT_STRIP_Y))
        app.expect("labels: 1")
        screen.key("l")
        app.expect("source: live")
    with open_window(screen, tmp_path, "--source", "sim") as app:
        screen.click(*screen.find("Later", NOTICES))
    with open_window(screen, tmp_path, "--source", "sim") as app:
        screen.click(*screen.find("Restore", NOTICES))
        app.expect("source: recording")
        assert (app.expect("markers: (.*)")[1], app.expect("labels: (.*)")[1]) == ("1", "1")
    (take,) = kept(tmp_path, "*.hands*")
    assert report("check", take)["origin"] == "openxr"


def test_markers_on_a_replay_are_kept(runtime, screen, tmp_path):
    take = tmp_path / "take.hands"
    run("record", take, "--source", "sim", "--seconds", 2)
    game = client(tmp_path / "client.bin", until=tmp_path / "stop", sleep=11_000)
    with App(tmp_path, "attach", "--verbose", "--replay", take, "--loop", "--", *game, env=screen.env) as app:
        try:
            screen.window()
            screen.move(300, 80)
            screen.find("REPLAY", (0, 0, 1280, 45))
            mark(screen, app)
        finally:
            (tmp_path / "stop").touch()
        app.expect("The client is done.")
    (copy,) = kept(tmp_path)
    assert (markers_in(copy), report("check", copy)["frames"]) == (["Marker 1"], 180)


def test_a_save_that_fails_as_the_window_ends_costs_no_other_work(screen, simulated, tmp_path):
    with open_window(screen, tmp_path, simulated, "--at", 1) as app:
        app.await_state("source", "recording, paused")
        mark(screen, app)
        screen.key("ctrl+s")
        screen.find("Cancel")
        screen.type("/proc/nowhere.hands")
        # Stopped, so that the key and the request to end arrive together.
        app.process.send_signal(signal.SIGSTOP)
        screen.key("Return")
        app.process.send_signal(signal.SIGTERM)
        app.process.send_signal(signal.SIGCONT)
        assert app.process.wait(30) == 0
    assert "warning: /proc/nowhere.hands: cannot write" in app.log
    assert [markers_in(take) for take in kept(tmp_path)] == [["Marker 1"]]


def test_with_no_recordings_folder_markers_are_kept_beside_the_settings(screen, simulated, tmp_path):
    (tmp_path / "data").write_text("a file where the folder should be")
    with open_window(screen, tmp_path, simulated, "--at", 1) as app:
        app.await_state("source", "recording, paused")
        mark(screen, app)
    assert [markers_in(take) for take in kept(tmp_path)] == [["Marker 1"]]
    with open_window(screen, tmp_path, "--source", "sim") as app:
        screen.click(*screen.find("Restore", NOTICES))
        app.expect("markers: 1")


def test_with_no_folder_at_all_the_user_is_asked(screen, simulated, tmp_path):
    for name in ("data", "config"):
        (tmp_path / name).write_text("a file where the folder should be")
    with open_window(screen, tmp_path, simulated, "--at", 1) as app:
        app.await_state("source", "recording, paused")
        mark(screen, app)
        screen.key("alt+F4")
        screen.click(*screen.find("back", (300, 250, 1000, 500)))
        screen.click(*screen.find("Save", (0, 60, 100, 160)))
        screen.find("Cancel")
        screen.type(str(tmp_path / "mine.hands"))
        screen.key("Return")
        app.expect("note: Saved the markers and labels on simulated.csv as mine.hands.")
        mark(screen, app, 2)
        screen.key("ctrl+q")
        screen.click(*screen.find("anyway", (300, 250, 1000, 500)))
        assert app.process.wait(30) == 0
    assert markers_in(tmp_path / "mine.hands") == ["Marker 1"]
    assert '"text":"Marker 2"' in app.log


def test_two_windows_on_one_file_keep_both_sets(screen, tmp_path):
    take = tmp_path / "take.hands"
    run("record", take, "--source", "sim", "--seconds", 10)
    (tmp_path / "second").mkdir()

    def annotate(app, label_at):
        screen.key("m")
        app.expect("markers: [12]")
        drag_with(screen, "ctrl", (x_of(label_at, 10), RIGHT_STRIP_Y), (x_of(label_at + 1, 10), RIGHT_STRIP_Y))
        app.expect("labels: [12]")

    with open_window(screen, tmp_path, take, "--at", 1) as first:
        first.await_state("position", "1.000")
        with open_window(screen, tmp_path / "second", take, "--at", 2) as second:
            second.await_state("position", "2.000")
            time.sleep(0.5)
            annotate(second, 3)
        screen.tool("xdotool", "windowactivate", "--sync", screen.window())
        annotate(first, 6)
    details = details_of(take, tmp_path)
    assert [marker["time_ns"] for marker in details["markers"]] == [10**9, 2 * 10**9]
    assert [round(label["start_ns"] / 1e9) for label in details["labels"]["pinches"]] == [3, 6]
    assert kept(tmp_path) == []


def test_saving_a_two_hand_model_again_leaves_a_glove_that_came_after_it(rigs, screen, tmp_path):
    body = edited_glb(rigs["unreal-names-m2m"][0], tmp_path / "body.glb", lambda document: None)
    glove = shutil.copy(OWN_HAND, tmp_path / "glove.glb")
    with open_window(screen, tmp_path, body, glove, "--at", 0.3) as app:
        app.await_state("model", "glove.glb")
        edited_glb(rigs["unreal-names-m2m"][0], body, lambda document: document["asset"].update(generator="again"))
        app.expect("note: Reloaded body.glb.")
        screen.click(*screen.find("Left", RIG_PANEL))
        app.await_state("model", "body.glb")
        screen.click(*screen.find("Right", (545, 40, 800, 130)))
        app.expect("chosen: right .*")
        assert app.latest("model") == "glove.glb"
