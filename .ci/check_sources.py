"""Runs clang-tidy on every source.

usage: check_sources.py CACHE_FOLDER

It reads the finished release and Windows builds, and takes each unity group as one source. A check that passed is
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
BUILDS = ROOT / "build"
DEPS = ROOT / ".deps"


@dataclass(frozen=True)
class Check:
    title: str
    command: list[str]
    inputs: list[Path]


def is_ours(path: Path) -> bool:
    return ROOT in path.parents and DEPS not in path.parents and BUILDS not in path.parents


def included_files(build: Path) -> dict[Path, list[Path]]:
    """For each object file, the project files that went into it."""
    listing = subprocess.check_output([DEPS / "env/bin/ninja", "-C", build, "-t", "deps"], text=True)
    files = {}
    for block in listing.strip().split("\n\n"):
        head, *lines = block.splitlines()
        paths = (Path(os.path.normpath(build / line.strip())) for line in lines)
        files[build / head.split(":")[0]] = sorted({p for p in paths if is_ours(p)})
    return files


def compiler_options(command: str, toolchain: Path) -> list[str]:
    """What makes clang read a source as that toolchain's GCC does."""
    words = shlex.split(command)
    gcc = next(toolchain.glob("lib/gcc/*/*/include/c++")).parents[1]
    target = gcc.parent.name
    options = [word for word in words if word.startswith(("-D", "-I", "-W", "-std")) and not word.startswith("-Wa,")]
    options += [f"--target={target}", "-Wno-deprecated-declarations"]  # GCC reports ours; clang also RapidCheck's
    folders = [words[at + 1] for at, word in enumerate(words) if word == "-isystem"]
    if "mingw" in target:
        options += ["-nostdlibinc", *(f"-isystem{gcc}/include/c++/{part}" for part in ("", target))]
        folders += map(str, toolchain.glob(f"{target}/sysroot/usr/include"))
    else:
        options += [f"--gcc-install-dir={gcc}", f"--sysroot={toolchain / target / 'sysroot'}"]
        folders.append(str(toolchain / "include"))
    return options + [f"-idirafter{folder}" for folder in folders]


def checks_of(build: Path, toolchain: Path) -> list[Check]:
    includes = included_files(build)
    checks = []
    for entry in json.loads((build / "compile_commands.json").read_text()):
        source = Path(entry["file"])
        if build in source.parents and source.parent.name != "Unity":
            continue
        inputs = includes[build / entry["output"]]
        for header in re.findall(r"-include (\S+cmake_pch.hxx)", entry["command"]):
            inputs = inputs + includes[Path(header + ".gch")]
        tidy = [str(DEPS / "lint/bin/clang-tidy"), "--quiet", str(source), "--"]
        command = tidy + compiler_options(entry["command"], toolchain)
        checks.append(Check(f"clang-tidy {source.relative_to(ROOT)}", command, [*inputs, ROOT / ".clang-tidy"]))
    return checks


def plan_checks() -> list[Check]:
    checks = checks_of(BUILDS / "release", DEPS / "env")
    read = {path for check in checks for path in check.inputs}
    for_windows = checks_of(BUILDS / "windows", DEPS / "windows")
    checks += [check for check in for_windows if any(p.suffix == ".cpp" and p not in read for p in check.inputs)]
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
