"""The whole table's frame: the screen in force, with warnings and the menu's countdown on top."""

from collections.abc import Collection

from msgspec.structs import replace

from pi_table.games.inputs import SECOND, soonest
from pi_table.table.screens import Attract, Briefing, Join, Menu, Notice, Over, Play, Youngest
from pi_table.table.selftest import SelfTest
from pi_table.table.table import Table
from pi_table.views.frame import OFF, Frame, ViewContext
from pi_table.views.lobby import menus, screens, selftest
from pi_table.views.protocol import view_of
from pi_table.views.scene import MID_X, Drawable, Picture, Rect, Scene, Text
from pi_table.views.style import CREAM, GOLD, INK, NIGHT, countdown
from pi_table.views.texts import Texts

WARNING_US = 3 * SECOND  # how long each of several warnings has


def frame(table: Table, warnings: Collection[str] = ()) -> Frame:
    """`warnings` are keys of texts. The frame's `again_at` is in the table's time."""
    evening = table.evening
    context = ViewContext(table.now, Texts(evening.language), evening.preferences.calm, evening.robots)
    shown = _screen(table, context)
    if shown is None:
        return Frame(Scene(OFF))

    texts = [context.say(key) for key in warnings]
    for button, fault in table.faults.items():
        texts.append(context.say(f"warning.{fault}", button=selftest.button_name(button, context.say)))
    if texts and not (isinstance(table.screen, Play) and table.screen.session.game.mid_round):
        beat, again_at = context.periods(0, WARNING_US)
        if beat % 2 == 0:  # every other beat, so that what it covers can be read too
            shown = _overlaid(shown, _banner(texts[beat // 2 % len(texts)]), None)
        shown = _overlaid(shown, [], again_at)
    if table.menu_at is not None:
        middle: list[Drawable] = [
            Picture("gear", MID_X, 106, 56),
            Text(context.say("title.menu"), MID_X, 150, 17, CREAM, 90),
        ]
        shown = _overlaid(shown, *countdown(table.menu_at, context, middle))
    return replace(shown, lights=replace(shown.lights, lamps=shown.lights.lamps | table.touched))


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


def _screen(table: Table, context: ViewContext) -> Frame | None:
    match screen := table.screen:
        case Play(session=session):
            shown = view_of(session.name).show(
                session.game, replace(context, now=context.now - session.origin, robots=session.robots)
            )
            return replace(shown, again_at=None if shown.again_at is None else session.origin + shown.again_at)
        case Attract():
            return screens.attract(screen.since, context)
        case Join():
            return screens.join(table.evening, screen.since, context)
        case Menu():
            return menus.menu(screen, context)
        case Briefing():
            return screens.briefing(screen, context)
        case Youngest():
            return screens.youngest(table.evening, screen.since, context)
        case Over():
            return screens.over(screen, table.evening, context)
        case SelfTest():
            return selftest.selftest(screen, context)
        case Notice():
            return Frame(trouble(context.say("trouble.config"), screen.message, context.say("trouble.last_good")))
    return None


def _banner(text: str) -> list[Drawable]:
    return [Rect(MID_X, 13, 312, 22, GOLD, 8), Picture("warning", 18, 13, 18), Text(text, 170, 13, 13, INK, 280)]


def _overlaid(under: Frame, shapes: list[Drawable], again_at: int | None) -> Frame:
    return replace(under, scene=under.scene.plus(shapes), again_at=soonest(under.again_at, again_at))
