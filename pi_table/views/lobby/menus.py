"""Menus: their title, lights and sound. An upright screen lists the rows, and a flat one shows them one at a time."""

from pi_table.table.flow.fault import FaultScreen
from pi_table.table.flow.lobby import GamesScreen
from pi_table.table.flow.rows import ListScreen
from pi_table.views import tunes
from pi_table.views.column import column, paragraph
from pi_table.views.frame import Cue, Frame, Glow, Lights, ViewContext, lamps
from pi_table.views.lobby import rows
from pi_table.views.scene import MID_X, Drawable, Scene, Text
from pi_table.views.style import CREAM, GOLD, LARGE, NIGHT, PURPLE, hints, hints_height, seat_glows
from pi_table.views.texts import Texts


def menu(screen: ListScreen, context: ViewContext) -> Frame:
    say, page, choices = context.say, context.page(), screen.rows()
    picked, title, room = choices[screen.cursor], _title(screen, say), page.width - 12
    help = say(picked.help, detail=picked.detail) if picked.help else ""
    shapes: list[Drawable]
    if context.upright:
        lay_out = rows.shelf if isinstance(screen, GamesScreen) else rows.listed
        shapes = [
            Text(title, MID_X, 16, 20, GOLD, room),
            *lay_out(choices, screen.cursor, context),
            Text(help, MID_X, 190, 12, CREAM, room, lines=2),
        ]
    else:
        heading, fine_print = paragraph(title, LARGE, GOLD, room), [paragraph(help, 14, CREAM, room)] if help else []
        if len(choices) == 2 and not help:
            middle = [rows.alternative(row, row is picked, room, context) for row in choices]
        else:
            card = rows.card(picked, room, context)
            spare = page.height - hints_height(page) - sum(height for height, _ in (heading, card, *fine_print))
            middle = [rows.strip(choices, screen.cursor, room, spare - 10, context), card]
        shapes = column(page, [heading, *middle, *fine_print], below=hints_height(page))
    shapes += hints(say("hint.next"), say("hint.choose" if picked.value is None else "hint.change"), page)
    lights = Lights(seat_glows([picked.seat] if picked.seat else []), Glow(PURPLE), GOLD, lamps(centre=True))
    tune = tunes.SCALE if picked.tries_sound else tunes.TICK if screen.presses else tunes.GO_ON
    return Frame(Scene(NIGHT, tuple(page.turn(shapes))), lights, Cue(tune, screen.since + screen.presses))


def _title(screen: ListScreen, say: Texts) -> str:
    if isinstance(screen, FaultScreen):
        whose = f" ({say.seat(screen.button.seat)})" if screen.button.seat else ""
        return say(f"warning.{screen.fault}", button=say.button(screen.button)) + whose
    return say(f"title.{screen.name}")
