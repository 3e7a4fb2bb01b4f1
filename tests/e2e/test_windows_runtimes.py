"""The zip's live commands and `attach` under Wine, against the scripted runtime through the stock loader."""

import itertools
import json
import shutil
import statistics

import pytest
from attach_support import assert_replayed, assert_same_bits, frames_due, received, stored
from harness import read_csv, report, run
from test_runtimes import STEPS
from waiting import eventually
from wine import BUILT, windows_path

pytestmark = pytest.mark.windows

ORDINARY = ["user=ordinary"]
CLIENT = BUILT / "plain_client.exe"
GAME = [BUILT / "shell.exe", *ORDINARY, CLIENT, "out=client.bin"]


def attached(wine, *arguments, shell=ORDINARY, **options):
    return json.loads(wine.run("attach", "--no-window", "--json", *arguments, shell=shell, **options).stdout)


def test_doctor_climbs_the_ladder_and_gives_the_loaders_reasons(wine, wine_runtime, tmp_path):
    steps = wine.report("doctor")["steps"]
    assert [(step["name"], step["ok"]) for step in steps] == [(name, True) for name in STEPS]
    (tmp_path / "broken.dll").write_text("no library")
    wine.install_runtime(tmp_path / "broken.dll")
    (step,) = wine.report("doctor", status=1)["steps"]
    assert ("broken.dll" in step["detail"], "cannot be loaded" in step["remedy"]) == (True, True), step
    wine.clear()
    assert "Install an OpenXR runtime" in wine.report("doctor", status=1)["steps"][0]["remedy"]


def test_headless_sampling_is_even(wine, wine_runtime, tmp_path):
    wine.run("record", "take.csv", "--seconds", 3)
    times = sorted({float(row["time_s"]) for row in read_csv(tmp_path / "take.csv")})
    quartiles = statistics.quantiles(b - a for a, b in itertools.pairwise(times))
    assert quartiles == pytest.approx([1 / 90] * 3, rel=0.1)


@pytest.mark.parametrize(("deed", "statuses"), [("close", (0, 99)), ("interrupt", (0,))])
def test_closing_the_console_or_ctrl_c_finishes_a_recording(wine, wine_runtime, tmp_path, deed, statuses):
    take = tmp_path / "take.csv"
    recorder = wine.start("record", take.name, shell=[f"{deed}=now"])
    eventually(lambda: take.exists() and take.stat().st_size > 200_000, "frames")
    assert "still being recorded" in wine.run("record", take.name, "--force", status=2).stderr
    (tmp_path / "now").touch()
    out, _ = recorder.communicate(timeout=60)
    assert recorder.returncode in statuses
    assert f"Wrote {report('check', take)['frames']} live frames" in out


def test_attach_watches_and_replays_from_a_folder_that_is_not_ascii(wine, wine_runtime, tmp_path):
    result = attached(wine, "--record", "seen.hands", "--", *GAME)
    assert (result["frames"], [step["ok"] for step in result["steps"]]) == (20, [True] * 9)
    assert_same_bits(received(tmp_path / "client.bin"), stored(tmp_path / "seen.hands"))

    run("record", tmp_path / "short.csv", "--source", "sim", "--seconds", 0.5)
    wine_runtime.set(supports_hands=False, may_be_probed=True)
    attached(wine, "--replay", "short.csv", "--", *GAME, "step=11111111", "frames=40")
    answers = received(tmp_path / "client.bin")
    assert len(answers) == 40
    assert_replayed(answers, frames_due(stored(tmp_path / "short.csv"), answers))


def test_the_window_watches_a_program(wine, wine_runtime, tmp_path):
    wine_runtime.set(hands="pinching")
    with wine.window(tmp_path, "attach", "--verbose", "--", *GAME, "until=stop", "sleep=11000", shell=ORDINARY) as app:
        try:
            app.expect("right pinch: press 1")
            app.ui.see("status", "LIVE")
        finally:
            (tmp_path / "stop").touch()
        app.ui.see("notices", "exited with status 0")


def test_attach_refuses_when_elevated_unless_the_layer_is_registered(wine, wine_runtime, tmp_path):
    refusal = wine.run("attach", "--no-window", "--", CLIENT, "out=client.bin", status=2).stderr
    assert "runs as administrator" in refusal
    assert (wine_runtime.instances, (tmp_path / "client.bin").exists()) == (0, False)
    layer = shutil.copytree(wine.folder / "layer", tmp_path / "layer")
    with wine.registered("HKLM", "Explicit", next(layer.rglob("watch.json"))):
        assert attached(wine, "--", CLIENT, shell=())["frames"] == 20


def hand_layer(folder):
    layer = {
        "name": "XR_APILAYER_OTHER_hands",
        "description": "Supplies hands",
        "library_path": windows_path(BUILT / "libhand_layer.dll"),
        "api_version": "1.0",
        "implementation_version": "1",
        "disable_environment": "DISABLE_OTHER_HANDS",
        "instance_extensions": [{"name": "XR_EXT_hand_tracking", "extension_version": "4"}],
    }
    (folder / "layers").mkdir()
    (folder / "layers/hands.json").write_text(json.dumps({"file_format_version": "1.0.0", "api_layer": layer}))
    return folder / "layers/hands.json"


@pytest.mark.parametrize(
    ("env", "script"), [({}, {}), ({}, {"supports_hands": False}), ({"HAND_LAYER_HIDES_EXTENSION": "1"}, {})], ids=str
)
def test_a_layer_that_answers_above_ours_is_named_and_the_program_is_not_blamed(
    wine, wine_runtime, tmp_path, env, script
):
    wine_runtime.set(**script)
    with wine.registered("HKLM", "Implicit", hand_layer(tmp_path)):
        last = attached(wine, "--", *GAME, env=env)["steps"][-1]
        assert received(tmp_path / "client.bin")["active"].sum() == 40
        assert "XR_APILAYER_OTHER_hands answers" in last["detail"] and "never" not in last["detail"]
        assert "DISABLE_OTHER_HANDS=1" in last["remedy"]
        wine_runtime.set(supports_hands=True)
        last = attached(wine, "--", *GAME, "mistake=no-tracker", env={"DISABLE_OTHER_HANDS": "1"})["steps"][-1]
        assert last["detail"] == "the program never created a hand tracker"


def test_a_program_still_finds_the_layer_that_it_demands_from_the_registry(wine, wine_runtime, tmp_path):
    with wine.registered("HKCU", "Explicit", hand_layer(tmp_path)):
        assert attached(wine, "--", *GAME, "layer=XR_APILAYER_OTHER_hands")["locate_calls"] == 40


def test_a_crash_is_named(wine, wine_runtime):
    done = wine.run("attach", "--no-window", "--", *GAME, f"status={0xC0000005}", shell=ORDINARY, status=5)
    assert "was ended by an access violation (0xC0000005)" in done.stderr
