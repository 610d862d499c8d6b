"""Epleslang's view: the garden, with everybody's apples above it and whose move it is below."""

from msgspec.structs import replace

from pi_table.games.epleslang.game import EpleslangGame
from pi_table.views.epleslang import action, panels, questions, signals, voice
from pi_table.views.epleslang.report import outcome, progress, score
from pi_table.views.epleslang.story import amount, narrate
from pi_table.views.kit import tunes
from pi_table.views.kit.frame import Frame, ViewContext

__all__ = ["EMBLEM", "amount", "narrate", "outcome", "progress", "score", "show"]

EMBLEM = "epleslang/emblem"


def show(game: EpleslangGame, context: ViewContext) -> Frame:
    board = game.animations[0].before if game.animations else game.rules.board
    return replace(_frame(game, context), music=tunes.TANGO if board.dog else tunes.SNEAK)


def _frame(game: EpleslangGame, context: ViewContext) -> Frame:
    rules = game.rules
    if game.animations:
        animation = game.animations[0]
        scene, again_at = action.show(rules, animation, context)
        return Frame(
            scene,
            signals.animation_lights(rules, animation, context),
            signals.animation_cue(rules, animation, context),
            again_at,
            speech=voice.animation_speech(animation),
        )
    if rules.winners:
        return Frame(panels.tally(rules.board, rules.winners, context), signals.winning(rules.winners))
    frame = Frame(questions.show(game, context), signals.question_lights(game), signals.question_cue(game))
    return frame.saying(voice.question_speech(game))
