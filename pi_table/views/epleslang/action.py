"""Each event as it plays out: the die, the walk, the apples and the card."""

from msgspec.structs import replace

from pi_table.games.epleslang import events
from pi_table.games.epleslang.animations import APPLE, DRAW, STEP, STRIDE, Animation, Drawing
from pi_table.games.epleslang.board import Board
from pi_table.games.epleslang.rules import EpleslangRules
from pi_table.games.epleslang.ways import Route
from pi_table.games.inputs import MS
from pi_table.views.epleslang import at_the_tree, bar, overview, panels, scores
from pi_table.views.epleslang.chase import Lane, Places
from pi_table.views.epleslang.crowd import OVER_PIECE, room_for_pointer
from pi_table.views.epleslang.parts import art, reader
from pi_table.views.epleslang.scenery import scenery
from pi_table.views.kit.frame import ViewContext
from pi_table.views.kit.motion import Clock, ease_out
from pi_table.views.kit.scene import MID_X, MID_Y, Drawable, Point, Scene, between
from pi_table.views.kit.style import spot

TUMBLE, FLIGHT, STAGGER = 300 * MS, 600 * MS, 60 * MS


def show(rules: EpleslangRules, animation: Animation, context: ViewContext) -> tuple[Scene, int | None]:
    event = animation.event
    if isinstance(event, events.EpleslangWin):
        return panels.tally(animation.after, event.seats, context), None
    assert isinstance(event, events.TurnEvent)
    clock, board = Clock(animation.start, context, tells=True), board_at(animation, context)
    die_at = _in_the_sky(event.seat, context)
    if _is_picking(rules, animation, board):
        scene = at_the_tree.show(rules, board, context, _falling(event, clock))
    elif isinstance(event, events.BonePlayed) or (animation.before.dog and not isinstance(event, events.Safe)):
        scene = _in_the_lane(rules, animation, clock, context)
    else:
        scene, die_at = _in_the_garden(rules, event, board, clock, context), (MID_X + 52, MID_Y)
    over = [*_over_the_scene(event, die_at, clock, context), *_bar(event, board, context)]
    return scene.plus(over), clock.again_at


def board_at(animation: Animation, context: ViewContext) -> Board:
    """The board as the players have seen it so far: an outcome shows only once its animation has come."""
    event = animation.event
    if isinstance(event, events.Pick):
        board = animation.before.snapshot()
        landed = min(event.apples, Clock(animation.start, context, tells=True).elapsed // APPLE)
        board.tree -= landed
        board.players[event.seat].carried += landed
        return board
    if isinstance(event, Drawing | events.Safe | events.Scolded | events.BonePlayed | events.Caught):
        return replace(animation.after, turn=event.seat)
    return animation.before


def _in_the_sky(seat: int, context: ViewContext) -> Point:
    """Of a close-up, which may be upside down."""
    side = -1 if context.page(reader(seat, context), wide=True).angle else 1
    return MID_X + side * 76, MID_Y - side * 48


def _is_picking(rules: EpleslangRules, animation: Animation, board: Board) -> bool:
    if isinstance(animation.event, Drawing | events.Chance):
        return board.players[board.turn].at == rules.ways.tree
    return animation.after.tree < animation.before.tree


def _falling(event: events.TurnEvent, clock: Clock) -> float | None:
    if isinstance(event, events.Pick) and (landed := clock.elapsed // APPLE) < event.apples:
        return clock.share(APPLE, landed * APPLE)
    return None


def _in_the_lane(rules: EpleslangRules, animation: Animation, clock: Clock, context: ViewContext) -> Scene:
    event, board, ways = animation.event, animation.before, rules.ways
    dog, runner = board.dog or ways.kennel or ways.tree, board.players[board.turn].at

    def lane(places: Places) -> Lane:
        return Lane(rules, board, places, context)

    match event:
        case events.Dog(route=route) | events.Move(route=route):
            *fields, stride = _stepping(route, STRIDE, clock)
            bounce = 0 if context.calm else stride % 1
            if isinstance(event, events.Dog):
                start, end = (Places.of(ways, field, runner) for field in fields)
                return lane(start.toward(end, stride)).running(dog_stride=bounce)
            start, end = (Places.of(ways, dog, field) for field in fields)
            return lane(start.toward(end, stride)).running(runner_stride=bounce)
        case events.Caught(lost=lost):
            return lane(Places.of(ways, runner, runner)).torn(lost, clock)
        case events.BonePlayed():
            return lane(Places.of(ways, dog, runner)).bribed(clock)
        case _:
            return lane(Places.of(ways, dog, runner)).waiting()


def _in_the_garden(
    rules: EpleslangRules, event: events.TurnEvent, board: Board, clock: Clock, context: ViewContext
) -> Scene:
    view, seat = scenery(rules, context.width), event.seat
    here = start = view.spots[board.players[seat].at]
    ahead = overview.ahead(rules, board, view)
    over: list[Drawable] = []
    match event:
        case events.Move(route=route):
            last, following, share = _stepping(route, STEP, clock)
            here = between(view.spots[last], view.spots[following], share, 0 if context.calm else 7)
            ahead = overview.bearing(view.spots[last], view.spots[following])
        case events.Safe(apples=apples):
            over = _flock(apples, start, scores.home(board, seat, context), clock)
        case events.Scolded(kept=kept, lost=lost):
            over = overview.neighbour(start) + _flock(kept, start, scores.home(board, seat, context), clock)
            over += _flock(lost, start, view.crown, clock)
        case events.ThrownOut(to=to):
            here, over = between(start, view.spots[to], clock.share(FLIGHT), 30), overview.neighbour(start)
    room = [room_for_pointer(start, OVER_PIECE)]  # as before the roll, so that the others keep still
    garden = overview.garden(rules, board, context, overview.torch(here, ahead), room)
    return garden.plus(overview.piece(seat, here, context) + over)


def _over_the_scene(event: events.TurnEvent, die_at: Point, clock: Clock, context: ViewContext) -> list[Drawable]:
    match event:
        case events.Roll(die=die, by=by):
            return [_die(die, by, die_at, clock, context)]
        case Drawing(seat=seat):
            return panels.card(None, seat, context, 1 if context.calm else ease_out(clock.share(DRAW - 200 * MS)))
        case events.Chance(seat=seat, card=card):
            return panels.card(card, seat, context)
        case _:
            return []


def _bar(event: events.TurnEvent, board: Board, context: ViewContext) -> list[Drawable]:
    say, player = context.say, board.players[event.seat]

    def caption(key: str, picture: str | None, **values: object) -> list[Drawable]:
        seat = events.actor(event) if isinstance(event, events.Roll | events.Dog) else event.seat
        return bar.caption(seat, say(f"epleslang:caption.{key}", name=say.seat(seat), **values), picture, context)

    match event:
        case events.Roll(seat=seat, by=by):
            return caption("roll", None if by == seat else "dog")
        case events.Move(die=die, route=route) if board.dog in route[1:]:
            return caption("past", f"die-{die}")
        case events.Move(die=die):
            return caption("flee" if board.dog else "move", f"die-{die}")
        case events.Dog(die=die):
            return caption("dog", f"die-{die}")
        case events.Pick(die=die, apples=apples):
            return caption("helped" if apples > die else "pick", f"die-{die}", extra=apples - die)
        case events.Chance(card=card):
            return caption("second_bone" if card == "bone" and player.bone else f"card.{card}", None)
        case events.Safe(apples=0):
            return caption("escaped", "run")
        case events.Safe(apples=apples):
            return bar.caption(event.seat, say.count("epleslang:caption.safe", apples), "home", context)
        case events.Scolded(kept=kept, lost=lost):
            return caption("lost" if lost else "kept", "neighbour", kept=kept, lost=lost)
        case events.ThrownOut():
            return caption("thrown_out", "neighbour")
        case events.BonePlayed():
            return caption("bone_played", "bone")
        case events.Caught():
            return caption("out" if player.out else "torn", "trousers")
        case _:
            return caption("drawing", "field-yellow")


def _die(face: int, seat: int, rest: Point, clock: Clock, context: ViewContext) -> Drawable:
    """It rolls in from its player's side."""
    left = 0 if context.calm else 1 - clock.share(TUMBLE)
    x, y = between(rest, spot(seat, context), 0.7 * left**2)
    return art(f"die-{(face + round(2 * left) - 1) % 3 + 1}", x, y, 48, angle=round(left * 4) * -25)


def _stepping(route: Route, each: int, clock: Clock) -> tuple[str, str, float]:
    """The field that was last left, the next one, and the share of the way between them."""
    steps = len(route) - 1
    walked = clock.share(each * steps) * steps
    step = min(int(walked), steps - 1)
    return route[step], route[step + 1], walked - step


def _flock(apples: int, start: Point, end: Point, clock: Clock) -> list[Drawable]:
    shares = [clock.share(FLIGHT, number * STAGGER) for number in range(apples)]
    return [art("apple", *between(start, end, share, 14), 17) for share in shares if 0 < share < 1]
