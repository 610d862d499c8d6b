"""Who sits where, the code that opens the page, and what a phone has changed."""

from pi_table.table.evening import Evening
from pi_table.table.flow.commands import GoOn
from pi_table.table.flow.people import NewsScreen, PhoneScreen, WhoScreen
from pi_table.table.flow.rows import Row
from pi_table.table.notices import Notice
from pi_table.table.people.players import Somebody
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
from pi_table.views.kit.texts import Texts
from pi_table.views.lobby import picking, rows, spoken

CODE = 170


def who(screen: WhoScreen, context: ViewContext) -> Frame:
    say, room, players = context.say, context.page().width - 12, screen.evening.players
    seats, slapped = sorted(players.people), screen.slapped
    places = picking.places(len(seats), room)
    shapes: list[Drawable] = []
    for seat, x in zip(seats, places, strict=True):
        somebody, width = screen.evening.seated[seat], min(70, room / len(seats))
        shapes += badge(somebody, x, -9, min(28, width / 2 - 1), context)
        shapes.append(Text(_called(somebody, say), x, 29, 13, CREAM, width - 2))
    told = ("title.who", "guide.who")
    bands = [paragraph(say("title.who"), LARGE, GOLD, room), (76, shapes)]
    if slapped in seats:
        somebody = screen.evening.seated[slapped]
        told = (f"seat.{slapped}", _picture_said(somebody))
        bands.append((LARGE, [Text(_called(somebody, say), MID_X, 0, LARGE, CREAM, room)]))
    else:
        bands.append(paragraph(say("who.how"), 14, CREAM, room))
    return picking.frame(bands, "hint.change", seats, Speech(context.slapped_at or screen.since, extras=told), context)


def phone(screen: PhoneScreen, context: ViewContext) -> Frame:
    say, page, served = context.say, context.page(wide=True), screen.evening.page
    shapes: list[Drawable]
    if served.url:
        x, width = context.right - (context.width - CODE - 12) / 2, context.width - CODE - 24
        told = "guide.phone"
        shapes = [
            Code(served.url, context.left + 10 + CODE / 2, 92, CODE),
            Text(say("phone.scan"), x, 60, LARGE, GOLD, width, lines=3),
            Text(say("phone.same_network"), x, 144, 14, CREAM, width, lines=3),
            Text(served.url.removeprefix("http://"), MID_X, 191, 12, MIST, context.width - 12),
        ]
    else:
        state = f"phone.{served.trouble or 'starting'}"
        told = state if served.trouble in ("", "no_network") else "phone.failed"
        bands = [
            picture("warning" if served.trouble else "phone", 64),
            paragraph(say(state), LARGE, GOLD, page.width - 12),
        ]
        shapes = column(page, bands, below=PILL + 2)
    shapes += hints(say("hint.off"), say("hint.done"), page)
    lights = Lights(legs=Glow(PURPLE), eyes=GOLD, lamps=lamps(centre=True))
    speech = Speech(screen.since + tunes.CHIME_US + bool(served.url), extras=(told,))
    return Frame(Scene(NIGHT, tuple(page.turn(shapes))), lights, Cue(tunes.GO_ON, screen.since), speech=speech)


def news(screen: NewsScreen, evening: Evening, context: ViewContext) -> Frame:
    say, item, page = context.say, screen.items[0], context.page()
    room, seat = page.width - 12, evening.players.seat_of(item.who) if item.who else None
    figure, title = _figure(item, evening, say), "title.who" if _is_of_a_seat(item) else "title.news"
    row = Row(item.label, item.icon, GoOn(), "figure" if figure else item.value, item.help, detail=figure)
    bands = [
        paragraph(say(title), LARGE, GOLD, room),
        (2 * LARGE_TOKEN + 4, badge(evening.seated[seat], MID_X, 0, LARGE_TOKEN + 2, context))
        if seat
        else picture(item.icon, 40),
        rows.card(row, room, context),
        *([paragraph(say(item.help), 14, CREAM, room)] if item.help else []),
    ]
    shapes = [*column(page, bands, below=PILL + 2), *hint("centre", say("hint.got_it"), MID_X, page.bottom - 18, 180)]
    lines = (title, *[f"seat.{seat}"] * bool(seat), *_spoken(item, evening))
    lights = Lights(seat_glows([seat] if seat else []), Glow(PURPLE), GOLD, lamps(centre=True))
    speech = Speech(screen.since + tunes.CHIME_US, lines, ("guide.next",))
    return Frame(Scene(NIGHT, tuple(page.turn(shapes))), lights, Cue(tunes.GO_ON, screen.since), speech=speech)


def _is_of_a_seat(item: Notice) -> bool:
    return item.who is not None and item.value is None


def _figure(item: Notice, evening: Evening, say: Texts) -> str:
    return _called(evening.somebody(item.who), say) if item.who and _is_of_a_seat(item) else item.figure


def _called(somebody: Somebody, say: Texts) -> str:
    return say.player(somebody.seat, somebody.name) if somebody.name else say("who.guest")


def _picture_said(somebody: Somebody) -> str:
    return f"player.picture.{somebody.picture}" if somebody.picture else "who.guest"


def _spoken(item: Notice, evening: Evening) -> tuple[str, ...]:
    """The voice has no clips of figures."""
    if item.who and _is_of_a_seat(item):
        return (_picture_said(evening.somebody(item.who)),)
    if ":house." in item.label:
        return ("guide.house_rule",)
    return (item.label, *spoken.value(item.value), *[item.help] * bool(item.help))


def bulletin(item: Notice, evening: Evening, say: Texts) -> str:
    match item.value:
        case bool(on):
            value = say("switch.on" if on else "switch.off")
        case str(key):
            value = say(key)
        case level:
            value = _figure(item, evening, say) or str(say("phone.changed") if level is None else level)
    helped = evening.somebody(item.who) if item.who and not _is_of_a_seat(item) else None
    told = f"{say.player(helped.seat, helped.name) if helped else say(item.label)}: {value}"
    return say("phone.later", change=told) if item.later else told
