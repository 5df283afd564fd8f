"""The three questions. Each lives in a query string, so every ruling has its own link."""

from collections.abc import Iterable
from typing import Annotated, Literal
from urllib.parse import parse_qsl, urlencode

import msgspec
from msgspec import Meta, Struct

from scorekeeper.rules import BadInput
from scorekeeper.rules.cards import MAX_DECKS
from scorekeeper.rules.names import MAX_PLAYERS, MIN_PLAYERS
from scorekeeper.rules.tricks import MAX_TURNS

MAX_UNDER = 2
Id = Annotated[str, Meta(max_length=64)]
Typed = Annotated[str, Meta(max_length=2_000)]
Change = Annotated[str, Meta(max_length=4_000)]  # Room for every rule in words.
Giver = Literal["asshole", "vice-asshole", "vice-president", "president"]


class Asked(Struct, frozen=True, tag_field="ask", omit_defaults=True, forbid_unknown_fields=True):
    """What any question may pin down. In a night, whatever it leaves open is as the night has it now."""

    rules: Id = ""  # A preset,
    set: Annotated[tuple[Change, ...], Meta(max_length=100)] = ()  # and changes to it as KEY=VALUE.
    decks: Annotated[int, Meta(ge=0, le=MAX_DECKS)] = 0
    players: Annotated[int, Meta(ge=MIN_PLAYERS, le=MAX_PLAYERS)] | None = None
    round: Id = ""  # The round that the dispute was in.

    @property
    def ask(self) -> str:
        return str(self.__struct_config__.tag)

    @property
    def fields(self) -> list[tuple[str, str]]:
        """The form fields that read back as this question."""
        fields = []
        for name, held in msgspec.to_builtins(self).items():
            for item in held if isinstance(held, tuple | list) else [held]:
                fields.append((name, str(int(item) if isinstance(item, bool) else item)))
        return fields

    @property
    def query(self) -> str:
        return urlencode(self.fields)


class IsItLegal(Asked, frozen=True, tag="legal"):
    top: Typed = ""
    under: Annotated[int, Meta(ge=0, le=MAX_UNDER)] = 0  # Cards of the top's rank lying directly under it.
    play: Typed = ""
    # As things stand with the top on the pile. Unless it says, a revolution is as the night has it.
    revolution: bool | None = None
    flipped: bool = False
    locked: bool = False  # To the top's suits.


class WhoseTurn(Asked, frozen=True, tag="turn"):
    seats: Annotated[tuple[Id, ...], Meta(max_length=MAX_PLAYERS)] = ()  # Leader first.
    turns: Annotated[tuple[Typed, ...], Meta(max_length=MAX_TURNS)] = ()  # As `judge` takes them, with seats by number.
    play: Typed = ""  # The next turn, while it is being tapped in,
    by: Annotated[int, Meta(ge=0, le=MAX_PLAYERS)] = 0  # and its seat, if it is out of turn.
    revolution: bool | None = None  # At the first turn. Unless it says, as the night has it.
    may_fall: Id = ""  # The President, where one falls. Unless it says, as the night has it.


class WasItFair(Asked, frozen=True, tag="swap"):
    giver: Giver = "asshole"
    who: Id = ""  # The player who held that title in `round`.
    hand: Typed = ""
    whole: bool = False  # Whether the table says that `hand` is all of it.
    gave: Typed = ""


Question = IsItLegal | WhoseTurn | WasItFair
QUESTIONS: dict[str, type[Question]] = {"legal": IsItLegal, "turn": WhoseTurn, "swap": WasItFair}
_IS_LIST = {
    ask: {field.name: isinstance(field.default, tuple) for field in msgspec.structs.fields(kind)}
    for ask, kind in QUESTIONS.items()
}


def read_question(query: str) -> Question:
    """Raises BadInput."""
    return question_from(parse_qsl(query))


def question_from(fields: Iterable[tuple[str, str]]) -> Question:
    """Empty fields, and those of the other questions, are left out. Raises BadInput."""
    given: dict[str, list[str]] = {}
    for name, value in fields:
        if value.strip():
            given.setdefault(name, []).append(value.strip())
    if (ask := given.get("ask", ["legal"])[-1]) not in QUESTIONS:
        raise BadInput("The referee does not know that question.")
    values = {
        name: given[name] if is_list else given[name][-1] for name, is_list in _IS_LIST[ask].items() if name in given
    }
    try:
        return msgspec.convert(values, QUESTIONS[ask], strict=False)
    except msgspec.ValidationError as error:
        raise BadInput(f"Something in that question is missing or out of range: {error}.") from error
