"""The practice round, where the table does tell the call and the place."""

from pi_table.games.tango.cards import CARDS
from pi_table.games.tango.practice import Explain, Follow, Practice, Slap, Slapped
from pi_table.views import tunes
from pi_table.views.frame import Cue, Frame, Glow, Lights, ViewContext, lamps, sides
from pi_table.views.scene import MID_X, Disc, Drawable, Picture, Rect, Scene, Text, facing, turned
from pi_table.views.style import CREAM, GOLD, INK, NIGHT, SEAT_COLOURS, SEAT_SPOTS, WEB, WHITE, hint, seat_glows, token
from pi_table.views.tango import faces, rests, rounds, sounds, wording


def show(game: Practice, context: ViewContext) -> Frame:
    say, since = context.say, game.rest.since
    waiting = [seat for seat in game.seats if seat not in game.done]
    going_on = Lights(seat_glows(game.seats), lamps=lamps(centre=True))
    match step := game.step:
        case Explain(topic=topic):
            return Frame(_explain(topic, game.options.limit_ms, context), going_on, Cue(tunes.GO_ON, since))
        case Follow():
            return _follow(game, step, context)
        case Slap():
            banner: list[Drawable] = [
                Rect(MID_X, 176, 216, 28, INK, 14),
                Text(say("tango:practice.slap"), MID_X, 176, 18, GOLD, 204),
            ]
            scene = rounds.tarantula(game.seats, waiting).plus(banner)
            return Frame(scene, faces.tarantula_lights(faces.PIPS, waiting), Cue(sounds.TARANTULA, since))
        case Slapped(slaps=slaps):
            last = max(slaps, key=lambda seat: slaps[seat])
            scene = rests.news(
                (last,), say("tango:reason.slowest"), say.span(slaps[last]), say("tango:practice.last"), context
            )
            return Frame(scene.plus([Picture("centre", 294, 214, 40)]), going_on, Cue(sounds.TAKES, since))
    shapes: list[Drawable] = [
        WEB,
        Text(say("tango:practice.own_up.title"), MID_X, 58, 20, GOLD, 230),
        Text(say("tango:practice.own_up.text"), MID_X, 130, 15, CREAM, 226, lines=6),
    ]
    for seat in game.seats:
        mark = "slap" if seat in waiting else "tick"
        shapes.append(Picture(mark, *SEAT_SPOTS[seat], 38, SEAT_COLOURS[seat], angle=facing(seat)))
    lights = Lights(seat_glows(waiting), lamps=lamps(waiting))
    return rests.owning_up(
        Frame(Scene(NIGHT, tuple(shapes)), lights, Cue(tunes.TICK, since + len(waiting))), game.holding, context
    )


def _explain(topic: str, limit_ms: int, context: ViewContext) -> Scene:
    seconds = context.say.decimal(limit_ms / 1000, 1)
    shapes: list[Drawable] = [
        Text(context.say(f"tango:practice.{topic}.title"), MID_X, 17, 21, GOLD),
        Text(context.say(f"tango:practice.{topic}.text", seconds=seconds), MID_X, 168, 14, CREAM, lines=4),
        *hint("centre", context.say("tango:practice.go" if topic != "done" else "hint.got_it"), MID_X, 224, 170),
    ]
    if topic == "basic":
        for place, name in enumerate(("cow-0", "cow-1", "cow-2")):
            x, call = 55 + place * 105, ("cow",) * place
            shapes += faces.small(CARDS[name], x, 68, 99)
            shapes += [Rect(x, 113, 99, 24, CREAM, 12), Text(wording.call(call, context.say), x, 113, 15, INK, 90)]
    else:
        shapes.append(Picture("trophy" if topic == "done" else f"tango/{topic}", MID_X, 82, 92))
    return Scene(NIGHT, tuple(shapes))


def _follow(game: Practice, step: Follow, context: ViewContext) -> Frame:
    say, top, owed = context.say, step.top, step.owed
    words = say("tango:practice.say", call=wording.call(owed.call, say)) if owed.call else say("tango:practice.hush")
    then = say("tango:practice.then")
    if game.options.controls == "steps":
        then = say(f"tango:practice.tap.{owed.steps}")
    colour = faces.BACKGROUNDS[top.card.animal]
    lesson = [
        *faces.face(top.card, MID_X, 72, 0.62),
        Rect(MID_X, 156, 200, 62, INK, 16),
        Text(words, MID_X, 141, 19, GOLD, 188),
        Text(say("tango:practice.again") + then if game.miscounted else then, MID_X, 168, 13, CREAM, 184, lines=2),
        Rect(MID_X, 206, 128, 28, INK, 14),
        *token(owed.seat, MID_X - 50, 206, 12, context),
        Text(wording.steps(owed.steps, say), MID_X + 12, 206, 14, WHITE, 92),
    ]
    taps = [Disc(16 + tap * 20, 224, 8, INK) for tap in range(min(game.taps, 3))]
    marks = {top.owed.side: WHITE, owed.side: GOLD}
    scene = Scene(
        colour, (*turned(lesson, owed.seat), *taps, *faces.side_map(295, 217, 13, marks), *faces.centre_button(22, 22))
    )
    glows = sides({top.owed.side: Glow(colour), owed.side: Glow(GOLD)})
    cue = Cue(sounds.TAP if game.taps else sounds.FLIP, game.rest.since + game.taps)
    return Frame(scene, Lights(glows, eyes=WHITE, lamps=lamps([owed.seat], centre=True)), cue)
