"""The night in sentences, and its finished rounds."""

from typing import NamedTuple

from scorekeeper.night.events import AnyRuling, Entry, Redone, Started, Undone
from scorekeeper.night.ledger import Ledger
from scorekeeper.night.reports.history import phone_name, refers_to, ruling_query, tell
from scorekeeper.night.reports.places import placings

from .view import Context, Screen, View

ENTRIES_A_PAGE = 50
ROUNDS_A_PAGE = 30


class Line(NamedTuple):
    entry: Entry
    text: str
    phone: str
    can_be_taken_back: bool
    ruling_query: str | None


def _line(ledger: Ledger, entry: Entry, named: dict[int, Entry]) -> Line:
    event, phone = entry.event, phone_name(ledger, entry.phone, entry.who)
    query = ruling_query(event) if isinstance(event, AnyRuling) else None
    return Line(entry, tell(ledger, entry, named), phone, not isinstance(event, Started | Undone | Redone), query)


def _history(view: View) -> Context:
    ledger = view.ledger
    last = view.number("upto", ledger.seq, ledger.seq)
    first = max(last - ENTRIES_A_PAGE + 1, 1)

    def read(start: int, end: int) -> dict[int, Entry]:
        return {entry.seq: entry for entry in view.app.nights.entries(view.visit.night_id, start, end)}

    shown = read(first, last)
    named = {entry.seq: entry for entry in ledger.recent} | shown
    for entry in shown.values():
        if 0 < (seq := refers_to(entry)) < entry.seq and seq not in named:
            named |= read(seq, seq)
    return {
        "lines": [_line(ledger, entry, named) for entry in reversed(shown.values())],
        "undone": ledger.undone,
        "latest": tell(ledger, ledger.recent[-1]),
        "newer": ledger.seq - last,
        "upto": last,
        "earlier": first - 1,
    }


def _rounds(view: View) -> Context:
    rounds = view.night.rounds
    last = view.number("upto", len(rounds), len(rounds))
    earlier = max(last - ROUNDS_A_PAGE, 0)
    shown = list(enumerate(rounds[earlier:last], earlier + 1))
    return {
        "rounds": [(number, finished, placings(finished.finish)) for number, finished in reversed(shown)],
        "newer": max(len(rounds) - last, 0),
        "upto": last,
        "earlier": earlier,
    }


SCREENS = [Screen("history", "History", _history), Screen("rounds", "Past rounds", _rounds, "standings")]
