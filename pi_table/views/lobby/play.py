"""A game is drawn by its own view, which knows only the game's time."""

from msgspec.structs import replace

from pi_table.table.flow.play import PlayScreen
from pi_table.views.kit.frame import Frame, ViewContext
from pi_table.views.kit.scene import MID_X, Drawable, Picture, Text
from pi_table.views.kit.style import CREAM, LARGE, countdown
from pi_table.views.registry import VIEWS


def show_play(screen: PlayScreen, context: ViewContext) -> Frame:
    session = screen.session
    in_game = replace(context.counted_from(session.origin), records=screen.dealer.tally.just_beaten)
    shown = VIEWS[session.name].show(session.game, in_game)
    again_at = None if shown.again_at is None else session.origin + shown.again_at
    speech = shown.speech and shown.speech.later(session.origin)
    shown = replace(shown, again_at=again_at, speech=speech)
    if screen.skip_at is None:
        return shown
    middle: list[Drawable] = [
        Picture("book", MID_X, 84, 52),
        Picture("cross", MID_X + 22, 96, 30),
        Text(context.say("skip.going"), MID_X, 142, LARGE, CREAM, 136, lines=2),
    ]
    return shown.overlaid(*countdown(screen.skip_at, context, context.toward(context.reader, middle)))
