"""How Tarantel Tango looks and sounds."""

from pi_table.games.tango.box import TangoGame
from pi_table.games.tango.controls.printed import PrintedGame
from pi_table.games.tango.phases import Race, Rest, Stopped, Turn
from pi_table.games.tango.practice import Practice
from pi_table.views.kit.frame import Frame, ViewContext
from pi_table.views.tango import practice, printed, rests, rounds, spoken, stops
from pi_table.views.tango.briefing import briefing
from pi_table.views.tango.report import outcome, progress, score
from pi_table.views.tango.spoken import spoken_briefing
from pi_table.views.tango.wording import amount, narrate

__all__ = ["EMBLEM", "amount", "briefing", "narrate", "outcome", "progress", "score", "show", "spoken_briefing"]

EMBLEM = "tango/tarantula"


def show(game: TangoGame, context: ViewContext) -> Frame:
    if isinstance(game, Practice):
        return practice.show(game, context).saying(spoken.practice(game))
    if isinstance(game.phase, Stopped):
        return stops.show(game, game.phase, context).saying(spoken.stopped(game))
    if isinstance(game, PrintedGame):
        return printed.show(game, game.phase, context).saying(spoken.printed(game))
    if isinstance(game.phase, Rest):
        return rests.show(game, game.phase, context).saying(spoken.rest(game, game.phase, context))
    assert isinstance(game.phase, Turn | Race)
    return rounds.show(game, game.phase, context).saying(spoken.robots_call(game, context))
