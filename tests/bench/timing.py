"""What the benchmark scripts share."""

import itertools
import os
import subprocess
import sys
import tempfile
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from pathlib import Path

from harness import BUILD, HANDSCOPE, ROOT

DATA = Path(os.environ.get("HANDSCOPE_SHARED", ROOT / "../shared")).resolve() / "data"
# A child starts with its parent's peak memory, so a small process starts it.
LAUNCHER = """
import resource, subprocess, sys, time
started = time.perf_counter()
assert subprocess.run(sys.argv[1:], stdout=subprocess.DEVNULL).returncode in (0, 1), sys.argv[1:]
used = resource.getrusage(resource.RUSAGE_CHILDREN)
print(used.ru_utime + used.ru_stime, time.perf_counter() - started, used.ru_maxrss / 1024)
"""
PYARROW = """
import sys, time, pyarrow, pyarrow.csv as csv
pyarrow.set_cpu_count(1)
started = time.process_time()
csv.read_csv(sys.argv[1], csv.ReadOptions(use_threads=False))
print(time.process_time() - started)
"""


@dataclass(frozen=True, order=True)
class Cost:
    cpu_s: float
    wall_s: float
    peak_mb: float


def scratch() -> tempfile.TemporaryDirectory[str]:
    """On the build's disk, since /tmp may be memory."""
    return tempfile.TemporaryDirectory(dir=BUILD)


def cost_of(*arguments: object, program: Path = HANDSCOPE) -> Cost:
    """Of a command with its child processes: the least of up to five runs, as many as fit into five seconds."""
    costs: list[Cost] = []
    while len(costs) < 5 and sum(cost.wall_s for cost in costs) < 5:
        answer = subprocess.check_output([sys.executable, "-S", "-c", LAUNCHER, program, *map(str, arguments)])
        costs.append(Cost(*map(float, answer.split())))
    return min(costs)


def print_row(*cells: object) -> None:
    print("| " + " | ".join(map(str, cells)) + " |")


def print_head(*titles: object) -> None:
    print()
    print_row(*titles)
    print("|---" * len(titles) + "|")


def print_growth(titles: Sequence[str], rows: dict[str, list[Cost]]) -> None:
    """Each column's input is at most ten times the one before."""
    print_head("CPU seconds", *titles, "Worst step", "Peak memory")
    for name, costs in rows.items():
        step = max(after.cpu_s / before.cpu_s for before, after in itertools.pairwise(costs))
        cells = [f"{cost.cpu_s:.3g}" for cost in costs] + [""] * (len(titles) - len(costs))
        print_row(name, *cells, f"{step:.1f}x", f"{max(cost.peak_mb for cost in costs):.0f} MB")


def library_s(job: str, path: Path) -> float:
    return float(subprocess.check_output([BUILD / "recording_bench", job, path]))


def read_s(path: Path) -> float:
    return library_s("read", path)


def pyarrow_s(path: Path) -> float:
    return float(subprocess.check_output([os.environ["HANDSCOPE_BENCH_PYTHON"], "-c", PYARROW, path]))


def compare(title: str, first: Callable[[], float], second: Callable[[], float]) -> None:
    """In turns, so that both meet the same load."""
    a, b = (min(times) for times in zip(*[(first(), second()) for _ in range(5)], strict=True))
    print_row(title, f"{1000 * a:.4g} ms", f"{1000 * b:.4g} ms", f"{a / b:.2f}")
