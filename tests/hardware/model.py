"""The table as exact solids, put together from what `make test-hardware` has just exported."""

import json
from dataclasses import dataclass, replace
from functools import cache, cached_property

import numpy as np
import trimesh
from manifold3d import Manifold, Mesh, OpType

from tests.guides import HARDWARE, ROOT

BUILD = ROOT / "build" / "hardware"
DISPLAYS = ("spi", "hdmi")


@cache
def solid(name: str) -> Manifold:
    mesh = trimesh.load_mesh(BUILD / "solids" / f"{name}.stl")
    result = Manifold(Mesh(mesh.vertices.astype(np.float32), mesh.faces.astype(np.uint32)))
    assert result.volume() > 0, f"{name} is not a solid, so nothing could collide with it"
    return result


def union(solids) -> Manifold:
    return Manifold.batch_boolean(list(solids), OpType.Add)


def overlap(one: Manifold, other: Manifold) -> bool:
    # Faces that only touch leave slivers, since an STL rounds its coordinates.
    return (one ^ other).volume() > 0.5


@dataclass(frozen=True)
class Part:
    name: str
    solid: Manifold
    at: np.ndarray
    step: int = 0

    @property
    def top(self) -> float:
        return self.solid.bounding_box()[5]


@dataclass(frozen=True)
class Table:
    parts: list[Part]
    picture: list[float]  # the display's lit area
    leds: dict[int, np.ndarray]
    legs: np.ndarray
    sizes: dict[str, float]

    def named(self, *starts: str) -> list[Part]:
        return [part for part in self.parts if part.name.startswith(starts)]

    def without(self, *starts: str) -> list[Part]:
        return [part for part in self.parts if not part.name.startswith(starts)]

    def plus(self, name: str, shape: Manifold) -> "Table":
        return replace(self, parts=[*self.parts, Part(name, shape, np.zeros(3))])

    def hit_by(self, shape: Manifold, but: tuple[str, ...] = ()) -> list[str]:
        return [part.name for part in self.without(*but) if overlap(part.solid, shape)]

    @cached_property
    def centre(self) -> Manifold:
        return union(part.solid for part in self.named("ring_", "lens"))

    @cached_property
    def opaque(self) -> Manifold:
        return union(part.solid for part in self.without("cover") if part.top > 0)


@cache
def assembled(display: str) -> Table:
    echo = dict(json.loads((BUILD / "assembly.echo").read_text().removeprefix("ECHO: ")))
    build = dict(dict(echo["displays"])[display])
    places = [(name, np.array(place)[:3], step) for name, place, _, step in build["parts"]]
    return Table(
        parts=[Part(name, solid(name).transform(place), place[:, 3], step) for name, place, step in places],
        picture=build["picture"],
        leds={number: np.array(tip) for number, tip in echo["leds"]},
        legs=np.array(echo["legs"]),
        sizes=dict(echo["sizes"]) | {"opening": build["opening"], "pillar_span": np.ptp(build["pillars"], axis=0)[1]},
    )


def check_says(page: str, words: str) -> None:
    assert words in (HARDWARE / page).read_text().replace("\n", " "), f"{page} should say: {words}"
