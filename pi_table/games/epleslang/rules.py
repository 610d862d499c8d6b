"""The rules, written as the rule book reads: one coroutine that stops at every roll, card and choice.

It knows nothing of buttons, time or chance. `ask` says what it needs, and `answer` carries on from there.
Seats can change at any of its stops, so it never holds a seat's number across one.
"""

from collections.abc import Generator, Mapping, Sequence
from enum import Enum, auto
from functools import cache
from typing import Any, TypeVar

from msgspec import Struct
from msgspec.structs import replace

from pi_table.games.epleslang import events
from pi_table.games.epleslang.board import BASKET, Board, PlayerState
from pi_table.games.epleslang.ending import Ending, most_apples
from pi_table.games.epleslang.garden import Garden
from pi_table.games.epleslang.ways import DIE, Gait, Route, Ways
from pi_table.games.inputs import SEATS, next_seat
from pi_table.games.protocol import Event, RuleError, Vacated


class Need(Enum):
    """What the rules can be waiting for."""

    MOVE_ROLL = auto()
    PICK_ROLL = auto()
    KEEP_ROLL = auto()  # how many apples the neighbour lets go
    DOG_ROLL = auto()
    CARD = auto()
    WAY = auto()
    DOG_WAY = auto()
    PLACE = auto()
    PICK_OR_LEAVE = auto()
    BONE_OR_RUN = auto()
    NOTHING = auto()  # the game is over


ROLLS = (Need.MOVE_ROLL, Need.PICK_ROLL, Need.KEEP_ROLL, Need.DOG_ROLL)
WAYS = (Need.WAY, Need.DOG_WAY)
DILEMMAS = (Need.PICK_OR_LEAVE, Need.BONE_OR_RUN)  # the second option of each is to run
RIGHT_HAND = (Need.DOG_ROLL, Need.DOG_WAY, Need.PLACE)  # these are for the player on the right


class Ask(Struct, frozen=True):
    """The rules' question: what is needed, from whom, and the answers allowed."""

    need: Need
    actor: int
    options: Sequence[Any]
    die: int = 0  # the roll that a way is chosen for
    routes: Mapping[str, Route] = {}
    implied: bool = False  # a roll that the player asked for by choosing to pick or leave


T = TypeVar("T")
Steps = Generator[Ask, Any, T]

_next_seat = cache(next_seat)  # a simulation asks at every turn


class EpleslangRules:
    """One game's progress through the rules."""

    def __init__(self, garden: Garden, ways: Ways, board: Board) -> None:
        self.garden, self.ways, self.board = garden, ways, board
        self.winners: tuple[int, ...] = ()
        self.ending: Ending = most_apples
        self._us = 0
        self._events: list[Event] = []
        self._steps = self._play()
        self.ask = next(self._steps)

    @property
    def seats(self) -> tuple[int, ...]:
        return tuple(self.board.players)

    @property
    def free_seats(self) -> tuple[int, ...]:
        return () if self.winners else tuple(seat for seat in SEATS if seat not in self.board.players)

    @property
    def open_seats(self) -> tuple[int, ...]:
        """A newcomer would have nothing to do while the tree is bare."""
        return self.free_seats if self.board.tree else ()

    @property
    def player(self) -> PlayerState:
        return self.board.players[self.board.turn]

    def answer(self, value: int | str, us: int = 0) -> list[Event]:
        if value not in self.ask.options:
            allowed = ", ".join(map(str, dict.fromkeys(self.ask.options)))
            raise RuleError(f"{value!r} is not possible here, only {allowed}")
        self._us, self._events = us, []
        self.ask = self._steps.send(value)
        return self._events

    def join(self, seat: int, us: int = 0) -> list[Event]:
        """The newcomer begins with the others' average, baskets included, since they are also a walk behind."""
        if seat not in self.open_seats:
            raise RuleError(f"seat {seat} can't be taken at this point")
        board = self.board
        apples = sum(player.safe + player.carried for player in board.still_in.values()) // len(board.still_in)
        board.given += apples
        board.sit(seat, PlayerState(self.garden.start, safe=apples))
        self._ask_again()
        return [events.EpleslangJoined(us, seat, apples)]

    def may_vacate(self, seat: int, to: int | None) -> bool:
        return seat in self.seats and not self.winners and (to in self.free_seats if to else len(self.seats) > 2)

    def vacate(self, seat: int, to: int | None, us: int = 0) -> list[Event]:
        """The player moves with all that they have, or leaves with their safe apples."""
        if not self.may_vacate(seat, to):
            raise RuleError(f"seat {seat} can't {f'move to seat {to}' if to else 'leave'} at this point")
        self._us, self._events = us, [Vacated(us, seat, to)]
        board = self.board
        player = board.players.pop(seat)
        if to:
            board.sit(to, player)
            board.turn = to if board.turn == seat else board.turn
        else:
            board.taken_home += player.safe
            board.tree += player.carried
            if player.bone:
                board.discards.append("bone")
            if board.turn == seat or self.ending(board, self._due()):
                board.dog = None
                self._steps = self._play_on()
                self.ask = next(self._steps)
        self._ask_again()
        return self._events

    def _actor(self, need: Need) -> int:
        return self.board.right_hand if need in RIGHT_HAND else self.board.turn

    def _ask(self, need: Need, options: Sequence[Any], implied: bool = False) -> Ask:
        return Ask(need, self._actor(need), options, implied=implied)

    def _ask_way(self, need: Need, die: int, routes: Mapping[str, Route]) -> Ask:
        return Ask(need, self._actor(need), tuple(routes), die, routes)

    def _ask_again(self) -> None:
        self.ask = replace(self.ask, actor=self._actor(self.ask.need))

    def _play(self) -> Steps[None]:
        yield from self._turn()
        yield from self._play_on()

    def _play_on(self) -> Steps[None]:
        """From the end of a turn to the end of the game."""
        board = self.board
        while not (winners := self.ending(board, due := self._due())):
            board.turn = _next_seat(due, board.turn)
            yield from self._turn()
        self.winners = winners
        if board.turn not in board.players:
            board.turn = self.winners[0]
        apples = {seat: player.safe for seat, player in board.players.items()}
        self._events.append(events.EpleslangWin(self._us, self.winners, apples))
        yield self._ask(Need.NOTHING, ())

    def _due(self) -> tuple[int, ...]:
        """Those who have a turn to take."""
        still_in = self.board.still_in
        if self.board.tree:
            return tuple(still_in)
        return tuple(seat for seat, player in still_in.items() if player.at not in self.ways.pavement)

    def _turn(self) -> Steps[None]:
        may_stay = self._can_pick()
        if may_stay and (yield self._ask(Need.PICK_OR_LEAVE, ("pick", "leave"))) == "pick":
            yield from self._pick(implied=True)
            return
        yield from self._move("stroll", implied=may_stay)
        if self._can_pick():
            yield from self._pick()
        elif self.ways.kinds[self.player.at] == "yellow":
            yield from self._chance()

    def _can_pick(self) -> bool:
        player = self.player
        return player.at == self.ways.tree and self.board.tree > 0 and player.carried < BASKET

    def _roll(self, need: Need, implied: bool = False) -> Steps[int]:
        die: int = yield self._ask(need, DIE, implied=implied)
        self._events.append(events.Roll(self._us, self.board.turn, die, self.ask.actor))
        return die

    def _move(self, gait: Gait, implied: bool = False) -> Steps[None]:
        board, player = self.board, self.player
        die = yield from self._roll(Need.MOVE_ROLL, implied)
        routes = self.ways.walks(player.at, die, gait)
        player.at = yield self._ask_way(Need.WAY, die, routes)
        self._events.append(events.Move(self._us, board.turn, die, player.at, routes[player.at]))
        if player.at in self.ways.pavement and (player.carried or gait == "flee"):
            self._events.append(events.Safe(self._us, board.turn, player.carried, gait == "flee"))
            self._empty_basket(keep=player.carried)

    def _pick(self, implied: bool = False) -> Steps[None]:
        board, player = self.board, self.player
        die = yield from self._roll(Need.PICK_ROLL, implied)
        apples = min(die + player.extra, board.tree, BASKET - player.carried)
        board.tree -= apples
        player.carried += apples
        self._events.append(events.Pick(self._us, board.turn, die, apples))
        yield from self._chance()

    def _chance(self) -> Steps[None]:
        board, player = self.board, self.player
        if not board.deck:
            board.deck, board.discards = board.discards, []
        card = yield self._ask(Need.CARD, board.deck)
        board.deck.remove(card)
        self._events.append(events.Chance(self._us, board.turn, card))
        if card == "bone" and not player.bone:
            player.bone = True
            return
        board.discards.append(card)
        if card == "neighbour":
            yield from self._neighbour()
        elif card == "dog":
            if player.bone and (yield self._ask(Need.BONE_OR_RUN, ("bone", "run"))) == "bone":
                self._discard_bone()
                self._events.append(events.BonePlayed(self._us, board.turn))
            else:
                yield from self._chase()

    def _neighbour(self) -> Steps[None]:
        board, player = self.board, self.player
        die = None
        if player.carried:
            die = yield from self._roll(Need.KEEP_ROLL)
            kept = min(die, player.carried)
            self._events.append(events.Scolded(self._us, board.turn, kept, player.carried - kept))
            self._empty_basket(keep=kept)
        player.at = yield self._ask(Need.PLACE, self.ways.pavement)
        self._events.append(events.ThrownOut(self._us, board.turn, die, player.at, self.ask.actor))

    def _chase(self) -> Steps[None]:
        board, runner = self.board, self.player
        board.dog = self.ways.kennel
        while board.dog and runner.at not in self.ways.pavement:
            die = yield from self._roll(Need.DOG_ROLL)
            routes = self.ways.walks(board.dog, die, "dog")
            board.dog = to = yield self._ask_way(Need.DOG_WAY, die, routes)
            self._events.append(events.Dog(self._us, board.turn, die, to, routes[to], self.ask.actor))
            if board.dog == runner.at:
                self._catch()
            else:
                yield from self._move("flee")
        board.dog = None

    def _catch(self) -> None:
        runner = self.player
        runner.torn += 1
        runner.at = self.garden.start
        self._events.append(events.Caught(self._us, self.board.turn, runner.torn, runner.carried))
        self._empty_basket(keep=0)
        if runner.out and runner.bone:
            self._discard_bone()

    def _empty_basket(self, keep: int) -> None:
        player = self.player
        player.safe += keep
        self.board.tree += player.carried - keep
        player.carried = 0

    def _discard_bone(self) -> None:
        self.player.bone = False
        self.board.discards.append("bone")
