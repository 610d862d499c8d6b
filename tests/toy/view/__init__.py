"""How the toy game looks."""

from pi_table.games.toy import GOAL, Scored, Toy

from pi_table.games.protocol import Event, Win
from pi_table.views.kit.frame import Frame, Lights, ViewContext, lamps
from pi_table.views.kit.scene import MID_X, Drawable, Scene, Text, spread
from pi_table.views.kit.style import NIGHT, hint, seat_glows, token
from pi_table.views.kit.texts import Texts

EMBLEM = "toy/die"


def show(game: Toy, context: ViewContext) -> Frame:
    shapes: list[Drawable] = hint("slap", context.say("toy:roll", who=context.say.seat(game.turn)), MID_X, 200, 260)
    for seat, x in zip(game.seats, spread(len(game.seats), MID_X, 60), strict=True):
        shapes += [*token(seat, x, 80, 22, context), Text(str(game.points[seat]), x, 130, 28, width=50)]
    return Frame(Scene(NIGHT, tuple(shapes)), Lights(seat_glows([game.turn]), lamps=lamps([game.turn])))


def narrate(event: Event, say: Texts) -> str:
    match event:
        case Scored(_, seat, points):
            return say("toy:scored", who=say.seat(seat), points=points)
        case Win(_, seats):
            return say.count("over.wins", len(seats), who=say.seats(seats))
    return say("toy:aim", goal=GOAL)


def amount(name: str, value: int, say: Texts) -> str:
    return say.span(value)
