"""Drinks and marks in words."""

from collections.abc import Callable

from scorekeeper.night.actions.drinks import measure_of, share_of
from scorekeeper.night.events import FOR_EVERYONE, Cause, Drank, Share
from scorekeeper.night.state import Night
from scorekeeper.night.tally import Measure
from scorekeeper.rules.words import count, listed

CAUSES: dict[Cause, str] = {
    "plain": "No cause",
    "pass": "Pass or skip",
    "three": "3s",
    "social": "Social",
    "order": "Order",
    "slow-clear": "Slow clear",
    "broken-rule": "Broken rule",
    "waterfall": "Waterfall",
    "chug": "Chug",
}
UNITS: dict[Measure, str] = {"drinks": "drink", "marks": "mark", "chugs": "chug", "waterfalls": "waterfall"}
_SENTENCES = {
    "plain": "{taken}.",
    "pass": "{taken} for a pass or a skip.",
    "three": "{taken} for a 3.",
    "order": "{taken} on an order.",
    "slow-clear": "{taken} for a slow clear.",
    "broken-rule": "{taken} for breaking a rule.",
    "chug": "{taken} for cheating.",
}
_WITH_A_GIVER = {"three": "{taken} for a 3 from {giver}.", "order": "{taken} on {giver}’s order."}


def say_share(share: Share, cause: Cause = "plain") -> str:
    """Such as "1 drink and 2 marks"."""
    drinks, marks = count(share.drinks, UNITS[measure_of(cause)]), count(share.marks, "mark")
    if share.drinks and share.marks:
        return f"{drinks} and {marks}"
    return drinks if share.drinks else marks


def would_take(night: Night, player: str, amount: int, cause: Cause = "plain") -> str:
    """What a player is really to take, if this penalty is recorded now."""
    return say_share(share_of(night, player, amount), cause)


def tell_penalty(night: Night, event: Drank, name: Callable[[str], str]) -> str:
    told = _with_drinks(event, name) if night.settings.drinks else _without_drinks(event, name)
    return f"{told} Recorded against the rules." if event.against_the_rules else told


def _without_drinks(event: Drank, name: Callable[[str], str]) -> str:
    who, first = listed(name(share.player) for share in event.shares), event.shares[0]
    if event.cause == "broken-rule":
        return f"{who} took {count(first.drinks + first.marks, 'mark')} for breaking a rule."
    return f"A penalty for {who}."


def _with_drinks(event: Drank, name: Callable[[str], str]) -> str:
    if event.cause in FOR_EVERYONE:
        marked = [name(share.player) for share in event.shares if share.marks]
        return (
            f"{call_for_everyone(event)} A mark instead for {listed(marked)}." if marked else call_for_everyone(event)
        )
    taken = listed(f"{name(share.player)} {_took(share, event.cause)}" for share in event.shares)
    if event.giver and event.cause in _WITH_A_GIVER:
        return _WITH_A_GIVER[event.cause].format(taken=taken, giver=name(event.giver))
    return _SENTENCES[event.cause].format(taken=taken)


def _took(share: Share, cause: Cause) -> str:
    return "chugged" if cause == "chug" and share.drinks else f"took {say_share(share, cause)}"


def call_for_everyone(event: Drank) -> str:
    if event.cause == "social":
        return "Social! Everyone drank."
    return "Reverse waterfall!" if event.reverse else "Waterfall!"
