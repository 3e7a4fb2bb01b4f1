"""Models' animations as recordings."""

import numpy as np
from generated_logs import JOINTS, Clip, to_matrices
from harness import OWN_HAND, node, refusal, report, run
from test_window import open_window

PARENTS = {joint: "wrist" if "metacarpal" in joint else JOINTS[at - 1] for at, joint in enumerate(JOINTS) if at > 1}


def write_bvh(clip, path):
    """The right hand in centimetres, with no rotation at rest. Returns where its joints then are, in metres."""
    positions, turns = clip.positions[:, 1], to_matrices(clip.turns[:, 1])
    moves = {joint: turns[:, at] @ turns[0, at].T for at, joint in enumerate(JOINTS)}
    rest = dict(zip(JOINTS, positions[0], strict=True))
    placed = {"wrist": positions[:, 1]}
    channels = [100 * placed["wrist"]]

    def bone(joint):
        parent = PARENTS.get(joint)
        offset = rest[joint] - rest[parent] if parent else np.zeros(3)
        if parent:
            placed[joint] = placed[parent] + moves[parent] @ offset
        body = "{{\nOFFSET {:.5f} {:.5f} {:.5f}\n".format(*100 * offset)
        if joint.endswith("tip"):
            return f"End Site\n{body}}}\n"
        m = moves[parent].transpose(0, 2, 1) @ moves[joint] if parent else moves[joint]
        angles = np.arctan2(-m[:, 0, 1], m[:, 1, 1]), np.arcsin(m[:, 2, 1]), np.arctan2(-m[:, 2, 0], m[:, 2, 2])
        channels.append(np.degrees(angles).T)
        kinds = "3" if parent else "6 Xposition Yposition Zposition"
        children = "".join(bone(child) for child in PARENTS if PARENTS[child] == joint)
        name = f"JOINT b{JOINTS.index(joint)}" if parent else "ROOT RightHand"
        return f"{name}\n{body}CHANNELS {kinds} Zrotation Xrotation Yrotation\n{children}}}\n"

    hierarchy = bone("wrist")
    rows = "".join(" ".join(f"{value:.5f}" for value in row) + "\n" for row in np.hstack(channels))
    path.write_text(f"HIERARCHY\n{hierarchy}MOTION\nFrames: {len(clip.times)}\nFrame Time: 0.02\n{rows}")
    return np.stack([placed[joint] for joint in JOINTS[1:]], axis=1)


def test_a_bvh_file_gives_the_joints_that_its_bones_reach(data, tmp_path):
    clip = Clip.read(data / "recordings/leap-pinch-single.csv").part(slice(0, 200, 4))
    wanted = write_bvh(clip, tmp_path / "take.bvh")
    assert "unit" in report("convert", tmp_path / "take.bvh", tmp_path / "read.csv")["derived"]
    read = Clip.read(tmp_path / "read.csv")
    assert np.allclose(read.times, 0.02 * np.arange(len(clip.times)), atol=1e-5)
    assert np.abs(read.positions[:, 1, 1:] - wanted).max() < 1e-4
    assert [pinch["hand"] for pinch in report("pinch", tmp_path / "take.bvh")["pinches"]] == ["right"]
    assert [f for f in report("check", tmp_path / "take.bvh")["findings"] if f["severity"] != "info"] == []


def test_a_gltf_animation_moves_the_joints_as_three_js_moves_the_bones(data, tmp_path):
    model = data / "rigs/xrtools-old-right/RightHand.glb"
    bones = report("rig", model, status=1)["hands"]["right"]["bones"]
    played = node("bones.mjs", model)
    assert len(played) > 1
    for name, frames in played.items():
        run("convert", model, tmp_path / "read.csv", "--animation", name, "--force")
        read = Clip.read(tmp_path / "read.csv")
        for share, places in zip((0, 1), frames, strict=True):
            wanted = np.array([places[bone] for joint, bone in bones.items() if joint != "palm"])
            found = read.positions[-share, 1, [JOINTS.index(joint) for joint in bones if joint != "palm"]]
            assert np.allclose(found, wanted * np.linalg.norm(found) / np.linalg.norm(wanted), atol=1e-4), name
    assert all(name in refusal("check", model, "--animation", "wave") for name in played)


def test_an_fbx_animation_is_read_and_a_model_without_one_says_so(data):
    checked = report("check", data / "rigs/rocketbox-biped/Male_Adult_01.fbx")
    assert (checked["frames"], round(checked["duration_s"], 3), list(checked["hands"])) == (2, 0.033, ["left", "right"])
    assert "has no animation" in refusal("check", OWN_HAND)
    assert "no hand was found" in refusal("check", data / "rigs/khronos-fox/Fox.glb")


def test_the_window_opens_a_models_animation_from_its_menu(data, screen, tmp_path):
    model = data / "rigs/xrtools-old-right/RightHand.glb"
    name = next(iter(node("bones.mjs", model)))
    with open_window(screen, tmp_path, model) as app:
        app.expect("model.*RightHand.glb.*")
        app.ui.click("menu/File")
        app.ui.move(*app.ui.find("menu/Open the model's animation").centre)
        app.ui.click(f"menu/{name}")
        app.ui.see("status", "REPLAY", "Right tracked", "Left inactive", "DERIVED")
