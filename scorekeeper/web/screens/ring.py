"""The ring of seats that Table and Drinks share, and the bench for those who are not in the round."""

from typing import Literal, NamedTuple

from scorekeeper.night.reports.briefing import Briefing
from scorekeeper.night.reports.looks import Look, looks
from scorekeeper.night.state import Night
from scorekeeper.rules.deal import hand_sizes

from .drinks import Drinker, drinkers

State = Literal["playing", "waiting", "sitting out", "left"]
SHARED = "="  # Shown for a place that nobody remembers.


class Chair(NamedTuple):
    row: int
    side: Literal["end", "left", "right"]


class Seat(NamedTuple):
    player: str
    look: Look
    state: State
    drinker: Drinker | None
    title: str = ""
    duty: str = ""
    chair: Chair | None = None
    place: int | None = None
    was: str = ""  # Their place in the round that has just ended.
    streak: int = 0  # Wins in a row, once there are two.
    is_at_the_bottom: bool = False  # Fallen or demoted, so they can be named as last.


def rows(players: int) -> int:
    """The first and last rows hold one seat at most, which leaves the four corners free."""
    return max(players + 1, 4) // 2 + 1


def chair(at: int, players: int) -> Chair:
    """The first is at the head of the table. The rest go down its right side and back up its left."""
    row = min(at, players - at) + 1
    if at == 0 or 2 * at == players:
        return Chair(row, "end")
    return Chair(row, "right" if 2 * at < players else "left")


def seats(night: Night, briefing: Briefing | None) -> tuple[list[Seat], list[Seat]]:
    """Those in the round, clockwise from the President, and those on the bench."""
    look, places, was, chairs = looks(night), night.places, _places_just_taken(night), night.seats
    presence = {spot.player: spot.presence for spot in night.lineup.spots}
    drinking, last, bottom = drinkers(night), night.last_round, night.at_the_bottom
    ring = []
    for player, _, title, _, duty in briefing.seats if briefing else ():
        state: State = "playing" if (at_the_table := presence[player]) == "here" else at_the_table
        # By chair and not by title, so that people who stay put also stay put on the screen.
        drawn_at = chair(chairs.index(player), len(chairs))
        place, had = places.get(player), was.get(player, "")
        streak = last.streak if last and last.streak > 1 and last.places[0] == player else 0
        who = player, look[player], state, drinking.get(player)
        ring.append(Seat(*who, title, duty, drawn_at, place, had, streak, player in bottom))
    bench = []
    for player in night.players:
        if presence[player] != "left" and not (briefing and player in chairs):
            state = "waiting" if presence[player] == "here" else "sitting out"
            bench.append(Seat(player, look[player], state, drinking.get(player)))
    return ring, bench


def hand_size(night: Night, in_the_round: list[Seat]) -> str:
    """As in “13” or “8–9”."""
    if not in_the_round:
        return ""
    return "–".join(map(str, sorted(set(hand_sizes(night.settings, len(in_the_round))))))


def _places_just_taken(night: Night) -> dict[str, str]:
    if night.current.begun or not (finished := night.last_round):
        return {}
    places = {player: str(place) for place, player in enumerate(finished.places, 1)}
    return places | dict.fromkeys(finished.shared, SHARED)
