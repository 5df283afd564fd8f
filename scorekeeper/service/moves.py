"""Moving a night from one crew to another, asking for one, and taking either back."""

from scorekeeper.crew.people import matched_by_name
from scorekeeper.night.replies import Refusal
from scorekeeper.store import directory, moves
from scorekeeper.store.directory import Listing
from scorekeeper.store.moves import Move

from .crews import Crews


def ask(crews: Crews, night: Listing, crew: str) -> None:
    _links_after(crews, night, crew, {})  # Nobody is asked to agree to what would be refused.
    with crews.nights.changing_access(night.id) as connection:
        moves.ask(connection, Move(night.id, night.crew_id, crew))


def drop_request(crews: Crews, request: Move) -> None:
    with crews.nights.changing_access(request.night_id) as connection:
        moves.forget(connection, request)


def move(crews: Crews, night: Listing, crew: str) -> None:
    """The night takes its merges along. Moving it to the crew that it came from takes that move back."""
    came_here = Move(night.id, crew, night.crew_id, is_made=True)
    is_going_back = came_here in moves.concerning(crews.database, [crew])
    brought = {} if is_going_back else directory.aliases(crews.database, night.crew_id)
    links = _links_after(crews, night, crew, brought)
    # The screens of both crews' nights name their rule sets, which come and go with the night.
    affected = directory.nights_in(crews.database, [night.crew_id, crew])
    with crews.nights.changing_access(*(each.id for each in affected)) as connection:
        if is_going_back:
            moves.take_back(connection, came_here)
        else:
            moves.make(connection, Move(night.id, night.crew_id, crew))
        directory.set_aliases(connection, crew, links)


def _links_after(crews: Crews, night: Listing, crew: str, brought: dict[str, str]) -> dict[str, str]:
    roster, digest = crews.load(crew).roster, crews.digest(night)
    if any(other.key == digest.key for other in roster.digests):
        raise Refusal("That is a copy of a night that the crew already has.")
    return matched_by_name(roster, [digest], brought)
