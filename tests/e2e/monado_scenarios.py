"""Run by test_monado.py inside a fresh Monado's namespaces: python monado_scenarios.py SCENARIO FOLDER."""

import itertools
import json
import math
import os
import signal
import socket
import struct
import subprocess
import sys
import threading
import time
from pathlib import Path

import numpy as np
import pytest
from harness import HANDSCOPE, App, read_csv, report, resources_of
from screen import Screen, pixels_near, read_words
from waiting import eventually

# The remote driver's packet. A pose is a quaternion, then a position.
PACKET, HEAD, CURLS, TRACKING = 376, 104, 52, 104
HANDS = {"left": 136, "right": 256}
OPEN, PINCHED = (0, 0, 0, 0, 0), (0, 0, 0, 0.85, 0.70)
CORE_VALIDATION = {
    "XR_ENABLE_API_LAYERS": "XR_APILAYER_LUNARG_core_validation",
    "XR_CORE_VALIDATION_EXPORT_TYPE": "text",
}
BOARD_HANDLE = (48, 87, 135)
SCREEN = Screen(os.environ.get("DISPLAY"))


class Remote:
    """Moves the hands of Monado's remote driver. Places are in metres from the head."""

    def __init__(self):
        self.link = socket.create_connection(("127.0.0.1", 4242))
        self.packet = bytearray(self.link.makefile("rb").read(2 * PACKET)[:PACKET])
        self.packet[:8] = b"mndrmt3\0"
        self.head = np.array(struct.unpack_from("<3f", self.packet, HEAD + 16))
        for side, x in (("left", -0.12), ("right", 0.12)):
            self.set(side, at=(x, -0.27, -0.36), pitch=55, curls=OPEN, tracked=True)

    def set(self, side, at=None, pitch=None, curls=None, tracked=None):
        start = HANDS[side]
        if pitch is not None:
            half = math.radians(pitch) / 2
            struct.pack_into("<4f", self.packet, start, math.sin(half), 0, 0, math.cos(half))
        if at is not None:
            struct.pack_into("<3f", self.packet, start + 16, *(self.head + at))
        if curls is not None:
            struct.pack_into("<5f", self.packet, start + CURLS, *curls)
        if tracked is not None:
            self.packet[start + TRACKING : start + TRACKING + 2] = bytes([tracked, 1])
        self.link.sendall(self.packet)


def start(folder, *arguments, **options):
    app = App(folder, "--source", "xr", "--size", "1100x640", *arguments, screen=SCREEN, env=CORE_VALIDATION, **options)
    SCREEN.tool("xdotool", "windowmove", SCREEN.window(), 0, 1000)
    return app


def eyes(folder, name):
    """What the compositor shows to each eye."""
    window = SCREEN.window("Monado")
    SCREEN.tool("xdotool", "windowmove", window, 0, 0, "windowsize", window, 1920, 1000)
    time.sleep(2)
    screen = SCREEN.capture()
    screen.save(folder / f"{name}.png")
    return screen.crop((0, 0, 960, 1000)), screen.crop((960, 0, 1920, 1000))


def skin_by_half(eye):
    """How many pixels of lit skin lie in the left and in the right half."""
    pixels = np.asarray(eye, int)
    is_skin = (
        (pixels[..., 0] > 95)
        & (pixels[..., 0] < 165)
        & (pixels[..., 2] - pixels[..., 0] < 22)
        & (pixels[..., 2] > pixels[..., 0])
    )
    return is_skin[:, :480].sum(), is_skin[:, 480:].sum()


def main_job(folder):
    remote = Remote()
    with start(folder) as app:
        app.await_state("session", "FOCUSED")
        app.await_state("left hand", "tracked")
        app.await_state("right hand", "tracked")
        app.ui.click("view/Headset")
        with_hands = eyes(folder, "hands")
        assert len(pixels_near(SCREEN.capture().crop((0, 1100, 530, 1450)), BOARD_HANDLE, 4)[0]) > 1000, (
            "the desktop shows the board"
        )
        for press in (1, 2, 3):
            remote.set("right", curls=PINCHED)
            app.expect(f"right pinch: press {press}")
            if press < 3:
                remote.set("right", curls=OPEN)
                app.expect("right pinch: ended by release")
        remote.set("right", tracked=False)
        app.expect("right hand: inactive")
        app.expect("right pinch: ended by loss")
        assert "left pinch" not in app.log
        remote.set("left", tracked=False)
        app.expect("left hand: inactive")
        # Lost hands are drawn dark, so what has gone from the picture was their skin.
        for before, after in zip(with_hands, eyes(folder, "lost"), strict=True):
            for lit, left_over in zip(skin_by_half(before), skin_by_half(after), strict=True):
                assert lit - left_over > 4000, (lit, left_over)
        app.ui.see("joints", "This hand is inactive")
    assert "Core Validation Layer is initialized" in app.log


def commands(folder):
    remote = Remote()
    remote.set("left", tracked=False)
    remote.set("right", curls=PINCHED)
    assert report("doctor", env=CORE_VALIDATION)["session"] == "headless"
    report("record", folder / "take.csv", "--seconds", 1, env=CORE_VALIDATION)
    rows = read_csv(folder / "take.csv")[-52:]
    assert {(row["hand"], row["flags"], row["velocity_flags"]) for row in rows} == {
        ("left", "0", "0"),
        ("right", "15", "0"),
    }
    assert [pinch["hand"] for pinch in report("pinch", folder / "take.csv")["pinches"]] == ["right"]

    remote.set("left", tracked=True)
    with subprocess.Popen([HANDSCOPE, "record", folder / "moving.hands", "--seconds", "3"]) as recorder:
        while recorder.poll() is None:
            wave = 0.5 + 0.5 * math.sin(3 * time.monotonic())
            for side, x in (("left", -0.12), ("right", 0.12)):
                remote.set(side, at=(x, -0.3 + 0.1 * wave, -0.36), pitch=60 * wave, curls=[0.9 * wave] * 5)
            time.sleep(0.01)
    # A stall of this script, on a busy machine, does freeze the hands.
    findings = report("check", folder / "moving.hands")["findings"]
    assert [found for found in findings if found["severity"] != "info" and found["code"] != "frozen"] == []


def on_board(pixel):
    """Where a pixel of the board is, in metres from the head."""
    size, metres_a_pixel = np.array([1024, 896]), 0.0006
    right, down = (np.array(pixel) - size / 2) * metres_a_pixel
    return np.array([right, 0.06 - down, -0.55])


def board(folder):
    remote = Remote()
    remote.set("left", tracked=False)
    remote.set("right", at=(0, 0, 0), pitch=0)
    report("record", folder / "open.csv", "--seconds", 0.1)
    joints = {
        row["joint"]: np.array([float(row[axis]) for axis in ("px", "py", "pz")])
        for row in read_csv(folder / "open.csv")
    }

    def await_frames(pairs):
        """Frames are slow here. Once the left hand has gone and come, two more have been made."""
        for tracked in (False, True) * pairs:
            remote.set("left", tracked=tracked)
            app.await_state("left hand", "tracked" if tracked else "inactive")

    def left_eye(name):
        # A change takes several frames to reach the board's picture, and that to reach the eyes.
        await_frames(4)
        return eyes(folder, name)[0]

    def put(joint, place, **more):
        remote.set("right", at=place - (joints[joint] - joints["wrist"]), **more)
        await_frames(1)

    def poke(name, across=0.5):
        place = on_board(app.board.find(name).at(across))
        for depth in (0.04, -0.01, 0.04):
            put("index_tip", place + np.array([0, 0, depth]))

    def aim(target, curls):
        shoulder = np.array([0.16, -0.2, 0.05])
        put("index_proximal", shoulder + 0.5 * (target - shoulder), curls=curls)

    remote.set("right", at=(0.5, -0.6, 0))
    remote.set("left", at=(-0.5, -0.6, 0), tracked=True)
    with start(folder) as app:
        app.await_state("right hand", "tracked")
        legible = set(read_words(left_eye("board"), zoom=3))
        assert {"FOCUSED", "Joints", "Runtime", "presses", "Preset", "threejs", "stereokit", "normalized"} <= legible

        poke("pinch/threejs")
        app.await_state("thresholds", "center 15 25")

        # With enter below Monado's 13.7 mm the inspected pinch cannot fire, but the board's still must.
        poke("pinch/Enter", across=0.07)
        eventually(lambda: float(app.latest("thresholds").split()[1]) < 13, "the slider to move")

        remote.set("right", at=(0.5, -0.6, 0))
        line = on_board(app.board.find("pinch/release line").centre)
        for rise, curls in [(0, OPEN), (0, PINCHED), (0.02, PINCHED), (0.04, PINCHED), (0.04, OPEN)]:
            aim(line + np.array([0, rise, 0]), curls)
        eyes(folder, "dragged")
        eventually(lambda: 50 < float(app.latest("thresholds").split()[2]) < 80, lambda: f"the drag in {app.log}")
        assert "right pinch" not in app.log

        poke("status/Record")
        recorded = app.expect("recording to: (.+)")[1]
        poke("window/Mark")
        poke("window/Keep 2 min")
        kept = app.expect("note: Saved .* as (.+)")[1]
        poke("status/Record")
        app.await_state("recording to", "")
        await_frames(1)
        for path in (recorded, kept):
            stored = report("check", path)
            assert (stored["origin"], len(stored["markers"])) == ("openxr", 1), stored
            assert "Monado" in stored["facts"]["Runtime"]

        poke("pinch/Calibrate")
        app.expect("prompt: Open")
        remote.set("right", at=(0.5, -0.6, 0))
        assert {"Stop", "Next:"} <= set(read_words(left_eye("calibrating"), zoom=3))


def restart_monado(app, pid):
    """Returns the new process's id."""
    os.kill(pid, signal.SIGKILL)
    app.expect("interruption: The connection to Monado.* was lost: .*")
    app.ui.see("notices", "was lost")
    service = Path(os.environ["XDG_RUNTIME_DIR"], "monado_comp_ipc")
    service.unlink()
    pid = subprocess.Popen(["monado-service"], stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL).pid
    eventually(service.exists, "Monado")
    SCREEN.tool("xdotool", "windowmove", SCREEN.window(), 0, 0)
    app.ui.click("notices/Reconnect")
    app.expect("session: FOCUSED")
    return pid


def killed(folder):
    Remote()
    with start(folder) as app:
        app.await_state("right hand", "tracked")
        restart_monado(app, int(os.environ["MONADO_PID"]))
        Remote()
        app.await_state("right hand", "tracked")


def killed_twenty_times(folder):
    pid, usage = int(os.environ["MONADO_PID"]), []
    with start(folder, validated=False) as app:
        for _ in range(24):
            app.await_state("session", "FOCUSED")
            time.sleep(1.5)
            usage.append(app.resources())
            pid = restart_monado(app, pid)
    print(usage)
    assert usage[-1][1:] == usage[3][1:]
    assert min(used[0] for used in usage[-3:]) < max(used[0] for used in usage[3:6]) + 10


class StallMeter:
    """Counts the 90 Hz ticks that a loop with nothing to do misses, on each core: a virtual machine stops at times."""

    def __init__(self):
        self.missed = dict.fromkeys(os.sched_getaffinity(0), 0.0)
        for core in self.missed:
            threading.Thread(target=self.watch, args=[core], daemon=True).start()

    def watch(self, core):
        os.sched_setaffinity(0, {core})
        while True:
            before = time.monotonic()
            time.sleep(0.002)
            if (ticks := 90 * (time.monotonic() - before)) > 1:
                self.missed[core] += ticks


def half_an_hour(folder):
    """Headless, with hands that keep moving and pinch every two seconds."""
    seconds, take = int(os.environ.get("HANDSCOPE_SOAK_SECONDS", "1800")), folder / "take.hands"
    remote, usage, stalls = Remote(), [], StallMeter()
    command = [HANDSCOPE, "record", take, "--seconds", str(seconds), "--json"]
    with subprocess.Popen(command, stdout=subprocess.PIPE) as recorder:
        for step in itertools.count():
            remote.set("left", at=(-0.12, -0.27 + 0.05 * math.sin(step / 7), -0.36))
            remote.set("right", curls=PINCHED if step % 20 >= 10 else OPEN)
            time.sleep(0.1)
            if recorder.poll() is not None:
                break
            if step % 10 == 0:
                usage.append(resources_of(recorder.pid))
        result = json.load(recorder.stdout)
    stalled = sum(stalls.missed.values())
    stored, settled = report("check", take), usage[len(usage) // 10 : -2]
    pinches = report("pinch", take)["pinches"]
    print(f"{stored['frames']} frames, {len(pinches)} pinches; MB, files, threads: {settled[0]} to {settled[-1]}")
    print(f"{90 * seconds - stored['frames']} ticks have no frame; the machine stalled for {stalls.missed} by core")
    assert (recorder.returncode, result["warnings"]) == (0, [])
    assert stored["frames"] == result["frames"]
    missed = 90 * seconds - stored["frames"]
    assert -1 <= missed <= 90 * seconds / 1000
    assert missed <= stalled + 1, "only the machine's own stalls may cost a tick"
    assert len(pinches) == pytest.approx(step / 20, abs=1)
    assert max(used[0] for used in settled) < settled[0][0] + 3
    assert settled[-1][1:] == settled[0][1:]


if __name__ == "__main__":
    globals()[sys.argv[1]](Path(sys.argv[2]))
