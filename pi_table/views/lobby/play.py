"""A game is drawn by its own view, which knows only the game's time."""

from msgspec.structs import replace

from pi_table.table.flow.play import SessionScreen
from pi_table.views.kit.frame import Frame, ViewContext
from pi_table.views.registry import VIEWS


def show_session(screen: SessionScreen, context: ViewContext) -> Frame:
    session = screen.session
    shown = VIEWS[session.name].show(session.game, context.counted_from(session.origin))
    again_at = None if shown.again_at is None else session.origin + shown.again_at
    return replace(shown, again_at=again_at, speech=shown.speech and shown.speech.later(session.origin))
