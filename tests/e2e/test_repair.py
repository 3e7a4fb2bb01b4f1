"""Repair does no harm."""

import json
import shutil
import subprocess
import sys

import pytest
from generated_rigs import Glb
from harness import HANDSCOPE, IS_SANITIZED, OWN_HAND, node, refusal, report
from PIL import Image
from test_rigs import any_report, edited_glb, glb_json
from test_window import open_window, picture
from waiting import eventually


@pytest.mark.parametrize("unit", [1, 0.01, 0.001, 100, 0.0254])
def test_a_body_with_small_hands_changes_only_its_unit(rigs, tmp_path, unit):
    def in_other_units(document):
        scene = document["scenes"][0]
        document["nodes"].append({"name": "Units", "scale": [1 / unit] * 3, "children": scene["nodes"]})
        scene["nodes"] = [len(document["nodes"]) - 1]

    avatar = edited_glb(rigs["vrm0-coolloops"][0], tmp_path / "avatar.vrm", in_other_units)
    result = report("fix", avatar, "-o", tmp_path / "fixed.glb")
    assert result["scale"] == pytest.approx(unit)
    assert ("Scaled" in " ".join(result["changes"])) == (unit != 1)
    fixed = glb_json(tmp_path / "fixed.glb")
    bounds = [fixed["accessors"][part["attributes"]["POSITION"]] for part in fixed["meshes"][0]["primitives"]]
    assert max(b["max"][1] for b in bounds) - min(b["min"][1] for b in bounds) == pytest.approx(1.82, abs=0.01)
    assert "proportions" in [finding["code"] for finding in result["findings"]]


@pytest.mark.parametrize("name", ["vrm0-coolloops", "vrm0-godette", "vrm1-noskin"])
def test_a_repaired_vrm_does_not_claim_to_be_one(rigs, tmp_path, name):
    source = rigs[name][0]
    assert "no VRM" in refusal("fix", source, "-o", tmp_path / "fixed.vrm")
    result = any_report("fix", source, "-o", tmp_path / "fixed.glb")
    assert [line for line in result["left_behind"] if line.startswith("VRM data")]
    before, after = glb_json(source), glb_json(tmp_path / "fixed.glb")
    assert not {"VRM", "VRMC_vrm"} & {*after.get("extensions", {}), *after["extensionsUsed"]}
    meta = next(iter(before["extensions"].values()))["meta"]
    assert after["asset"]["extras"]["sourceMeta"] == {
        k: v for k, v in meta.items() if k not in ("texture", "thumbnailImage")
    }


def swap(bones, first, second):
    for joint in [joint for joint in bones if joint.startswith(first)]:
        other = joint.replace(first, second)
        bones[joint], bones[other] = bones[other], bones[joint]


TANGLES = {
    "a middle-finger bone for the index": lambda bones: bones.update(index_proximal=bones.pop("middle_proximal")),
    "two tips swapped": lambda bones: swap(bones, "ring_distal", "little_distal"),
    "a finger backwards": lambda bones: swap(bones, "index_intermediate", "index_distal"),
    "two fingers swapped": lambda bones: swap(bones, "index", "middle"),
    "all fingers reversed": lambda bones: [swap(bones, "index", "little"), swap(bones, "middle", "ring")],
    "the wrist on a finger": lambda bones: swap(bones, "wrist", "ring_intermediate"),
}


@pytest.mark.parametrize("rig", ["godot-humanoid-right", "webxr-generic-right", "rocketbox-biped"])
@pytest.mark.parametrize("tangle", TANGLES)
def test_a_map_whose_chains_cross_or_run_backwards_is_an_error_and_is_not_repaired(rigs, tmp_path, rig, tangle):
    model = rigs[rig][0]
    mapped = any_report("rig", model)
    TANGLES[tangle](mapped["hands"]["right"]["bones"])
    (tmp_path / "map.json").write_text(json.dumps(mapped))
    finding = report("rig", model, "--map", tmp_path / "map.json", status=1)["findings"][0]
    assert (finding["code"], finding["severity"]) == ("crossed-map", "error")
    assert finding["bones"]
    assert "would mangle the hand" in refusal("fix", model, "--map", tmp_path / "map.json", "-o", tmp_path / "out.glb")


def test_a_model_with_no_mesh_is_repaired_as_far_as_it_goes(rigs, tmp_path):
    def strip(document):
        for name in ("meshes", "materials"):
            del document[name]
        for each in document["nodes"]:
            each.pop("mesh", None)
            each.pop("skin", None)

    bare = edited_glb(OWN_HAND, tmp_path / "bare.glb", strip)
    noskin = rigs["vrm1-noskin"][0]
    for source, options in [(noskin, ["--extract", "left"]), (bare, ["--extract", "right"]), (bare, [])]:
        result = report("fix", source, "-o", tmp_path / "out.glb", "--force", *options, status=1)
        assert [f["code"] for f in result["findings"] if f["severity"] == "error"] == ["no-skin"]
        assert node("validate.mjs", tmp_path / "out.glb")[str(tmp_path / "out.glb")]["errors"] == []


def test_the_report_of_rig_is_a_map_when_names_repeat(data, tmp_path):
    model = data / "hard-rigs/odd/repeated-names.glb"
    mapped = any_report("rig", model)
    (tmp_path / "map.json").write_text(json.dumps(mapped))
    assert any_report("rig", model, "--map", tmp_path / "map.json") == mapped
    assert all(isinstance(name, str) for hand in mapped["hands"].values() for name in hand["bones"].values())


def test_commands_do_not_decode_textures(data, simulated, tmp_path):
    model = data / "hard-rigs/odd/eight-4k-textures.glb"
    measure = (
        "import resource, subprocess, sys; assert subprocess.run(sys.argv[1:], capture_output=True).returncode < 2;"
        "print(resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss >> 10)"
    )
    for arguments in (["rig"], ["pose", simulated, "--at", "0"], ["fix", "-o", tmp_path / "out.glb"]):
        command = [sys.executable, "-c", measure, HANDSCOPE, arguments[0], model, *arguments[1:]]
        # One of the eight takes 64 MB.
        assert int(subprocess.check_output(command)) < (250 if IS_SANITIZED else 60), arguments


def test_another_formats_texture_goes_in_as_it_is_unless_it_is_damaged(rigs, tmp_path):
    model = shutil.copy(rigs["steamvr-glove-left"][0], tmp_path)
    skin = tmp_path / "vr_glove_color_red.jpg"
    Image.effect_noise((64, 64), 50).convert("RGB").save(skin)
    arguments = ("fix", model, "-o", tmp_path / "out.glb", "--force")
    assert report(*arguments)["embedded"] == [str(skin)]
    assert skin.read_bytes() in (tmp_path / "out.glb").read_bytes()
    skin.write_bytes(skin.read_bytes()[:900])
    result = report(*arguments)
    assert (result["embedded"], "damaged JPEG" in " ".join(result["left_behind"])) == ([], True)


def choose_bone(app, joint, bone):
    app.ui.click(f"rig/bone of {joint}")
    app.expect(f"chosen: right {joint} = .*")
    app.ui.type(bone)
    eventually(lambda: not app.ui.get("bone menu/RightHand"), "the search to narrow the list")
    app.ui.click(f"bone menu/{bone}")


def test_the_panel_calls_a_crossed_map_an_error_and_undo_takes_the_weights_back(screen, tmp_path):
    model = shutil.copy(OWN_HAND, tmp_path / "glove.glb")
    with open_window(screen, tmp_path, model, "--at", 0.3) as app:
        app.await_state("model", "glove.glb")
        choose_bone(app, "index_proximal", "RightMiddleProximal")
        app.expect("chosen: right index_proximal = RightMiddleProximal")
        app.ui.see("rig", "mangle", "Fails")
        app.ui.click("rig/Repair")
        app.ui.see("rig", "Put the bone map right first")
        app.ui.key("ctrl+z")
        app.expect("chosen: right index_proximal = RightIndexProximal")
        app.ui.see("rig", "Works")


def test_after_undo_the_weights_are_those_of_the_bone_in_the_row(screen, tmp_path):
    def look():
        app.ui.move(300, 80)
        app.await_state("drawing", "stopped")
        return picture(screen, app).tobytes()

    def painted():
        """The picture, once the camera has come to rest."""
        return eventually(lambda: (first := look()) == look() and first)

    with open_window(screen, tmp_path, shutil.copy(OWN_HAND, tmp_path / "glove.glb"), "--at", 0.3) as app:
        app.await_state("model", "glove.glb")
        app.ui.click("rig/Weights")
        app.ui.click("rig/Wrist")
        app.expect("chosen: right wrist = RightHand")
        before = painted()
        choose_bone(app, "index_proximal", "RightMiddleProximal")
        app.expect("chosen: right index_proximal = RightMiddleProximal")
        app.ui.key("ctrl+z")
        app.expect("chosen: right index_proximal = RightIndexProximal")
        after_undo = painted()
        app.ui.click("rig/Wrist")
        app.ui.click("rig/Index proximal")
        app.expect("chosen: right wrist = RightHand")
        app.expect("chosen: right index_proximal = RightIndexProximal")
        assert before != after_undo == painted()


def test_the_repair_button_checks_what_it_wrote(screen, tmp_path):
    glb = Glb()
    glb.json["nodes"][0]["name"] = "Carpus"
    for each in glb.json["nodes"]:
        each.pop("mesh", None)
        each.pop("skin", None)
    with open_window(screen, tmp_path, glb.write(tmp_path / "bare.glb"), "--at", 0.3) as app:
        app.await_state("model", "bare.glb")
        app.ui.click("rig/Repair")
        app.ui.click("rig/Save repaired copy")
        app.ui.answer_dialog()
        assert app.expect("(.*): Saved the repaired model as bare-fixed.glb.(.*)").groups() == (
            "error",
            " It still has errors that repair cannot mend.",
        )
        app.ui.see("rig", "no-skin")
