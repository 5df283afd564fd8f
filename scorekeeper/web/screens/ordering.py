"""Putting players in order by taps on their names. The draft travels in the address, so Back and a reload keep it."""

from collections.abc import Collection, Iterable
from typing import NamedTuple

from werkzeug.datastructures import MultiDict

from scorekeeper.rules.names import MAX_PLAYERS

OPEN = ""


class Draft(NamedTuple):
    was: tuple[str, ...]  # The order that it would replace.
    among: tuple[str, ...]  # Who is to be placed, as the buttons show them.
    slots: tuple[str, ...]  # Who has each place, or OPEN.
    may_share: bool = False  # The first and the last are enough.
    picked: int = 0  # The place that was picked to be filled next, from 1.
    is_touched: bool = False  # Until then it follows the night.
    was_shared: tuple[str, ...] = ()  # Who had no place of their own in the order that it would replace.

    @property
    def open_places(self) -> list[int]:
        return [place for place, player in enumerate(self.slots, 1) if player == OPEN]

    @property
    def unplaced(self) -> list[str]:
        return [player for player in self.among if player not in self.slots]

    @property
    def settled(self) -> tuple[str, ...]:
        """One player left over needs no tap."""
        return self.order if len(self.unplaced) == 1 else self.slots

    @property
    def order(self) -> tuple[str, ...]:
        """Everyone. Those without a place keep their order among themselves."""
        unplaced = iter(self.unplaced)
        return tuple(player or next(unplaced) for player in self.slots)

    @property
    def is_enough(self) -> bool:
        needed = self.settled[:1] + self.settled[-1:] if self.may_share else self.settled
        return OPEN not in needed

    @property
    def shared(self) -> list[str]:
        return self.unplaced if self.is_enough and OPEN in self.settled else []

    @property
    def asked(self) -> int:
        """The place that a tap on a name fills, or 0 if none is in question."""
        if self.picked or OPEN not in self.settled:
            return self.picked
        if self.may_share and self.slots[0] != OPEN and self.slots[-1] == OPEN:
            return len(self.slots)
        return self.open_places[0]

    def place_of(self, player: str) -> int:
        return self.settled.index(player) + 1 if player in self.settled else 0

    def tapped(self, player: str) -> "Draft":
        """The player takes the place in question. With none in question, their own place comes into question."""
        if not self.asked:
            return self._replace(picked=self.place_of(player))
        slots, target = list(self.settled), self.asked - 1
        if player in slots and slots[target] != OPEN:  # Those in between move along.
            slots.remove(player)
            slots.insert(target, player)
        else:
            slots = [OPEN if other == player else other for other in slots]
            slots[target] = player
        return self._replace(slots=tuple(slots), picked=0)

    def opened(self, places: Collection[int]) -> "Draft":
        slots = tuple(OPEN if place in places else player for place, player in enumerate(self.slots, 1))
        return self._replace(slots=slots, picked=0)

    def with_or_without(self, player: str) -> "Draft":
        """Someone added has no place yet, and takes neither the first nor the last from anyone."""
        slots = list(self.slots)
        if player not in self.among:
            slots.insert(-1, OPEN)
            return self._replace(among=(*self.among, player), slots=tuple(slots), picked=0)
        if player in slots:
            slots.remove(player)
        else:
            del slots[self._spare_place() - 1]
        return self._replace(among=tuple(p for p in self.among if p != player), slots=tuple(slots), picked=0)

    def _spare_place(self) -> int:
        in_the_middle = [place for place in self.open_places if 1 < place < len(self.slots)]
        return (in_the_middle or self.open_places)[0]

    @property
    def fields(self) -> dict[str, str]:
        lists = {"was": self.was, "was_shared": self.was_shared, "among": self.among, "slots": self.slots}
        return {name: ",".join(players) for name, players in lists.items()} | {"picked": str(self.picked)}


def draft_of(order: Iterable[str], unknown: Collection[str] = (), may_share: bool = False) -> Draft:
    players = tuple(order)
    slots = tuple(OPEN if player in unknown else player for player in players)
    return Draft(players, players, slots, may_share, was_shared=tuple(unknown))


def after_tap(start: Draft, args: MultiDict[str, str], known: Collection[str]) -> Draft:
    """The draft that the address holds, after the tap that the address names. `known` is everyone in the night."""
    draft = _read(start, args, known)
    if args.get("tapped") in draft.among:
        return draft.tapped(args["tapped"])
    if 1 <= (place := args.get("pick", 0, int)) <= len(draft.slots):
        return draft._replace(picked=0 if place == draft.picked else place)
    if "forget" in args:
        return draft.opened([draft.asked])
    if "clear" in args:
        return draft.opened(range(1, len(draft.slots) + 1))
    if args.get("played") in known:
        return draft.with_or_without(args["played"])
    return draft


def _read(start: Draft, args: MultiDict[str, str], known: Collection[str]) -> Draft:
    """An address that does not fit the night, as when a player's joining has been taken back, starts afresh."""
    names = "was", "was_shared", "among", "slots"
    was, was_shared, among, slots = (tuple(args.get(name, "").split(",")) for name in names)
    placed, picked = [player for player in slots if player != OPEN], args.get("picked", 0, int)
    is_each_once = len(set(among)) == len(among) == len(slots) <= MAX_PLAYERS and len(set(placed)) == len(placed)
    if is_each_once and set(placed) <= set(among) <= set(known) and 0 <= picked <= len(slots):
        return Draft(was, among, slots, start.may_share, picked, is_touched=True, was_shared=was_shared)
    return start
