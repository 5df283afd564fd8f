"""What the big screen plays to the room: the phones' moments, and those that only a room needs."""

from collections.abc import Iterator
from typing import Literal, NamedTuple

from scorekeeper.night import events as e
from scorekeeper.night.ledger import Ledger
from scorekeeper.night.state import Night, Round

from .finish_line import finish_line
from .history import tell
from .looks import looks, named
from .moments import Moment, moment_of
from .penalties import call_for_everyone
from .recap import headline, winners, winning_score
from .standings import standings

_STILL_FRESH = 10  # Entries. Scenes play one at a time, so one may have to wait while others are recorded.


class Scene(NamedTuple):
    seq: int
    kind: Literal["out", "round", "streak", "social", "waterfall", "rule", "ruling", "winner"]
    headline: str
    detail: str = ""
    players: tuple[str, ...] = ()  # Whom it is about. In a waterfall, in the order in which they may stop.
    number: int = 0  # The place taken, or the wins in a row.


def scenes(ledger: Ledger) -> list[Scene]:
    """Oldest first. What has been taken back is not among them."""
    standing = filter(ledger.stands, ledger.recent[-_STILL_FRESH:])
    return [scene for entry in standing for scene in _scenes(ledger, entry)]


def _scenes(ledger: Ledger, entry: e.Entry) -> Iterator[Scene]:
    night, event, seq = ledger.night, entry.event, entry.seq
    if moment := moment_of(ledger, entry):
        if moment.kind == "round" and night.last_round:
            yield from _end_of_a_round(night, night.last_round, moment)
        else:
            yield Scene(seq, moment.kind, moment.headline, moment.detail)
    elif isinstance(event, e.WentOut) and event.round == night.current.id:
        if night.places.get(event.player) == event.place:
            yield Scene(seq, "out", tell(ledger, entry).removesuffix("."), "", (event.player,), event.place)
    elif isinstance(event, e.Drank) and event.cause == "waterfall" and night.settings.drinks:
        drinking = tuple(share.player for share in event.shares if share.drinks)
        yield Scene(seq, "waterfall", call_for_everyone(event), "", drinking)
    elif isinstance(event, e.Ended) and night.ended and (best := winners(standings(night))):
        players = [row.player for row in best]
        yield Scene(
            seq,
            "winner",
            headline([looks(night)[p] for p in players], is_decided=True),
            winning_score(best),
            tuple(players),
        )


def _end_of_a_round(night: Night, finished: Round, moment: Moment) -> Iterator[Scene]:
    """A phone says all of this at once. The room gets one thing at a time."""
    winner, reached = finished.places[:1], finish_line(night)
    yield Scene(moment.seq, "round", moment.headline, "" if reached else moment.detail, winner)
    if moment.streak:
        yield Scene(moment.seq, "streak", night.names(winner), moment.streak, winner, finished.streak)
    if reached:
        names = named([looks(night)[player] for player in reached.winners])
        yield Scene(moment.seq, "winner", names, reached.sentence, tuple(reached.winners))
