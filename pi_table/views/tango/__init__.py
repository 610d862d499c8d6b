"""How Tarantel Tango looks and sounds."""

from pi_table.games.tango.box import TangoGame
from pi_table.games.tango.challenge import Challenge
from pi_table.games.tango.practice import Practice
from pi_table.games.tango.printed import PrintedDeck
from pi_table.games.tango.rest import Rest
from pi_table.views.kit.frame import Frame, ViewContext
from pi_table.views.tango import challenge, practice, printed, rests, rounds, spoken
from pi_table.views.tango.briefing import briefing
from pi_table.views.tango.report import outcome, progress, score
from pi_table.views.tango.spoken import spoken_briefing
from pi_table.views.tango.wording import amount, narrate

__all__ = ["EMBLEM", "amount", "briefing", "narrate", "outcome", "progress", "score", "show", "spoken_briefing"]

EMBLEM = "tango/tarantula"


def show(game: TangoGame, context: ViewContext) -> Frame:
    if isinstance(game, Practice):
        return practice.show(game, context).saying(spoken.practice(game))
    if isinstance(game.phase, Challenge):
        return challenge.show(game.phase, context).saying(spoken.challenge(game.phase, context))
    if isinstance(game, PrintedDeck):
        return printed.show(game, game.phase, context).saying(spoken.printed(game))
    if isinstance(game.phase, Rest):
        return rests.show(game, game.phase, context).saying(spoken.rest(game, game.phase, context))
    return rounds.show(game, game.phase, context).saying(spoken.robots_call(game, context))
