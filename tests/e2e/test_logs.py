"""Other programs' logs: the real ones, and the shapes that loggers give them."""

import json
import pickle
import re
import subprocess
import zipfile

import numpy as np
import pytest
from generated_logs import JOINTS, SIDES, SPELLINGS, Clip, Style, write_log
from harness import read_csv, refusal, report, run
from test_limits import capped
from test_recordings import codes

MEDIAPIPE = [index for _, index in SPELLINGS["21"]]


@pytest.fixture(scope="module")
def clip(data):
    """Forty frames of both hands, at 90 Hz."""
    return Clip.read(data / "recordings/quest-iwer-two-hands.csv").part(slice(100, 140))


def read_back(log, *options):
    run("convert", log, out := log.parent / "read.csv", "--force", *options)
    return Clip.read(out)


def test_every_field_recording_opens_as_the_hands_that_it_holds_with_no_error_or_warning(data):
    field = data / "field"
    logs = {
        field / "aria/hand_tracking_results_v2.csv": ["left", "right"],
        field / "hololens2-left/tracking.csv": ["left"],
        field / "hololens2-right/tracking.csv": ["right"],
        field / "leap-positions-only/three-claps.csv": ["left", "right"],
        field / "mediapipe/right_hand.npy": ["right"],
        **{pose: ["right"] for pose in field.glob("mrtk-poses/Art*.json")},
    }
    assert len(logs) == 14
    for log, sides in logs.items():
        checked = report("check", log, *(["--rate", 30, "--hand", "right"] if log.suffix == ".npy" else []))
        seen = [side for side, hand in checked["hands"].items() if hand["active_share"] > 0.1]
        assert (codes(checked), seen) == ([], sides), log
        assert set(checked["derived_notes"]) <= set(checked["derived"])


def test_the_aria_log_gives_the_positions_that_its_makers_describe(data, tmp_path):
    run("convert", data / "field/aria/hand_tracking_results_v2.csv", tmp_path / "aria.csv")
    read, wanted = Clip.read(tmp_path / "aria.csv"), Clip.read(data / "field/aria/expected.csv")
    times = np.abs(read.times[:, None] - wanted.times).argmin(axis=0)
    assert np.abs(read.times[times] - wanted.times).max() < 1e-3
    assert np.nanmax(np.abs(read.positions[times] - wanted.positions)) < 1e-5
    assert [read.has(side).sum() for side in ("left", "right")] == [wanted.has(s).sum() for s in ("left", "right")]


def test_what_was_derived_is_stated_and_follows_the_data_into_every_format(data, tmp_path):
    log = data / "field/hololens2-left/tracking.csv"
    stated = run("convert", log, tmp_path / "a.hands").stdout
    assert all(words in stated for words in ("all orientations", "Unity's", "first of the two hands", "metres"))
    run("convert", tmp_path / "a.hands", tmp_path / "b.csv")
    assert report("check", log) == report("check", tmp_path / "a.hands") == report("check", tmp_path / "b.csv")
    assert "taken for the right" in run("pinch", log).stderr
    # Only a file that needs version 2 is closed to earlier releases.
    run("record", tmp_path / "plain.hands", "--source", "sim", "--seconds", 0.1)
    assert [(tmp_path / name).read_bytes()[63] for name in ("a.hands", "plain.hands")] == [2, 1]


def test_what_cannot_be_told_is_asked_for_with_its_option(data, clip, tmp_path):
    array = data / "field/mediapipe/right_hand.npy"
    assert all(option in refusal("check", array) for option in ("--rate HZ", "--hand left or --hand right"))
    assert "--rate" not in refusal("check", array, "--rate", 30)
    both = write_log(Style(side_in="nowhere", rotation="none"), clip, tmp_path / "both")
    assert "which hand is which" in refusal("check", both)
    assert np.allclose(read_back(both, "--axes", "openxr").positions, clip.positions, atol=1e-5)
    np.save(tmp_path / "noise.npy", np.random.default_rng(1).random((30, 21, 3)))
    assert "make a hand in no order" in refusal("check", tmp_path / "noise.npy", "--rate", 30, "--hand", "left")
    (tmp_path / "other.csv").write_text("date,open,close\n1,2,3\n")
    assert "no joints' positions were found among its columns (date, open, close)" in refusal(
        "check", tmp_path / "other.csv"
    )


def test_a_mirrored_hand_in_our_own_csv_or_in_openxrs_axes_stays_a_fault(data, clip, tmp_path):
    rows = read_csv(data / "field/leap-positions-only/three-claps.csv")[:4200]
    lines = [",".join(rows[0]), *(",".join((row | {"px": str(-float(row["px"]))}).values()) for row in rows)]
    (tmp_path / "ours.csv").write_text("\n".join(lines))
    swapped = write_log(Style(), Clip(clip.times, clip.positions[:, ::-1], clip.turns[:, ::-1]), tmp_path / "swapped")
    for log in (tmp_path / "ours.csv", swapped):
        assert set(codes(report("check", log, status=1))) == {"wrong-hand"}


def test_a_joint_that_a_logs_flags_call_invalid_is_not_made_up(data, tmp_path):
    rows = read_csv(data / "recordings/leap-pinch-single.csv")
    flagged = ([*list(row.values())[:6], 0 if row["joint"] == "ring_metacarpal" else 15] for row in rows)
    (tmp_path / "log.csv").write_text(table(["time", "side", "joint", *"xyz", "flags"], flagged))
    checked = report("check", tmp_path / "log.csv", status=1)
    assert (codes(checked), checked["findings"][0]["joints"]) == (["invalid-joints"], ["ring_metacarpal"])
    assert "orientations" in checked["derived"]


def points(hand):
    return [dict(zip("xyz", point, strict=True)) for point in hand.tolist()]


def table(header, rows, separator=","):
    return "".join(separator.join(map(str, row)) + "\n" for row in ([header] if header else []) + list(rows))


def shapes(times, left, right):
    """Each gives both hands' 21 points, or the right one's with its options."""
    flat, count = right.reshape(-1, 63).tolist(), range(len(times))
    timed = [[time, *row] for time, row in zip(times, flat, strict=True)]
    names = [JOINTS[index] for index in MEDIAPIPE]
    one, untimed = ["--hand", "right"], ["--hand", "right", "--rate", 90]

    def tagged(hand):
        return [{"name": name, "pos": point} for name, point in zip(names, hand.tolist(), strict=True)]

    def both(frame):
        return [("Left", left[frame]), ("Right", right[frame])][:: 1 if frame % 2 else -1]

    def german(point):
        return "(" + ", ".join(f"{value:.6f}".replace(".", ",") for value in point) + ")"

    yield "no header.csv", table(None, timed), one
    yield "savetxt.txt", "# made by numpy\n" + table(None, flat, "  "), untimed
    yield "pandas.csv", table(["", *range(63)], ([f, *flat[f]] for f in count)), untimed
    yield (
        "label first.csv",
        table(["label", *(f"{a}{j}" for j in range(21) for a in "xyz")], (["wave", *r] for r in flat)),
        untimed,
    )
    yield (
        "by axis.csv",
        table(
            ["t", *(f"{a}_{j + 1}" for a in "xyz" for j in range(21))], ([times[f], *right[f].T.flat] for f in count)
        ),
        one,
    )
    yield (
        "run together.csv",
        table(["ELAPSED", *(f"RIGHT{n.replace('_', '').upper()}{a}" for n in names for a in "XYZ")], timed),
        [],
    )
    yield (
        "two header lines.csv",
        table(["", *(c for n in names for c in (f"Right {n}", "", ""))], [["time", *"xyz" * 21], *timed]),
        [],
    )
    yield (
        "german.csv",
        table(
            ["Zeitpunkt", *(f"R_{n}" for n in names)],
            ([f"19.02.2024 20:28:{37 + times[f]:07.4f}", *map(german, right[f])] for f in count),
            ";",
        ),
        [],
    )
    yield (
        "labelled cells.csv",
        table(
            ["Ticks", *(f"{n}_r" for n in names)],
            (
                [638_400_000_000_000_000 + round(times[f] * 1e7), *("X={} Y={} Z={}".format(*p) for p in right[f])]
                for f in count
            ),
        ),
        [],
    )
    yield (
        "slots.csv",
        table(
            [
                "time",
                *(c for h in (1, 2) for c in (f"hand{h}_type", *(f"hand{h}_{n}_{a}" for n in names for a in "xyz"))),
            ],
            ([times[f], *(c for side, hand in both(f) for c in (side, *hand.flat))] for f in count),
        ),
        [],
    )
    yield (
        "long by number.csv",
        table(
            ["frame", "hand_index", "handedness", "landmark_id", *"xyz"],
            ([f, h, side, j, *hand[j]] for f in count for h, (side, hand) in enumerate(both(f)) for j in range(21)),
        ),
        ["--rate", 90],
    )
    yield (
        "side in the joint.csv",
        table(
            ["time", "bone", "position"],
            (
                [times[f], f"{side}{n}", '"{},{},{}"'.format(*p)]
                for f in count
                for side, hand in both(f)
                for n, p in zip(names, hand, strict=True)
            ),
        ),
        [],
    )
    bones = [
        "Hand_Start",
        *(f"Hand_{d}{p}" for d in ("Thumb", "Index", "Middle", "Ring", "Pinky") for p in (1, 2, 3, "Tip")),
    ]
    for file, spelled in (
        ("enum names.csv", [bone.replace("ThumbTip", "MaxSkinnable") for bone in bones]),
        (
            "markers.csv",
            ["b_wrist", *(bone[5:] + "_marker" if "Tip" in bone else "b_" + bone[5:] for bone in bones[1:])],
        ),
    ):
        yield file, table(["time", *(f"{bone}_{a}" for bone in spelled for a in "xyz")], timed), one
    yield "bare.json", json.dumps(right.tolist()), untimed
    yield (
        "tasks.json",
        json.dumps(
            [
                {
                    "timestampMs": 1000 * times[f],
                    "handedness": [[{"score": 0.9, "categoryName": s}] for s, _ in both(f)],
                    "landmarks": [points(h * [2, 3, 1] + 0.5) for _, h in both(f)],
                    "worldLandmarks": [points(h) for _, h in both(f)],
                }
                for f in count
            ]
        ),
        [],
    )
    yield (
        "tagged.jsonl",
        '{"app": "demo"}\n'
        + "".join(
            json.dumps(
                {"t": times[f], "hands": [{"joints": tagged(h)[::-1], "isLeft": s == "Left"} for s, h in both(f)]}
            )
            + "\n"
            for f in count
        ),
        [],
    )
    yield "by time.json", json.dumps({f"{times[f]:.4f}": {s: h.tolist() for s, h in both(f)} for f in count}), []
    yield "columns.json", json.dumps({"time": list(times), "left": left.tolist(), "right": right.tolist()}), []
    yield (
        "with a rate.json",
        json.dumps(
            {"meta": {"hand": "right", "jointNames": names[::-1]}, "frames": right[:, ::-1].tolist(), "fps": 90}
        ),
        [],
    )
    yield (
        "a list for each hand.json",
        json.dumps(
            {
                side: [{"time": times[f], "joints": points(h[f])} for f in count] + extra
                for side, h, extra in (("leftHand", left, []), ("rightHand", right, [{"time": times[-1]}]))
            }
        ),
        [],
    )
    yield (
        "wrapped.json",
        json.dumps(
            [
                {
                    "name": "take 1",
                    "frames": [
                        {"time": times[f], "rightHand": dict(zip(names, points(right[f]), strict=True))} for f in count
                    ],
                }
            ]
        ),
        [],
    )
    yield "fortran.npy", np.asfortranarray(right.astype(">f4")), untimed
    yield "axes first.npy", right.transpose(0, 2, 1), untimed
    yield "timed.npy", np.array(timed), one
    yield (
        "fields.npy",
        np.array(
            list(zip(times, left, right, strict=True)),
            dtype=[("t", "f8"), ("left", "f4", (21, 3)), ("right", "f4", (21, 3))],
        ),
        [],
    )
    yield (
        "with a rate.npz",
        {"keypoints": np.asfortranarray(right), "fps": 90, "hand": "Right", "images": np.zeros((40, 64, 64, 3), "u1")},
        [],
    )


def test_the_shapes_that_loggers_write_all_give_the_same_hands(clip, tmp_path):
    left, right = (clip.positions[:, side][:, MEDIAPIPE] for side in (0, 1))
    failures = []
    for name, content, options in shapes(clip.times.tolist(), left, right):
        log = tmp_path / name
        if isinstance(content, str):
            log.write_text(content)
        else:
            np.savez_compressed(log, **content) if isinstance(content, dict) else np.save(log, content)
        try:
            read = read_back(log, *options)
            sides = [0, 1] if read.has("left").any() else [1]
            assert np.allclose(
                read.times, np.arange(40) / 90 if "rate" in name or "--rate" in options else clip.times, atol=2e-4
            )
            assert np.allclose(
                read.positions[:, sides][:, :, MEDIAPIPE], clip.positions[:, sides][:, :, MEDIAPIPE], atol=1e-5
            )
            assert (len(sides) == 2) == (str(left[0, 0, 0]) in str(content) or name == "fields.npy")
        except (AssertionError, ValueError) as error:
            failures.append(f"{name}: {str(error)[:300]}")
    assert not failures, "\n".join(failures)


def test_a_hand_that_comes_late_is_not_missed_however_the_rows_are_sorted(data, tmp_path):
    whole = Clip.read(data / "recordings/quest-iwer-two-hands.csv")
    whole.positions[:600, 0] = np.nan
    for style in (Style(vectors="cell", rotation="none"), Style(row="hand", rotation="none", sorts_by_hand=True)):
        read = read_back(write_log(style, whole, tmp_path / "late"))
        assert np.allclose(read.positions, whole.positions, atol=1e-5, equal_nan=True)

    seen = [(at, frame) for at in (1, 0) for frame in np.nonzero(whole.has(SIDES[at]))[0]]
    rows = (
        [whole.times[f], f"{SIDES[at]}_{name}", *whole.positions[f, at, j]]
        for at, f in seen
        for name, j in SPELLINGS["mrtk"]
    )
    (tmp_path / "long.csv").write_text(table(["t", "joint", *"xyz"], rows))
    hands = [
        {SIDES[at]: whole.positions[f, at].tolist() for at in (0, 1) if (at, f) in seen}
        for f in range(len(whole.times))
    ]
    (tmp_path / "late.json").write_text(
        json.dumps([{"t": t} | each for t, each in zip(whole.times, hands, strict=True)])
    )
    for name in ("long.csv", "late.json"):
        read = read_back(tmp_path / name)
        for at, side in enumerate(SIDES):
            assert np.allclose(read.positions[read.has(side), at], whole.positions[whole.has(side), at], atol=1e-5)


def test_a_log_that_is_cut_off_gives_its_whole_frames_and_says_so(data, clip, tmp_path):
    logs = [
        write_log(Style(kind, spelling="26", vectors="cell"), clip, tmp_path / "log")
        for kind in ("csv", "json", "jsonl")
    ]
    np.save(tmp_path / "log.npy", clip.positions[:, 1])
    (tmp_path / "iwer.json").write_bytes((data / "recordings/quest-iwer-capture.json").read_bytes())
    for log in (*logs, tmp_path / "log.npy", tmp_path / "iwer.json"):
        options = ["--rate", 90, "--hand", "right"] if log.suffix == ".npy" else []
        frames = report("check", log, *options)["frames"]
        log.write_bytes(log.read_bytes()[: round(0.51 * log.stat().st_size)])
        checked = report("check", log, *options)
        assert (codes(checked), 0.3 < checked["frames"] / frames < 0.6) == (["cut-off"], True), log


def test_a_bad_cell_is_named_with_its_place(clip, tmp_path):
    lines = write_log(Style(), clip, tmp_path / "log").read_text().splitlines()
    cells = lines[30].split(",")
    for changed, cause in (
        ([cells[0], "#REF!", *cells[2:]], "line 31: left_Palm_position_x is '#REF!', expected a number"),
        (["soon", *cells[1:]], "line 31: timestamp is 'soon', expected a time"),
        (["1", *cells[1:]], "line 31: time goes back"),
        ([*cells, "1"], "line 31: 366 cells where the header has 365"),
        ([cells[0], *cells[2:]], "line 31: 364 cells where the header has 365"),
    ):
        (tmp_path / "bad.csv").write_text("\n".join([*lines[:30], ",".join(changed), *lines[31:]]))
        assert cause in refusal("check", tmp_path / "bad.csv")
    (tmp_path / "bad.json").write_text('{"frames": [\n{"time": 1},\n{"time": 2 3}]}')
    assert "bad.json: line 3: its JSON is malformed" in refusal("check", tmp_path / "bad.json")


class Trap:
    def __init__(self, path):
        self.path = str(path)

    def __reduce__(self):
        return open, (self.path, "w")


def test_pickles_hdf5_and_other_binary_files_are_refused_by_name(clip, tmp_path):
    (tmp_path / "trap.dat").write_bytes(pickle.dumps(Trap(tmp_path / "sprung")))
    np.save(tmp_path / "objects.npy", np.array([Trap(tmp_path / "sprung")]), allow_pickle=True)
    (tmp_path / "hands.h5").write_bytes(b"\x89HDF\r\n\x1a\n" + bytes(100))
    (tmp_path / "hands.bin").write_bytes(clip.positions.astype("f4").tobytes())
    with zipfile.ZipFile(tmp_path / "sheet.xlsx", "w") as archive:
        archive.writestr("xl/workbook.xml", "")
    for name, words in (
        ("trap.dat", "pickle"),
        ("objects.npy", "pickle"),
        ("hands.h5", "HDF5"),
        ("hands.bin", "binary"),
        ("sheet.xlsx", "binary"),
    ):
        assert words in refusal("check", tmp_path / name)
    assert not (tmp_path / "sprung").exists()

    (log := tmp_path / 'it\'s "mine".pkl').write_bytes(pickle.dumps(list(clip.positions[:, 1])))
    subprocess.run(["python", "-c", refusal("check", log).split("in Python: ")[1]], cwd=tmp_path, check=True)
    assert report("check", tmp_path / "hands.npy", "--rate", 90, "--hand", "right")["frames"] == 40


def test_logs_past_the_limits_are_refused_quickly(tmp_path):
    np.savez_compressed(tmp_path / "bomb.npz", hands=np.zeros((9, 21, 3)))
    packed = bytearray((tmp_path / "bomb.npz").read_bytes())
    size_at = packed.rindex(b"PK\1\2") + 24
    packed[size_at : size_at + 4] = (3 << 30).to_bytes(4, "little")
    (tmp_path / "bomb.npz").write_bytes(packed)
    (tmp_path / "wide.csv").write_text(",".join(f"c{n}" for n in range(20_000)) + "\n" + "1," * 20_000)
    (tmp_path / "deep.json").write_text('{"t": 1}\n' + "[" * 1_000_000 + "]" * 1_000_000)
    (tmp_path / "large.json").write_text('[{"a": "' + "x" * (17 << 20) + '"}]')
    (tmp_path / "keys.jsonl").write_text("".join(f'{{"k{n}": 1}}\n' for n in range(100_000)))
    for name, limit in (
        ("bomb.npz", "2 GiB"),
        ("wide.csv", "10000 columns"),
        ("deep.json", "32 deep"),
        ("large.json", "16 MiB"),
        ("keys.jsonl", "10000 columns"),
    ):
        assert limit in capped("check", tmp_path / name)


def test_a_layout_file_reassigns_columns_and_the_options_overrule_it(clip, tmp_path):
    tips = clip.positions[:, 0][:, [JOINTS.index("thumb_tip"), JOINTS.index("index_tip")]]
    log = tmp_path / "log.csv"
    log.write_text(table([*"abcdef"], (1000 * tips).reshape(-1, 6)))
    assert "--layout FILE" in refusal("check", log)
    roles = [f"left.{joint}_tip.p{axis}" for joint in ("thumb", "index") for axis in "xyz"]
    layout = {
        "format": "handscope-layout",
        "version": 1,
        "units": "mm",
        "rate_hz": 10,
        "columns": dict(zip("abcdef", roles, strict=True)),
    }
    (file := tmp_path / "mine.json").write_text(json.dumps(layout))
    for options in (["--layout", file, "--rate", 20], ["--rate", 20, "--layout", file]):
        read = read_back(log, *options)
        assert (read.times[-1], np.nanmax(np.abs(read.positions - clip.positions)) < 1e-6) == (1.95, True)
    assert codes(report("check", log, "--layout", file)) == []
    for change, cause in (
        ({"version": 2}, '"version" 1, not 2'),
        ({"axis": "unity"}, 'no key "axis"'),
        ({"columns": {"a": "left.elbow.px"}}, "the column 'a' has the role 'left.elbow.px'"),
        ({"columns": {"z": "time"}}, "none of the layout's columns"),
    ):
        file.write_text(json.dumps(layout | change))
        assert cause in refusal("check", log, "--layout", file)


def test_every_reported_fault_is_named_and_the_option_that_it_offers_works(data):
    wanted = {
        "healthy": None,
        "every-third-pose": ("low-update-rate", "29.5 Hz"),
        "updates-slow-down": ("low-update-rate", "7.4 Hz"),
        "swims-with-head": ("head-coupled", " ms"),
        "zero-velocity": ("wrong-velocity", "0.00 m/s"),
        "stale-fingers": ("frozen", "fingers"),
        "short-freeze": ("frozen", "0.33 s"),
        "one-frame-pop": ("jump", "60 mm"),
        "diameters": ("bad-radius", "diameters"),
        "palm-wrist-swapped": ("swapped-joints", "palm, wrist"),
        "humanoid-axes": ("bone-axis", "Godot"),
    }
    found = {}
    for name, fault in wanted.items():
        checked = report("check", data / f"faults/{name}.hands")
        assert codes(checked) == ([fault[0]] if fault else []), name
        found[name] = fault and checked["findings"][0]
        assert not fault or fault[1] in found[name]["message"]
    lag, doubt = map(
        int, re.search(r"about (\d+) ms, give or take (\d+)", found["swims-with-head"]["message"]).groups()
    )
    assert abs(lag - 40) <= doubt <= 15
    assert "--axes godot" in found["humanoid-axes"]["remedy"]
    assert codes(report("check", data / "faults/humanoid-axes.hands", "--axes", "godot")) == []
