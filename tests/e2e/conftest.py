import json
import os
import signal
import subprocess
from pathlib import Path

import pytest
from harness import BUILD, ROOT, run, unavailable
from screen import Screen

HANDS = ["XR_EXT_hand_tracking"]
HEADLESS = ["XR_MND_headless", "XR_KHR_convert_timespec_time"]
VULKAN = ["XR_KHR_vulkan_enable", "XR_KHR_vulkan_enable2"]


def pytest_configure():
    # A background job or nohup ignores these, and the programs that we start would inherit that.
    signal.signal(signal.SIGINT, signal.default_int_handler)
    signal.signal(signal.SIGHUP, signal.SIG_DFL)


@pytest.fixture(autouse=True)
def no_ambient_runtime_or_display(monkeypatch, tmp_path):
    monkeypatch.setenv("XR_RUNTIME_JSON", str(tmp_path / "no-runtime.json"))
    monkeypatch.setenv("XDG_RUNTIME_DIR", str(tmp_path))
    monkeypatch.setenv("XDG_CONFIG_HOME", str(tmp_path / "config"))
    monkeypatch.setenv("XDG_DATA_HOME", str(tmp_path / "data"))
    monkeypatch.delenv("DISPLAY", raising=False)
    monkeypatch.delenv("WAYLAND_DISPLAY", raising=False)


@pytest.fixture(scope="session")
def data():
    folder = Path(os.environ.get("HANDSCOPE_SHARED", ROOT / "../shared")).resolve() / "data"
    if not folder.is_dir():
        unavailable(f"the real rigs and recordings are not at {folder}")
    return folder


@pytest.fixture(scope="session")
def rigs(data):
    """Each real rig's file and truth, by name."""
    truths = {path.parent: json.loads(path.read_text()) for path in sorted(data.glob("rigs/*/truth.json"))}
    return {folder.name: (folder / truth["file"], truth) for folder, truth in truths.items()}


@pytest.fixture(scope="session")
def simulated(tmp_path_factory):
    path = tmp_path_factory.mktemp("recordings") / "simulated.csv"
    run("record", path, "--source", "sim")
    return path


@pytest.fixture
def screen(tmp_path):
    """Xvfb with a window manager that puts windows, undecorated, at the top left."""
    server = subprocess.Popen(
        ["Xvfb", "-displayfd", "1", "-screen", "0", "1400x800x24", "-nolisten", "tcp", "-noreset"],
        stdout=subprocess.PIPE,
        stderr=subprocess.DEVNULL,
    )
    screen = Screen(":" + server.stdout.readline().decode().strip())
    screen.server = server
    config = tmp_path / "openbox.xml"
    config.write_text(
        '<openbox_config xmlns="http://openbox.org/3.4/rc"><applications><application class="*"><decor>no</decor>'
        '<position force="yes"><x>0</x><y>0</y></position></application></applications></openbox_config>'
    )
    manager = subprocess.Popen(
        ["openbox", "--config-file", config, "--startup", "echo ready"],
        env=os.environ | screen.env | {"XDG_CACHE_HOME": str(tmp_path)},
        stdout=subprocess.PIPE,
        stderr=subprocess.DEVNULL,
    )
    manager.stdout.readline()
    yield screen
    for process in (manager, server):
        process.terminate()
        process.wait()


class ScriptedRuntime:
    """See tests/runtime for what each setting does."""

    def __init__(self, folder):
        self.path = folder / "script.json"
        manifest, library = folder / "runtime.json", str(BUILD / "libscripted_runtime.so")
        manifest.write_text(json.dumps({"file_format_version": "1.0.0", "runtime": {"library_path": library}}))
        self.environment = {"XR_RUNTIME_JSON": str(manifest), "SCRIPTED_RUNTIME": str(self.path)}
        self.script = {}
        self.set(extensions=HANDS + HEADLESS + VULKAN)

    def set(self, **settings):
        self.script |= settings
        draft = self.path.with_suffix(".draft")
        draft.write_text(json.dumps(self.script))
        draft.replace(self.path)

    @property
    def log(self):
        path = Path(f"{self.path}.log")
        return path.read_text().splitlines() if path.exists() else []


@pytest.fixture
def runtime(tmp_path, monkeypatch, no_ambient_runtime_or_display):
    scripted = ScriptedRuntime(tmp_path)
    for name, value in scripted.environment.items():
        monkeypatch.setenv(name, value)
    yield scripted
    assert not [line for line in scripted.log if line.startswith("violation")]
