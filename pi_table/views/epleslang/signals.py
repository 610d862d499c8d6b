"""Lamps, LEDs and sound: whose move it is, how full the basket is, and how near the dog."""

from collections.abc import Sequence
from typing import get_args

from pi_table.games.epleslang import events
from pi_table.games.epleslang.animations import APPLE, STEP, STRIDE, Animation, Drawing
from pi_table.games.epleslang.board import BASKET, Board
from pi_table.games.epleslang.game import EpleslangGame
from pi_table.games.epleslang.garden import Card
from pi_table.games.epleslang.rules import EpleslangRules
from pi_table.games.epleslang.ways import DIE
from pi_table.games.inputs import SEATS, Button
from pi_table.views.epleslang.action import board_at
from pi_table.views.epleslang.chase import TUG
from pi_table.views.kit.frame import OFF, Cue, Glow, Lights, ViewContext, lamps, sides
from pi_table.views.kit.style import ALARM, GOLD, SEAT_COLOURS
from pi_table.views.kit.tunes import TICK, Tune, rising

GREEN = "#57AE52"
FAR = 7  # steps, at which the dog's light begins to grow

CALLED = dict(zip(SEATS, rising("called", len(SEATS)), strict=True))
STEPS = rising("step", max(DIE))
BARKS = rising("bark", FAR)
APPLES = rising("apple", BASKET)
RATTLE, CHEER, GROAN, THROWN_OUT = Tune("rattle"), Tune("cheer"), Tune("groan"), Tune("thrown-out")
HEARTBEAT, RIP = Tune("heartbeat"), Tune("rip")
CARD_TUNES = {card: Tune(card) for card in get_args(Card)}


def question_lights(game: EpleslangGame) -> Lights:
    rules, actor = game.rules, game.rules.ask.actor
    if game.lesson:
        return _lights(rules, rules.board, game.pupil, lamps(centre=True))
    return _lights(rules, rules.board, actor, lamps([actor], centre=actor not in game.robots))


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
        return Lights(sides(glows), Glow(GREEN, player.carried / BASKET), OFF, lit)
    danger = Glow(ALARM, _nearness(rules, board.dog, player.at) / FAR)
    return Lights(sides({board.turn: danger} | glows), danger, ALARM, lit)


def _nearness(rules: EpleslangRules, dog: str, runner: str) -> int:
    return max(1, FAR - rules.ways.steps_to(runner)[dog])


def question_cue(game: EpleslangGame) -> Cue | None:
    """Each seat is called by a note of its own, and a tick answers each step through the choices."""
    ask = game.rules.ask
    if game.lesson or ask.actor in game.robots:
        return None
    return Cue(TICK if game.steps else CALLED[ask.actor], game.since)


def animation_cue(rules: EpleslangRules, animation: Animation, context: ViewContext) -> Cue | None:
    """Each step and each apple has its own, which the picture's next frame brings."""
    series, period = _series(rules, animation)
    if not series:
        return None
    place = min(context.periods(animation.start, period)[0], len(series) - 1)
    return Cue(series[place], animation.start + place * period)


def _series(rules: EpleslangRules, animation: Animation) -> tuple[Sequence[Tune], int]:
    player = animation.before.players[animation.before.turn]
    match animation.event:
        case events.Move(route=route):
            return STEPS[: len(route) - 1], STRIDE if animation.before.dog else STEP
        case events.Dog(route=route):
            return [BARKS[_nearness(rules, field, player.at) - 1] for field in route[1:]], STRIDE
        case events.Pick(apples=apples):
            return APPLES[player.carried :][:apples], APPLE
        case events.Caught():
            return [RIP, GROAN], TUG
        case _:
            return [_tune(animation)], STEP


def _tune(animation: Animation) -> Tune:
    match animation.event:
        case events.Roll():
            return RATTLE
        case events.Chance(card=card):
            return CARD_TUNES[card]
        case events.ThrownOut():
            return THROWN_OUT
        case Drawing():
            return HEARTBEAT
        case events.Scolded(lost=lost) if lost:
            return GROAN
        case _:
            return CHEER
