"""The worked examples of the rules (model-labelled), run through the command line."""

import json
import re
import subprocess
import sys
from pathlib import Path

import pytest

from scorekeeper.cli import main
from scorekeeper.rules import PRESETS, BadInput, house_rules, judge, judge_swap, lowest_answers
from scorekeeper.rules.tricks import Trick
from scorekeeper.rules.verdicts import REASONS

ROOT = Path(__file__).parents[2]


def cases(name):
    return [json.loads(line) for line in (ROOT / "tests/fixtures" / name).read_text("utf-8").splitlines()]


def changes(case):
    return [f"{key}={value}" for key, value in case.get("set", {}).items()]


def run(capsys, command, case, *words):
    options = [f"--{key}={case[key]}" for key in ("decks", "players", "giver", "gave") if key in case]
    if case.get("revolution"):
        options.append("--revolution")
    options += [f"--set={change}" for change in changes(case)]
    status = main([command, "--json", "--rules", case["rules"], *options, *words])
    answer = json.loads(capsys.readouterr().out)
    assert case["says"] in answer.pop("text")
    return status, answer


@pytest.mark.parametrize("case", cases("judge.jsonl"), ids=lambda case: case["why"])
def test_judge_gives_the_worked_answer_for_the_worked_reason(case, capsys):
    seats = ["--seats", ",".join(case["seats"])] if "seats" in case else []
    assert run(capsys, "judge", case, *seats, *case["turns"]) == (0 if case["expect"]["legal"] else 1, case["expect"])
    settings = house_rules(case["rules"], changes(case))
    verdict = judge(settings, case["turns"], case.get("seats", ()), case.get("decks"), "revolution" in case).verdict
    assert verdict.rule == case["rule"]
    assert [(effect.kind, effect.rule) for effect in verdict.effects] == list(case["effects"].items())


def test_every_reason_has_a_worked_case_and_is_documented_on_its_side():
    worked = {case["expect"]["reason"]: case["expect"]["legal"] for case in cases("judge.jsonl")}
    assert worked == {code: reason.legal for code, reason in REASONS.items()}
    manual = (ROOT / "docs/cli.md").read_text("utf-8")
    legal, illegal = re.search(r"Legal reasons are(.*?)Illegal ones are(.*?)\n\n", manual, re.S).groups()
    documented = dict.fromkeys(re.findall("`(.*?)`", legal), True) | dict.fromkeys(
        re.findall("`(.*?)`", illegal), False
    )
    assert documented == worked


@pytest.mark.parametrize("case", cases("swap.jsonl"), ids=lambda case: f"{case['rules']} {case['hand']}")
def test_swap_gives_the_worked_answer_by_the_worked_rule(case, capsys):
    assert run(capsys, "swap", case, case["hand"]) == (int(case["expect"].get("fair") is False), case["expect"])
    settings = house_rules(case["rules"], changes(case))
    assert judge_swap(settings, case["players"], case["hand"], case["giver"], case.get("gave")).rule == case["rule"]


def test_a_set_that_is_broken_into_protects_what_is_left_of_it():
    assert judge_swap(PRESETS["87c"], 4, "A A K K").protected == ("A", "K", "K")


def test_a_hand_cannot_hold_more_of_a_rank_than_the_decks_do():
    with pytest.raises(BadInput, match="five aces, and there are only four in 1 deck"):
        judge_swap(PRESETS["classic"], 4, "A A A A A", decks=1)
    assert judge_swap(PRESETS["classic"], 4, "A A A A A", decks=2).owed == ("A", "A")


def test_only_the_four_titles_that_swap_can_give():
    with pytest.raises(BadInput, match="vice-president, president, not “citizen”"):
        judge_swap(PRESETS["87c"], 4, "A K", "citizen")


@pytest.mark.parametrize(
    ("rules", "turns", "decks", "answers"),
    [
        ("standard", [], None, ["3", "3 3", "3 3 3", "3 3 3 3"]),
        ("standard jokers=high", ["2"], 1, ["*"]),
        ("classic", ["K K K K"], 1, ["2", "2 2", "2 2 2", "A A A A"]),
        ("classic jokers=wild", ["K K K K"], 1, ["2", "2 2", "2 2 2", "A A A A", "A A A A *=A"]),
        ("classic jokers=wild-twos", ["K K K"], 1, ["2", "2 2", "K *=K *=K", "A A A A"]),
        ("tycoon", ["*"], 1, ["3♠"]),
        ("tycoon", ["9 9 9 9"], 1, ["8 8 8 8"]),
        ("daifugo", ["5h 5s", "7s 7h"], 1, ["8♠ 8♥"]),
        ("daifugo", ["4h 5h 6h"], 1, ["5♠ 6♠ 7♠"]),
    ],
)
def test_what_beats_this_uses_only_the_cards_that_are_left(rules, turns, decks, answers):
    preset, *changed = rules.split()
    settings = house_rules(preset, changed)
    trick = judge(settings, turns).trick if turns else Trick()
    lowest = lowest_answers(settings, trick.pile, decks, trick.revolution)
    assert [" ".join(map(str, cards)) for cards in lowest.values()] == answers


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
        (["judge", "--rules", "poker", "5"], "no preset “poker”. The presets are classic, 87c"),
        (["judge", "--set", "equal=maybe", "5"], "equal cannot be “maybe”"),
        (["judge", "--set", "skip", "5"], "KEY=VALUE"),
        (["swap", "--players", "4", "A joker 4"], "joker"),
        (["swap", "--players", "4", "--gave", "* A", "A K 4"], "joker"),
        (["judge", "--revolution", "5"], "revolution=yes"),
        (["judge", "--rules", "daifugo", "5h", "6"], "suits of “6”"),
        (["judge", "--rules", "daifugo", "5", "6", "4"], "suits of “5” and “6”"),
        (["judge", "--rules", "daifugo", "5h", "6h", "9"], "suits of “9”"),
        (["judge", "--rules", "daifugo", "4s 5 6"], "suits of “5 6”"),
        (["judge", "--rules", "tycoon", "*", "3"], "suits of “3”"),
        (["swap", "--rules", "german", "--players", "4", "A 2"], "no 2s in this pack"),
        (["swap", "--players", "2", "A K"], "3 to 30"),
        (["swap", "--players", "4", "A"], "gives 2 cards, so the hand needs at least"),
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
    assert not {"flask", "sqlalchemy", "sqlite3", "gevent", "msgspec", "dataclasses"} & set(printed.split())
