"""Run by test_attach_monado.py inside a fresh Monado's namespaces: python attach_scenarios.py SCENARIO FOLDER."""

import re
import subprocess
import sys
from pathlib import Path

import numpy as np
from attach_support import (
    OFFSET,
    assert_replayed,
    assert_same_bits,
    attached,
    await_frames,
    client,
    frames_due,
    outcome,
    received,
    start_attached,
    stored,
)
from harness import BUILD, HANDSCOPE
from monado_scenarios import CORE_VALIDATION, OPEN, PINCHED, SCREEN, Remote
from waiting import eventually


def watch(folder):
    remote, got, alone = Remote(), folder / "client.bin", folder / "alone.bin"
    for name, space, curls in (("a.hands", "stage", OPEN), ("b.csv", "local", PINCHED)):
        remote.set("right", curls=curls)
        remote.set("left", tracked=curls == OPEN)
        options = {"space": space, "frames": 60, "step": 11_111_111, "start": 10**9, "threads": 2}
        subprocess.run(client(alone, **options), check=True)
        report = attached("--record", folder / name, "--", *client(got, **options))
        assert all(step["ok"] for step in report["steps"]) and "Monado" in report["runtime"], report
        assert (received(got)["active"] == [curls == OPEN, 1]).all()
        assert received(got).tobytes() == received(alone).tobytes()
        assert_same_bits(received(got), stored(folder / name))

    # On the clock, with hands that move, pinch and get lost.
    got = folder / "moving.bin"
    inspector = start_attached("--record", folder / "c.hands", "--", *client(got, until=folder / "stop"))
    for move in range(10):
        remote.set("right", at=(0.02 * move, -0.2, -0.3), curls=PINCHED if move % 2 else OPEN, tracked=move != 5)
        await_frames(got, 10)
    (folder / "stop").touch()
    assert outcome(inspector)[0]["warnings"] == []
    right = received(got)[:, 1]
    assert len(np.unique(right["joints"]["p"][:, 1, 0])) >= 9 and set(right["active"]) == {0, 1}
    assert_same_bits(received(got), stored(folder / "c.hands"))


def replay(folder):
    Remote()
    quest, got = folder / "quest.csv", folder / "client.bin"
    recording = stored(quest)
    # The validation layer lies beneath ours, and checks the calls that ours makes.
    for options, origins in (({}, []), ({"offset": 1, "threads": 2}, [OFFSET])):
        attached("--replay", quest, "--", *client(got, frames=760, step=11_111_111, **options), env=CORE_VALIDATION)
        answers = received(got)
        assert_replayed(answers, frames_due(recording, answers), *origins)
        assert answers["active"][330:440, 0].tolist().count(0) in range(88, 93)
    attached("--replay", quest, "--lockstep", "--", *client(got, frames=len(recording), sleep=100))
    assert_replayed(received(got), recording)

    # Monado's own hands say where its LOCAL space lies: recorded in one space, they must arrive in the other.
    attached("--record", folder / "stage.hands", "--", *client(got, frames=3))
    attached("--", *client(folder / "local.bin", frames=1, space="local"))
    attached("--replay", folder / "stage.hands", "--", *client(got, frames=1, space="local"))
    live, replayed = (received(path)["joints"]["p"] for path in (folder / "local.bin", got))
    assert np.abs(replayed - live).max() < 1e-5
    assert np.abs(stored(folder / "stage.hands")[:1]["joints"]["p"] - live).max() > 0.1


def hello_xr(folder):
    Remote()
    log = folder / "hello_xr.log"
    command = [HANDSCOPE, "attach", "--no-window", "--", "hello_xr", "-g", "Vulkan2"]
    with open(log, "w") as file:
        inspector = subprocess.Popen(command, stdin=subprocess.PIPE, stdout=file, stderr=file)
    # Its background is slate grey.
    eventually(
        lambda: (np.abs(np.asarray(SCREEN.capture(), int) - (119, 151, 151)).max(axis=2) < 12).sum() > 5000,
        "its picture",
    )
    inspector.communicate(b"\n", timeout=60)
    text = log.read_text()
    assert "->XR_SESSION_STATE_FOCUSED" in text, text
    assert inspector.returncode == 0 and "hello_xr, exited with status 0" in text, text
    assert re.search(
        r"FAIL +extension enabled +the program never enabled XR_EXT_hand_tracking, which is on offer", text
    ), text


def overhead(_folder):
    Remote()
    printed = subprocess.check_output([BUILD / "attach_bench", "--runtime"], text=True)
    print(printed)
    share, copies = (float(re.search(pattern, printed)[1]) for pattern in (r"(\S+)%", r"watch: .*, (\S+) of three"))
    assert share < 5 or copies < 1


if __name__ == "__main__":
    globals()[sys.argv[1]](Path(sys.argv[2]))
