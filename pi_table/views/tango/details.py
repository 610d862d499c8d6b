"""A round in full, for all to argue over: its last cards, the calls that they asked for, and everybody's times."""

from pi_table.games.tango.cards import TARANTULA, Owed
from pi_table.games.tango.controls.dealt import DealtGame
from pi_table.games.tango.events import Verdict
from pi_table.games.tango.phases import Rest, Turn
from pi_table.views.kit.frame import ViewContext
from pi_table.views.kit.scene import MID_X, Drawable, Picture, Rect, Scene, Text, spread
from pi_table.views.kit.style import ALARM, CREAM, DUSK, GOLD, INK, MIST, NIGHT, WHITE, hint, player
from pi_table.views.kit.texts import Texts
from pi_table.views.tango import faces, holds, wording

CARD_STEP = 105


def show(game: DealtGame, rest: Rest, goes_on: str, context: ViewContext) -> Scene:
    say, verdict = context.say, game.verdict
    title, detail = say("tango:no_cards", who=say.seat(game.pile[-1].seat)), say("tango:was_it_right")
    if verdict:
        title, reason = wording.takes(verdict, say), wording.reason(verdict, game)
        how = wording.remark(game, say) or _by(game, verdict, say)
        detail = f"{say(f'tango:{reason}')} {how}".strip()
    hold, go_on = (share * (context.width - 12) for share in (0.56, 0.44))
    shapes = [
        Picture("centre", context.left + 10, 13, 14),
        Text(say("hint.menu"), context.left + 42, 13, 10, MIST, 46, lines=2, align="left"),
        Text(title, MID_X + 10, 14, 20, GOLD, 214),
        Text(detail, MID_X, 35, 13, CREAM),
        *_owed(game, context),
        *_standing(game, context),
    ]
    if rest.is_open:
        shapes += hint("slap", say("tango:challenge.hint"), context.left + 4 + hold / 2, 222, hold, size=13)
    if context.now >= rest.goes_on_from:
        shapes += hint("centre", goes_on, context.right - 4 - go_on / 2, 222, go_on, size=14)
    return Scene(NIGHT, tuple(context.page(wide=True).turn(shapes)))


def _by(game: DealtGame, verdict: Verdict, say: Texts) -> str:
    """By how much the rule was broken."""
    match verdict.reason, game.broken_off:
        case "slowest", _:
            return wording.margin(verdict.takers, verdict, say)
        case "false_start", _:
            time = say.span(verdict.slaps_us[verdict.takers[0]], verdict.resolution_us)
            return say("tango:margin.false_start", time=time)
        case "too_slow", clock if clock:
            return say("tango:margin.too_slow", time=wording.limit_missed(verdict, clock, say))
        case "wrong_place", Turn() as turn:
            return say("tango:margin.wrong_place", taps=turn.steps, owed=turn.owed.steps)
    return ""


def _owed(game: DealtGame, context: ViewContext) -> list[Drawable]:
    """The last cards, each over the call that it asked for and the player who owed it."""
    following: list[Owed | None] = [laid.owed for laid in game.pile[1:]]
    following.append(game.broken_off.owed if isinstance(game.broken_off, Turn) else None)
    room = int((context.width + 20) // CARD_STEP)
    shown, step = list(zip(game.pile, following, strict=True))[-room:], min(CARD_STEP, context.width / room)
    shapes: list[Drawable] = []
    for (laid, owed), x in zip(shown, spread(len(shown), MID_X, step), strict=True):
        shapes += faces.small(laid.card, x, 74, 96)
        if owed:
            call, size = wording.call(owed.call, context.say), 11 if len(owed.call) == 2 else 14
            shapes += [Rect(x, 123, 96, 38, CREAM, 9), *player(owed.seat, x - 37, 123, 10, context)]
            if game.options.controls == "steps":
                shapes.append(Text(call, x + 10, 117, size, INK, 72, lines=2))
                shapes.append(Text(wording.steps(owed.steps, context.say), x + 10, 135, 10, "#5B2FC0", 72))
            else:
                shapes.append(Text(call, x + 10, 123, 15, INK, 72, lines=2))
        elif laid.card.name == TARANTULA:
            shapes += [Rect(x, 123, 96, 38, DUSK, 9), Picture("slap", x, 123, 32)]
    return shapes


def _standing(game: DealtGame, context: ViewContext) -> list[Drawable]:
    """Each seat's cards, and after a race its time, with any handicap that counted."""
    say, verdict, options = context.say, game.verdict, game.options
    width = min(96, (context.width - 5) / len(game.seats))
    raced = game.pile[-1].card.name == TARANTULA
    shapes: list[Drawable] = []
    for (seat, count), x in zip(game.counts.items(), spread(len(game.counts), MID_X, width), strict=True):
        takes = verdict and seat in verdict.takers
        notes = []
        if verdict and verdict.slaps_us:
            us = verdict.slaps_us.get(seat)
            notes.append(say("tango:no_slap") if us is None else wording.reaction(us, verdict, say))
        if raced and (head_start := options.head_start_ms.get(seat)):
            notes.append(f"−{head_start} ms")
        if not raced and (extra := options.extra_ms.get(seat)):
            notes.append(f"+{say.decimal(extra / 1000, 1)} s")
        y = 174 - 7.5 * len(notes)
        shapes += [
            *([Rect(x, 174, width - 1, 59, GOLD, 10)] if takes else []),
            Rect(x, 174, width - 5, 55, DUSK, 8),
            *player(seat, x - 15, y, 11, context),
            Text(str(count), x + 13, y, 19, WHITE, 30),
            *([Picture("heart", x + width / 2 - 9, 151, 13, ALARM)] if options.handicap(seat) else []),
            *([] if notes or seat in context.robots else holds.stops_left(game, seat, x, 193, 14)),
            *(
                Text(note, x, y + 19 + 13 * row, 13 - 2 * row, GOLD if row else CREAM, width - 5)
                for row, note in enumerate(notes)
            ),
        ]
    return shapes
