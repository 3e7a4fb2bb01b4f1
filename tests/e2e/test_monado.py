"""Against a real runtime, with OpenXR's core validation and Vulkan's validation on."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest
from harness import BUILD, ROOT, unavailable


def run_scenario(scenario, launcher=(), **settings):
    if os.geteuid() != 0:
        unavailable("Monado runs in a chroot, which needs root")
    # Only the checkout is visible inside. The captures stay here to be looked at.
    folder = BUILD / "monado" / scenario
    shutil.rmtree(folder, ignore_errors=True)
    folder.mkdir(parents=True)
    script = Path(__file__).with_name("monado_scenarios.py")
    # Monado leaks from modules that are unloaded before the leak check.
    env = os.environ | {"ASAN_OPTIONS": "detect_leaks=0"} | settings
    command = [*launcher, ROOT / "tests/monado", "run", sys.executable, script, scenario, folder]
    assert subprocess.run(command, cwd=ROOT, env=env).returncode == 0


@pytest.mark.parametrize(
    "scenario",
    ["main_job", "commands", "board", "killed", pytest.param("killed_twenty_times", marks=pytest.mark.long)],
)
def test_under_monado(scenario):
    run_scenario(scenario, XR_SCREEN="1920x1640", XR_TIMEOUT="400", XRT_COMPOSITOR_SCALE_PERCENTAGE="100")


@pytest.mark.long
def test_half_an_hour_under_monado_has_flat_memory_stores_every_sample_and_misses_at_most_1_tick_in_1000():
    # At real-time priority: a frame that a busy machine makes us or Monado miss says nothing about us.
    run_scenario("half_an_hour", ["chrt", "--rr", "1"], XR_TIMEOUT="2200", XRT_COMPOSITOR_NULL="1")
