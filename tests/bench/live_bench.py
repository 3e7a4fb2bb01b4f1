"""The XR thread's CPU time for a headset frame with both hands, every gizmo and a new board image.

It includes the driver's recording of commands and the scripted runtime's making of hands, but no rasterising.
"""

import json
import os
import subprocess
from pathlib import Path

import numpy as np
from conftest import ScriptedRuntime
from harness import BUILD
from timing import print_head, print_row, scratch

FRAMES = 500
PERIOD_MS = 1000 / 90

with scratch() as name:
    environment = os.environ | ScriptedRuntime(Path(name)).environment
    output = subprocess.check_output([BUILD / "live_frames", "time", "view", str(FRAMES)], env=environment)
    print_head(f"Of {FRAMES} headset frames", "CPU time", "Share of a 90 Hz frame")
    for rank in (50, 99, 100):
        cost = np.percentile(json.loads(output)["cpu_ms"][:FRAMES], rank)
        print_row(f"Percentile {rank}", f"{cost:.2f} ms", f"{cost / PERIOD_MS:.1%}")
