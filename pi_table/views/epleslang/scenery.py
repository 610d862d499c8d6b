"""Any garden as a picture: where its fields go, and all that stands still. Worked out once a game."""

import math
from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import groupby, pairwise, product, repeat

from pi_table.games.epleslang.garden import Cell
from pi_table.games.epleslang.rules import EpleslangRules
from pi_table.views.epleslang.parts import BOTTOM, TOP, art, sky
from pi_table.views.kit.scene import MID_X, WIDTH, Colour, Drawable, Point, Rect, Stroke, between

STREET, KERB, EARTH = "#3B3A5E", "#2A2947", "#5A4A3E"
WIDEST_CELL = 44
BEYOND = 46  # the street and its fence run on past the edges, for a screen that is wider still
LEAST_ROOM = 8  # round a flower
FENCE = 23  # the length of one piece
HOUSE, KENNEL = 56, 34
# Where the tree's apples hang, from the middle of its crown. They go from the end of the list.
BOUGHS = ((-19, 2), (19, 2), (0, -13), (-11, -9), (11, -8), (-9, 3), (9, 3), (0, -2))


class Axis:
    """The columns or the rows in use, spread between two coordinates, with extra room where a fence runs."""

    def __init__(self, used: list[int], fenced: set[int], low: float, high: float) -> None:
        self.cells = range(min(used), max(used) + 1)
        extra = min(0.7, 1.4 / max(1, len(fenced)))
        units = [cell + extra * sum(before < cell for before in fenced) for cell in self.cells]
        self.pitch = min(WIDEST_CELL, (high - low) / max(1, units[-1] - units[0]))
        shift = (low + high - (units[0] + units[-1]) * self.pitch) / 2
        self.at = {cell: shift + unit * self.pitch for cell, unit in zip(self.cells, units, strict=True)}

    def span(self, cell: int, low: float, high: float) -> tuple[float, float]:
        """A cell's two edges. The outermost cells reach to `low` and `high`."""
        start, end = (
            (self.at[cell] + self.at[other]) / 2 if other in self.at else limit
            for other, limit in ((cell - 1, low), (cell + 1, high))
        )
        return start, end


class Scenery:
    """The spot of each field, and the shapes of the street, fence, paths and ornaments."""

    def __init__(self, rules: EpleslangRules, width: float = WIDTH) -> None:
        self.width = width
        self._left, self._right = MID_X - width / 2, MID_X + width / 2
        self._garden, self._ways = rules.garden, rules.ways
        cells = {name: field.at for name, field in self._garden.fields.items()}
        self._street = self._street_cells(cells)
        columns, rows = ([cell[axis] for cell in cells.values()] for axis in (0, 1))
        grid = [(x, y) for x in range(min(columns), max(columns) + 1) for y in range(min(rows), max(rows) + 1)]
        self._fences = [
            (cell, other)
            for cell in grid
            for other in ((cell[0] + 1, cell[1]), (cell[0], cell[1] + 1))
            if other in grid and (cell in self._street) != (other in self._street)
        ]
        fenced = [{a[axis] for a, b in self._fences if a[axis] != b[axis]} for axis in (0, 1)]
        crown_room = 35 if cells[self._ways.tree][1] - min(rows) < 2 else 14
        self._x = Axis(columns, fenced[0], self._left + 20, self._right - 20)
        self._y = Axis(rows, fenced[1], TOP + crown_room, BOTTOM - 13)
        self.spots: dict[str, Point] = {name: (self._x.at[x], self._y.at[y]) for name, (x, y) in cells.items()}
        self.field_size = min(24, 0.92 * self._x.pitch, 0.92 * self._y.pitch)
        x, y = self.spots[self._ways.tree]
        self.crown = (x, y - 16)
        self._horizon = self._y.at[min(rows)] - self.field_size / 2 - 1
        self._room = self._free_lawn()
        self.counter = self._claim(self.crown, 17, within=70) or (x, y - 28)  # where the tree's apples are counted
        red = self._ways.kennel
        self.kennel = self._claim(self.spots[red], 9, within=40) if red else None
        self.house = self._claim_the_widest(HOUSE / 2)
        # In layers, so that apples hang behind the paths and a marked route shines from under its fields.
        self.ground = (*self._sky(), *self._paving(), *self._ornaments(), *self._fence(), art("tree", x, y - 7, 60))
        self.paths = tuple(self._paths())
        self.fields = (*self._entrances(), *map(self._field, cells))

    def line(self, names: Sequence[str], thickness: float, colour: Colour) -> list[Stroke]:
        """Link by link, since those sprites are small and many are alike."""
        strokes = []
        for start, end in pairwise(map(self.spots.__getitem__, names)):
            right, down = (round((b - a) / 2, 1) for a, b in zip(start, end, strict=True))
            ends = tuple(sorted([(-right, -down), (right, down)]))
            strokes.append(Stroke(*between(start, end, 0.5), ends, thickness, colour))
        return strokes

    def _street_cells(self, cells: dict[str, Cell]) -> set[Cell]:
        """The pavement's cells, and those that it passes on a long stride."""
        street = {cells[name] for name in self._ways.pavement}
        for here, there in self._garden.links():
            if self._paved((here, there)):
                strides = max(abs(a - b) for a, b in zip(cells[here], cells[there], strict=True))
                passed = (between(cells[here], cells[there], step / strides) for step in range(strides))
                street |= {(round(x), round(y)) for x, y in passed} - set(cells.values())
        return street

    def _paved(self, link: tuple[str, str]) -> bool:
        return all(name in self._ways.pavement for name in link)

    def _bounds(self, cell: Cell) -> tuple[float, float, float, float]:
        return *self._x.span(cell[0], self._left - BEYOND, self._right + BEYOND), *self._y.span(cell[1], TOP, BOTTOM)

    def _street_rows(self) -> Iterator[tuple[float, float, float, float]]:
        """The bounds of each unbroken run of street."""
        for y in self._y.cells:
            for paved, run in groupby([(x, y) for x in self._x.cells], self._street.__contains__):
                if paved:
                    bounds = [self._bounds(cell) for cell in run]
                    yield bounds[0][0], *bounds[-1][1:]

    def _paving(self) -> Iterator[Drawable]:
        for left, right, top, bottom in self._street_rows():
            yield Rect((left + right) / 2, (top + bottom) / 2, right - left + 1, bottom - top + 1, STREET)

    def _fence(self) -> Iterator[Drawable]:
        for cell, other in self._fences:
            left, right, top, bottom = self._bounds(cell)
            upright = cell[0] == other[0]
            start, end = (left, bottom) if upright else (right, top), (right, bottom)
            pieces = max(1, round(math.dist(start, end) / FENCE))
            for piece in range(pieces):
                x, y = between(start, end, (piece + 0.5) / pieces)
                yield art("fence", x, y, math.ceil(math.dist(start, end) / pieces), angle=0 if upright else 90)

    def _paths(self) -> Iterator[Drawable]:
        for link in self._garden.links():
            yield from self.line(link, self.field_size * 0.5, KERB if self._paved(link) else EARTH)

    def _ways_in(self, entrance: str) -> list[str]:
        return [name for name in self._ways.beside[entrance] if name not in self._ways.pavement]

    def _entrances(self) -> Iterator[Drawable]:
        fields = self._garden.fields
        for name in self._garden.of_kind("entrance"):
            for inside in self._ways_in(name):
                strides = max(abs(a - b) for a, b in zip(fields[name].at, fields[inside].at, strict=True))
                x, y = between(self.spots[name], self.spots[inside], 0.5 / strides)
                yield art(fields[name].name or "gate", x, y, self.field_size * 1.7)

    def _field(self, name: str) -> Drawable:
        kind, (x, y), angle = self._ways.kinds[name], self.spots[name], 0
        if kind == "entrance":  # its arrow points the way in
            to_x, to_y = self.spots[self._ways_in(name)[0]]
            angle = 90 * round(math.atan2(to_x - x, y - to_y) / (math.pi / 2))
        return art(f"field-{kind}", x, y, self.field_size, angle=angle)

    def _sky(self) -> Iterator[Drawable]:
        """Above the top row, if there is room for it."""
        if (height := self._horizon - TOP) > 15:
            yield sky(self._horizon)
            yield art("full-moon", self._left + 24, TOP + min(20, height / 2 + 5), 36)
            yield from (art("stars", MID_X + side * self.width / 4, TOP + 9, 26) for side in (-1, 1.5))

    def _ornaments(self) -> Iterator[Drawable]:
        """The moon's shadows, and some flowers wherever the lawn has room for them."""
        for at, size in (self.spots[self._ways.tree], 44), (self.house, HOUSE), (self.kennel, KENNEL):
            if at:
                yield art("shadow", at[0] + size / 5, at[1] + size * 0.45, size * 1.2)
        for _ in range(4):
            if (spot := self._claim_the_widest(8)) and spot[1] > self._horizon + 12:
                yield art("flowers", *spot, 16, "#7F8FC4")

    def _claim_the_widest(self, radius: float) -> Point | None:
        return self._claim(max(self._room, key=self._room.__getitem__), radius, within=1) if self._room else None

    def _claim(self, wish: Point, radius: float, within: float) -> Point | None:
        """The nearest place with this much free lawn around it, which is then no longer free."""
        near = [spot for spot, room in self._room.items() if room >= radius and math.dist(spot, wish) < within]
        if not near:
            return None
        best = min(near, key=lambda spot: math.dist(spot, wish))
        rooms = ((spot, min(room, math.dist(spot, best) - radius - 3)) for spot, room in self._room.items())
        self._room = {spot: room for spot, room in rooms if room >= LEAST_ROOM}
        return best

    def _free_lawn(self) -> dict[Point, float]:
        """For points all over the lawn, how far it is to the nearest path, street or edge."""
        paths = {
            between(self.spots[here], self.spots[there], step / strides)
            for here, there in self._garden.links()
            if not self._paved((here, there))
            for strides in [math.ceil(math.dist(self.spots[here], self.spots[there]) / 16)]
            for step in range(strides + 1)
        }
        streets, room = list(self._street_rows()), {}
        for spot in product(range(int(self._left) + 16, int(self._right), 16), range(TOP + 15, BOTTOM, 14)):
            x, y = spot
            street = min(max(left - x, x - right, top - y, y - low) for left, right, top, low in streets) - 5
            free = min(x - self._left, self._right - x, y - TOP, BOTTOM - y, street, math.dist(spot, self.crown) - 30)
            if free >= LEAST_ROOM:
                room[spot] = min(free, min(map(math.dist, repeat(spot), paths)) - self.field_size / 2)
        return {spot: free for spot, free in room.items() if free >= LEAST_ROOM}


def crop(crown: Point, apples: int, at_first: int, scale: float = 1) -> Iterator[Drawable]:
    x, y = crown
    for right, down in BOUGHS[: min(apples, math.ceil(len(BOUGHS) * apples / at_first))]:
        yield art("apple", x + right * scale, y + down * scale, 6 + 5 * scale)


scenery = lru_cache(maxsize=3)(Scenery)  # the tests draw each picture at three widths
