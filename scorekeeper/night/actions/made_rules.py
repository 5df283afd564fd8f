"""Made rules: earning one by a streak, making it, and flagging it when a correction takes the streak away."""

from collections.abc import Iterator
from itertools import islice
from typing import NamedTuple

from msgspec.structs import replace

from scorekeeper.night.commands import MakeRule, SettleRule
from scorekeeper.night.events import Entry, RuleMade, RuleSettled
from scorekeeper.night.limits import MAX_DRINKS, MAX_MADE_RULES, MAX_RULE_TEXT
from scorekeeper.night.replies import AlreadySo, Fix, Refusal
from scorekeeper.night.state import MadeRule, Night
from scorekeeper.night.tap import Tap
from scorekeeper.rules.names import tidy

SUGGESTIONS = ("No first names", "No pointing", "Say please before every play", "Last to copy the thumb loses")


class Earned(NamedTuple):
    player: str
    round: str
    wins: int


def wins_needed(night: Night) -> int | None:
    return None if night.settings.streak_rule == "none" else int(night.settings.streak_rule)


def owed(night: Night) -> Earned | None:
    """The latest rule that the running streak has earned, unless it has been made."""
    needed, last = wins_needed(night), night.last_round
    if not needed or not last or last.streak < needed:
        return None
    reign = [finished.id for finished in islice(night.counted_backwards(), last.streak)]
    earned = Earned(last.places[0], reign[last.streak % needed], last.streak - last.streak % needed)
    # Striking out a loss joins two streaks, whose rules then count towards the joined one.
    made = sum(rule.made.maker == earned.player and rule.made.round in reign for rule in night.rules)
    return None if made >= last.streak // needed or _made_for(night, earned) else earned


def _made_for(night: Night, earned: Earned) -> MadeRule | None:
    alike = [rule for rule in night.rules if (rule.made.maker, rule.made.wins) == (earned.player, earned.wins)]
    reign = _reign_round(night, earned.player, earned.round) if alike else {}
    return next((rule for rule in alike if rule.made.round in reign), None)


def _reign_round(night: Night, player: str, round_id: str) -> dict[str, int]:
    """The streak at each round of the player's reign that takes in this round, struck rounds included."""
    if (index := night.index_of(round_id)) is None:
        return {}

    def going(indexes: range) -> Iterator[tuple[str, int]]:
        for finished in map(night.rounds.__getitem__, indexes):
            if not finished.struck and finished.places[0] != player:
                return
            yield finished.id, finished.streak

    return dict([*going(range(index, -1, -1)), *going(range(index, len(night.rounds)))])


def _is_earned(night: Night, made: RuleMade) -> bool:
    return max(_reign_round(night, made.maker, made.round).values(), default=0) >= made.wins > 0


def reflag(night: Night) -> Night:
    rules = tuple(
        replace(rule, status="earned" if _is_earned(night, rule.made) else "flagged")
        if rule.status in ("earned", "flagged")
        else rule
        for rule in night.rules
    )
    return replace(night, rules=rules)


def exempt_player(night: Night, rule: MadeRule) -> str | None:
    if rule.made.exempt == "president":
        return next(iter(night.titles), None)
    return rule.made.maker if rule.made.exempt == "maker" else None


def rule_in_force(night: Night, rule_id: int) -> MadeRule:
    for rule in night.rules_in_force:
        if rule.id == rule_id:
            return rule
    raise Refusal("That rule is not in force.")


def make_rule(night: Night, command: MakeRule, tap: Tap) -> RuleMade:
    typed, picked = tidy(command.text), tidy(command.suggestion)
    if typed and picked and typed != picked:
        either = (Fix(f"“{each[:40]}”", replace(command, text=each, suggestion="")) for each in (typed, picked))
        raise Refusal("You typed one rule and picked another. Which is it?", *either)
    if not (text := typed or picked):
        raise Refusal("Type the rule, or pick a suggestion.")
    if len(text) > MAX_RULE_TEXT:
        raise Refusal(f"A rule has at most {MAX_RULE_TEXT} characters, and that has {len(text)}.")
    if not 1 <= command.penalty <= MAX_DRINKS:
        raise Refusal(f"A penalty is from 1 to {MAX_DRINKS}.")
    made = RuleMade(command.maker, text, command.penalty, command.exempt)
    if command.anyway:
        return made
    name, anyway = night.name(command.maker), Fix("Make it a rule anyway", replace(command, anyway=True))
    made = replace(made, round=command.round, wins=command.wins)
    if not _is_earned(night, made):
        raise Refusal(f"A rule is earned by a streak, and {name} is not owed one.", anyway)
    if other := _made_for(night, Earned(made.maker, made.round, made.wins)):
        raise Refusal(f"{name} has already made a rule for that streak: “{other.made.text}”.", anyway)
    return made


def rule_made(night: Night, event: RuleMade, entry: Entry) -> Night:
    night.player(event.maker)
    if len(night.rules) >= MAX_MADE_RULES:
        raise Refusal(f"A night holds at most {MAX_MADE_RULES} made rules.")
    rule = MadeRule(entry.seq, event, "earned" if event.round else "kept")
    return reflag(replace(night, rules=(*night.rules, rule)))


def settle_rule(night: Night, command: SettleRule, tap: Tap) -> RuleSettled | AlreadySo:
    if any((rule.id, rule.status) == (command.rule, "kept" if command.keep else "dropped") for rule in night.rules):
        return AlreadySo("That is settled already.")
    return RuleSettled(command.rule, command.keep)


def rule_settled(night: Night, event: RuleSettled, entry: Entry) -> Night:
    settled = replace(rule_in_force(night, event.rule), status="kept" if event.kept else "dropped")
    return replace(night, rules=tuple(settled if rule.id == settled.id else rule for rule in night.rules))
