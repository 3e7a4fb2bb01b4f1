"""`handscope attach` against a real runtime, with a newer OpenXR loader in hello_xr."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest
from harness import BUILD, IS_SANITIZED, ROOT, unavailable


@pytest.mark.parametrize("scenario", ["watch", "replay", "hello_xr", pytest.param("overhead", marks=pytest.mark.long)])
def test_attach_under_monado(scenario, request):
    if scenario == "overhead" and IS_SANITIZED:
        pytest.skip("instrumented builds have no benchmarks")
    if os.geteuid() != 0:
        unavailable("Monado runs in a chroot, which needs root")
    # Only the checkout is visible inside.
    folder = BUILD / "monado" / f"attach_{scenario}"
    shutil.rmtree(folder, ignore_errors=True)
    folder.mkdir(parents=True)
    if scenario == "replay":
        shutil.copy(request.getfixturevalue("data") / "recordings/quest-iwer-two-hands.csv", folder / "quest.csv")
    command = [
        ROOT / "tests/monado",
        "run",
        sys.executable,
        Path(__file__).with_name("attach_scenarios.py"),
        scenario,
        folder,
    ]
    # Monado leaks from modules that are unloaded before the leak check.
    env = os.environ | {"ASAN_OPTIONS": "detect_leaks=0", "XR_TIMEOUT": "400", "XR_SCREEN": "640x480"}
    assert subprocess.run(command, cwd=ROOT, env=env).returncode == 0
