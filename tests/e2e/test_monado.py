"""Against a real runtime, with OpenXR's core validation and Vulkan's validation on."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest
from harness import BUILD, ROOT, unavailable


@pytest.mark.parametrize(
    "scenario",
    [
        "main_job",
        "commands",
        "board",
        "killed",
        *(pytest.param(long, marks=pytest.mark.long) for long in ("killed_twenty_times", "half_an_hour")),
    ],
)
def test_under_monado(scenario):
    if os.geteuid() != 0:
        unavailable("Monado runs in a chroot, which needs root")
    # Only the checkout is visible inside. The captures stay here to be looked at.
    folder = BUILD / "monado" / scenario
    shutil.rmtree(folder, ignore_errors=True)
    folder.mkdir(parents=True)
    script = Path(__file__).with_name("monado_scenarios.py")
    # Monado leaks from modules that are unloaded before the leak check.
    env = os.environ | {"ASAN_OPTIONS": "detect_leaks=0"}
    done = subprocess.run(
        [ROOT / "tests/monado", "run", sys.executable, script, scenario, folder],
        cwd=ROOT,
        env=env
        | {
            "XR_SCREEN": "1920x1640",
            "XR_TIMEOUT": "2200" if scenario == "half_an_hour" else "400",
            "XRT_COMPOSITOR_SCALE_PERCENTAGE": "100",
        },
    )
    assert done.returncode == 0
