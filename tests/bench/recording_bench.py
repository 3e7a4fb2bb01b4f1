"""Recordings: their size, opening and seeking, `check` against zstd alone, and CSV import against pyarrow."""

import csv
import os
import sqlite3
import statistics
import subprocess
from collections.abc import Callable
from contextlib import closing
from pathlib import Path

from harness import BUILD, read_csv, run
from timing import DATA, cost_of, print_head, print_row, scratch

PYARROW = """
import sys, time, pyarrow, pyarrow.csv as csv
pyarrow.set_cpu_count(1)
started = time.process_time()
csv.read_csv(sys.argv[1], csv.ReadOptions(use_threads=False))
print(time.process_time() - started)
"""
REAL = sorted(path for path in DATA.glob("recordings/*.csv") if ".pinch" not in path.name)


def ours(job: str, path: Path) -> float:
    return float(subprocess.check_output([BUILD / "recording_bench", job, path]))


def pyarrow(path: Path) -> float:
    return float(subprocess.check_output([os.environ["HANDSCOPE_BENCH_PYTHON"], "-c", PYARROW, path]))


def compare(title: str, first: Callable[[], float], second: Callable[[], float]) -> None:
    """In turns, so that both meet the same load."""
    a, b = (min(times) for times in zip(*[(first(), second()) for _ in range(5)], strict=True))
    print_row(title, f"{1000 * a:.4g} ms", f"{1000 * b:.4g} ms", f"{a / b:.2f}")


def print_sizes(folder: Path) -> None:
    sizes, hands = [], []
    for path in REAL:
        run("convert", path, folder / "real.hands", "--force")
        with closing(sqlite3.connect(folder / "real.hands")) as database:
            sizes.append(database.execute("SELECT sum(length(data)) FROM chunks").fetchone()[0])
        hands.append(sum(row["joint"] == "wrist" and row["flags"] != "0" for row in read_csv(path)))
    mean = statistics.mean(size / count for size, count in zip(sizes, hands, strict=True))
    print(
        f"Bytes per active hand per frame: {sum(sizes) / sum(hands):.0f} overall, {mean:.0f} as a mean of {len(REAL)}"
    )


def join_real_recordings(path: Path, rounds: int) -> None:
    takes = [read_csv(real) for real in REAL]
    with path.open("w", newline="") as file:
        writer = csv.DictWriter(file, list(takes[0][0]), lineterminator="\n")
        writer.writeheader()
        for number, rows in enumerate(takes * rounds):
            writer.writerows(row | {"time_s": f"{float(row['time_s']) + 10 * number:.6f}"} for row in rows)


with scratch() as name:
    folder = Path(name)
    minute, hour, real, written = (folder / n for n in ("minute.hands", "hour.hands", "real.csv", "written.csv"))
    print_sizes(folder)
    for path, seconds in ((minute, 60), (hour, 3600), (written, 120)):
        run("record", path, "--source", "sim", "--seconds", seconds)
    join_real_recordings(real, 10)
    print_head("CPU time", "First", "Second", "Ratio")
    compare("Opening an hour, a minute", lambda: ours("open", hour), lambda: ours("open", minute))
    compare("Seeking in an hour, a minute", lambda: ours("seek", hour), lambda: ours("seek", minute))
    compare("`check` on an hour, zstd alone", lambda: cost_of("check", hour).cpu_s, lambda: ours("unpack", hour))
    for title, path in (("12 columns of real data", real), ("our own 35 columns", written)):
        compare(f"pyarrow, our import: {title}", lambda path=path: pyarrow(path), lambda path=path: ours("read", path))
    print(f"\n`check` on an hour needs {cost_of('check', hour).peak_mb:.0f} MB")
