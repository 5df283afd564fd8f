"""Going round the table, and who moves where so that the table sits in pecking order."""

from collections import Counter


def clockwise_from(seats: tuple[str, ...], player: str) -> tuple[str, ...]:
    at = seats.index(player)
    return seats[at:] + seats[:at]


def moves(chairs: tuple[str, ...], order: tuple[str, ...]) -> dict[str, str]:
    """Whose chair each mover takes, in the arrangement that leaves the most people where they are.

    A leaver's chair is taken away and a newcomer brings their own, so neither makes anybody move. Among equally good
    arrangements, the highest title keeps their chair.
    """
    sitting = [player for player in chairs if player in order]
    ranked = [player for player in order if player in chairs]
    if not ranked:
        return {}
    turns = Counter((sitting.index(player) - position) % len(ranked) for position, player in enumerate(ranked))
    turn = turns.most_common(1)[0][0]
    taken = zip(ranked, sitting[turn:] + sitting[:turn], strict=True)
    return {player: owner for player, owner in taken if player != owner}
