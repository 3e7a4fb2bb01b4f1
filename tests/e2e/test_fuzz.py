"""libFuzzer on each reader, under both sanitizers. One alone: tests/run --long -k "fuzz and csv".

Corpus and failing inputs stay in build/fuzz/READER. To replay one, run ../fuzz --reader=READER FILE there.
"""

import contextlib
import json
import os
import random
import shutil
import signal
import sqlite3
import subprocess
import time
from pathlib import Path

import numpy as np
import pytest
from generated_logs import Clip, Style, write_log
from generated_rigs import decorated, foreign, hand
from harness import ROOT, report, run

CPU_SECONDS = float(os.environ.get("HANDSCOPE_FUZZ_SECONDS", "600"))


def seed_gltf(corpus, data):
    hand(100).write(corpus / "plain")
    decorated(foreign(hand(100), mirrored=True)).write(corpus / "mirrored")
    decorated(foreign(hand(100), on_a_body=True)).write(corpus / "body")
    for packing in ("draco", "meshopt"):
        shutil.copy(data / f"rigs/xrtools-left-{packing}/hand_l.glb", corpus / packing)


def seed_map(corpus, data):
    model = decorated(foreign(hand(100), on_a_body=True))
    model.json["nodes"][9]["name"] = model.json["nodes"][8]["name"]
    bones = report("rig", model.write(corpus.parent / "model.glb"), status=1)["hands"]["right"]["bones"]
    for occurrence, joint in enumerate(("index_intermediate", "index_distal"), 1):
        bones[joint] = {"name": bones[joint], "occurrence": occurrence}
    items = list(bones.items())
    for name, hands in {
        "whole": {"right": items},
        "wrong-side": {"left": items[1::2]},
        "split": {"left": items[:11], "right": items[11:]},
    }.items():
        content = {"version": 1, "hands": {side: {"bones": dict(part)} for side, part in hands.items()}}
        (corpus / name).write_text(json.dumps(content))


def simulate(path, seconds):
    run("record", path, "--source", "sim", "--seconds", seconds, "--force")
    return path


def seed_logs(corpus, data, *containers):
    clip = Clip.read(data / "recordings/leap-two-hands-open.csv").part(slice(100, 104))
    styles = (Style.at_random(random.Random(seed), ["right"]) for seed in range(60))
    for index, style in enumerate(style for style in styles if style.container in containers):
        write_log(style, clip, corpus / f"log-{index}")


def seed_array(corpus, data):
    seed_logs(corpus, data, "npy", "npz")
    hands = np.load(data / "field/mediapipe/right_hand.npy")[:3]
    np.save(corpus / "fortran", np.asfortranarray(hands.astype(">f4")))
    np.save(corpus / "fields", np.array(list(enumerate(hands)), dtype=[("t", "i4"), ("left", "f2", (21, 3))]))
    np.savez(corpus / "stored", hands=hands, fps=30, hand="Right")


def seed_layout(corpus, data):
    clip = Clip.read(data / "recordings/leap-pinch-single.csv").part(slice(0, 4))
    log = write_log(Style(rotation="none", sides=("right",), spelling="21"), clip, corpus.parent / "log")
    names = log.read_text().split("\n")[0].split(",")
    roles = ["time", "ignore", "left.wrist.px", "head.qw", "joint", "second.side", "right.index_tip.m00", "flags"]
    start = {"format": "handscope-layout", "version": 1, "units": "mm", "axes": "ovr", "joint_order": "mano"}
    for shift in range(4):
        columns = dict(zip(names[shift::3], roles, strict=False))
        (corpus / f"shift-{shift}").write_text(json.dumps(start | {"rate_hz": 30, "hand": "left", "columns": columns}))


def seed_animation(corpus, data):
    decorated(hand(100)).write(corpus / "plain")
    decorated(foreign(hand(100), on_a_body=True)).write(corpus / "body")


def seed_csv(corpus, data):
    seed_logs(corpus, data, "csv")
    ours = simulate(corpus.parent / "seed.csv", 0.03).read_text().splitlines()
    real = (data / "recordings/leap-pinch-single.csv").read_text().splitlines()
    (corpus / "ours").write_text("\n".join(ours[:4] + ours[52:56]))
    (corpus / "real").write_text("\n".join(real[:3] + real[26:30]))
    spreadsheet = "\r\n".join('"' + line.replace(",", '";"').replace(".", ",") + '"' for line in real[:4])
    (corpus / "spreadsheet").write_text(spreadsheet, "utf-8-sig")
    (corpus / "wide").write_text("\n".join(real[:3]).replace(",", "\t"), "utf-16")


def seed_json(corpus, data):
    seed_logs(corpus, data, "json", "jsonl")
    shutil.copy(data / "field/mrtk-poses/ArticulatedHandPose_Grab.json", corpus)
    capture = json.loads((data / "recordings/quest-iwer-capture.json").read_text())
    for first in (0, len(capture["frames"]) // 2):
        (corpus / f"from-{first}").write_text(json.dumps(capture | {"frames": capture["frames"][first : first + 2]}))


def seed_hands(corpus, data):
    """Three tiny chunks on small pages, so that most changes hit the structure."""
    path = simulate(corpus.parent / "seed.hands", 0.02)
    with contextlib.closing(sqlite3.connect(path, isolation_level=None)) as database:
        for _ in range(2):
            database.execute("INSERT INTO chunks SELECT max(id) + 1, end_ns + 1, 2 * end_ns, data FROM chunks")
        database.executescript("PRAGMA journal_mode = DELETE; PRAGMA page_size = 512; VACUUM")
    shutil.copy(path, corpus / "small-pages")
    shutil.copy(simulate(path, 0.01), corpus / "as-written")


def seed_chunk(corpus, data):
    with contextlib.closing(sqlite3.connect(simulate(corpus.parent / "seed.hands", 0.03))) as database:
        (corpus / "packed").write_bytes(database.execute("SELECT data FROM chunks").fetchone()[0])
    (corpus / "planes").write_bytes(bytes(5000))


def seed_preset(corpus, data):
    recording = simulate(corpus.parent / "seed.hands", 24)
    for metric in ("center", "normalized"):
        run("tune", recording, "--metric", metric, "-o", corpus / f"{metric}.json", "--force")


def seed_labels(corpus, data):
    (corpus / "plain").write_text("hand,start_s,end_s\nleft,0.5,1.25\nright,1,2e0\nleft,3,59.99\n")
    (corpus / "spreadsheet").write_text('End_s;"Hand";start_s\r\n1,5;Left;0,5\r\n', "utf-8-sig")


SEEDS = {
    "gltf": seed_gltf,
    "map": seed_map,
    "csv": seed_csv,
    "json": seed_json,
    "array": seed_array,
    "layout": seed_layout,
    "animation": seed_animation,
    "hands": seed_hands,
    "chunk": seed_chunk,
    "preset": seed_preset,
    "labels": seed_labels,
}


@pytest.fixture(scope="module")
def fuzzer():
    if built := os.environ.get("HANDSCOPE_FUZZER"):
        return built
    subprocess.run([ROOT / "tests/fuzz/build"], check=True)
    return ROOT / "build/fuzz/fuzz"


def cpu_seconds(process):
    fields = Path(f"/proc/{process.pid}/stat").read_text().rsplit(")", 1)[1].split()
    return (int(fields[11]) + int(fields[12])) / os.sysconf("SC_CLK_TCK")


@pytest.mark.long
@pytest.mark.parametrize("reader", SEEDS)
def test_fuzzing_finds_no_fault(fuzzer, data, reader):
    folder = ROOT / "build/fuzz" / reader
    (folder / "corpus").mkdir(parents=True, exist_ok=True)
    SEEDS[reader](folder / "corpus", data)
    options = ["-print_funcs=0", "-print_final_stats=1", "-timeout=300", "-rss_limit_mb=4096"]
    command = [fuzzer, f"--reader={reader}", *options, "corpus"]
    env = os.environ | {"UBSAN_OPTIONS": "print_stacktrace=1"}
    with open(folder / "log", "w") as log, subprocess.Popen(command, cwd=folder, stderr=log, env=env) as process:
        # libFuzzer's own limit is on wall time, of which a busy machine gives it only a part.
        while process.poll() is None and cpu_seconds(process) < CPU_SECONDS:
            time.sleep(1)
        process.send_signal(signal.SIGUSR1)
    assert process.returncode == 0, (folder / "log").read_text(errors="replace")[-4000:]
