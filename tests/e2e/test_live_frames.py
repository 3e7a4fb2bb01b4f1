"""What a live frame may not do, counted by tests/live against the scripted runtime."""

import json
import subprocess

import pytest
from conftest import HANDS, HEADLESS, VULKAN
from harness import BUILD, IS_SANITIZED
from test_runtimes import EXTRAS

pytestmark = pytest.mark.skipif(IS_SANITIZED, reason="the sanitizers bring their own allocator")


def count(what, frames):
    done = subprocess.run(
        [BUILD / "live_frames", "count", what, str(frames)], capture_output=True, text=True, timeout=300
    )
    assert done.returncode == 0, done.stderr
    counted = json.loads(done.stdout)
    assert counted["allocations"] == 0, done.stderr[:5000]
    return counted


@pytest.mark.parametrize("session", ["view", "headless"])
def test_a_live_frame_allocates_nothing_and_never_waits_for_an_idle_gpu(runtime, session):
    runtime.set(hands="pinching", extensions=HANDS + HEADLESS + VULKAN + EXTRAS)
    counted = count(session, 30)
    assert counted["tracked_frames"] >= 30
    assert counted["shows_board"] == (session == "view")
    assert counted["idle_waits"] == 0
    assert counted["allocations_at_end"] > 0 and counted["idle_waits_at_end"] > 0, "the counters work"


def test_a_full_history_and_the_health_checks_allocate_nothing():
    assert count("keepers", 3000)["allocations_while_filling"] > 0
