"""The table as clock and judge for the printed deck."""

from pi_table.games.tango.events import RaceRun, TimeUp, Voided
from pi_table.games.tango.phases import Clocked, Race
from pi_table.games.tango.printed import PrintedDeck
from pi_table.games.tango.rest import Rest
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
    WEB,
    WHITE,
    corner_hint,
    hint,
    seat_glows,
    seat_token,
    token,
)
from pi_table.views.tango import faces, holds, rests, sounds, wording


def show(game: PrintedDeck, phase: Clocked | Rest, context: ViewContext) -> Frame:
    if isinstance(phase, Rest):
        return _rest(game, phase, context)
    left, again_at = faces.pips_left(phase, context)
    if isinstance(phase, Race):
        # The table doesn't know that it is a tarantula, and a false slap mustn't lure the others.
        slapped = [
            Picture("slap", MID_X, 112, 120),
            *(shape for seat in phase.slaps for shape in seat_token(seat, context)),
        ]
        lights = Lights(seat_glows(phase.slaps), faces.time_glow(left), WHITE, lamps(phase.slaps))
        return Frame(Scene(NIGHT, (*WEB, *slapped, *faces.time_bar(left))), lights, None, again_at)
    glow = faces.time_glow(left)
    dial = [Ring(MID_X, MID_Y, 92, 22, DUSK), *([Ring(MID_X, MID_Y, 92, 22, glow.colour, glow.fill)] if left else [])]
    cue = Cue(sounds.FLIP, phase.revealed_at) if left > faces.HURRY_PIPS else Cue(sounds.HURRY, phase.ends_at)
    scene = Scene(NIGHT, (*dial, Picture("centre", MID_X, MID_Y, 110)))
    return Frame(scene, Lights(legs=glow, eyes=WHITE, lamps=lamps(centre=True)), cue, again_at)


def _rest(game: PrintedDeck, rest: Rest, context: ViewContext) -> Frame:
    say, outcome, listening = context.say, game.outcome, context.now >= rest.listens_from
    goes_on, settled = context.now >= rest.goes_on_from, game.settled
    named = (outcome.last or tuple(outcome.slaps_us)) if isinstance(outcome, RaceRun) else ()
    if settled and settled.pays:
        named = (settled.pays,)
        scene = _news(named, f"reason.{settled.outcome}", wording.judge(settled, say), rest, context)
    elif settled and isinstance(outcome, Voided) and not listening:
        scene = rests.undecided(settled, context)
    elif isinstance(outcome, RaceRun) and rests.wants_details(rest, context):
        go_on = hint("centre", say("tango:printed.go"), MID_X, 222, 136) if goes_on else []
        scene = Scene(NIGHT, tuple(context.page(wide=True).turn([*_order(game, outcome, named, context), *go_on])))
    elif isinstance(outcome, RaceRun):
        headline = "reason.slowest" if outcome.last else "printed.alone" if len(named) == 1 else "printed.no_race"
        remark = "" if outcome.gap_us is None else wording.brief_margin(outcome.last, outcome, say)
        scene = _news(named, headline, remark, rest, context)
    elif isinstance(outcome, Voided) and outcome.line and not listening:
        scene = rests.spoilt(outcome.line, context)
    else:
        scene = _waiting(outcome, rest, context)
    has_ended = bool(outcome or settled)
    lights = Lights(seat_glows(named), Glow("#FF8A00") if has_ended else Glow(), WHITE, lamps(named, centre=goes_on))
    cue = Cue(sounds.TAKES, rest.since) if has_ended else None
    frame = Frame(scene, lights, cue, rests.changes_at(rest, context))
    return holds.shown(frame, rest.objections, holds.challenges, context)


def _news(named: tuple[int, ...], headline: str, remark: str, rest: Rest, context: ViewContext) -> Scene:
    say = context.say
    below = rests.next_step(rest, say("tango:printed.go"), context)
    if remark:
        below.append(Text(remark, MID_X, 144, LARGE, CREAM, 206))
    scene = rests.news(named, say(f"tango:{headline}"), below, context)
    return scene.plus(rests.more_hints(context) if context.now >= rest.listens_from else ())


def _waiting(outcome: TimeUp | Voided | None, rest: Rest, context: ViewContext) -> Scene:
    say, page, goes_on = context.say, context.page(), context.now >= rest.goes_on_from
    icon, title, text, size = "tango/cards", say("tango:printed.title"), say("tango:printed.how"), 17
    if isinstance(outcome, TimeUp):
        icon, title, text, size = "tango/clock", say("tango:reason.too_slow"), say("tango:printed.late"), LARGE
    elif outcome and outcome.line:
        icon, title = "warning", say("tango:spoilt_by", button=say.button(outcome.line))
    bands = [
        picture(icon, 72),
        paragraph(title, 28, GOLD, page.width - 12),
        paragraph(text, size, CREAM, page.width - 24),
    ]
    shapes = column(page, bands, below=PILL + 8)
    if goes_on:
        shapes += hint("centre", say("tango:printed.go"), MID_X, page.bottom - 22, 136)
    elif rest.may_object:
        shapes += hint("slap", say("tango:challenge.briefly"), MID_X, page.bottom - 22, 170)
    return Scene(NIGHT, (*WEB, *page.turn(shapes), *(_crowning_hint(context) if goes_on else ())))


def _crowning_hint(context: ViewContext) -> list[Drawable]:
    return corner_hint(("centre", "crown"), context.say("tango:printed.menu"), -1, context)


def _order(game: PrintedDeck, race: RaceRun, named: tuple[int, ...], context: ViewContext) -> list[Drawable]:
    say, ranked = context.say, game.options.rank(race.slaps_us)
    shapes: list[Drawable] = [Text(wording.race_title(race, say), MID_X, 17, 22 if len(named) < 3 else 14, GOLD)]
    if race.gap_us is not None:
        shapes.append(Text(wording.margin(race.last, race, say), MID_X, 41, 15, CREAM))
    first = min(ranked.values())
    for place, seat in enumerate([*ranked, *(seat for seat in game.seats if seat not in ranked)]):
        y, us = 66 + place * 30, ranked.get(seat)
        if us is None:
            gap = say("tango:no_slap")
        elif place == 0:
            gap = say("tango:printed.first")
        else:
            gap = f"+{say.span(us - first, race.resolution_us)}"
        head_start = game.options.head_start_ms.get(seat)
        shapes += [
            *([Rect(MID_X, y, 284, 30, GOLD, 12)] if seat in named else []),
            Rect(MID_X, y, 280, 26, DUSK, 10),
            *token(seat, 36, y, 11, context),
            Text(say.seat(seat) + (f"  −{head_start} ms" if head_start else ""), 122, y, 16, CREAM, 136, align="left"),
            Text(gap, 242, y, 16, WHITE, 100, align="right"),
        ]
    return shapes
