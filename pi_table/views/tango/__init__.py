"""How Tarantel Tango looks and sounds."""

from pi_table.games.tango.box import TangoGame
from pi_table.games.tango.controls.printed import PrintedGame
from pi_table.games.tango.phases import Decider, Race, Rest, Stopped, Turn
from pi_table.views.kit.frame import Frame, ViewContext
from pi_table.views.kit.style import skip_hint
from pi_table.views.tango import holds, lessons, printed, rests, rounds, spoken, stakes, stops
from pi_table.views.tango.report import outcome, progress, score
from pi_table.views.tango.wording import amount, narrate

__all__ = ["EMBLEM", "amount", "narrate", "outcome", "progress", "score", "show"]

EMBLEM = "tango/tarantula"


def show(game: TangoGame, context: ViewContext) -> Frame:
    if isinstance(game.phase, Stopped):
        return stops.show(game, game.phase, context).saying(spoken.stopped(game))
    if isinstance(game, PrintedGame):
        return printed.show(game, game.phase, context)
    if isinstance(game.phase, Rest):
        frame = rests.show(game, game.phase, context)
    elif isinstance(game.phase, Decider):
        frame = rounds.decider(game, game.phase, context)
    else:
        assert isinstance(game.phase, Turn | Race)
        if not game.lessons:
            return rounds.show(game, game.phase, context).saying(spoken.robots_call(game, context))
        frame = holds.shown(lessons.show(game, game.phase, context), game, context)
    return frame.overlaid(skip_hint(context, stakes.hint_height(context)), None) if game.offers_to_skip else frame
