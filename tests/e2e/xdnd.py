"""Drops a file on a window by the XDND protocol, as a file manager does."""

import ctypes
import struct

from waiting import eventually

CLIENT_MESSAGE, SELECTION_REQUEST, SELECTION_NOTIFY = 33, 30, 31
EVENT_SIZE = 192


def drop(display_name, target, path):
    x11 = ctypes.CDLL("libX11.so.6")
    x11.XOpenDisplay.restype = ctypes.c_void_p
    display = ctypes.c_void_p(x11.XOpenDisplay(display_name.encode()))

    def call(name, *arguments):
        return getattr(x11, name)(display, *(ctypes.c_long(a) if isinstance(a, int) else a for a in arguments))

    def atom(name):
        return call("XInternAtom", name.encode(), 0)

    def send(kind, layout, *fields):
        event = struct.pack("iLiP" + layout, kind, 0, 1, 0, *fields).ljust(EVENT_SIZE, b"\0")
        call("XSendEvent", target, 0, 0, event)
        call("XFlush")

    source = call("XCreateSimpleWindow", call("XDefaultRootWindow"), 0, 0, 1, 1, 0, 0, 0)
    call("XSetSelectionOwner", atom("XdndSelection"), source, 0)
    for message, data in [
        ("XdndEnter", (5 << 24, atom("text/uri-list"), 0, 0)),
        ("XdndPosition", (0, 200 << 16 | 200, 0, atom("XdndActionCopy"))),
        ("XdndDrop", (0, 0, 0, 0)),
    ]:
        send(CLIENT_MESSAGE, "LLi5l", target, atom(message), 32, source, *data)

    request = ctypes.create_string_buffer(EVENT_SIZE)
    eventually(lambda: call("XCheckTypedEvent", SELECTION_REQUEST, request), "the window to ask for the dropped file")
    *_, selection, kind, destination, when = struct.unpack_from("iLiP6L", request)
    uri = f"{path.as_uri()}\r\n".encode()
    call("XChangeProperty", target, destination, kind, 8, 0, uri, len(uri))
    send(SELECTION_NOTIFY, "5L", target, selection, kind, destination, when)
    eventually(
        lambda: (
            call("XCheckTypedEvent", CLIENT_MESSAGE, request)
            and struct.unpack_from("iLiP2L", request)[-1] == atom("XdndFinished")
        )
    )
    call("XCloseDisplay")
