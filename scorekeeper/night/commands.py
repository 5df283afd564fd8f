"""What a phone may ask of a night. Each command states what it assumed, and nothing more."""

from typing import Annotated, Literal

from msgspec import Meta, Struct

from .events import Cause, Dealt, Exempt

When = Literal["now", "next"]  # "now" is the table saying that the cards are not dealt.
Number = Annotated[int, Meta(ge=-(10**9), le=10**9)]


class Command(Struct, frozen=True):
    pass


class GoOut(Command, frozen=True):
    round: str  # In any command, `ID+2` is the second round after that one, for a phone that is ahead of the server.
    player: str
    place: Number  # As the phone showed it. It may have missed other finishers, so the real one can be lower down.
    sure: bool = False  # Counts even just after a round has ended.


class ComeLast(Command, frozen=True):
    round: str
    player: str


class Demote(Command, frozen=True):
    round: str
    player: str


class ReorderFinishers(Command, frozen=True):
    round: str
    was: tuple[str, ...] = ()
    order: tuple[str, ...] = ()


class Redeal(Command, frozen=True):
    round: str
    was: tuple[str, ...] = ()  # The finishers that it meant to clear.


class ChooseDeal(Command, frozen=True):
    round: str
    dealt: Dealt


class MarkRevolution(Command, frozen=True):
    round: str
    on: bool = False


class PickDealer(Command, frozen=True):
    player: str


class CorrectRound(Command, frozen=True):
    round: str
    was: tuple[str, ...] = ()
    order: tuple[str, ...] = ()
    shared: tuple[str, ...] = ()  # Those in the order whose places nobody remembers.
    was_shared: tuple[str, ...] = ()


class StrikeRound(Command, frozen=True):
    round: str
    struck: bool = True


class InsertRound(Command, frozen=True):
    before: str
    order: tuple[str, ...] = ()
    shared: tuple[str, ...] = ()


class AddPlayers(Command, frozen=True):
    names: str = ""
    when: When = "next"
    not_drinking: bool = False
    name: str = ""  # In place of `names`: one name, taken whole.


class DealIn(Command, frozen=True):
    round: str


class BringBack(Command, frozen=True):
    player: str
    when: When = "next"
    at_old_position: bool = False


class Leave(Command, frozen=True):
    player: str
    sitting_out: bool = False


class Rename(Command, frozen=True):
    player: str
    name: str = ""


class Reseat(Command, frozen=True):
    order: tuple[str, ...] = ()
    was: tuple[str, ...] = ()


class StayPut(Command, frozen=True):
    round: str


class Rerank(Command, frozen=True):
    order: tuple[str, ...] = ()
    was: tuple[str, ...] = ()


class ChangeSettings(Command, frozen=True):
    changes: tuple[str, ...] = ()  # KEY=VALUE
    was: tuple[str, ...] = ()  # What the form showed. A value left as shown is no change.
    own: tuple[str, ...] = ()  # KEY=VALUE, for each box in which a table may write its own value.
    preset: str = ""  # In place of the rest.


class InventRule(Command, frozen=True):
    rank: str = ""
    power: str = ""
    words: str = ""
    along_with: tuple[str, ...] = ()  # KEY=VALUE, for the other changes that it needs.


class DropRule(Command, frozen=True):
    rule: str  # A power or a table rule, as written.


class SetDrinking(Command, frozen=True):
    player: str
    not_drinking: bool = False
    limit: Number | None = None
    # What the form showed, if it says. A value left as shown is no change.
    was_not_drinking: bool | None = None
    was_limit: Number | None = None


class Drink(Command, frozen=True):
    round: str = ""
    cause: Cause = "plain"
    players: tuple[str, ...] = ()
    amount: Number = 1
    giver: str = ""
    rule: Number = 0
    reverse: bool = False
    anyway: bool = False  # Record it though the rules do not call for it.
    another: bool = False  # Record it though another phone just did.


class MakeRule(Command, frozen=True):
    maker: str
    text: str = ""
    suggestion: str = ""
    penalty: Number = 1
    exempt: Exempt = "nobody"
    round: str = ""
    wins: Number = 0
    anyway: bool = False


class WaiveRule(Command, frozen=True):
    maker: str
    round: str
    wins: Number


class SettleRule(Command, frozen=True):
    rule: Number
    keep: bool = False


class ShowRuling(Command, frozen=True):
    question: str


class Overrule(Command, frozen=True):
    ruling: Number


class End(Command, frozen=True):
    sure: bool = False  # Counts even if play has gone on since it was tapped.


class Reopen(Command, frozen=True):
    pass


class Undo(Command, frozen=True):
    action: Number
    along_with: str = ""  # Identifies the dependent actions that the table agreed to take back too.


class Redo(Command, frozen=True):
    action: Number  # The action taken back, or the undo that took it.
    along_with: str = ""
