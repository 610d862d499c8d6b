"""What is said on the way to a game, and in the menus."""

from pi_table.games.protocol import Value
from pi_table.table.flow.fault import FaultScreen, UnpluggedScreen
from pi_table.table.flow.lobby import GamesScreen
from pi_table.table.flow.picking import HelpScreen
from pi_table.table.flow.rows import DialScreen, ListScreen
from pi_table.table.flow.screens import BriefingScreen, JoinScreen
from pi_table.views.kit.frame import Speech
from pi_table.views.kit.tunes import CHIME_US
from pi_table.views.protocol import SpeaksBriefing
from pi_table.views.registry import VIEWS


def join(screen: JoinScreen) -> Speech:
    players, seat = screen.players, screen.slapped
    if seat:
        news = f"join.{'joined' if seat in players else 'left'}.{seat}"
    else:
        news = "join.seated" if players.people else "join.hello"
    if not seat and len(players.people) == 1 and players.robots:
        news = "join.robot"
    go_on = ["join.alone" if len(players) == 1 else "join.ready"] if players else []
    return Speech(screen.since + CHIME_US, extras=(news, *go_on))


def briefing(screen: BriefingScreen) -> Speech:
    view = VIEWS[screen.game]
    lines = (*(view.spoken_briefing(screen.setup) if isinstance(view, SpeaksBriefing) else ()), "guide.ready")
    at = screen.since + CHIME_US
    return Speech(at, lines, repeats=True) if screen.setup.teach else Speech(at, extras=lines)


def menu(screen: ListScreen) -> Speech:
    """The row under the cursor. Until the first press, also where we are and how to choose."""
    row, at = screen.rows()[screen.cursor], screen.since + (screen.presses or CHIME_US)
    helps = (row.help,) if row.help else ()
    if isinstance(screen, DialScreen):
        told = value(row.value) if screen.presses else (row.label, "guide.dial")
        return Speech(at, told) if row.label == "row.voice" else Speech(at, extras=told)
    if screen.presses:
        return Speech(at, extras=(row.label, *value(row.value), *helps))
    match screen:
        case FaultScreen():
            return Speech(at, ("fault.button", *helps))
        case UnpluggedScreen():
            return Speech(at, ("fault.unplugged",))
        case HelpScreen(seat=seat):
            return Speech(at, (f"title.help.{seat}", "guide.yes_or_no"))
        case GamesScreen():
            return Speech(at, extras=("title.games", row.label, *helps, "guide.menu"))
    warning = helps if row.help.endswith("too_few") else ()
    return Speech(at, extras=(f"title.{screen.name}", row.label, *value(row.value), *warning, "guide.menu"))


def value(shown: Value | None) -> tuple[str, ...]:
    match shown:
        case bool(on):
            return ("switch.on" if on else "switch.off",)
        case int(level):
            return (f"level.{level}",)
        case str(key):
            return (key,)
    return ()
