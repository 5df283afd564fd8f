"""A night kept in memory, for the demo and for anything else that has no database."""

from collections.abc import Sequence

from .colours import in_colour
from .events import Entry, Person
from .ledger import Ledger
from .replies import Reply
from .take import take
from .tap import Tap


class NightInMemory:
    def __init__(self, started: Ledger) -> None:
        self.ledger, self.log = started, list(started.recent)
        self._echoes: dict[str, dict[str, int]] = {}

    def take(self, tap: Tap) -> Reply:
        self.ledger, reply = take(self.ledger, tap, self)
        if reply.status == "saved":
            self.log.append(self.ledger.recent[-1])
        elif reply.same_as:
            self.echoes(tap.phone)[tap.id] = reply.same_as
        return reply

    def entries(self, first: int, last: int) -> list[Entry]:
        return self.log[first - 1 : last]

    def echoes(self, phone: str) -> dict[str, int]:
        return self._echoes.setdefault(phone, {})

    def is_someone_else(self, player: str, name: str) -> bool:
        """It has no crew."""
        return False

    def people(self, names: Sequence[str]) -> list[Person]:
        """There is no crew, so everyone is new."""
        people = [Person(f"p{len(self.log)}-{number}", name) for number, name in enumerate(names)]
        return in_colour(people, table=in_colour(self.ledger.night.players.values()))
