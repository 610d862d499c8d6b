"""The practice round, where the table does tell the call and the place."""

from pi_table.games.tango.cards import CARDS
from pi_table.games.tango.practice import Explain, Follow, Object, Practice, Slapped, SlapTogether
from pi_table.views.kit import tunes
from pi_table.views.kit.frame import Cue, Frame, Glow, Lights, ViewContext, lamps, sides
from pi_table.views.kit.scene import MID_X, Disc, Drawable, Picture, Rect, Scene, Text, spread
from pi_table.views.kit.style import (
    CREAM,
    GOLD,
    INK,
    LARGE,
    LARGE_TOKEN,
    NIGHT,
    SEAT_COLOURS,
    WEB,
    WHITE,
    beside_plate,
    hint,
    seat_glows,
    timed_plate,
    token,
)
from pi_table.views.tango import faces, holds, rests, rounds, rulebook, sounds, stops, wording

EMBLEMS = {"settle": "tango/stop", "done": "trophy"}  # of the steps with nothing to try


def show(game: Practice, context: ViewContext) -> Frame:
    say, since = context.say, game.rest.since
    waiting = [seat for seat in game.seats if seat not in game.done]
    going_on = Lights(seat_glows(game.seats), lamps=lamps(centre=True))
    match step := game.step:
        case Explain(topic=topic):
            return Frame(_explain(topic, game, context), going_on, Cue(tunes.GO_ON, since))
        case Follow():
            return _follow(game, step, context)
        case SlapTogether():
            banner: list[Drawable] = [
                Rect(MID_X, 164, 210, 34, INK, 17),
                Text(say("tango:practice.slap"), MID_X, 164, LARGE, GOLD, 200),
            ]
            scene = rounds.tarantula(game.seats, waiting, context).plus(context.page(wide=True).turn(banner))
            return Frame(scene, faces.tarantula_lights(faces.PIPS, waiting), Cue(sounds.TARANTULA, since))
        case Slapped(slaps=slaps):
            last = max(slaps, key=lambda seat: slaps[seat])
            below = [
                Text(say("tango:practice.last"), MID_X, 146, LARGE, CREAM, 210, 2),
                *rests.go_on(say("tango:go_on")),
            ]
            return Frame(
                rests.news((last,), say("tango:reason.slowest"), below, context), going_on, Cue(sounds.TAKES, since)
            )
        case Object():
            lights = Lights(seat_glows(waiting), lamps=lamps(waiting))
            frame = Frame(_object(game, step, context), lights, Cue(tunes.TICK, since + len(waiting)))
            return holds.shown(frame, game, context)


def _object(game: Practice, step: Object, context: ViewContext) -> Scene:
    say = context.say
    lesson: list[Drawable] = [
        Text(say("tango:practice.object.title"), MID_X, 54, LARGE, GOLD, 190),
        *stops.called(step.card, step.said, 108, context, is_right=False),
        *hint("slap", say("tango:practice.object.hold"), MID_X, 161, 196),
        Text(say("tango:practice.object.text"), MID_X, 199, 14, CREAM, 160, lines=2),
    ]
    marks: list[Drawable] = []
    for seat in game.seats:
        mark = "tick" if seat in game.done else "slap"
        marks.append(Picture(mark, *beside_plate(seat, context), 36, SEAT_COLOURS[seat], angle=context.facing(seat)))
    return Scene(NIGHT, (*WEB, *timed_plate(WHITE, 1), *context.toward(context.reader, lesson), *marks))


def _explain(topic: str, game: Practice, context: ViewContext) -> Scene:
    say, step = context.say, (context.width - 5) / 3
    seconds = say.decimal(game.options.limit_ms / 1000, 1)
    text = " ".join(say(key, seconds=seconds) for key in rulebook.lesson(topic, game.options, game.players))
    shapes: list[Drawable] = [
        Text(say(f"tango:practice.{topic}.title"), MID_X, 17, LARGE, GOLD),
        Text(text, MID_X, 167, 15, CREAM, context.width - 12, lines=4),
        *hint("centre", say("hint.got_it" if topic in EMBLEMS else "tango:practice.go"), MID_X, 222, 170),
    ]
    if topic == "basic":
        for spiders, x in enumerate(spread(3, MID_X, step)):
            call = wording.call(("cow",) * spiders, say)
            shapes += faces.small(CARDS[f"cow-{spiders}"], x, 68, min(112, step - 6))
            shapes += [Rect(x, 115, step - 6, 26, CREAM, 12), Text(call, x, 115, 19, INK, step - 12)]
    else:
        shapes.append(Picture(EMBLEMS.get(topic, f"tango/{topic}"), MID_X, 82, 92))
    return Scene(NIGHT, tuple(context.page(wide=True).turn(shapes)))


def _follow(game: Practice, step: Follow, context: ViewContext) -> Frame:
    say, top, owed = context.say, step.top, step.owed
    words = say("tango:practice.say", call=wording.call(owed.call, say)) if owed.call else say("tango:practice.hush")
    counts_sides, colour = game.options.controls == "steps", faces.BACKGROUNDS[top.card.animal]
    then = say(f"tango:practice.tap.{owed.steps}" if counts_sides else "tango:practice.then")
    presses = ["slap"] * owed.steps + ["centre"] if counts_sides else ["centre"]
    who, *places = spread(len(presses) + 1, MID_X, 42)
    lesson = [
        *faces.face(top.card, MID_X, 48, 0.5),
        Rect(MID_X, 132, 216, 96, INK, 22),
        Text(words, MID_X, 114, LARGE, GOLD, 210, lines=2),
        *token(owed.seat, who, 160, LARGE_TOKEN, context),
        *(Picture(name, x, 160, 36, SEAT_COLOURS[owed.seat]) for name, x in zip(presses, places, strict=True)),
        Text(say("tango:practice.again") + then if game.miscounts else then, MID_X, 196, 13, INK, 170, lines=2),
    ]
    side_map = []
    if counts_sides:
        lesson.append(Text(wording.steps(owed.steps, say), MID_X, 220, 14, INK, 92))
        side_map = faces.side_map(context.right - 25, 217, 13, {top.owed.side: WHITE, owed.side: GOLD})
    shapes = [
        *context.toward(owed.seat, lesson),
        *(Disc(context.left + 16 + tap * 20, 224, 8, INK) for tap in range(min(game.taps, 3))),
        *side_map,
    ]
    scene = Scene(colour, tuple(shapes))
    glows = sides({top.owed.side: Glow(colour)} | ({owed.side: Glow(GOLD)} if counts_sides else {}))
    cue = Cue(sounds.TAP if game.taps else sounds.FLIP, game.rest.since + game.taps)
    return Frame(scene, Lights(glows, eyes=WHITE, lamps=lamps([owed.seat], centre=True)), cue)
