"""Was the swap fair?"""

from scorekeeper.rules import Settings, SwapRuling, judge_swap, read_cards
from scorekeeper.rules.catalogue import SWAP
from scorekeeper.rules.swaps import gives_back, swap_size

from .answers import Answer
from .court import Court
from .findings import SwapFinding, Wording
from .opinions import second_opinions
from .questions import WasItFair


def was_it_fair(question: WasItFair, court: Court) -> Answer:
    if (swapped := court.swaps.get(court.round)) and swapped.givers is None:
        return Answer(Wording("No swap yet", "Nobody swaps cards until a round has given out the titles."))
    hand, gave = read_cards(question.hand), read_cards(question.gave)
    size = swap_size(court.settings, court.players, question.giver)
    if size and (not hand or max(len(hand), len(gave)) < size):
        return Answer(Wording("Was the swap fair?", _ask_for_the_hand(question, court)))

    def rule(settings: Settings) -> SwapRuling:
        given = question.gave if gave else None
        return judge_swap(
            settings, court.players, question.hand, question.giver, given, whole=question.whole, decks=court.decks
        )

    swap = rule(court.settings)
    if swap.reason is None:
        return Answer(Wording("What is owed", swap.text), swap.rule, swap=swap)
    finding = SwapFinding.of(swap, swap.reason)
    wording = finding.worded(court.name)
    if (giver := court.giver(question)) and swapped:
        wording = wording._replace(text=f"{court.name(giver)}’s swap in round {swapped.number}: {wording.text}")
    if swap.fair is None:
        text = f"{wording.text} Tap more cards, or “That is the whole hand”."
        return Answer(wording._replace(text=text), swap.rule)
    # Settings under which the swap is only unproven do not rule the other way.
    opinions = second_opinions(court.settings, (SWAP,), lambda settings: rule(settings).fair is (not swap.fair))
    if len(gave) < size:
        wording = Wording("One card short", "Tap the other card that was given. If there was none, it is not fair.")
        return Answer(wording, swap.rule, None, finding, opinions, swap=swap)
    return Answer(wording, swap.rule, swap.fair, finding, opinions, swap=swap)


def _ask_for_the_hand(question: WasItFair, court: Court) -> str:
    whose = f"the {court.settings.ladder.of_giver(question.giver)}’s"
    if giver := court.giver(question):
        whose = f"{court.name(giver)}’s"
    if gives_back(question.giver):
        return f"Tap the bottom of {whose} hand as it was dealt, then what they gave."
    return f"Tap the top of {whose} hand as it was dealt, then what they gave."
