"""Each event as it plays out: the die, the walk, the apples and the card."""

from msgspec.structs import replace

from pi_table.games.epleslang import events
from pi_table.games.epleslang.animations import APPLE, STEP, Animation
from pi_table.games.epleslang.board import Board
from pi_table.games.epleslang.rules import EpleslangRules
from pi_table.games.epleslang.ways import Route
from pi_table.games.inputs import MS
from pi_table.views.epleslang import bar, overview, panels, scores
from pi_table.views.epleslang.crowd import OVER_PIECE, room_for_pointer
from pi_table.views.epleslang.parts import art
from pi_table.views.epleslang.scenery import scenery
from pi_table.views.kit.frame import ViewContext
from pi_table.views.kit.motion import Clock
from pi_table.views.kit.scene import MID_X, MID_Y, Drawable, Point, Scene, between
from pi_table.views.kit.style import spot

TUMBLE, SLIDE, FLIGHT, STAGGER = 360 * MS, 180 * MS, 600 * MS, 60 * MS


def show(rules: EpleslangRules, animation: Animation, context: ViewContext) -> tuple[Scene, int | None]:
    event = animation.event
    if isinstance(event, events.EpleslangWin):
        return panels.tally(animation.after, event.seats, context), None
    assert isinstance(event, events.TurnEvent)
    clock = Clock(animation.start, context, tells=True)
    view, seat, say = scenery(rules, context.width), event.seat, context.say
    board = board_at(animation, context)
    start = view.spots[board.players[seat].at]
    here: Point | None = start
    dog = view.spots[board.dog] if board.dog else None
    over: list[Drawable] = []

    def caption(key: str, picture: str | None, speaker: int = seat, **values: object) -> list[Drawable]:
        return bar.caption(speaker, say(f"epleslang:caption.{key}", name=say.seat(speaker), **values), picture, context)

    match event:
        case events.Roll(die=die, by=by):
            over = [*caption("roll", None if by == seat else "dog", by), _die(die, by, clock, context)]
        case events.Move(die=die, route=route):
            here = _along(rules, route, clock, context)
            over = caption("flee" if dog else "move", f"die-{die}")
        case events.Dog(die=die, route=route, by=by):
            dog = _along(rules, route, clock, context)
            over = caption("dog", f"die-{die}", by)
        case events.Pick(die=die, apples=apples):
            carried = board.players[seat].carried
            over = bar.basket(seat, die, apples > die, carried, context)
            if carried < animation.before.players[seat].carried + apples:
                share = clock.share(APPLE, clock.elapsed // APPLE * APPLE)
                over.append(art("apple", *between(view.crown, bar.slots(context)[carried], share**2), 20))
        case events.Chance(card=card):
            second = card == "bone" and board.players[seat].bone
            away = 0 if context.calm else 30 * (1 - clock.share(SLIDE))
            over = panels.card(card, seat, context, away)
            over += caption("second_bone" if second else f"card.{card}", "field-yellow")
        case events.Safe(apples=apples):
            text = say.count("epleslang:caption.safe", apples) if apples else say("epleslang:caption.escaped")
            over = bar.caption(seat, text, "home" if apples else "run", context)
            over += _flock(apples, start, scores.home(board, seat, context), clock)
        case events.Scolded(kept=kept, lost=lost):
            over = [*overview.neighbour(start), *caption("lost" if lost else "kept", "neighbour", kept=kept, lost=lost)]
            over += _flock(kept, start, scores.home(board, seat, context), clock) + _flock(
                lost, start, view.crown, clock
            )
        case events.ThrownOut(to=to):
            here = between(start, view.spots[to], clock.share(FLIGHT), 30)
            over = [*overview.neighbour(start), *caption("thrown_out", "neighbour")]
        case events.BonePlayed():
            dog = view.spots[rules.ways.kennel or rules.ways.tree]
            bone = art("bone", *between(start, (dog[0], dog[1] + 9), clock.share(FLIGHT), 30), 24)
            over = [bone, *caption("bone_played", "bone")]
        case events.Caught(torn=torn):
            here = None
            over = caption("out" if board.players[seat].out else "torn", "trousers")
            over += panels.caught(seat, torn, context)
    movers = (overview.piece(seat, here, context) if here else []) + (overview.dog(dog, here) if dog else [])
    room = [room_for_pointer(start, OVER_PIECE)]  # as before the roll, so that the others keep still
    return overview.garden(rules, board, context, keep_clear=room).plus(movers + over), clock.again_at


def board_at(animation: Animation, context: ViewContext) -> Board:
    """The board as the players have seen it so far: an outcome shows only once its animation has come."""
    event = animation.event
    if isinstance(event, events.Pick):
        board = animation.before.snapshot()
        landed = min(event.apples, Clock(animation.start, context, tells=True).elapsed // APPLE)
        board.tree -= landed
        board.players[event.seat].carried += landed
        return board
    if isinstance(event, events.Safe | events.Scolded | events.BonePlayed | events.Caught):
        return replace(animation.after, turn=event.seat)
    return animation.before


def _die(face: int, seat: int, clock: Clock, context: ViewContext) -> Drawable:
    """It rolls in from its player's side."""
    left = 0 if context.calm else 1 - clock.share(TUMBLE)
    x, y = between((MID_X, MID_Y), spot(seat, context), 0.7 * left**2)
    return art(f"die-{(face + round(2 * left) - 1) % 3 + 1}", x, y, 58, angle=round(left * 6) * -25)


def _along(rules: EpleslangRules, route: Route, clock: Clock, context: ViewContext) -> Point:
    spots, steps = scenery(rules, context.width).spots, len(route) - 1
    walked = clock.share(STEP * steps) * steps
    step = min(int(walked), steps - 1)
    return between(spots[route[step]], spots[route[step + 1]], walked - step, 0 if context.calm else 7)


def _flock(apples: int, start: Point, end: Point, clock: Clock) -> list[Drawable]:
    shares = [clock.share(FLIGHT, number * STAGGER) for number in range(apples)]
    return [art("apple", *between(start, end, share, 14), 17) for share in shares if 0 < share < 1]
