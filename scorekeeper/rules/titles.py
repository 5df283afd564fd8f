"""Titles: the name of each position in the pecking order."""

from typing import NamedTuple

from .errors import RefusedSettings
from .names import MAX_PLAYERS, split_plainly

_TOP = "President, Vice President, Secretary, Treasurer, Citizen"
THEMES = {
    "classic": f"{_TOP}, Vice Asshole, Asshole",
    "87c": f"{_TOP}, Beer Bitch, Asshole",
    "clean": f"{_TOP}, Vice Scum, Scum",
    "mob": "Don, Underboss, Consigliere, Capo, Soldier, Errand Runner, Rat",
    "military": "General, Colonel, Lieutenant, Sergeant, Corporal, Private, Recruit",
    "empire": "Emperor, Seneschal, Knight, Squire, Merchant, Peasant, Serf",
    "daifugo": "Daifugō, Fugō, Heimin, Hinmin, Daihinmin",
    "tycoon": "Tycoon, Rich, Commoner, Poor, Beggar",
    "french": "Président, Vice-président, Neutre, Vice-trou, Trou du cul",
    "german": "König, Vizekönig, Bürger, Vize-Arschloch, Arschloch",
}
MIN_TITLES = 3
# Each position in the pecking order that takes part in the swap.
GIVERS = {"asshole": -1, "vice-asshole": -2, "vice-president": 1, "president": 0}


class Ladder(NamedTuple):
    """Titles from the top down. The middle one is repeated as often as a big table needs."""

    titles: tuple[str, ...]

    @property
    def president(self) -> str:
        return self.titles[0]

    @property
    def vice_president(self) -> str:
        return self.titles[1]

    @property
    def middle(self) -> str:
        """The third from the bottom or, in a list of three or four, the second."""
        return self.titles[-3] if len(self.titles) > 4 else self.titles[-2]

    @property
    def vice_asshole(self) -> str:
        return self.titles[-2]

    @property
    def asshole(self) -> str:
        return self.titles[-1]

    def of_giver(self, giver: str) -> str:
        """The title for `asshole`, `vice-asshole`, `vice-president` or `president`."""
        return self.titles[GIVERS[giver]]

    def for_table(self, players: int) -> tuple[str, ...]:
        bottom = self.titles[-2:] if players > 3 else self.titles[-1:] if players > 1 else ()
        return (*self.titles[:-2], *[self.middle] * players)[: players - len(bottom)] + bottom

    def fill(self, sentence: str) -> str:
        """Put these titles into one of the product's own sentences, which names them as `{t.president}`."""
        return sentence.format(t=self)


def read_ladder(value: str) -> Ladder:
    """Read a theme's name, or a table's own titles as a list."""
    titles = split_plainly(THEMES.get(value, value))
    if not MIN_TITLES <= len(titles) <= MAX_PLAYERS:
        raise RefusedSettings(
            f"Titles are a theme ({', '.join(THEMES)}) or your own list of {MIN_TITLES} to {MAX_PLAYERS}, "
            "from the top down, such as: King, Duke, Commoner, Servant, Fool."
        )
    return Ladder(tuple(titles))
