"""A lesson: the one time that the table tells the rule, the call and what to press."""

from pi_table.games.tango.controls.dealt import DealtGame
from pi_table.games.tango.lessons import how_to_tap
from pi_table.games.tango.phases import Race, Turn
from pi_table.views.kit import tunes
from pi_table.views.kit.frame import Cue, Frame, Glow, Lights, Speech, ViewContext, lamps, sides
from pi_table.views.kit.scene import MID_X, MID_Y, Disc, Drawable, Picture, Rect, Ring, Scene, Text, spread
from pi_table.views.kit.style import CREAM, DUSK, GOLD, INK, LARGE, LARGE_TOKEN, SEAT_COLOURS, WHITE, player
from pi_table.views.tango import faces, rounds, sounds, spoken


def show(game: DealtGame, phase: Turn | Race, context: ViewContext) -> Frame:
    return _turn(game, phase, context) if isinstance(phase, Turn) else _race(game, phase, context)


def _race(game: DealtGame, race: Race, context: ViewContext) -> Frame:
    waiting, told = list(race.missing(game.seats)), "tango:rule.tarantula"
    banner: list[Drawable] = [
        Rect(MID_X, 164, 210, 34, INK, 17),
        Text(context.say("tango:everybody_slap"), MID_X, 164, LARGE, GOLD, 200),
    ]
    scene = rounds.tarantula(game, game.seats, waiting, context).plus(context.page(wide=True).turn(banner))
    speech = Speech(race.revealed_at + tunes.length_us(sounds.TARANTULA), (told,), deaf_until=race.ends_at)
    cue = Cue(sounds.TARANTULA, race.revealed_at)
    return Frame(scene, faces.tarantula_lights(faces.PIPS, waiting), cue, reveal=game.reveals, speech=speech)


def _turn(game: DealtGame, turn: Turn, context: ViewContext) -> Frame:
    top, owed, is_a_robots = game.pile[-1], turn.owed, turn.owed.seat in context.robots
    taps = owed.steps if game.options.controls == "steps" and not is_a_robots else 0
    rules = [_key(lesson, game) for lesson in turn.lessons]
    again = ("tango:rule.again", _key(how_to_tap(top.card, owed), game)) if game.miscounted_at else ()
    shown = [key for key in again or rules if key != "tango:rule.lay"]
    text = " ".join(map(context.say, sorted(shown, key=lambda key: ":animal." in key)))
    who, *places = spread(taps + 2, MID_X, 38)
    lesson = [
        Disc(MID_X, MID_Y, 119, INK),
        *faces.small(top.card, MID_X, 44, 104),
        Text(text, MID_X, 110, 19 if len(text) < 44 else 14, CREAM, 216, lines=3 if len(text) < 44 else 4),
        *rounds.bubble(owed.call, context, 163),
        *player(owed.seat, who, 203, LARGE_TOKEN, context),
        *(Picture("slap", x, 203, 34, SEAT_COLOURS[owed.seat]) for x in places[:-1]),
        *(Ring(x, 203, 19, 3, WHITE) for x in places[: min(taps, game.taps)]),
        Picture("centre", places[-1], 203, 36),
    ]
    scene = Scene(DUSK, tuple(context.toward(context.reader if is_a_robots else owed.seat, lesson)))
    glows = sides({top.owed.side: Glow(WHITE)} | ({owed.side: Glow(SEAT_COLOURS[owed.seat])} if taps else {}))
    cue = Cue(sounds.TAP if game.taps else sounds.FLIP, (game.miscounted_at or turn.revealed_at) + game.taps)
    robots_turn = [*spoken.robot_calls(owed.call), "guide.next"] if is_a_robots else []
    lines = again or [f"seat.{owed.seat}", *_with_calls(rules), *robots_turn]
    speech = Speech((game.miscounted_at or turn.revealed_at) + tunes.CHIME_US, tuple(lines), repeats=True)
    lights = Lights(glows, eyes=WHITE, lamps=lamps([owed.seat], centre=True))
    return Frame(scene, lights, cue, reveal=game.reveals, speech=speech)


def _key(lesson: str, game: DealtGame) -> str:
    if lesson == "dog" and not game.options.dog_reverses_turns:
        return "tango:rule.dog_cards"
    return f"tango:{lesson.replace('call.', 'animal.')}" if lesson.startswith("call.") else f"tango:rule.{lesson}"


def _with_calls(keys: list[str]) -> list[str]:
    """After "The cow says:" comes the moo."""
    return [each for key in keys for each in dict.fromkeys((key, key.replace(":animal.", ":call.")))]
