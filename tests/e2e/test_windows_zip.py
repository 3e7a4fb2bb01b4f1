"""What the Windows zip holds, and the unit tests as a Windows program."""

import re
import subprocess

import pytest
from harness import BUILD, ROOT, run
from wine import BUILT

pytestmark = pytest.mark.windows

OWN_LIBRARIES = re.compile(
    r"(?i)api-ms-win-crt-.*|(kernel32|user32|gdi32|shell32|ole32|advapi32|ws2_32|imm32|dwmapi)\.dll"
)


def binutil(name, *arguments):
    tool = ROOT / f".deps/windows/bin/x86_64-w64-mingw32-{name}"
    return subprocess.check_output([tool, *arguments], text=True, errors="replace")


def test_the_zip_is_whole_and_named_for_its_version(wine):
    version = run("--version").stdout.split()[1]
    assert wine.zip.name == f"handscope-{version}-windows-x64.zip"
    assert wine.run("--version").stdout == run("--version").stdout
    for file in ("layer/handscope_layer.dll", "LICENSE", "README.md", "docs/windows.md", "hand_left.glb"):
        assert (wine.folder / file).is_file(), file
    credited = {re.split("[ ,]", line)[0] for line in (wine.folder / "licences/index.txt").read_text().splitlines()}
    assert credited >= {"assimp", "imgui", "implot", "glfw3", "openxr-sdk-source", "font-ttf-ubuntu", "glm"}
    assert [name for name in credited if not any((wine.folder / "licences" / name).glob("*"))] == []

    resources = binutil("windres", "--input", wine.exe, "--output-format", "rc")
    assert f'VALUE "ProductVersion", "{version}"' in resources
    assert re.search("GLFW_ICON.*RT_GROUP_ICON", resources)
    assert re.search(rb"<activeCodePage[^>]*>UTF-8<", wine.exe.read_bytes())


def test_it_needs_only_windows_own_libraries_and_a_double_click_opens_no_console(wine):
    for file, subsystem in [(wine.exe, "GUI"), (wine.com, "CUI"), (wine.folder / "layer/handscope_layer.dll", "CUI")]:
        headers = binutil("objdump", "--private-headers", file)
        needed = re.findall(r"DLL Name: (\S+)", headers)
        assert needed and [name for name in needed if not OWN_LIBRARIES.fullmatch(name)] == []
        assert f"(Windows {subsystem})" in headers


def test_it_has_every_importer_that_linux_has(wine):
    on_linux = set(run(program=[BUILD / "list_importers"]).stdout.splitlines())
    assert len(on_linux) > 40
    assert on_linux - set(wine.run(program=BUILT / "list_importers.exe").stdout.splitlines()) == set()


def test_the_unit_tests_pass(wine):
    tests = wine.start("--gtest_brief=1", program=BUILT / "unit_tests.exe")
    out, errors = tests.communicate(timeout=1200)
    assert (tests.returncode, "[  PASSED  ]" in out) == (0, True), out + errors
