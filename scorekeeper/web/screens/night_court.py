"""All that the referee's screen reads of a night: who takes marks, and what a ruling offers to record."""

from collections.abc import Iterator

from scorekeeper.night.actions.drinks import drinks_left
from scorekeeper.night.commands import Command, Demote, Drink
from scorekeeper.night.state import Night
from scorekeeper.referee.answers import Answer
from scorekeeper.referee.court import Court
from scorekeeper.referee.questions import Question, WasItFair
from scorekeeper.rules import Ruling
from scorekeeper.rules.words import listed

Offer = tuple[str, Command]  # With its button's label.


def taking_marks(night: Night) -> list[str]:
    return [player for player in night.present if not drinks_left(night, player)]


def offers(question: Question, court: Court, found: Answer, night: Night) -> Iterator[Offer]:
    """What the ruling causes, each ready to record in one tap."""
    if (ruling := found.ruling) and ruling.legal:
        if night.settings.drinks:
            yield from _drinks(ruling, night)
        if ruling.verdict.effect("demotion"):
            yield _demotion(ruling.verdict.player, court)
    is_unfair = found.swap is not None and found.swap.fair is False
    if isinstance(question, WasItFair) and is_unfair and (cheat := court.giver(question)):
        yield _demotion(cheat, court) if night.settings.cheat == "demote" else _chug(cheat, court, night)


def _drinks(ruling: Ruling, night: Night) -> Iterator[Offer]:
    if ruling.verdict.social:
        yield "Record the social", Drink(night.current.id, "social")
    elif ruling.penalised:
        yield _for_a_pass(ruling.penalised, night)
    elif ruling.verdict.skips and not ruling.trick.seats:  # The table knows who was skipped.
        for player in night.live:
            yield _for_a_pass((player,), night)


def _for_a_pass(players: tuple[str, ...], night: Night) -> Offer:
    owed = [f"{night.name(p)}’s drink" if drinks_left(night, p) else f"{night.name(p)}’s mark" for p in players]
    return f"Record {listed(owed)}", Drink(night.current.id, "pass", players)


def _demotion(player: str, court: Court) -> Offer:
    return f"Demote {court.name(player)}", Demote(court.round, player)


def _chug(player: str, court: Court, night: Night) -> Offer:
    name = court.name(player)
    return f"{name} chugs" if drinks_left(night, player) else f"{name} takes a mark", Drink(
        court.round, "chug", (player,)
    )
