"""Models of any size, on the skeleton of our own right hand."""

import io
import json
import struct
from pathlib import Path

import numpy as np
from harness import OWN_HAND
from PIL import Image

COMPONENTS = {"uint8": 5121, "uint16": 5123, "uint32": 5125, "float32": 5126}
TYPES = {1: "SCALAR", 2: "VEC2", 3: "VEC3", 4: "VEC4", 16: "MAT4"}


class Glb:
    def __init__(self, path: Path = OWN_HAND) -> None:
        content = path.read_bytes()
        end = 20 + struct.unpack_from("<I", content, 12)[0]
        self.json = json.loads(content[20:end])
        self.binary = bytearray(content[end + 8 :])

    def add(self, array: str, element: dict) -> int:
        self.json.setdefault(array, []).append(element)
        return len(self.json[array]) - 1

    def add_view(self, content: bytes) -> int:
        view = self.add("bufferViews", {"buffer": 0, "byteOffset": len(self.binary), "byteLength": len(content)})
        self.binary += content + bytes(-len(content) % 4)
        return view

    def store(self, values: object, kind: str = "float32") -> int:
        rows = np.asarray(values, kind).reshape(len(values), -1)
        accessor = {"componentType": COMPONENTS[kind], "type": TYPES[rows.shape[1]], "count": len(rows)}
        if kind == "float32" and rows.shape[1] in (1, 3):
            accessor |= {"min": rows.min(0).tolist(), "max": rows.max(0).tolist()}
        return self.add("accessors", accessor | {"bufferView": self.add_view(rows.tobytes())})

    def view(self, index: int) -> bytes:
        start, length = (self.json["bufferViews"][index][key] for key in ("byteOffset", "byteLength"))
        return bytes(self.binary[start : start + length])

    def node(self, name: str) -> int:
        return [node.get("name") for node in self.json["nodes"]].index(name)

    def write(self, path: Path) -> Path:
        self.json["buffers"][0]["byteLength"] = len(self.binary)
        text = json.dumps(self.json, separators=(",", ":")).encode()
        text += b" " * (-len(text) % 4)
        chunks = struct.pack("<I4s", len(text), b"JSON") + text + struct.pack("<I4s", len(self.binary), b"BIN")
        path.write_bytes(struct.pack("<4sII", b"glTF", 2, 12 + len(chunks) + len(self.binary)) + chunks + self.binary)
        return path


def hand(vertices: int) -> Glb:
    """Engine-ready, with a tube of about vertices / 26 around each bone."""
    glb = Glb()
    skin = glb.json["skins"][0]
    view = glb.view(glb.json["accessors"][skin["inverseBindMatrices"]]["bufferView"])
    inverse_binds = np.frombuffer(view, "float32").reshape(26, 4, 4)
    glb.binary, glb.json["accessors"], glb.json["bufferViews"] = bytearray(), [], []
    skin["inverseBindMatrices"] = glb.store(inverse_binds)

    around = max(2, round((vertices / 26) ** 0.5))
    along = max(2, round(vertices / 26 / around))
    angle, height = (grid.ravel() for grid in np.meshgrid(np.linspace(0, 5, around), np.linspace(0, 0.02, along)))
    normals = np.stack([np.cos(angle), 0 * angle, np.sin(angle)], 1)
    points = 0.007 * normals + np.outer(height, [0, 1, 0])
    corners = np.arange(around * along).reshape(along, around)[:-1, :-1].reshape(-1, 1)
    quads = (corners + np.array([0, around, 1, 1, around, around + 1])).ravel()
    binds = np.linalg.inv(inverse_binds)
    count = 26 * len(points)
    glb.json["meshes"][0]["primitives"][0] |= {
        "indices": glb.store(np.concatenate([quads + bone * len(points) for bone in range(26)]), "uint32"),
        "attributes": {
            "POSITION": glb.store(np.concatenate([points @ bind[:3, :3] + bind[3, :3] for bind in binds])),
            "NORMAL": glb.store(np.concatenate([normals @ bind[:3, :3] for bind in binds])),
            "JOINTS_0": glb.store(np.outer(np.arange(count) // len(points), [1, 0, 0, 0]), "uint8"),
            "WEIGHTS_0": glb.store(np.tile([1, 0, 0, 0], (count, 1))),
        },
    }
    return glb


def foreign(glb: Glb, *, mirrored: bool = False, on_a_body: bool = False) -> Glb:
    """Gives a hand other names and centimetres, so that repair has to touch every vertex."""
    for index, node in enumerate(glb.json["nodes"]):
        node["name"] = f"Bone.{index:03}"
    top = glb.json["scenes"][0]["nodes"]
    for name in ("Forearm", "Arm", "Hips") if on_a_body else ():
        top[0] = glb.add("nodes", {"name": name, "translation": [0, 0.3, 0], "children": [top[0]]})
        glb.add("skins", {"joints": [top[0]]})
    root = glb.add("nodes", {"name": "Armature", "scale": [-100 if mirrored else 100, 100, 100], "children": top})
    glb.json["scenes"][0]["nodes"] = [root]
    return glb


def with_hair(glb: Glb, bones: int) -> Glb:
    """Adds animated chains of four bones to a body's hips, with a rigid bead on every fifth chain."""
    corners = {"POSITION": glb.store(np.eye(3) / 100)}
    bead = glb.add("meshes", {"primitives": [{"attributes": corners}]})
    first, nodes = len(glb.json["nodes"]), glb.json["nodes"]
    hips = nodes[glb.node("Hips")]
    for bone in range(bones):
        step = [0.01 * (bone % 7), 0.02, 0.001 * (bone % 11)]
        nodes.append({"name": f"Hair{bone}", "translation": step} | ({"mesh": bead} if bone % 20 == 3 else {}))
        (nodes[-2] if bone % 4 else hips).setdefault("children", []).append(first + bone)
    glb.add("skins", {"joints": list(range(first, first + bones))})
    sampler = {"input": glb.store([0, 1]), "output": glb.store([[0, 0, 0, 1], [0.6, 0, 0, 0.8]])}
    channels = [{"sampler": 0, "target": {"node": first + bone, "path": "rotation"}} for bone in range(bones)]
    glb.add("animations", {"samplers": [sampler], "channels": channels})
    return glb


def decorated(glb: Glb) -> Glb:
    """Adds what repair has to carry over: a texture, a sparse morph target, a prop, animations and VRM data."""
    primitive = glb.json["meshes"][0]["primitives"][0]
    count = glb.json["accessors"][primitive["attributes"]["POSITION"]]["count"]
    primitive["attributes"]["TEXCOORD_0"] = glb.store(np.zeros((count, 2)))
    for name, colour in (("Skin", "red"), ("Prop", "blue")):
        Image.new("RGB", (2, 2), colour).save(png := io.BytesIO(), "png")
        image = glb.add("images", {"bufferView": glb.add_view(png.getvalue()), "mimeType": "image/png"})
        surface = {"baseColorTexture": {"index": glb.add("textures", {"source": image})}}
        glb.add("materials", {"name": name, "pbrMetallicRoughness": surface})
    del glb.json["materials"][0]
    sparse = {
        "count": 1,
        "indices": {"bufferView": glb.add_view(bytes(4)), "componentType": 5125},
        "values": {"bufferView": glb.add_view(struct.pack("<3f", 0, 0.01, 0))},
    }
    target = {"componentType": 5126, "type": "VEC3", "count": count, "min": [0, 0, 0], "max": [0, 0.01, 0]}
    primitive["targets"] = [{"POSITION": glb.add("accessors", target | {"sparse": sparse})}]

    corners = {"POSITION": glb.store(np.eye(3) / 100), "TEXCOORD_0": glb.store(np.zeros((3, 2)))}
    prop = glb.add("meshes", {"primitives": [{"attributes": corners, "material": 1, "mode": 5}]})
    glb.json["nodes"][0]["children"].append(glb.add("nodes", {"name": "Watch", "mesh": prop}))

    times, still, bent = glb.store([0, 0.5, 1]), [0, 0, 0, 1], [0.6, 0, 0, 0.8]
    tracks = [
        ("LINEAR", [still, bent, still]),
        ("STEP", [still, bent, still]),
        ("CUBICSPLINE", [still, bent, still] * 3),
    ]
    glb.json["animations"] = [
        {
            "samplers": [{"input": times, "output": glb.store(keys), "interpolation": kind} for kind, keys in tracks],
            "channels": [{"sampler": at, "target": {"node": 6 + at, "path": "rotation"}} for at in range(3)],
        }
    ]
    glb.json["extensions"] = {
        "VRM": {
            "humanoid": {"humanBones": [{"bone": "rightHand", "node": 0}]},
            "secondaryAnimation": {"colliderGroups": [{"node": 7}]},
        }
    }
    glb.json["extensionsUsed"] = ["VRM"]
    return glb
