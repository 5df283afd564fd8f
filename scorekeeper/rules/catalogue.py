"""Every setting, declared once: its type, its sentences and its default."""

from typing import Annotated, Literal, NamedTuple, get_type_hints

from .cards import MAX_DECKS, RANKS, Ranks
from .declarations import (
    Finish,
    FinishLine,
    FirstLead,
    Pack,
    Points,
    Powers,
    Scoring,
    Setting,
    TableRules,
    Titles,
    YesNo,
)
from .powers import Power
from .table_rules import TableRule
from .words import capital, count, number

PLAYS, TURNS, DEAL, SWAP, NIGHT = "Plays", "Turns", "The deal", "The swap", "The night"


class Values(NamedTuple):
    """The form, the rulebook and `--set` all follow from these. The defaults are the `standard` preset."""

    ranks: Annotated[
        Ranks,
        Pack(PLAYS, "Which cards, in what order?", " ".join(RANKS), "2 3 4 5 6 7 8 9 10 J Q K A", "7 8 9 10 J Q K A"),
    ] = RANKS
    sets: Annotated[
        Literal["same", "bigger-not-lower", "bigger-wins"],
        Setting(
            PLAYS,
            "What beats a set?",
            {
                "same": "Answer with the same number of cards. A lower rank never wins.",
                "bigger-not-lower": "Answer with at least as many cards. A lower rank never wins.",
                "bigger-wins": "Any bigger set wins. At the same size, a lower rank never does.",
            },
        ),
    ] = "same"
    equal: Annotated[
        bool,
        YesNo(
            PLAYS,
            "May a play equal the top?",
            "A play may equal the top in rank and size.",
            "A play of the same rank and size as the top is not allowed.",
        ),
    ] = False
    twos: Annotated[
        Literal["clear", "contest", "high"],
        Setting(
            PLAYS,
            "What do 2s do?",
            {
                "clear": "A single 2 is enough to beat anything. 2s clear the pile, and the same player leads.",
                "contest": "2s beat anything else and stay on the pile, where only as many 2s or more can answer.",
                "high": "2s are ordinary: they win only by their rank.",
            },
        ),
    ] = "high"
    jokers: Annotated[
        Literal["none", "wild", "wild-twos", "high", "wild-high"],
        Setting(
            PLAYS,
            "Are there jokers?",
            {
                "none": "There are no jokers.",
                "wild": "Jokers are wild, but never 2s. Alone they are the best other rank, unless called.",
                "wild-twos": "Jokers are wild, 2s included. Alone they are the highest rank, unless called.",
                "high": "Jokers are a rank of their own above every other, and mix with nothing.",
                "wild-high": "Jokers are wild with other cards. Alone they beat every rank.",
            },
        ),
    ] = "none"
    social: Annotated[
        bool,
        YesNo(
            PLAYS,
            "Does four of a rank clear the pile?",
            "Four or more of a rank in a row, from one player or several, are a social: the pile clears and the same "
            "player leads.",
            "Four of a rank in a row do not clear the pile.",
        ),
    ] = False
    complete_four: Annotated[
        bool,
        YesNo(
            PLAYS,
            "May anyone jump in to complete four?",
            "A match that completes four is legal at any size, even out of turn.",
            "A play that completes four follows the usual rules.",
        ),
    ] = False
    powers: Annotated[tuple[Power, ...], Powers(PLAYS, "Do any cards have powers?", "none", "8:clear")] = ()
    sequences: Annotated[
        bool,
        YesNo(
            PLAYS,
            "May you play sequences?",
            "Three or more cards in a row of one suit are a sequence. It goes only on a weaker one of its length.",
            "Cards in a row are not a play.",
        ),
    ] = False
    powers_in_sequences: Annotated[
        bool,
        YesNo(
            PLAYS,
            "Do powers work in a sequence?",
            "A card in a sequence uses its power.",
            "A card in a sequence has no power.",
        ),
    ] = False
    revolution: Annotated[
        bool,
        YesNo(
            PLAYS,
            "Is there revolution?",
            "A set of four or more is a revolution: low beats high until the next one, or the end of the round.",
            "There is no revolution.",
        ),
    ] = False
    suit_lock: Annotated[
        bool,
        YesNo(
            PLAYS,
            "Do suits lock a trick?",
            "After two plays running in the same suits, only those suits may follow until the pile clears.",
            "Any suit may follow any other.",
        ),
    ] = False
    spade_three: Annotated[
        bool,
        YesNo(
            PLAYS,
            "Does the 3♠ beat a joker?",
            "The 3♠ beats a lone joker and clears the pile.",
            "The 3♠ is like any other 3.",
        ),
    ] = False
    skip: Annotated[
        Literal["none", "one", "per-card"],
        Setting(
            TURNS,
            "Does a match skip anyone?",
            {
                "none": "A match skips nobody.",
                "one": "A match skips the next player.",
                "per-card": "A match skips as many players as it has cards.",
            },
        ),
    ] = "none"
    twos_out_of_turn: Annotated[
        bool,
        YesNo(
            TURNS,
            "May 2s come out of turn?",
            "2s may be played out of turn.",
            "2s wait their turn like any card.",
        ),
    ] = False
    pass_locks_out: Annotated[
        bool,
        YesNo(
            TURNS,
            "Does passing lock you out?",
            "A player who passes takes no turn until the pile clears.",
            "A player who passes may play when the turn comes round again.",
        ),
    ] = False
    finish_on_two: Annotated[
        Literal["fine", "last"],
        Setting(
            TURNS,
            "May you finish on a 2?",
            {"fine": "Finishing on 2s is fine.", "last": "A player whose final play is 2s is demoted."},
        ),
    ] = "fine"
    foul_finish: Annotated[
        bool,
        YesNo(
            TURNS,
            "Is finishing on a strong card a foul?",
            "Going out on a joker, the strongest rank, a card that clears or a 3♠ on a joker is a foul, and demotes.",
            "Going out on a strong card is no foul.",
        ),
    ] = False
    give_twos: Annotated[
        bool,
        YesNo(
            TURNS,
            "May you give away your last 2s?",
            "A player holding only 2s may hand them to any live players, split as they like, and is then out. They "
            "do it before the next card is played, or wait for their next turn.",
            "2s must be played, not given away.",
        ),
    ] = False
    first_lead: Annotated[str, FirstLead(DEAL, "Who leads round 1?", "dealer", "4c", "3c", "3d", "qh", "7d")] = "3c"
    lead: Annotated[
        Literal["president", "asshole"],
        Setting(
            DEAL,
            "Who leads later rounds?",
            {
                "president": "After round 1, the {t.president} leads.",
                "asshole": "After round 1, the {t.asshole} leads.",
            },
        ),
    ] = "president"
    seats: Annotated[
        Literal["move", "stay"],
        Setting(
            DEAL,
            "Do people change seats?",
            {
                "move": "Everyone sits clockwise by title, from whichever chair the {t.president} picks.",
                "stay": "Everyone stays in their seat all night.",
            },
        ),
    ] = "move"
    deal: Annotated[
        Literal["clockwise", "president-chooses"],
        Setting(
            DEAL,
            "Which way is the deal?",
            {
                "clockwise": "The {t.asshole} deals clockwise, starting with the {t.president}.",
                "president-chooses": "The {t.president} chooses to be dealt first (clockwise, starting with them) or "
                "last (counterclockwise, starting on their right).",
            },
        ),
    ] = "clockwise"
    decks: Annotated[
        Literal["small-hands", "per-five", "1", "2", "3", "4", "5", "6", "7", "8"],
        Setting(
            DEAL,
            "How many decks?",
            {
                "small-hands": "One deck up to 7 players, then enough for 8 cards each.",
                "per-five": "One deck for every five players, rounded up.",
                **{str(n): f"Always {count(n, 'deck')}." for n in range(1, MAX_DECKS + 1)},
            },
        ),
    ] = "small-hands"
    hands: Annotated[
        Literal["uneven", "equal"],
        Setting(
            DEAL,
            "Are the hands equal?",
            {
                "uneven": "Every card is dealt, so some hands may have one more.",
                "equal": "Everyone gets the same number of cards, and the spare ones are set aside.",
            },
        ),
    ] = "uneven"
    swap: Annotated[
        Literal["none", "one", "two", "two-from-six"],
        Setting(
            SWAP,
            "How many cards are swapped?",
            {
                "none": "Nobody swaps cards.",
                "one": "The {t.asshole} and the {t.president} swap one card.",
                "two": "The {t.asshole} and the {t.president} swap two cards.",
                "two-from-six": "The {t.asshole} and the {t.president} swap one card, or two from six players up.",
            },
        ),
    ] = "one"
    vice_swap: Annotated[
        Literal["none", "4", "5", "6"],
        Setting(
            SWAP,
            "Do the next two swap as well?",
            {
                "none": "The {t.vice_asshole} and the {t.vice_president} swap nothing.",
                **{
                    str(
                        n
                    ): f"From {number(n)} players up, the {{t.vice_asshole}} and the {{t.vice_president}} swap one."
                    for n in (4, 5, 6)
                },
            },
        ),
    ] = "none"
    give_back: Annotated[
        Literal["lowest", "any"],
        Setting(
            SWAP,
            "What does the higher player give?",
            {"lowest": "The higher player gives their lowest cards.", "any": "The higher player gives any cards."},
        ),
    ] = "any"
    protect_sets: Annotated[
        bool,
        YesNo(
            SWAP,
            "Are sets safe from the swap?",
            "The lower player first sets aside pairs and bigger sets (triples and bigger when owing two), then "
            "owes the best of the rest.",
            "The lower player owes their best cards, even out of a set.",
        ),
    ] = False
    swap_face_up: Annotated[
        bool,
        YesNo(
            SWAP, "Is the swap face up?", "Cards are swapped face up, for all to see.", "Cards are swapped face down."
        ),
    ] = False
    cheat: Annotated[
        Literal["demote", "chug"],
        Setting(
            SWAP,
            "What happens to a cheat?",
            {
                "demote": "A player caught cheating in the swap is demoted.",
                "chug": "A player caught cheating in the swap chugs a whole 12 oz beer and keeps their place.",
            },
        ),
    ] = "demote"
    points: Annotated[Scoring, Points(NIGHT, "How are points scored?", "places", "2-1-0", "6-4-2-0", "30-20-10-0")] = (
        2,
        1,
        0,
    )
    finish: Annotated[
        Finish | None, FinishLine(NIGHT, "Is there a finish line?", "none", "3-rounds", "10-rounds", "20-points")
    ] = None
    fall: Annotated[
        bool,
        YesNo(
            NIGHT,
            "Can the top player fall?",
            "Once somebody else is first out, the {t.president} stops playing and comes last.",
            "The {t.president} plays on when somebody else is first out.",
        ),
    ] = False
    record: Annotated[
        Literal["all", "ends"],
        Setting(
            NIGHT,
            "Which places are recorded?",
            {
                "all": "Every place is recorded.",
                "ends": "Only first and last are recorded, and everyone else shares the places between.",
            },
        ),
    ] = "all"
    streak_rule: Annotated[
        Literal["none", "2", "3", "4", "5", "6", "7", "8", "9"],
        Setting(
            NIGHT,
            "Does a streak earn a new rule?",
            {
                "none": "A streak earns only glory.",
                **{str(n): f"{capital(number(n))} wins in a row earn the right to make a rule." for n in range(2, 10)},
            },
        ),
    ] = "none"
    drinks: Annotated[bool, YesNo(NIGHT, "Drinks?", "Penalties are drinks.", "The only penalties are marks.")] = False
    titles: Annotated[
        str,
        Titles(
            NIGHT,
            "Which titles?",
            {
                "classic": "Classic (rude)",
                "87c": "87C (ruder)",
                "clean": "Clean: President to Scum",
                "mob": "Mob: Don to Rat",
                "military": "Military: General to Recruit",
                "empire": "Empire: Emperor to Serf",
                "daifugo": "Japanese: Daifugō to Daihinmin",
                "tycoon": "Tycoon to Beggar",
                "french": "French (rude)",
                "german": "German (rude)",
            },
        ),
    ] = "clean"
    table_rules: Annotated[tuple[TableRule, ...], TableRules(NIGHT, "Any rules in your own words?", "none")] = ()

    def has_power(self, does: str) -> bool:
        return any(power.does == does for power in self.powers)


# By key, as people write it.
CATALOGUE: dict[str, Setting] = {
    field.replace("_", "-"): declared.__metadata__[0]
    for field, declared in get_type_hints(Values, include_extras=True).items()
}
