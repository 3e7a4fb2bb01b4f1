"""Runs clang-tidy on every source, and compiles the product's sources for Windows.

usage: check_sources.py CACHE_FOLDER

It reads the finished release build, and takes each unity group as one source. A check that passed is
remembered by its command, its tools and the content of every project file that the source includes.
"""

import functools
import hashlib
import json
import os
import re
import shlex
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from pathlib import Path

ROOT = Path(__file__).resolve().parents[1]
BUILD = ROOT / "build/release"
DEPS = ROOT / ".deps"


@dataclass(frozen=True)
class Check:
    title: str
    command: list[str]
    inputs: list[Path]


def is_ours(path: Path) -> bool:
    return ROOT in path.parents and DEPS not in path.parents and BUILD not in path.parents


def included_files() -> dict[Path, list[Path]]:
    """For each object file, the project files that went into it."""
    listing = subprocess.check_output([DEPS / "env/bin/ninja", "-C", BUILD, "-t", "deps"], text=True)
    files = {}
    for block in listing.strip().split("\n\n"):
        head, *lines = block.splitlines()
        paths = (Path(os.path.normpath(BUILD / line.strip())) for line in lines)
        files[BUILD / head.split(":")[0]] = sorted({p for p in paths if is_ours(p)})
    return files


def compiler_options(command: str) -> list[str]:
    words = shlex.split(command)
    folders = [words[at + 1] for at, word in enumerate(words) if word == "-isystem"]
    kept = [word for word in words if word.startswith(("-D", "-I", "-W", "-std"))]
    # After the compiler's own headers, since the environment's are for Linux.
    return kept + [f"-idirafter{folder}" for folder in [*folders, DEPS / "env/include"]]


def plan_checks() -> list[Check]:
    includes = included_files()
    gcc = next((DEPS / "env/lib/gcc").glob("*/*/include/c++")).parents[1]
    sysroot = next((DEPS / "env").glob("*-linux-gnu/sysroot"))
    checks = []
    for entry in json.loads((BUILD / "compile_commands.json").read_text()):
        source = Path(entry["file"])
        output = (BUILD / entry["output"]).relative_to(BUILD)
        if BUILD in source.parents and source.parent.name != "Unity":
            continue
        name = source.relative_to(ROOT)
        inputs = includes[BUILD / output]
        for header in re.findall(r"-include (\S+cmake_pch.hxx)", entry["command"]):
            inputs = inputs + includes[Path(header + ".gch")]
        options = compiler_options(entry["command"])
        tidy = [str(DEPS / "lint/bin/clang-tidy"), "--quiet", str(source), "--", *options]
        tidy += [f"--gcc-install-dir={gcc}", f"--sysroot={sysroot}", f"--target={gcc.parent.name}"]
        tidy += ["-Wno-deprecated-declarations"]  # GCC reports ours; clang also reports RapidCheck's
        checks.append(Check(f"clang-tidy {name}", tidy, [*inputs, ROOT / ".clang-tidy"]))
        if output.parts[0] != "tests":
            mingw = [str(DEPS / "windows/bin/x86_64-w64-mingw32-g++"), *options, "-DNOMINMAX", "-DWIN32_LEAN_AND_MEAN"]
            # The layer is small enough to compile in full.
            depth = ["-c", "-o", os.devnull] if output.parts[:2] == ("app", "layer") else ["-fsyntax-only"]
            checks.append(Check(f"Windows {name}", [*mingw, *depth, str(source)], inputs))
    # The longest first, so that no core idles at the end.
    return sorted(checks, key=lambda check: -len(check.inputs))


@functools.cache
def installed_packages() -> str:
    return " ".join(sorted(p.name for env in ("env", "lint", "windows") for p in DEPS.glob(f"{env}/conda-meta/*.json")))


def passes(check: Check, cache: Path) -> bool:
    digest = hashlib.sha256((installed_packages() + shlex.join(check.command).replace(str(ROOT), "")).encode())
    for path in check.inputs:
        digest.update(hashlib.sha256(path.read_bytes()).digest())
    stamp = cache / digest.hexdigest()
    if stamp.exists():
        return True
    done = subprocess.run(check.command, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, text=True)
    if done.returncode == 0:
        stamp.touch()
    else:
        print(f"FAILED: {check.title}\n{done.stdout}", flush=True)
    return done.returncode == 0


def main() -> int:
    cache = Path(sys.argv[1])
    cache.mkdir(parents=True, exist_ok=True)
    with ThreadPoolExecutor(os.cpu_count()) as pool:
        outcomes = list(pool.map(lambda check: passes(check, cache), plan_checks()))
    print(f"{sum(outcomes)} of {len(outcomes)} source checks hold")
    return 0 if outcomes and all(outcomes) else 1


if __name__ == "__main__":
    sys.exit(main())
