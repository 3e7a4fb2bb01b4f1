"""Runs tests/client under `handscope attach`, and reads what each side got."""

import json
import os
import subprocess
from pathlib import Path

import numpy as np
from harness import BUILD, COMPLAINTS, HANDSCOPE, read_csv, run
from waiting import eventually

CLIENT = BUILD / "plain_client"
SIDES = ("left", "right")
JOINTS = ["palm", "wrist"] + [
    f"{digit}_{part}"
    for digit in ("thumb", "index", "middle", "ring", "little")
    for part in ("metacarpal", "proximal", "intermediate", "distal", "tip")
    if (digit, part) != ("thumb", "intermediate")
]
LOCATION = [("flags", "<u8"), ("q", "<f4", 4), ("p", "<f4", 3), ("radius", "<f4")]
VELOCITY = [("flags", "<u8"), ("v", "<f4", 3), ("w", "<f4", 3)]
RECORD = np.dtype(
    [
        ("time", "<i8"),
        ("side", "<i4"),
        ("result", "<i4"),
        ("active", "<u4"),
        ("source", "<i4"),
        ("joints", LOCATION, 26),
        ("velocities", VELOCITY, 26),
    ]
)
VECTORS = (("q", "xyzw"), ("p", "xyz"), ("v", "xyz"), ("w", "xyz"))
# What the client's offset=1 does to its space: a position and a quaternion.
OFFSET = (np.array([1, 0.5, -2]), np.array([0, 0.6, 0, 0.8]))


def client(out, **options):
    return [CLIENT, f"out={out}", *(f"{name}={value}" for name, value in options.items())]


def attached(*arguments, status=0, env=None):
    """The JSON report. The program's command follows "--" among the arguments."""
    return json.loads(run("attach", "--no-window", "--json", *arguments, status=status, env=env).stdout)


def start_attached(*arguments, env=None):
    command = [HANDSCOPE, "attach", "--no-window", "--json", *map(str, arguments)]
    return subprocess.Popen(
        command, stdout=subprocess.PIPE, stderr=subprocess.PIPE, text=True, env=os.environ | (env or {})
    )


def outcome(inspector):
    """Waits for the inspector and for the program, which holds the same pipe."""
    out, errors = inspector.communicate(timeout=120)
    assert not COMPLAINTS.search(errors), errors
    return json.loads(out) if out else None, errors


def received(path):
    """The client's answers, by frame and side. Half a frame at the end is left out."""
    data = Path(path).read_bytes() if Path(path).exists() else b""
    frames = np.frombuffer(data, RECORD, len(data) // RECORD.itemsize // 2 * 2).reshape(-1, 2)
    return np.take_along_axis(frames, np.argsort(frames["side"]), axis=1)


def await_frames(path, more):
    wanted = len(received(path)) + more
    eventually(lambda: len(received(path)) >= wanted, "the client to play on")


def stored(path):
    """A recording in the client's own layout, timed from zero. An unknown radius is NaN."""
    path = Path(path)
    if path.suffix != ".csv":
        run("convert", path, path := path.with_suffix(".converted.csv"), "--force")
    rows = read_csv(path)
    times = {time: index for index, time in enumerate(dict.fromkeys(row["time_s"] for row in rows))}
    frames = np.zeros((len(times), 2), RECORD)
    frames["time"] = np.array([round(float(time) * 1e9) for time in times])[:, None]
    frames["side"] = [0, 1]
    for row in rows:
        hand, joint = frames[times[row["time_s"]], SIDES.index(row["hand"])], JOINTS.index(row["joint"])
        q, p, v, w = ([float(row.get(name + axis) or 0) for axis in axes] for name, axes in VECTORS)
        hand["joints"][joint] = (int(row["flags"]), q, p, float(row["radius"] or "nan"))
        hand["velocities"][joint] = (int(row.get("velocity_flags") or 0), v, w)
        hand["active"] |= int(row.get("active") or row["flags"] != "0")
        hand["source"] |= {"optical": 1, "controller": 2}.get(row.get("data_source"), 0)
    return frames


def assert_same_bits(answers, recording):
    answers = answers.copy()
    answers["time"] -= answers["time"][0, 0]
    assert answers.shape == recording.shape
    for field in RECORD.names:
        assert answers[field].tobytes() == recording[field].tobytes(), field


def frames_due(recording, answers):
    """For each frame of answers, the recording's last frame at or before its time."""
    elapsed = answers["time"][:, 0] - answers["time"][0, 0]
    return recording[np.searchsorted(recording["time"][:, 0], elapsed, side="right") - 1]


def rotate(q, v):
    return v + 2 * np.cross(q[..., :3], np.cross(q[..., :3], v) + q[..., 3:] * v)


def assert_replayed(answers, wanted, *origins):
    """`origins` lead from the recording's space to the client's, each a pose in the one before."""
    assert (answers["result"] == 0).all()
    assert (answers["active"] == wanted["active"]).all()
    got, joints = answers["joints"], wanted["joints"]
    assert (got["flags"] == joints["flags"]).all()
    valid = joints["flags"] != 0
    got, joints = got[valid], joints[valid]
    known = ~np.isnan(joints["radius"])
    assert (got["radius"][known] == joints["radius"][known]).all() and (got["radius"] > 0).all()
    if not origins:
        assert got["p"].tobytes() == joints["p"].tobytes() and got["q"].tobytes() == joints["q"].tobytes()
    # Two points a metre out along each joint's axes stand for its orientation.
    for axis in np.array([[0, 0, 0], [1, 0, 0], [0, 1, 0]]):
        points = got["p"] + rotate(got["q"], axis)
        for position, turn in reversed(origins):
            points = np.asarray(position) + rotate(np.asarray(turn), points)
        assert np.abs(points - joints["p"] - rotate(joints["q"], axis)).max() < 2e-5


def segments():
    """The system's shared memory by address, as rows of /proc/sysvipc/shm."""
    names, *rows = (line.split() for line in Path("/proc/sysvipc/shm").read_text().splitlines())
    return {row[1]: dict(zip(names, row, strict=True)) for row in rows}
