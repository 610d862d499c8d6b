"""A garden as its file gives it. One that can't be played or drawn is refused as it is made."""

import math
from collections.abc import Iterator
from itertools import pairwise
from typing import Annotated, Literal

from msgspec import Meta, Struct

from pi_table.games.epleslang.ways import DIE, PAVED, Ways

COLUMNS, ROWS = 13, 9
MOST = 999  # of apples, and of each card
MOST_BRANCHES = 8
CLEARANCE = 0.4  # of a cell, between a path and a field that it only passes

Card = Literal["moon", "bone", "neighbour", "dog"]
Cell = tuple[Annotated[int, Meta(ge=0, le=COLUMNS - 1)], Annotated[int, Meta(ge=0, le=ROWS - 1)]]
Count = Annotated[int, Meta(ge=0, le=MOST)]


class Field(Struct, frozen=True, omit_defaults=True):
    """A place that a piece can stand on."""

    kind: Literal["pavement", "entrance", "grass", "yellow", "red", "tree"]
    at: Cell
    name: Literal["bush", "plank", "gate"] | None = None  # what an entrance looks like


class Deck(Struct, frozen=True):
    """How many there are of each chance card."""

    moon: Count = 0
    bone: Count = 0
    neighbour: Count = 0
    dog: Count = 0

    @property
    def danger(self) -> float:
        """The share that are the neighbour or the dog."""
        return (self.neighbour + self.dog) / (self.moon + self.bone + self.neighbour + self.dog)

    def cards(self) -> list[Card]:
        counts: dict[Card, int] = {
            "moon": self.moon,
            "bone": self.bone,
            "neighbour": self.neighbour,
            "dog": self.dog,
        }
        return [card for card, count in counts.items() for _ in range(count)]


class Garden(Struct, frozen=True):
    """The fields, the paths between them, the apples and the cards."""

    apples: Annotated[int, Meta(ge=1, le=MOST)]
    start: str
    chance: Deck
    paths: tuple[tuple[str, ...], ...]
    fields: dict[str, Field]

    def __post_init__(self) -> None:
        # Each check relies on those before it, and only the first fault is told.
        for check in (_names, _landmarks, _picture, _routes):
            for fault in check(self):
                raise ValueError(fault)

    def ways(self) -> Ways:
        return Ways({name: field.kind for name, field in self.fields.items()}, self.links())

    def links(self) -> list[tuple[str, str]]:
        return list(dict.fromkeys(link for path in self.paths for link in pairwise(path)))

    def of_kind(self, kind: str) -> list[str]:
        return [name for name, field in self.fields.items() if field.kind == kind]


def _names(garden: Garden) -> Iterator[str]:
    for number, path in enumerate(garden.paths, 1):
        if len(path) < 2:
            yield f"path {number} must join two fields or more"
        for name in path:
            if name not in garden.fields:
                yield f"path {number} goes through {name!r}, which is not under [fields]"
        for here, there in pairwise(path):
            if here == there:
                yield f"path {number} joins {here!r} to itself"
    if garden.start not in garden.fields:
        yield f"start is {garden.start!r}, which is not under [fields]"


def _landmarks(garden: Garden) -> Iterator[str]:
    if garden.fields[garden.start].kind not in PAVED:
        yield f"start is {garden.start!r}, which is in the garden: choose a pavement field"
    if (trees := len(garden.of_kind("tree"))) != 1:
        yield f"a garden needs exactly one field of kind 'tree', and this has {trees}"
    if (reds := len(garden.of_kind("red"))) > 1 or (garden.chance.dog and not reds):
        yield f"the dog needs exactly one field of kind 'red' to start from, and this garden has {reds}"
    if not garden.of_kind("entrance"):
        yield "there is no way in or out: make a pavement field an 'entrance'"
    if set(garden.chance.cards()) <= {"bone"}:
        yield "chance must hold a card that is not a bone, since players keep the bones"


def _picture(garden: Garden) -> Iterator[str]:
    taken: dict[Cell, str] = {}
    for name, field in garden.fields.items():
        if taken.setdefault(field.at, name) != name:
            yield f"{taken[field.at]!r} and {name!r} are both at {list(field.at)}: move one"
    for name, beside in garden.ways().beside.items():
        if len(beside) > MOST_BRANCHES:
            yield f"{len(beside)} paths meet at {name!r}, and there is room to draw {MOST_BRANCHES}"
    for here, there in garden.links():
        start, end = garden.fields[here].at, garden.fields[there].at
        left, right = sorted((start[0], end[0]))
        for cell, name in taken.items():
            if left - CLEARANCE < cell[0] < right + CLEARANCE and _passes_over(start, end, cell):
                yield f"the path from {here!r} to {there!r} would be drawn across {name!r}: move one of them"


def _passes_over(start: Cell, end: Cell, cell: Cell) -> bool:
    along, out = complex(end[0] - start[0], end[1] - start[1]), complex(cell[0] - start[0], cell[1] - start[1])
    seen = out / along  # the cell, with the path laid from 0 to 1
    return cell != end and 0 < seen.real < 1 and abs(seen.imag) * math.dist(start, end) < CLEARANCE


def _routes(garden: Garden) -> Iterator[str]:
    ways = garden.ways()
    for link in garden.links():
        for outside, inside in (link, link[::-1]):
            if ways.kinds[outside] == "pavement" and inside not in ways.pavement:
                yield f"the path from {outside!r} to {inside!r} crosses the fence, but not at an entrance"
    for name in garden.of_kind("entrance"):
        if all(other in ways.pavement for other in ways.beside[name]):
            yield f"the entrance {name!r} leads nowhere: give it a path into the garden"
    for name in (garden.start, *garden.fields):
        if name not in (ways.to_tree if name in ways.pavement else ways.steps_to(ways.tree)):
            yield f"the tree can't be reached from {name!r}: join them with a path"
    if not garden.chance.moon and not _can_dodge_yellow(ways, garden.start):
        yield "every way to the tree stops on a yellow field, and no card lets a player go on: add a moon"


def _can_dodge_yellow(ways: Ways, start: str) -> bool:
    reached = [start]
    for here in reached:
        ends = {end for die in DIE for end in ways.walks(here, die, "stroll")}
        reached += [end for end in ends if ways.kinds[end] != "yellow" and end not in reached]
    return ways.tree in reached
