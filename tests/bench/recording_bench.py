"""Recordings: their size, opening and seeking, `check` against zstd alone, and CSV import against pyarrow."""

import csv
import sqlite3
import statistics
from contextlib import closing
from pathlib import Path

from harness import read_csv, run
from timing import DATA, compare, cost_of, library_s, print_head, pyarrow_s, read_s, scratch

REAL = sorted(path for path in DATA.glob("recordings/*.csv") if ".pinch" not in path.name)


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
    compare("Opening an hour, a minute", lambda: library_s("open", hour), lambda: library_s("open", minute))
    compare("Seeking in an hour, a minute", lambda: library_s("seek", hour), lambda: library_s("seek", minute))
    compare("`check` on an hour, zstd alone", lambda: cost_of("check", hour).cpu_s, lambda: library_s("unpack", hour))
    for title, path in (("12 columns of real data", real), ("our own 35 columns", written)):
        compare(f"pyarrow, our import: {title}", lambda path=path: pyarrow_s(path), lambda path=path: read_s(path))
    print(f"\n`check` on an hour needs {cost_of('check', hour).peak_mb:.0f} MB")
