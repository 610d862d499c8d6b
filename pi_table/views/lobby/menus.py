"""Menus: a list with one row picked out, or big tiles where the rows are games."""

from pi_table.table.flow.fault import FaultScreen
from pi_table.table.flow.lobby import GamesScreen
from pi_table.table.flow.rows import ListScreen, Row
from pi_table.table.preferences import LEVELS
from pi_table.views import tunes
from pi_table.views.frame import Cue, Frame, Glow, Lights, ViewContext, lamps
from pi_table.views.registry import VIEWS
from pi_table.views.scene import MID_X, Disc, Drawable, Picture, Rect, Scene, Text, spread
from pi_table.views.style import CREAM, DUSK, GOLD, INK, MIST, NIGHT, PURPLE, hints, seat_glows, token
from pi_table.views.texts import Texts

VISIBLE_ROWS = 5
VISIBLE_GAMES = 2
ON = "#3FBF5A"


def menu(screen: ListScreen, context: ViewContext) -> Frame:
    say, rows = context.say, screen.rows()
    picked = rows[screen.cursor]
    lay_out = _shelf if isinstance(screen, GamesScreen) else _list
    shapes = [
        Text(_title(screen, say), MID_X, 16, 20, GOLD),
        *lay_out(rows, screen.cursor, context),
        *([Text(say(picked.help, detail=picked.detail), MID_X, 193, 12, CREAM, lines=2)] if picked.help else []),
        *hints(say("hint.next"), say("hint.choose" if picked.value is None else "hint.change")),
    ]
    lights = Lights(seat_glows([picked.seat] if picked.seat else []), Glow(PURPLE), GOLD, lamps(centre=True))
    tune = tunes.SCALE if picked.tries_sound else tunes.TICK if screen.presses else tunes.GO_ON
    cue = Cue(tune, screen.since + screen.presses)
    return Frame(Scene(NIGHT, tuple(shapes)), lights, cue)


def _title(screen: ListScreen, say: Texts) -> str:
    if isinstance(screen, FaultScreen):
        whose = f" ({say.seat(screen.button.seat)})" if screen.button.seat else ""
        return say(f"warning.{screen.fault}", button=say.button(screen.button)) + whose
    return say(f"title.{screen.name}")


def _icon(row: Row) -> str:
    return VIEWS[row.game].EMBLEM if row.game else row.icon


def _shelf(rows: list[Row], cursor: int, context: ViewContext) -> list[Drawable]:
    games = [row for row in rows if row.game]
    first = max(0, min(cursor, len(games) - 1) - VISIBLE_GAMES + 1)
    shown, others = games[first : first + VISIBLE_GAMES], rows[len(games) :]
    shapes: list[Drawable] = []
    for row, x in zip(shown, spread(len(shown), MID_X, 154), strict=True):
        picked = row is rows[cursor]
        shapes += [
            *([Rect(x, 88, 152, 114, GOLD, 14)] if picked else []),
            Rect(x, 88, 142, 104, DUSK, 10),
            Picture(_icon(row), x, 78, 78 if picked else 62),
            Text(context.say(row.label), x, 128, 17, GOLD if picked else MIST, 134),
        ]
    for row, x in zip(others, spread(len(others), MID_X, 103), strict=True):
        picked = row is rows[cursor]
        shapes += [
            Rect(x, 162, 99, 26, CREAM if picked else DUSK, 13),
            Picture(row.icon, x - 35, 162, 20),
            Text(context.say(row.label), x + 12, 162, 13, INK if picked else CREAM, 66),
        ]
    return shapes


def _list(rows: list[Row], cursor: int, context: ViewContext) -> list[Drawable]:
    height = 29 if len(rows) > 2 else 62
    first = max(0, min(cursor - VISIBLE_ROWS // 2, len(rows) - VISIBLE_ROWS))
    shapes: list[Drawable] = []
    for place, row in enumerate(rows[first : first + VISIBLE_ROWS]):
        top = 32 if len(rows) > 2 else 46
        shapes += _row(row, top + (place + 0.5) * height, height, first + place == cursor, context)
    if len(rows) > VISIBLE_ROWS:
        for place, y in enumerate(spread(len(rows), 104, 12)):
            shapes.append(Disc(312, y, 4, GOLD) if place == cursor else Disc(312, y, 2, MIST))
    return shapes


def _row(row: Row, y: float, height: float, picked: bool, context: ViewContext) -> list[Drawable]:
    ink, icon = INK if picked else CREAM, height * 0.82
    left = 26 + icon
    right = {type(None): 296, bool: 254 - row.stars * 14}.get(type(row.value), 190)
    shapes: list[Drawable] = [
        Rect(MID_X, y, 288, height * 0.92, CREAM if picked else DUSK, 10),
        Text(
            context.say(row.label),
            (left + 4 + right) / 2,
            y,
            16 if height < 40 else 21,
            ink,
            right - left - 4,
            align="left",
        ),
        *(Picture("star", 246 - star * 14, y, 14) for star in range(row.stars)),
    ]
    if picked:
        shapes.append(Picture("arrow", 9, y, 17, GOLD, angle=-90))
    if row.seat:
        robots = frozenset([row.seat] if row.value == "player.robot" else [])
        shapes += token(row.seat, 22 + icon / 2, y, 11, ViewContext(context.now, context.say, robots=robots))
    else:
        shapes.append(Picture(_icon(row), 22 + icon / 2, y, icon))
    match row.value:
        case bool(on):
            shapes += [Rect(277, y, 38, 18, ON if on else "#6F648F", 9), Disc(287 if on else 267, y, 7, "#FFFFFF")]
        case int(level):
            for bar in range(LEVELS):
                tall = 6 + bar * 3.5 if bar < level else 3
                shapes.append(Rect(228 + bar * 15, y + 10 - tall / 2, 11, tall, ON if bar < level else MIST, 1.5))
        case str(key):
            shapes.append(Text(context.say(key), 244, y, 15, "#5B2FC0" if picked else GOLD, 104, align="right"))
    return shapes
