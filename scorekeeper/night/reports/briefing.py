"""Before this round: the seats, the deal, the swap and the lead, with names."""

from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

from scorekeeper.night.state import Night, Table
from scorekeeper.rules import Settings
from scorekeeper.rules.deal import deal_hands, deck_count, hand_sizes
from scorekeeper.rules.seats import clockwise_from, moves
from scorekeeper.rules.swaps import swap_size
from scorekeeper.rules.titles import GIVERS
from scorekeeper.rules.words import count, listed, number


class Seat(NamedTuple):
    player: str
    name: str
    title: str
    cards: str  # "9", or "8–9" while that is open.
    duty: str  # "crown", "hat" or nothing.


class Gift(NamedTuple):
    """One direction of a swap."""

    giver: str
    size: int
    sentence: str
    to_the_giver: str


class Briefing(NamedTuple):
    seats: tuple[Seat, ...]  # Clockwise.
    direction: str  # "clockwise", "counterclockwise", or nothing while that is open.
    decks: str
    deal_line: str
    swap_line: str
    moves: tuple[str, ...]
    movers: str
    seating: str
    deal: str
    choices: tuple[tuple[str, int], ...]  # The President's options, and how many cards each gives them.
    gifts: tuple[Gift, ...]
    swap_note: str
    chores: str
    lead: str
    leader: str


def brief(night: Night) -> Briefing | None:
    """None while the table is too small to play."""
    if night.is_short_handed:
        return None
    return _brief(night.settings, night.table, tuple(map(night.name, night.table.order)))


@lru_cache(1024)  # A tap seldom changes any of these, and an unchanged briefing needs no rendering.
def _brief(settings: Settings, table: Table, names: tuple[str, ...]) -> Briefing:
    name = dict(zip(table.order, names, strict=True))
    return (_later_round if table.ranked else _first_round)(settings, table, name)


def _first_round(settings: Settings, table: Table, name: dict[str, str]) -> Briefing:
    seats, decks = table.seats(settings), _decks(settings, len(table.order))
    dealer, hands = "", {}
    if settings.first_lead == "dealer":
        dealer = table.first_dealer if table.first_dealer in seats else seats[0]
        hands = deal_hands(settings, seats, dealer)
        deal_line = f"{name[dealer]} deals clockwise, to themselves first."
        lead = swap_line = f"{name[dealer]} leads."
        chores = f"{name[dealer]} clears the pile this round."
    else:
        club = f"{settings.first_lead[0]}♣"
        deal_line = f"Anyone deals: {_either(settings, len(seats))} cards each."
        swap_line = f"The {club} leads."
        if settings.first_lead == "3c":
            lead = f"Whoever holds the {club} leads anything{', before handing out that 3' * settings.drinks}."
        else:
            lead = f"Whoever holds the {club} leads it. If they hold another 4, they may lead anything."
        lead += " The quickest holder goes first." * (deck_count(settings, len(seats)) > 1)
        chores = "Share the job of clearing the pile."
    either = _either(settings, len(seats)).replace(" or ", "–")
    return Briefing(
        seats=tuple(Seat(p, name[p], "", str(hands.get(p, either)), "hat" * (p == dealer)) for p in seats),
        direction="clockwise" * bool(dealer),
        decks=decks,
        deal_line=deal_line,
        swap_line=f"No swap. {swap_line}",
        moves=(),
        movers="",
        seating="Sit anywhere.",
        deal=f"{deal_line if dealer else 'Anyone deals.'} {_hands(settings, len(seats), hands, name)}",
        choices=(),
        gifts=(),
        swap_note="There is no swap until there are titles.",
        chores=chores,
        lead=lead,
        leader=dealer or seats[0],
    )


def _later_round(settings: Settings, table: Table, name: dict[str, str]) -> Briefing:
    order, players = table.order, len(table.order)
    president, asshole = order[0], order[-1]
    seats = clockwise_from(table.seats(settings), president)
    options = {
        "first": deal_hands(settings, seats, president),
        "last": deal_hands(settings, seats, president, True),
    }
    chooses = settings.deal == "president-chooses"
    dealt = table.dealt if chooses else "first"
    if dealt:
        hands, direction = options[dealt], "clockwise" if dealt == "first" else "counterclockwise"
        first = next(iter(hands))
        deal = deal_line = (
            f"{name[asshole]} deals {direction}, {'themselves' if first == asshole else name[first]} first."
        )
    else:
        hands, direction = {}, ""
        deal_line = f"{name[asshole]} deals; {name[president]} picks first or last."
        deal = f"{name[asshole]} deals. Ask {name[president]}: dealt first (clockwise) or last (counterclockwise)?"
    cards = {p: sorted({way[p] for way in ([hands] if hands else options.values())}) for p in seats}
    titles = dict(zip(order, settings.ladder.for_table(players), strict=True))
    duties = {president: "crown", asshole: "hat"}
    moving = moves(table.chairs, order) if table.moves_by_title(settings) else {}
    leader = president if settings.lead == "president" else asshole
    pairs = [
        (order[GIVERS[low]], order[GIVERS[high]], size)
        for low, high in (("asshole", "president"), ("vice-asshole", "vice-president"))
        if (size := swap_size(settings, players, low))
    ]
    gifts = tuple(gift for pair in pairs for gift in _gifts(settings, name, *pair))
    swaps = [f"{name[lower]} and {name[higher]} swap {size}" for lower, higher, size in pairs]
    fetcher = order[-2]
    return Briefing(
        seats=tuple(Seat(p, name[p], titles[p], "–".join(map(str, cards[p])), duties.get(p, "")) for p in seats),
        direction=direction,
        decks=_decks(settings, players),
        deal_line=deal_line,
        swap_line="; ".join(swaps) + "." if swaps else f"No swap. {name[leader]} leads.",
        moves=tuple(f"{name[mover]} takes {name[owner]}’s chair." for mover, owner in moving.items()),
        movers=f"{listed(name[mover] for mover in moving)} move to the seats shown." * bool(moving),
        seating=_seating(table, seats, moving, name),
        deal=f"{deal} {_hands(settings, players, hands, name)}",
        choices=tuple((option, way[president]) for option, way in options.items() if chooses),
        gifts=gifts,
        swap_note=_swap_note(settings, gifts[0].size) if gifts else "Nobody swaps.",
        chores=f"{name[asshole]} wears the hat and clears the pile."
        + f" {name[fetcher]} fetches the drinks, and {name[president]} keeps the party going." * settings.drinks,
        lead=f"{name[leader]} leads.",
        leader=leader,
    )


def _gifts(settings: Settings, name: dict[str, str], lower: str, higher: str, size: int) -> Iterator[Gift]:
    cards = "card" if size == 1 else f"{number(size)} cards"
    back = f"their lowest {cards}" if settings.give_back == "lowest" else f"any {cards}"
    for giver, taker, what in ((lower, higher, f"their best {cards}"), (higher, lower, back)):
        sentence = f"{name[giver]} gives {name[taker]} {what}."
        yield Gift(giver, size, sentence, f"Give {name[taker]} {what.replace('their', 'your')}.")


def _swap_note(settings: Settings, size: int) -> str:
    sets = "Pairs and bigger sets" if size == 1 else "Triples and bigger sets (pairs too, when owing one card)"
    return "Face up, for all to see. " * settings.swap_face_up + f"{sets} are safe." * settings.protect_sets


def _seating(table: Table, seats: tuple[str, ...], moving: dict[str, str], name: dict[str, str]) -> str:
    staying = [name[player] for player in seats if player in table.chairs and player not in moving]
    said = [f"{listed(staying)} {'stays' if len(staying) == 1 else 'stay'} put." if moving else "Nobody moves."]
    said += [
        f"{name[player]} pulls up a chair on {name[seats[at - 1]]}’s left."
        for at, player in enumerate(seats)
        if player not in table.chairs
    ]
    return " ".join(said)


def _decks(settings: Settings, players: int) -> str:
    return count(deck_count(settings, players), "deck") + " with jokers" * (settings.jokers != "none")


def _either(settings: Settings, players: int) -> str:
    return " or ".join(map(str, sorted(set(hand_sizes(settings, players)))))


def _hands(settings: Settings, players: int, hands: dict[str, int], name: dict[str, str]) -> str:
    sizes = hand_sizes(settings, players)
    use, extra = f"Use {_decks(settings, players)}:", sizes.count(sizes[0])
    if extra == players:
        return f"{use} {count(sizes[0], 'card')} each."
    lucky = listed(name[player] for player in list(hands)[:extra]) if hands else f"the first {number(extra)} dealt"
    return f"{use} {sizes[0]} cards for {lucky}, {sizes[-1]} for the rest."
