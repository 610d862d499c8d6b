"""From the show that invites a slap until everybody has a name."""

from msgspec.structs import replace

from pi_table.games.inputs import SEATS
from pi_table.table.flow.joining import AttractScreen, JoinScreen, WhoScreen
from pi_table.table.people.players import Somebody
from pi_table.table.scoring.scoreboard import Standing
from pi_table.views.kit import cast, tunes
from pi_table.views.kit.cast import DanceStep
from pi_table.views.kit.column import paragraph
from pi_table.views.kit.frame import Cue, Frame, Glow, Lights, Speech, ViewContext, lamps
from pi_table.views.kit.motion import Clock
from pi_table.views.kit.scene import MID_X, MID_Y, Disc, Drawable, Picture, Rect, Ring, Scene, Text, rotated
from pi_table.views.kit.style import (
    CREAM,
    GOLD,
    INK,
    LARGE,
    NIGHT,
    PURPLE,
    RAISED,
    SEAT_COLOURS,
    WEB,
    WIDE,
    badge,
    corner_hint,
    countdown,
    hint,
    seat_glows,
    spot,
    token,
)
from pi_table.views.lobby import picking

CHAIR = 31  # its radius


def show_attract(screen: AttractScreen, context: ViewContext) -> Frame:
    clock = Clock(screen.since, context)
    beats = clock.beats()
    step, invited = DanceStep.at(beats), SEATS if context.calm else (int(beats) % len(SEATS) + 1,)
    words = Text(context.say("attract.slap"), MID_X, 160, 30, GOLD, 210)
    shapes: list[Drawable] = [*WEB, *cast.stage(context)]
    for side, animal in (-1, "cow"), (1, "cat"):
        fright = max(0, side * step.across)
        shapes += cast.cowering([(animal, (MID_X + side * (context.width / 2 - 42), 100))], 62, fright)
    if context.upright:
        shapes += [Disc(MID_X, 76, 68, cast.SPOTLIGHT), words, cast.host((MID_X, 83), 120, step, context.width / 9)]
    else:  # nobody has sat down, so it is said to both halves of the table
        shapes += [words, *rotated([words], 180, (MID_X, 105)), cast.host((MID_X, 106), 84, step, context.width / 8)]
    if context.upright and context.width >= WIDE:
        shapes += [
            Rect(MID_X + 84, 13, 104, 22, CREAM, 11),
            Text(context.say("tango:dance"), MID_X + 84, 13, 13, INK, 98),
        ]
    shapes += [chair(seat, 58 if seat in invited else 44, context) for seat in SEATS]
    lights = cast.kicking(Lights(seat_glows(invited), Glow(PURPLE), GOLD, lamps(invited)), step)
    speech = Speech(screen.since, extras=("join.hello",))
    return clock.moving(Frame(Scene(NIGHT, tuple(shapes)), lights, speech=speech, music=tunes.TANGO))


def show_join(screen: JoinScreen, context: ViewContext) -> Frame:
    say, players = context.say, screen.people
    clock = Clock(screen.since, context)
    step = DanceStep.at(clock.beats())
    shapes = [*WEB, *cast.stage(context), *corner_hint(("centre", "globe"), say("join.menu"), -1, context)]
    if players.humans:
        shapes += corner_hint(("slap", "door"), say("join.leave"), 1, context)
    for seat in SEATS:
        at = spot(seat, context, CHAIR)
        if seat in players:
            radius = 24 if players[seat].robot else CHAIR - 2
            side = -1 if at[0] > MID_X else 1  # or the number would be turned off the display's edge
            sitter = _numbered(players.somebody(seat), *at, radius, context, side)
            shapes += [Disc(*at, CHAIR, CREAM), *context.toward(seat, sitter, at)]
        else:
            shapes += [Disc(*at, 26, INK), Ring(*at, 26, 2, SEAT_COLOURS[seat]), chair(seat, 36, context)]
    title = "join.again" if _may_browse(screen) else "join.title"
    top, size = (28, 80) if context.upright else (62, 50)  # what is turned must keep clear of the chairs
    middle: list[Drawable] = [Text(say(title), MID_X, top, LARGE, CREAM, 156, lines=2)]
    if len(players) == 1:  # the centre brings a robot
        middle += [
            *hint("centre", say("join.alone"), MID_X - 14, top + 49, 150),
            Picture("robot", MID_X + 76, top + 48, 34),
        ]
    elif players:
        middle += hint("centre", say("join.ready"), MID_X, top + 49, 150)
    middle.append(cast.host((MID_X, 178 - size / 2), size, step, size / 2))
    shapes += context.toward(context.reader, middle, RAISED)
    cue = Cue(tunes.TICK if screen.is_browsing else tunes.JOINED[len(players)], screen.changed_at + len(players))
    lights = Lights(seat_glows(players), Glow(PURPLE), GOLD, lamps(players, centre=bool(players)))
    frame = Frame(Scene(NIGHT, tuple(shapes)), cast.kicking(lights, step), cue, music=tunes.TANGO)
    frame = clock.moving(frame.saying(_told_of_joining(screen)))
    frame = replace(frame, moving_since=screen.changed_at)  # so that what a slap changes is paced
    if screen.leaves_at:
        seat, ends_at = next(iter(screen.leaves_at.items()))
        leaver = _numbered(players.somebody(seat), MID_X - 34, MID_Y, CHAIR, context)
        leaver.append(Picture("door", MID_X + 36, MID_Y, 60))
        frame = frame.overlaid(*countdown(ends_at, context, context.toward(seat, leaver)))
    return frame


def show_who(screen: WhoScreen, context: ViewContext) -> Frame:
    say, room = context.say, context.page().width - 12
    seats, slapped = sorted(screen.people.humans), screen.slapped
    width = min(70, room / max(1, len(seats)))
    shapes: list[Drawable] = []
    told: tuple[str, ...] = ("title.who", "guide.who")
    explained = paragraph(say("who.how"), 14, CREAM, room)
    for seat, x in zip(seats, picking.places(len(seats), room), strict=True):
        who, radius = screen.picked(seat), min(28, width / 2 - 1)
        guest = Somebody(seat) if screen.people[seat].person else screen.people.somebody(seat)
        standing = screen.scoreboard.standing(who) if who else Standing(guest, 0)
        somebody, is_back = replace(standing.who, seat=seat), who and not standing.who.name
        called = (
            say("who.back", who=say(f"seat.{standing.who.seat}"))
            if is_back
            else say.guest_or(somebody.seat, somebody.name)
        )
        shapes += [*_numbered(somebody, x, -9, radius, context), Text(called, x, 29, 13, CREAM, width - 2)]
        if is_back:  # known also by the colour that they had, and by their wins
            at = x - radius * 0.6, radius * 0.6 - 9
            shapes += [Disc(*at, 12, INK), Disc(*at, 10.5, SEAT_COLOURS[standing.who.seat]), Picture("door", *at, 15)]
        if seat == slapped:
            told = (f"seat.{seat}", picture_said(somebody) if who else "who.guest")
            told += (f"seat.{standing.who.seat}",) if is_back else ()
            called = f"{called}: {say.count('who.wins', standing.wins)}" if is_back else called
            explained = LARGE, [Text(called, MID_X, 0, LARGE, CREAM, room)]
    bands = [paragraph(say("title.who"), LARGE, GOLD, room), (76, shapes), explained]
    return picking.frame(bands, "hint.change", seats, Speech(context.slapped_at or screen.since, extras=told), context)


def picture_said(somebody: Somebody) -> str:
    return f"player.picture.{somebody.picture}" if somebody.picture else "who.guest"


def _numbered(
    somebody: Somebody, x: float, y: float, radius: float, context: ViewContext, side: int = 1
) -> list[Drawable]:
    """A picture hides the seat's number, which is then pinned to it."""
    number = token(somebody.seat, x + side * radius * 0.62, y + radius * 0.62, radius * 0.42, context)
    return [*badge(somebody, x, y, radius, context), *(number if somebody.picture else [])]


def _may_browse(screen: JoinScreen) -> bool:
    return bool(screen.slapped and screen.slapped in screen.people.humans and not screen.people[screen.slapped].person)


def _told_of_joining(screen: JoinScreen) -> Speech:
    players, seat = screen.people, screen.slapped
    if seat and screen.is_browsing:
        news = picture_said(players.somebody(seat))
    elif seat:
        news = f"join.{'joined' if seat in players else 'left'}.{seat}"
    else:
        news = "join.seated" if players.humans else "join.hello"
    if not seat and len(players.humans) == 1 and players.robots:
        news = "join.robot"
    go_on = ["join.alone" if len(players) == 1 else "join.ready"] if players else []
    tip = ["join.again"] if _may_browse(screen) and not screen.is_browsing else []
    return Speech(screen.changed_at + tunes.CHIME_US, extras=(news, *go_on, *tip))


def chair(seat: int, size: float, context: ViewContext) -> Drawable:
    return Picture("slap", *spot(seat, context, CHAIR), size, SEAT_COLOURS[seat], angle=context.facing(seat))
