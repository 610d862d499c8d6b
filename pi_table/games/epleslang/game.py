"""The rules on six buttons.

At any time the game is doing one thing: showing an animation, waiting for a lesson to be read, or asking somebody.
Animations and the marker belong to `interpret` alone, so a resumed game replays none of them.
"""

from collections import Counter, defaultdict
from collections.abc import Iterator
from random import Random

from pi_table.games.abilities import (
    ChangesHandicaps,
    LetsPlayersGo,
    PlaysRobots,
    RanksPlayers,
    SeatsNewcomers,
    Tap,
    Teaches,
)
from pi_table.games.epleslang import animations, compass, lessons, robot, settings
from pi_table.games.epleslang.board import Board
from pi_table.games.epleslang.events import EpleslangStart, TurnEvent, actor
from pi_table.games.epleslang.lines import Chosen, Drawn, Opening, Rolled, Taught
from pi_table.games.epleslang.rules import DILEMMAS, ROLLS, WAYS, EpleslangRules, Need
from pi_table.games.inputs import (
    MS,
    SECOND,
    Button,
    Helping,
    Line,
    Pause,
    Press,
    Quit,
    Seating,
    Skipping,
    Vacating,
    Void,
)
from pi_table.games.protocol import Event, RuleError, Value

HOLD = SECOND
DOUBLE_HIT = 500 * MS  # a centre press this soon after one that counted is the same hand again
GLANCE = 800 * MS  # a lesson stays this long, or an eager hand would dismiss it unseen
ROBOT_ROLLS_AFTER, ROBOT_CHOOSES_AFTER = 400 * MS, 900 * MS  # long enough to see what it is about to do
LULL = 800 * MS  # presses of one button that come closer than this are drumming
PATIENCE = 2 * SECOND  # after which even a drumming on the centre goes on from a dilemma
WALKING_ROLLS = (Need.MOVE_ROLL, Need.DOG_ROLL)


class EpleslangGame(PlaysRobots, SeatsNewcomers, LetsPlayersGo, ChangesHandicaps, Teaches, RanksPlayers):
    """A game of Epleslang at the table: it turns presses into the rolls and choices that `EpleslangRules` asks for."""

    def __init__(self, opening: Opening) -> None:
        garden = opening.garden
        self.rules = EpleslangRules(garden, garden.ways(), Board.set_out(garden, opening.seats, opening.first))
        self.robots = opening.robots
        self.strength = opening.strength
        self.animations: list[animations.Animation] = []
        self.since = 0  # when the question or lesson came up, or the marker last moved
        self.steps = 0  # how often the actor has pressed their own button at this question
        self._unsaid: list[Event] = [EpleslangStart(0, "epleslang", self.seats, opening.first, garden)]
        self._latest: list[Event] = []
        self.untaught = frozenset(lessons.LESSONS if opening.teach else ()) - opening.known
        self._answered = defaultdict[int, Counter[tuple[Need, bool]]](Counter)  # by seat, and by `_question`
        self._familiar_after = 2 if "enter" in self.untaught else 1
        self._is_steered = True  # so even a plain way is asked for. A resumed game can't know the wish, and asks
        self._quit = False
        self._centre_down: int | None = None
        self._deaf_until = 0
        self._asked_at = 0
        self._drumming: dict[Button, tuple[int, int]] = {}  # each one's latest run of presses: its first and its last
        self._extra_apples = dict(opening.extra_apples)
        self._grant_handicaps()

    @property
    def seats(self) -> tuple[int, ...]:
        return self.rules.seats

    @property
    def open_seats(self) -> tuple[int, ...]:
        return self.rules.open_seats

    @property
    def free_seats(self) -> tuple[int, ...]:
        return self.rules.free_seats

    @property
    def winners(self) -> tuple[int, ...]:
        return () if self.animations else self.rules.winners

    def merit(self, seat: int) -> int:
        return self.rules.board.players[seat].safe

    @property
    def deadline(self) -> int | None:
        return self.animations[0].end if self.animations else None

    @property
    def menu_at(self) -> int | None:
        return None if self._centre_down is None else self._centre_down + HOLD

    @property
    def lesson(self) -> str | None:
        ask = self.rules.ask
        if not self.untaught or self.animations or self._over or self.robots.issuperset(self.seats):
            return None
        due = [*lessons.after(self._latest, self.rules.board.tree)]
        if ask.actor not in self.robots and not self._needs_nobody and (lesson := lessons.before(ask)):
            due.append(lesson)
        return next((lesson for lesson in due if lesson in self.untaught), None)

    @property
    def offers_to_skip(self) -> bool:
        return self.lesson is not None

    @property
    def pupil(self) -> int:
        """The seat that the lesson is turned toward: whoever is asked, or whoever it just happened to."""
        if self.lesson == lessons.before(self.rules.ask):
            return self.rules.ask.actor
        return next(event.seat for event in self._latest if isinstance(event, TurnEvent))

    @property
    def marked(self) -> str | None:
        """The option that the centre would confirm, or that a robot is about to take."""
        ask = self.rules.ask
        if ask.need in ROLLS or ask.need in (Need.CARD, Need.NOTHING):
            return None
        if ask.actor in self.robots:
            return robot.ranked(self.rules, self.strength)[0]
        return None if ask.need in DILEMMAS else robot.ranked(self.rules)[self.steps % len(ask.options)]

    @property
    def merit_of_way(self) -> compass.Merit | None:
        """What speaks for the marked way, or against it."""
        return compass.merit(self.rules, way) if self.rules.ask.need is Need.WAY and (way := self.marked) else None

    @property
    def will_steer(self) -> bool:
        """Whether the player who is about to roll has asked to choose the way."""
        return self.rules.ask.need in WALKING_ROLLS and self.steps % 2 == 1

    @property
    def is_familiar(self) -> bool:
        """Whether the person who is asked has met this question often enough to know what to press."""
        return self._answered[self.rules.ask.actor][self._question] >= self._familiar_after

    @property
    def _question(self) -> tuple[Need, bool]:
        """In a chase, it feels like another."""
        return self.rules.ask.need, bool(self.rules.board.dog)

    @property
    def _over(self) -> bool:
        return self._quit or self.rules.ask.need is Need.NOTHING

    @property
    def _free(self) -> bool:
        """Whether the question that the rules ask is the thing on show."""
        return not (self.animations or self.lesson or self._over)

    @property
    def _needs_nobody(self) -> bool:
        """Nobody presses for a step that has no choice in it."""
        ask = self.rules.ask
        if ask.need in WAYS:
            return len(ask.options if self._is_steered else compass.worth_a_thought(self.rules)) == 1
        if ask.need is Need.KEEP_ROLL:
            return self.rules.player.carried == 1
        return ask.need is Need.CARD or ask.implied or len(ask.options) == 1

    def handicap(self, seat: int) -> dict[str, Value]:
        return {settings.EXTRA_APPLES.key: self._extra_apples.get(seat, 0)}

    def interpret(self, happened: Line, rng: Random) -> Iterator[Line]:
        now = happened.us
        yield from self._catch_up(now, rng)
        if isinstance(happened, Press) and happened.down:
            first, last = self._drumming.get(happened.button, (now, now))
            self._drumming[happened.button] = first if now < last + LULL else now, now
        match happened:
            case Press(button=Button.CENTRE, down=True):
                self._centre_down = now
            case Press(button=Button.CENTRE):
                yield from self._centre_released(now, rng)
            case Press(button=Button(seat=int(seat)), down=True) if seat in self.seats:
                yield from self._slapped(seat, now, rng)
            case Pause() | Void():
                self._centre_down = None
                self.moment += 1
            case Seating(seat=seat) if seat in self.seats + self.open_seats:
                yield happened
            case Helping(seat=seat) if seat in self.seats:
                yield happened
            case Vacating(seat=seat, to=to) if self.rules.may_vacate(seat, to):
                yield happened
                # What was on show had the old seats. Only an ending that the leaver has caused is shown.
                self._animate(self._latest if self.rules.winners else [], now, self.rules.board.snapshot())
            case Quit() | Skipping():
                yield happened
        yield from self._catch_up(now, rng)

    def _catch_up(self, now: int, rng: Random) -> Iterator[Line]:
        """Ends the animations that have run their time, and does what needs nobody."""
        while self.animations and self.animations[0].end <= now:
            self._move_on(self.animations.pop(0).end)
        while self._free and self._needs_nobody:
            yield from self._answer(now, rng)

    def _centre_released(self, now: int, rng: Random) -> Iterator[Line]:
        down, self._centre_down = self._centre_down, None
        # A press that began before the question came up was meant for something else.
        if down is None or down < self._deaf_until or now - down >= HOLD:
            return
        ask = self.rules.ask
        if (lesson := self.lesson) and down >= self.since + GLANCE:
            yield Taught(now, lesson)
        elif not self._free or ask.actor in self.robots:
            return
        elif ask.need not in DILEMMAS:
            yield from self._person_answers(now, rng)
        elif down >= self.since + (DOUBLE_HIT if self._is_fresh(Button.CENTRE) else PATIENCE):
            yield from self._person_answers(now, rng, ask.options[0])
        else:
            return
        self._deaf_until = now + DOUBLE_HIT

    def _slapped(self, seat: int, now: int, rng: Random) -> Iterator[Line]:
        ask = self.rules.ask
        if self.animations:
            if self._may_skip(seat, self.animations[0].event):
                self.animations = animations.cut_short(self.animations, now)
        elif not self._free or seat != ask.actor:
            return
        elif seat in self.robots:  # it has only its own button, which means "go on": so nobody can choose for it
            yield from self._answer(now, rng)
        elif not self._is_fresh(Button.of(seat)):
            return
        elif ask.need in DILEMMAS:
            if now >= self.since + DOUBLE_HIT:
                yield from self._person_answers(now, rng, ask.options[1])
        elif ask.need in WALKING_ROLLS or ask.need not in ROLLS:
            self.steps += 1
            self.since = now

    def _is_fresh(self, button: Button) -> bool:
        """A drumming that began before the question came up is meant to hurry things, and is no answer."""
        return self._drumming[button][0] >= self._asked_at

    def _may_skip(self, seat: int, event: Event) -> bool:
        """A person's moment is their own to skip, and a robot's is anybody's."""
        return not isinstance(event, TurnEvent) or actor(event) in {seat, *self.robots}

    def _person_answers(self, now: int, rng: Random, choice: str | None = None) -> Iterator[Line]:
        self._answered[self.rules.ask.actor][self._question] += 1
        yield from self._answer(now, rng, choice)

    def _answer(self, now: int, rng: Random, choice: str | None = None) -> Iterator[Line]:
        ask, choice, board = self.rules.ask, choice or self.marked, self.rules.board
        before = board.snapshot()
        # The slap that runs from the tree has rolled too, so there was no moment to ask to choose.
        self._is_steered = self.will_steer or (ask.implied and ask.actor not in self.robots)
        if choice is not None:
            yield Chosen(now, choice)
        else:
            yield (Drawn if ask.need is Need.CARD else Rolled)(now, rng.choice(ask.options))
        drawing = [animations.Drawing(now, board.turn)] if self.rules.ask.need is Need.CARD else []
        self._animate([*self._latest, *drawing], now, before)

    def _animate(self, happened: list[Event], now: int, before: Board) -> None:
        self.animations = list(animations.in_turn(happened, now, before, self.rules.board.snapshot()))

    def _move_on(self, now: int) -> None:
        self.moment += 1
        self.steps = 0
        self.since = self._asked_at = now
        self._deaf_until = max(self._deaf_until, now)

    def apply(self, line: Line) -> list[Event]:
        happened: list[Event] = []
        match line:
            case Rolled(die=value) | Drawn(card=value) | Chosen(choice=value):
                self._expect(line)
                happened = self._latest = self.rules.answer(value, line.us)
            case Taught(taught=lesson):
                self.untaught -= {lesson}
            case Skipping():
                self.untaught, self._familiar_after = frozenset(), 0
            case Seating(seat=seat) if seat in self.seats and line.robot == (seat in self.robots) and not self._unsaid:
                return []  # only the name has changed, so the marker stays where it is
            case Seating(seat=seat):
                if seat not in self.seats:
                    happened = self.rules.join(seat, line.us)
                self.robots = line.robots_after(self.robots)
            case Vacating(seat=seat, to=to):
                happened = self._vacate(seat, to, line.us)
            case Helping(seat=seat, rules=rules):
                if seat not in self.seats:
                    raise RuleError(f"seat {seat} is not in this game, so it can't be helped")
                self._extra_apples[seat] = settings.extra_apples(rules)
            case Quit():
                self._quit = True
        self._grant_handicaps()
        self._move_on(line.us)
        opening, self._unsaid = self._unsaid, []
        return opening + happened

    def _vacate(self, seat: int, to: int | None, us: int) -> list[Event]:
        happened = self.rules.vacate(seat, to, us)
        self._answered.pop(seat, None)
        extra = self._extra_apples.pop(seat, 0)
        if to:
            self._extra_apples[to] = extra
        self.robots = frozenset(filter(None, (to if other == seat else other for other in self.robots)))
        # A lesson about the one who has gone waits for its next occasion.
        still_due: list[Event] = [each for each in self._latest if isinstance(each, TurnEvent) and each.seat != seat]
        self._latest = happened if self.rules.winners else still_due
        return happened

    def _grant_handicaps(self) -> None:
        """A robot has none, but a person who takes the seat back has theirs again."""
        for seat, player in self.rules.board.players.items():
            player.extra = 0 if seat in self.robots else self._extra_apples.get(seat, 0)

    def _expect(self, line: Line) -> None:
        if self._over:
            raise RuleError("the game is already over")
        need = self.rules.ask.need
        kind, name = (
            (Rolled, "a die") if need in ROLLS else (Drawn, "a card") if need is Need.CARD else (Chosen, "a choice")
        )
        if not isinstance(line, kind):
            raise RuleError(f"{name} is due here")

    def plan(self, seat: int, now: int, rng: Random) -> list[Tap]:
        ask = self.rules.ask
        if seat != ask.actor or not self._free:
            return []
        return [Tap(now + (ROBOT_ROLLS_AFTER if ask.need in ROLLS else ROBOT_CHOOSES_AFTER), Button.of(seat))]
