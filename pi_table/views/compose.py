"""The whole table's frame: the screen in force, with warnings and the menu's countdown on top."""

from msgspec.structs import replace

from pi_table.games.inputs import SECOND
from pi_table.table.flow.fault import FaultScreen
from pi_table.table.flow.guided_test import TestScreen
from pi_table.table.flow.play import SessionScreen
from pi_table.table.flow.rows import ListScreen
from pi_table.table.flow.screens import (
    AsleepScreen,
    AttractScreen,
    BriefingScreen,
    JoinScreen,
    NoticeScreen,
    OverScreen,
    YoungestScreen,
)
from pi_table.table.table import Table
from pi_table.views.frame import OFF, Frame, ViewContext
from pi_table.views.lobby import menus, screens, selftest
from pi_table.views.registry import VIEWS
from pi_table.views.scene import MID_X, Drawable, Picture, Rect, Scene, Text
from pi_table.views.style import CREAM, GOLD, INK, NIGHT, countdown
from pi_table.views.texts import Texts

WARNING_US = 3 * SECOND  # how long each of several warnings has


def frame(table: Table) -> Frame:
    """Its `again_at` is in the table's time."""
    evening, screen = table.evening, table.screen
    context = ViewContext(table.now, Texts(evening.language), evening.preferences.calm, evening.players.robots)
    shown = _screen(table, context)
    if not screen.awake:
        return shown
    if (warnings := _warnings(table, context.say)) and not screen.mid_round and not isinstance(screen, FaultScreen):
        shown = shown.overlaid(*_banner(warnings, context))
    if screen.menu_at is not None:
        middle: list[Drawable] = [
            Picture("gear", MID_X, 106, 56),
            Text(context.say("title.menu"), MID_X, 150, 17, CREAM, 90),
        ]
        shown = shown.overlaid(*countdown(screen.menu_at, context, middle))
    return replace(shown, lights=replace(shown.lights, lamps=shown.lights.lamps | table.buttons.touched(table.now)))


def trouble(title: str, message: str, footer: str = "") -> Scene:
    """For what only a maker can mend. The message is the log's, in English."""
    return Scene(
        NIGHT,
        (
            Picture("warning", 26, 22, 34),
            Text(title, 180, 22, 19, GOLD, 260, align="left"),
            Text(message[:420], MID_X, 124, 14, CREAM, 300, lines=11, align="left"),
            Text(footer, MID_X, 226, 13, GOLD),
        ),
    )


def _screen(table: Table, context: ViewContext) -> Frame:
    match screen := table.screen:
        case SessionScreen(session):
            shown = VIEWS[session.name].show(session.game, replace(context, now=context.now - session.origin))
            return replace(shown, again_at=None if shown.again_at is None else session.origin + shown.again_at)
        case AttractScreen():
            return screens.attract(screen.since, context)
        case JoinScreen():
            return screens.join(table.evening, screen.since, context)
        case ListScreen():
            return menus.menu(screen, context)
        case BriefingScreen():
            return screens.briefing(screen, context)
        case YoungestScreen():
            return screens.youngest(table.evening, screen.since, context)
        case OverScreen():
            return screens.over(screen, table.evening, context)
        case TestScreen():
            return selftest.selftest(screen, context)
        case NoticeScreen():
            return Frame(trouble(context.say("trouble.config"), screen.message, context.say("trouble.last_good")))
        case AsleepScreen():
            return Frame(Scene(OFF))
    raise TypeError(f"the screen {screen.name} has no view")


def _warnings(table: Table, say: Texts) -> list[str]:
    faults = table.buttons.faults.items()
    return [
        *map(say, sorted(table.alerts)),
        *(say(f"warning.{fault}", button=say.button(button)) for button, fault in faults),
    ]


def _banner(warnings: list[str], context: ViewContext) -> tuple[list[Drawable], int]:
    """Each warning in turn, with a gap after it so that what it covers can be read too."""
    periods, again_at = context.periods(0, WARNING_US)
    turn, is_gap = divmod(periods, 2)
    if is_gap:
        return [], again_at
    text = Text(warnings[turn % len(warnings)], 170, 13, 13, INK, 280)
    return [Rect(MID_X, 13, 312, 22, GOLD, 8), Picture("warning", 18, 13, 18), text], again_at
