"""The real window under Xvfb. Every App runs under Vulkan validation, which must stay silent."""

import json
import shutil
import time

import xdnd
from harness import OWN_HAND, App, eventually, report
from PIL import ImageChops
from screen import pixels_near
from test_rigs import edited_glb

VIEW = (0, 140, 535, 445)
PANEL = (720, 40, 1280, 720)
RIG_PANEL = (545, 40, 1280, 720)
PLOT = (80, 600, 715, 720)
RELEASE = (250, 189, 66)
CHOSEN = (84, 173, 255)


def open_window(screen, folder, *arguments):
    app = App(folder, "--size", "1280x720", *arguments, env=screen.env)
    screen.window()
    screen.move(300, 80)
    return app


def still_view(screen):
    def settled():
        before = screen.capture().crop(VIEW)
        time.sleep(0.4)
        return not ImageChops.difference(before, screen.capture().crop(VIEW)).getbbox() and before

    return eventually(settled, "the view to come to rest")


def test_joints_camera_and_thresholds_by_mouse_and_keys(screen, tmp_path):
    with open_window(screen, tmp_path, "--at", 0.3) as app:
        app.await_state("source", "simulator, paused")
        screen.click(*screen.find("Wrist", PANEL))
        app.expect("chosen: right wrist = RightHand")
        xs, ys = pixels_near(still_view(screen), CHOSEN, 25)
        assert len(xs) > 5, "the chosen joint is marked in the view"
        screen.click(20, 160)
        app.expect("chosen: right none = none")
        screen.click(xs.mean(), ys.mean() + VIEW[1])
        app.expect("chosen: right wrist = RightHand")

        for gesture in (
            lambda: screen.drag((360, 150), (460, 180)),
            lambda: screen.drag((360, 150), (300, 150), button=3),
            lambda: screen.tool("xdotool", "click", "--repeat", 3, 4),
            lambda: screen.key("f"),
        ):
            before = still_view(screen)
            gesture()
            eventually(lambda before=before: ImageChops.difference(before, screen.capture().crop(VIEW)).getbbox())

        _, ys = pixels_near(screen.capture().crop(PLOT).crop((300, 0, 600, 120)), RELEASE, 40)
        y = PLOT[1] + ys.mean()
        screen.drag((400, y), (400, y - 20))
        assert 55 < float(eventually(lambda: app.latest("thresholds").split()[2])) < 75
        screen.key("2")
        screen.click(*screen.find("ultraleap", PANEL))
        app.expect("thresholds: center 18 24")
        screen.key("space")
        app.expect("source: simulator")
        screen.key("ctrl+q")
        assert app.process.wait(20) == 0


def test_resizing_and_minimising(screen, tmp_path):
    with open_window(screen, tmp_path, "--source", "sim"):
        window = screen.window()
        for size in [(40, 30), (700, 790), (1400, 800)]:
            screen.tool("xdotool", "windowsize", window, *size)
            time.sleep(0.5)
        assert screen.find("Joints")[0] > 830
        screen.tool("xdotool", "windowminimize", "--sync", window)
        time.sleep(0.5)
        screen.tool("xdotool", "windowactivate", "--sync", window)
        screen.find("Joints")
        before = screen.capture().crop(VIEW)
        eventually(lambda: ImageChops.difference(before, screen.capture().crop(VIEW)).getbbox(), "the hands to move")


def test_files_open_by_dropping_and_from_the_menu_and_bad_ones_change_nothing(screen, tmp_path, simulated):
    model = tmp_path / "my hand.glb"
    shutil.copy(OWN_HAND, model)
    (tmp_path / "bad.csv").write_text("not a recording")
    (tmp_path / "bad.glb").write_bytes(OWN_HAND.read_bytes()[:500])
    with open_window(screen, tmp_path, simulated, "--at", 1) as app:
        app.await_state("source", "recording, paused")
        screen.find("simulated", (0, 40, 710, 75))
        xdnd.drop(screen.env["DISPLAY"], screen.window(), model)
        app.expect("model: my hand.glb")
        xdnd.drop(screen.env["DISPLAY"], screen.window(), tmp_path / "bad.glb")
        app.expect("error: .*bad.glb.*cut short.*")
        screen.click(*screen.find("File", (0, 0, 200, 40)))
        screen.click(*screen.find("Open", (0, 30, 300, 130)))
        screen.find("Cancel")
        screen.type("bad.csv")
        screen.key("Return")
        app.expect("error: .*bad.csv: line 1: no header.*")
        screen.find("header")
        assert (app.latest("model"), app.latest("source")) == ("my hand.glb", "recording, paused")

        edited_glb(OWN_HAND, model, lambda document: document["nodes"][0].update(name="Renamed"))
        app.expect("note: Reloaded my hand.glb.")
        screen.click(*screen.find("Wrist", PANEL))
        app.expect("chosen: right wrist = Renamed")


def test_a_rig_is_remapped_saved_and_repaired(screen, tmp_path):
    def rename(document):
        for index, name in enumerate(["Carpus", "Spare"]):
            document["nodes"][index]["name"] = name

    model = edited_glb(OWN_HAND, tmp_path / "glove.glb", rename)
    with open_window(screen, tmp_path, model, "--at", 0.3) as app:
        app.await_state("model", "glove.glb")
        screen.find("Fails", RIG_PANEL)
        screen.click(*screen.find("missing", RIG_PANEL))
        app.expect("chosen: right palm = none")
        screen.type("spa")
        x, y = screen.find("No", (680, 200, 1000, 400))
        screen.click(x, y + 22)
        app.expect("chosen: right palm = Spare")
        app.await_state("drawing", "stopped")
        screen.key("ctrl+z")
        app.expect("chosen: right palm = none")
        screen.key("ctrl+y")
        app.expect("chosen: right palm = Spare")

        xs, ys = pixels_near(still_view(screen), CHOSEN, 25)
        screen.key("ctrl+z")
        app.expect("chosen: right palm = none")
        screen.click(*screen.find("Pick", RIG_PANEL))
        screen.find("Click", RIG_PANEL)
        screen.click(xs.mean(), ys.mean() + VIEW[1])
        app.expect("chosen: right palm = Spare")

        screen.click(*screen.find("Carpus", (1035, 200, 1280, 400)))
        app.expect("chosen: right wrist = Carpus")
        screen.click(*screen.find("Weights", RIG_PANEL))
        eventually(lambda: len(pixels_near(screen.capture().crop(VIEW), (225, 205, 125), 35)[0]) > 500, "the weights")
        screen.click(*screen.find("Wiggle", RIG_PANEL))
        app.expect("source: wiggle")
        screen.click(*screen.find("Side", RIG_PANEL))
        screen.find("wanted", (0, 70, 540, 200))

        screen.click(*screen.find("Save", RIG_PANEL))
        screen.find("Cancel")
        screen.key("Return")
        app.expect("note: Saved the bone map as glove.map.json.")
        screen.click(*screen.find("Repair", RIG_PANEL))
        screen.click(*screen.find("repaired", RIG_PANEL))
        screen.find("Cancel")
        screen.key("Return")
        app.expect("note: Saved the repaired model as glove-fixed.glb.")
    assert json.loads((tmp_path / "glove.map.json").read_text())["hands"]["right"]["bones"]["palm"] == "Spare"
    assert report("rig", tmp_path / "glove-fixed.glb")["findings"] == []
