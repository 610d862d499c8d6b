"""The table while the clock runs. It shows the card, and tells neither the call nor the place."""

from pi_table.games.tango.phases import Race, Turn
from pi_table.games.tango.referee import Referee
from pi_table.views.frame import Cue, Frame, Glow, Lights, ViewContext, lamps, sides
from pi_table.views.scene import MID_X, Disc, Drawable, Picture, Rect, Scene, Text, facing, turned
from pi_table.views.style import INK, SEAT_COLOURS, SEAT_SPOTS, WHITE
from pi_table.views.tango import faces, sounds


def show(game: Referee, phase: Turn | Race, context: ViewContext) -> Frame:
    left, again_at = faces.pips_left(phase, context)
    if isinstance(phase, Race):
        waiting = [seat for seat in game.seats if seat not in phase.slaps]
        scene = tarantula(game.seats, waiting).plus(faces.time_bar(left))
        cue = Cue(sounds.TARANTULA, phase.revealed_at)
        return Frame(scene, faces.tarantula_lights(left, waiting), cue, again_at, game.reveals)

    top = game.pile[-1]
    due = None if _who_is_the_puzzle(game) else phase.owed.seat
    shapes = [
        *card_on_top(game, due or top.seat),
        *stacks(game, due),
        *faces.time_bar(left),
        *faces.centre_button(22, 219),
    ]
    for tap in range(min(phase.taps, 3)):
        shapes += [Disc(56 + tap * 24, 221, 11, INK), Disc(56 + tap * 24, 221, 8, SEAT_COLOURS[phase.owed.seat])]

    colour = faces.BACKGROUNDS[top.card.animal]
    lights = Lights(
        sides({top.owed.side: Glow(colour)}), faces.time_glow(left), WHITE, lamps([due] if due else [], centre=True)
    )
    cue = Cue(sounds.TAP, phase.revealed_at + phase.taps) if phase.taps else Cue(sounds.FLIP, phase.revealed_at)
    if left <= faces.HURRY_PIPS:
        cue = Cue(sounds.HURRY, phase.ends_at)
    return Frame(Scene(colour, tuple(shapes)), lights, cue, again_at, game.reveals)


def tarantula(seats: tuple[int, ...], waiting: list[int]) -> Scene:
    shapes: list[Drawable] = [Picture("tango/tarantula", MID_X, 112, 180)]
    for seat in seats:
        mark = Picture(
            "slap" if seat in waiting else "tick", *SEAT_SPOTS[seat], 32, SEAT_COLOURS[seat], angle=facing(seat)
        )
        shapes += [Disc(*SEAT_SPOTS[seat], 20, INK), mark]
    return Scene(faces.BACKGROUNDS["tarantula"], tuple(shapes))


def card_on_top(game: Referee, for_seat: int) -> list[Drawable]:
    top = game.pile[-1]
    face = faces.face(top.card, MID_X, 106, angle=faces.toward(for_seat, game.reveals))
    return [*face, *faces.side_map(295, 217, 13, {top.owed.side: WHITE})]


def stacks(game: Referee, due: int | None) -> list[Drawable]:
    """Each player's count at their own edge, the due player's larger and ringed."""
    shapes: list[Drawable] = []
    for seat, count in game.counts.items():
        at, angle, size = SEAT_SPOTS[seat], facing(seat), 30 if seat == due else 25
        shapes += [
            *([Disc(*at, 25, INK), Disc(*at, 23, WHITE)] if seat == due else []),
            Rect(*at, size + 4, size + 4, INK, 7, angle=angle),
            Rect(*at, size, size, SEAT_COLOURS[seat], 5, angle=angle),
            Text(str(count), *at, size * 0.62, INK, size - 1, angle=angle),
            *turned([Rect(at[0], at[1] + size * 0.37, size * 0.5, 1.6, INK)], seat, at),  # or a 9 could be a 6
        ]
    return shapes


def _who_is_the_puzzle(game: Referee) -> bool:
    expert = game.options.expert
    return "cow" in expert or ("dog" in expert and game.options.dog_reverses_turns and len(game.seats) > 2)
