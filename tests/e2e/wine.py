"""The Windows zip under Wine, unpacked where a user might put it."""

import json
import os
import shutil
import subprocess
import zipfile
from contextlib import contextmanager

import harness
from harness import ROOT

BUILT = ROOT / "build/windows"
REGISTRY = r"SOFTWARE\Khronos\OpenXR\1"


def windows_path(path):
    return "Z:" + str(path).replace("/", "\\")


class WindowsApp(harness.App):
    def ask_to_end(self):
        if self.process.poll() is None:
            self.ui.screen.tool("xdotool", "windowactivate", "--sync", self.ui.screen.window())
            self.ui.screen.key("alt+F4")


class Wine:
    def __init__(self, home, screen):
        (self.zip,) = BUILT.glob("handscope-*-windows-x64.zip")
        with zipfile.ZipFile(self.zip) as files:
            files.extractall(home / "Jörg M")
        self.folder = home / "Jörg M" / self.zip.stem
        self.exe, self.com = self.folder / "handscope.exe", self.folder / "handscope.com"
        self.screen, self.prefix, self.manifest = screen, home / "prefix", home / "runtime.json"
        self.env = screen.env | {
            "HOME": str(home),
            "LC_ALL": "C.UTF-8",
            "WINEPREFIX": str(self.prefix),
            "WINEDEBUG": "-all",
            "WINEDLLOVERRIDES": "mscoree,mshtml,winemenubuilder.exe,winedbg.exe=",
        }

    def command(self, *options, program=None):
        """The options are those of tests/windows/shell.cpp."""
        return ["wine", *([BUILT / "shell.exe", *options] if options else []), program or self.exe]

    def run(self, *arguments, shell=(), program=None, env=None, **options):
        return harness.run(
            *arguments, program=self.command(*shell, program=program), env=self.env | (env or {}), **options
        )

    def report(self, *arguments, **options):
        return json.loads(self.run(*arguments, "--json", **options).stdout)

    def start(self, *arguments, shell=(), program=None, env=None):
        return subprocess.Popen(
            [*self.command(*shell, program=program), *map(str, arguments)],
            env=os.environ | self.env | (env or {}),
            stdout=subprocess.PIPE,
            stderr=subprocess.PIPE,
            text=True,
        )

    def window(self, folder, *arguments, shell=()):
        app = WindowsApp(
            folder, *arguments, screen=self.screen, env=self.env, validated=False, program=self.command(*shell)
        )
        self.screen.window()
        app.ui.move(300, 80)
        return app

    def install_runtime(self, library=BUILT / "libscripted_runtime.dll"):
        runtime = {"library_path": windows_path(library)}
        self.manifest.write_text(json.dumps({"file_format_version": "1.0.0", "runtime": runtime}))

    @contextmanager
    def registered(self, hive, kind, manifest):
        entry = [rf"{hive}\{REGISTRY}\ApiLayers\{kind}", "/v", windows_path(manifest), "/f"]
        self.run("add", *entry, "/t", "REG_DWORD", "/d", 0, program="reg")
        try:
            yield
        finally:
            self.run("delete", *entry, program="reg")

    def users_files(self, pattern):
        return sorted((self.prefix / "drive_c/users").glob(f"*/Documents/Handscope/{pattern}"))

    def clear(self):
        left_over = ["wine", "taskkill", "/f", "/im", "handscope.exe", "/im", "plain_client.exe"]
        subprocess.run(left_over, env=os.environ | self.env, capture_output=True, timeout=60)
        self.manifest.unlink(missing_ok=True)
        for place in ("Documents", "AppData/Roaming"):
            for folder in (self.prefix / "drive_c/users").glob(f"*/{place}/Handscope"):
                shutil.rmtree(folder)


@contextmanager
def running_wine(home, screen):
    wine = Wine(home, screen)
    wine.prefix.mkdir()
    # Its services would hold a test's pipes open, so they start here, with none.
    quietly = {"env": os.environ | wine.env, "stdout": subprocess.DEVNULL, "stderr": subprocess.DEVNULL}
    subprocess.run(["wineserver", "--persistent"], check=True, **quietly)
    try:
        subprocess.run(["wine", "wineboot"], check=True, timeout=300, **quietly)
        holder = subprocess.Popen(["wine", BUILT / "hold_desktop.exe"], **quietly | {"stdout": subprocess.PIPE})
        assert holder.stdout.readline().strip() == b"ready"
        wine.run(
            "add", rf"HKLM\{REGISTRY}", "/v", "ActiveRuntime", "/d", windows_path(wine.manifest), "/f", program="reg"
        )
        yield wine
    finally:
        subprocess.run(["wineserver", "--kill"], **quietly)
