"""Runs the built program as its users do."""

import csv
import json
import os
import re
import signal
import subprocess
import tempfile
from pathlib import Path

import pytest
from waiting import eventually
from widgets import Widgets

ROOT = Path(__file__).resolve().parents[2]
BUILD = Path(os.environ.get("HANDSCOPE_BUILD", ROOT / "build/release"))
HANDSCOPE = BUILD / "handscope"
IS_SANITIZED = BUILD.name in ("sanitizers", "threads")
OWN_HAND = ROOT / "assets/hand_right.glb"
VALIDATION = {"VK_INSTANCE_LAYERS": "VK_LAYER_KHRONOS_validation", "VK_KHRONOS_VALIDATION_VALIDATE_SYNC": "true"}
COMPLAINTS = re.compile(r"Validation (Error|Warning)|VALID_(ERROR|WARNING)|SYNC-|Sanitizer|runtime error")


def unavailable(reason):
    if os.environ.get("HANDSCOPE_REQUIRE_ALL"):
        pytest.fail(reason)
    pytest.skip(reason)


def run(*arguments, status=0, env=None, program=(HANDSCOPE,)):
    done = subprocess.run(
        [*program, *map(str, arguments)], capture_output=True, text=True, timeout=120, env=os.environ | (env or {})
    )
    # The core validation layer announces itself on stdout.
    done.stdout = re.sub(r"^\[.*VALID_DEBUG.*\n", "", done.stdout, flags=re.MULTILINE)
    assert done.returncode == status, done.stdout + done.stderr
    assert not COMPLAINTS.search(done.stdout + done.stderr), done.stdout + done.stderr
    return done


def report(*arguments, **options):
    return json.loads(run(*arguments, "--json", **options).stdout)


def refusal(*arguments, **options):
    """The one line that the program prints as it exits with status 2."""
    done = run(*arguments, status=2, **options)
    assert done.stdout == ""
    assert done.stderr.count("\n") == 1, done.stderr
    return done.stderr


def read_csv(path):
    with open(path, newline="") as file:
        return list(csv.DictReader(file))


def node(script, *arguments):
    """Runs one of our JavaScript helpers and returns the JSON that it prints."""
    env = os.environ | {"HANDSCOPE_NODE_MODULES": str(ROOT / ".deps/node/node_modules")}
    command = ["node", Path(__file__).parent / script, *arguments]
    return json.loads(subprocess.run(command, stdout=subprocess.PIPE, check=True, env=env).stdout)


def resources_of(pid):
    """Resident megabytes, open files and threads."""
    proc = Path(f"/proc/{pid}")
    resident = int(re.search(r"VmRSS:\s*(\d+)", (proc / "status").read_text())[1]) / 1024
    return resident, len(list((proc / "fd").iterdir())), len(list((proc / "task").iterdir()))


class App:
    """The window, under Vulkan validation, observed through its --verbose log and, on a screen, its widget maps."""

    def __init__(self, folder, *arguments, screen=None, env=None, validated=True, program=(HANDSCOPE,)):
        env = env or {}
        if screen:
            maps = Path(tempfile.mkdtemp(prefix="widgets-", dir=folder))
            env = env | screen.env | {"HANDSCOPE_WIDGET_MAPS": str(maps)}
            self.ui = Widgets(maps / "desktop.tsv", screen, lambda: self.process.poll() is not None)
            self.board = Widgets(maps / "board.tsv")
        self.log_path = Path(folder) / "app.log"
        self.position = 0
        with open(self.log_path, "w") as log:
            self.process = subprocess.Popen(
                [*program, "--verbose", *map(str, arguments)],
                stdout=log,
                stderr=log,
                cwd=folder,
                env=os.environ | (VALIDATION if validated else {}) | env,
            )

    def __enter__(self):
        return self

    def ask_to_end(self):
        self.process.send_signal(signal.SIGTERM)

    def __exit__(self, failure, *_):
        self.ask_to_end()
        try:
            status = self.process.wait(30)
        finally:
            self.process.kill()
        if failure is None:
            assert status == 0, self.log
            assert not COMPLAINTS.search(self.log), self.log

    @property
    def log(self):
        return self.log_path.read_text(errors="replace")

    def expect(self, pattern):
        """Waits for a line after the one that the last call matched."""
        line = re.compile(f"^{pattern}$", re.MULTILINE)
        found = eventually(lambda: line.search(self.log, self.position), lambda: f"{pattern!r} in\n{self.log}")
        self.position = found.end()
        return found

    def latest(self, topic):
        return (re.findall(f"^{topic}: (.*)$", self.log, re.MULTILINE) or [None])[-1]

    def await_state(self, topic, value):
        eventually(lambda: self.latest(topic) == value, lambda: f"{topic} to be {value!r} in\n{self.log}")

    def resources(self):
        return resources_of(self.process.pid)
