"""The whole table's frame: the screen in force, with warnings and the menu's countdown on top."""

from msgspec.structs import replace

from pi_table.games.abilities import KnowsNextReveal
from pi_table.games.inputs import Button
from pi_table.table.flow.calls import CallsScreen
from pi_table.table.flow.fault import HaltScreen, UnpluggedScreen
from pi_table.table.flow.guided_test import TestScreen
from pi_table.table.flow.learning import LearnScreen
from pi_table.table.flow.people import NewsScreen, PhoneScreen, WhoScreen
from pi_table.table.flow.picking import HandicapsScreen, MarkingScreen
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
from pi_table.table.flow.standings import AwardsScreen, StandingsScreen
from pi_table.table.table import Table
from pi_table.views.kit.frame import OFF, Frame, ViewContext
from pi_table.views.kit.scene import Scene
from pi_table.views.kit.style import CREAM
from pi_table.views.kit.texts import Texts
from pi_table.views.lobby import awards, calls, menus, people, picking, screens, selftest, spoken, winners
from pi_table.views.registry import VIEWS
from pi_table.views.stage import overlays
from pi_table.views.stage.staging import staged, view_context
from pi_table.views.usb import hints as usb_hints
from pi_table.views.usb import screens as usb


def frame(table: Table) -> Frame:
    """Its `again_at` is in the table's time."""
    screen, context = table.screen, view_context(table)
    shown = _screen(table, context)
    if not screen.awake:
        return shown
    is_left_clear = screen.mid_round or isinstance(screen, HaltScreen | LearnScreen | PhoneScreen)
    if not is_left_clear and (warnings := _warnings(table, context.say)):
        shown = shown.overlaid(*overlays.banner(warnings, context))
    news = table.evening.news
    if not is_left_clear and news.bulletin and news.bulletin_until and table.now < news.bulletin_until:
        told = people.bulletin(news.bulletin, table.evening, context.say)
        shown = shown.overlaid(overlays.strip(told, "phone", CREAM, context), news.bulletin_until)
    if screen.menu_at is not None:
        shown = shown.overlaid(*overlays.opening_menu(screen.menu_at, context))
    return staged(shown.with_lamps(table.buttons.touched(table.now)), table, context)


def next_reveal(table: Table) -> Scene | None:
    """The picture that the centre would bring up now."""
    if not isinstance(table.screen, SessionScreen):
        return None
    session, context = table.screen.session, view_context(table)
    if isinstance(game := session.game, KnowsNextReveal) and (
        ahead := game.after_next_reveal(table.now - session.origin)
    ):
        shown = VIEWS[session.name].show(ahead, context.counted_from(session.origin))
        return staged(shown.with_lamps(table.buttons.touched(table.now) | {Button.CENTRE}), table, context).scene
    return None


def _screen(table: Table, context: ViewContext) -> Frame:
    if usb_hints.invites(table):
        return _invitation(table, context)
    match screen := table.screen:
        case SessionScreen(session):
            shown = VIEWS[session.name].show(session.game, context.counted_from(session.origin))
            again_at = None if shown.again_at is None else session.origin + shown.again_at
            return replace(shown, again_at=again_at, speech=shown.speech and shown.speech.later(session.origin))
        case AttractScreen():
            return screens.attract(screen.since, context)
        case JoinScreen():
            return screens.join(table.evening, screen.since, context).saying(spoken.join(screen))
        case LearnScreen():
            return usb.learning(screen, context)
        case UnpluggedScreen():
            return usb.unplugged(screen, context).saying(spoken.menu(screen))
        case ListScreen():
            return menus.menu(screen, context).saying(spoken.menu(screen))
        case HandicapsScreen():
            return picking.handicaps(screen, context)
        case MarkingScreen():
            return picking.marking(screen, context)
        case WhoScreen():
            return people.who(screen, context)
        case PhoneScreen():
            return people.phone(screen, context)
        case NewsScreen():
            return people.news(screen, table.evening, context)
        case CallsScreen():
            return calls.calls(screen, context)
        case StandingsScreen():
            return winners.standings(screen, table.evening, context)
        case AwardsScreen():
            return awards.awards(screen, table.evening, context)
        case BriefingScreen():
            return screens.briefing(screen, context).saying(spoken.briefing(screen))
        case YoungestScreen():
            return screens.youngest(table.evening, screen.since, context)
        case OverScreen():
            return winners.over(screen, table.evening, context)
        case TestScreen():
            return selftest.selftest(screen, context)
        case NoticeScreen():
            return Frame(
                overlays.trouble(context.say("trouble.config"), screen.message, context.say("trouble.last_good"))
            )
        case AsleepScreen():
            return Frame(Scene(OFF))
    raise TypeError(f"the screen {screen.name} has no view")


def _invitation(table: Table, context: ViewContext) -> Frame:
    if (trouble := table.controllers.wiring.trouble) and not table.controllers.new_pads:
        return Frame(overlays.trouble(context.say("trouble.pins"), trouble, context.say("trouble.waiting")))
    return usb.invitation(table.controllers, context)


def _warnings(table: Table, say: Texts) -> list[str]:
    faults = table.buttons.faults.items()
    return [
        *map(say, sorted(table.alerts - {usb_hints.REFUSED})),
        *usb_hints.warnings(table, say),
        *(say(f"warning.{fault}", button=say.button(button)) for button, fault in faults),
    ]
