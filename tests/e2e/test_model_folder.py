"""A model reads only its own folder, and the folders that the user allows."""

import os
import shutil
import subprocess

import pytest
from generated_rigs import Glb, decorated, hand
from harness import HANDSCOPE, refusal, report, run
from PIL import Image
from screen import pixels_near
from test_window import open_window, picture
from waiting import eventually

SECRET = b"the secret of a private note"
SPELLINGS = {
    "parent": lambda file: f"../private/{file.name}",
    "absolute": str,
    "escaped": lambda file: f"%2e%2e%2Fprivate%2f{file.name}",
    "backslashes": lambda file: f"..\\private\\{file.name}",
    "through a subfolder": lambda file: f"textures/../../private/{file.name}",
    "link to the file": lambda file: f"link-{file.name}",
    "link to the folder": lambda file: f"door/{file.name}",
    "url": lambda file: f"file://{file}",
}


@pytest.fixture
def private(tmp_path):
    """A folder beside the model's, with links to it from the model's."""
    folder, own = tmp_path / "private", tmp_path / "model"
    (own / "textures").mkdir(parents=True)
    folder.mkdir()
    (folder / "note.txt").write_bytes(SECRET)
    Image.new("RGB", (8, 8), (255, 0, 0)).save(folder / "skin.png")
    (own / "door").symlink_to("../private")
    for file in folder.iterdir():
        (own / f"link-{file.name}").symlink_to(file)
    return folder


def with_buffer(folder, uri):
    glb = decorated(hand(100))
    buffer = glb.add("buffers", {"uri": uri, "byteLength": len(SECRET)})
    glb.json["images"][1]["bufferView"] = glb.add("bufferViews", {"buffer": buffer, "byteLength": len(SECRET)})
    return glb.write(folder / "model/hand.glb")


def with_texture(folder, uri):
    glb = Glb()
    glb.json |= {"images": [{"uri": uri}], "textures": [{"source": 0}]}
    glb.json["materials"][0]["pbrMetallicRoughness"] = {"baseColorTexture": {"index": 0}}
    return glb.write(folder / "model/hand.glb")


def traced(folder, *arguments):
    """The program's result, and every call that it or its child made with a file's name."""
    command = ["strace", "-f", "-qq", "-e", "trace=%file", "-e", "verbose=none", "-o", folder / "calls", HANDSCOPE]
    env = os.environ | {"ASAN_OPTIONS": "detect_leaks=0"}
    done = subprocess.run([*command, *arguments], capture_output=True, text=True, env=env)
    calls = (folder / "calls").read_text().splitlines()
    assert any(str(arguments[1].name) in call and "open" in call for call in calls)
    return done, calls


def touches(calls, word):
    """A link in the model's own folder may be looked at, but not followed."""
    looks = ("readlink(", "AT_SYMLINK_NOFOLLOW", "lstat(")
    named = [(call, call.split('"')[1]) for call in calls if '"' in call]
    return [
        call
        for call, name in named
        if word in name
        or "door/" in name
        or (("link-" in name or "door" in name) and not any(w in call for w in looks))
    ]


@pytest.mark.parametrize("spelling", SPELLINGS)
def test_outside_geometry_is_refused_by_name_and_never_touched(private, tmp_path, spelling):
    model = with_buffer(tmp_path, SPELLINGS[spelling](private / "note.txt"))
    done, calls = traced(tmp_path, "fix", model, "-o", tmp_path / "out.glb")
    assert done.returncode == 2
    assert "note.txt lies outside the model's folder" in done.stderr
    assert not (tmp_path / "out.glb").exists()
    assert touches(calls, "/private") == []


@pytest.mark.parametrize("spelling", SPELLINGS)
def test_an_outside_texture_is_a_finding_and_never_touched(private, tmp_path, spelling):
    model = with_texture(tmp_path, SPELLINGS[spelling](private / "skin.png"))
    done, calls = traced(tmp_path, "fix", model, "-o", tmp_path / "out.glb")
    assert done.returncode == 0
    assert (private / "skin.png").read_bytes() not in (tmp_path / "out.glb").read_bytes()
    assert touches(calls, "/private") == []
    (finding,) = report("rig", model)["findings"]
    assert (finding["code"], "outside the model's folder" in finding["message"]) == ("missing-texture", True)


def test_a_name_that_ends_at_a_nul_is_refused(private, tmp_path):
    assert "outside" in refusal("rig", with_buffer(tmp_path, "..%00/private/note.txt"))


def test_a_network_share_in_a_real_fbx_is_not_contacted(rigs, tmp_path):
    done, calls = traced(tmp_path, "rig", rigs["steamvr-glove-left"][0])
    assert "[missing-texture]" in done.stdout
    assert touches(calls, "fileserver") == touches(calls, "../Textures") == []


def test_the_files_that_other_formats_name_are_confined_too(private, tmp_path):
    triangle = "usemtl skin\nv 0 0 0\nv 1 0 0\nv 0 1 0\nvt 0 0\nf 1/1 2/1 3/1\n"
    (private / "outer.mtl").write_text("newmtl skin\nKd 1 0 0\n")
    (tmp_path / "model/inner.mtl").write_text("newmtl skin\nmap_Kd ../private/skin.png\n")
    for library, named in [("../private/outer.mtl", "outer.mtl"), ("inner.mtl", "skin.png")]:
        (tmp_path / "model/a.obj").write_text(f"mtllib {library}\n{triangle}")
        done, calls = traced(tmp_path, "rig", tmp_path / "model/a.obj")
        assert "[missing-texture]" in done.stdout and f"{named} lies outside" in done.stdout
        assert touches(calls, str(private)) == touches(calls, "../private") == []
        assert "[missing-texture]" not in run("rig", tmp_path / "model/a.obj", "--assets", private, status=1).stdout

    (private / "part.obj").write_text(triangle)
    scene = tmp_path / "model/scene.lws"
    scene.write_text(f"LWSC\n3\n\nLoadObjectLayer 1 {private}/part.obj\n\nAddNullObject Root\n")
    done, calls = traced(tmp_path, "rig", scene)
    assert (done.returncode, "part.obj lies outside" in done.stderr) == (2, True)
    assert touches(calls, str(private)) == touches(calls, "../private") == []


def test_links_and_detours_that_stay_inside_are_followed(private, tmp_path):
    own = tmp_path / "model"
    shutil.copy(private / "skin.png", own / "textures/real.png")
    (own / "alias.png").symlink_to(own / "textures/real.png")
    (own / "loop.png").symlink_to("loop.png")
    (tmp_path / "shortcut").symlink_to(own)
    for uri in ("alias.png", "../model/textures/real.png", f"{tmp_path}/shortcut/textures/real.png"):
        with_texture(tmp_path, uri)
        result = report("fix", tmp_path / "shortcut/hand.glb", "-o", tmp_path / "out.glb", "--force")
        assert (result["findings"], result["embedded"]) == ([], [str(own / "textures/real.png")])
    assert "not found" in report("rig", with_texture(tmp_path, "loop.png"))["findings"][0]["message"]


def test_assets_widens_the_folder_and_fix_lists_what_it_embeds(private, tmp_path, simulated):
    model = with_buffer(tmp_path, "../private/note.txt")
    printed = run("fix", model, "-o", tmp_path / "out.glb", "--assets", private).stdout
    assert f"Embedded from other files:\n  - {private}/note.txt\n" in printed
    assert SECRET in (tmp_path / "out.glb").read_bytes()
    report("pose", model, simulated, "--at", 0, "--assets", private)
    assert "outside" in refusal("rig", model, "--assets", tmp_path / "model/textures")
    assert "nowhere" in refusal("rig", model, "--assets", tmp_path / "nowhere")

    glb = decorated(hand(100))
    glb.json["images"][1] = {"uri": "../private/skin.png"}
    model = glb.write(tmp_path / "model/hand.glb")
    arguments = ("fix", model, "-o", tmp_path / "out.glb", "--force", "--assets", private)
    assert report(*arguments)["embedded"] == [str(private / "skin.png")]
    glb.json["nodes"][glb.node("Watch")].pop("mesh")
    glb.write(model)
    assert report(*arguments, "--extract", "right")["embedded"] == [], "the hand does not use that texture"


def test_no_output_overwrites_a_file_that_the_model_was_read_from(private, tmp_path):
    (tmp_path / "model/data.glb").write_bytes(SECRET)
    model = with_buffer(tmp_path, "data.glb")
    assert "never overwritten" in refusal("fix", model, "-o", tmp_path / "model/data.glb", "--force")
    assert (tmp_path / "model/data.glb").read_bytes() == SECRET
    skin = shutil.copy(private / "skin.png", tmp_path / "model")
    model = with_texture(tmp_path, "skin.png")
    assert "never overwritten" in refusal(model, "--source", "sim", "--screenshot", skin, "--force")
    assert Image.open(skin).size == (8, 8)


def test_a_button_allows_a_folder(private, screen, tmp_path):
    def red_pixels():
        return len(pixels_near(picture(screen, app), (220, 30, 30), 35)[0])

    with open_window(screen, tmp_path, with_texture(tmp_path, "../private/skin.png"), "--at", 0.3) as app:
        app.await_state("model", "hand.glb")
        app.ui.click("rig/findings")
        app.ui.find("rig/Allow a folder...")
        assert red_pixels() < 100
        app.ui.click("rig/Allow a folder...")
        app.ui.answer_dialog(private)
        app.expect("note: Reloaded hand.glb.")
        app.ui.see("rig", "Nothing is wrong")
        eventually(lambda: red_pixels() > 500, "the texture")
    with open_window(screen, tmp_path, with_buffer(tmp_path, "../private/note.txt"), "--source", "sim") as app:
        app.expect("error: .*note.txt lies outside.*")
        app.ui.click("notices/Allow a folder...")
        app.ui.answer_dialog(private)
        app.expect("model: hand.glb")
