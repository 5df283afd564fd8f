"""What happened in a night. These types are the stored format and the export format."""

from typing import Annotated, Literal

from msgspec import Meta, Struct

from scorekeeper.referee.facts import RulingFacts
from scorekeeper.rules.names import MAX_NAME, MAX_PLAYERS

from .limits import COLOURS, MAX_DRINK_LIMIT, MAX_DRINKS, MAX_RULE_TEXT

FORMAT_VERSION = 2  # It only adds to format 1, whose entries are read as they are.

Id = Annotated[str, Meta(pattern=r"\A[\w.-]{0,64}\Z")]
Ids = Annotated[tuple[Id, ...], Meta(max_length=MAX_PLAYERS)]
Name = Annotated[str, Meta(min_length=1, max_length=MAX_NAME)]
Text = Annotated[str, Meta(max_length=4_000)]
Amount = Annotated[int, Meta(ge=0, le=MAX_DRINKS)]
Limit = Annotated[int, Meta(ge=0, le=MAX_DRINK_LIMIT)]
Colour = Annotated[int, Meta(ge=1, le=COLOURS)]
Cause = Literal["plain", "pass", "three", "social", "order", "slow-clear", "broken-rule", "waterfall", "chug"]
FOR_EVERYONE = ("social", "waterfall")
Points = Annotated[tuple[Annotated[int, Meta(ge=-(10**6), le=10**6)], ...], Meta(max_length=MAX_PLAYERS)]
Exempt = Literal["nobody", "maker", "president"]
Dealt = Literal["", "first", "last"]


class Value(Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True, gc=False):
    pass


class Person(Value, frozen=True):
    id: Id
    name: Name
    drinking: bool = True
    limit: Limit | None = None
    colour: Colour | None = None  # Format 1 has none, and then it follows from the order of joining.


class Result(Value, frozen=True):
    """How a round ended, on the event that ended it."""

    places: Ids
    settings: dict[str, str]  # Those that differ from the baseline.
    points: Points = ()  # For each place. Format 1 leaves them to the baseline.
    shared: Ids = ()  # Those whose places nobody remembers.


class Share(Value, frozen=True):
    """One player's part of a penalty. A chug or a waterfall taken as such has `drinks` 1."""

    player: Id
    drinks: Amount = 0
    marks: Amount = 0


class Happened(Value, frozen=True, tag=True):
    pass


class Started(Happened, frozen=True):
    key: Annotated[str, Meta(pattern=r"\A[a-z0-9]{8,32}\Z")]  # Identifies the night in every copy of it.
    people: tuple[Person, ...]
    settings: dict[str, str]
    dealer: Id
    utc_offset: Annotated[int, Meta(ge=-1439, le=1439)] | None = None  # The table's, in minutes east.
    pecking_order: Ids = ()  # Carried over from an earlier night, from the top down. Anyone left out comes below.
    shared: Ids = ()  # Those in it whose places nobody remembered.


class WentOut(Happened, frozen=True):
    round: Id
    player: Id
    place: int
    result: Result | None = None
    ahead_of: int = 0  # How many finishers were recorded before it, but tapped after it.


class CameLast(Happened, frozen=True):
    """The table lost track. Whoever else is without a place shares those that are left."""

    round: Id
    player: Id
    result: Result | None = None


class Demoted(Happened, frozen=True):
    round: Id
    player: Id
    result: Result | None = None


class FinishersReordered(Happened, frozen=True):
    round: Id
    was: Ids
    out: Ids
    result: Result | None = None


class Redealt(Happened, frozen=True):
    round: Id


class DealChosen(Happened, frozen=True):
    round: Id
    dealt: Dealt


class RevolutionMarked(Happened, frozen=True):
    round: Id
    on: bool


class DealerPicked(Happened, frozen=True):
    player: Id


class RoundCorrected(Happened, frozen=True):
    round: Id
    places: Ids
    points: Points = ()
    shared: Ids = ()


class RoundStruck(Happened, frozen=True):
    round: Id
    struck: bool


class RoundInserted(Happened, frozen=True):
    before: Id  # A finished round, or the one in progress.
    result: Result


class Joined(Happened, frozen=True):
    people: tuple[Person, ...]
    this_round: bool
    at_old_position: bool = False
    returning: bool = False
    before_round: Id = ""  # The round that they play in, where the tap arrived after somebody had gone out in it.


class DealtIn(Happened, frozen=True):
    """The cards were not dealt yet, so those who were waiting play this round."""

    round: Id
    players: Ids


class Left(Happened, frozen=True):
    player: Id
    sitting_out: bool
    result: Result | None = None
    before_round: Id = ""  # The round that they dropped out of, since nobody was out in it yet.
    demoted: bool = False  # They still held cards.


class Renamed(Happened, frozen=True):
    player: Id
    was: Name
    name: Name


class Reseated(Happened, frozen=True):
    seats: Ids


class Reranked(Happened, frozen=True):
    round: Id
    order: Ids


class SettingsChanged(Happened, frozen=True):
    changes: dict[str, str]


class DrinkingSet(Happened, frozen=True):
    player: Id
    drinking: bool
    limit: Limit | None = None


class Drank(Happened, frozen=True):
    round: Id
    cause: Cause
    shares: Annotated[tuple[Share, ...], Meta(min_length=1, max_length=MAX_PLAYERS)]
    giver: Id = ""
    rule: int = 0
    reverse: bool = False
    against_the_rules: bool = False


class RuleMade(Happened, frozen=True):
    maker: Id
    text: Annotated[str, Meta(min_length=1, max_length=MAX_RULE_TEXT)]
    penalty: Amount
    exempt: Exempt
    round: Id = ""  # The round that earned it, if one did,
    wins: int = 0  # and the streak that it took.


class RuleWaived(Happened, frozen=True):
    maker: Id
    round: Id
    wins: int


class RuleSettled(Happened, frozen=True):
    rule: int
    kept: bool


class RulingShown(Happened, frozen=True):
    facts: RulingFacts


class Ruled(Happened, frozen=True):
    """A ruling as format 1 stored it, in the words that the table was shown."""

    text: Text
    question: Annotated[str, Meta(max_length=16_000)]  # The referee's query string.


class Overruled(Happened, frozen=True):
    ruling: int
    text: Text = ""  # Format 1 repeats the ruling's words here.


class Ended(Happened, frozen=True):
    pass


class Reopened(Happened, frozen=True):
    pass


class Undone(Happened, frozen=True):
    actions: Annotated[tuple[int, ...], Meta(min_length=1)]  # The one named, then those that depended on it.


class Redone(Happened, frozen=True):
    actions: Annotated[tuple[int, ...], Meta(min_length=1)]
    instead_of: tuple[int, ...] = ()  # Later actions taken back to make room.


Event = (
    Started
    | WentOut
    | CameLast
    | Demoted
    | FinishersReordered
    | Redealt
    | DealChosen
    | RevolutionMarked
    | DealerPicked
    | RoundCorrected
    | RoundStruck
    | RoundInserted
    | Joined
    | DealtIn
    | Left
    | Renamed
    | Reseated
    | Reranked
    | SettingsChanged
    | DrinkingSet
    | Drank
    | RuleMade
    | RuleWaived
    | RuleSettled
    | RulingShown
    | Ruled
    | Overruled
    | Ended
    | Reopened
    | Undone
    | Redone
)
AnyRuling = RulingShown | Ruled
MayEndRound = WentOut | CameLast | Demoted | FinishersReordered | Left
InThisRound = (
    WentOut | CameLast | Demoted | FinishersReordered | Redealt | DealChosen | RevolutionMarked | DealtIn | Reranked
)


class Entry(Value, frozen=True):
    """One line of the log: an event, and the tap that caused it."""

    seq: int
    at: Annotated[int, Meta(ge=0, lt=32_000_000_000_000)]  # When it was tapped, in milliseconds since 1970.
    phone: Id
    tap: Id
    event: Event
    who: Id = ""  # The player that the phone said it was.
