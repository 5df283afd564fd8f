"""A ruling as a night stores it: no sentence, link or name, and nothing that depends on a preset."""

import msgspec
from msgspec.structs import replace

from scorekeeper.rules import BadInput
from scorekeeper.rules.settings import write_changes
from scorekeeper.rules.titles import Ladder
from scorekeeper.rules.verdicts import Name

from .asking import answer
from .court import Court, court_for, deciding, pinned
from .findings import Fact, Finding, PlayFinding
from .questions import Question, WasItFair, WhoseTurn

MAX_BYTES = 8_000


class RulingFacts(Fact, frozen=True):
    question: Question  # Its `set` holds every setting that could decide it.
    finding: Finding

    def __post_init__(self) -> None:
        if len(msgspec.json.encode(self)) > MAX_BYTES:
            raise BadInput("That ruling has too many cards or turns to show to the table.")

    @property
    def named(self) -> set[str]:
        """The id of every player in it."""
        named = {*self.question.seats, self.question.may_fall} if isinstance(self.question, WhoseTurn) else set()
        if isinstance(self.question, WasItFair):
            named.add(self.question.who)
        if isinstance(self.finding, PlayFinding):
            named.update((self.finding.player, self.finding.due), self.finding.marked)
            named.update(*(each.players for each in self.finding.effects))
        return named - {""}

    @property
    def query(self) -> str:
        """The referee's query string. Settings that are newer than the ruling are off in `standard`."""
        return replace(self.question, rules="standard").query

    def sentence(self, name: Name, ladder: Ladder) -> str:
        """The ruling in today's names and titles. It judges nothing, so it reads the same whatever the rules become."""
        headline, text, effects = self.finding.worded(name)
        said = " ".join([f"{headline}.", text, *(told for told, _ in effects)])
        if not isinstance(self.question, WasItFair):
            return said
        if self.question.who:
            return f"{name(self.question.who)}’s swap: {said}"
        return f"The {ladder.of_giver(self.question.giver)}’s swap: {said}"


def rule_on(question: Question, tonight: Court) -> RulingFacts:
    """Raises BadInput, as when the question is not yet whole enough to rule on."""
    court = court_for(question, tonight)
    if (finding := answer(question, court).finding) is None:
        raise BadInput("There is no ruling to show yet.")
    stored = replace(pinned(question, court), rules="", set=write_changes(deciding(court.settings)))
    return RulingFacts(stored, finding)
