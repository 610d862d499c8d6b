"""The screens that wait for a player. Nothing moves on them, so thinking costs no frames."""

from pi_table.games.epleslang import compass
from pi_table.games.epleslang.game import WALKING_ROLLS, EpleslangGame
from pi_table.games.epleslang.rules import DILEMMAS, ROLLS, WAYS, Need
from pi_table.views.epleslang import at_the_tree, bar, overview, panels, scores
from pi_table.views.epleslang.chase import Lane, Places
from pi_table.views.epleslang.crowd import OVER_FIELD, OVER_PIECE, room_for_pointer
from pi_table.views.epleslang.parts import LAWN, art
from pi_table.views.epleslang.scenery import scenery
from pi_table.views.kit.frame import ViewContext
from pi_table.views.kit.scene import Colour, Disc, Drawable, Point, Scene
from pi_table.views.kit.style import ALARM, INK, SEAT_COLOURS, WHITE

ROLLED_FOR = {Need.PICK_ROLL: "basket-full", Need.KEEP_ROLL: "neighbour", Need.DOG_ROLL: "dog"}
WAY_SIGNS = {"quick": "quick", "safe": "safe", "back": "/back", None: "/tick"}
OPTION_PICTURES = {"pick": "apple", "leave": "run", "bone": "bone", "run": "run"}


def show(game: EpleslangGame, context: ViewContext) -> Scene:
    rules, board, need = game.rules, game.rules.board, game.rules.ask.need
    if lesson := game.lesson:
        ground = [*scores.everybody(board, context), bar.ground(SEAT_COLOURS[game.pupil])]
        return Scene(LAWN, (*ground, *panels.lesson(lesson, game.pupil, context)))
    dog = rules.ways.kennel if need is Need.BONE_OR_RUN else board.dog
    if need in (Need.PICK_ROLL, Need.PICK_OR_LEAVE):
        scene = at_the_tree.show(rules, board, context)
    elif dog and need not in WAYS:
        scene = Lane(rules, board, Places.of(rules.ways, dog, rules.player.at), context).waiting()
    else:
        scene = _in_the_garden(game, context)
    return scene.plus(_bar(game, context))


def _in_the_garden(game: EpleslangGame, context: ViewContext) -> Scene:
    rules, marked = game.rules, game.marked
    ask, board, view = rules.ask, rules.board, scenery(rules, context.width)
    here = view.spots[rules.player.at]
    if marked:
        # Room for the pointer at every way, so that no piece jumps as the marker moves. Places are too many for that.
        room = [room_for_pointer(view.spots[name], OVER_FIELD) for name in ask.routes or [marked]]
        scene = overview.garden(rules, board, context, _options(game, marked, context), room)
        pointer = _pointer(view.spots[marked], WHITE, OVER_FIELD)
    else:
        torch = overview.torch(here, overview.ahead(rules, board, view))
        scene = overview.garden(rules, board, context, torch, [room_for_pointer(here, OVER_PIECE)])
        pointer = _pointer(here, SEAT_COLOURS[ask.actor], OVER_PIECE)
    shapes = overview.piece(board.turn, here, context)
    if board.dog:
        shapes += overview.dog(view.spots[board.dog], here)
    if ask.need in (Need.KEEP_ROLL, Need.PLACE):
        shapes += overview.neighbour(here)
    return scene.plus([*shapes, pointer])


def _options(game: EpleslangGame, marked: str, context: ViewContext) -> list[Drawable]:
    """Each way has a ring, and the marked one is lit all the way to where it leads."""
    rules = game.rules
    view, ask = scenery(rules, context.width), rules.ask
    size, colour = view.field_size, SEAT_COLOURS[ask.actor]
    shapes: list[Drawable] = []
    if ask.need is Need.WAY and not rules.board.dog:
        shapes += view.line(compass.onward(rules, marked), size * 0.6, colour)
    if ask.routes:
        shapes += [Disc(*view.spots[name], size / 2 + 3, _ring(game, name)) for name in ask.options]
        shapes += view.line(ask.routes[marked], size * 0.6, colour)
    return [*shapes, Disc(*view.spots[marked], size / 2 + 6.5, INK), Disc(*view.spots[marked], size / 2 + 5, colour)]


def _ring(game: EpleslangGame, end: str) -> Colour:
    """Red, where the dog's next roll can reach the runner."""
    rules, dog = game.rules, game.rules.board.dog
    return ALARM if dog and rules.ask.need is Need.WAY and compass.is_in_reach(rules.ways, dog, end) else WHITE


def _pointer(at: Point, colour: Colour, above: float) -> Drawable:
    return art("/arrow", at[0], at[1] - above, 22, colour)


def _bar(game: EpleslangGame, context: ViewContext) -> list[Drawable]:
    ask, say, marked = game.rules.ask, context.say, game.marked
    if ask.need in (Need.CARD, Need.NOTHING):
        return [bar.ground()]
    if ask.actor in context.robots:
        doing = say(f"epleslang:caption.{'choose' if marked else 'roll'}", name=say.seat(ask.actor))
        picture = OPTION_PICTURES[marked] if marked and ask.need in DILEMMAS else ROLLED_FOR.get(ask.need)
        return bar.caption(ask.actor, doing, picture, context)
    if ask.need in DILEMMAS:
        stay, run = ((say(f"epleslang:option.{option}"), OPTION_PICTURES[option]) for option in ask.options)
        return bar.either(ask.actor, run, stay, context)
    if ask.need in WALKING_ROLLS:
        is_fleeing = ask.need is Need.MOVE_ROLL and game.rules.board.dog
        key = "steered_roll" if game.will_steer else "flee_roll" if is_fleeing else ask.need.name.lower()
        return bar.roll_to_walk(ask.actor, say(f"epleslang:ask.{key}"), game.will_steer, context)
    if ask.need in ROLLS:
        return bar.roll(ask.actor, say(f"epleslang:ask.{ask.need.name.lower()}"), ROLLED_FOR[ask.need], context)
    merit = game.merit_of_way
    confirm = say(f"epleslang:ask.{merit or 'confirm'}"), WAY_SIGNS[merit]
    return bar.either(ask.actor, (say("epleslang:ask.other"), "swap"), confirm, context)
