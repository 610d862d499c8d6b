"""A race again, in slow motion: the hands come down in the order that counted. A close one takes longer."""

import math
from itertools import accumulate, pairwise

from msgspec import Struct

from pi_table.games.inputs import MS
from pi_table.games.tango.events import RaceRun, Verdict
from pi_table.games.tango.options import Options
from pi_table.views.kit.cast import SPOTLIGHT
from pi_table.views.kit.frame import Cue, Frame, Glow, Lights, ViewContext
from pi_table.views.kit.motion import Clock, ease_out
from pi_table.views.kit.scene import HEIGHT, MID_X, Drawable, Picture, Rect, Scene, Text, spread
from pi_table.views.kit.style import (
    ALARM,
    CREAM,
    DUSK,
    GOLD,
    INK,
    LARGE,
    LARGE_TOKEN,
    NIGHT,
    PURPLE,
    SEAT_COLOURS,
    WHITE,
    dimmed,
    player,
    seat_glows,
)
from pi_table.views.tango import sounds, wording

CLOSE_US, VERY_CLOSE_US = 30 * MS, 5 * MS
USUAL_US, LONG_US, LONGEST_US = 750 * MS, 1100 * MS, 1450 * MS  # all are over before the centre lights up
LANDED_US = 250 * MS  # of that, with every hand down
LANDS_Y, DROP = 138, 62


class PhotoFinish(Struct, frozen=True):
    """A race in which everybody slapped."""

    times: dict[int, int]  # less any head start, fastest first
    last: tuple[int, ...]
    race: Verdict | RaceRun
    helped: frozenset[int]
    record: str = ""

    @staticmethod
    def of(race: object, options: Options, context: ViewContext) -> "PhotoFinish | None":
        """Calm mode has only those worth stopping for, as a still picture."""
        if not isinstance(race, Verdict | RaceRun) or race.gap_us is None:
            return None
        last = race.takers if isinstance(race, Verdict) else race.last
        helped = frozenset(seat for seat, ms in options.head_start_ms.items() if ms)
        finish = PhotoFinish(options.rank(race.slaps_us), last, race, helped, next(iter(context.records), ""))
        return finish if finish.title or not context.calm else None

    @property
    def length_us(self) -> int:
        gap_us = self.race.gap_us or 0
        return LONGEST_US if self.record or gap_us < VERY_CLOSE_US else LONG_US if gap_us < CLOSE_US else USUAL_US

    @property
    def title(self) -> str:
        """A key."""
        return "tango:record" if self.record else "tango:photo_finish" if self.length_us > USUAL_US else ""

    def heights(self, share: float) -> dict[int, float]:
        """From 1 down to 0. Gaps shrink by their square root, so that the least is seen beside the most."""
        gaps = (
            0 if before in self.last else 1 + math.sqrt(self.times[seat] - self.times[before]) / 25
            for before, seat in pairwise(self.times)
        )
        starts = [*accumulate(gaps, initial=8)]
        fallen = ease_out(share)
        return {seat: max(0, start / starts[-1] - fallen) for seat, start in zip(self.times, starts, strict=True)}


def show(finish: PhotoFinish, since: int, context: ViewContext) -> Frame:
    clock, page, say = Clock(since, context), context.page(wide=True), context.say
    share = clock.share(finish.length_us - LANDED_US)
    heights = finish.heights(share)
    landed = [seat for seat, height in heights.items() if not height]
    shapes = _film(context) if finish.title else []
    step = min(84, context.width / len(heights))
    for seat, x in zip(sorted(heights), spread(len(heights), MID_X, step), strict=True):
        shapes += _lane(finish, seat, x, heights[seat], context)
    shapes += [Text(say(finish.title), MID_X, 28, 30, GOLD)] if finish.title else []
    if finish.record or share == 1:
        shapes.append(Text(_told(finish, context), MID_X, 61, LARGE, CREAM, context.width - 8))
    opening = sounds.RECORD if finish.record else sounds.PHOTO if finish.title else None
    sound = sounds.SLAP if landed and not clock.is_still else opening
    lights = Lights(seat_glows(landed), Glow(WHITE, 1 - share), WHITE)
    scene = Scene(NIGHT, tuple(page.turn(shapes)))
    return clock.moving(Frame(scene, lights, sound and Cue(sound, since + len(landed)), since + finish.length_us))


def _told(finish: PhotoFinish, context: ViewContext) -> str:
    say, race = context.say, finish.race
    if not finish.record:
        return wording.margin(finish.last, race, say) if len(finish.last) == 1 else say("tango:tied")
    us = min(race.slaps_us.values()) if finish.record == "fastest_slap" else race.gap_us or 0
    return f"{say(f'tango:best.{finish.record}')}: {say.span(us)}"


def _lane(finish: PhotoFinish, seat: int, x: float, height: float, context: ViewContext) -> list[Drawable]:
    colour, is_last = SEAT_COLOURS[seat], seat in finish.last and not height
    is_in_the_light = finish.length_us == LONGEST_US and seat in [*finish.times][-2:]
    return [
        *([Rect(x, 152, 62, 152, SPOTLIGHT)] if is_in_the_light else []),
        *([Picture("burst", x, 158, 64, ALARM if is_last else PURPLE)] if not height else []),
        Picture("button", x, 168, 50, dimmed(colour) if height else colour),
        Picture("hand", x, LANDS_Y - DROP * height, 54, colour),
        *player(seat, x, 207, LARGE_TOKEN, context),
        *([Picture("heart", x + 17, 194, 16, ALARM)] if seat in finish.helped else []),
        *([Picture("star", x - 20, 194, 28)] if seat in _holders(finish) else []),
    ]


def _holders(finish: PhotoFinish) -> list[int]:
    slaps = finish.race.slaps_us
    if finish.record == "fastest_slap":
        return [min(slaps, key=slaps.__getitem__)]
    return [*finish.times][-2:] if finish.record else []


def _film(context: ViewContext) -> list[Drawable]:
    holes = spread(int(context.width / 20) + 3, MID_X, 20)
    bands = (Rect(MID_X, y, 2 * context.width, 12, INK) for y in (6, HEIGHT - 6))
    return [shape for band in bands for shape in (band, *(Rect(x, band.y, 9, 6, DUSK) for x in holes))]
