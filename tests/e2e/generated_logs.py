"""Writes real clips as other programs would log them. It shares no code or table with the product."""

import datetime
import itertools
import json
from dataclasses import dataclass

import numpy as np
from harness import read_csv

SIDES = ("left", "right")
FINGERS = ("index", "middle", "ring", "little")
PARTS = ("metacarpal", "proximal", "intermediate", "distal", "tip")
THUMB = [f"thumb_{part}" for part in PARTS if part != "intermediate"]
JOINTS = ["palm", "wrist", *THUMB, *(f"{finger}_{part}" for finger in FINGERS for part in PARTS)]
WRIST = JOINTS.index("wrist")


@dataclass
class Clip:
    """Indexed by frame, side and joint. A lost hand is NaN, and quaternions are x, y, z, w."""

    times: np.ndarray
    positions: np.ndarray
    turns: np.ndarray

    @staticmethod
    def read(path):
        rows = read_csv(path)
        times = sorted({float(row["time_s"]) for row in rows})
        frames = {time: index for index, time in enumerate(times)}
        poses = np.full((len(times), 2, 26, 7), np.nan)
        for row in rows:
            if int(row.get("flags", 15)) & 2:
                place = frames[float(row["time_s"])], SIDES.index(row["hand"]), JOINTS.index(row["joint"])
                poses[place] = [float(row[key] or "nan") for key in ("px", "py", "pz", "qx", "qy", "qz", "qw")]
        return Clip(np.array(times), poses[..., :3], poses[..., 3:])

    def part(self, frames):
        return Clip(self.times[frames] - self.times[frames][0], self.positions[frames].copy(), self.turns[frames])

    def has(self, side):
        return ~np.isnan(self.positions[:, SIDES.index(side), JOINTS.index("index_tip"), 0])


def to_matrices(turns):
    x, y, z, w = np.moveaxis(turns / np.linalg.norm(turns, axis=-1, keepdims=True), -1, 0)
    rows = [
        [1 - 2 * (y * y + z * z), 2 * (x * y - z * w), 2 * (x * z + y * w)],
        [2 * (x * y + z * w), 1 - 2 * (x * x + z * z), 2 * (y * z - x * w)],
        [2 * (x * z - y * w), 2 * (y * z + x * w), 1 - 2 * (x * x + y * y)],
    ]
    return np.moveaxis(np.array(rows), (0, 1), (-2, -1))


def to_quaternion(matrix):
    (a, b, c), (d, e, f), (g, h, i) = matrix.tolist()
    rows = [
        [1 + a - e - i, b + d, c + g, h - f],
        [b + d, 1 - a + e - i, f + h, c - g],
        [c + g, f + h, 1 - a - e + i, d - b],
        [h - f, c - g, d - b, 1 + a + e + i],
    ]
    best = np.array(rows[max(range(4), key=lambda at: rows[at][at])])
    return best / np.linalg.norm(best)


X, Y, Z = np.eye(3)
UNITY, UNREAL = np.array([X, Y, -Z]), np.array([-Z, X, Y])
# From OpenXR's world to the toolkit's; then each hand's axes along the bone and out of its back.
AXES = {
    "openxr": (np.eye(3), (-Z, Y), (-Z, Y)),
    "godot": (np.eye(3), (Y, -Z), (Y, -Z)),
    "arkit": (np.eye(3), (X, -Y), (-X, Y)),
    "unity": (UNITY, (Z, Y), (Z, Y)),
    "ovr": (UNITY, (-X, -Y), (X, Y)),
    "unreal": (UNREAL, (X, Z), (X, Z)),
}


def spelled(wrist, palm, thumb, finger, little="little", metacarpals=FINGERS, extras=()):
    """Each joint's name, or None for one that the toolkit lacks."""
    names = dict(zip(["wrist", "palm", *THUMB], [wrist, palm, *thumb], strict=True))
    for own in FINGERS:
        word = little if own == "little" else own
        for part, pattern in zip(PARTS, finger, strict=True):
            is_there = pattern and (part != "metacarpal" or own in metacarpals)
            names[f"{own}_{part}"] = is_there and pattern.format(word, word.title(), word.upper())
    return [(names[joint], JOINTS.index(joint)) for joint in JOINTS if names[joint]] + [(name, None) for name in extras]


def numbered(joints):
    return [(number, JOINTS.index(joint) if joint else None) for number, joint in enumerate(joints)]


def bones(digit, count):
    return [joint for joint in JOINTS if joint.startswith(digit)][-4:][:count]


DIGITS = ("thumb", *FINGERS)
TIPS = [f"{digit}_tip" for digit in DIGITS]
CAMEL = ["Thumb" + part.split("_")[1].title() for part in THUMB], ["{1}" + part.title() for part in PARTS]
WEB = ["metacarpal", "phalanx-proximal", "phalanx-intermediate", "phalanx-distal", "tip"]
ARKIT = ["Knuckle", "IntermediateBase", "IntermediateTip", "Tip"]
SPELLINGS = {
    "openxr": [(f"XR_HAND_JOINT_{joint.upper()}_EXT", index) for index, joint in enumerate(JOINTS)],
    "webxr": spelled(
        "wrist", None, [f"thumb-{p}" for p in WEB if "inter" not in p], ["{0}-finger-" + p for p in WEB], "pinky"
    ),
    "unity": spelled("Wrist", "Palm", *CAMEL),
    "godot": spelled("Hand", "Palm", *CAMEL),
    "ovr": spelled(
        "Hand_WristRoot",
        None,
        [f"Hand_Thumb{p}" for p in (1, 2, 3, "Tip")],
        [f"Hand_{{1}}{p}" for p in (0, 1, 2, 3, "Tip")],
        "pinky",
        ["little"],
        ["Hand_ForearmStub", "Hand_Thumb0"],
    ),
    "mrtk": spelled(
        "Wrist",
        "Palm",
        ["ThumbMetacarpalJoint", "ThumbProximalJoint", "ThumbDistalJoint", "ThumbTip"],
        ["{1}" + p for p in ("Metacarpal", "Knuckle", "MiddleJoint", "DistalJoint", "Tip")],
        "pinky",
    ),
    "unreal": spelled(
        "hand",
        None,
        ["thumb_01", "thumb_02", "thumb_03", None],
        ["{0}_metacarpal", "{0}_01", "{0}_02", "{0}_03", None],
        "pinky",
    ),
    "arkit": spelled(
        "wrist",
        None,
        ["thumb" + p for p in ARKIT],
        ["{0}Finger" + p for p in ["Metacarpal", *ARKIT]],
        extras=["forearmWrist", "forearmArm"],
    ),
    "26": numbered(JOINTS),
    "26, wrist first": numbered(["wrist", "palm", *JOINTS[2:]]),
    "25": numbered(JOINTS[1:]),
    "24": numbered(["wrist", None, None, *(j for d in DIGITS[:4] for j in bones(d, 3)), *JOINTS[21:25], *TIPS]),
    "21": numbered(["wrist", *(joint for digit in DIGITS for joint in bones(digit, 4))]),
    "21, tips first": numbered([*TIPS, "wrist", *THUMB[1:3], *(j for d in FINGERS for j in bones(d, 3)), None]),
}
CLOCKS = ("s", "ms", "us", "ns", "unix s", "unix ms", "unix us", "unix ns", "iso", "time of day", "frames")


@dataclass
class Style:
    container: str = "csv"
    # What one row holds: a frame, a hand or a joint.
    row: str = "frame"
    side_in: str = "prefix"
    spelling: str = "unity"
    vectors: str = "columns"
    rotation: str = "xyzw"
    space: str = "world"
    unit: float = 1
    axes: str = "openxr"
    clock: str = "s"
    names_its_time_unit: bool = False
    stamps_each_row: bool = False
    sorts_by_hand: bool = False
    repeats_a_frame: bool = False
    loss: str = "empty"
    separator: str = ","
    sides: tuple = SIDES

    @staticmethod
    def at_random(random, sides):
        pick, coin = random.choice, lambda: random.random() < 0.3
        container = pick(["csv", "csv", "csv", "json", "jsonl", "npy", "npz"])
        is_array = container.startswith("np")
        row = "frame" if is_array else pick(["frame", "frame", "hand", "joint"])
        axes = pick(list(AXES))
        clock = (
            "frames"
            if container == "npy"
            else pick([c for c in CLOCKS if not is_array or c not in ("iso", "time of day")])
        )
        return Style(
            container,
            row,
            "nowhere" if container == "npy" else "column" if row != "frame" else pick(["prefix", "suffix", "nowhere"]),
            pick([name for name in SPELLINGS if name[0] == "2" or not is_array]),
            "cell" if is_array else pick(["columns", "cell"]),
            pick(["none", "none", "xyzw", "wxyz", "rows", "columns"]),
            pick(["world", "world", "world", "from the wrist", "in the wrist's axes"]),
            100 if axes == "unreal" else pick([1, 1, 1000] if axes in ("unity", "ovr") else [1, 1, 100, 1000]),
            axes,
            clock,
            coin(),
            coin() and clock != "frames",
            coin() and row != "frame",
            coin() and clock != "frames",
            pick(
                ["zeros", "nan"]
                if container == "npy"
                else ["zeros", "nan", "tracked", "confidence"] + ["empty"] * (not is_array)
            ),
            pick(",,;\t"),
            tuple(random.sample(sides, pick([1, len(sides)]))),
        )

    def options(self, rate):
        """What the file cannot say."""
        return ["--rate", rate] * (self.clock == "frames") + ["--hand", self.sides[0]] * (self.side_in == "nowhere")


def stamp(style, seconds, frame):
    """The column's name and its value."""
    if style.clock == "frames":
        return "frame", frame + 100
    if style.clock in ("iso", "time of day"):
        moment = datetime.datetime(2026, 12, 31, 23, 59, 59, 900_000) + datetime.timedelta(seconds=seconds)
        return "Time", moment.isoformat(timespec="microseconds") if style.clock == "iso" else moment.strftime(
            "%H:%M:%S.%f"
        )
    unit = style.clock.split()[-1]
    value = (seconds + (1_790_000_000 if "unix" in style.clock else 12)) * {"s": 1, "ms": 1e3, "us": 1e6, "ns": 1e9}[
        unit
    ]
    return f"time_{unit}" if style.names_its_time_unit else "timestamp", round(value) if unit in (
        "us",
        "ns",
    ) else round(value, 6)


def poses_in(style, clip, frame, side):
    """Each joint's position and rotation matrix, as the toolkit has them."""
    world, *hands = AXES[style.axes]
    along, back = hands[SIDES.index(side)]
    own = np.array([np.linalg.det(world) * np.cross(back, -along), back, -along])
    positions = clip.positions[frame, SIDES.index(side)] @ world.T * style.unit
    turns = world @ to_matrices(clip.turns[frame, SIDES.index(side)]) @ own
    if style.space != "world":
        others = np.arange(26) != WRIST
        positions[others] -= positions[WRIST]
        if style.space == "in the wrist's axes" and style.rotation != "none":
            positions[others] = positions[others] @ turns[WRIST]
            turns[others] = turns[WRIST].T @ turns[others]
    return positions, turns


def joint_values(style, position, turn):
    """Named vectors."""
    if style.rotation in ("rows", "columns"):
        matrix = np.block([[turn, position[:, None]], [np.array([0, 0, 0, 1])]])
        return {"transform": list(enumerate((matrix if style.rotation == "rows" else matrix.T).flat))}
    values = {"position": list(zip("xyz", position, strict=True))}
    if style.rotation != "none":
        parts = dict(zip("xyzw", to_quaternion(turn), strict=True))
        values["rotation"] = [(letter, parts[letter]) for letter in style.rotation]
    return values


def hand_values(style, clip, frame, side):
    """The marks of a loss, and each joint's vectors."""
    present = np.nonzero(clip.has(side))[0]
    is_lost = frame not in present
    positions, turns = poses_in(style, clip, present[0] if is_lost else frame, side)
    # What the toolkit has and OpenXR lacks lies at the wrist.
    spare = (positions[WRIST] if style.space == "world" else np.zeros(3)), turns[WRIST]
    blanks = {"zeros": 0.0, "nan": float("nan"), "empty": None}

    def as_written(value):
        return blanks[style.loss] if is_lost and style.loss in blanks else round(float(value), 7)

    joints = {}
    for name, index in SPELLINGS[style.spelling]:
        values = joint_values(style, *(spare if index is None else (positions[index], turns[index])))
        joints[name] = {key: [(part, as_written(v)) for part, v in vector] for key, vector in values.items()}
    marks = {"tracked": {"isTracked": not is_lost}, "confidence": {"confidence": -1 if is_lost else 0.9}}
    return marks.get(style.loss, {}), joints


def as_json(style, vectors):
    named = style.vectors == "columns"
    return {k: dict(v) if named and k != "transform" else [value for _, value in v] for k, v in vectors.items()}


def records(style, clip):
    """Nested values, one for each row."""
    frames = list(range(len(clip.times)))
    if style.repeats_a_frame:
        frames.insert(3, 3)
    rows = []
    for frame in frames:
        ticks = itertools.count()

        def start(frame=frame, ticks=ticks):
            return dict([stamp(style, clip.times[frame] + style.stamps_each_row * next(ticks) * 2e-5, frame)])

        whole = start() if style.row == "frame" else None
        for number, side in enumerate(style.sides):
            marks, joints = hand_values(style, clip, frame, side)
            poses = {name: as_json(style, vectors) for name, vectors in joints.items()}
            hand = marks | {"joints": list(poses.values()) if style.spelling[0] == "2" else poses}
            if style.row == "frame":
                whole[f"hand{number}" if style.side_in == "nowhere" else side] = hand
            elif style.row == "hand":
                rows.append(start() | {"handedness": side.title()} | hand)
            else:
                rows += [
                    start() | {"hand": side[0].upper(), "joint": name} | marks | pose for name, pose in poses.items()
                ]
        rows += [whole] if whole else []
    if style.sorts_by_hand:
        rows.sort(key=lambda row: row.get("handedness") or row["hand"])
    return rows


def flattened(style, value, path=()):
    is_vector = isinstance(value, list) and not isinstance(value[0], dict)
    if is_vector and style.vectors == "cell":
        yield path, "" if value[0] is None else "(" + ", ".join(map(str, value)) + ")"
    elif isinstance(value, dict | list):
        for key, part in value.items() if isinstance(value, dict) else enumerate(value):
            yield from flattened(style, part, path if key == "joints" else (*path, str(key)))
    else:
        yield path, "" if value is None else str(value)


def as_csv(style, rows):
    def heading(path):
        moves_side = style.side_in == "suffix" and path[0] in SIDES
        return "_".join((*path[1:], path[0][0].upper()) if moves_side else path)

    header = [heading(path) for path, _ in flattened(style, rows[0])]
    lines = [header, *([cell for _, cell in flattened(style, row)] for row in rows)]
    return "".join(style.separator.join(line) + "\n" for line in lines)


def as_arrays(style, rows):
    time, *hands = rows[0]
    arrays = {time: np.array([row[time] for row in rows])}
    for key in rows[0][hands[0]]["joints"][0]:
        arrays[key] = np.array([[[joint[key] for joint in row[h]["joints"]] for h in hands] for row in rows])
        arrays[key] = arrays[key].reshape(*arrays[key].shape[:3], *((4, 4) if key == "transform" else (-1,)))
    for key in rows[0][hands[0]].keys() - {"joints"}:
        arrays[key] = np.array([[row[hand][key] for hand in hands] for row in rows])
    if style.container == "npy":
        whole = np.concatenate([array for key, array in arrays.items() if key != time], axis=-1)
        return whole if len(hands) == 2 else whole[:, 0]
    if style.side_in != "nowhere":
        by_side = {
            f"{hand}_{key}": a[:, at] for key, a in arrays.items() if key != time for at, hand in enumerate(hands)
        }
        return by_side | {time: arrays[time]}
    return arrays


def write_log(style, clip, stem):
    path = stem.with_suffix("." + style.container)
    rows = records(style, clip)
    if style.container == "csv":
        path.write_text(as_csv(style, rows))
    elif style.container == "json":
        path.write_text(json.dumps({"device": "test", "frames": rows, "version": 3}))
    elif style.container == "jsonl":
        path.write_text("".join(json.dumps(row) + "\n" for row in rows))
    elif style.container == "npy":
        np.save(path, as_arrays(style, rows))
    else:
        np.savez_compressed(path, **as_arrays(style, rows))
    return path
