"""What a ruling offers to record in a night."""

from collections.abc import Iterator

from scorekeeper.night.actions.drinks import drinks_left
from scorekeeper.night.commands import Command, Demote, Drink, MarkRevolution
from scorekeeper.night.state import Night
from scorekeeper.referee.answers import Answer
from scorekeeper.referee.court import Court
from scorekeeper.referee.questions import Question, WasItFair
from scorekeeper.rules import Verdict
from scorekeeper.rules.words import listed

Offer = tuple[str, Command]  # With its button's label.


def offers(question: Question, court: Court, found: Answer, night: Night) -> Iterator[Offer]:
    """What the ruling causes, each ready to record in one tap."""
    if (ruling := found.ruling) and ruling.legal:
        yield from _drinks(ruling.verdict, night)
        if ruling.verdict.effect("demotion"):
            yield _demotion(ruling.verdict.player, court)
    is_unfair = found.swap is not None and found.swap.fair is False
    if isinstance(question, WasItFair) and is_unfair and (cheat := court.giver(question)):
        yield _demotion(cheat, court) if night.settings.cheat == "demote" else _chug(cheat, court, night)


def marking_a_revolution(night: Night) -> Offer:
    if night.current.revolution:
        return "Mark the revolution over", MarkRevolution(night.current.id, on=False)
    return "Mark a revolution", MarkRevolution(night.current.id, on=True)


def _drinks(verdict: Verdict, night: Night) -> Iterator[Offer]:
    if verdict.effect("all-drink") and verdict.social:
        yield "Record the social", Drink(night.current.id, "social")
    elif verdict.effect("all-drink"):
        yield "Record everyone’s drink", Drink(night.current.id, "plain", tuple(night.present))
    if (drink := verdict.effect("drink")) is None:
        return
    if drink.players:
        yield _for_a_pass(drink.players, night)
    else:  # The table knows who was skipped.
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
