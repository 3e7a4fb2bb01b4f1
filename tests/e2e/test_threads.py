"""The threaded parts under ThreadSanitizer, whose report fails a test by its text and by the exit status."""

import subprocess

import pytest
from harness import ROOT

# The unit tests run whole. These add the XR thread, the recorder, the window's workers and attach.
THREADED = "(test_runtimes or test_commands or test_record or window or timeline or lab or attach) and not monado"


@pytest.mark.long
def test_no_thread_races():
    subprocess.run([ROOT / "tests/run", "--preset", "threads", "-k", THREADED], check=True)
