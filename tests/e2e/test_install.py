"""The archive on a system that has never seen the build, and the library as other projects use it."""

import configparser
import json
import os
import re
import struct
import subprocess
import tarfile

import pytest
from harness import BUILD, IS_SANITIZED, ROOT, report, unavailable
from PIL import Image

pytestmark = pytest.mark.skipif(IS_SANITIZED, reason="only the release build is installed")

# Run in Monado's Debian 13 tree, which sees this folder and nothing else of the machine.
FIRST_USE = """
set -e
test ! -e "$1"
exec 3<>/dev/tcp/127.0.0.1/4242
cat packet >&3
PATH=$PWD/moved/bin:$PATH
handscope doctor --json >doctor.json
handscope record take.hands --seconds 0.5
handscope pinch take.hands --json >pinch.json
cp moved/share/handscope/hand_left.glb 左手.glb
handscope fix 左手.glb -o fixed.glb --extract left
handscope 左手.glb --source sim --screenshot shot.png
handscope attach --no-window --record seen.hands -- handscope record other.hands --seconds 0.5
handscope --source xr --size 800x600 --verbose 2>window.log &
until grep -q "right pinch: press" window.log; do kill -0 $!; sleep 0.1; done
kill $!
wait $!
"""


def with_toolchain(*command):
    script = 'source "$0/.setup/toolchain.sh" && with_toolchain "$@"'
    done = subprocess.run(["bash", "-c", script, ROOT, *command], capture_output=True, text=True)
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


def dynamic_entries(program, kind):
    listing = subprocess.check_output([next((ROOT / ".deps/env/bin").glob("*readelf")), "-d", program], text=True)
    return re.findall(rf"\({kind}\).*\[(.*)\]", listing)


@pytest.fixture(scope="module")
def unpacked(tmp_path_factory):
    folder = tmp_path_factory.mktemp("archive")
    with_toolchain("cpack", "--config", BUILD / "CPackConfig.cmake", "-B", folder / "packed")
    (archive,) = (folder / "packed").glob("handscope-*.tar.gz")
    with tarfile.open(archive) as files:
        files.extractall(folder, filter="data")
    return (folder / archive.name.removesuffix(".tar.gz")).rename(folder / "moved")


def test_the_archive_holds_a_desktop_entry_its_icon_and_a_licence_for_every_library(unpacked):
    entry = configparser.RawConfigParser()
    entry.read(unpacked / "share/applications/handscope.desktop")
    assert (unpacked / "bin" / entry["Desktop Entry"]["Exec"].split()[0]).is_file()
    assert (unpacked / f"share/icons/hicolor/scalable/apps/{entry['Desktop Entry']['Icon']}.svg").is_file()
    licences = unpacked / "share/doc/handscope/licences"
    origins = dict(line.split(": ", 1) for line in (licences / "index.txt").read_text().splitlines())
    libraries = [path.name for path in unpacked.glob("lib/handscope/*.so*")]
    assert "libopenxr_loader.so.1" in libraries
    for name in [*libraries, "json.hpp"]:
        is_public_domain = name.startswith("libsqlite3")
        assert is_public_domain or any((licences / origins[name].split()[0]).glob("*")), origins[name]
    assert (licences.parent / "LICENSE").is_file()
    assert not (unpacked / "include").exists()


def test_libraries_are_sought_neither_in_the_build_nor_in_the_current_folder(unpacked):
    assert dynamic_entries(unpacked / "bin/handscope", "RPATH") == ["$ORIGIN/../lib/handscope"]
    for library in unpacked.glob("lib/handscope/**/*.so*"):
        assert all(
            path.startswith("$ORIGIN") for entry in dynamic_entries(library, "R.*PATH") for path in entry.split(":")
        )
        assert "/" not in "".join(dynamic_entries(library, "NEEDED"))
    assert "" not in dynamic_entries(BUILD / "handscope", "RPATH")[0].split(":")


def pinching_hands():
    """A packet for Monado's remote driver; see monado_scenarios.py."""
    packet = bytearray(376)
    packet[:8] = b"mndrmt3\0"
    struct.pack_into("<7f", packet, 104, 0, 0, 0, 1, 0, 1.6, 0)
    for start, x in ((136, -0.12), (256, 0.12)):
        struct.pack_into("<7f", packet, start, 0, 0, 0, 1, x, 1.4, -0.4)
        struct.pack_into("<5f", packet, start + 52, 0, 0, 0, 0.85, 0.70)
        packet[start + 104 : start + 106] = b"\1\1"
    return packet


def test_the_archive_does_its_jobs_with_the_checkout_out_of_reach(unpacked):
    if os.geteuid() != 0:
        unavailable("Monado runs in a chroot, which needs root")
    folder = unpacked.parent
    (folder / "packet").write_bytes(pinching_hands())
    env = {"PATH": "/usr/sbin:/usr/bin:/sbin:/bin", "XR_TREE": os.environ["XR_TREE"], "XR_SCREEN": "1280x720"}
    command = [ROOT / "tests/monado", "run", "bash", "-c", FIRST_USE, "-", ROOT / "CMakeLists.txt"]
    done = subprocess.run(command, cwd=folder, env=env, capture_output=True, text=True)
    assert done.returncode == 0, done.stdout + done.stderr
    assert not re.findall(r"(?im)^.*\b(?:error|warning)\b.*", done.stderr)
    assert "Monado" in json.loads((folder / "doctor.json").read_text())["runtime"]
    assert len(json.loads((folder / "pinch.json").read_text())["pinches"]) == 2
    assert len(report("pinch", folder / "seen.hands")["pinches"]) == 2
    assert len(Image.open(folder / "shot.png").getcolors(1 << 24)) > 1000


def build_and_try_example(folder, recording, *options):
    with_toolchain("cmake", "-G", "Ninja", "-S", ROOT / "docs/example", "-B", folder, *options)
    with_toolchain("cmake", "--build", folder)
    found = (folder / "CMakeCache.txt").read_text() + str(dynamic_entries(folder / "pinches", "NEEDED"))
    assert not re.findall(
        r"(?im)^(?:vulkan|glfw|imgui|assimp|openxr)\w*:|lib(?:vulkan|glfw|imgui|assimp|openxr)", found
    )
    wanted = [f"{p['hand']} {p['start_s']:.3f} {p['end_s']:.3f}" for p in report("pinch", recording)["pinches"]]
    assert subprocess.check_output([folder / "pinches", recording], text=True).splitlines() == wanted != []


@pytest.fixture(scope="module")
def installed(tmp_path_factory):
    folder = tmp_path_factory.mktemp("library")
    with_toolchain("cmake", "--install", BUILD, "--prefix", folder / "first", "--component", "Development")
    return (folder / "first").rename(folder / "moved")


def test_the_example_builds_against_the_installed_package(installed, simulated, tmp_path):
    assert len((ROOT / "docs/example/main.cpp").read_text().splitlines()) <= 30
    build_and_try_example(tmp_path, simulated, f"-DHandscope_ROOT={installed}")
    # We call it ourselves, and vcpkg's SQLiteCpp does not pass it on.
    assert "SQLite::SQLite3" in next(installed.rglob("core.cmake")).read_text()


def test_the_package_offers_rigs_and_live_hands_as_components(installed, tmp_path):
    (tmp_path / "CMakeLists.txt").write_text(
        "cmake_minimum_required(VERSION 3.28)\nproject(Parts CXX)\nfind_package(Handscope REQUIRED rig xr)\n"
        "add_executable(parts main.cpp)\ntarget_link_libraries(parts Handscope::rig Handscope::xr)\n"
    )
    (tmp_path / "main.cpp").write_text(
        "#include <core/import/import.hpp>\n#include <core/xr/instance.hpp>\n"
        "int main(int, char** words) { handscope::xr::installed_layers();"
        " return handscope::import_model(words[1]).meshes.size() + 6; }"
    )
    with_toolchain("cmake", "-G", "Ninja", "-S", tmp_path, "-B", tmp_path / "build", f"-DHandscope_ROOT={installed}")
    with_toolchain("cmake", "--build", tmp_path / "build")
    assert subprocess.run([tmp_path / "build/parts", ROOT / "assets/hand_left.glb"]).returncode == 7


@pytest.mark.long
def test_the_example_builds_the_committed_library_from_git(simulated, tmp_path):
    build_and_try_example(tmp_path, simulated, f"-DHANDSCOPE_GIT=file://{ROOT}")
