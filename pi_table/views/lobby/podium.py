"""The end of a game: everybody on the step of their place, and the winner's dance with the tarantula."""

from collections.abc import Sequence

from pi_table.table.people.players import Somebody
from pi_table.views.kit import cast
from pi_table.views.kit.cast import SPOTLIGHT, DanceStep
from pi_table.views.kit.frame import ViewContext
from pi_table.views.kit.scene import MID_X, Drawable, Picture, Rect, Text, spread
from pi_table.views.kit.style import CREAM, DUSK, GOLD, LARGE, LARGE_TOKEN, badge

FOOT = 202
TOPS = {1: 146, 2: 157, 3: 164, 4: 169, 5: 173}
STEP_WIDTH, HER_ROOM = 42, 84


def podium(places: Sequence[tuple[int, Somebody]], step: DanceStep, context: ViewContext) -> list[Drawable]:
    winners = [somebody for place, somebody in places if place == 1]
    others = places[len(winners) :]
    radius = 28 if len(winners) == 1 else LARGE_TOKEN
    width = HER_ROOM + 2.1 * radius * len(winners)
    left = MID_X - (width + STEP_WIDTH * len(others)) / 2
    shapes = _step(1, left + width / 2, width)
    for number, (place, somebody) in enumerate(others):
        x = left + width + STEP_WIDTH * (number + 0.5)
        shapes += [*_step(place, x, STEP_WIDTH), *badge(somebody, x, TOPS[place] - 21, LARGE_TOKEN, context)]
    x, y = left + (width + HER_ROOM) / 2 - 4, TOPS[1] - radius * 1.6
    crowns = spread(len(winners), x + 6 * step.across, radius * 2.05)
    return [
        *shapes,
        cast.host((left + HER_ROOM / 2 + 2, TOPS[1] - 44), 92, step, 6),
        *cast.dancers(winners, (x, y), radius, step, context, 6),
        *(Picture("crown", at, y - radius * (1.3 + 0.4 * step.lift), radius * 1.5) for at in crowns),
    ]


def _step(place: int, x: float, width: float) -> list[Drawable]:
    y = (TOPS[place] + FOOT) / 2
    return [
        Rect(x, y, width - 2, FOOT - TOPS[place], SPOTLIGHT if place == 1 else DUSK),
        Text(f"{place}.", x + 2, y, 37 if place == 1 else LARGE, GOLD if place == 1 else CREAM, width),
    ]
