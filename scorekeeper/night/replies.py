"""What a phone is told about its tap."""

from typing import Literal, NamedTuple

from scorekeeper.rules import BadInput

from .commands import Command


class Fix(NamedTuple):
    """A command that the phone offers in one tap."""

    label: str
    command: Command


class Reply(NamedTuple):
    status: Literal["saved", "same", "refused"]  # "same" is accepted, and changes nothing.
    say: str = ""
    fixes: tuple[Fix, ...] = ()
    worth_saying: bool = True  # Whether `say` tells more than the screen does by changing.
    stored: int = 0  # The entry that the tap is stored as.
    same_as: int = 0  # The entry in which another phone recorded this very event.
    may_fit_later: bool = False  # The phone should keep the tap, and send it again once the night has moved on.
    is_an_objection: bool = False  # Only a person can set it aside, so the phone must not send the tap again.


def same(say: str, *fixes: Fix) -> Reply:
    return Reply("same", say, fixes)


class Refusal(BadInput):
    """The command or event does not fit the night as it stands."""

    def __init__(self, text: str, *fixes: Fix, may_fit_later: bool = False, is_an_objection: bool = False) -> None:
        super().__init__(text)
        self.reply = Reply("refused", text, fixes, may_fit_later=may_fit_later, is_an_objection=is_an_objection)


def refused(error: BadInput) -> Reply:
    return error.reply if isinstance(error, Refusal) else Reply("refused", str(error))
