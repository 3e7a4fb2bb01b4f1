"""Models and maps past the stated limits are refused by name, with little memory and time."""

import resource
import struct
import subprocess
import zlib

import pytest
from generated_rigs import decorated, foreign, hand
from harness import HANDSCOPE, IS_SANITIZED, OWN_HAND, report

MEMORY_CAP, CPU_CAP_S = 400 << 20, 10


def capped(*arguments):
    """The importer inherits the caps. The sanitizers' shadow memory leaves no room for one on memory."""

    def cap():
        resource.setrlimit(resource.RLIMIT_CPU, (CPU_CAP_S, CPU_CAP_S))
        if not IS_SANITIZED:
            resource.setrlimit(resource.RLIMIT_AS, (MEMORY_CAP, MEMORY_CAP))

    done = subprocess.run([HANDSCOPE, *arguments], capture_output=True, text=True, preexec_fn=cap)
    assert done.returncode == 2, done.stderr
    return done.stderr


def primitive(glb):
    return glb.json["meshes"][0]["primitives"][0]


def accessor(glb, attribute):
    return glb.json["accessors"][primitive(glb)["attributes"][attribute]]


def chain(glb, length):
    first = len(glb.json["nodes"])
    glb.json["nodes"] += [{"children": [first + link + 1]} for link in range(length - 1)] + [{}]
    glb.json["scenes"][0]["nodes"].append(first)
    return glb


def zeros(glb, count):
    """Vertices that take no room in the file."""
    primitive(glb)["attributes"] = {
        "POSITION": glb.add("accessors", {"componentType": 5126, "type": "VEC3", "count": count})
    }


def instanced(glb):
    zeros(glb, 1_000_000)
    glb.json["nodes"] += [{"mesh": 0}] * 20


def meshopt_bomb(glb):
    packed = {"buffer": 0, "byteLength": 40, "byteStride": 4, "count": 250_000_000, "mode": "ATTRIBUTES"}
    glb.json["bufferViews"][0]["extensions"] = {"EXT_meshopt_compression": packed}


def nested(depth):
    return [nested(depth - 1)] if depth else []


DAMAGE = {
    "nodes": (lambda glb: glb.json["nodes"].extend([{}] * 20_000), "the limit is 20000"),
    "depth": (lambda glb: chain(glb, 501), "more than 500 deep"),
    "json depth": (lambda glb: glb.json.update(extras=nested(101)), "more than 100 deep"),
    "vertices": (lambda glb: zeros(glb, 20_000_001), "more than 20000000 vertices"),
    "instanced vertices": (instanced, "more than 20000000 vertices"),
    "meshopt": (meshopt_bomb, "impossible count"),
    "huge number": (lambda glb: accessor(glb, "NORMAL").update(count=1e300), "out of range"),
    "negative number": (lambda glb: primitive(glb).update(indices=-1), "out of range"),
    "short attribute": (lambda glb: accessor(glb, "WEIGHTS_0").update(count=3), "one entry for each"),
    "wrong type": (lambda glb: accessor(glb, "JOINTS_0").update(type="VEC2"), "wrong type for JOINTS_0"),
    "past its view": (lambda glb: accessor(glb, "POSITION").update(byteOffset=4), "does not fit"),
    "missing joint": (lambda glb: glb.json["skins"][0]["joints"].pop(), "follows joint 25"),
    "missing matrix": (lambda glb: glb.json["skins"][0]["joints"].append(26), "fewer inverse bind matrices"),
    "missing material": (lambda glb: primitive(glb).update(material=7), "entry 7 of its materials"),
}


@pytest.mark.parametrize("kind", DAMAGE)
def test_a_gltf_past_a_limit_or_at_odds_with_itself_is_refused_before_assimp_sees_it(tmp_path, kind):
    damage, cause = DAMAGE[kind]
    damage(glb := hand(100))
    assert cause in capped("rig", glb.write(tmp_path / "model.glb"))


def test_flaws_that_do_not_matter_are_passed_over(tmp_path):
    glb = foreign(decorated(hand(100)))
    glb.json["images"][0]["mimeType"] = "png"
    glb.json["meshes"][1]["primitives"] = []
    glb.json["scenes"][0]["nodes"] += [0, 5]
    assert report("fix", glb.write(tmp_path / "model.glb"), "-o", tmp_path / "fixed.glb")["engine_ready"]


def test_a_model_at_the_limits_of_nodes_and_depth_is_read(tmp_path):
    glb = chain(hand(100), 500)
    spare = range(len(glb.json["nodes"]), 20_000)
    glb.json["scenes"][0]["nodes"] += spare
    glb.json["nodes"] += [{}] * len(spare)
    assert report("rig", glb.write(tmp_path / "model.glb"))["engine_ready"]


def test_files_that_are_too_large_or_too_deep_are_refused_unread(tmp_path):
    for name, size in (("large.fbx", 1 << 30), ("large.json", 4 << 20)):
        with open(tmp_path / name, "wb") as sparse:
            sparse.truncate(size + 1)
    (tmp_path / "deep.json").write_text("[" * 4_000_000)
    assert "limit of 1024 MiB" in capped("rig", tmp_path / "large.fbx")
    assert "limit of 4 MiB" in capped("rig", OWN_HAND, "--map", tmp_path / "large.json")
    assert "more than 16 deep" in capped("rig", OWN_HAND, "--map", tmp_path / "deep.json")


def test_the_limit_on_nesting_holds_in_other_formats(tmp_path):
    nodes = "<node>" * 600 + "</node>" * 600
    (tmp_path / "deep.dae").write_text(
        f'<COLLADA version="1.4.1"><library_visual_scenes><visual_scene id="s">{nodes}</visual_scene>'
        '</library_visual_scenes><scene><instance_visual_scene url="#s"/></scene></COLLADA>'
    )
    assert "more than 500 deep" in capped("rig", tmp_path / "deep.dae")


def test_a_texture_that_is_too_large_is_left_out(tmp_path):
    def chunk(kind, content):
        return struct.pack(">I", len(content)) + kind + content + struct.pack(">I", zlib.crc32(kind + content))

    png = (
        b"\x89PNG\r\n\x1a\n" + chunk(b"IHDR", struct.pack(">IIB4B", 16385, 16385, 8, 2, 0, 0, 0)) + chunk(b"IDAT", b"")
    )
    glb = decorated(hand(100))
    glb.json["images"][0]["bufferView"] = glb.add_view(png)
    assert "outside 1 to 16384 pixels" in str(report("rig", glb.write(tmp_path / "model.glb"))["findings"])
