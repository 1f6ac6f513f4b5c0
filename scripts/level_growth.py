#!/usr/bin/env python3
"""Measures how load time and memory grow with ten times a level's pieces, or its ground.

Usage: level_growth.py QUILLON. It fails if either grows more than twelve times.
"""

import math
import os
import random
import statistics
import subprocess
import sys
import tempfile
from collections.abc import Callable
from pathlib import Path

ROUNDS = 3
MAX_GROWTH = 12


def boxes(count: int) -> str:
    """Boxes of different sizes, each with an entry of its own, on ground that grows with them."""
    side, generator = 2 * math.sqrt(count), random.Random(1)
    entries = [f"{{ box = [{side + 8:.0f}, 1, {side + 8:.0f}], position = [0, -1, 0] }}"]
    for _ in range(count):
        x, z = (generator.uniform(-0.5, 0.5) * side for _ in range(2))
        width, yaw = generator.uniform(0.2, 0.8), generator.uniform(0, 90)
        entries.append(
            f"{{ box = [{width:.2f}, 3, 0.3], position = [{x:.2f}, 0, {z:.2f}], yaw = {yaw:.0f} }}"
        )
    return level(entries, side)


def wood(square_metres: int) -> str:
    """A post for every 25 square metres, in one grid."""
    side = math.sqrt(square_metres)
    posts = round(side / 5)
    grid = f"{{ columns = {posts}, rows = {posts}, spacing = 5 }}"
    floor = f"{{ box = [{side + 8:.0f}, 1, {side + 8:.0f}], position = [0, -1, 0] }}"
    return level([floor, f"{{ box = [0.4, 3, 0.4], grid = {grid} }}"], side)


def level(entries: list[str], side: float) -> str:
    """The goal is on a tower with no way up, so `check` must build and search the whole navmesh."""
    edge = side / 2 + 2
    tower = f"{{ box = [2, 8, 2], position = [{edge:.0f}, 0, 0] }}"
    goal = f"{{ position = [{edge:.0f}, 8, 0], area = [1, 1] }}"
    return (
        f"player.position = [{-edge:.0f}, 0, 0]\n"
        f'steps = [{{ when.reach = {goal}, end = "won" }}]\n'
        "pieces = [\n" + ",\n".join([*entries, tower]) + "\n]\n"
    )


def measure(command: list[str]) -> tuple[float, float]:
    """Returns the CPU seconds and the peak megabytes."""
    process = subprocess.Popen(command, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)
    _, status, usage = os.wait4(process.pid, 0)
    if status != 0:
        sys.exit(f"`{' '.join(command)}` failed")
    return usage.ru_utime + usage.ru_stime, usage.ru_maxrss / 1024


def main(quillon: str) -> int:
    workloads: list[tuple[str, Callable[[int], str], int]] = [
        ("pieces", boxes, 1_000),
        ("square metres", wood, 4_000),
    ]
    holds = True
    with tempfile.TemporaryDirectory() as folder:
        game = Path(folder) / "game"
        subprocess.run([quillon, "new", str(game)], check=True, stdout=subprocess.DEVNULL)
        for unit, make, size in workloads:
            for arguments in (["sim", "--level", "large", "--ticks", "1"], ["check"]):
                figures = []
                for amount in (size, 10 * size):
                    (game / "data/levels/large.toml").write_text(make(amount))
                    command = [quillon, *arguments, "--game", str(game)]
                    rounds = [measure(command) for _ in range(ROUNDS)]
                    figures.append([statistics.median(each) for each in zip(*rounds, strict=True)])
                (seconds, memory), (more_seconds, more_memory) = figures
                growth = (more_seconds / seconds, more_memory / memory)
                holds &= max(growth) <= MAX_GROWTH
                print(
                    f"{size:,} to {10 * size:,} {unit}, `{arguments[0]}`: "
                    f"{seconds:.2f} to {more_seconds:.2f} s ({growth[0]:.1f} times), "
                    f"{memory:.0f} to {more_memory:.0f} MB ({growth[1]:.1f} times)"
                )
    return 0 if holds else 1


if __name__ == "__main__":
    sys.exit(main(sys.argv[1]))
