"""The web as the shapes of an SVG."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from itertools import cycle
from typing import NamedTuple

from django.templatetags.static import static

from campaigns.emblems import drawing as emblems
from campaigns.emblems.designs import Outline, design_for
from people.ends import End
from people.faces import Face
from people.game import Bond
from people.network import Network
from people.web.geometry import Box, Curve, text_width, wrapped
from people.web.graph import Graph, Group, Line
from people.web.layout import NAME_TOP, Link, Route, Size, layout
from people.web.placing import CELL_WIDTH, columns_for

NAME_SIZE = 17
NAME_WIDTH = 164
NAME_LINE = 20
LABEL_SIZE = 13.5
LABEL_WIDTH = 104
LABEL_LINE = 18
LABEL_PADDING = 10
LABEL_MARGIN = 8  # at each side
MARK_WIDTH = 19  # of an icon or a die, before a label's words
TITLE_SIZE = 13.5  # with the space between its letters
TITLE_LINE = 18
TONES = ("gold", "blue", "green")
RIMS = {"party": "rim-shield.svg", "foes": "rim-notched.svg", "others": "rim-round.svg"}
BUSY = 18  # lines
HEAD = 13
ZIG = 8
SECRET_MEMBER = "in secret"


class Rect(NamedTuple):
    x: int
    y: int
    width: int
    height: int

    @classmethod
    def of(cls, box: Box) -> "Rect":
        return cls(round(box.left), round(box.top), round(box.width), round(box.height))


class Row(NamedTuple):
    """A row of text, placed by its middle, perhaps with a mark before it."""

    text: str
    x: int
    y: int
    mark: str = ""  # an icon's name, or a kind of die
    mark_x: int = 0
    is_figure: bool = False


@dataclass(frozen=True)
class Region:
    group: Group
    tone: str
    rect: Rect
    title: list[Row]


@dataclass(frozen=True)
class Node:
    face: Face
    x: int
    y: int
    emblem: str  # its address
    rim: str  # the address of what goes round a portrait
    rows: list[Row]
    aside: Row | None


@dataclass(frozen=True)
class Stroke:
    line: Line
    path: str
    heads: list[str]
    pill: Rect
    rows: list[Row]

    @property
    def ends(self) -> tuple[End, End]:
        return self.line.source, self.line.target


@dataclass(frozen=True)
class Drawing:
    width: int
    height: int
    columns: int  # by which a narrow screen knows how far it may shrink
    regions: list[Region]
    nodes: list[Node]
    strokes: list[Stroke]
    crowded_out: int  # lines that there was no room for

    @property
    def is_busy(self) -> bool:
        """Then the chosen person's lines stand out from the rest."""
        return len(self.strokes) > BUSY


def _label_rows(line: Line) -> list[Row]:
    """Not yet placed."""
    icons = {Bond.LOVE: "heart", Bond.HATE: "flame", Bond.RELATION: ""}
    first, *rest = wrapped(line.label, LABEL_SIZE, LABEL_WIDTH) or [""]
    rows = [Row(first, 0, 0, "eye-off" if line.secret else icons[line.bond])]
    rows += [Row(text, 0, 0) for text in rest]
    if line.effect:
        rows.append(Row(line.effect.figure, 0, 0, line.effect.die, is_figure=True))
    if line.effect and line.mutual:
        rows.append(Row("each", 0, 0))
    return rows


def _row_width(row: Row) -> float:
    return text_width(row.text, LABEL_SIZE) + (MARK_WIDTH if row.mark else 0)


def _label_size(rows: Sequence[Row]) -> Size:
    return max(map(_row_width, rows)) + 2 * LABEL_MARGIN, len(rows) * LABEL_LINE + LABEL_PADDING


def _placed(rows: Sequence[Row], label: Box) -> list[Row]:
    middle = label.centre.real
    return [
        row._replace(
            x=round(middle + MARK_WIDTH / 2 if row.mark else middle),
            y=round(label.top + LABEL_PADDING / 2 + (number + 0.5) * LABEL_LINE),
            mark_x=round(middle - _row_width(row) / 2),
        )
        for number, row in enumerate(rows)
    ]


def _xy(point: complex) -> str:
    return f"{point.real:.0f} {point.imag:.0f}"


def _head(tip: complex, heading: complex) -> str:
    corners = (0, -1 + 0.48j, -0.75, -1 - 0.48j)
    return f"M{'L'.join(_xy(tip + HEAD * heading * corner) for corner in corners)}Z"


def _zigzag(curve: Curve) -> str:
    steps = max(2, round(curve.length / ZIG))
    sides = zip(range(1, steps), cycle((3.5j, -3.5j)))
    points = [curve.at(step / steps) + side * curve.heading(step / steps) for step, side in sides]
    return f"M{'L'.join(map(_xy, (curve.start, *points, curve.end)))}"


def _stroke(line: Line, rows: Sequence[Row], route: Route) -> Stroke:
    curve = route.curve
    heads = [_head(curve.end, curve.heading(1))]
    if line.mutual:
        heads.append(_head(curve.start, -curve.heading(0)))
    inset = min(0.4, 0.7 * HEAD / curve.length)
    shaft = curve.part(inset if line.mutual else 0, 1 - inset)
    smooth = f"M{_xy(shaft.start)}Q{_xy(shaft.control)} {_xy(shaft.end)}"
    path = _zigzag(shaft) if line.bond is Bond.HATE and not line.secret else smooth
    return Stroke(line, path, heads, Rect.of(route.label), _placed(rows, route.label))


def _node(face: Face, spot: complex, names: Sequence[str], is_aside: bool) -> Node:
    rows = [
        Row(text, 0, round(NAME_TOP + (number + 0.5) * NAME_LINE))
        for number, text in enumerate([*names, SECRET_MEMBER])
    ]
    design = design_for(face.name, face.emblem)
    return Node(
        face=face,
        x=round(spot.real),
        y=round(spot.imag),
        emblem=emblems.url(Outline.of(face.side), design),
        rim=static(RIMS[face.side]),
        rows=rows[:-1],
        aside=rows[-1] if is_aside else None,
    )


def _name_size(names: Sequence[str], is_aside: bool) -> Size:
    rows = [*names, SECRET_MEMBER] if is_aside else names
    return max((text_width(row, NAME_SIZE) for row in rows), default=0), len(rows) * NAME_LINE


def _title_rows(group: Group, heading: Box) -> list[Row]:
    rows = wrapped(group.title.upper(), TITLE_SIZE, heading.width + 1)
    return [
        Row(text, round(heading.left), round(heading.top + (number + 0.5) * TITLE_LINE))
        for number, text in enumerate(rows)
    ]


def _regions(
    graph: Graph, boxes: Sequence[Box], headings: Sequence[Box], faces: Mapping[End, Face]
) -> list[Region]:
    tones = cycle(TONES)

    def tone(group: Group) -> str:
        if not group.note:
            return "party" if group.is_party else "plain"
        foes = [end for end in group.members if faces[end].side == "foes"]
        return "red" if 2 * len(foes) > len(group.members) else next(tones)

    return [
        Region(group, tone(group), Rect.of(box), _title_rows(group, heading))
        for group, box, heading in zip(graph.groups, boxes, headings, strict=True)
    ]


def draw(network: Network, graph: Graph, faces: Mapping[End, Face]) -> Drawing:
    ends = graph.ends
    numbers = {end: number for number, end in enumerate(ends)}
    names = [wrapped(network[end].name, NAME_SIZE, NAME_WIDTH) for end in ends]
    asides = [end in graph.memberships and graph.memberships[end].secret for end in ends]
    labels = [_label_rows(line) for line in graph.lines]
    titles = [text_width(group.title.upper(), TITLE_SIZE) for group in graph.groups]
    placing, _, headings, routes = layout(
        groups=tuple(tuple(numbers[end] for end in group.members) for group in graph.groups),
        titles=tuple((width, TITLE_LINE) for width in titles),
        names=tuple(map(_name_size, names, asides)),
        links=tuple(
            Link(numbers[line.source], numbers[line.target], _label_size(rows))
            for line, rows in zip(graph.lines, labels, strict=True)
        ),
    )
    return Drawing(
        width=round(placing.width),
        height=round(placing.height),
        columns=min(8, max(columns_for(len(ends)), round(placing.width / CELL_WIDTH))),
        regions=_regions(graph, placing.regions, headings, faces),
        nodes=[
            _node(faces[end], placing.spots[number], names[number], asides[number])
            for end, number in numbers.items()
        ],
        strokes=[
            _stroke(line, rows, route)
            for line, rows, route in zip(graph.lines, labels, routes, strict=True)
            if route
        ],
        crowded_out=routes.count(None),
    )
