"""The close-up of a chase: any way out of any garden as one straight lane, with the fence on the right."""

from collections.abc import Container

from msgspec import Struct

from pi_table.games.epleslang.board import TROUSERS, Board
from pi_table.games.epleslang.rules import EpleslangRules
from pi_table.games.epleslang.ways import DIE, Ways
from pi_table.games.inputs import MS
from pi_table.views.epleslang import panels
from pi_table.views.epleslang.parts import TOP, art, sky, thief
from pi_table.views.epleslang.scenery import EARTH
from pi_table.views.kit.frame import ViewContext
from pi_table.views.kit.motion import Clock, ease_out, hop, scattered
from pi_table.views.kit.scene import MID_X, Disc, Drawable, Rect, Scene, between, spread
from pi_table.views.kit.style import MIST, SEAT_COLOURS, player

LANE = 8  # fields
GROUND, FIELDS_Y, HORIZON = 172, 185, 132
TUG, LEAP = 500 * MS, 700 * MS


class Places(Struct, frozen=True):
    """In steps along the lane, where the pavement is 0 and the garden below that."""

    dog: float
    runner: float

    @staticmethod
    def of(ways: Ways, dog: str, runner: str) -> "Places":
        """The dog is as far from the runner as it really is: behind, unless it stands in their way."""
        to_go = ways.to_pavement[runner]
        gap = ways.steps_to(runner)[dog]
        is_in_the_way = ways.to_pavement[dog] + gap == to_go
        return Places(-to_go + (gap if is_in_the_way else -gap), -to_go)

    def toward(self, other: "Places", share: float) -> "Places":
        return Places(*between((self.dog, self.runner), (other.dog, other.runner), share))


class Lane:
    """What is seen of a chase. In a large garden it follows the runner, and the fence is out of sight."""

    def __init__(self, rules: EpleslangRules, board: Board, places: Places, context: ViewContext) -> None:
        self._rules, self._board, self._places, self._context = rules, board, places, context
        self._pitch = (context.width - 106) / LANE
        self._last = min(0, places.runner + LANE - 2)
        self._seat = board.turn
        self._dog_x, self._runner_x = self._x(places.dog), self._x(places.runner)

    def waiting(self) -> Scene:
        """The fields that the dog's next roll can reach have its paw on them."""
        toward = 1 if self._places.dog <= self._places.runner else -1
        reach = [round(self._places.dog) + toward * die for die in DIE]
        return self._scene([*self._dog(), *self._runner()], reach)

    def running(self, dog_stride: float = 0, runner_stride: float = 0) -> Scene:
        """A stride runs from 0 to 1."""
        return self._scene([*self._dog(dog_stride), *self._runner(runner_stride)])

    def bribed(self, clock: Clock) -> Scene:
        start, jaws = (self._runner_x, GROUND - 40), (self._dog_x, GROUND - 38)
        return self._scene(
            [*self._dog(), *self._runner(), art("bone", *between(start, jaws, clock.share(LEAP), 50), 36)]
        )

    def torn(self, lost: int, clock: Clock) -> Scene:
        """The dog tugs, the trousers come off, and the apples fly."""
        if clock.share(TUG) < 1:
            return self._scene([*self._runner(), *self._dog(shift=-12)])
        leap, context, x = clock.share(LEAP, TUG), self._context, self._runner_x
        back = 12 + 30 * ease_out(leap)
        shapes = [
            *self._dog(shift=-back),
            art("rag", self._dog_x - back - 6, GROUND - 24, 36, SEAT_COLOURS[self._seat]),
            *thief(self._seat, "thief-torn", x + 10 * leap, GROUND - 26 * hop(leap), context),
            *(
                art("apple", *scattered((x, GROUND - 40), (x, TOP), leap, number, 36), 17)
                for number in range(lost if leap < 1 else 0)
            ),
        ]
        return self._scene(shapes, newly_torn=1)

    def _x(self, place: float) -> float:
        return self._context.right - 26 + max(-LANE, min(0, place - self._last)) * self._pitch

    def _dog(self, stride: float = 0, shift: float = 0) -> list[Drawable]:
        """Its jaws are over its field, and the rival who rolls for it rides on its back."""
        x, y = self._dog_x + shift, GROUND - 12 * hop(stride)
        rival = self._board.right_hand
        if self._places.dog > self._places.runner:  # it has turned to face them
            return [art("hound-turned", x + 12, y - 32, 84), *player(rival, x + 24, y - 54, 14, self._context)]
        hound = art(f"hound-{int(0.15 < stride < 0.85)}", x - 34, y - 32, 84)
        return [art("shadow", x - 38, GROUND, 64), hound, *player(rival, x - 46, y - 54, 14, self._context)]

    def _runner(self, stride: float = 0) -> list[Drawable]:
        x, y = self._runner_x, GROUND - 7 * hop(stride)
        carried = self._board.players[self._seat].carried
        return [
            art("shadow", x, GROUND, 44),
            *thief(self._seat, f"thief-{int(stride > 0.5)}", x, y, self._context),
            *([art("basket-full", x + 15, y - 26, 22)] if carried else []),
        ]

    def _scene(self, figures: list[Drawable], reach: Container[int] = (), newly_torn: int = 0) -> Scene:
        context, last = self._context, self._last
        shapes: list[Drawable] = [
            sky(HORIZON),
            art("full-moon", context.left + 40, 66, 52),
            *(art("stars", x, 58, 36) for x in (MID_X + 84, context.right - 30)),
            *(art("tree", x, HORIZON - 22, 56) for x in spread(3, MID_X - 10, context.width / 3.4)),
            Rect(MID_X, FIELDS_Y, 2000, 12, EARTH),
        ]
        for place in range(int(last) - LANE, int(last) + 1):
            if -LANE <= place - last <= 0:
                kind = "entrance" if place == 0 else "red" if place in reach else "grass"
                shapes.append(art(f"field-{kind}", self._x(place), FIELDS_Y, 24, angle=90 if place == 0 else 0))
        torn = self._board.players[self._seat].torn + newly_torn
        for pair, x in enumerate(spread(TROUSERS, MID_X, 32) if torn else ()):
            shapes.append(art("rag", x, 56, 30, SEAT_COLOURS[self._seat]) if pair < torn else Disc(x, 56, 4, MIST))
        if not last:
            shapes.append(art(self._way_out(), self._x(0), GROUND - 20, 50))
        return panels.close_up(self._board, shapes + figures, context)

    def _way_out(self) -> str:
        ways, fields = self._rules.ways, self._rules.garden.fields
        here = self._board.players[self._seat].at
        while ways.to_pavement[here]:
            here = min(ways.beside[here], key=ways.to_pavement.__getitem__)
        return fields[here].name or "gate"
