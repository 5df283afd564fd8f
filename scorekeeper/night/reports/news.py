"""How the night stands, in a sentence or two."""

from typing import NamedTuple

from scorekeeper.night.actions.made_rules import owed
from scorekeeper.night.actions.rounds import titled
from scorekeeper.night.ledger import Ledger
from scorekeeper.night.state import Night
from scorekeeper.rules.points import wins_for_a_rule

from .history import announce, announce_after, tell
from .looks import looks
from .recap import headline, winners
from .standings import standings


class News(NamedTuple):
    text: str
    streak: int = 0
    earns: str = ""


def news(ledger: Ledger) -> News:
    night = ledger.night
    holders, last = titled(night.lineup), night.last_round
    if night.ended:
        return News(_ending(night))
    if night.is_short_handed:
        return News("The next round waits for a third player.")
    streak = last.streak if last and last.places[0] == night.lineup.president else 0
    if night.ruling and night.ruling.seq == ledger.seq:
        return News(tell(ledger, night.ruling), streak)
    if not night.lineup.ranked:
        return News("Tap each player as they go out. The last one needs no tap.")
    is_fresh = last and not night.current.begun  # Someone may have come or gone since.
    text = announce_after(ledger, holders, last.places) if last and is_fresh else announce(ledger, holders)
    if last and streak and any(earned.round == last.id for earned in owed(night)):
        return News(text, streak, "earns a new rule!")
    if (needed := wins_for_a_rule(night.settings)) and streak % needed == needed - 1:
        return News(text, streak, "1 more for a rule")
    return News(text, streak)


def _ending(night: Night) -> str:
    if best := winners(standings(night)):
        return f"The night has ended. {headline([looks(night)[row.player] for row in best], is_decided=True)}!"
    return "The night has ended."
