"""`scorekeeper judge` and `scorekeeper swap`. They load the rules and nothing else."""

import json
from argparse import Namespace

from scorekeeper.rules import house_rules, judge, judge_swap
from scorekeeper.rules.names import check_head_count, split_plainly


def judge_turns(args: Namespace) -> int:
    seats = split_plainly(args.seats or "")
    if args.seats is not None:
        check_head_count(len(seats))
    ruling = judge(house_rules(args.rules, args.set), args.turns, seats, args.decks)
    verdict = ruling.verdict
    text = " ".join([verdict.text, *(told for told, _ in verdict.told_effects())])
    answer: dict[str, object] = {"turn": ruling.turn, "legal": ruling.legal, "reason": verdict.reason, "text": text}
    if ruling.legal:
        answer |= {"skips": verdict.skips, "social": verdict.social, "clears": ruling.clears}
        if seats:
            answer |= {"skipped": ruling.skipped, "next": ruling.trick.next}
    if args.json:
        print(json.dumps(answer))
    elif ruling.legal:
        print(f"Turn {ruling.turn} is legal. {text}")
    else:
        print(f"Turn {ruling.turn} is illegal. {text}")
    return 0 if ruling.legal else 1


def judge_hand(args: Namespace) -> int:
    ruling = judge_swap(house_rules(args.rules, args.set), args.players, " ".join(args.hand), args.giver, args.gave)
    answer: dict[str, object] = {"owed": ruling.owed, "text": ruling.text}
    if ruling.fair is not None:
        answer["fair"] = ruling.fair
    if args.json:
        print(json.dumps(answer))
    elif ruling.fair is False:
        print(f"Not fair. {ruling.text}")
    else:
        print(ruling.text)
    return 1 if ruling.fair is False else 0
