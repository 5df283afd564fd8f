"""The referee's answers to the three questions."""

from collections.abc import Sequence
from typing import NamedTuple

from msgspec.structs import replace

from scorekeeper.rules import BadInput, Settings, SwapRuling, Verdict, judge_swap, lowest_answers, read_cards
from scorekeeper.rules.cards import Card, Cards, say_play
from scorekeeper.rules.catalogue import PLAYS, SWAP, TURNS
from scorekeeper.rules.plays import Play, as_play, beyond_the_decks, effects_of
from scorekeeper.rules.swaps import gives_back, swap_size
from scorekeeper.rules.tricks import Ruling, Trick, Turn, read_turns, take_turn, walk

from .court import Court
from .findings import Finding, PlayFinding, SwapFinding, Wording
from .opinions import Opinion, second_opinions
from .questions import IsItLegal, Question, WasItFair, WhoseTurn


class Answer(NamedTuple):
    wording: Wording
    rule: str = ""  # The rulebook entry that decides it.
    good: bool | None = None  # None until there is a ruling, and while the cards may be only half entered.
    finding: Finding | None = None
    opinions: Sequence[Opinion] = ()
    beaten_by: Sequence[Cards] = ()
    ruling: Ruling | None = None
    trick: Trick | None = None
    swap: SwapRuling | None = None


def answer(question: Question, court: Court) -> Answer:
    """Raises BadInput."""
    match question:
        case IsItLegal():
            return _is_it_legal(question, court)
        case WhoseTurn():
            return _whose_turn(question, court)
        case WasItFair():
            return _was_it_fair(question, court)


def _is_it_legal(question: IsItLegal, court: Court) -> Answer:
    top, play = read_cards(question.top), read_cards(question.play)
    if not top and not play:
        return Answer(
            Wording("Is it legal?", "Tap the top of the pile, then the play. Leave the top empty for a lead.")
        )

    def lay_the_top(settings: Settings) -> Ruling:
        return _lay(settings, top, question.under, court.decks)

    def rule(settings: Settings) -> Ruling:
        if not (laid := lay_the_top(settings)).legal:
            raise BadInput(f"That cannot be the top. {laid.verdict.text}")
        return take_turn(settings, laid.trick, Turn(play))

    laid = lay_the_top(court.settings)
    if not laid.legal:
        opinions = second_opinions(court.settings, (PLAYS,), lambda settings: lay_the_top(settings).legal)
        return _ruled(laid, replace(PlayFinding.of(laid.verdict), of_the_top=True), court, opinions)
    if not play:
        return _what_beats(laid, court)
    ruling = rule(court.settings)
    finding = replace(PlayFinding.of(ruling.verdict), cleared_by=laid.verdict.cards if laid.clears else ())
    opinions = second_opinions(court.settings, (PLAYS,), lambda settings: rule(settings).legal)
    return _ruled(ruling, finding, court, opinions)


def _lay(settings: Settings, top: Cards, under: int, decks: int | None) -> Ruling:
    """The table with this top on it. How it got there is not in question, but it may be no play, or clear the pile."""
    empty = Trick(decks=decks)
    if not top:
        return Ruling(Verdict("lead"), empty)
    if isinstance(play := as_play(settings, top), Verdict):
        return Ruling(play, empty)
    pile = (Play(play.rank, (Card(play.rank),)),) * under
    if decks and (too_many := beyond_the_decks(pile, top, decks)):
        return Ruling(too_many, empty)
    verdict = Verdict("lead", play.ranks, effects=effects_of(settings, pile, play))
    return Ruling(verdict, empty if verdict.effect("clear") else empty._replace(pile=(*pile, play)))


def _what_beats(laid: Ruling, court: Court) -> Answer:
    if clear := laid.verdict.effect("clear"):
        text = " ".join(told for told, _ in laid.verdict.told_effects())
        return Answer(Wording("Nothing to beat", text), clear.rule, ruling=laid)
    lowest = list(lowest_answers(court.settings, laid.trick.pile, court.decks).values())
    top = say_play(laid.verdict.cards)
    text = "The lowest answer of each size:" if lowest else f"Nothing can go on {top}."
    return Answer(Wording(f"What beats {top}?", text), "sets", beaten_by=lowest)


def _ruled(ruling: Ruling, finding: PlayFinding, court: Court, opinions: Sequence[Opinion]) -> Answer:
    wording = finding.worded(court.name)
    return Answer(wording, ruling.verdict.rule, ruling.legal, finding, opinions, ruling=ruling, trick=ruling.trick)


def walked(question: WhoseTurn, court: Court) -> tuple[Trick, list[Turn], list[Ruling]]:
    """The table at the lead, the turns, and the ruling on each up to the first that is illegal."""
    if len(court.seats) < 2:
        raise BadInput("A trick needs players who still hold cards.")
    numbered = {str(number): seat for number, seat in enumerate(court.seats, 1)}
    turns = [turn._replace(player=numbered.get(turn.player or "")) for turn in read_turns(question.turns, [*numbered])]
    start = Trick(court.seats, court.seats[0], court.decks)
    return start, turns, walk(court.settings, start, turns)


def _whose_turn(question: WhoseTurn, court: Court) -> Answer:
    start, turns, rulings = walked(question, court)
    if not rulings:
        how = "Tap the cards, then Play. If someone else led, tap their name."
        return Answer(Wording(f"{court.name(court.seats[0])} leads", how), trick=start)
    *earlier, last = rulings
    before, turn = earlier[-1].trick if earlier else start, turns[len(earlier)]

    def outcome(settings: Settings) -> object:
        ruling = take_turn(settings, before, turn)
        return ruling.legal, ruling.trick.next, ruling.clears, ruling.verdict.effect("demotion")

    finding = replace(PlayFinding.of(last.verdict), went_out=turn.out and last.legal)
    return _ruled(last, finding, court, second_opinions(court.settings, (PLAYS, TURNS), outcome))


def _was_it_fair(question: WasItFair, court: Court) -> Answer:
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
    if swap.fair is None:
        text = f"{wording.text} Tap more cards, or “That is the whole hand”."
        return Answer(wording._replace(text=text), swap.rule)
    # Settings under which the swap is only unproven do not rule the other way.
    opinions = second_opinions(court.settings, (SWAP,), lambda settings: rule(settings).fair is (not swap.fair))
    if len(gave) < size:
        wording = Wording("One card short", "Tap the other card. With none, it is not fair.")
        return Answer(wording, swap.rule, None, finding, opinions, swap=swap)
    return Answer(wording, swap.rule, swap.fair, finding, opinions, swap=swap)


def _ask_for_the_hand(question: WasItFair, court: Court) -> str:
    title = court.settings.ladder.of_giver(question.giver)
    if gives_back(question.giver):
        return f"Tap the bottom of the {title}’s hand as it was dealt, then what they gave."
    return f"Tap the top of the {title}’s hand as it was dealt, then what they gave."
