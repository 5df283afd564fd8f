"""The worked examples of the rules (model-labelled), run through the command line."""

import json
import subprocess
import sys
from pathlib import Path

import pytest

from scorekeeper.cli import main


def cases(name):
    return [json.loads(line) for line in (Path(__file__).parents[1] / "fixtures" / name).read_text().splitlines()]


def run(capsys, command, case, *words):
    changes = [f"--set={key}={value}" for key, value in case.get("set", {}).items()]
    options = [f"--{key}={case[key]}" for key in ("decks", "players", "giver", "gave") if key in case]
    status = main([command, "--json", "--rules", case["rules"], *changes, *options, *words])
    answer = json.loads(capsys.readouterr().out)
    assert answer.pop("text")
    return status, answer


@pytest.mark.parametrize("case", cases("judge.jsonl"), ids=lambda case: case["why"])
def test_judge_gives_the_worked_answer(case, capsys):
    seats = ["--seats", ",".join(case["seats"])] if "seats" in case else []
    status, answer = run(capsys, "judge", case, *seats, *case["turns"])
    assert answer.pop("reason")
    assert (status, answer) == (0 if case["expect"]["legal"] else 1, case["expect"])


@pytest.mark.parametrize("case", cases("swap.jsonl"))
def test_swap_gives_the_worked_answer(case, capsys):
    assert run(capsys, "swap", case, case["hand"]) == (int(case["expect"].get("fair") is False), case["expect"])


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        (["judge", "5 5", "6 X9"], "“X9”"),
        (["judge", "5 5", "4", "banana"], "“banana”"),
        (["judge", "5", "pass out"], "pass out"),
        (["judge", ""], "some cards, or pass"),
        (["judge", "--seats", "A,B,C", "D: 5"], "“D” has no seat"),
        (["judge", "--seats", "A,B", "5"], "3 to 30"),
        (["judge", "--seats", "A,B,a", "5"], "same name"),
        (["judge", "--decks", "0", "5"], "1 to 8"),
        (["judge", "5", *["pass"] * 200], "200 turns"),
        (["judge", "--set", "jokers=high", "5"], "twos=high"),
        (["judge", "--set", "twos=high", "--set", "twos-out-of-turn=yes", "5"], "twos=high"),
        (["judge", "--set", "complete-four=yes", "5"], "social=yes"),
        (["judge", "--set", "cheat=chug", "5"], "drinks=yes"),
        (["judge", "--set", "colour=red", "5"], "no setting “colour”"),
        (["judge", "--set", "skip=all", "5"], "none, one, per-card"),
        (["judge", "--set", "skip", "5"], "KEY=VALUE"),
        (["swap", "--players", "4", "A joker 4"], "joker"),
        (["swap", "--players", "4", "--gave", "* A", "A K 4"], "joker"),
        (["swap", "--players", "2", "A K"], "3 to 30"),
        (["swap", "--players", "4", "A"], "at least"),
    ],
)
def test_input_that_cannot_be_read_is_no_verdict(words, cause, capsys):
    assert main([words[0], "--rules", "classic", *words[1:]]) == 2
    printed = capsys.readouterr()
    assert cause in printed.err
    assert not printed.out


def test_judge_loads_no_web_or_database_library():
    code = "import sys; from scorekeeper.cli import main; main('judge --rules 87c 5 6'.split()); print(*sys.modules)"
    printed = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True, check=True).stdout
    assert "Turn 2 is legal" in printed
    assert not {"flask", "sqlalchemy", "sqlite3", "gevent", "msgspec"} & set(printed.split())
