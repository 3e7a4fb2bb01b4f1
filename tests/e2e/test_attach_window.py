"""`handscope attach` with the real window under Xvfb, on the scripted runtime."""

import contextlib

import numpy as np
from attach_support import assert_same_bits, await_frames, client, received, stored
from harness import App, eventually, run
from screen import read_text

STATUS_BAR = (0, 0, 1280, 45)
PANEL = (700, 45, 1280, 720)


@contextlib.contextmanager
def attached_window(screen, folder, *arguments, **options):
    game = client(folder / "client.bin", until=folder / "stop", sleep=11_000, **options)
    with App(folder, "attach", "--verbose", "--panel", "runtime", *arguments, "--", *game, env=screen.env) as app:
        try:
            screen.tool("xdotool", "windowsize", screen.window(), 1280, 720)
            screen.move(300, 80)

            yield app
        finally:
            (folder / "stop").touch()
        app.expect("The client is done.")


def await_text(screen, area, *wanted):
    def shown():
        return read_text(screen.capture().crop(area))

    eventually(lambda: all(text in shown() for text in wanted), lambda: f"{wanted} in {shown()!r}")


def test_the_window_shows_the_game_s_hands_and_outlives_it(runtime, screen, tmp_path):
    runtime.set(hands="open")
    with attached_window(screen, tmp_path, "--record", tmp_path / "take.hands", engine="Godot") as app:
        app.await_state("right hand", "tracked")
        runtime.set(hands="pinching")
        app.expect("right pinch: press 1")
        screen.find("LIVE", STATUS_BAR)
        await_text(screen, PANEL, "STAGE", "Godot")
        (tmp_path / "stop").touch()
        screen.find("OFFLINE", STATUS_BAR)
        await_text(screen, PANEL, "exited with status")
    assert_same_bits(received(tmp_path / "client.bin"), stored(tmp_path / "take.hands"))


def test_the_window_names_the_game_s_mistake(runtime, screen, tmp_path):
    with attached_window(screen, tmp_path, mistake="no-tracker"):
        await_text(screen, PANEL, "has not created a hand tracker")


def test_the_timeline_pauses_steps_and_loops_what_the_game_gets(runtime, screen, tmp_path):
    got, take = tmp_path / "client.bin", tmp_path / "take.csv"
    run("record", take, "--source", "sim", "--seconds", 1)
    index_of = {wrist.tobytes(): index for index, wrist in enumerate(stored(take)["joints"]["p"][:, 1, 1])}

    def latest_frames(count):
        return [index_of.get(wrist.tobytes()) for wrist in received(got)["joints"]["p"][-count:, 1, 1]]

    def await_held(index):
        app.await_state("position", f"{index / 90:.3f}")
        eventually(lambda: set(latest_frames(10)) == {index}, lambda: f"frame {index}, not {latest_frames(10)}")

    with attached_window(screen, tmp_path, "--replay", take, "--loop") as app:
        screen.find("REPLAY", STATUS_BAR)
        assert "LIVE" not in read_text(screen.capture().crop(STATUS_BAR))
        screen.key("space")
        eventually(lambda: app.latest("source").endswith("paused"), "the pause")
        screen.key("Home")
        await_held(0)
        screen.key("Right", "Right", "Right")
        await_held(3)
        screen.key("i", *["Right"] * 10)
        await_held(13)
        screen.key("o", "space")
        eventually(lambda: 3 in latest_frames(30), "the loop to start again")
        await_frames(got, 60)
        frames = latest_frames(60)
        assert set(frames) <= set(range(3, 14)) and (np.diff(frames) < 0).sum() >= 2


def test_closing_the_window_leaves_the_game_and_its_recording_running(runtime, screen, tmp_path):
    got, take = tmp_path / "client.bin", tmp_path / "take.hands"
    with attached_window(screen, tmp_path, "--record", take) as app:
        await_frames(got, 5)
        screen.key("alt+F4")
        app.expect("Waiting for plain_client to end.*")
        await_frames(got, 20)
    assert_same_bits(received(got), stored(take))
