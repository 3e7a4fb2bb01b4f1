"""Every command that takes a model, on generated hands of 1,000 to 1,000,000 vertices and up to 19,000 bones."""

from collections import defaultdict
from pathlib import Path

from generated_rigs import decorated, foreign, hand, with_hair
from harness import run
from timing import Cost, cost_of, print_growth, scratch

SIZES = [1000, 10_000, 100_000, 1_000_000]
BONES = [190, 1900, 19_000]

with scratch() as name:
    folder = Path(name)
    take, model, body = folder / "take.hands", folder / "hand.glb", folder / "body.glb"
    run("record", take, "--source", "sim", "--seconds", 1)
    output = ["-o", folder / "out.glb", "--force"]
    commands = {
        "loading alone": ["import-model", model],
        "`rig`": ["rig", model],
        "`pose`": ["pose", model, take, "--at", 0.5],
        "`fix`": ["fix", model, *output],
        "`fix --extract` from a body": ["fix", body, "--extract", "right", *output],
        "`--screenshot`": [model, "--source", "sim", "--screenshot", folder / "out.png", "--force"],
    }
    rows: dict[str, list[Cost]] = defaultdict(list)
    for vertices in SIZES:
        foreign(decorated(hand(vertices)), mirrored=True).write(model)
        foreign(decorated(hand(vertices)), on_a_body=True).write(body)
        for title, arguments in commands.items():
            rows[title].append(cost_of(*arguments))
        bare = hand(vertices)
        del bare.json["meshes"][0]["primitives"][0]["attributes"]["NORMAL"]
        rows["`rig` with no normals"].append(cost_of("rig", bare.write(model)))
    print_growth([f"{size:,} vertices" for size in SIZES], rows)

    rows.clear()
    for bones in BONES:
        with_hair(foreign(hand(1000), on_a_body=True), bones).write(model)
        for title in ("`rig`", "`pose`", "`fix`"):
            rows[title].append(cost_of(*commands[title]))
    print_growth([f"{count:,} bones" for count in BONES], rows)
