"""What becomes of the files that commands write, and of those that they replace, when things go wrong."""

import os
import shutil
import signal
import sqlite3
import stat
import subprocess
import sys

import pytest
from harness import HANDSCOPE, OWN_HAND, refusal, report, run, unavailable
from waiting import eventually

FORMATS = pytest.mark.parametrize("suffix", [".hands", ".csv"])


def start(*arguments):
    return subprocess.Popen(
        [HANDSCOPE, *map(str, arguments)], stdout=subprocess.PIPE, stderr=subprocess.PIPE, text=True
    )


def names_in(folder):
    return sorted(path.name for path in folder.iterdir())


def with_own_mounts(folder, script):
    if os.geteuid() != 0:
        unavailable("mounting needs root")
    command = ["unshare", "--mount", "sh", "-c", script, HANDSCOPE]
    return subprocess.run(command, cwd=folder, capture_output=True, text=True)


@pytest.fixture
def out(tmp_path):
    (tmp_path / "out").mkdir()
    return tmp_path / "out"


@pytest.mark.parametrize("ending", [signal.SIGKILL, signal.SIGHUP])
def test_a_csv_take_survives_a_kill_and_a_hang_up(runtime, out, ending):
    with start("record", out / "take.csv") as recorder:
        try:
            eventually(lambda: any(path.stat().st_size > 1_500_000 for path in out.iterdir()), "a second of frames")
        finally:
            recorder.send_signal(ending)
        recorder.communicate()
    assert recorder.returncode == (0 if ending == signal.SIGHUP else -ending)
    checked = report("check", out / "take.csv")
    assert checked["duration_s"] > 0.9
    assert checked["facts"]["Runtime"].startswith("Scripted")
    assert names_in(out) == ["take.csv"]


def test_a_csv_take_survives_a_full_disk(out):
    record = '"$0" record disk/a.csv --source sim --seconds 600'
    (out / "disk").mkdir()
    done = with_own_mounts(out, f"mount -t tmpfs -o size=2m none disk; {record}; status=$?; cp disk/* .; exit $status")
    assert done.returncode == 2
    checked = report("check", out / "a.csv")
    assert f"the disk is full; the first {checked['duration_s']:.1f} s are kept" in done.stderr
    assert checked["frames"] == round(checked["duration_s"] * 90) + 1 > 90
    assert [finding["code"] for finding in checked["findings"] if finding["severity"] != "info"] == ["cut-off"]
    assert "cut off at line" in run("pinch", out / "a.csv").stderr


@FORMATS
def test_force_does_not_replace_a_running_recording(runtime, out, simulated, suffix):
    take = out / f"take{suffix}"
    with start("record", take, "--json") as recorder:
        try:
            eventually(take.exists)
            assert "still being recorded" in refusal("record", take, "--source", "sim", "--seconds", 1, "--force")
            assert "still being recorded" in refusal("convert", simulated, take, "--force")
        finally:
            recorder.terminate()
    assert report("check", take)["origin"] == "openxr"
    run("record", take, "--source", "sim", "--seconds", 1, "--force")


def slow_convert(simulated, folder, target, *options):
    """A conversion that has begun its file, and waits for the rest of its input."""
    os.mkfifo(folder / "slow.csv")
    process = start("convert", folder / "slow.csv", target, *options)
    pipe = open(folder / "slow.csv", "wb")  # noqa: SIM115
    lines = simulated.read_bytes().splitlines(keepends=True)
    pipe.write(b"".join(lines[: 1 + 52 * 200]))
    pipe.flush()
    eventually(lambda: list(target.parent.glob("*.part")))
    return process, pipe


@FORMATS
def test_of_two_conversions_to_one_name_the_slower_is_refused(out, simulated, tmp_path, suffix):
    slow, pipe = slow_convert(simulated, tmp_path, out / f"same{suffix}")
    run("convert", simulated, out / f"same{suffix}")
    pipe.close()
    assert "already exists" in slow.communicate()[1]
    assert (slow.returncode, names_in(out)) == (2, [f"same{suffix}"])
    assert report("check", out / f"same{suffix}")["frames"] == 1080


def test_a_conversion_does_not_replace_a_recording_that_began_after_it(runtime, out, simulated, tmp_path):
    slow, pipe = slow_convert(simulated, tmp_path, out / "take.hands", "--force")
    with start("record", out / "take.hands") as recorder:
        eventually((out / "take.hands").exists)
        pipe.close()
        errors = slow.communicate()[1]
        recorder.terminate()
    assert "still being recorded" in errors
    assert report("check", out / "take.hands")["origin"] == "openxr"


def test_force_keeps_a_private_file_private(out, simulated):
    for name, arguments in {
        "a.hands": ["record", "OUT", "--source", "sim", "--seconds", 1],
        "a.csv": ["convert", simulated, "OUT"],
        "a.glb": ["fix", OWN_HAND, "-o", "OUT"],
        "a.gd": ["export", "OUT"],
    }.items():
        for mode in (0o600, 0o664):
            (out / name).touch()
            (out / name).chmod(mode)
            run(*(out / name if word == "OUT" else word for word in arguments), "--force")
            assert (stat.S_IMODE((out / name).stat().st_mode), (out / name).stat().st_size > 0) == (mode, True), name


def test_a_killed_recording_opens_from_a_read_only_folder(out):
    run("record", out / "take.hands", "--source", "sim", "--seconds", 3)
    # A writer that dies in a commit, with part of it in the file already.
    crash = (
        "import os, sqlite3, sys; base = sqlite3.connect(sys.argv[1]); base.execute('PRAGMA cache_size = 1');"
        "base.execute('UPDATE chunks SET data = zeroblob(200000)'); os._exit(0)"
    )
    subprocess.run([sys.executable, "-c", crash, out / "take.hands"], check=True)
    before = {path.name: path.read_bytes() for path in out.iterdir()}
    assert sorted(before) == ["take.hands", "take.hands-journal"]
    (out.parent / "temporary").mkdir()
    done = with_own_mounts(out.parent, 'mount --bind -o ro out out; TMPDIR=$PWD/temporary "$0" check out/take.hands')
    assert (done.returncode, done.stderr) == (0, "")
    assert "270 simulated frames" in done.stdout
    assert {path.name: path.read_bytes() for path in out.iterdir()} == before
    assert names_in(out.parent / "temporary") == []
    assert sqlite3.connect(out / "take.hands").execute("PRAGMA integrity_check").fetchall() == [("ok",)]


@pytest.mark.parametrize("ending", [signal.SIGINT, signal.SIGHUP, signal.SIGTERM])
def test_an_interrupted_command_leaves_no_file(out, simulated, tmp_path, ending):
    waiting = {"model.fbx": ["fix", "-o", out / "a.glb"], "take.csv": ["tune", "-o", out / "a.json"]}
    waiting["shown.csv"] = ["--screenshot", out / "a.png"]
    for name, arguments in waiting.items():
        os.mkfifo(tmp_path / name)
        # The pipe opens once the command is at work on its input.
        with start(*arguments, tmp_path / name) as command, open(tmp_path / name, "wb"):
            command.send_signal(ending)
            assert command.wait(20) != 0
        assert names_in(out) == [], arguments

    slow, pipe = slow_convert(simulated, tmp_path, out / "a.hands")
    slow.send_signal(ending)
    pipe.close()
    slow.communicate()
    assert (slow.returncode, names_in(out)) == (2, [])


def test_output_that_cannot_be_written_is_a_failure(simulated):
    for arguments in (["check", simulated, "--json"], ["pinch", simulated], ["rig", OWN_HAND], ["--version"]):
        with open("/dev/full", "w") as full:
            done = subprocess.run([HANDSCOPE, *arguments], stdout=full, stderr=subprocess.PIPE, text=True)
        assert (done.returncode, done.stderr) == (2, "handscope: cannot write the output: No space left on device\n")


def test_a_map_is_an_input_too(out):
    (out / "map.glb").write_text(run("rig", OWN_HAND, "--json").stdout)
    model = shutil.copy(OWN_HAND, out / "hand.glb")
    assert "never overwritten" in refusal("fix", model, "--map", out / "map.glb", "-o", out / "map.glb", "--force")
