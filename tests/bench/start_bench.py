"""From starting a process until its first frame is on the screen, against a bare GLFW, Vulkan and ImGui window."""

import os
import subprocess
import time
from pathlib import Path

import numpy as np
from harness import BUILD, HANDSCOPE
from timing import print_head, print_row, scratch

WIDTH, HEIGHT, RUNS = 1280, 720, 15
PROGRAMS = [[BUILD / "bare_window"], [HANDSCOPE, "--size", f"{WIDTH}x{HEIGHT}"]]


def time_start(command: list, screen: np.ndarray, environment: dict[str, str]) -> tuple[float, float]:
    """Seconds until a frame covers the black screen, and until it shows hands, if it is Handscope's."""

    def is_drawn() -> bool:
        return screen[HEIGHT - 20, WIDTH // 2, :3].any()

    def shows_hands() -> bool:
        return command[0] != HANDSCOPE or (screen[200:450:10, 100:650:10, 0] > 90).sum() > 50

    while is_drawn():
        time.sleep(0.01)
    started, times = time.perf_counter(), []
    shader_cache = {"XDG_CACHE_HOME": f"{environment['XDG_CONFIG_HOME']}/{command[0].name}-cache"}
    with subprocess.Popen(command, env=environment | shader_cache) as process:
        for is_there in (is_drawn, shows_hands):
            while not is_there() and time.perf_counter() - started < 10:
                time.sleep(0.001)
            times.append(time.perf_counter() - started)
        process.kill()
    assert times[1] < 10, f"{command[0]} did not draw"
    return times[0], times[1]


with scratch() as name:
    options = ["-displayfd", "1", "-screen", "0", f"{WIDTH}x{HEIGHT}x24", "-fbdir", name, "-nolisten", "tcp"]
    with subprocess.Popen(
        ["Xvfb", *options, "-noreset"], stdout=subprocess.PIPE, stderr=subprocess.DEVNULL, text=True
    ) as server:
        try:
            environment = {key: value for key, value in os.environ.items() if key != "WAYLAND_DISPLAY"} | {
                "DISPLAY": ":" + server.stdout.readline().strip(),
                "XR_RUNTIME_JSON": f"{name}/none.json",
                "XDG_CONFIG_HOME": name,
            }
            pixels = np.memmap(Path(name, "Xvfb_screen0"), mode="r")[-4 * WIDTH * HEIGHT :].reshape(HEIGHT, WIDTH, 4)
            runs = np.array([[time_start(command, pixels, environment) for command in PROGRAMS] for _ in range(RUNS)])
        finally:
            server.terminate()

print_head("Start to", f"Best of {RUNS}", "Ratio", "With an empty shader cache")
for title, times in {
    "a bare window's first frame": runs[:, 0, 0],
    "Handscope's first frame, with its panels": runs[:, 1, 0],
    "its hands too": runs[:, 1, 1],
}.items():
    print_row(
        title, f"{1000 * times.min():.0f} ms", f"{times.min() / runs[:, 0, 0].min():.2f}x", f"{1000 * times[0]:.0f} ms"
    )
