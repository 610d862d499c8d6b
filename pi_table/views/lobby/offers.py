"""The table's offers."""

from collections.abc import Iterable

from pi_table.table.flow.offers import HelpScreen, LateScreen, RungScreen
from pi_table.table.flow.screen import Prompt
from pi_table.views.kit import tunes
from pi_table.views.kit.column import Band, column, paragraph, picture
from pi_table.views.kit.frame import Cue, Frame, Glow, Lights, Speech, ViewContext, lamps
from pi_table.views.kit.scene import MID_X, Picture, Scene
from pi_table.views.kit.style import (
    ALARM,
    CREAM,
    GOLD,
    HUGE_TOKEN,
    LARGE,
    NIGHT,
    PURPLE,
    hints,
    hints_height,
    seat_glows,
    token,
)


def show_help(screen: HelpScreen, context: ViewContext) -> Frame:
    return _to_one(screen, screen.seat, "heart", "help", context)


def show_late(screen: LateScreen, context: ViewContext) -> Frame:
    return _to_one(screen, screen.seat, "play", "late", context)


def show_rung(screen: RungScreen, context: ViewContext) -> Frame:
    say, room, game, rung = context.say, context.page().width - 12, screen.plan.game, screen.rung
    name = f"{game}:setting.level.{rung.name}"
    bands = [
        paragraph(say("offer.rung"), LARGE, GOLD, room),
        picture(rung.icon, 56),
        paragraph(say(name), LARGE, CREAM, room),
        paragraph(say(f"{game}:setting.{rung.name}.help"), 14, CREAM, room),
    ]
    return _offer(screen, bands, screen.people.humans, None, ("offer.rung", name, "offer.how"), context)


def _to_one(screen: Prompt, seat: int, icon: str, offer: str, context: ViewContext) -> Frame:
    marks = [*token(seat, MID_X - 34, 0, HUGE_TOKEN, context), Picture(icon, MID_X + 34, 0, 56, ALARM)]
    question = context.say(f"offer.{offer}", who=context.say.seat(seat))
    bands = [(2 * HUGE_TOKEN, marks), paragraph(question, LARGE, GOLD, context.page(seat).width - 12)]
    return _offer(screen, bands, [seat], seat, (f"seat.{seat}", f"offer.{offer}", "offer.how"), context)


def _offer(
    screen: Prompt, bands: list[Band], lit: Iterable[int], to: int | None, told: tuple[str, ...], context: ViewContext
) -> Frame:
    page, say, seats = context.page(to), context.say, tuple(lit)
    shapes = [*column(page, bands, below=hints_height(page)), *hints(say("hint.yes"), say("hint.no"), page)]
    lights = Lights(seat_glows(seats), Glow(PURPLE), GOLD, lamps(seats, centre=True))
    speech = Speech(screen.since + tunes.CHIME_US, told, deaf_until=screen.since + screen.deaf_us)
    return Frame(
        Scene(NIGHT, tuple(page.turn(shapes))), lights, Cue(tunes.GO_ON, screen.since), speech=speech, music=tunes.TANGO
    )
