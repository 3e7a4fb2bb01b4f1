"""Other programs' logs: wide CSV against pyarrow, JSON against Python's own parser, and memory as files grow."""

import json
import sys
from dataclasses import replace
from pathlib import Path

import numpy as np
from generated_logs import Clip, Style, as_arrays, as_csv, records
from timing import DATA, compare, cost_of, print_head, print_row, pyarrow_s, read_s, scratch

CLIP = Clip.read(DATA / "recordings/quest-iwer-two-hands.csv")
BY_FRAME = Style(clock="frames")
STYLES = {
    "Wide CSV, with orientations": BY_FRAME,
    "Wide CSV, 21 positions a hand": replace(BY_FRAME, spelling="21", rotation="none"),
    "Wide CSV, a vector a cell": replace(BY_FRAME, vectors="cell", rotation="none", axes="unity"),
    "Long CSV": replace(BY_FRAME, row="joint"),
    "JSON": replace(BY_FRAME, container="json"),
    "JSON Lines": replace(BY_FRAME, container="jsonl"),
    ".npy": replace(BY_FRAME, container="npy", spelling="26", vectors="cell", loss="nan", sides=("right",)),
    ".npz": replace(BY_FRAME, container="npz", spelling="26", vectors="cell", loss="nan"),
}


def write_repeated(style: Style, rounds: int, path: Path) -> Path:
    """The clip again and again, with a time in place of each frame's number."""
    rows = records(style, CLIP)
    times = [(round_ * len(CLIP.times) + row["frame"]) / 90 for round_ in range(rounds) for row in rows]
    bare = [{key: value for key, value in row.items() if key != "frame"} for row in rows]
    if style.container == "csv":
        header, *lines = as_csv(style, bare).replace(", ", "/ ").splitlines()
        body = (f"{time:.4f}{style.separator}{line}\n" for time, line in zip(times, lines * rounds, strict=True))
        path.write_text(f"time{style.separator}{header}\n" + "".join(body))
    elif style.container.startswith("json"):
        texts = [json.dumps(row)[1:] for row in bare] * rounds
        lines = [f'{{"time": {time:.4f}, {text}' for time, text in zip(times, texts, strict=True)]
        path.write_text("\n".join(lines) if style.container == "jsonl" else '{"frames": [' + ",".join(lines) + "]}")
    elif style.container == "npy":
        np.save(path, np.concatenate([as_arrays(style, rows)] * rounds))
    else:
        arrays = {key: np.concatenate([array] * rounds) for key, array in as_arrays(style, rows).items()}
        np.savez_compressed(path, **arrays | {"frame": np.arange(len(times)), "time": times})
    return path


def write_iwer(rounds: int, path: Path) -> Path:
    capture = json.loads((DATA / "recordings/quest-iwer-capture.json").read_text())
    length = capture["frames"][-1][0]
    frames = [[frame[0] + round_ * length, *frame[1:]] for round_ in range(rounds) for frame in capture["frames"]]
    path.write_text(json.dumps(capture | {"frames": frames}, separators=(",", ":")))
    return path


def python_s(path: Path) -> float:
    return cost_of("-c", f"import json; json.load(open({str(path)!r}))", program=Path(sys.executable)).cpu_s


with scratch() as name:
    logs = {
        title: [write_repeated(style, n, Path(name) / f"{index}-{n}.{style.container}") for n in (3, 30)]
        for index, (title, style) in enumerate(STYLES.items())
    } | {"IWER": [write_iwer(n, Path(name) / f"iwer-{n}.json") for n in (3, 30)]}
    print_head("CPU time", "Peer", "Our import", "Ratio")
    for title, (_, large) in logs.items():
        if large.suffix in (".csv", ".json"):
            peer, measure = ("pyarrow", pyarrow_s) if large.suffix == ".csv" else ("Python's json", python_s)
            size = large.stat().st_size / 1e6
            compare(f"{title}, {size:.0f} MB: {peer}", lambda m=measure, p=large: m(p), lambda p=large: read_s(p))
    options = {".npy": ["--rate", "90", "--hand", "right"]}
    costs = {title: [cost_of("check", p, *options.get(p.suffix, [])) for p in paths] for title, paths in logs.items()}
    print_head("`check`", "25 s of hands", "250 s")
    for title, pair in costs.items():
        print_row(title, *(f"{cost.cpu_s:.2f} s, {cost.peak_mb:.1f} MB" for cost in pair))
