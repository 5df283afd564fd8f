"""Is it legal? One play on one top, or what would beat that top."""

from msgspec.structs import replace

from scorekeeper.rules import BadInput, Settings, SuitsNeeded, Verdict, read_cards
from scorekeeper.rules.beating import answers_worth_knowing
from scorekeeper.rules.cards import Card, Cards, say_play, with_a_suit
from scorekeeper.rules.catalogue import PLAYS
from scorekeeper.rules.effects import as_laid, cards_with_power, is_revolution, with_effects
from scorekeeper.rules.piles import beyond_the_decks, is_upside_down, top_of
from scorekeeper.rules.plays import Play, as_play
from scorekeeper.rules.tricks import Ruling, Trick, Turn, take_turn

from .answers import Answer, Choice, ask_for_a_suit, at_another_table, ruled
from .court import Court, revolution_in
from .findings import PlayFinding, Wording
from .opinions import second_opinions
from .questions import IsItLegal

_STARTED_OR_ENDED = (
    Choice("revolution:on", "Started it", "They started it"),
    Choice("revolution:off", "Ended it", "They ended it"),
)


def is_it_legal(question: IsItLegal, court: Court) -> Answer:
    top, play = read_cards(question.top), read_cards(question.play)
    revolution = revolution_in(question, court)
    if revolution is None:
        asking = Wording("Which way up?", "A revolution is marked. Did the cards on top start it, or end it?")
        return Answer(asking, choices=_STARTED_OR_ENDED)
    if not top and not play:
        how = "Tap the top of the pile, then the play. Leave the top empty for a lead."
        return Answer(Wording("Is it legal?", how), note="A revolution is on: low beats high." if revolution else "")
    try:
        return _rule_on(question, court, top, play)
    except SuitsNeeded as needed:
        if play and needed.plays[0] is play:
            return ask_for_a_suit(play, "in the play", "play")
        return ask_for_a_suit(top, "on top", "top")


def _rule_on(question: IsItLegal, court: Court, top: Cards, play: Cards) -> Answer:
    def lay_the_top(settings: Settings) -> Ruling:
        return _lay(question, court._replace(settings=settings), top)

    def is_legal(settings: Settings) -> bool:
        if not (laid := lay_the_top(settings)).legal:
            raise BadInput(f"That cannot be the top. {laid.verdict.text}")
        return at_another_table(settings, laid.trick, Turn(play)).legal

    laid = lay_the_top(court.settings)
    if not laid.legal:
        opinions = second_opinions(court.settings, (PLAYS,), lambda other: lay_the_top(other).legal, is_refused=True)
        return ruled(laid, replace(PlayFinding.of(laid.verdict), of_the_top=True), top, court, opinions)
    if play:
        ruling = take_turn(court.settings, laid.trick, Turn(play))
        finding = replace(PlayFinding.of(ruling.verdict), cleared_by=laid.verdict.cards if laid.clears else ())
        opinions = second_opinions(court.settings, (PLAYS,), is_legal, is_refused=not ruling.legal)
        found = ruled(ruling, finding, play, court, opinions)
    else:
        found = _what_beats(laid, court)
    if (on_top := top_of(laid.trick.pile)) and cards_with_power(court.settings, on_top, "see-through"):
        return found._replace(note="If that top went on other cards of its size, those are the top.")
    return found


def _lay(question: IsItLegal, court: Court, top: Cards) -> Ruling:
    """The table with this top on it. How it got there is not in question, but it may be no play, or clear the pile."""
    settings, revolution = court.settings, bool(revolution_in(question, court))
    empty = Trick(decks=court.decks, revolution=revolution)
    if not top:
        return Ruling(Verdict("lead"), empty)
    is_flipped = question.flipped and settings.has_power("flip")
    # Cards in a row that are already on the pile must be of one suit, so that is not asked.
    suit = next((card.suit for card in top if card.suit), "s")
    if isinstance(read := as_play(settings, with_a_suit(top, suit), revolution != is_flipped), Verdict):
        return Ruling(read, empty)
    play = Play(read.ranks, top)
    pile = () if play.is_sequence else (Play((play.rank,), (Card(play.rank),)),) * question.under
    if court.decks and (too_many := beyond_the_decks(pile, top, court.decks)):
        return Ruling(too_many, empty)
    before_the_top = revolution != is_revolution(settings, play)
    verdict = with_effects(settings, pile, play, Verdict("lead", play.ranks), before_the_top)
    if verdict.effect("clear"):
        return Ruling(verdict, empty)
    play = as_laid(play, verdict)
    is_locked = question.locked and settings.suit_lock and not play.has_joker
    return Ruling(verdict, empty._replace(pile=(*pile, play._replace(flips=play.flips or is_flipped, locks=is_locked))))


def _what_beats(laid: Ruling, court: Court) -> Answer:
    if clear := laid.verdict.effect("clear"):
        text = " ".join(told for told, _ in laid.verdict.told_effects(court.name, court.marked))
        return Answer(Wording("Nothing to beat", text), clear.rule, ruling=laid)
    trick, top = laid.trick, say_play(laid.verdict.cards)
    weakest = answers_worth_knowing(court.settings, trick.pile, court.decks, trick.revolution)
    is_sequence = trick.pile[-1].is_sequence
    if not weakest:
        text = f"Nothing can go on {top}."
    elif is_sequence and not trick.locked:
        text = "The weakest answer, in any one suit:"
        weakest = [tuple(card._replace(suit=None) for card in cards) for cards in weakest]
    elif is_upside_down(trick.pile, trick.revolution):
        text = "Low beats high. The weakest answer of each size:"
    else:
        text = "The lowest answer of each size:"
    rule = "sequences" if is_sequence else "sets"
    return Answer(Wording(f"What beats {top}?", text), rule, beaten_by=weakest)
