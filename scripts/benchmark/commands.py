"""The referee from a terminal and from Python."""

import subprocess
import sys
from functools import partial
from pathlib import Path
from statistics import median

from scorekeeper.rules import PRESETS, judge, judge_swap

from .timing import figure, heading, ratio, timed


def commands() -> None:
    heading("The referee without a server")
    scorekeeper, seats = str(Path(sys.executable).with_name("scorekeeper")), [f"P{n}" for n in range(30)]
    long_trick = ["5", "pass", "6", "2"] * 50
    lines = {
        "python -c pass": [sys.executable, "-c", "pass"],
        "scorekeeper judge": [scorekeeper, "judge", "--rules", "87c", "5 5", "6 6"],
        "scorekeeper judge, 200 turns and 30 seats": [
            scorekeeper,
            "judge",
            "--rules",
            "87c",
            "--seats",
            ",".join(seats),
            *long_trick,
        ],
        "scorekeeper swap": [scorekeeper, "swap", "--rules", "87c", "--players", "6", "A A K 9"],
    }
    runs = [
        [timed(partial(subprocess.run, line, check=True, capture_output=True)) for line in lines.values()]
        for _ in range(30)
    ]
    medians = [median(column) for column in zip(*runs, strict=True)]
    for label, ms in zip(lines, medians, strict=True):
        ratio(label, ms, medians[0], 6 if "judge" in label else None)
    for label, call in {
        "judge(), two turns": lambda: judge(PRESETS["87c"], ["5 5", "6 6"]),
        "judge(), 200 turns and 30 seats": lambda: judge(PRESETS["87c"], long_trick, seats),
        "judge_swap()": lambda: judge_swap(PRESETS["87c"], 6, "A A K 9"),
    }.items():
        figure(label, median(timed(call) for _ in range(200)), "ms")
