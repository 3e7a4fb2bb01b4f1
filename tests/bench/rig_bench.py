"""Joints to skin matrices against three.js, and mapping against Assimp's load."""

import json
import subprocess
from pathlib import Path

from harness import BUILD, OWN_HAND, node
from timing import DATA, print_head, print_row


def measure(pattern: str, *models: Path) -> list[dict]:
    options = ["--benchmark_format=json", "--benchmark_min_time=0.1s", "--benchmark_repetitions=5"]
    output = subprocess.check_output([BUILD / "rig_bench", *options, f"--benchmark_filter={pattern}", *models])
    best: dict[str, dict] = {}
    for run in json.loads(output)["benchmarks"]:
        if run["run_type"] == "iteration" and not run.get("skipped"):
            best[run["name"]] = min(best.get(run["name"], run), run, key=lambda result: result["cpu_time"])
    return list(best.values())


print_head("Joints to skin matrices", "Ours", "three.js", "Ratio")
for model in [OWN_HAND, *DATA.glob("rigs/webxr-generic-right/*.glb")]:
    theirs = node(Path(__file__).with_name("three.mjs"), model)
    for ours in measure("^(adaptive|engine)", model):
        print_row(ours["name"], f"{ours['cpu_time']:.0f} ns", f"{theirs:.0f} ns", f"{theirs / ours['cpu_time']:.1f}x")

rigs = [path.parent / json.loads(path.read_text())["file"] for path in sorted(DATA.glob("rigs/*/truth.json"))]
print_head("Rig", "Mapping and diagnosis", "Share of Assimp's load")
for ours in measure("^map", OWN_HAND, *rigs):
    print_row(ours["name"], f"{ours['ours_ms']:.2f} ms", f"{ours['share_of_assimp']:.0%}")
