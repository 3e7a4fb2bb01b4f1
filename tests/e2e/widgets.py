"""Finds a running window's widgets by id in its widget map, and works them with the real mouse and keys."""

from dataclasses import dataclass

from waiting import eventually


@dataclass(frozen=True)
class Widget:
    id: str
    left: float
    top: float
    right: float
    bottom: float
    is_enabled: bool
    text: str

    @property
    def centre(self):
        return self.at(0.5, 0.5)

    @property
    def box(self):
        return tuple(map(round, (self.left, self.top, self.right, self.bottom)))

    def at(self, across, down=0.5):
        """The point at those shares of its width and height."""
        return self.left + across * (self.right - self.left), self.top + down * (self.bottom - self.top)


class Widgets:
    """Ids are "scope/key": see app/ui/widget_map.hpp. Points are in the window's pixels."""

    def __init__(self, path, screen=None, has_ended=lambda: False):
        self.path, self.screen, self.has_ended = path, screen, has_ended

    def all(self):
        lines = self.path.read_text().split("\n")[:-1] if self.path.exists() else []
        rows = (line.split("\t") for line in lines)
        return [Widget(name, *map(float, edges), enabled == "1", text) for name, *edges, enabled, text in rows]

    def get(self, name):
        return next((widget for widget in self.all() if widget.id == name), None)

    def find(self, name):
        """Waits until it is shown."""
        return eventually(lambda: self.get(name), lambda: f"{name} among {sorted({w.id for w in self.all()})}")

    def text(self, scope):
        return "\n".join(widget.text for widget in self.all() if widget.id.startswith(scope + "/"))

    def see(self, scope, *wanted):
        eventually(
            lambda: all(words in self.text(scope) for words in wanted), lambda: f"{wanted} in {self.text(scope)}"
        )

    def move(self, x, y):
        window = self.screen.window()

        def has_arrived():
            # The detour makes an event even if the pointer was there before the window.
            for shift in (1, 0):
                self.screen.tool("xdotool", "mousemove", "--window", window, round(x) + shift, round(y))
            return eventually(lambda: self.find("input/pointer").box[:2] == (round(x), round(y)), give_up_after=2)

        eventually(has_arrived, "the window to see the pointer")

    def hold(self, button, is_down):
        self.screen.tool("xdotool", "mousedown" if is_down else "mouseup", button)
        eventually(lambda: self.has_ended() or self.find("input/pointer").is_enabled == is_down, "the mouse button")

    def drag(self, start, end, button=1, key=None):
        self.move(*start)
        if key:
            self.screen.tool("xdotool", "keydown", key)
        self.hold(button, True)
        if end != start:
            self.move((start[0] + end[0]) / 2, (start[1] + end[1]) / 2)
            self.move(*end)
        self.hold(button, False)
        if key:
            self.screen.tool("xdotool", "keyup", key)

    def click_at(self, point, button=1):
        self.drag(point, point, button)

    def click(self, name):
        def is_under_the_pointer():
            centre = self.find(name).centre
            self.move(*centre)
            now = self.find(name)
            return now.is_enabled and now.left <= centre[0] <= now.right and now.top <= centre[1] <= now.bottom

        eventually(is_under_the_pointer, f"{name} to be enabled and still")
        self.hold(1, True)
        self.hold(1, False)

    def type(self, text, *keys):
        eventually(lambda: self.find("input/typing").is_enabled, "a text field to take the keys")
        self.screen.type(text)
        self.screen.key(*keys)

    def key(self, *keys):
        """A shortcut, which no text field may take."""
        eventually(lambda: not self.find("input/typing").is_enabled, "the text field to let go of the keys")
        self.screen.key(*keys)

    def answer_dialog(self, name=""):
        self.find("dialog/Cancel")
        self.type(str(name), "Return")
        eventually(lambda: not self.get("dialog/Cancel"), "the dialog to close")

    def time_at(self, seconds, lane="ruler"):
        """The point of the timeline at that time."""
        start, length = map(float, self.find("timeline/ruler").text.split())
        return self.find(f"timeline/{lane}").at((seconds - start) / length)
