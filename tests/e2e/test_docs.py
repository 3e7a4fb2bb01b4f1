"""The manual's commands run as they are written, and its links lead somewhere."""

import json
import re
import shlex
import shutil
import sqlite3
import subprocess
from contextlib import closing

import numpy as np
import pytest
from generated_logs import Clip
from harness import BUILD, HANDSCOPE, OWN_HAND, ROOT, report, run

PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]
COMMANDS = ("doctor", "record", "convert", "check", "pinch", "tune", "export", "rig", "fix", "pose", "attach")


def calls_in(text):
    lines = [
        shlex.split(line, comments=True) for line in text.splitlines() if re.match(r" *(handscope|\./run)\b", line)
    ]
    return [words[1:] for words in lines]


def shown_on(page):
    return calls_in("\n".join(re.findall(r"^```sh\n(.*?)^```", page.read_text(), re.MULTILINE | re.DOTALL)))


@pytest.fixture(scope="module")
def stand_ins(tmp_path_factory):
    """For each kind of file that an example names, one of that kind."""
    folder = tmp_path_factory.mktemp("stand-ins")
    run("record", folder / "a.hands", "--source", "sim", "--seconds", 30)
    run("convert", folder / "a.hands", folder / "a.csv")
    pinches = report("pinch", folder / "a.hands")["pinches"]
    rows = "".join(f"{pinch['hand']},{pinch['start_s']},{pinch['end_s']}\n" for pinch in pinches)
    (folder / "labels.csv").write_text("hand,start_s,end_s\n" + rows)
    # As a calibration does, it holds its own labels.
    labels = [{"hand": p["hand"]} | {f"{k}_ns": round(p[f"{k}_s"] * 1e9) for k in ("start", "end")} for p in pinches]
    with closing(sqlite3.connect(folder / "a.hands")) as database, database:
        database.execute("UPDATE details SET json = ?", [json.dumps({"labels": {"source": "", "pinches": labels}})])
    run("tune", folder / "a.hands", "-o", folder / "a.json")
    (folder / "my-game").write_text(f"#!/bin/sh\nexec {shlex.quote(str(BUILD / 'plain_client'))} frames=20\n")
    (folder / "my-game").chmod(0o755)
    run("record", folder / "b.csv", "--source", "sim", "--seconds", 0.2)
    np.save(folder / "a.npy", Clip.read(folder / "b.csv").positions[:, 1])
    return {
        ".npy": folder / "a.npy",
        ".hands": folder / "a.hands",
        ".csv": folder / "a.csv",
        ".json": folder / "a.json",
        "": folder / "my-game",
    } | {"labels.csv": folder / "labels.csv", ".glb": OWN_HAND}


def try_example(words, folder, stand_ins, rigs):
    """Only what keeps an example from ending is changed: its length, and its window."""
    words = words[: words.index(">")] if ">" in words else list(words)
    command = words[0] if words and words[0] in COMMANDS else None
    models = {".fbx": rigs["steamvr-glove-left"][0], ".vrm": rigs["vrm0-coolloops"][0]}
    output = {"record": 1, "export": 1, "convert": 2}.get(command)
    outputs = [at for at in range(len(words)) if at == output or words[at - 1] in ("-o", "--record")]
    for at, word in enumerate(words):
        path = folder / word
        if at not in outputs and (word == "./my-game" or re.fullmatch(r"[\w/-]+\.[a-z]+", word)):
            path.parent.mkdir(exist_ok=True)
            shutil.copy(
                stand_ins["labels.csv"] if words[at - 1] == "--labels" else (stand_ins | models)[path.suffix], path
            )
    written = [folder / words[at] for at in outputs]
    if command == "record" and "--seconds" in words:
        words[words.index("--seconds") + 1] = "0.2"
    elif command == "attach" and "--no-window" not in words:
        words.insert(1, "--no-window")
    elif command is None and "--version" not in words:
        words += ["--screenshot", "window.png", "--size", "640x480"]
    done = subprocess.run([HANDSCOPE, *words], cwd=folder, capture_output=True, text=True, timeout=120)
    reports_faults = command == "rig" or "--axes" in words
    assert done.returncode in ((0, 1) if reports_faults else (0,)), f"{words}: {done.stdout}{done.stderr}"
    assert all(path.stat().st_size > 0 for path in written)


def test_every_command_in_the_manual_and_in_help_runs(runtime, rigs, stand_ins, tmp_path):
    helps = [run(*command, "--help").stdout.partition("Examples:")[2] for command in [[], *([c] for c in COMMANDS)]]
    assert all(helps), "every command's help has examples"
    examples = [words for page in PAGES for words in shown_on(page)]
    examples += calls_in(re.sub(r"(?<=\S) {2,}.*", "", "\n".join(helps)))
    assert {words[0] for words in examples if words} >= set(COMMANDS)
    for number, words in enumerate(dict.fromkeys(map(tuple, examples))):
        (tmp_path / str(number)).mkdir()
        try_example(words, tmp_path / str(number), stand_ins, rigs)


def anchors_of(page):
    headings = re.findall(r"^#+ (.*)$", page.read_text(), re.MULTILINE)
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    for file, anchor in re.findall(r"\]\((?!https?:)([^)#]*)#?([^)]*)\)", page.read_text()):
        target = page.parent / file if file else page
        assert target.exists(), file
        assert not anchor or anchor in anchors_of(target), f"{file}#{anchor}"


def test_every_finding_is_in_the_manual():
    names = (ROOT / "core/health/finding.hpp").read_text().partition("fault_code_names{{")[2].partition("}}")[0]
    documented = re.findall(r"^\| `([a-z-]+)` \|", (ROOT / "docs/findings.md").read_text(), re.MULTILINE)
    assert documented == re.findall(r'"([a-z-]+)"', names) != []
