import base64
import contextlib
import io
import json
import os
import random
import shutil
import signal
import struct
import subprocess
from pathlib import Path

import pytest
from generated_rigs import Glb, decorated, hand
from harness import HANDSCOPE, OWN_HAND, node, refusal, report, run
from PIL import Image, ImageChops
from screen import pixels_near
from waiting import eventually


def glb_json(path):
    content = path.read_bytes()
    return json.loads(content[20 : 20 + struct.unpack_from("<I", content, 12)[0]])


def edited_glb(source, target, edit):
    content, document = source.read_bytes(), glb_json(source)
    edit(document)
    text = json.dumps(document).encode()
    text += b" " * (-len(text) % 4)
    rest = content[20 + struct.unpack_from("<I", content, 12)[0] :]
    target.write_bytes(b"glTF" + struct.pack("<III", 2, 20 + len(text) + len(rest), len(text)) + b"JSON" + text + rest)
    return target


def any_report(*arguments):
    done = subprocess.run([HANDSCOPE, *arguments, "--json"], capture_output=True, text=True, timeout=120)
    assert done.returncode in (0, 1), done.stderr
    result = json.loads(done.stdout)
    assert done.returncode == (0 if result["engine_ready"] else 1)
    return result


def test_every_real_rig_maps_exactly(data, rigs):
    scored = subprocess.run(["python", data / "../tools/score-rigs", HANDSCOPE], capture_output=True, text=True)
    assert scored.stdout == f"{len(rigs)} of {len(rigs)} rigs mapped exactly\n"
    for file, truth in rigs.values():
        if not truth["hands"]:
            assert any_report("rig", file)["findings"][0]["code"] == "no-hand"


@pytest.fixture(scope="module")
def repairs(rigs, tmp_path_factory):
    folder = tmp_path_factory.mktemp("repairs")
    return {
        name: (file, folder / f"{name}.glb", any_report("fix", file, "-o", folder / f"{name}.glb"))
        for name, (file, truth) in rigs.items()
        if truth["hands"]
    }


def test_repaired_and_extracted_files_are_valid_gltf_and_engine_ready(repairs, rigs, tmp_path):
    outputs = []
    for name, (source, fixed, result) in repairs.items():
        outputs.append(fixed)
        if name != "vrm1-noskin":
            assert result["engine_ready"], name
            outputs.append(tmp_path / f"{name}.glb")
            assert report("fix", source, "-o", outputs[-1], "--extract", next(iter(rigs[name][1]["hands"])))[
                "engine_ready"
            ]
    errors = {Path(file).name: result["errors"] for file, result in node("validate.mjs", *outputs).items()}
    assert {name: codes for name, codes in errors.items() if codes} == {}


def test_everything_else_in_a_gltf_survives_and_animations_play_the_same(repairs):
    clips = 0
    for name, (source, fixed, result) in repairs.items():
        if source.suffix not in (".glb", ".vrm") or name.endswith(("draco", "meshopt")):
            continue
        before, after = glb_json(source), glb_json(fixed)
        is_vrm = source.suffix == ".vrm"
        assert [line.partition(":")[0] for line in result["left_behind"]] == (["VRM data"] if is_vrm else [])
        for key in ("materials", "textures", "samplers"):
            assert (before.get(key) or None) == after.get(key), (name, key)
        for key in ("extensionsUsed", "extensions"):
            assert set(before.get(key, [])) - {"VRM", "VRMC_vrm"} == set(after.get(key, [])), (name, key)
        for old, new in zip(before["meshes"], after["meshes"], strict=True):
            assert [len(p.get("targets", [])) for p in old["primitives"]] == [
                len(p.get("targets", [])) for p in new["primitives"]
            ]
        if before.get("animations"):
            played = node("play.mjs", source, fixed, str(result["scale"]))
            print(name, played)
            assert played["gap"] < 0.0002, name
            clips += played["clips"]
    assert clips > 10


def add_floats(document, kind, values):
    """Adds an accessor with a buffer of its own."""
    content = struct.pack(f"<{len(values)}f", *values)
    uri = "data:application/octet-stream;base64," + base64.b64encode(content).decode()
    document["buffers"].append({"uri": uri, "byteLength": len(content)})
    document["bufferViews"].append({"buffer": len(document["buffers"]) - 1, "byteLength": len(content)})
    count = len(values) // {"SCALAR": 1, "VEC4": 4}[kind]
    document["accessors"].append(
        {"bufferView": len(document["bufferViews"]) - 1, "componentType": 5126, "type": kind, "count": count}
    )
    document["accessors"][-1] |= {"min": [min(values)], "max": [max(values)]} if kind == "SCALAR" else {}
    return len(document["accessors"]) - 1


def test_curved_and_stepped_animations_play_the_same_after_a_helper_is_taken_out_of_a_finger(tmp_path):
    def animate(document):
        nodes = document["nodes"]
        knuckle = next(at for at, node in enumerate(nodes) if node["name"] == "RightIndexProximal")
        nodes.append({"name": "Helper", "children": nodes[knuckle]["children"]})
        nodes[knuckle]["children"] = [len(nodes) - 1]
        still, bent, tangent = [0, 0, 0, 1], [0.6, 0, 0, 0.8], [0.2, 0.1, 0, 0]
        times = add_floats(document, "SCALAR", [0, 0.5, 1])
        curve = add_floats(document, "VEC4", [part for key in (still, bent, still) for part in tangent + key + tangent])
        steps = add_floats(document, "VEC4", still + bent + still)
        document["animations"] = [
            {
                "samplers": [
                    {"input": times, "output": curve, "interpolation": "CUBICSPLINE"},
                    {"input": times, "output": steps, "interpolation": "STEP"},
                ],
                "channels": [
                    {"sampler": 0, "target": {"node": len(nodes) - 1, "path": "rotation"}},
                    {"sampler": 1, "target": {"node": knuckle + 1, "path": "rotation"}},
                ],
            }
        ]

    source = edited_glb(OWN_HAND, tmp_path / "animated.glb", animate)
    assert "Moved to another parent" in " ".join(report("fix", source, "-o", tmp_path / "fixed.glb")["changes"])
    assert node("validate.mjs", tmp_path / "fixed.glb")[str(tmp_path / "fixed.glb")]["errors"] == []
    assert node("play.mjs", source, tmp_path / "fixed.glb", "1")["gap"] < 0.0002


@pytest.mark.parametrize("kind", ["png", "jpeg", "webp"])
def test_textures_are_drawn(tmp_path, kind):
    def paint(document):
        Image.new("RGB", (8, 8), (255, 0, 0)).save(tmp_path / f"red skin.{kind}")
        document["images"] = [{"uri": f"red%20skin.{kind}"}]
        document["textures"] = [
            {"extensions": {"EXT_texture_webp": {"source": 0}}} if kind == "webp" else {"source": 0}
        ]
        document["materials"][0]["pbrMetallicRoughness"] = {"baseColorTexture": {"index": 0}}

    run(edited_glb(OWN_HAND, tmp_path / "red.glb", paint), "--source", "sim", "--screenshot", tmp_path / "shot.png")
    assert len(pixels_near(Image.open(tmp_path / "shot.png"), (220, 30, 30), 35)[0]) > 5000


def extract(glb, folder):
    result = report("fix", glb.write(folder / "source.glb"), "-o", folder / "hand.glb", "--extract", "right")
    assert node("validate.mjs", folder / "hand.glb")[str(folder / "hand.glb")]["errors"] == []
    return result["left_behind"], Glb(folder / "hand.glb")


def test_an_extracted_hand_takes_only_its_own_materials_and_names_what_it_leaves(tmp_path):
    glb = decorated(hand(100))
    glb.json["nodes"][glb.node("Watch")] = {"name": "COLOR_0"}
    glb.json["materials"].reverse()
    glb.json["meshes"][0]["primitives"][0]["material"] = 1
    left_behind, extracted = extract(glb, tmp_path)
    assert [line.partition(":")[0] for line in left_behind] == ["VRM data", "animations", "morph targets"]
    assert [material["name"] for material in extracted.json["materials"]] == ["Skin"]
    assert len(extracted.json["textures"]) == len(extracted.json["images"]) == 1
    png = extracted.view(extracted.json["images"][0]["bufferView"])
    assert Image.open(io.BytesIO(png)).getpixel((0, 0)) == (255, 0, 0)


def test_an_extracted_hands_texture_lies_where_it_lay(tmp_path):
    glb = decorated(hand(100))
    attributes = glb.json["meshes"][0]["primitives"][0]["attributes"]
    attributes["TEXCOORD_1"] = glb.store([[0.25, 0.5]] * glb.json["accessors"][attributes["POSITION"]]["count"])
    moved = {"texCoord": 1, "extensions": {"KHR_texture_transform": {"offset": [0.125, 0], "scale": [2, 0.5]}}}
    glb.json["extensionsUsed"].append("KHR_texture_transform")
    glb.json["materials"][0]["pbrMetallicRoughness"]["baseColorTexture"] |= moved
    glb.json["materials"][0] |= {"emissiveTexture": {"index": 1} | moved, "occlusionTexture": {"index": 1}}
    left_behind, extracted = extract(glb, tmp_path)
    assert "textures that are mapped unlike the base colour" in left_behind
    place = [material["name"] for material in extracted.json["materials"]].index("Skin")
    material = extracted.json["materials"][place]
    assert set(material["pbrMetallicRoughness"]["baseColorTexture"]) == set(material["emissiveTexture"]) == {"index"}
    assert "occlusionTexture" not in material
    uvs = extracted.json["accessors"][extracted.json["meshes"][place]["primitives"][0]["attributes"]["TEXCOORD_0"]]
    assert struct.unpack_from("<2f", extracted.view(uvs["bufferView"])) == pytest.approx((0.625, 0.25))


def test_fix_says_what_another_format_loses(repairs):
    assert "texture maps other than the base colour" in repairs["rocketbox-biped"][2]["left_behind"]


def test_fix_never_overwrites_its_input_and_others_only_by_force(tmp_path):
    model = Path(shutil.copy(OWN_HAND, tmp_path / "手.glb"))
    (tmp_path / "link.glb").symlink_to(model)
    assert "never overwritten" in refusal("fix", model, "-o", tmp_path / "link.glb", "--force")
    assert report("fix", model, "-o", tmp_path / "out.glb")["changes"] == []
    assert "--force" in refusal("fix", model, "-o", tmp_path / "out.glb")
    assert "no left hand" in refusal("fix", model, "-o", tmp_path / "out.glb", "--force", "--extract", "left")
    assert (tmp_path / "out.glb").read_bytes() == model.read_bytes() == OWN_HAND.read_bytes()


def test_a_map_file_overrules_the_automatic_map(tmp_path):
    mapped = report("rig", OWN_HAND)
    del mapped["hands"]["right"]["bones"]["little_tip"]
    (tmp_path / "map.json").write_text(json.dumps(mapped))
    assert len(report("rig", OWN_HAND, "--map", tmp_path / "map.json")["hands"]["right"]["bones"]) == 25


def test_a_missing_texture_is_only_a_note(rigs, tmp_path):
    source = rigs["godot-humanoid-left"][0]
    for file in (source, source.with_suffix(".bin")):
        shutil.copy(file, tmp_path)
    assert "missing-texture" in [finding["code"] for finding in report("rig", tmp_path / source.name)["findings"]]


def test_names_in_any_script_stay_text_and_are_drawn(tmp_path):
    def shot(name):
        model = edited_glb(OWN_HAND, tmp_path / "hand.glb", lambda d: d["nodes"][0].update(name=name))
        assert any_report("rig", model)["hands"]["right"]["bones"]["wrist"] == name
        run(model, "--source", "sim", "--screenshot", tmp_path / "shot.png", "--force")
        return Image.open(tmp_path / "shot.png").convert("RGB")

    # With no font for them, both would be the same row of boxes.
    assert ImageChops.difference(shot('%s##"右手首'), shot('%s##"親指先')).getbbox()


def test_damaged_models_get_a_message(tmp_path):
    def looped(document):
        document["nodes"][5]["children"] = [0]

    def oversized(document):
        document["accessors"][0]["count"] = 2**40

    (tmp_path / "short.glb").write_bytes(OWN_HAND.read_bytes()[:9000])
    (tmp_path / "noise.fbx").write_bytes(random.Random(1).randbytes(4000))
    (tmp_path / "empty.dae").touch()
    (tmp_path / "deep.gltf").write_text("[" * 100_000)
    edited_glb(OWN_HAND, tmp_path / "loop.glb", looped)
    edited_glb(OWN_HAND, tmp_path / "huge.glb", oversized)
    causes = {
        "short": "cut short",
        "noise": "cannot read",
        "empty": "empty",
        "deep": "nested",
        "loop": "loop",
        "huge": "more than",
    }
    for file in tmp_path.iterdir():
        message = refusal("rig", file)
        assert file.name in message
        assert causes[file.stem] in message.split(file.name, 1)[1]


def stuck_importer(tmp_path):
    """A run whose importer waits for ever on a pipe."""
    os.mkfifo(tmp_path / "stuck.fbx")
    return subprocess.Popen([HANDSCOPE, "rig", tmp_path / "stuck.fbx"], stderr=subprocess.PIPE, text=True)


def test_an_importer_that_crashes_costs_a_message(tmp_path):
    parent = stuck_importer(tmp_path)
    children = Path(f"/proc/{parent.pid}/task/{parent.pid}/children")
    os.kill(int(eventually(lambda: children.read_text().split())[0]), signal.SIGKILL)
    assert "the importer crashed" in parent.communicate()[1]
    assert parent.returncode == 2


def test_a_stuck_importer_ends_with_its_parent(tmp_path):
    parent = stuck_importer(tmp_path)
    children = Path(f"/proc/{parent.pid}/task/{parent.pid}/children")
    child = Path("/proc", eventually(lambda: children.read_text().split())[0])
    eventually(lambda: "S (sleeping)" in (child / "status").read_text(), "the importer to wait on the pipe")
    parent.kill()
    parent.communicate()
    with contextlib.suppress(FileNotFoundError, ProcessLookupError):
        eventually(lambda: "zombie" in (child / "status").read_text(), "the importer to end")


@pytest.mark.long
def test_an_importer_that_hangs_is_stopped(tmp_path):
    assert "had not finished within 20 s" in stuck_importer(tmp_path).communicate(timeout=60)[1]


@pytest.mark.long
def test_mutated_models_never_crash_rig_or_fix(rigs, tmp_path):
    generator = random.Random(2027)
    for round_number in range(600):
        source = generator.choice(list(rigs.values()))[0]
        content = bytearray(source.read_bytes())
        digits = [at for at, byte in enumerate(content[:60_000]) if 48 <= byte <= 57]
        for _ in range(generator.randint(1, 6)):
            if round_number % 2:
                content[generator.choice(digits)] = generator.randint(48, 57)
            else:
                content[generator.randrange(len(content))] = generator.randrange(256)
        mutant = tmp_path / f"mutant{source.suffix}"
        mutant.write_bytes(content)
        command = [HANDSCOPE, "fix", mutant, "-o", tmp_path / "out.glb", "--force"]
        done = subprocess.run(command, capture_output=True, timeout=60)
        assert done.returncode in (0, 1, 2), (round_number, source.name, done.stderr)
        assert b"Sanitizer" not in done.stderr and b"runtime error" not in done.stderr, (round_number, done.stderr)
