"""Made rules: earning one by a streak, making it, and flagging it when a correction takes the streak away."""

from typing import NamedTuple

from msgspec.structs import replace

from scorekeeper.night.commands import MakeRule, SettleRule, WaiveRule
from scorekeeper.night.events import Entry, RuleMade, RuleSettled, RuleWaived
from scorekeeper.night.limits import MAX_DRINKS, MAX_RULE_TEXT
from scorekeeper.night.replies import Fix, Refusal, Reply, same
from scorekeeper.night.state import MadeRule, Night, Round
from scorekeeper.night.tap import Occasion
from scorekeeper.rules.names import tidy
from scorekeeper.rules.points import wins_for_a_rule

SUGGESTIONS = ("No first names", "No pointing", "Say please before every play", "Last to copy the thumb loses")


class Earned(NamedTuple):
    player: str
    round: str
    wins: int


class _Streak(NamedTuple):
    """Two or more wins in a row."""

    player: str
    wins: list[Round]
    claims: list[RuleMade | RuleWaived]

    @property
    def owed(self) -> list[Earned]:
        earned = [won for won in self.wins if (needed := wins_for_a_rule(won.settings)) and won.streak % needed == 0]
        # Striking out a loss joins two streaks, whose rules then count towards the joined one.
        claimed, left = {claim.wins for claim in self.claims}, len(earned) - len(self.claims)
        unclaimed = [Earned(self.player, won.id, won.streak) for won in earned if won.streak not in claimed]
        return unclaimed[-left:] if left > 0 else []


def _streaks(night: Night) -> dict[tuple[str, str], _Streak]:
    """By winner and round id. A struck round belongs to the streak on either side of it."""
    found: dict[tuple[str, str], _Streak] = {}
    rounds, start = night.rounds, 0
    for index, finished in enumerate(rounds):
        if finished.streak == 1:
            start = index
        elif finished.streak == 2:
            streak = _Streak(finished.places[0], [], [])
            for played in _reign(rounds, start):
                found[streak.player, played.id] = streak
                if not played.struck:
                    streak.wins.append(played)
    claims: list[RuleMade | RuleWaived] = [*(rule.made for rule in night.rules), *night.waived]
    for claim in claims:
        if claimed := found.get((claim.maker, claim.round)):
            claimed.claims.append(claim)
    return found


def _reign(rounds: tuple[Round, ...], start: int) -> tuple[Round, ...]:
    """The streak that starts at this round, with the struck rounds in it and beside it."""
    first, end = start, start + 1
    while first > 0 and rounds[first - 1].struck:
        first -= 1
    while end < len(rounds) and rounds[end].streak != 1:
        end += 1
    return rounds[first:end]


def owed(night: Night) -> list[Earned]:
    """The rules that have been earned tonight and not yet made, the latest last."""
    if not wins_for_a_rule(night.settings):
        return []
    streaks = {id(streak): streak for streak in _streaks(night).values()}
    return [earned for streak in streaks.values() for earned in streak.owed]


def flagged(night: Night) -> set[int]:
    """The rules whose streak a correction has taken away, until the table keeps or drops them."""
    earned = [rule for rule in night.rules if rule.made.round and not rule.decision]
    streaks = _streaks(night) if earned else {}
    return {rule.id for rule in earned if not _reaches(streaks.get((rule.made.maker, rule.made.round)), rule.made.wins)}


def _reaches(streak: _Streak | None, wins: int) -> bool:
    return streak is not None and 0 < wins <= len(streak.wins)


def exempt_player(night: Night, rule: MadeRule) -> str | None:
    if rule.made.exempt == "president":
        return night.lineup.president or None
    return rule.made.maker if rule.made.exempt == "maker" else None


def rule_in_force(night: Night, rule_id: int) -> MadeRule:
    for rule in night.rules_in_force:
        if rule.id == rule_id:
            return rule
    raise Refusal("That rule is not in force.")


def make_rule(night: Night, command: MakeRule, occasion: Occasion) -> RuleMade:
    if not 1 <= command.penalty <= MAX_DRINKS:
        raise Refusal(f"A penalty is from 1 to {MAX_DRINKS}.")
    made = RuleMade(command.maker, _text(command), command.penalty, command.exempt)
    if command.anyway:
        return made
    name, anyway = night.name(command.maker), Fix("Make it a rule anyway", replace(command, anyway=True))
    streak = _streaks(night).get((command.maker, command.round))
    if streak is None or not _reaches(streak, command.wins):
        raise Refusal(f"A rule is earned by a streak, and {name} is not owed one.", anyway)
    for claim in streak.claims:
        if isinstance(claim, RuleMade) and claim.wins == command.wins and not _is_owed(streak, command.wins):
            raise Refusal(f"{name} has already made a rule for that streak: “{claim.text}”.", anyway)
    return replace(made, round=command.round, wins=command.wins)


def _is_owed(streak: _Streak | None, wins: int) -> bool:
    return streak is not None and any(earned.wins == wins for earned in streak.owed)


def _text(command: MakeRule) -> str:
    typed, picked = tidy(command.text), tidy(command.suggestion)
    if typed and picked and typed != picked:
        either = (Fix(f"“{each[:40]}”", replace(command, text=each, suggestion="")) for each in (typed, picked))
        raise Refusal("You typed one rule and picked another. Which is it?", *either)
    if not (text := typed or picked):
        raise Refusal("Type the rule, or pick a suggestion.")
    if len(text) > MAX_RULE_TEXT:
        raise Refusal(f"A rule has at most {MAX_RULE_TEXT} characters, and that has {len(text)}.")
    return text


def rule_made(night: Night, event: RuleMade, entry: Entry) -> Night:
    return replace(night, rules=(*night.rules, MadeRule(entry.seq, event)))


def waive_rule(night: Night, command: WaiveRule, occasion: Occasion) -> RuleWaived | Reply:
    if not _is_owed(_streaks(night).get((command.maker, command.round)), command.wins):
        return same(f"{night.name(command.maker)} is not owed that rule any more.")
    return RuleWaived(command.maker, command.round, command.wins)


def rule_waived(night: Night, event: RuleWaived, entry: Entry) -> Night:
    return replace(night, waived=(*night.waived, event))


def settle_rule(night: Night, command: SettleRule, occasion: Occasion) -> RuleSettled | Reply:
    decision = "kept" if command.keep else "dropped"
    if any((rule.id, rule.decision) == (command.rule, decision) for rule in night.rules):
        return same("That is settled already.")
    return RuleSettled(command.rule, command.keep)


def check_rule_settled(night: Night, event: RuleSettled) -> None:
    rule_in_force(night, event.rule)


def rule_settled(night: Night, event: RuleSettled, entry: Entry) -> Night:
    decision = "kept" if event.kept else "dropped"
    rules = tuple(replace(rule, decision=decision) if rule.id == event.rule else rule for rule in night.rules)
    return replace(night, rules=rules)
