"""The six calls, shown before every game."""

from pi_table.games.protocol import Setup
from pi_table.games.tango.cards import ANIMALS
from pi_table.views.frame import ViewContext
from pi_table.views.scene import MID_X, Drawable, Picture, Rect, Scene, Text
from pi_table.views.style import CREAM, GOLD, INK, NIGHT
from pi_table.views.tango import faces, wording


def briefing(setup: Setup, context: ViewContext) -> Scene:
    shapes: list[Drawable] = [Text(context.say("tango:briefing.title"), MID_X, 14, 19, GOLD)]
    for place, animal in enumerate(ANIMALS):
        x, y = 56 + place % 3 * 104, 65 + place // 3 * 76
        shapes += [
            Rect(x, y, 100, 72, faces.BACKGROUNDS[animal], 9),
            Picture(f"tango/{animal}", x, y - 9, 52),
            Rect(x, y + 25, 92, 17, CREAM, 8),
            Text(wording.call((animal,), context.say), x, y + 25, 14, INK, 86),
        ]
        if setup.rules.get(animal):  # its expert rule is on
            shapes.append(Picture("star", x + 37, y - 23, 22))
    how = "printed" if setup.rules.get("printed") else "steps" if setup.rules.get("controls") == "steps" else "rule"
    rule = context.say(f"tango:briefing.{how}")
    return Scene(NIGHT, (*shapes, Text(rule, MID_X, 194, 12, CREAM, lines=2)))
