"""The screens that wait for a player. Nothing moves on them, so thinking costs no frames."""

from pi_table.games.epleslang.game import DILEMMAS, EpleslangGame
from pi_table.games.epleslang.rules import ROLLS, Need
from pi_table.views.epleslang import bar, overview, panels, scores
from pi_table.views.epleslang.crowd import OVER_FIELD, OVER_PIECE, room_for_pointer
from pi_table.views.epleslang.parts import LAWN, art
from pi_table.views.epleslang.scenery import scenery
from pi_table.views.kit.frame import ViewContext
from pi_table.views.kit.scene import Colour, Disc, Drawable, Point, Scene
from pi_table.views.kit.style import INK, SEAT_COLOURS, WHITE

ROLLED_FOR = {Need.PICK_ROLL: "basket-full", Need.KEEP_ROLL: "neighbour", Need.DOG_ROLL: "dog"}


def show(game: EpleslangGame, context: ViewContext) -> Scene:
    rules, marked, lesson = game.rules, game.marked, game.lesson
    ask, board, spots = rules.ask, rules.board, scenery(rules, context.width).spots
    if lesson:
        return Scene(
            LAWN, (*scores.everybody(board, context), bar.ground(), *panels.lesson(lesson, game.pupil, context))
        )
    here = spots[rules.player.at]
    choosing = marked if ask.need not in DILEMMAS else None
    rolled_for = spots[board.dog] if board.dog and ask.need is Need.DOG_ROLL else here
    if choosing:
        # Room for the pointer at every way, so that no piece jumps as the marker moves. Places are too many for that.
        ends = [spots[name] for name in ask.routes or [choosing]]
        room = [room_for_pointer(end, OVER_FIELD) for end in ends]
        scene = overview.garden(rules, board, context, _options(game, choosing, context), room)
    else:
        scene = overview.garden(rules, board, context, keep_clear=[room_for_pointer(rolled_for, OVER_PIECE)])
    shapes = overview.piece(board.turn, here, context)
    if board.dog:
        shapes += overview.dog(spots[board.dog], here)
    if ask.need in (Need.KEEP_ROLL, Need.PLACE):
        shapes += overview.neighbour(here)
    if _is_asking(game, context):
        shapes += scores.asked_for(board, context.reader, context)
    no_bar = bar.ground()
    if ask.need in DILEMMAS:
        shapes += [no_bar, *panels.dilemma(board, tuple(ask.options), marked, game.is_nudged, context)]
    elif choosing:
        shapes += [_pointer(spots[choosing], WHITE, OVER_FIELD), *_choice_bar(game, context)]
    elif ask.need in ROLLS:
        shapes += [_pointer(rolled_for, SEAT_COLOURS[ask.actor], OVER_PIECE), *_roll_bar(game, context)]
    else:
        shapes.append(no_bar)
    return scene.plus(shapes)


def _is_asking(game: EpleslangGame, context: ViewContext) -> bool:
    """On a flat display, a slap that the game has no use for shows what that player holds, until the next move."""
    unused = context.slapped_at is not None and context.slapped_at > game.since
    return unused and not context.upright and context.reader in game.seats


def _options(game: EpleslangGame, marked: str, context: ViewContext) -> list[Drawable]:
    view, ask = scenery(game.rules, context.width), game.rules.ask
    size, colour = view.field_size, SEAT_COLOURS[ask.actor]
    shapes: list[Drawable] = []
    if ask.routes:
        for name in ask.options:
            shapes += [Disc(*view.spots[name], size / 2 + 5, INK), Disc(*view.spots[name], size / 2 + 3.5, WHITE)]
        shapes += [view.line(ask.routes[marked], size + 5, INK), view.line(ask.routes[marked], size + 2, colour)]
    return [*shapes, Disc(*view.spots[marked], size / 2 + 6.5, INK), Disc(*view.spots[marked], size / 2 + 5, colour)]


def _pointer(at: Point, colour: Colour, above: float) -> Drawable:
    return art("/arrow", at[0], at[1] - above, 22, colour)


def _roll_bar(game: EpleslangGame, context: ViewContext) -> list[Drawable]:
    ask, say = game.rules.ask, context.say
    name, picture = say.seat(ask.actor), ROLLED_FOR.get(ask.need)
    if ask.actor in context.robots:
        return bar.caption(ask.actor, say("epleslang:caption.roll", name=name), picture, context)
    if ask.need is Need.MOVE_ROLL and game.rules.board.dog:
        return bar.roll(ask.actor, say("epleslang:ask.flee_roll"), "run", context)
    return bar.roll(ask.actor, say(f"epleslang:ask.{ask.need.name.lower()}"), picture, context)


def _choice_bar(game: EpleslangGame, context: ViewContext) -> list[Drawable]:
    ask, say = game.rules.ask, context.say
    picture = f"die-{ask.die}" if ask.die else "neighbour"
    if ask.actor in context.robots:
        return bar.caption(ask.actor, say("epleslang:caption.choose", name=say.seat(ask.actor)), picture, context)
    return bar.choose(ask.actor, picture, context)
