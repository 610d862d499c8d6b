"""The screen on which players teach the table their calls."""

from pi_table.table.flow.calls import CallsScreen
from pi_table.views.kit import tunes
from pi_table.views.kit.column import paragraph
from pi_table.views.kit.frame import Cue, Frame, Glow, Lights, Speech, ViewContext, lamps
from pi_table.views.kit.scene import MID_X, Disc, Drawable, Picture, Scene, Text
from pi_table.views.kit.style import (
    ALARM,
    CREAM,
    GOLD,
    HUGE,
    LARGE,
    NIGHT,
    SEAT_COLOURS,
    WEB,
    corner_hint,
    hint,
    seat_glows,
    timed_plate,
)
from pi_table.views.lobby import picking


def show_calls(screen: CallsScreen, context: ViewContext) -> Frame:
    return _asking(screen, screen.seat, context) if screen.seat else _choosing(screen, context)


def _choosing(screen: CallsScreen, context: ViewContext) -> Frame:
    say, players, room = context.say, screen.people, context.page().width - 12
    seats = sorted(players.humans)
    marks = picking.marks(seats, players.humans - players.unheard, "tick", context)
    explained = say("calls.still_alike", **_alike(screen, context)) if screen.alike else say("calls.why")
    bands = [paragraph(say("title.calls"), LARGE, GOLD, room), marks, paragraph(explained, 14, CREAM, room)]
    news = {"done": ("calls.done",), "still_alike": (*_names(screen), "calls.still_alike")}.get(screen.remark or "", ())
    how = ("calls.who",) if players.unheard else ()
    speech = Speech(screen.changed_at + tunes.CHIME_US, (*(news or ["title.calls"]), *how, "guide.done"))
    return picking.frame(bands, "hint.me", seats, speech, context)


def _asking(screen: CallsScreen, seat: int, context: ViewContext) -> Frame:
    say, game, (call, _) = context.say, screen.plan.game, screen.to_do[0]
    is_held, done = screen.held_from is not None, 1 - len(screen.to_do) / screen.steps
    remark = f"calls.{screen.remark}" if screen.remark in ("hold", "unheard", "alike") else "calls.say"
    middle: list[Drawable] = [
        Picture(f"{game}/{call}", MID_X, 47, 76),
        Text(say(f"{game}:call.{call}"), MID_X, 104, HUGE, GOLD, 220),
        Text(say("calls.now" if is_held else remark), MID_X, 152, LARGE, CREAM, 206, lines=2),
    ]
    if is_held:
        middle += [Disc(MID_X, 203, 24, ALARM), Picture("microphone", MID_X, 203, 34)]
    else:
        middle += hint("slap", say("calls.button"), MID_X, 199, 170, SEAT_COLOURS[seat])
    shapes = [
        *WEB,
        *timed_plate(SEAT_COLOURS[seat], done),
        *context.toward(seat, middle),
        *corner_hint(("centre", "cross"), say("calls.stop"), -1, context),
    ]
    lines = {
        "begin": ("calls.how",),
        "hold": ("calls.how",),
        "unheard": ("calls.unheard",),
        "alike": (*_names(screen), "calls.alike"),
    }.get(screen.remark or "", ())
    asked = (f"{game}:animal.{call}", f"{game}:call.{call}")
    speech = Speech(screen.changed_at + tunes.CHIME_US, (*lines, *asked), repeats=True)
    lights = Lights(seat_glows([seat]), Glow(SEAT_COLOURS[seat], done), GOLD, lamps([seat]))
    return Frame(Scene(NIGHT, tuple(shapes)), lights, Cue(tunes.GO_ON, screen.changed_at), speech=speech)


def _names(screen: CallsScreen) -> list[str]:
    return [f"{screen.plan.game}:call.{call}" for call in screen.alike]


def _alike(screen: CallsScreen, context: ViewContext) -> dict[str, str]:
    return dict(zip(("one", "other"), map(context.say, _names(screen)), strict=True))
