"""What the table says: enough to play a first game by ear. The lines are in speech/."""

from collections.abc import Iterator
from functools import partial

from pi_table.games.epleslang import events
from pi_table.games.epleslang.animations import Animation
from pi_table.games.epleslang.game import DOUBLE_HIT, GLANCE, EpleslangGame
from pi_table.games.epleslang.rules import ROLLS, WAYS, Need
from pi_table.views.kit.frame import Speech
from pi_table.views.kit.texts import keys

NEW_TURNS = {"enter": "walk", "pick_or_leave": "walk", "chase": "dog", "place": "place"}  # lessons that open one
_keys = partial(keys, "epleslang:")


def question_speech(game: EpleslangGame) -> Speech | None:
    ask, since = game.rules.ask, game.since
    if lesson := game.lesson:
        skip = ("skip.how",) if lesson == "enter" else ()
        return Speech(since, _keys(*_lesson(game, lesson)), skip, deaf_until=since + GLANCE, repeats=True)
    if ask.actor in game.robots:
        return None
    what, how = _question(game)
    lines = _keys(*what, *(() if game.is_familiar else how))
    return Speech(since, lines, deaf_until=since + DOUBLE_HIT) if lines else None


def _lesson(game: EpleslangGame, lesson: str) -> Iterator[str]:
    if lesson in NEW_TURNS:
        yield f"turn.{NEW_TURNS[lesson]}.{game.pupil}"
    yield f"lesson.{lesson}"
    if lesson == "pick" and (extra := game.rules.player.extra):
        yield f"handicap.{extra}"
    if lesson == "enter":  # the first
        yield "press.go_on"


def _question(game: EpleslangGame) -> tuple[list[str], list[str]]:
    """What is asked, and what to press, which only those who are new to it hear."""
    need, actor = game.rules.ask.need, game.rules.ask.actor
    way = [f"way.{merit}"] if (merit := game.merit_of_way) else []
    match need:
        case _ if game.will_steer:
            return ["ask.steered_roll"], ["press.roll"]
        case Need.MOVE_ROLL:
            return [f"turn.{'flee' if game.rules.board.dog else 'walk'}.{actor}"], ["press.roll"]
        case Need.DOG_ROLL:
            return [f"turn.dog.{actor}"], ["press.roll"]
        case _ if need in ROLLS:
            return [f"ask.{need.name.lower()}"], ["press.roll"]
        case Need.PICK_OR_LEAVE:
            return [f"turn.walk.{actor}", "ask.pick_or_leave"], ["press.pick_or_leave"]
        case Need.BONE_OR_RUN:
            return ["ask.bone_or_run"], ["press.bone_or_run"]
        case _ if game.steps:  # they have found their button
            return way, []
        case Need.PLACE:
            return [f"turn.place.{actor}"], ["press.way"]
        case _ if need in WAYS:
            return way or ["ask.way"], ["press.way"]
        case _:
            return [], []


def animation_speech(animation: Animation) -> Speech | None:
    """Dice and walks come every few seconds, and are left to the eye."""
    event = animation.event
    if isinstance(event, events.Chance):
        second = event.card == "bone" and animation.before.players[event.seat].bone
        return Speech(animation.start, _keys("card.second_bone" if second else f"card.{event.card}"))
    outcome = _outcome(animation)
    return Speech(animation.start, extras=_keys(f"outcome.{outcome}")) if outcome else None


def _outcome(animation: Animation) -> str | None:
    match animation.event:
        case events.Safe(apples=apples):
            return "safe" if apples else "escaped"
        case events.Scolded(lost=lost):
            return "lost" if lost else "kept"
        case events.ThrownOut():
            return "thrown_out"
        case events.BonePlayed():
            return "bone_played"
        case events.Caught(seat=seat):
            return "out" if animation.after.players[seat].out else "torn"
        case events.EpleslangWin():
            return "settled" if animation.after.tree else "bare"
        case _:
            return None
