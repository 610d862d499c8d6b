"""The table as clock and judge for the printed deck."""

from pi_table.games.inputs import MS, soonest
from pi_table.games.tango.controls.printed import PrintedGame
from pi_table.games.tango.controls.question import TAKE_BACK_US
from pi_table.games.tango.events import RaceRun, Voided
from pi_table.games.tango.phases import Clocked, Race, Rest
from pi_table.views.kit.column import column, paragraph, picture
from pi_table.views.kit.frame import Cue, Frame, Glow, Lights, ViewContext, lamps
from pi_table.views.kit.scene import MID_X, MID_Y, Drawable, Picture, Rect, Ring, Scene, Text
from pi_table.views.kit.style import (
    CREAM,
    DUSK,
    GOLD,
    LARGE,
    NIGHT,
    PILL,
    PURPLE,
    SEAT_COLOURS,
    WEB,
    WHITE,
    corner_hint,
    hint,
    hint_places,
    hints_height,
    menu_hint,
    player,
    seat_glows,
    seat_token,
)
from pi_table.views.kit.tunes import TANGO
from pi_table.views.tango import faces, holds, photo_finish, rests, sounds, spoken, wording
from pi_table.views.tango.photo_finish import PhotoFinish

NEWS_US = 1500 * MS  # on an upright screen, before the details


def show(game: PrintedGame, phase: Clocked | Rest, context: ViewContext) -> Frame:
    if isinstance(phase, Rest):
        finish = None if game.settled or game.claim else PhotoFinish.of(game.outcome, game.options, context)
        frame = _rest(game, phase, finish, context)
        if finish and context.now < phase.since + finish.length_us:
            lit = frame.lights.lamps if context.now >= phase.listens_from else lamps()
            frame = photo_finish.show(finish, phase.since, context).overlaid((), frame.again_at).with_lamps(lit)
        return holds.shown(frame, game, context).saying(spoken.printed(game, phase, finish))
    left, again_at = faces.pips_left(phase, context)
    if isinstance(phase, Race):
        # The table doesn't know that it is a tarantula, and a false slap mustn't lure the others.
        slapped = [
            Picture("slap", MID_X, 112, 120),
            *(shape for seat in phase.slaps for shape in seat_token(seat, context)),
        ]
        lights = Lights(seat_glows(phase.slaps), faces.time_glow(left), WHITE, lamps(phase.slaps))
        frame = Frame(Scene(NIGHT, (*WEB, *slapped, *faces.time_bar(left))), lights, None, again_at)
        return holds.shown(frame, game, context)
    glow = faces.time_glow(left)
    dial = [Ring(MID_X, MID_Y, 92, 22, DUSK), *([Ring(MID_X, MID_Y, 92, 22, glow.colour, glow.fill)] if left else [])]
    cue = Cue(sounds.FLIP, phase.revealed_at) if left > faces.HURRY_PIPS else Cue(sounds.HURRY, phase.ends_at)
    scene = Scene(NIGHT, (*dial, Picture("centre", MID_X, MID_Y, 110)))
    return Frame(scene, Lights(legs=glow, eyes=WHITE, lamps=lamps(centre=True)), cue, again_at)


def _rest(game: PrintedGame, rest: Rest, finish: PhotoFinish | None, context: ViewContext) -> Frame:
    say, outcome, listening = context.say, game.outcome, context.now >= rest.listens_from
    told_at = rest.since + (finish.length_us if finish else 0)
    goes_on_from = max(rest.goes_on_from, game.claim[1] + TAKE_BACK_US if game.claim else 0)
    goes_on, (headline, named) = context.now >= goes_on_from, wording.printed_news(game)
    is_complete = isinstance(outcome, RaceRun) and outcome.gap_us is not None and headline == "reason.slowest"
    if game.claim:
        scene = _claimed(named, goes_on, context)
    elif game.asks_who_won and goes_on:
        scene = _waiting(game, rest, context)
    elif isinstance(outcome, RaceRun) and is_complete and rests.wants_details(rest, told_at + NEWS_US, context):
        go_on = hint("centre", say("tango:printed.go"), MID_X, 222, 136) if goes_on else []
        scene = Scene(NIGHT, tuple(context.page(wide=True).turn([*_order(game, outcome, context), *go_on])))
    elif named:
        below = rests.next_step(rest, say("tango:printed.go"), context)
        if game.calls_last_round and goes_on and not game.missed:
            below.append(Text(say("tango:last_round"), MID_X, 144, LARGE, GOLD, 206))
        elif isinstance(outcome, RaceRun) and is_complete:
            below.append(Text(wording.brief_margin(named, outcome, say), MID_X, 144, LARGE, CREAM, 206))
        elif game.missed and listening:
            below.append(Text(say("tango:printed.no_tarantula"), MID_X, 128, LARGE, CREAM, 216))
            below += hint("slap", say("tango:challenge.undo"), MID_X, 162, 204, SEAT_COLOURS[named[0]])
        else:
            below.append(Picture("tango/cards", MID_X, 146, 56))
        scene = rests.news(named, say(f"tango:{headline}"), below, context)
        scene = scene.plus(() if not listening else rests.more_hints(context) if is_complete else menu_hint(context))
    elif isinstance(outcome, Voided) and outcome.is_unsure and not listening:
        scene = rests.unsure(outcome, context)
    else:
        scene = _waiting(game, rest, context)
    has_ended = bool(outcome or game.settled)
    lights = Lights(seat_glows(named), Glow(PURPLE) if has_ended else Glow(), WHITE, lamps(named, centre=goes_on))
    cue = Cue(sounds.TAKES if named else sounds.ASK, told_at) if has_ended and not game.stands else None
    again_at = soonest(rests.changes_at(rest, told_at + NEWS_US, context), None if goes_on else goes_on_from)
    return Frame(scene, lights, Cue(sounds.LAST_CARD, game.claim[1]) if game.claim else cue, again_at, music=TANGO)


def _claimed(named: tuple[int, ...], goes_on: bool, context: ViewContext) -> Scene:
    say = context.say
    below = [
        Picture("crown", MID_X, 126, 34),
        *hint("slap", say("tango:challenge.undo"), MID_X, 162, 204, SEAT_COLOURS[named[0]]),
        *(rests.go_on(say("tango:finish")) if goes_on else ()),
    ]
    return rests.news(named, say("tango:printed.claim"), below, context)


def _waiting(game: PrintedGame, rest: Rest, context: ViewContext) -> Scene:
    say, page, goes_on = context.say, context.page(), context.now >= rest.goes_on_from
    icon, title, text, size = "tango/cards", say("tango:printed.title"), say("tango:printed.how"), 17
    if game.asks_who_won:
        icon, title, text, size = "tango/clock", say("tango:printed.who_won"), say("tango:printed.late"), LARGE
        if game.has_played_last_round:
            icon, title, text = "tango/hourglass", say("tango:time_cap"), say("tango:printed.fewest")
        elif game.calls_last_round:
            icon, text = "tango/hourglass", say("tango:last_round")
    elif isinstance(game.outcome, Voided) and game.outcome.is_unsure:
        icon, title = "warning" if game.outcome.line else "lens", wording.brief_void(game.outcome, say)
    bands = [
        picture(icon, 72),
        paragraph(title, 28, GOLD, page.width - 12),
        paragraph(text, size, CREAM, page.width - 24),
    ]
    shapes = column(page, bands, below=hints_height(page) + 6 if game.asks_who_won else PILL + 8)
    if game.asks_who_won:
        claim, go_on = hint_places(page)
        shapes += hint("slap", say("tango:printed.claim"), *claim) if context.now >= rest.listens_from else []
        shapes += hint("centre", say("tango:printed.go"), *go_on) if goes_on else []
    elif goes_on:
        shapes += hint("centre", say("tango:printed.go"), MID_X, page.bottom - 22, 136)
    corner = _crowning_hint(context) if goes_on and not game.asks_who_won else ()
    return Scene(NIGHT, (*WEB, *page.turn(shapes), *corner))


def _crowning_hint(context: ViewContext) -> list[Drawable]:
    return corner_hint(("centre", "crown"), context.say("tango:printed.menu"), -1, context)


def _order(game: PrintedGame, race: RaceRun, context: ViewContext) -> list[Drawable]:
    say, named, ranked = context.say, race.last, game.options.rank(race.slaps_us)
    shapes: list[Drawable] = [Text(wording.race_title(race, say), MID_X, 17, 22 if len(named) < 3 else 14, GOLD)]
    shapes.append(Text(wording.margin(race.last, race, say), MID_X, 41, 15, CREAM))
    first = min(ranked.values())
    for place, (seat, us) in enumerate(ranked.items()):
        y, gap = (
            66 + place * 30,
            f"+{say.span(us - first, race.resolution_us)}" if place else say("tango:printed.first"),
        )
        head_start = game.options.head_start_ms.get(seat)
        shapes += [
            *([Rect(MID_X, y, 284, 30, GOLD, 12)] if seat in named else []),
            Rect(MID_X, y, 280, 26, DUSK, 10),
            *player(seat, 36, y, 11, context),
            Text(say.seat(seat) + (f"  −{head_start} ms" if head_start else ""), 122, y, 16, CREAM, 136, align="left"),
            Text(gap, 242, y, 16, WHITE, 100, align="right"),
        ]
    return shapes
