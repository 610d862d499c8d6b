"""A menu's rows: as a list, as a shelf of games, or as a strip of pictures over the one that is picked."""

from msgspec.structs import replace

from pi_table.table.flow.screen import Row
from pi_table.table.settings.preferences import LEVELS
from pi_table.views.kit.column import Band, paragraph
from pi_table.views.kit.frame import ViewContext
from pi_table.views.kit.scene import MID_X, Disc, Drawable, Picture, Rect, Text, spread
from pi_table.views.kit.style import CREAM, DUSK, GOLD, INK, LARGE, LARGE_TOKEN, MIST, SEAT_COLOURS, WHITE, token
from pi_table.views.registry import VIEWS

VISIBLE_ROWS = 5
VISIBLE_GAMES = 2
ON, OFF, CHOSEN = "#3FBF5A", "#6F648F", "#5B2FC0"


def strip(rows: list[Row], cursor: int, width: float, height: float, context: ViewContext) -> Band:
    """Every row's picture, with the picked one large."""
    large = max(2 * LARGE_TOKEN + 6, min(84, height, width - 16 * (len(rows) - 1)))
    small = min(36, (width - large) / max(1, len(rows) - 1))
    left = MID_X - (large + small * (len(rows) - 1)) / 2
    shapes: list[Drawable] = []
    for place, row in enumerate(rows):
        start = left + small * place + (large - small if place > cursor else 0)
        x = start + (large if place == cursor else small) / 2
        if place == cursor:
            shapes += [Rect(x, 0, large, large, GOLD, 12), Rect(x, 0, large - 6, large - 6, DUSK, 9)]
            shapes += _icon(row, x, 0, max(2 * LARGE_TOKEN, large * 0.8), context)
        elif row.seat:
            shapes.append(Disc(x, 0, small * 0.36, SEAT_COLOURS[row.seat]))
        else:
            shapes += _icon(row, x, 0, small * 0.86, context)
    return large, shapes


def card(row: Row, width: float, context: ViewContext) -> Band:
    """One row's name, over its value."""
    text_height, (label,) = paragraph(context.say(row.label), LARGE, INK, width - 8)
    value_height = 0 if row.value is None else 28
    height, y = text_height + value_height + 6, text_height / 2
    shapes = [Rect(MID_X, 0, width, height, CREAM, 12), replace(label, y=-value_height / 2)]
    if isinstance(row.value, str):
        shapes.append(Text(context.say(row.value, detail=row.detail), MID_X, y, LARGE, CHOSEN, width - 8))
    shapes += _gauge(row.value, MID_X, y, 1.3)
    return height, shapes + [Picture("star", MID_X + 42 + star * 18, y, 18) for star in range(row.stars)]


def alternative(row: Row, picked: bool, width: float, context: ViewContext) -> Band:
    """One of two rows, which can both be shown."""
    label = Text(context.say(row.label), MID_X + 24, 0, LARGE, INK if picked else MIST, width - 56, lines=2)
    return 66, [
        Rect(MID_X, 0, width, 66, CREAM if picked else DUSK, 12),
        *_icon(row, MID_X - width / 2 + 27, 0, 42, context),
        label,
    ]


def shelf(rows: list[Row], cursor: int, context: ViewContext) -> list[Drawable]:
    games = [row for row in rows if row.game]
    first = max(0, min(cursor, len(games) - 1) - VISIBLE_GAMES + 1)
    shown, others = games[first : first + VISIBLE_GAMES], rows[len(games) :]
    tile = (context.width - 12) / VISIBLE_GAMES
    shapes: list[Drawable] = []
    for row, x in zip(shown, spread(len(shown), MID_X, tile), strict=True):
        picked = row is rows[cursor]
        shapes += [
            *([Rect(x, 88, tile - 2, 114, GOLD, 14)] if picked else []),
            Rect(x, 88, tile - 12, 104, DUSK, 10),
            *_icon(row, x, 78, 78 if picked else 62, context),
            Text(context.say(row.label), x, 128, 17, GOLD if picked else MIST, tile - 20),
        ]
    labels, left = [context.say(row.label) for row in others], context.left + 6
    for row, label in zip(others, labels, strict=True):
        picked, pill = (
            row is rows[cursor],
            28 + (context.width - 12 - 28 * len(others)) * len(label) / len("".join(labels)),
        )
        shapes += [
            Rect(left + pill / 2, 161, pill - 2, 26, CREAM if picked else DUSK, 13),
            Picture(row.icon, left + 14, 161, 18),
            Text(label, left + pill / 2 + 10, 161, 12, INK if picked else CREAM, pill - 27),
        ]
        left += pill
    return shapes


def listed(rows: list[Row], cursor: int, context: ViewContext) -> list[Drawable]:
    height, top = (29, 31) if len(rows) > 2 else (62, 42)
    first = max(0, min(cursor - VISIBLE_ROWS // 2, len(rows) - VISIBLE_ROWS))
    shapes: list[Drawable] = []
    for place, row in enumerate(rows[first : first + VISIBLE_ROWS]):
        shapes += _line(row, top + (place + 0.5) * height, height, first + place == cursor, context)
    if len(rows) > VISIBLE_ROWS:
        x = context.right - 8
        for place, y in enumerate(spread(len(rows), 104, 12)):
            shapes.append(Disc(x, y, 4, GOLD) if place == cursor else Disc(x, y, 2, MIST))
    return shapes


def _line(row: Row, y: float, height: float, picked: bool, context: ViewContext) -> list[Drawable]:
    icon, end = height * 0.82, context.right - 24
    left = context.left + 30 + icon
    right = end - {type(None): 0, bool: 42 + row.stars * 14}.get(type(row.value), 106)
    size, ink = 16 if height < 40 else 21, INK if picked else CREAM
    shapes: list[Drawable] = [
        Rect(MID_X, y, context.width - 32, height * 0.92, CREAM if picked else DUSK, 10),
        Text(context.say(row.label), (left + right) / 2, y, size, ink, right - left, align="left"),
        *(Picture("star", end - 50 - star * 14, y, 14) for star in range(row.stars)),
        *_icon(row, context.left + 22 + icon / 2, y, icon, context),
        *_gauge(row.value, end - (19 if isinstance(row.value, bool) else 38), y, 1),
    ]
    if picked:
        shapes.append(Picture("arrow", context.left + 9, y, 17, GOLD, angle=-90))
    if isinstance(row.value, str):
        shapes.append(Text(context.say(row.value), end - 52, y, 15, CHOSEN if picked else GOLD, 104, align="right"))
    return shapes


def _icon(row: Row, x: float, y: float, size: float, context: ViewContext) -> list[Drawable]:
    if row.seat:
        robots = frozenset([row.seat] if row.value == "player.robot" else [])
        return token(row.seat, x, y, size / 2, replace(context, robots=robots))
    return [Picture(VIEWS[row.game].EMBLEM if row.game else row.icon, x, y, size)]


def _gauge(value: str | int | None, x: float, y: float, scale: float) -> list[Drawable]:
    """A switch or a level."""
    if isinstance(value, bool):
        knob = Disc(x + scale * (10 if value else -10), y, 7 * scale, WHITE)
        return [Rect(x, y, 38 * scale, 18 * scale, ON if value else OFF, 9 * scale), knob]
    if not isinstance(value, int):
        return []
    bars = [(6 + bar * 3.5, ON) if bar < value else (3, MIST) for bar in range(LEVELS)]
    return [
        Rect(at, y + (10 - tall / 2) * scale, 11 * scale, tall * scale, colour, 1.5)
        for at, (tall, colour) in zip(spread(LEVELS, x, 15 * scale), bars, strict=True)
    ]
