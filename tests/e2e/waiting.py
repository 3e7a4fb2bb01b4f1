import os
import time

PATIENCE_S = int(os.environ.get("HANDSCOPE_PATIENCE", "60"))


def eventually(probe, what="the condition", give_up_after=None):
    """Returns the probe's first true value. It fails in the end, or returns None after `give_up_after` seconds."""
    deadline = time.monotonic() + (give_up_after or PATIENCE_S)
    while not (value := probe()):
        if give_up_after and time.monotonic() > deadline:
            return None
        assert time.monotonic() < deadline, f"timed out waiting for {what() if callable(what) else what}"
        time.sleep(0.03)
    return value
