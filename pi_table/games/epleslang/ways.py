"""Where a roll can take a piece, and how far things are. Answers are kept, so a move is a look-up."""

from collections.abc import Container, Iterable, Iterator, Mapping
from typing import Literal

DIE = (1, 2, 3)
PAVED = ("pavement", "entrance")

Gait = Literal["stroll", "flee", "dog"]
Route = tuple[str, ...]  # from the field that the piece stands on to the one where it stops


class Ways:
    """A garden as a graph of its fields."""

    def __init__(self, kinds: Mapping[str, str], links: Iterable[tuple[str, str]]) -> None:
        self.kinds = kinds
        self.beside: dict[str, list[str]] = {name: [] for name in kinds}
        for here, there in links:
            if there not in self.beside[here]:
                self.beside[here].append(there)
                self.beside[there].append(here)
        self.pavement = tuple(name for name, kind in kinds.items() if kind in PAVED)
        self.tree = next(name for name, kind in kinds.items() if kind == "tree")
        self.kennel = next((name for name, kind in kinds.items() if kind == "red"), None)
        self._steps: dict[str, dict[str, int]] = {}
        self._walks: dict[tuple[str, int, Gait], dict[str, Route]] = {}
        self.to_pavement = self._spread(self.pavement)
        # From inside, a short cut by another entrance doesn't count: it would take another exact roll.
        self.to_tree = self._spread([self.tree]) | self.steps_to(self.tree)

    def steps_to(self, field: str) -> dict[str, int]:
        """How far each garden field is from `field`, without leaving the garden."""
        if field not in self._steps:
            self._steps[field] = self._spread([field], avoid=self.pavement)
        return self._steps[field]

    def walks(self, start: str, die: int, gait: Gait) -> dict[str, Route]:
        """Each field that the move can end on, with the shortest route there."""
        key = start, die, gait
        if key not in self._walks:
            routes = sorted(self._routes((start,), die, gait), key=len, reverse=True)
            self._walks[key] = {route[-1]: route for route in routes}
        return self._walks[key]

    def _routes(self, route: Route, steps: int, gait: Gait) -> Iterator[Route]:
        onward = [there for there in self.beside[route[-1]] if steps and self._may_step(route, there, gait)]
        if not onward:
            yield route
        for there in onward:
            comes_out = there in self.pavement and route[-1] not in self.pavement
            stops = comes_out or (there == self.tree and gait == "stroll")
            yield from self._routes((*route, there), 0 if stops else steps - 1, gait)

    def _may_step(self, route: Route, there: str, gait: Gait) -> bool:
        if len(route) > 1 and there == route[-2]:
            return False
        if there in self.pavement:
            return gait != "dog"
        return route[-1] not in self.pavement or len(route) == 1

    def _spread(self, sources: Iterable[str], avoid: Container[str] = ()) -> dict[str, int]:
        steps = dict.fromkeys(sources, 0)
        queue = list(steps)
        for here in queue:
            for there in self.beside[here]:
                if there not in steps and there not in avoid:
                    steps[there] = steps[here] + 1
                    queue.append(there)
        return steps
