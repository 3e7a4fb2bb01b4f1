"""Sees and works an X display as a person would: by reading it, and with mouse and keys."""

import io
import os
import struct
import subprocess
import time

import numpy as np
from harness import BUILD, IS_SANITIZED, eventually
from PIL import Image, ImageOps


def read_words(image, zoom=2):
    """Each word that OCR finds, with its centre."""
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
    words = []
    for row in table.splitlines()[1:]:
        *_, left, top, width, height, _, word = row.split("\t")
        if word.strip():
            words.append((word, (int(left) + int(width) / 2) / zoom, (int(top) + int(height) / 2) / zoom))
    return words


def read_text(image):
    return " ".join(word for word, _, _ in read_words(image))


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

    def find(self, word, area=None):
        """The centre of the topmost word that starts so, once there is one."""

        def look():
            words = read_words(self.capture().crop(area))
            return sorted((y, x) for text, x, y in words if text.startswith(word))

        def describe():
            self.capture().save(BUILD / "last-failure.png")
            return f"{word!r} on the screen; see {BUILD}/last-failure.png"

        y, x = eventually(look, describe)[0]
        return (x + area[0], y + area[1]) if area else (x, y)

    def move(self, x, y):
        self.tool("xdotool", "mousemove", round(x), round(y))
        time.sleep(0.6 if IS_SANITIZED else 0.35)

    def click(self, x, y):
        self.drag((x, y), (x, y))

    def drag(self, start, end, button=1):
        self.move(*start)
        self.tool("xdotool", "mousedown", button)
        time.sleep(0.1)
        if end != start:
            self.move((start[0] + end[0]) / 2, (start[1] + end[1]) / 2)
            self.move(*end)
            time.sleep(0.3)
        self.tool("xdotool", "mouseup", button)

    def key(self, *keys):
        self.tool("xdotool", "key", "--delay", 120, *keys)

    def type(self, text):
        self.tool("xdotool", "type", "--delay", 5, text)
