"""Reading cards as people write them. Words that could mean two things are refused, never guessed at."""

import re
import unicodedata
from collections.abc import Iterator
from itertools import pairwise
from typing import NamedTuple

from .cards import JOKER, MAX_CARDS, MAX_DECKS, RANKS, SPOKEN, SUITS, Card, Cards, say_set
from .errors import UnreadableCards
from .words import NUMBERS

_RANK_WORDS = {
    **{word: rank for rank, word in SPOKEN.items() if rank != JOKER},
    **{NUMBERS[n]: str(n) for n in range(2, 11)},
    "deuce": "2",
}
_JOKERS = dict.fromkeys(("joker", "*", "🃏"), JOKER)
_SPELLINGS = {**_RANK_WORDS, **_JOKERS, **{rank.lower(): rank for rank in RANKS}, "t": "10"}
_HOW_MANY = {"pair": 2, "triple": 3, **{NUMBERS[n]: n for n in range(2, 11)}, **{str(n): n for n in range(2, 10)}}
_LIKELY_COUNTS = range(2, 9)  # “Ten jack” is two cards to anyone. “Three jack” may not be.

_SUITS = "♠♥♦♣♤♡♢♧"
_SUIT_OF = dict(zip(_SUITS, [*SUITS] * 2, strict=True))
_RANK = "|".join(map(re.escape, sorted(_SPELLINGS, key=len, reverse=True)))
_PHRASE_END = re.compile(r"[,;&+]|\b(?:and|AND|And)\b")
_SYMBOL = re.compile(f" ?([{_SUITS}])")
# A symbol that comes after no card, as in ♠K ♥Q. The symbols of such a phrase could belong to either neighbour.
_STRAY_SYMBOL = re.compile(rf"(?:^|[^\w *🃏]) *[{_SUITS}]")
_PIECE = re.compile(
    rf"[ /.\-{_SUITS}\ufe0e\ufe0f\ufeff]+"
    rf"|(?:\b(?P<many>{'|'.join(_HOW_MANY)})(?: of)? |(?P<one>\b(?:an|one|1|the) ))?(?P<rank>{_RANK})"
    r"(?(many)(?P<plural>['’e]?s)\b|(?:(?: of)? (?P<suit_word>spade|heart|diamond|club)s\b|(?P<suit>[shdc]))?)"
    rf"(?:(?: ?= ?|(?:(?<=joker)|(?<=jokers)) as (?:an? )?)(?P<declared>{_RANK})(?(many)(?:['’e]?s)?)"
    rf"(?![shdc{_SUITS}]))?"
)


class _Piece(NamedTuple):
    """One card as it was typed, or a count with its rank."""

    typed: str
    cards: Cards
    spelling: str  # Of its rank, in lower case.
    is_counted: bool
    has_suit: bool
    is_lone_a: bool  # The letter A as a word of its own.

    @property
    def is_words(self) -> bool:
        return self.is_counted or self.spelling in _RANK_WORDS


def read_cards(text: str) -> Cards:
    """Read `kk`, `K, K`, `10 10`, `TT`, `K♠ Kh`, `two kings`, `a king and a 9`, `joker as 9` or `*=9`."""
    typed = " ".join(unicodedata.normalize("NFKC", text).split())
    phrases = [list(_pieces(phrase.strip())) for phrase in _PHRASE_END.split(typed)]
    in_words = " and " in typed.lower() or any(piece.is_words for phrase in phrases for piece in phrase)
    cards: list[Card] = []
    for phrase in phrases:
        _refuse_doubtful(phrase)
        for piece in _without_articles(phrase, in_words):
            cards += piece.cards
    if len(cards) > MAX_CARDS:
        raise UnreadableCards(typed, f"The limit is {MAX_CARDS} cards, which is {MAX_DECKS} decks.")
    return tuple(cards)


def _pieces(phrase: str) -> Iterator[_Piece]:
    lower = "".join(letter.lower()[0] for letter in phrase)  # One letter each, so that positions match `phrase`.
    at = 0
    while at < len(lower):
        found = _PIECE.match(lower, at)
        if not found or _is_misread(found):
            raise UnreadableCards(phrase[:at].rpartition(" ")[2] + phrase[at:].partition(" ")[0])
        typed, at = phrase[at : found.end()], found.end()
        if not found["rank"]:
            continue
        card, size = Card(_SPELLINGS[found["rank"]], _SPELLINGS.get(found["declared"])), _HOW_MANY.get(found["many"], 1)
        if card.rank != JOKER and size == 1:
            card = card._replace(suit=_suit(found))
        if _could_be_a_spade(found):
            raise UnreadableCards(typed, f"That could be two cards. For a set, write “{say_set(card.rank, size)}”.")
        yield _Piece(
            typed,
            (card,) * size,
            found["rank"],
            is_counted=bool(found["many"] or found["one"]),
            has_suit=bool(found["suit"]) or lower.startswith(tuple(_SUITS), at),
            is_lone_a=found[0] == "a" and f" {lower}".startswith(" a ", found.start()),
        )


def _suit(found: re.Match[str]) -> str | None:
    if spelled := found["suit"] or found["suit_word"]:
        return spelled[0]
    symbol = _SYMBOL.match(found.string, found.end())
    return _SUIT_OF[symbol[1]] if symbol and not _STRAY_SYMBOL.search(found.string) else None


def _is_misread(found: re.Match[str]) -> bool:
    if found["declared"]:
        return _SPELLINGS[found["rank"]] != JOKER or _SPELLINGS[found["declared"]] == JOKER
    # "kings" does not say how many, and must not pass for one king of spades.
    return bool(found["suit"]) and len(found["rank"]) > 2


def _could_be_a_spade(found: re.Match[str]) -> bool:
    """`3 5s` is three 5s, or a 3 and the 5 of spades. `2 2s` is the same two cards either way."""
    return found["plural"] == "s" and found["many"].isdigit() and len(found["rank"]) <= 2 and found[0] != "2 2s"


def _refuse_doubtful(phrase: list[_Piece]) -> None:
    for piece, following in pairwise(phrase):
        if _could_be_a_count(piece, following):
            as_a_set = say_set(following.cards[0].rank, _HOW_MANY[piece.spelling])
            hint = f"For a set, write “{as_a_set}”. For separate cards, put a comma between them."
            raise UnreadableCards(f"{piece.typed} {following.typed}", hint)
        if following.typed == "as" and not piece.has_suit:
            raise UnreadableCards("as", "For a joker, write “joker as 9”. For the ace of spades, write “A♠”.")


def _could_be_a_count(piece: _Piece, following: _Piece) -> bool:
    """As in `two king`, `three 5` and `2 king`, but not `five five` or `8 joker`."""
    if piece.typed.lower() not in _HOW_MANY or _HOW_MANY[piece.spelling] not in _LIKELY_COUNTS:
        return False
    if piece.is_words:
        return following.spelling != piece.spelling
    return following.spelling in _RANK_WORDS and not following.is_counted


def _without_articles(phrase: list[_Piece], in_words: bool) -> list[_Piece]:
    """The letter A is an ace among `A K 9`, and no card at all in `a king and a 9`."""
    in_twos = len(phrase) % 2 == 0 and all(piece.is_lone_a for piece in phrase[::2])
    kept = [piece for piece, following in pairwise(phrase) if not _is_article(piece, following, in_words, in_twos)]
    return kept + phrase[-1:]


def _is_article(piece: _Piece, following: _Piece, in_words: bool, in_twos: bool) -> bool:
    """`in_twos` says that the phrase has an A before every card, as it would if they were all articles."""
    if not piece.is_lone_a:
        return False
    if following.is_counted:
        return following.typed.lower().startswith(("pair", "triple"))
    if following.is_words:
        return True
    is_small, is_joker = piece.typed == "a", following.spelling == "joker"
    reads_as_english = is_small and (following.spelling.isdigit() or following.typed.isupper() or is_joker)
    if reads_as_english and (in_words or (in_twos and is_joker)):
        return True
    if (is_small and in_words) or (in_twos and (reads_as_english or is_joker)):
        hint = f"For one card, write “{following.typed}”. With an ace, write “ace, {following.typed}”."
        raise UnreadableCards(f"{piece.typed} {following.typed}", hint)
    return False
