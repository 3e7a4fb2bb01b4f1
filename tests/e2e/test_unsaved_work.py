"""However the real window ends, work that the user has not saved is kept and offered, or the user is asked."""

import json
import shutil
import signal
import time

import pytest
import xdnd
from attach_support import client
from harness import OWN_HAND, App, read_csv, report, run
from test_repair import choose_bone
from test_rigs import edited_glb
from test_window import open_window
from waiting import eventually


def kept(folder, pattern="*.hands"):
    return sorted(path for place in ("data", "config") for path in (folder / place).rglob(pattern))


def markers_in(path):
    return [marker["text"] for marker in report("check", path)["markers"]]


def details_of(path, folder):
    run("convert", path, folder / "details.csv", "--force")
    return json.loads(read_csv(folder / "details.csv")[-1]["recording_details"])


def mark(app, count=1):
    app.ui.key("m")
    app.expect(f"markers: {count}")


def quit_by_key(screen, app):
    app.ui.key("ctrl+q")
    assert app.process.wait(30) == 0


def hang_up(screen, app):
    app.process.send_signal(signal.SIGHUP)
    assert app.process.wait(30) == 0


# These end the process on the spot. It writes its settings once a second.
def kill(screen, app):
    time.sleep(2)
    app.process.kill()
    app.process.wait()


def lose_the_surface(screen, app):
    time.sleep(2)
    screen.tool("xdotool", "windowclose", screen.window())
    app.process.wait(30)


def lose_the_display(screen, app):
    time.sleep(2)
    screen.server.kill()
    app.process.wait(30)


def unmap_the_palm(app):
    app.ui.click("rig/bone of palm")
    app.ui.click("bone menu/No bone")
    app.expect("chosen: right palm = none")


@pytest.mark.parametrize("end", [quit_by_key, hang_up, kill, lose_the_surface, lose_the_display])
def test_every_ending_keeps_the_map_the_markers_and_the_settings(screen, tmp_path, end):
    model = shutil.copy(OWN_HAND, tmp_path / "glove.glb")
    app = App(tmp_path, "--size", "1280x720", model, "--at", 3, screen=screen, validated=False)
    try:
        app.await_state("source", "simulator, paused")
        unmap_the_palm(app)
        mark(app)
        app.ui.key("4")
        app.ui.find("health/Compare")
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
        unmap_the_palm(app)
        quit_by_key(screen, app)
    with open_window(screen, tmp_path, "--source", "sim") as app:
        app.ui.see("notices", "glove.glb")
        app.ui.click("notices/Restore")
        app.await_state("model", "glove.glb")
        app.ui.click("tabs/Rig")
        eventually(lambda: app.ui.find("rig/bone of palm").text == "missing", "the restored map")
        assert len(kept(tmp_path, "*.map.json")) == 1
        app.ui.click("rig/Save map")
        app.ui.answer_dialog()
        app.expect("note: Saved the bone map as glove.map.json.")
    assert "palm" not in json.loads((tmp_path / "glove.map.json").read_text())["hands"]["right"]["bones"]
    assert kept(tmp_path, "glove*") == []


def test_map_edits_outlive_the_opening_of_another_model_and_undone_ones_are_not_kept(screen, tmp_path):
    glove, other = (shutil.copy(OWN_HAND, tmp_path / name) for name in ("glove.glb", "other.glb"))
    with open_window(screen, tmp_path, glove, "--at", 0.3) as app:
        app.await_state("model", "glove.glb")
        unmap_the_palm(app)
        xdnd.drop(screen.env["DISPLAY"], screen.window(), other)
        app.expect("model: other.glb")
        choose_bone(app, "index_proximal", "RightMiddleProximal")
        eventually(lambda: len(kept(tmp_path, "*.map.json")) == 2)
        app.ui.key("ctrl+z")
        app.ui.click("notices/Discard")
    assert kept(tmp_path, "*.map.json*") == []


def test_markers_and_labels_on_paused_live_hands_are_offered_at_the_next_start(runtime, screen, tmp_path):
    with open_window(screen, tmp_path, "--source", "xr", "--no-headset-view") as app:
        app.await_state("right hand", "tracked")
        time.sleep(1.5)
        app.ui.key("space")
        app.expect("source: live, paused")
        mark(app)
        app.ui.drag(app.ui.time_at(0.3, "right"), app.ui.time_at(1, "right"), key="ctrl")
        app.expect("labels: 1")
        app.ui.key("l")
        app.expect("source: live")
    with open_window(screen, tmp_path, "--source", "sim") as app:
        app.ui.click("notices/Later")
    with open_window(screen, tmp_path, "--source", "sim") as app:
        app.ui.click("notices/Restore")
        app.expect("source: recording")
        assert (app.expect("markers: (.*)")[1], app.expect("labels: (.*)")[1]) == ("1", "1")
    (take,) = kept(tmp_path, "*.hands*")
    assert report("check", take)["origin"] == "openxr"


def test_markers_on_a_replay_are_kept(runtime, screen, tmp_path):
    take = tmp_path / "take.hands"
    run("record", take, "--source", "sim", "--seconds", 2)
    game = client(tmp_path / "client.bin", until=tmp_path / "stop", sleep=11_000)
    with App(tmp_path, "attach", "--verbose", "--replay", take, "--loop", "--", *game, screen=screen) as app:
        try:
            screen.window()
            app.ui.move(300, 80)
            app.ui.see("status", "REPLAY")
            mark(app)
        finally:
            (tmp_path / "stop").touch()
        app.expect("The client is done.")
    (copy,) = kept(tmp_path)
    assert (markers_in(copy), report("check", copy)["frames"]) == (["Marker 1"], 180)


def test_a_save_that_fails_as_the_window_ends_costs_no_other_work(screen, simulated, tmp_path):
    slow = tmp_path / "slow.csv"
    run("record", slow, "--source", "sim", "--seconds", 200)
    with open_window(screen, tmp_path, simulated, "--at", 1) as app:
        app.await_state("source", "recording, paused")
        mark(app)
        app.ui.key("ctrl+s")
        app.ui.find("dialog/Cancel")
        app.ui.type("/proc/nowhere.hands")
        # The save waits behind these loads, so it fails only after the request to end.
        for _ in range(40):
            xdnd.drop(screen.env["DISPLAY"], screen.window(), slow)
        app.ui.answer_dialog()
        app.process.send_signal(signal.SIGTERM)
        assert app.process.wait(30) == 0
    assert "warning: /proc/nowhere.hands: cannot write" in app.log
    assert [markers_in(take) for take in kept(tmp_path)] == [["Marker 1"]]


def test_with_no_recordings_folder_markers_are_kept_beside_the_settings(screen, simulated, tmp_path):
    (tmp_path / "data").write_text("a file where the folder should be")
    with open_window(screen, tmp_path, simulated, "--at", 1) as app:
        app.await_state("source", "recording, paused")
        mark(app)
    assert [markers_in(take) for take in kept(tmp_path)] == [["Marker 1"]]
    with open_window(screen, tmp_path, "--source", "sim") as app:
        app.ui.click("notices/Restore")
        app.expect("markers: 1")


def test_with_no_folder_at_all_the_user_is_asked(screen, simulated, tmp_path):
    for name in ("data", "config"):
        (tmp_path / name).write_text("a file where the folder should be")
    with open_window(screen, tmp_path, simulated, "--at", 1) as app:
        app.await_state("source", "recording, paused")
        mark(app)
        app.ui.key("alt+F4")
        app.ui.click("question/Go back")
        app.ui.click("notices/Save as...")
        app.ui.answer_dialog(tmp_path / "mine.hands")
        app.expect("note: Saved the markers and labels on simulated.csv as mine.hands.")
        mark(app, 2)
        app.ui.key("ctrl+q")
        app.ui.click("question/Quit anyway")
        assert app.process.wait(30) == 0
    assert markers_in(tmp_path / "mine.hands") == ["Marker 1"]
    assert '"text":"Marker 2"' in app.log


def test_two_windows_on_one_file_keep_both_sets(screen, tmp_path):
    take = tmp_path / "take.hands"
    run("record", take, "--source", "sim", "--seconds", 10)
    (tmp_path / "second").mkdir()

    def annotate(app, label_at, labels):
        app.ui.key("m")
        app.expect("markers: [12]")
        app.ui.drag(app.ui.time_at(label_at, "right"), app.ui.time_at(label_at + 1, "right"), key="ctrl")
        app.await_state("labels", labels)

    with open_window(screen, tmp_path, take, "--at", 1) as first:
        first.await_state("position", "1.000")
        with open_window(screen, tmp_path / "second", take, "--at", 2) as second:
            second.await_state("position", "2.000")
            time.sleep(0.5)
            annotate(second, 3, "1")
        screen.tool("xdotool", "windowactivate", "--sync", screen.window())
        annotate(first, 6, "2")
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
        app.ui.click("rig/Left")
        app.await_state("model", "body.glb")
        app.ui.click("rig/Right")
        app.expect("chosen: right .*")
        assert app.latest("model") == "glove.glb"
