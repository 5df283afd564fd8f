"""Before this round: the seats, the deal, the swap and the lead, with names."""

from functools import lru_cache
from typing import Literal, NamedTuple

from scorekeeper.night.events import Dealt
from scorekeeper.night.limits import BUSY_TABLES
from scorekeeper.night.state import Finish, Night, titles_for
from scorekeeper.rules import Settings
from scorekeeper.rules.deal import deal_hands, deck_count, hand_sizes, spare_cards
from scorekeeper.rules.declarations import first_card
from scorekeeper.rules.seats import clockwise_from, moves
from scorekeeper.rules.swaps import swap_size
from scorekeeper.rules.titles import GIVERS
from scorekeeper.rules.words import capital, count, listed, number

Direction = Literal["", "clockwise", "counterclockwise"]


class Seat(NamedTuple):
    player: str
    name: str
    title: str
    cards: str  # "9", or "8–9" while that is open.
    duty: Literal["", "crown", "hat"]


class Gift(NamedTuple):
    """One direction of a swap."""

    giver: str
    size: int
    sentence: str
    to_the_giver: str


class Swap(NamedTuple):
    """Between two positions. Where a position is a shared place, nobody is known to hold it and its player is empty."""

    lower: str
    higher: str
    lower_name: str
    higher_name: str
    size: int


class Briefing(NamedTuple):
    seats: tuple[Seat, ...]  # Clockwise.
    direction: Direction  # Nothing while that is open.
    decks: str
    deal_line: str
    swap_line: str
    moves: tuple[str, ...]
    movers: str
    seating: str
    deal: str
    choices: tuple[tuple[str, int], ...]  # The President's options, and how many cards each gives them.
    swaps: tuple[Swap, ...]
    gifts: tuple[Gift, ...]
    swap_note: str
    chores: str
    lead: str
    leader: str


class _Table(NamedTuple):
    """All that a briefing depends on."""

    settings: Settings
    order: tuple[str, ...]
    names: tuple[str, ...]
    shared: tuple[str, ...]
    chairs: tuple[str, ...]
    seats: tuple[str, ...]
    demoted: tuple[str, ...]
    first_dealer: str
    dealt: Dealt

    def name(self, player: str) -> str:
        return self.names[self.order.index(player)]

    def holder(self, giver: str) -> str:
        """Who is known to hold a position such as `vice-asshole`, if anyone is."""
        player = self.order[GIVERS[giver]]
        return "" if player in self.shared else player

    def called(self, giver: str) -> str:
        """The holder's name, or the title where the place is shared."""
        player = self.holder(giver)
        return self.name(player) if player else f"the {self.settings.ladder.of_giver(giver)}"

    def leader(self, due: str) -> str:
        """A demoted player has stopped playing, so the next one clockwise leads."""
        return next((seat for seat in clockwise_from(self.seats, due) if seat not in self.demoted), due)


def brief(night: Night) -> Briefing | None:
    """None while the table is too small to play."""
    if night.is_short_handed:
        return None
    lineup, current, names = night.lineup, night.current, tuple(map(night.name, night.order))
    table = _Table(
        night.settings,
        lineup.order,
        names,
        lineup.shared,
        lineup.chairs,
        night.seats,
        current.demoted,
        night.first_dealer,
        current.dealt,
    )
    return _later_round(table) if lineup.ranked else _first_round(table)


@lru_cache(BUSY_TABLES)  # A tap seldom changes the table, and an unchanged briefing needs no rendering.
def _first_round(table: _Table) -> Briefing:
    settings, seats, name = table.settings, table.seats, table.name
    sizes = [str(size) for size in sorted(set(hand_sizes(settings, len(seats))))]
    if settings.first_lead == "dealer":
        dealer = table.first_dealer if table.first_dealer in seats else seats[0]
        hands, leader = deal_hands(settings, seats, dealer), table.leader(dealer)
        deal = deal_line = f"{name(dealer)} deals clockwise, to themselves first."
        lead = lead_line = f"{name(leader)} leads."
        chores = f"{name(dealer)} clears the pile this round."
    else:
        dealer, hands, leader = "", {}, table.leader(seats[0])
        deal, deal_line = "Anyone deals.", f"Anyone deals: {' or '.join(sizes)} cards each."
        lead_line, lead = _led_by_a_card(settings, len(seats))
        chores = "Share the job of clearing the pile."
    return Briefing(
        seats=tuple(
            Seat(player, name(player), "", str(hands.get(player, "–".join(sizes))), "hat" if player == dealer else "")
            for player in seats
        ),
        direction="clockwise" if dealer else "",
        decks=_decks(settings, len(seats)),
        deal_line=deal_line,
        swap_line=f"No swap. {lead_line}",
        moves=(),
        movers="",
        seating="Sit anywhere.",
        deal=f"{deal} {_hands(table, hands)}",
        choices=(),
        swaps=(),
        gifts=(),
        swap_note="There is no swap until there are titles.",
        chores=chores,
        lead=lead,
        leader=leader,
    )


def _led_by_a_card(settings: Settings, players: int) -> tuple[str, str]:
    """In a few words, and in full."""
    card = first_card(settings.first_lead)
    if settings.first_lead == "4c":
        lead = f"Whoever holds the {card} leads it. If they hold another 4, they may lead anything."
    elif settings.drinks and card and card.rank == "3":
        lead = f"Whoever holds the {card} leads anything, before handing out that 3."
    else:
        lead = f"Whoever holds the {card} leads anything."
    if spare_cards(settings, players):
        lead = f"{lead} If it was set aside, the player dealt first leads."
    if deck_count(settings, players) > 1:
        lead = f"{lead} The quickest holder goes first."
    return f"The {card} leads.", lead


@lru_cache(BUSY_TABLES)
def _later_round(table: _Table) -> Briefing:
    settings, order, name = table.settings, table.order, table.name
    seats = clockwise_from(table.seats, order[0])
    ways = {"first": deal_hands(settings, seats, order[0]), "last": deal_hands(settings, seats, order[0], True)}
    chooses = settings.deal == "president-chooses"
    dealt = table.dealt if chooses else "first"
    hands = ways.get(dealt, {})
    direction, deal_line, deal = _the_deal(table, dealt, hands)
    cards = {player: sorted({way[player] for way in ([hands] if hands else ways.values())}) for player in seats}
    titles = titles_for(settings, Finish(order, table.shared))
    moving, swaps = moves(table.chairs, table.seats), _swaps(table)
    leader = table.leader(order[GIVERS[settings.lead]])
    lead = f"{name(leader)} leads."
    if leader in table.shared and not table.demoted:
        lead = f"{capital(table.called(settings.lead))} leads."
    swap_line = "; ".join(f"{swap.lower_name} and {swap.higher_name} swap {swap.size}" for swap in swaps)
    return Briefing(
        seats=tuple(Seat(p, name(p), titles[p], "–".join(map(str, cards[p])), _duty(table, p)) for p in seats),
        direction=direction,
        decks=_decks(settings, len(order)),
        deal_line=deal_line,
        swap_line=f"{swap_line}." if swaps else f"No swap. {lead}",
        moves=tuple(f"{name(mover)} takes {name(owner)}’s chair." for mover, owner in moving.items()),
        movers=f"{len(moving)} people move to the seats shown." if moving else "",
        seating=_seating(table, seats, moving),
        deal=f"{deal} {_hands(table, hands)}",
        choices=tuple((option, way[order[0]]) for option, way in ways.items()) if chooses else (),
        swaps=swaps,
        gifts=tuple(gift for swap in swaps for gift in _gifts(settings, swap)),
        swap_note=_swap_note(settings, swaps),
        chores=_chores(table),
        lead=lead,
        leader=leader,
    )


def _duty(table: _Table, player: str) -> Literal["", "crown", "hat"]:
    if player == table.holder("president"):
        return "crown"
    return "hat" if player == table.holder("asshole") else ""


def _the_deal(table: _Table, dealt: str, hands: dict[str, int]) -> tuple[Direction, str, str]:
    """Its direction, a line, and the same in full."""
    dealer, president = _subject(table, "asshole"), table.called("president")
    if not dealt:
        question = f"{dealer} deals. Ask {president}: dealt first (clockwise) or last (counterclockwise)?"
        return "", f"{dealer} deals; {president} picks first or last.", question
    direction: Direction = "clockwise" if dealt == "first" else "counterclockwise"
    first = next(iter(hands))
    if first == table.order[-1]:
        line = f"{dealer} deals {direction}, themselves first."
    else:
        line = f"{dealer} deals {direction}, {president if first == table.order[0] else table.name(first)} first."
    return direction, line, line


def _subject(table: _Table, giver: str) -> str:
    """For the start of a sentence. A name stays as it was typed."""
    return table.called(giver) if table.holder(giver) else capital(table.called(giver))


def _swaps(table: _Table) -> tuple[Swap, ...]:
    return tuple(
        Swap(table.holder(low), table.holder(high), table.called(low), table.called(high), size)
        for low, high in (("asshole", "president"), ("vice-asshole", "vice-president"))
        if (size := swap_size(table.settings, len(table.order), low))
    )


def _gifts(settings: Settings, swap: Swap) -> list[Gift]:
    def gift(giver: str, giver_name: str, taker_name: str, theirs: str, yours: str) -> Gift:
        subject = giver_name if giver else capital(giver_name)
        return Gift(giver, swap.size, f"{subject} gives {taker_name} {theirs}.", f"Give {taker_name} {yours}.")

    cards = "card" if swap.size == 1 else f"{number(swap.size)} cards"
    up = gift(swap.lower, swap.lower_name, swap.higher_name, f"their best {cards}", f"your best {cards}")
    if settings.give_back == "lowest":
        back = f"their lowest {cards}", f"your lowest {cards}"
    else:
        back = f"any {cards}", f"any {cards}"
    return [up, gift(swap.higher, swap.higher_name, swap.lower_name, *back)]


def _swap_note(settings: Settings, swaps: tuple[Swap, ...]) -> str:
    if not swaps:
        return "Nobody swaps."
    said = []
    if settings.swap_face_up:
        said.append("Face up, for all to see.")
    if settings.protect_sets and swaps[0].size == 1:
        said.append("Pairs and bigger sets are safe.")
    elif settings.protect_sets:
        said.append("Triples and bigger sets (pairs too, when owing one card) are safe.")
    return " ".join(said)


def _chores(table: _Table) -> str:
    hat = f"{_subject(table, 'asshole')} wears the hat and clears the pile."
    if not table.settings.drinks:
        return hat
    fetcher, president = _subject(table, "vice-asshole"), table.called("president")
    return f"{hat} {fetcher} fetches the drinks, and {president} keeps the party going."


def _seating(table: _Table, seats: tuple[str, ...], moving: dict[str, str]) -> str:
    staying = [table.name(player) for player in seats if player in table.chairs and player not in moving]
    if not moving:
        said = ["Nobody moves."]
    elif len(staying) == 1:
        said = [f"{staying[0]} stays put."]
    else:
        said = [f"{listed(staying)} stay put."]
    for at, player in enumerate(seats):
        if player not in table.chairs:
            said.append(f"{table.name(player)} pulls up a chair on {table.name(seats[at - 1])}’s left.")
    return " ".join(said)


def _decks(settings: Settings, players: int) -> str:
    decks = count(deck_count(settings, players), "deck")
    return decks if settings.jokers == "none" else f"{decks} with jokers"


def _hands(table: _Table, hands: dict[str, int]) -> str:
    players = len(table.order)
    sizes = hand_sizes(table.settings, players)
    use, extra = f"Use {_decks(table.settings, players)}:", sizes.count(sizes[0])
    if spare := spare_cards(table.settings, players):
        aside = "Set the spare card aside." if spare == 1 else f"Set the {spare} spare cards aside."
        return f"{use} {count(sizes[0], 'card')} each. {aside}"
    if extra == players:
        return f"{use} {count(sizes[0], 'card')} each."
    lucky = listed(map(table.name, list(hands)[:extra])) if hands else f"the first {number(extra)} dealt"
    return f"{use} {sizes[0]} cards for {lucky}, {sizes[-1]} for the rest."


def grounds_for_demotion(settings: Settings) -> str:
    grounds = []
    if settings.cheat == "demote" and settings.swap != "none":
        grounds.append("For cheating in the swap.")
    if settings.finish_on_two == "last":
        grounds.append("For finishing on 2s.")
    if settings.foul_finish:
        grounds.append("For a foul finish.")
    return " ".join(grounds) or "No house rule here calls for it, so it is the table’s own call."
