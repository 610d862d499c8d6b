"""Lamps, LEDs and sound: whose move it is, how full the basket is, and how near the dog."""

from pi_table.games.epleslang import events
from pi_table.games.epleslang.animations import APPLE, STEP, Animation
from pi_table.games.epleslang.board import BASKET, Board
from pi_table.games.epleslang.game import EpleslangGame
from pi_table.games.epleslang.rules import ROLLS, EpleslangRules
from pi_table.games.inputs import MS, Button
from pi_table.views.epleslang.action import board_at
from pi_table.views.epleslang.parts import LAWN
from pi_table.views.kit.frame import OFF, Cue, Glow, Lights, ViewContext, lamps, sides
from pi_table.views.kit.style import ALARM, GOLD, SEAT_COLOURS
from pi_table.views.kit.tunes import Note, Tune

FAR = 7  # steps, at which the dog's light begins to grow
SCALE = (0, 2, 4, 5, 7, 9, 11, 12, 14, 16, 17, 19)  # a note for each apple in the basket
SEAT_NOTES = {1: 0, 2: 2, 3: 4, 4: 7, 5: 9}


def _note(semitones: float, ms: int, glide: float | None = None, reed: bool = False) -> Note:
    """Counted from the C above middle C."""
    start, end = (523.25 * 2 ** (pitch / 12) for pitch in (semitones, semitones + (glide or 0)))
    return Note(start, ms, end if glide else None, "reed" if reed else "soft")


def _spaced(notes: list[Note], period: int) -> Tune:
    return tuple(part for note in notes for part in (note, Note(0, period // MS - note.ms)))


RATTLE = _spaced([_note(pitch, 25, reed=True) for pitch in (-5, -1, -7, -3)], 90 * MS)
CHEER = (_note(0, 90), _note(4, 90), _note(7, 90), _note(12, 260))
GROAN = (_note(-10, 220, reed=True), _note(-12, 220, reed=True), _note(-13, 500, -5, reed=True))
CARD_TUNES: dict[str, Tune] = {
    "moon": (_note(7, 180), _note(4, 320)),
    "bone": (_note(4, 90), _note(9, 90), _note(16, 200)),
    "neighbour": (_note(-20, 180, 4, reed=True), Note(0, 50), _note(-17, 400, -6, reed=True)),
    "dog": _spaced([_note(-10, 120, -9, reed=True)] * 2, 220 * MS),
}


def question_lights(game: EpleslangGame) -> Lights:
    rules, actor = game.rules, game.rules.ask.actor
    if game.lesson:
        return _lights(rules, rules.board, game.pupil, lamps(centre=True))
    centre = actor not in game.robots and (rules.ask.need in ROLLS or game.marked is not None)
    return _lights(rules, rules.board, actor, lamps([actor], centre))


def animation_lights(rules: EpleslangRules, animation: Animation, context: ViewContext) -> Lights:
    if isinstance(animation.event, events.EpleslangWin):
        return winning(animation.event.seats)
    assert isinstance(animation.event, events.TurnEvent)
    actor = events.actor(animation.event)
    return _lights(rules, board_at(animation, context), actor, lamps([actor]))


def winning(seats: tuple[int, ...]) -> Lights:
    return Lights(sides({seat: Glow(SEAT_COLOURS[seat]) for seat in seats}), Glow(GOLD), GOLD, lamps(seats))


def _lights(rules: EpleslangRules, board: Board, actor: int, lit: frozenset[Button]) -> Lights:
    """The actor's side is lit. The legs fill with the basket, or in a chase as the dog closes in."""
    player = board.players[board.turn]
    glows = {actor: Glow(SEAT_COLOURS[actor])}
    if not board.dog:
        return Lights(sides(glows), Glow(LAWN, player.carried / BASKET), OFF, lit)
    danger = Glow(ALARM, _nearness(rules, board.dog, player.at))
    return Lights(sides({board.turn: danger} | glows), danger, ALARM, lit)


def _nearness(rules: EpleslangRules, dog: str, runner: str) -> float:
    return max(1, FAR - rules.ways.steps_to(runner)[dog]) / FAR


def question_cue(game: EpleslangGame) -> Cue | None:
    """Each seat is called by a note of its own, and a tick answers each step through the choices."""
    ask = game.rules.ask
    if game.lesson or ask.actor in game.robots:
        return None
    if game.steps:
        return Cue((_note(12, 35),), game.since)
    return Cue((_note(-5, 60), _note(SEAT_NOTES[ask.actor], 130)), game.since)


def animation_cue(rules: EpleslangRules, animation: Animation) -> Cue:
    return Cue(_tune(rules, animation), animation.start)


def _tune(rules: EpleslangRules, animation: Animation) -> Tune:
    player = animation.before.players[animation.before.turn]
    match animation.event:
        case events.Roll():
            return RATTLE
        case events.Move(route=route):
            return _spaced([_note(2 * step - 12, 60) for step in range(len(route) - 1)], STEP)
        case events.Dog(route=route):
            pitches = [12 * _nearness(rules, field, player.at) - 18 for field in route[1:]]
            return _spaced([_note(pitch, 110, -8, reed=True) for pitch in pitches], STEP)
        case events.Pick(apples=apples):
            return _spaced([_note(pitch, 140) for pitch in SCALE[player.carried :][:apples]], APPLE)
        case events.Chance(card=card):
            return CARD_TUNES[card]
        case events.ThrownOut():
            return (_note(-5, 280, 14), _note(9, 320, -24))
        case events.Caught():
            return GROAN
        case events.Scolded(lost=lost) if lost:
            return GROAN
        case _:
            return CHEER
