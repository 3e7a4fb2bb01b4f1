"""`handscope attach` with the real window under Xvfb, on the scripted runtime."""

import contextlib

import numpy as np
from attach_support import assert_same_bits, await_frames, client, received, stored
from harness import App, run
from waiting import eventually


@contextlib.contextmanager
def attached_window(screen, folder, *arguments, **options):
    game = client(folder / "client.bin", until=folder / "stop", sleep=11_000, **options)
    with App(folder, "attach", "--verbose", "--panel", "runtime", *arguments, "--", *game, screen=screen) as app:
        try:
            screen.tool("xdotool", "windowsize", screen.window(), 1280, 720)
            app.ui.move(300, 80)

            yield app
        finally:
            (folder / "stop").touch()
        app.expect("The client is done.")


def test_the_window_shows_the_game_s_hands_and_outlives_it(runtime, screen, tmp_path):
    runtime.set(hands="open")
    with attached_window(screen, tmp_path, "--record", tmp_path / "take.hands", engine="Godot") as app:
        app.await_state("right hand", "tracked")
        runtime.set(hands="pinching")
        app.expect("right pinch: press 1")
        app.ui.see("status", "LIVE")
        app.ui.see("runtime", "STAGE", "Godot")
        (tmp_path / "stop").touch()
        app.ui.see("status", "OFFLINE")
        app.ui.see("runtime", "exited with status")
    assert_same_bits(received(tmp_path / "client.bin"), stored(tmp_path / "take.hands"))


def test_the_window_names_the_game_s_mistake(runtime, screen, tmp_path):
    with attached_window(screen, tmp_path, mistake="no-tracker") as app:
        app.ui.see("runtime", "has not created a hand tracker")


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
        app.ui.see("status", "REPLAY")
        assert "LIVE" not in app.ui.text("status")
        app.ui.key("space")
        eventually(lambda: app.latest("source").endswith("paused"), "the pause")
        app.ui.key("Home")
        await_held(0)
        app.ui.key("Right", "Right", "Right")
        await_held(3)
        app.ui.key("i", *["Right"] * 10)
        await_held(13)
        app.ui.key("o", "space")
        eventually(lambda: 3 in latest_frames(30), "the loop to start again")
        await_frames(got, 60)
        frames = latest_frames(60)
        assert set(frames) <= set(range(3, 14)) and (np.diff(frames) < 0).sum() >= 2


def test_closing_the_window_leaves_the_game_and_its_recording_running(runtime, screen, tmp_path):
    got, take = tmp_path / "client.bin", tmp_path / "take.hands"
    with attached_window(screen, tmp_path, "--record", take) as app:
        await_frames(got, 5)
        app.ui.key("alt+F4")
        app.expect("Waiting for plain_client to end.*")
        await_frames(got, 20)
    assert_same_bits(received(got), stored(take))
