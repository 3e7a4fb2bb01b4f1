"""The first build and the timeline, against the last release. Each is built from cold, which takes a while."""

import json
import os
import resource
import shutil
import subprocess
from pathlib import Path

from harness import ROOT
from timing import cost_of, print_head, print_row, scratch

RELEASE = "3ea4dcf"
TESTS_CONFIGURE = "source tests/setup.sh; configure release -DHANDSCOPE_TESTS=ON -DCMAKE_COMPILE_WARNING_AS_ERROR=ON"


def cpu_minutes(tree: Path, *command: str) -> float:
    before = resource.getrusage(resource.RUSAGE_CHILDREN)
    subprocess.run(
        command, cwd=tree, env=os.environ | {"CCACHE_DIR": str(tree / "ccache")}, capture_output=True, check=True
    )
    after = resource.getrusage(resource.RUSAGE_CHILDREN)
    return (after.ru_utime + after.ru_stime - before.ru_utime - before.ru_stime) / 60


def compile_commands(tree: Path) -> set[str]:
    return {entry["command"] for entry in json.loads((tree / "build/release/compile_commands.json").read_text())}


def objects(tree: Path) -> set[tuple[Path, int]]:
    return {(path, path.stat().st_mtime_ns) for path in (tree / "build").rglob("*.o")}


def measure_build(tree: Path) -> dict[str, float]:
    (tree / ".deps").symlink_to(ROOT / ".deps")
    figures = {"First `./run`, CPU minutes": cpu_minutes(tree, "./run", "--version")}
    before = objects(tree)
    with next(tree.glob("app/*/health_panel.cpp")).open("a") as panel:
        panel.write("static_assert(true);\n")
    figures["After editing a panel, CPU seconds"] = 60 * cpu_minutes(tree, "./run", "--version")
    figures["After editing a panel, files compiled"] = len(objects(tree) - before)
    commands = compile_commands(tree)
    cpu_minutes(tree, "bash", "-c", TESTS_CONFIGURE)
    return figures | {"Files that `tests/run` compiles again": len(commands - compile_commands(tree))}


def measure_timeline(tree: Path, hour: Path, ten_hours: Path) -> dict[str, float]:
    program = tree / "build/release/handscope"
    shot = ["--panel", "pinch", "--screenshot", tree / "out.png", "--force"]
    # In turns, so that both meet the same noise.
    pairs = [
        (cost_of("check", hour, program=program), cost_of(hour, "--at", 3600, *shot, program=program)) for _ in range(3)
    ]
    check, timeline = (min(costs).cpu_s for costs in zip(*pairs, strict=True))
    return {
        "`check` on an hour, CPU seconds": check,
        "That hour's timeline and Pinch panel, CPU seconds": timeline,
        "The ratio of these two": timeline / check,
        "Ten hours in the window, peak MB": cost_of(ten_hours, "--at", 36_000, *shot, program=program).peak_mb,
    }


with scratch() as name:
    old, new = Path(name, "old"), Path(name, "new")
    old.mkdir()
    subprocess.run(
        ["tar", "-x", "-C", old], input=subprocess.check_output(["git", "archive", RELEASE], cwd=ROOT), check=True
    )
    for file in subprocess.check_output(["git", "ls-files"], cwd=ROOT, text=True).splitlines():
        (new / file).parent.mkdir(parents=True, exist_ok=True)
        shutil.copy(ROOT / file, new / file)
    figures = [measure_build(tree) for tree in (old, new)]
    recordings = [Path(name, f"{seconds}.hands") for seconds in (3600, 36_000)]
    for recording in recordings:
        subprocess.run(
            [new / "build/release/handscope", "record", recording, "--source", "sim", "--seconds", recording.stem],
            capture_output=True,
            check=True,
        )
    then, now = (built | measure_timeline(tree, *recordings) for built, tree in zip(figures, (old, new), strict=True))
    print_head("", RELEASE, "Now", "Ratio")
    for title in now:
        print_row(title, f"{then[title]:.3g}", f"{now[title]:.3g}", f"{now[title] / then[title]:.2f}")
