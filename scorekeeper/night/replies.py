"""The answers to a command other than a new event."""

from typing import NamedTuple

from scorekeeper.rules import BadInput

from .commands import Command


class Fix(NamedTuple):
    """A command that the phone offers in one tap."""

    label: str
    command: Command


class Refusal(BadInput):
    """The command or event does not fit the night as it stands."""

    def __init__(self, text: str, *fixes: Fix) -> None:
        super().__init__(text)
        self.fixes = fixes


class NightEnded(Refusal):
    """The command may well fit once the night is reopened, so its phone keeps it."""


class AlreadySo(NamedTuple):
    """The tap is accepted and changes nothing."""

    text: str
    fixes: tuple[Fix, ...] = ()
    same_as: int = 0  # The entry in which another phone recorded this very event.
    place_unused: bool = False  # The tap took no place, so this phone's later taps each move up one.
