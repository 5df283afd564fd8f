"""Where each part of a picture goes, from the top down. `templates/parts/picture.html` draws the shapes."""

from dataclasses import dataclass, field
from typing import Literal, NamedTuple

from scorekeeper.night.reports.looks import Look
from scorekeeper.night.reports.recap import Billing
from scorekeeper.night.state import isolated
from scorekeeper.rules.words import capital
from scorekeeper.web.palette import PALETTE

from .lettering import Lettering, ems, fitted
from .story import GAME, Story

WIDTH, MARGIN, GUTTER, PADDING = 600, 24, 12, 14
MIDDLE, INNER = WIDTH / 2, WIDTH - 2 * MARGIN
HALF = (INNER - GUTTER) / 2
CHART_LEFT, CHART_RIGHT, BADGES_AT, NAMES_AT, SCORES_AT = 48, 274, 344, 366, 560
MOST_ROWS, MOST_BADGES, MOST_RULES = 30, 3, 3
LEADING = 1.25
GOLD, WHITE, SOFT, INK, SHADE = "#f5c451", "#fff", "#c5dccd", "#2b1c00", "#0b2c1e"
CARDS = {"crown": (GOLD, INK), "hat": ("#a8231b", WHITE)}  # The ground and the ink.

Anchor = Literal["start", "middle", "end"]


class Panel(NamedTuple):
    x: float
    y: float
    width: float
    height: float
    colour: str


class Line(NamedTuple):
    path: str
    colour: str
    width: float
    opacity: float


class Disc(NamedTuple):
    x: float
    y: float
    radius: float
    colour: str


class Headwear(NamedTuple):
    duty: str
    x: float  # The middle of its brim.
    y: float
    scale: float
    tilt: int


class Text(NamedTuple):
    text: str
    x: float
    y: float
    size: float
    colour: str
    anchor: Anchor
    weight: int


@dataclass
class Drawing:
    """Each list is drawn over the one before."""

    width: int = WIDTH
    height: float = 0
    panels: list[Panel] = field(default_factory=list)
    lines: list[Line] = field(default_factory=list)
    discs: list[Disc] = field(default_factory=list)
    headwear: list[Headwear] = field(default_factory=list)
    texts: list[Text] = field(default_factory=list)

    def write(
        self, lettering: Lettering, x: float, top: float, colour: str, anchor: Anchor = "start", weight: int = 700
    ) -> float:
        """Returns where the text ends."""
        for line in lettering.lines:
            self.texts.append(Text(line, x, top + lettering.size, lettering.size, colour, anchor, weight))
            top += lettering.size * LEADING
        return top

    def label(self, text: str, x: float, middle: float, size: float, colour: str, anchor: Anchor = "start") -> None:
        self.texts.append(Text(text, x, middle + 0.36 * size, size, colour, anchor, 700))

    def badge(self, look: Look, x: float, y: float, radius: float) -> None:
        self.discs.append(Disc(x, y, radius, PALETTE[look.colour].deep))
        self.label(look.initial, x, y, radius * min(1.1, 1.6 / max(ems(look.initial), 1)), WHITE, "middle")


def draw(story: Story) -> Drawing:
    drawing = Drawing()
    y = drawing.write(Lettering([GAME.upper()], 52), MIDDLE, 22, GOLD, "middle", 900)
    y = drawing.write(fitted(story.occasion, INNER, 22, 16), MIDDLE, y, WHITE, "middle")
    y = drawing.write(Lettering([story.extent], 16), MIDDLE, y + 2, SOFT, "middle", 400)
    y = _billings(drawing, story, y + 16)
    y = _table(drawing, story, y + GUTTER)
    y = _awards(drawing, story, y)
    y = _made_rules(drawing, story, y)
    drawing.height = round(drawing.write(Lettering(["Scorekeeper"], 13), MIDDLE, y + 12, SOFT, "middle", 400) + 14)
    return drawing


def _billings(drawing: Drawing, story: Story, top: float) -> float:
    """Side by side, and each line the same size on both, so that neither has the better billing."""
    width = HALF if len(story.billings) > 1 else INNER
    room, billed = width - 2 * PADDING, story.billings
    middles = [MARGIN + width / 2 + at * (width + GUTTER) for at in range(len(billed))]
    y = top + 136
    for texts, largest, smallest, weight in (
        ([billing.title for billing in billed], 18, 14, 700),
        ([story.names(billing.players) for billing in billed], 40, 24, 900),
        ([billing.detail for billing in billed], 16, 14, 400),
    ):
        size = min(_largest(text, room, largest, smallest) for text in texts)
        y = 3 + max(
            drawing.write(fitted(text, room, size, size), x, y, CARDS[billing.duty][1], "middle", weight)
            for text, x, billing in zip(texts, middles, billed, strict=True)
        )
    for x, billing in zip(middles, billed, strict=True):
        drawing.panels.append(Panel(x - width / 2, top, width, y + PADDING - top, CARDS[billing.duty][0]))
        _wearers(drawing, story, billing, x, top + 92)
    return y + PADDING


def _largest(text: str, room: float, largest: int, smallest: int) -> int:
    """A long word may go smaller still before it is broken."""
    size = fitted(text, room, largest, smallest).size
    return fitted(text, room, size, min(smallest, 16), lines=len(text)).size


def _wearers(drawing: Drawing, story: Story, billing: Billing, middle: float, y: float) -> None:
    """Where too many share a title to be shown, none is picked out."""
    if len(billing.players) > MOST_BADGES:
        drawing.headwear.append(Headwear(billing.duty, middle, y + 24, 5, 0))
        return
    for at, player in enumerate(billing.players):
        x = middle + 80 * (at - (len(billing.players) - 1) / 2)
        drawing.badge(story.looks[player], x, y, 35)
        drawing.headwear.append(Headwear(billing.duty, x - 7, y - 27, 2.6, -14))


def _table(drawing: Drawing, story: Story, top: float) -> float:
    """The chart's lines run into the rows of the table."""
    rows = story.rows[:MOST_ROWS]
    pitch = max(24, min(46, 300 // len(rows)))
    y = drawing.write(fitted(story.headline, INNER - 2 * PADDING, 24, 16), MARGIN + PADDING, top + 12, WHITE)
    drawing.label(f"Position by {story.step}", MARGIN + PADDING, y + 8, 12, SOFT)
    drawing.label(story.unit, SCORES_AT, y + 8, 12, SOFT, "end")
    first = y + 24 + pitch / 2
    size, worn = min(20, pitch * 0.62), {p: each.duty for each in story.billings for p in each.players}
    for at, (player, position, score) in enumerate(rows):
        middle, look, radius = first + at * pitch, story.looks[player], min(15, pitch * 0.43)
        room = SCORES_AT - NAMES_AT - (ems(score) + 0.4) * size
        name = look.name if ems(look.name) * size * 0.8 <= room else look.short
        drawing.label(position, BADGES_AT - 22, middle, size * 0.75, SOFT, "end")
        drawing.badge(look, BADGES_AT, middle, radius)
        drawing.label(
            isolated(name), NAMES_AT, middle, min(size, room / max(ems(name), 1)), PALETTE[look.colour].bright
        )
        drawing.label(score, SCORES_AT, middle, size, WHITE, "end")
        if player in worn:
            brim = BADGES_AT + radius * 0.45, middle - radius * 0.6
            drawing.headwear.append(Headwear(worn[player], *brim, radius / 17, 35))
    _chart(drawing, story, first, pitch)
    y = first + (len(rows) - 0.5) * pitch + 12
    drawing.label(f"{capital(story.step)} {story.race[0].after}", CHART_LEFT - 10, y, 12, SOFT)
    if len(story.race) > 1:
        drawing.label(str(story.race[-1].after), CHART_RIGHT - 20, y, 12, SOFT, "middle")
    if left_out := len(story.rows) - len(rows):
        drawing.label(f"and {left_out} more", SCORES_AT, y, 12, SOFT, "end")
    drawing.panels.append(Panel(MARGIN, top, INNER, y + 18 - top, SHADE))
    return y + 18


def _chart(drawing: Drawing, story: Story, first: float, pitch: float) -> None:
    """Each player's position after each stage. Lines meet where players are level, and part again to reach a row."""
    rows, billed = story.rows[:MOST_ROWS], {player for billing in story.billings for player in billing.players}
    stride = (CHART_RIGHT - 20 - CHART_LEFT) / max(len(story.race) - 1, 1)
    for at, row in sorted(enumerate(rows), key=lambda each: each[1].player in billed):  # The billed go on top.
        points = [
            (CHART_LEFT + index * stride, first + min(stage.heights[row.player], len(rows) - 1) * pitch)
            for index, stage in enumerate(story.race)
            if row.player in stage.heights
        ]
        colour, is_bold = PALETTE[story.looks[row.player].colour].bright, row.player in billed and len(billed) <= 4
        width, opacity = (4.5, 1) if is_bold else (2.5, 0.8) if len(rows) <= 12 else (1.5, 0.55)
        drawing.lines.append(Line(_curve([*points, (CHART_RIGHT + 6, first + at * pitch)]), colour, width, opacity))
        drawing.lines.append(Line("".join(f"M{x:.1f} {y:.1f}h.01" for x, y in points), colour, width * 2.2, opacity))


def _curve(points: list[tuple[float, float]]) -> str:
    (x, y), *rest = points
    path = f"M{x:.1f} {y:.1f}"
    for next_x, next_y in rest:
        between = (x + next_x) / 2
        path += f"C{between:.1f} {y:.1f} {between:.1f} {next_y:.1f} {next_x:.1f} {next_y:.1f}"
        x, y = next_x, next_y
    return path


def _awards(drawing: Drawing, story: Story, bottom: float) -> float:
    """Two to a row. An odd one takes the whole width."""
    for at in range(0, len(story.awards), 2):
        pair, top = story.awards[at : at + 2], bottom + GUTTER
        width = HALF if len(pair) > 1 else INNER
        room, lefts = width - 2 * PADDING, [MARGIN, MARGIN + HALF + GUTTER][: len(pair)]
        for left, (title, players, detail) in zip(lefts, pair, strict=True):
            colour = PALETTE[story.looks[players[0]].colour].bright if len(players) == 1 else WHITE
            y = drawing.write(Lettering([title], 14), left + PADDING, top + 11, GOLD)
            y = drawing.write(fitted(story.names(players), room, 22, 16), left + PADDING, y, colour)
            y = drawing.write(fitted(detail, room, 14, 14), left + PADDING, y, SOFT, weight=400)
            bottom = max(bottom, y + 12)
        drawing.panels += [Panel(left, top, width, bottom - top, SHADE) for left in lefts]
    return bottom


def _made_rules(drawing: Drawing, story: Story, bottom: float) -> float:
    if not (rules := story.made_rules):
        return bottom
    title = "Made rules" if len(rules) <= MOST_RULES else f"The latest of {len(rules)} made rules"
    top, left = bottom + GUTTER, MARGIN + PADDING
    y = drawing.write(Lettering([title], 14), left, top + 11, GOLD)
    for rule in rules[-MOST_RULES:]:
        y = drawing.write(fitted(rule, INNER - 2 * PADDING, 16, 13, lines=2), left, y + 4, WHITE, weight=400)
    drawing.panels.append(Panel(MARGIN, top, INNER, y + 12 - top, SHADE))
    return y + 12
