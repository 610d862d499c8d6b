"""The screens on which each player answers with their own button."""

from collections.abc import Container

from pi_table.games.protocol import FITTED, HELP_LEVELS
from pi_table.table.flow.picking import CrowningScreen, HandicapsScreen, MarkingScreen
from pi_table.table.flow.screen import Screen
from pi_table.views.kit import tunes
from pi_table.views.kit.column import Band, column, paragraph
from pi_table.views.kit.frame import Cue, Frame, Glow, Lights, Speech, ViewContext, lamps
from pi_table.views.kit.scene import MID_X, Drawable, Picture, Scene, spread
from pi_table.views.kit.style import (
    ALARM,
    CREAM,
    DUSK,
    GOLD,
    LARGE,
    LARGE_TOKEN,
    NIGHT,
    PURPLE,
    WHITE,
    hints,
    hints_height,
    seat_glows,
    token,
)


def show_handicaps(screen: HandicapsScreen, context: ViewContext) -> Frame:
    say, room, seat, levels = context.say, context.page().width - 12, screen.slapped, screen.levels
    shapes: list[Drawable] = []
    for (each, level), x in zip(levels.items(), places(len(levels), room), strict=True):
        shapes += token(each, x, -10, LARGE_TOKEN, context)
        hearts = enumerate(spread(HELP_LEVELS - 1, x, 14.5))
        if level == FITTED:
            shapes.append(Picture("heart", x, 21, 24, ALARM))
        else:
            shapes += [Picture("heart", at, 21, 16, ALARM if place < level else DUSK) for place, at in hearts]
    name, explained = "row.handicaps", "help.levels"
    spoken: tuple[str, ...] = ("guide.handicaps",)
    if seat:
        name = f"player.help.{levels[seat]}"
        explained = f"{screen.plan.game}:handicap.{levels[seat]}" if levels[seat] else explained
        spoken = (f"seat.{seat}", name, explained) if levels[seat] else (f"seat.{seat}", name)
    bands = [paragraph(say(name), LARGE, GOLD, room), (60, shapes), paragraph(say(explained), 14, CREAM, room)]
    return frame(bands, "hint.change", list(levels), Speech(_at(screen, context), extras=spoken), context)


def show_marking(screen: MarkingScreen, context: ViewContext) -> Frame:
    room, icon = context.page().width - 12, "crown" if isinstance(screen, CrowningScreen) else "door"
    spoken = (f"title.{screen.name}", "guide.mark")
    if screen.slapped in screen.marked:
        spoken = (f"seat.{screen.slapped}", "guide.done")
    bands = [
        paragraph(context.say(f"title.{screen.name}"), LARGE, GOLD, room),
        marks(screen.seats, screen.marked, icon, context),
    ]
    return frame(bands, "hint.me", screen.seats, Speech(_at(screen, context), extras=spoken), context)


def marks(seats: list[int], marked: Container[int], icon: str, context: ViewContext) -> Band:
    shapes: list[Drawable] = []
    for seat, x in zip(seats, places(len(seats), context.page().width - 12), strict=True):
        shapes += token(seat, x, 22, LARGE_TOKEN, context)
        tint = ALARM if seat in marked else WHITE
        shapes.append(Picture(icon if seat in marked else "slap", x, -20, 40 if seat in marked else 24, tint))
    return 84, shapes


def places(count: int, room: float) -> list[float]:
    return spread(count, MID_X, min(70, room / max(1, count)))


def _at(screen: Screen, context: ViewContext) -> int:
    return context.slapped_at or screen.since


def frame(bands: list[Band], slap: str, seats: list[int], speech: Speech, context: ViewContext) -> Frame:
    page, say = context.page(), context.say
    shapes = [*column(page, bands, below=hints_height(page)), *hints(say(slap), say("hint.done"), page)]
    lights = Lights(seat_glows(seats), Glow(PURPLE), GOLD, lamps(seats, centre=True))
    return Frame(
        Scene(NIGHT, tuple(page.turn(shapes))), lights, Cue(tunes.TICK, speech.at), speech=speech, music=tunes.TANGO
    )
