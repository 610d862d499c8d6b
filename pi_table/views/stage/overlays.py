"""What any screen may have laid over it, and what is shown in place of one."""

import re

from pi_table.games.inputs import SECOND
from pi_table.table.notices import Notice
from pi_table.table.people.people import People
from pi_table.views.kit.frame import ViewContext
from pi_table.views.kit.scene import MID_X, Colour, Disc, Drawable, Picture, Rect, Scene, Text
from pi_table.views.kit.style import ALARM, CREAM, GOLD, INK, LARGE, NIGHT, countdown
from pi_table.views.kit.texts import Texts

WARNING_US = 3 * SECOND  # how long each of several warnings has


def trouble(title: str, message: str, footer: str = "") -> Scene:
    """For what only a maker can mend. The message is the log's, in English."""
    # Lines break only between words, and a path may be longer than a line.
    broken = re.sub(r"\S{41,}", lambda word: "\n".join(re.findall(r".{1,40}$|.{20,39}/|.{40}", word[0])), message[:600])
    return Scene(
        NIGHT,
        (
            Picture("warning", 26, 22, 34),
            Text(title, 180, 22, 19, GOLD, 260, align="left"),
            # With room on the right: small letters are drawn up to a tenth wider than they are measured.
            Text(broken, 150, 124, 14, CREAM, 280, lines=11, align="left"),
            Text(footer, MID_X, 226, 13, GOLD),
        ),
    )


def banner(warnings: list[str], context: ViewContext) -> tuple[list[Drawable], int]:
    """Each warning in turn, with a gap after it so that what it covers can be read too."""
    periods, again_at = context.periods(0, WARNING_US)
    turn, is_gap = divmod(periods, 2)
    return [] if is_gap else strip(warnings[turn % len(warnings)], "warning", GOLD, context), again_at


def strip(text: str, icon: str, colour: Colour, context: ViewContext) -> list[Drawable]:
    """Along the top of whatever is shown."""
    page = context.page(wide=True)
    size, lines, height = (13, 1, 22) if context.upright else (LARGE, 2, 58)
    y = page.top + 2 + height / 2
    shapes: list[Drawable] = [
        Rect(MID_X, y, page.width - 8, height, colour, 8),
        Picture(icon, page.left + 20, y, size + 4),
        Text(text, MID_X + 14, y, size, INK, page.width - 44, lines),
    ]
    return page.turn(shapes)


def bulletin(notice: Notice, people: People, say: Texts) -> str:
    """A change from a phone, in one line."""
    name = people.somebody(notice.seat).name if notice.seat and notice.seat in people else None
    match notice.value:
        case bool(on):
            value = say("switch.on" if on else "switch.off")
        case str(key):
            value = say(key)
        case None if notice.seat:
            value = say.guest_or(notice.seat, name)
        case level:
            value = notice.figure or str(say("phone.changed") if level is None else level)
    subject = say.player(notice.seat, name) if notice.seat and notice.value is not None else say(notice.label)
    return say("phone.later", change=f"{subject}: {value}") if notice.later else f"{subject}: {value}"


def listening(context: ViewContext) -> list[Drawable]:
    """Whenever the microphone is open."""
    at = context.right - 12, 12
    return [Disc(*at, 12, INK), Disc(*at, 10.5, ALARM), Picture("microphone", *at, 16)]


def opening_menu(opens_at: int, context: ViewContext) -> tuple[list[Drawable], int | None]:
    middle: list[Drawable] = [
        Picture("gear", MID_X, 100, 52),
        Text(context.say("title.menu"), MID_X, 144, LARGE, CREAM),
    ]
    return countdown(opens_at, context, context.toward(context.reader, middle))
