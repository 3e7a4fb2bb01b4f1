"""The zip's commands under Wine: they agree with Linux, and behave as a Windows program's should."""

import json
import os
import re
import signal
import subprocess
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest
from generated_rigs import Glb, hand
from harness import HANDSCOPE, OWN_HAND, report, resources_of, run
from PIL import Image, ImageChops, ImageStat
from test_limits import chain
from waiting import eventually
from wine import windows_path

pytestmark = pytest.mark.windows

NO_VULKAN = {"WINEDLLOVERRIDES": "vulkan-1,winevulkan,winedbg.exe="}


def differences(ours, theirs, place=""):
    """The two systems' sines and roots differ in their last bits."""
    if isinstance(ours, dict) and isinstance(theirs, dict) and ours.keys() == theirs.keys():
        return [found for key in ours for found in differences(ours[key], theirs[key], f"{place}/{key}")]
    if isinstance(ours, list) and isinstance(theirs, list) and len(ours) == len(theirs):
        return [found for at in range(len(ours)) for found in differences(ours[at], theirs[at], f"{place}/{at}")]
    if isinstance(theirs, str) and theirs.startswith("Z:\\"):
        theirs = theirs[2:].replace("\\", "/")
    is_same = theirs == (pytest.approx(ours, rel=1e-4, abs=1e-5) if isinstance(ours, float) else ours)
    return [] if is_same else [f"{place}: {ours!r} on Linux, {theirs!r} on Windows"]


def disagreements(wine, tmp_path, jobs):
    """Each job is a list of commands, which run in a fresh folder on each system."""

    def outcome(program, folder, arguments):
        folder.mkdir(parents=True, exist_ok=True)
        command = [*program, *map(str, arguments), "--json"]
        done = subprocess.run(
            command, cwd=folder, env=os.environ | wine.env, capture_output=True, text=True, timeout=120
        )
        assert done.returncode in (0, 1, 2), f"{command}: {done.stderr}"
        return {"status": done.returncode, "report": json.loads(done.stdout or "null"), "errors": done.stderr}

    def compare(number, job):
        found = []
        for arguments in job:
            on_linux = outcome([HANDSCOPE], tmp_path / f"{number}/linux", arguments)
            on_windows = outcome(wine.command(), tmp_path / f"{number}/windows", arguments)
            found += differences(on_linux, on_windows, " ".join(map(str, arguments)))[:3]
        return found

    with ThreadPoolExecutor(2) as pool:
        return [found for job in pool.map(compare, range(len(jobs)), jobs) for found in job]


def test_every_real_rig_gives_what_it_gives_on_linux(wine, data, simulated, tmp_path):
    truths = [*data.glob("rigs/*/truth.json"), *data.glob("hard-rigs/*/truth.json")]
    models = [truth.parent / json.loads(truth.read_text())["file"] for truth in truths]
    assert len(models) >= 21
    run("convert", simulated, take := tmp_path / "take.hands")
    jobs = [
        [
            ["rig", model],
            ["fix", model, "-o", "fixed.glb"],
            ["pose", "fixed.glb", take, "--at", 1, "--retarget", "engine"],
        ]
        for model in models
    ]
    assert disagreements(wine, tmp_path, jobs) == []


def test_every_real_recording_gives_what_it_gives_on_linux(wine, data, tmp_path):
    files = [file for file in sorted(data.glob("recordings/*.*")) if not file.name.endswith(".pinch.csv")]
    assert len(files) >= 10
    jobs = [
        [
            ["convert", file, "a.hands"],
            ["convert", "a.hands", "a.csv"],
            ["check", file],
            ["pinch", "a.hands"],
            ["tune", file],
        ]
        for file in files
    ]
    jobs += [[["check", file]] for file in sorted([*data.glob("misread/*.csv"), *data.glob("faults/*.csv")])]
    assert disagreements(wine, tmp_path, jobs) == []
    for number in range(len(files)):
        folder = tmp_path / str(number)
        assert (
            report("check", folder / "windows/a.csv")["frames"] == report("check", folder / "linux/a.hands")["frames"]
        )
        assert differences(*(report("pinch", folder / system / "a.hands") for system in ("linux", "windows"))) == []


def test_a_large_and_deep_model_comes_through_from_the_importer(wine, tmp_path):
    model = chain(hand(300_000), 500).write(tmp_path / "model.glb")
    assert disagreements(wine, tmp_path, [[["rig", model], ["fix", model, "-o", "fixed.glb"]]]) == []
    assert wine.report("rig", model)["engine_ready"]


def test_a_screenshot_looks_as_on_linux(wine, tmp_path):
    scene = [OWN_HAND, "--at", 1, "--panel", "pinch", "--size", "1280x720", "--screenshot"]
    run(*scene, tmp_path / "linux.png")
    wine.run(*scene, "windows.png")
    pictures = [Image.open(tmp_path / f"{system}.png").convert("RGB") for system in ("linux", "windows")]
    assert max(ImageStat.Stat(ImageChops.difference(*pictures)).mean) < 1


@pytest.mark.parametrize("spelling", ["share", "unparsed", "unparsed share", "slash", "drive"])
def test_every_spelling_of_a_path_works_and_confines_a_model(wine, tmp_path, spelling):
    folder = tmp_path / "左手 é"
    folder.mkdir()
    share = wine.prefix / "dosdevices/unc/nas" / tmp_path.name
    share.parent.mkdir(parents=True, exist_ok=True)
    share.symlink_to(tmp_path)
    start = {
        "share": rf"\\nas\{tmp_path.name}\{folder.name}" + "\\",
        "unparsed": "\\\\?\\" + windows_path(folder) + "\\",
        "unparsed share": rf"\\?\UNC\nas\{tmp_path.name}\{folder.name}" + "\\",
        "slash": f"{folder}/",
        "drive": windows_path(folder) + "\\",
    }[spelling]
    wine.run("record", start + "take.hands", "--source", "sim", "--seconds", 1)
    wine.run("convert", start + "take.hands", start + "take.csv")
    assert wine.report("check", start + "take.csv")["frames"] == report("check", folder / "take.hands")["frames"] == 90
    assert "already exists" in wine.run("convert", start + "take.hands", start + "take.csv", status=2).stderr
    assert "is the input" in wine.run("convert", start + "take.csv", folder / "take.csv", "--force", status=2).stderr

    for place in (folder, tmp_path):
        Image.new("RGB", (8, 8), (255, 0, 0)).save(place / "skin.png")
    (folder / "door").symlink_to(tmp_path)
    for uri, is_read in [("skin.png", True), ("../skin.png", False), ("door/skin.png", False)]:
        glb = Glb()
        glb.json |= {"images": [{"uri": uri}], "textures": [{"source": 0}]}
        glb.json["materials"][0]["pbrMetallicRoughness"] = {"baseColorTexture": {"index": 0}}
        glb.write(folder / "hand.glb")
        wine.run("fix", start + "hand.glb", "-o", start + "out.glb", "--force")
        assert ((folder / "skin.png").read_bytes() in (folder / "out.glb").read_bytes()) == is_read, uri
    wine.run("fix", start + "hand.glb", "-o", start + "out.glb", "--force", "--assets", start + "door")
    assert (folder / "skin.png").read_bytes() in (folder / "out.glb").read_bytes()
    (folder / "a.obj").write_text("mtllib a.mtl\nusemtl skin\nv 0 0 0\nv 1 0 0\nv 0 1 0\nvt 0 0\nf 1/1 2/1 3/1\n")
    (folder / "a.mtl").write_text("newmtl skin\nmap_Kd gone.png\n")
    assert "gone.png" in wine.run("rig", start + "a.obj", status=1).stdout


def test_the_commands_start_with_no_vulkan_and_drawing_says_what_is_missing(wine):
    assert wine.report("rig", OWN_HAND, env=NO_VULKAN)["engine_ready"]
    for drawing in (["--screenshot", "a.png"], []):
        assert "vulkan-1.dll" in wine.run("--source", "sim", *drawing, env=NO_VULKAN, status=2).stderr


@pytest.mark.parametrize("program", ["exe", "com"])
def test_the_commands_print_in_a_terminal_and_give_their_status(wine, program):
    terminal = {"shell": ["from=terminal"], "program": getattr(wine, program)}
    assert (
        "simulated frames, 0.99 s, to Jörg.hands"
        in wine.run("record", "Jörg.hands", "--source", "sim", "--seconds", 1, **terminal).stdout
    )
    assert "handscope: Ärger.csv: cannot open" in wine.run("check", "Ärger.csv", status=2, **terminal).stdout


def test_a_shell_takes_the_console_program_and_waits_for_it(wine, tmp_path):
    script = "@handscope check gone.csv\r\n@echo status %errorlevel%\r\n@handscope --version >version.txt\r\n"
    (tmp_path / "try.bat").write_text(script)
    done = wine.run("/c", "try.bat", program="cmd", env={"WINEPATH": windows_path(wine.folder)})
    assert ("gone.csv" in done.stderr, done.stdout.strip()) == (True, "status 2")
    assert (tmp_path / "version.txt").read_text() == run("--version").stdout


def importers_of(model):
    found = []
    for file in Path("/proc").glob("[0-9]*/cmdline"):
        try:
            words = file.read_bytes().decode(errors="replace")
        except OSError:
            continue
        found += [file.parent.name] if re.search(f"import-model.*{model.name}", words) else []
    return found


@pytest.mark.parametrize("program", ["exe", "com"])
def test_the_importer_ends_with_us(wine, tmp_path, program):
    model = tmp_path / f"slow-{program}.obj"
    model.write_text("v 0 0 0\nv 1 0 0\nv 0 1 0\n" + "f 1 2 3\n" * 4_000_000)
    command = wine.start("rig", model, shell=["kill=now"], program=getattr(wine, program))
    (importer,) = map(int, eventually(lambda: importers_of(model), "the importer to start"))
    eventually(lambda: resources_of(importer)[0] > 150, "the importer to be at work")
    os.kill(importer, signal.SIGSTOP)
    time.sleep(2)
    assert importers_of(model), "it was meant to hang"
    (tmp_path / "now").touch()
    assert command.wait(30) == 99
    eventually(lambda: not importers_of(model), "the importer to end")
