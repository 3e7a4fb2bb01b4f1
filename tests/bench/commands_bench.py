"""Every command that takes a recording, on 5 seconds to 10 hours of the simulator. It needs 10 GB of disk."""

from collections import defaultdict
from pathlib import Path

from harness import OWN_HAND
from timing import Cost, cost_of, print_growth, scratch

LENGTHS = {"5 s": 5, "36 s": 36, "6 min": 360, "1 h": 3600, "10 h": 36_000}
LONGEST_CSV_S = 3600

with scratch() as name:
    folder = Path(name)
    take, csv = folder / "take.hands", folder / "take.csv"
    rows: dict[str, list[Cost]] = defaultdict(list)
    for seconds in LENGTHS.values():
        shot = ["--at", seconds, "--screenshot", folder / "out.png", "--force"]
        commands = {
            "`record --source sim`": ["record", take, "--source", "sim", "--seconds", seconds, "--force"],
            "`check`": ["check", take],
            "`pinch`": ["pinch", take],
            "`tune`": ["tune", take],
            "`pose` at the end": ["pose", OWN_HAND, take, "--at", seconds],
        }
        for panel in ("joints", "pinch", "health"):
            commands[f"`--screenshot --panel {panel}`"] = [take, "--panel", panel, *shot]
        if seconds <= LONGEST_CSV_S:
            commands["`convert` to CSV"] = ["convert", take, csv, "--force"]
            commands["`convert` from CSV"] = ["convert", csv, folder / "back.hands", "--force"]
            commands["`pinch` on CSV"] = ["pinch", csv]
        for title, arguments in commands.items():
            rows[title].append(cost_of(*arguments))
        for large in (take, csv, folder / "back.hands"):
            large.unlink(missing_ok=True)
    print_growth(list(LENGTHS), rows)
