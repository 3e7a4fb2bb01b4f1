import json
import os
import signal
from pathlib import Path

import pytest
from harness import BUILD, ROOT, run, unavailable
from screen import running_screen
from wine import running_wine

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
    with running_screen(tmp_path) as started:
        yield started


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

    @property
    def instances(self):
        """How often xrCreateInstance was called."""
        return self.log.count("instance")


@pytest.fixture
def runtime(tmp_path, monkeypatch, no_ambient_runtime_or_display):
    scripted = ScriptedRuntime(tmp_path)
    for name, value in scripted.environment.items():
        monkeypatch.setenv(name, value)
    yield scripted
    assert not [line for line in scripted.log if line.startswith("violation")]


@pytest.fixture(scope="session")
def wine_session(tmp_path_factory):
    home = tmp_path_factory.mktemp("wine")
    with running_screen(home) as screen, running_wine(home, screen) as started:
        yield started


@pytest.fixture
def wine(wine_session, tmp_path, monkeypatch):
    """The unpacked zip on a Windows with no runtime, and with no files of the user's."""
    monkeypatch.chdir(tmp_path)
    yield wine_session
    wine_session.clear()


@pytest.fixture
def wine_runtime(wine, runtime, monkeypatch):
    monkeypatch.delenv("XR_RUNTIME_JSON")
    wine.install_runtime()
    runtime.set(extensions=[*HANDS, *VULKAN, "XR_MND_headless", "XR_KHR_win32_convert_performance_counter_time"])
    return runtime
