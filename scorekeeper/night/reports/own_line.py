"""What one player needs to know, for a phone that has said who it is."""

from typing import NamedTuple

from scorekeeper.night.actions.drinks import drinks_left
from scorekeeper.night.state import Night, isolated
from scorekeeper.rules.words import count

from .briefing import brief
from .looks import looks


class OwnLine(NamedTuple):
    text: str
    totals: tuple[str, ...]


def own_line(night: Night, who: str) -> OwnLine:
    return OwnLine(_seat_and_swap(night, who), _totals(night, who))


def _seat_and_swap(night: Night, who: str) -> str:
    briefing, look = brief(night), looks(night)
    name = isolated(look[who].short)
    seats = [seat.player for seat in briefing.seats] if briefing else []
    if not briefing or who not in seats:
        return f"{name}, you’re in the next round." if who in night.present else f"{name}, you’re not playing now."
    at = seats.index(who)
    right, left = (isolated(look[seats[(at + step) % len(seats)]].short) for step in (-1, 1))
    if title := briefing.seats[at].title:
        seat = f"{name}, you’re {title}, between {right} and {left}."
    else:
        seat = f"{name}, you’re between {right} and {left}."
    return " ".join([seat, *(gift.to_the_giver for gift in briefing.gifts if gift.giver == who)])


def _totals(night: Night, who: str) -> tuple[str, ...]:
    drinks, marks = night.count("drinks", who), night.count("marks", who)
    totals = []
    if night.settings.drinks and (drinks or drinks_left(night, who)):
        totals.append(count(drinks, "drink"))
    if marks or (night.settings.drinks and not drinks_left(night, who)):
        totals.append(count(marks, "mark"))
    return tuple(totals)
