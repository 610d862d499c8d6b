"""The six calls and the rules in force, shown before every game."""

from pi_table.games.protocol import Setup
from pi_table.games.tango.cards import ANIMALS
from pi_table.views.kit.frame import ViewContext
from pi_table.views.kit.scene import MID_X, Drawable, Picture, Rect, Scene, Text
from pi_table.views.kit.style import CREAM, GOLD, INK, LARGE, NIGHT
from pi_table.views.tango import faces, rulebook, wording


def briefing(setup: Setup, context: ViewContext) -> Scene:
    say, options, step = context.say, rulebook.options_of(setup), (context.width - 8) / 3
    rules = [*rulebook.a_turn(options), *rulebook.exceptions(options), "tango:rule.tarantula", "tango:rule.challenge"]
    if setup.rules.get("printed"):
        rules = [*rulebook.PRINTED]
    height, size, lines = (48, 11, 6) if options.expert else (62, 13, 3)  # more rules leave less room for the animals
    shapes: list[Drawable] = [Text(say("tango:briefing.title"), MID_X, 14, LARGE, GOLD)]
    for place, animal in enumerate(ANIMALS):
        x, y = MID_X + (place % 3 - 1) * step, 29 + (place // 3 + 0.5) * (height + 2)
        shapes += [
            Rect(x, y, step - 4, height, faces.BACKGROUNDS[animal], 9),
            Picture(f"tango/{animal}", x, y - 10, height - 21),
            Rect(x, y + height / 2 - 12, step - 10, 20, CREAM, 9),
            Text(wording.call((animal,), say), x, y + height / 2 - 12, min(19, step / 6), INK, step - 12),
        ]
        if animal in options.expert:
            shapes.append(Picture("star", x + step / 2 - 15, y - height / 2 + 13, 22))
    text = Text(" ".join(map(say, rules)), MID_X, 119 + height, size, CREAM, context.width - 22, lines)
    return Scene(NIGHT, (*shapes, text))
