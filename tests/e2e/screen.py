"""Sees and works an X display as a person would: by its pixels, and with the keys. OCR only says what is legible."""

import io
import os
import struct
import subprocess
from contextlib import contextmanager

import numpy as np
from PIL import Image, ImageOps
from waiting import eventually


def read_words(image, zoom=2):
    """Each word that OCR finds."""
    brightest = Image.fromarray(np.asarray(image.convert("RGB")).max(axis=2))
    page = ImageOps.invert(brightest).resize((image.width * zoom, image.height * zoom), Image.Resampling.LANCZOS)
    encoded = io.BytesIO()
    page.point(lambda level: min(255, max(0, (level - 40) * 2))).save(encoded, "PPM")
    table = subprocess.run(
        ["tesseract", "-", "-", "--psm", "11", "-c", "tessedit_create_tsv=1", "-c", "tessedit_do_invert=0"],
        input=encoded.getvalue(),
        capture_output=True,
        check=True,
        env=os.environ | {"OMP_THREAD_LIMIT": "1"},
    ).stdout.decode()
    return [word for row in table.splitlines()[1:] if (word := row.split("\t")[-1].strip())]


def read_text(image):
    return " ".join(read_words(image))


def pixels_near(image, colour, tolerance=12):
    """The x and y of every pixel of about that colour."""
    ys, xs = np.nonzero(np.abs(np.asarray(image.convert("RGB"), int) - colour).max(axis=2) <= tolerance)
    return xs, ys


class Screen:
    def __init__(self, display):
        self.env = {"DISPLAY": display}

    def tool(self, *command):
        return subprocess.run(list(map(str, command)), env=os.environ | self.env, capture_output=True).stdout

    def window(self, name="^Handscope$"):
        return int(eventually(lambda: self.tool("xdotool", "search", "--onlyvisible", "--name", name).split(), name)[0])

    def capture(self):
        dump = self.tool("xwd", "-root", "-silent")
        header = struct.unpack(">25I", dump[:100])
        pixels = dump[header[0] + 12 * header[19] :]
        return Image.frombytes("RGB", header[4:6], pixels, "raw", "BGR" if header[11] == 24 else "BGRX", header[12])

    def key(self, *keys):
        """As a person does, it lets go of the modifiers last."""
        for *modifiers, key in (chord.split("+") for chord in keys):
            down, up = ([word for held in modifiers for word in (verb, held)] for verb in ("keydown", "keyup"))
            self.tool("xdotool", *down, "key", "--delay", 60, key, *up)

    def type(self, text):
        self.tool("xdotool", "type", "--delay", 5, text)


@contextmanager
def running_screen(folder):
    """Xvfb with a window manager that puts windows, undecorated, at the top left."""
    server = subprocess.Popen(
        ["Xvfb", "-displayfd", "1", "-screen", "0", "1400x800x24", "-nolisten", "tcp", "-noreset"],
        stdout=subprocess.PIPE,
        stderr=subprocess.DEVNULL,
    )
    screen = Screen(":" + server.stdout.readline().decode().strip())
    screen.server = server
    config = folder / "openbox.xml"
    config.write_text(
        '<openbox_config xmlns="http://openbox.org/3.4/rc"><applications><application class="*"><decor>no</decor>'
        '<position force="yes"><x>0</x><y>0</y></position></application></applications></openbox_config>'
    )
    manager = subprocess.Popen(
        ["openbox", "--config-file", config, "--startup", "echo ready"],
        env=os.environ | screen.env | {"XDG_CACHE_HOME": str(folder)},
        stdout=subprocess.PIPE,
        stderr=subprocess.DEVNULL,
    )
    manager.stdout.readline()
    yield screen
    for process in (manager, server):
        process.terminate()
        process.wait()
