"""The table. Drinks and Lost track are the same screen asking another question, so a phone can switch unaided."""

from collections.abc import Callable
from functools import lru_cache, partial

from markupsafe import Markup

from scorekeeper.night.actions.made_rules import Earned, flagged, owed
from scorekeeper.night.actions.players import takes_a_seat_at_once
from scorekeeper.night.limits import BUSY_TABLES
from scorekeeper.night.reports.briefing import brief
from scorekeeper.night.reports.finish_line import Reached, finish_line
from scorekeeper.night.state import Night

from . import ring
from .drinks import allowed_causes
from .view import Context, Screen, View


def round_title(night: Night) -> str:
    return "Night over" if night.ended else f"Round {night.number}"


class _Parts:
    """Parts of the screen as last drawn. Between one deal and the next, a tap changes little more than one seat."""

    def __init__(self) -> None:
        self._drawn: dict[str, tuple[tuple[object, ...], str]] = {}

    def kept(self, name: str, *drawn_from: object, caller: Callable[[], str]) -> str:
        """For a template's `call` block, whose body may depend only on the deal and on `drawn_from`."""
        drawn = self._drawn.get(name)
        if drawn is None or drawn[0] != drawn_from:
            drawn = self._drawn[name] = drawn_from, caller()
        return drawn[1]

    def kept_seats(self, macro: Callable[..., str], seats: list[ring.Seat], *more: object) -> Markup:
        return Markup("".join(self.kept(s.player, s, *more, caller=partial(macro, s, *more)) for s in seats))


@lru_cache(BUSY_TABLES)
def _parts_by_deal(night_url: str, mode: str, may_record: bool) -> Callable[..., _Parts]:
    """Only the latest deal's are kept."""
    return lru_cache(1)(lambda *deal: _Parts())


def _may_fall(night: Night) -> str:
    """The President, if whether they have stopped playing depends only on who is first out."""
    holding = set(night.present).difference(night.current.demoted)
    return next((player for player in night.may_fall if player in holding), "")


def _corner_news(night: Night) -> tuple[list[Earned], set[int], Reached | None]:
    """These look through every round, so the template asks only when it draws the corners again."""
    return owed(night), flagged(night), finish_line(night)


def _table(mode: str, view: View) -> Context:
    night = view.night
    briefing = brief(night)
    seats, bench = ring.seats(night, briefing)
    deal = night.current.id, night.settings, night.lineup.ranked, briefing
    parts = _parts_by_deal(view.url, mode, view.may_record)(*deal)
    return {
        "kept": parts.kept,
        "kept_seats": parts.kept_seats,
        "mode": mode if night.settings.drinks or mode != "drinks" else "table",
        "briefing": briefing,
        "seats": seats,
        "bench": bench,
        "hand_size": ring.hand_size(night, seats),
        "rows": ring.rows(len(seats)),
        "rounds_played": sum(1 for finished in night.rounds if finished.ended_by),
        "may_fall": _may_fall(night),
        "seats_at_once": takes_a_seat_at_once(night),
        "causes": allowed_causes(night),
        "corner_news": _corner_news,
    }


RING_SCREENS = [
    Screen("table", round_title, partial(_table, "table"), "table", live="pushed"),
    Screen("drinks", round_title, partial(_table, "drinks"), "drinks", live="pushed"),
    Screen("lost-track", round_title, partial(_table, "lost-track"), "table", needs="player", live="pushed"),
]
SCREENS = RING_SCREENS
