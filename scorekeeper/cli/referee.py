"""`scorekeeper judge` and `scorekeeper swap`. They load the rules and nothing else."""

import json
from argparse import Namespace

from scorekeeper.rules import Ruling, Settings, house_rules, judge, judge_swap
from scorekeeper.rules.names import check_head_count, split_plainly

STANDING_DRINKS = ("drink-pass", "drink-social")  # Every pass, skip and social has one, so they go without saying.


def judge_turns(args: Namespace) -> int:
    seats = split_plainly(args.seats or "")
    if args.seats is not None:
        check_head_count(len(seats))
    settings = house_rules(args.rules, args.set)
    ruling = judge(settings, args.turns, seats, args.decks, args.revolution)
    verdict = ruling.verdict
    effects = [told for told, effect in verdict.told_effects() if effect.rule not in STANDING_DRINKS]
    text = " ".join([verdict.text, *effects])
    answer: dict[str, object] = {"turn": ruling.turn, "legal": ruling.legal, "reason": verdict.reason, "text": text}
    if ruling.legal:
        answer |= {"skips": verdict.skips, "social": verdict.social, "clears": ruling.clears}
        if seats:
            answer |= {"skipped": ruling.skipped, "next": ruling.trick.next}
        answer |= _state_after(settings, ruling)
    if args.json:
        print(json.dumps(answer))
    elif ruling.legal:
        print(f"Turn {ruling.turn} is legal. {text}")
    else:
        print(f"Turn {ruling.turn} is illegal. {text}")
    return 0 if ruling.legal else 1


def _state_after(settings: Settings, ruling: Ruling) -> dict[str, bool]:
    """Each part of the state that these settings have a rule for."""
    parts = {
        "revolution": (settings.revolution, ruling.trick.revolution),
        "flipped": (settings.has_power("flip"), ruling.trick.flipped),
        "locked": (settings.suit_lock, ruling.trick.locked),
        "reversed": (settings.has_power("reverse"), ruling.trick.reversed),
        "foul": (settings.foul_finish, ruling.verdict.foul),
    }
    return {key: state for key, (has_rule, state) in parts.items() if has_rule}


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
