"""The real window under Xvfb. Every App runs under Vulkan validation, which must stay silent."""

import json
import shutil
import time

import xdnd
from harness import OWN_HAND, App, report
from PIL import ImageChops
from screen import pixels_near, read_text
from test_rigs import edited_glb
from waiting import eventually

CHOSEN = (84, 173, 255)


def open_window(screen, folder, *arguments):
    app = App(folder, "--size", "1280x720", *arguments, screen=screen)
    screen.window()
    app.ui.move(300, 80)
    return app


def picture(screen, app):
    """The 3D view, without the labels and buttons at its edges."""
    left, top, right, bottom = app.ui.find("view/scene").box
    return screen.capture().crop((left, top + 66, right, bottom - 30))


def still_picture(screen, app):
    def settled():
        before = picture(screen, app)
        time.sleep(0.4)
        return not differs(before, picture(screen, app)) and before

    return eventually(settled, "the view to come to rest")


def differs(before, after):
    return before.size != after.size or ImageChops.difference(before, after).getbbox()


def test_joints_camera_and_thresholds_by_mouse_and_keys(screen, tmp_path):
    with open_window(screen, tmp_path, "--at", 0.3) as app:
        app.await_state("source", "simulator, paused")
        app.ui.click("joints/Wrist")
        app.expect("chosen: right wrist = RightHand")
        assert len(pixels_near(still_picture(screen, app), CHOSEN, 25)[0]) > 5, "the chosen joint is marked in the view"
        scene = app.ui.find("view/scene")
        app.ui.click_at(scene.at(0.03, 0.2))
        app.expect("chosen: right none = none")
        app.ui.click("view/right wrist")
        app.expect("chosen: right wrist = RightHand")

        for gesture in (
            lambda: app.ui.drag(scene.at(0.5, 0.2), scene.at(0.65, 0.3)),
            lambda: app.ui.drag(scene.at(0.5, 0.2), scene.at(0.4, 0.2), button=3),
            lambda: screen.tool("xdotool", "click", "--repeat", 3, 4),
            lambda: app.ui.key("f"),
        ):
            before = still_picture(screen, app)
            gesture()
            eventually(lambda before=before: differs(before, picture(screen, app)))

        x, y = app.ui.find("timeline/release line").centre
        app.ui.drag((x, y), (x, y - 20))
        assert 55 < float(app.latest("thresholds").split()[2]) < 75
        app.ui.key("2")
        app.ui.click("pinch/ultraleap")
        app.expect("thresholds: center 18 24")
        app.ui.key("space")
        app.expect("source: simulator")
        app.ui.key("ctrl+q")
        assert app.process.wait(20) == 0


def test_resizing_and_minimising(screen, tmp_path):
    with open_window(screen, tmp_path, "--source", "sim") as app:
        window = screen.window()
        for size in [(40, 30), (700, 790), (1400, 800)]:
            screen.tool("xdotool", "windowsize", window, *size)
            time.sleep(0.5)
        eventually(lambda: app.ui.find("tabs/Joints").centre[0] > 830, "the panels to follow the edge")
        screen.tool("xdotool", "windowminimize", "--sync", window)
        time.sleep(0.5)
        screen.tool("xdotool", "windowactivate", "--sync", window)
        eventually(lambda: "Joints" in read_text(screen.capture()), "the window to be legible again")
        before = picture(screen, app)
        eventually(lambda: differs(before, picture(screen, app)), "the hands to move")


def test_files_open_by_dropping_and_from_the_menu_and_bad_ones_change_nothing(screen, tmp_path, simulated):
    model = tmp_path / "my hand.glb"
    shutil.copy(OWN_HAND, model)
    (tmp_path / "bad.csv").write_text("not a recording")
    (tmp_path / "bad.glb").write_bytes(OWN_HAND.read_bytes()[:500])
    with open_window(screen, tmp_path, simulated, "--at", 1) as app:
        app.await_state("source", "recording, paused")
        app.ui.see("notices", "simulated")
        xdnd.drop(screen.env["DISPLAY"], screen.window(), model)
        app.expect("model: my hand.glb")
        xdnd.drop(screen.env["DISPLAY"], screen.window(), tmp_path / "bad.glb")
        app.expect("error: .*bad.glb.*cut short.*")
        app.ui.click("menu/File")
        app.ui.click("menu/Open...")
        app.ui.answer_dialog("bad.csv")
        app.expect("error: .*bad.csv: line 1: no header.*")
        app.ui.see("notices", "header")
        assert (app.latest("model"), app.latest("source")) == ("my hand.glb", "recording, paused")

        edited_glb(OWN_HAND, model, lambda document: document["nodes"][0].update(name="Renamed"))
        app.expect("note: Reloaded my hand.glb.")
        app.ui.click("joints/Wrist")
        app.expect("chosen: right wrist = Renamed")


def test_a_rig_is_remapped_saved_and_repaired(screen, tmp_path):
    def rename(document):
        for index, name in enumerate(["Carpus", "Spare"]):
            document["nodes"][index]["name"] = name

    model = edited_glb(OWN_HAND, tmp_path / "glove.glb", rename)
    with open_window(screen, tmp_path, model, "--at", 0.3) as app:
        app.await_state("model", "glove.glb")
        app.ui.see("rig", "Fails")
        assert app.ui.find("rig/bone of palm").text == "missing"
        app.ui.click("rig/bone of palm")
        app.expect("chosen: right palm = none")
        app.ui.type("spa")
        eventually(lambda: not app.ui.get("bone menu/Carpus"), "the search to narrow the list")
        app.ui.click("bone menu/Spare")
        app.expect("chosen: right palm = Spare")
        app.await_state("drawing", "stopped")
        app.ui.key("ctrl+z")
        app.expect("chosen: right palm = none")
        app.ui.key("ctrl+y")
        app.expect("chosen: right palm = Spare")

        still_picture(screen, app)
        spare = app.ui.find("view/right Spare").centre
        app.ui.key("ctrl+z")
        app.expect("chosen: right palm = none")
        app.ui.click("rig/Pick its bone")
        app.ui.see("rig", "Click the bone")
        app.ui.click_at(spare)
        app.expect("chosen: right palm = Spare")

        app.ui.click("bone tree/Carpus")
        app.expect("chosen: right wrist = Carpus")
        app.ui.click("rig/Weights")
        eventually(lambda: len(pixels_near(picture(screen, app), (225, 205, 125), 35)[0]) > 500, "the weights")
        app.ui.click("rig/Wiggle")
        app.expect("source: wiggle")
        app.ui.click("rig/Side by side")
        app.ui.see("view", "wanted")

        app.ui.click("rig/Save map")
        app.ui.answer_dialog()
        app.expect("note: Saved the bone map as glove.map.json.")
        app.ui.click("rig/Repair")
        app.ui.click("rig/Save repaired copy")
        app.ui.answer_dialog()
        app.expect("note: Saved the repaired model as glove-fixed.glb.")
    assert json.loads((tmp_path / "glove.map.json").read_text())["hands"]["right"]["bones"]["palm"] == "Spare"
    assert report("rig", tmp_path / "glove-fixed.glb")["findings"] == []
