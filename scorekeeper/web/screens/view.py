"""What a night's screen is, and rendering one once per change and audience."""

from collections.abc import Callable
from contextlib import AbstractContextManager
from dataclasses import dataclass
from typing import Any, Literal, NamedTuple

import msgspec
from werkzeug.datastructures import ImmutableMultiDict, MultiDict

from scorekeeper.night.ledger import Ledger
from scorekeeper.night.reports.looks import looks
from scorekeeper.night.state import Night
from scorekeeper.store.access import Role
from scorekeeper.web.access.gate import Visit
from scorekeeper.web.addressing import within_night
from scorekeeper.web.services import Services

Context = dict[str, Any]
NOTHING: MultiDict[str, str] = ImmutableMultiDict()


class View(NamedTuple):
    """All that a screen is drawn from. It holds nothing personal, so one rendering serves a whole audience."""

    app: Services
    visit: Visit
    root: str
    args: MultiDict[str, str] = NOTHING

    @property
    def ledger(self) -> Ledger:
        return self.visit.ledger

    @property
    def night(self) -> Night:
        return self.visit.ledger.night

    @property
    def url(self) -> str:
        return f"{self.root}/n/{self.visit.night_id}"

    @property
    def may_record(self) -> bool:
        return self.visit.may_record and not self.night.ended

    def addressed(self) -> AbstractContextManager[None]:
        return within_night(self.app.flask, self.root, self.visit.night_id)

    def at(self, ledger: Ledger) -> "View":
        return self._replace(visit=self.visit._replace(ledger=ledger))

    def number(self, name: str, default: int, most: int) -> int:
        """A whole number from the query, held between 1 and `most`."""
        return max(1, min(self.args.get(name, default, int), most))


class Screen(NamedTuple):
    name: str  # Its path under the night, and its template.
    title: str | Callable[[Night], str]
    context: Callable[[View], Context] = lambda view: {}
    tab: str = "more"
    needs: Role = "watcher"
    # pushed: the stream carries it. fetched: the stream says to fetch it again. still: a change leaves it alone.
    live: Literal["pushed", "fetched", "still"] = "fetched"

    def path(self) -> str:
        return "" if self.name == "table" else f"/{self.name}"

    def heading(self, night: Night) -> str:
        return self.title if isinstance(self.title, str) else self.title(night)


@dataclass
class RefusedForm:
    """A form to draw again as it was typed, with the reason beside it, for a page without JavaScript."""

    text: str
    typed: MultiDict[str, str]
    is_shown: bool = False

    def about(self, command: str, player: str = "") -> "RefusedForm | None":
        """A template asks this for each form that can show the reason."""
        if (self.typed.get("do"), self.typed.get("player", "")) != (command, player):
            return None
        return self

    def show(self) -> str:
        self.is_shown = True
        return self.text


def render(screen: Screen, view: View, problem: RefusedForm | None = None) -> str:
    with view.addressed():
        return _render(screen, view, problem)


def _render(screen: Screen, view: View, problem: RefusedForm | None) -> str:
    return view.app.render(
        f"night/{screen.name}.html",
        night=view.night,
        looks=looks(view.night),
        titles=view.night.settings.ladder,
        night_id=view.visit.night_id,
        crew_id=view.visit.crew_id,
        is_host=view.visit.role == "host",
        is_in_crew=view.visit.is_in_crew,
        next_night=view.visit.next_night,
        may_record=view.may_record,
        problem=problem,
        **screen.context(view),
    )


def fragment_json(screen: Screen, view: View) -> bytes:
    """The screen's HTML as a JSON string, which is how replies and streams carry it."""
    if screen.live == "still":
        return msgspec.json.encode(render(screen, view))
    visit = view.visit
    # A pushed screen shows a host nothing that a player does not see, until the night has ended.
    is_any_player = screen.live == "pushed" and view.may_record
    audience = "player" if is_any_player else f"{visit.role} {visit.is_in_crew} {visit.next_night}"
    key = (visit.night_id, screen.name, audience, view.root, visit.board_address, *map("=".join, view.args.items()))
    seq, html = view.app.fragments.get(key, (0, b""))
    if seq != view.ledger.seq:
        html = msgspec.json.encode(render(screen, view))
        view.app.fragments[key] = view.ledger.seq, html
    return html


def fragment(screen: Screen, view: View) -> str:
    return msgspec.json.decode(fragment_json(screen, view), type=str)
