"""The zip's real window under Wine, worked with the mouse and the keys."""

import shutil
import time

import pytest
from harness import OWN_HAND, report
from screen import read_words
from test_repair import choose_bone
from waiting import eventually
from wine import BUILT, windows_path

pytestmark = pytest.mark.windows

SIZE = ("--size", "1280x720")


def answer_system_dialog(wine, title, path):
    dialog = wine.screen.window(title)
    wine.screen.tool("xdotool", "windowactivate", "--sync", dialog)
    time.sleep(1)
    wine.screen.key("Home", "shift+End")
    wine.screen.type(windows_path(path))
    wine.screen.key("Return")
    eventually(lambda: not wine.screen.tool("xdotool", "search", "--onlyvisible", "--name", title), "it to close")


def test_mouse_keys_and_the_systems_dialogs(wine, tmp_path):
    model = shutil.copy(OWN_HAND, tmp_path / "glove.glb")
    with wine.window(tmp_path, *SIZE, "--source", "sim", "--at", 0.3) as app:
        app.ui.click("joints/Wrist")
        app.expect("chosen: right wrist = RightHand")
        x, y = app.ui.find("timeline/release line").centre
        app.ui.drag((x, y), (x, y - 20))
        assert 55 < float(app.latest("thresholds").split()[2]) < 75
        assert {"metacarpal", "Joints", "SIMULATED"} <= set(read_words(wine.screen.capture()))

        app.ui.key("ctrl+o")
        answer_system_dialog(wine, "^Open a model", model)
        app.expect("model: glove.glb")
        assert not app.ui.get("dialog/Cancel")
        app.ui.click("tabs/Rig")
        choose_bone(app, "index_proximal", "RightMiddleProximal")
        app.ui.click("rig/Save map")
        answer_system_dialog(wine, "^Save", tmp_path / "mine")
        app.expect("note: Saved the bone map as mine.json.")
    mapped = report("rig", model, "--map", tmp_path / "mine.json", status=1)
    assert mapped["hands"]["right"]["bones"]["index_proximal"] == "RightMiddleProximal"


def test_a_headset_session_records_on_behind_a_dialog(wine, wine_runtime, tmp_path):
    wine_runtime.set(hands="pinching")
    with wine.window(tmp_path, *SIZE) as app:
        app.expect("right pinch: press 1")
        eventually(lambda: "frame with 1 layers" in wine_runtime.log and app.board.get("status/Record"), "the board")
        app.ui.key("r")
        app.expect("recording to: .*hands")
        app.ui.key("ctrl+o")
        dialog = wine.screen.window("^Open a model")
        wine_runtime.set(hands="inactive")
        app.expect("right hand: inactive")
        wine.screen.tool("xdotool", "windowactivate", "--sync", dialog)
        wine.screen.key("Escape")
        eventually(lambda: not wine.screen.tool("xdotool", "search", "--onlyvisible", "--name", "^Open"), "it to close")
    (take,) = wine.users_files("*.hands")
    assert [pinch["ended_by"] for pinch in report("pinch", take)["pinches"]] == ["loss", "loss"]
    assert (wine_runtime.instances, "session vulkan_enable2" in wine_runtime.log) == (1, True)


def read_and_close_message(wine):
    wine.screen.window("^Handscope has stopped$")
    return wine.run("Handscope has stopped", program=BUILT / "read_message.exe").stdout


def test_after_a_double_click_a_failure_is_a_message_box(wine):
    app = wine.start(shell=["from=explorer"], env={"WINEDLLOVERRIDES": "vulkan-1,winevulkan,winedbg.exe="})
    assert "Vulkan is not installed" in read_and_close_message(wine)
    assert app.wait(30) == 2


def test_work_is_saved_before_the_message_of_a_fatal_error(wine, tmp_path):
    app = wine.window(tmp_path, *SIZE, "--source", "sim", shell=["from=explorer"])
    try:
        app.ui.key("r")
        app.ui.see("status", "Stop")
        time.sleep(1)
        app.ui.key("m")
        time.sleep(0.5)
        # Writing the widget map fails from here on, inside a frame.
        app.ui.path.parent.rename(tmp_path / "gone")
        wine.screen.tool("xdotool", "mousemove", 400, 300)
        wine.screen.window("^Handscope has stopped$")
        (take,) = wine.users_files("*.hands")
        assert [marker["text"] for marker in report("check", take)["markers"]] == ["Marker 1"]
        assert "had to close" in read_and_close_message(wine)
        assert app.process.wait(30) == 2
    finally:
        app.process.kill()


def test_a_crash_is_a_message_box_too(wine, tmp_path):
    app = wine.window(tmp_path, *SIZE, "--source", "sim", shell=["from=explorer", "crash=now"])
    try:
        (tmp_path / "now").touch()
        assert "crashed with status 0xC0000005" in read_and_close_message(wine)
        assert app.process.wait(30) != 0
    finally:
        app.process.kill()
