"""The six calls, shown before every game."""

from pi_table.games.protocol import Setup
from pi_table.games.tango.cards import ANIMALS
from pi_table.views.frame import ViewContext
from pi_table.views.scene import MID_X, Drawable, Picture, Rect, Scene, Text
from pi_table.views.style import CREAM, GOLD, INK, LARGE, NIGHT
from pi_table.views.tango import faces, wording


def briefing(setup: Setup, context: ViewContext) -> Scene:
    step = (context.width - 8) / 3
    shapes: list[Drawable] = [Text(context.say("tango:briefing.title"), MID_X, 14, LARGE, GOLD)]
    for place, animal in enumerate(ANIMALS):
        x, y = MID_X + (place % 3 - 1) * step, 65 + place // 3 * 73
        shapes += [
            Rect(x, y, step - 4, 70, faces.BACKGROUNDS[animal], 9),
            Picture(f"tango/{animal}", x, y - 11, 46),
            Rect(x, y + 22, step - 10, 22, CREAM, 9),
            Text(wording.call((animal,), context.say), x, y + 22, min(21, step / 6), INK, step - 12),
        ]
        if setup.rules.get(animal):  # its expert rule is on
            shapes.append(Picture("star", x + step / 2 - 15, y - 22, 22))
    how = "printed" if setup.rules.get("printed") else "steps" if setup.rules.get("controls") == "steps" else "rule"
    rule = context.say(f"tango:briefing.{how}")
    return Scene(NIGHT, (*shapes, Text(rule, MID_X, 189, 13, CREAM, context.width - 12, lines=2)))
