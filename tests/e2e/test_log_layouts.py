"""Real clips, written in random layouts, read back as they were. HANDSCOPE_LAYOUTS sets how many."""

import os
import random
import subprocess

import numpy as np
from generated_logs import SIDES, SPELLINGS, Clip, Style, write_log
from harness import HANDSCOPE, IS_SANITIZED

CASES = int(os.environ.get("HANDSCOPE_LAYOUTS", 40 if IS_SANITIZED else 200))


def random_part(clips, chance):
    """Twelve frames of a hand, in a few of which a hand may be lost."""
    while True:
        clip = chance.choice(clips)
        stride = chance.choice([1, 2, 3])
        first = chance.randrange(len(clip.times) - 12 * stride)
        part = clip.part(slice(first, first + 12 * stride, stride))
        if sides := [side for side in SIDES if part.has(side).sum() >= 8]:
            lost = chance.randrange(12)
            part.positions[lost : lost + chance.choice([0, 1, 3]), chance.randrange(2)] = np.nan
            return part, sides


def difference(style, wanted, read):
    if len(read.times) != len(wanted.times):
        return f"{len(read.times)} frames"
    if style.clock != "frames" and np.abs(read.times - wanted.times).max() > 1e-3:
        return f"the times {read.times}"
    joints = [index for _, index in SPELLINGS[style.spelling] if index is not None]
    for at, side in enumerate(SIDES):
        there = wanted.has(side) & (side in style.sides)
        if (read.has(side) != there).any():
            return f"the {side} hand in {read.has(side)}"
        millimetres = 1000 * np.linalg.norm(read.positions - wanted.positions, axis=-1)[there, at][:, joints]
        if not (millimetres <= 0.1).all():
            return f"the {side} hand {millimetres.max():.1f} mm off"
        unit = wanted.turns / np.linalg.norm(wanted.turns, axis=-1, keepdims=True)
        cosines = np.abs((read.turns * unit).sum(axis=-1))[there, at][:, joints]
        if style.rotation != "none" and not (cosines > np.cos(np.radians(0.5) / 2)).all():
            return f"the {side} hand turned by {np.degrees(2 * np.arccos(cosines.min())):.0f} degrees"
    return None


def test_any_layout_reads_back_within_a_tenth_of_a_millimetre_or_is_refused_with_the_cause(data, tmp_path):
    clips = [Clip.read(path) for path in sorted(data.glob("recordings/*.csv")) if ".pinch" not in path.name]
    refused, wrong = [], []
    for seed in range(CASES):
        chance = random.Random(seed)
        clip, sides = random_part(clips, chance)
        style = Style.at_random(chance, sides)
        log = write_log(style, clip, tmp_path / f"log-{seed}")
        command = [HANDSCOPE, "convert", log, tmp_path / "read.csv", "--force", *style.options("30")]
        done = subprocess.run(command, capture_output=True, text=True)
        if done.returncode != 0:
            assert (done.returncode, done.stderr.count("\n"), log.name in done.stderr) == (2, 1, True), done.stderr
            refused.append(f"{style}: {done.stderr}")
        elif found := difference(style, clip, Clip.read(tmp_path / "read.csv")):
            wrong.append(f"{log.name}: {found}: {style}")
        else:
            log.unlink()
    print(f"{CASES} layouts: {len(refused)} refused, {len(wrong)} wrong", *refused, sep="\n")
    assert not wrong, "\n".join(wrong)
    assert len(refused) <= CASES / 100
