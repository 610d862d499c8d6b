"""Menus: their title, lights and sound. An upright screen lists the rows, and a flat one shows them one at a time."""

from pi_table.games.inputs import Button
from pi_table.table.flow.fault import FaultScreen
from pi_table.table.flow.lobby import GamesScreen
from pi_table.table.flow.rows import BACKWARD, DialScreen, ListScreen
from pi_table.table.flow.screen import Go, Row
from pi_table.views.kit import tunes
from pi_table.views.kit.column import column, paragraph
from pi_table.views.kit.frame import Cue, Frame, Glow, Lights, ViewContext, lamps
from pi_table.views.kit.scene import MID_X, Disc, Drawable, Page, Picture, Scene, Text
from pi_table.views.kit.style import (
    CREAM,
    GOLD,
    INK,
    LARGE,
    NIGHT,
    PURPLE,
    SEAT_COLOURS,
    hint,
    hint_places,
    hints_height,
    pill,
    seat_glows,
)
from pi_table.views.kit.texts import Texts
from pi_table.views.lobby import row_shapes, spoken


def show_list(screen: ListScreen, context: ViewContext) -> Frame:
    say, choices = context.say, screen.rows()
    page, picked = context.page(), choices[screen.cursor]
    room, help = page.width - 12, say(picked.help, detail=picked.detail) if picked.help else ""
    fine_print = [paragraph(help, 14, CREAM, room)] if help else []
    shapes: list[Drawable]
    if isinstance(screen, DialScreen):
        card = row_shapes.card(picked, room, context)
        shapes = column(
            page, [row_shapes.strip(choices, 0, room, 64, context), card, *fine_print], below=hints_height(page)
        )
    elif context.upright:
        lay_out = row_shapes.shelf if isinstance(screen, GamesScreen) else row_shapes.listed
        shapes = [
            Text(_title(screen, say), MID_X, 16, 20, GOLD, room),
            *lay_out(choices, screen.cursor, context),
            Text(help, MID_X, 190, 12, CREAM, room, lines=2),
        ]
    else:
        heading = paragraph(_title(screen, say), LARGE, GOLD, room)
        if len(choices) == 2 and not help:
            middle = [row_shapes.alternative(row, row is picked, room, context) for row in choices]
        else:
            card = row_shapes.card(picked, room, context)
            spare = page.height - hints_height(page) - sum(height for height, _ in (heading, card, *fine_print))
            middle = [row_shapes.strip(choices, screen.cursor, room, spare - 10, context), card]
        shapes = column(page, [heading, *middle, *fine_print], below=hints_height(page))
    shapes += _hints(screen, picked, context.reader, page, context)
    lights = Lights(seat_glows([picked.seat] if picked.seat else []), Glow(PURPLE), GOLD, lamps(centre=True))
    tune = tunes.SCALE if picked.tries_sound else tunes.TICK if screen.presses else tunes.GO_ON
    cue = Cue(tune, screen.since + screen.presses)
    music = None if picked.tries_sound or isinstance(screen, FaultScreen) else tunes.TANGO
    return Frame(Scene(NIGHT, tuple(page.turn(shapes))), lights, cue, speech=spoken.menu(screen), music=music)


def _hints(screen: ListScreen, picked: Row, reader: int, page: Page, context: ViewContext) -> list[Drawable]:
    """The reader's own button and one that goes the other way, and the centre."""
    (x, y, width), centre = hint_places(page)
    is_dial, goes_back = isinstance(screen, DialScreen), Button.of(reader) in BACKWARD
    is_list = context.upright and not isinstance(screen, GamesScreen)
    angles = (0, 180) if is_dial else (180, 0) if is_list or len(screen.rows()) == 2 else (90, -90)
    shapes = pill(x, y, width)
    for side, seat, angle in zip((-1, 1), (reader, 1) if goes_back else (2, reader), angles, strict=True):
        shapes += [
            Picture("arrow", x + side * 52, y, 24, GOLD, angle=angle),
            Disc(x + side * 20, y, 15, SEAT_COLOURS[seat]),
            Text(str(seat), x + side * 20, y, LARGE, INK),
        ]
    chooses = picked.value is None or picked.action is Go.ON
    return shapes + hint(
        "centre", context.say("hint.done" if is_dial else "hint.choose" if chooses else "hint.change"), *centre
    )


def _title(screen: ListScreen, say: Texts) -> str:
    if isinstance(screen, FaultScreen):
        whose = f" ({say.seat(screen.button.seat)})" if screen.button.seat else ""
        return say(f"warning.{screen.fault}", button=say.button(screen.button)) + whose
    return say(f"title.{screen.name}")
