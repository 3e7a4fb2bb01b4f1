"""record, convert and check, and what becomes of a recording when things go wrong."""

import csv
import os
import random
import resource
import signal
import sqlite3
import subprocess
import time
from contextlib import closing

import pytest
from harness import HANDSCOPE, ROOT, read_csv, refusal, report, run, unavailable
from waiting import eventually


def write_csv(path, rows, **dialect):
    with open(path, "w", newline="", encoding="utf-8") as file:
        writer = csv.DictWriter(file, list(rows[0]), **dialect)
        writer.writeheader()
        writer.writerows(rows)
    return path


def codes(checked, severities=("error", "warning")):
    return [finding["code"] for finding in checked["findings"] if finding["severity"] in severities]


@pytest.fixture
def take(tmp_path):
    run("record", tmp_path / "take.hands", "--source", "sim", "--seconds", 4)
    return tmp_path / "take.hands"


def test_csv_and_hands_convert_both_ways_without_loss(take, tmp_path):
    for source, target in [("take.hands", "a.csv"), ("a.csv", "b.hands"), ("b.hands", "c.csv")]:
        assert report("convert", tmp_path / source, tmp_path / target)["frames"] == 360
    assert (tmp_path / "a.csv").read_bytes() == (tmp_path / "c.csv").read_bytes()
    assert report("check", tmp_path / "c.csv") == report("check", take)
    assert report("pinch", tmp_path / "c.csv") == report("pinch", take)
    assert "simulated frames" in run("check", tmp_path / "b.hands").stdout
    assert "never overwritten" in refusal("convert", take, take, "--force")
    assert "--force" in refusal("convert", take, tmp_path / "a.csv")
    assert ".hands or .csv" in refusal("convert", take, tmp_path / "a.json")
    assert "has times of its own" in refusal("check", take, "--rate", 30)
    assert "this file has its own" in refusal("check", tmp_path / "a.csv", "--rate", 30)
    assert sorted(path.name for path in tmp_path.iterdir()) == ["a.csv", "b.hands", "c.csv", "take.hands"]


def test_a_version_1_file_opens_whole(tmp_path):
    run("convert", ROOT / "tests/data/version1.hands", tmp_path / "now.csv")
    columns = list(read_csv(ROOT / "tests/data/version1.csv")[0])
    assert [{name: row[name] for name in columns} for row in read_csv(tmp_path / "now.csv")] == read_csv(
        ROOT / "tests/data/version1.csv"
    )


def test_check_names_a_fault_and_compares_two_recordings(data, tmp_path):
    healthy = data / "recordings/quest-iwer-two-hands.csv"
    rows = read_csv(healthy)
    for row in rows:
        if (row["hand"], row["joint"]) == ("right", "ring_tip") and 2 <= float(row["time_s"]) < 2.04:
            row["py"] = "nan"
    faulty = write_csv(tmp_path / "faulty.csv", rows)
    finding = report("check", faulty, status=1)["findings"][0]
    assert [finding[key] for key in ("code", "severity", "hand", "joints")] == [
        "non-finite",
        "error",
        "right",
        ["ring_tip"],
    ]
    assert 2 <= finding["start_s"] < finding["end_s"] < 2.04
    loss = next(finding for finding in report("check", healthy)["findings"] if finding["code"] == "tracking-loss")
    assert (loss["hand"], round(loss["start_s"], 2), round(loss["end_s"], 2)) == ("left", 3.76, 4.76)

    both = report("check", healthy, faulty, status=1)
    assert [codes(one) for one in both["recordings"]] == [[], ["non-finite"]]
    lines = run("check", healthy, data / "recordings/leap-fist.csv").stdout.splitlines()
    *_, quest_mm, _, leap_mm, mark = [line for line in lines if line.startswith("index_proximal")][1].split()
    assert (round(float(quest_mm)), round(float(leap_mm)), mark) == (59, 74, "mm*")


def test_a_unity_log_in_centimetres_gives_the_clean_files_result(data, tmp_path):
    clean = data / "recordings/leap-pinch-single.csv"

    def as_unity(row):
        numbers = {"X": 100, "Y": 100, "Z": -100, "Rot X": -1, "Rot Y": -1, "Rot Z": 1, "Rot W": 1}
        values = [row[name] for name in ("px", "py", "pz", "qx", "qy", "qz", "qw")]
        cells = {
            name: f"{float(value) * factor:.6f}" for (name, factor), value in zip(numbers.items(), values, strict=True)
        }
        cells |= {"Time": row["time_s"], "Hand": "Right", "Joint": row["joint"].title().replace("_", "")}
        return {name: cell.replace(".", ",") for name, cell in cells.items()}

    log = write_csv(tmp_path / "log.csv", [as_unity(r) for r in read_csv(clean) if r["joint"] != "palm"], delimiter=";")
    assert report("pinch", log) == report("pinch", clean)
    assert "hand-scale" in codes(report("check", log, "--units", "m", status=1))
    assert "wrong-hand" in codes(report("check", log, "--axes", "openxr", status=1))
    run("convert", log, tmp_path / "log.hands", "--units", "cm", "--axes", "unity")
    checked = report("check", tmp_path / "log.hands")
    assert (codes(checked), checked["derived"]) == ([], ["palm", "flags", "active", "focused"])
    assert report("pinch", tmp_path / "log.hands") == report("pinch", clean)


def test_an_iwer_capture_gives_its_csvs_pinches(data):
    capture, table = (
        report("pinch", data / f"recordings/quest-iwer-{n}")["pinches"] for n in ("capture.json", "two-hands.csv")
    )
    assert [(p["hand"], round(p["start_s"], 4)) for p in capture] == [
        (p["hand"], round(p["start_s"], 4)) for p in table
    ]


def test_a_changed_byte_costs_one_chunk_and_every_command_says_so(take, tmp_path):
    with closing(sqlite3.connect(take)) as database:
        packed = database.execute("SELECT data FROM chunks WHERE id = 2").fetchone()[0]
    content = bytearray(take.read_bytes())
    content[content.index(packed[-3000:-2960])] ^= 1
    take.write_bytes(content)
    checked = report("check", take, status=1)
    assert (codes(checked), checked["frames"]) == (["damaged-chunk"], 270)
    assert (checked["findings"][0]["start_s"], round(checked["findings"][0]["end_s"], 2)) == (1, 2.01)
    assert "damaged after 1.00 s" in run("pinch", take).stderr
    assert "damaged after 1.00 s" in run("convert", take, tmp_path / "rest.hands").stderr
    assert "damage" in report("check", tmp_path / "rest.hands")["markers"][0]["text"]
    assert take.read_bytes() == content


def assert_whole_up_to_the_message(path, message, least_s):
    checked = report("check", path)
    assert f"the first {checked['duration_s']:.1f} s are kept" in message
    assert checked["frames"] == round(checked["duration_s"] * 90) + 1 > 90 * least_s


def test_a_size_limit_gives_a_message_and_keeps_what_was_written(tmp_path):
    done = subprocess.run(
        [HANDSCOPE, "record", tmp_path / "a.hands", "--source", "sim", "--seconds", "600"],
        preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (1_000_000, 1_000_000)),
        capture_output=True,
        text=True,
    )
    assert done.returncode == 2
    assert_whole_up_to_the_message(tmp_path / "a.hands", done.stderr, 4)


def test_a_full_disk_gives_a_message_and_keeps_what_was_written(tmp_path):
    if os.geteuid() != 0:
        unavailable("mounting a small disk needs root")
    (tmp_path / "disk").mkdir()
    record = '"$0" record disk/a.hands --source sim --seconds 600'
    script = f"mount -t tmpfs -o size=1m none disk; {record}; status=$?; cp disk/* .; exit $status"
    done = subprocess.run(
        ["unshare", "--mount", "sh", "-c", script, HANDSCOPE], cwd=tmp_path, capture_output=True, text=True
    )
    assert done.returncode == 2
    assert "disk/a.hands: cannot write: the disk is full" in done.stderr
    assert_whole_up_to_the_message(tmp_path / "a.hands", done.stderr, 4)


def kill_while_recording(path, source, after_s):
    """Returns the report on what is left, and how long the file had been there."""
    process = subprocess.Popen(
        [HANDSCOPE, "record", path, "--source", source, "--seconds", "36000"], stdout=subprocess.DEVNULL
    )
    try:
        eventually(path.exists)
        appeared = time.monotonic()
        time.sleep(after_s)
    finally:
        lived_s = time.monotonic() - appeared
        process.kill()
    assert process.wait() == -signal.SIGKILL
    checked = report("check", path)
    with closing(sqlite3.connect(path)) as database:
        assert database.execute("PRAGMA integrity_check").fetchall() == [("ok",)]
    path.unlink()
    return checked, lived_s


@pytest.mark.parametrize("kills", [1, pytest.param(100, marks=pytest.mark.long)])
def test_a_killed_recording_is_whole_but_for_its_last_two_seconds(runtime, tmp_path, kills):
    """Live frames show how much is lost. The simulator writes flat out, so that kills land inside commits."""
    moments = random.Random(5)
    worst_s = 0
    for _ in range(kills):
        checked, lived_s = kill_while_recording(tmp_path / "live.hands", "xr", moments.uniform(0, 4))
        worst_s = max(worst_s, lived_s - checked["duration_s"])
        assert checked["facts"]["Runtime"].startswith("Scripted")
        checked, _ = kill_while_recording(tmp_path / "fast.hands", "sim", moments.uniform(0, 0.3))
        assert checked["frames"] == round(checked["duration_s"] * 90) + 1
    print(f"at most {worst_s:.2f} s were lost")
    assert worst_s <= 2
