"""The code that opens the page, and what a phone has changed."""

from typing import get_args

from pi_table.table.equipment import WifiObstacle
from pi_table.table.flow.phone import NewsScreen, PhoneScreen
from pi_table.table.flow.screen import Go, Row
from pi_table.table.notices import Notice
from pi_table.views.kit import tunes
from pi_table.views.kit.column import column, paragraph, picture
from pi_table.views.kit.frame import Cue, Frame, Glow, Lights, Speech, ViewContext, lamps
from pi_table.views.kit.scene import MID_X, Code, Drawable, Scene, Text
from pi_table.views.kit.style import (
    CREAM,
    GOLD,
    LARGE,
    LARGE_TOKEN,
    MIST,
    NIGHT,
    PILL,
    PURPLE,
    badge,
    hint,
    hints,
    seat_glows,
)
from pi_table.views.lobby import row_shapes, spoken
from pi_table.views.lobby.joining import picture_said

CODE = 170


def show_phone(screen: PhoneScreen, context: ViewContext) -> Frame:
    say, page, served = context.say, context.page(wide=True), screen.equipment.page
    if network := screen.to_join:
        code = f"WIFI:T:WPA;S:{network.name};P:{network.password};;"
        typed = say("phone.password", name=network.name, password=network.password)
        shapes, told = _code(code, say("phone.join"), say("phone.stay"), typed, context), "phone.join"
    elif served.url:
        title, remark = ("phone.scan_too", "phone.own") if screen.has_joined else ("phone.scan", "phone.same_network")
        shapes = _code(served.url, say(title), say(remark), served.url.removeprefix("http://"), context)
        told = "guide.phone"
    else:
        state = _state(screen)
        is_fine, room = state in ("starting", "offer"), page.width - 12
        bands = [picture("phone" if is_fine else "warning", 48), paragraph(say(f"phone.{state}"), LARGE, GOLD, room)]
        if state in get_args(WifiObstacle):
            bands.append(paragraph(say(f"phone.mend.{state}"), 14, CREAM, room - 24))
        shapes = column(page, bands, below=PILL + 2)
        told = f"phone.{state if is_fine or state == 'no_network' else 'failed'}"
    if screen.offers_wifi:
        shapes += hints(say("row.back"), say("hint.start"), page)
    else:
        shapes += hint("centre", say("hint.next" if screen.to_join else "hint.done"), MID_X, page.bottom - 18, 180)
    lights = Lights(legs=Glow(PURPLE), eyes=GOLD, lamps=lamps(centre=True))
    speech = Speech(screen.since + tunes.CHIME_US + bool(served.url), extras=(told,))
    return Frame(Scene(NIGHT, tuple(page.turn(shapes))), lights, Cue(tunes.GO_ON, screen.since), speech=speech)


def _state(screen: PhoneScreen) -> str:
    """Why there is no code."""
    served = screen.equipment.page
    if screen.offers_wifi:
        return "offer"
    if served.network and served.trouble == "no_network":
        return served.wifi if served.wifi in get_args(WifiObstacle) else "starting"
    return served.trouble or "starting"


def _code(code: str, title: str, remark: str, to_type: str, context: ViewContext) -> list[Drawable]:
    x, width = context.right - (context.width - CODE - 12) / 2, context.width - CODE - 24
    return [
        Code(code, context.left + 10 + CODE / 2, 92, CODE),
        Text(title, x, 60, LARGE, GOLD, width, lines=3),
        Text(remark, x, 140, 14, CREAM, width, lines=4),
        Text(to_type, MID_X, 191, 12, MIST, context.width - 12),
    ]


def show_news(screen: NewsScreen, context: ViewContext) -> Frame:
    say, notice, page = context.say, screen.notices[0], context.page()
    room, seat = page.width - 12, notice.seat
    somebody = screen.people.somebody(seat) if seat else None
    if somebody and notice.value is None:
        title, figure, told = "title.who", say.guest_or(somebody.seat, somebody.name), [picture_said(somebody)]
    else:
        title, figure, told = "title.news", notice.figure, _spoken(notice)
    row = Row(notice.label, notice.icon, Go.ON, "figure" if figure else notice.value, notice.help, detail=figure)
    mark = (2 * LARGE_TOKEN + 4, badge(somebody, MID_X, 0, LARGE_TOKEN + 2, context)) if somebody else None
    bands = [
        paragraph(say(title), LARGE, GOLD, room),
        mark or picture(notice.icon, 40),
        row_shapes.card(row, room, context),
    ]
    if notice.help:
        bands.append(paragraph(say(notice.help), 14, CREAM, room))
    shapes = [*column(page, bands, below=PILL + 2), *hint("centre", say("hint.got_it"), MID_X, page.bottom - 18, 180)]
    lines = (title, f"seat.{seat}", *told) if seat else (title, *told)
    lights = Lights(seat_glows([seat] if seat else []), Glow(PURPLE), GOLD, lamps(centre=True))
    speech = Speech(screen.since + tunes.CHIME_US, lines, ("guide.next",))
    return Frame(Scene(NIGHT, tuple(page.turn(shapes))), lights, Cue(tunes.GO_ON, screen.since), speech=speech)


def _spoken(notice: Notice) -> list[str]:
    """The voice has no clips of figures."""
    if ":house." in notice.label:
        return ["guide.house_rule"]
    return [notice.label, *spoken.value(notice.value), *([notice.help] if notice.help else [])]
