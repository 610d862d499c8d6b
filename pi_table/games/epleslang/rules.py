"""The rules, written as the rule book reads: one coroutine that stops at every roll, card and choice.

It knows nothing of buttons, time or chance. `ask` says what it needs, and `answer` carries on from there.
"""

from collections.abc import Generator, Sequence
from enum import Enum, auto
from typing import Any, TypeVar

from msgspec import Struct

from pi_table.games.epleslang import events
from pi_table.games.epleslang.board import BASKET, Board, PlayerState
from pi_table.games.epleslang.garden import Garden
from pi_table.games.epleslang.ways import DIE, Gait, Route, Ways
from pi_table.games.inputs import next_seat
from pi_table.games.protocol import Event, RuleError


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


class Ask(Struct, frozen=True):
    """The rules' question: what is needed, from whom, and the answers allowed."""

    need: Need
    actor: int
    options: Sequence[Any]
    die: int = 0  # the roll that a way is chosen for
    routes: dict[str, Route] | None = None
    implied: bool = False  # a roll that the player asked for by choosing to pick or leave


T = TypeVar("T")
Steps = Generator[Ask, Any, T]


class Rules:
    """One game's progress through the rules."""

    def __init__(self, garden: Garden, ways: Ways, board: Board) -> None:
        self.garden, self.ways, self.board = garden, ways, board
        self.seats = tuple(board.players)
        self._clockwise = {seat: next_seat(self.seats, seat) for seat in self.seats}
        self._right_hand = {after: seat for seat, after in self._clockwise.items()}
        self.winners: tuple[int, ...] = ()
        self._us = 0
        self._events: list[Event] = []
        self._steps = self._play()
        self.ask = next(self._steps)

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

    def _play(self) -> Steps[None]:
        board = self.board
        while True:
            yield from self._turn()
            still_in = {seat: player for seat, player in board.players.items() if not player.out}
            due = [seat for seat in still_in if board.tree or still_in[seat].at not in self.ways.pavement]
            if len(still_in) == 1 or not due:
                break
            board.turn = self._clockwise[board.turn]
            while board.turn not in due:
                board.turn = self._clockwise[board.turn]
        most = max(player.safe for player in still_in.values())
        self.winners = tuple(seat for seat, player in still_in.items() if player.safe == most)
        apples = {seat: player.safe for seat, player in board.players.items()}
        self._events.append(events.Win(self._us, self.winners, apples))
        yield Ask(Need.NOTHING, board.turn, ())

    def _turn(self) -> Steps[None]:
        may_stay = self._can_pick()
        if may_stay and (yield Ask(Need.PICK_OR_LEAVE, self.board.turn, ("pick", "leave"))) == "pick":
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

    def _roll(self, need: Need, actor: int, implied: bool = False) -> Steps[int]:
        die: int = yield Ask(need, actor, DIE, implied=implied)
        self._events.append(events.Roll(self._us, self.board.turn, die, actor))
        return die

    def _move(self, gait: Gait, implied: bool = False) -> Steps[None]:
        seat, player = self.board.turn, self.player
        die = yield from self._roll(Need.MOVE_ROLL, seat, implied)
        routes = self.ways.walks(player.at, die, gait)
        player.at = yield Ask(Need.WAY, seat, tuple(routes), die, routes)
        self._events.append(events.Move(self._us, seat, die, player.at, routes[player.at]))
        if player.at in self.ways.pavement and (player.carried or gait == "flee"):
            self._events.append(events.Safe(self._us, seat, player.carried, gait == "flee"))
            self._empty_basket(keep=player.carried)

    def _pick(self, implied: bool = False) -> Steps[None]:
        board, player = self.board, self.player
        die = yield from self._roll(Need.PICK_ROLL, board.turn, implied)
        apples = min(die, board.tree, BASKET - player.carried)
        board.tree -= apples
        player.carried += apples
        self._events.append(events.Pick(self._us, board.turn, die, apples))
        yield from self._chance()

    def _chance(self) -> Steps[None]:
        board, player = self.board, self.player
        if not board.deck:
            board.deck, board.discards = board.discards, []
        card = yield Ask(Need.CARD, board.turn, board.deck)
        board.deck.remove(card)
        self._events.append(events.Chance(self._us, board.turn, card))
        if card == "bone" and not player.bone:
            player.bone = True
            return
        board.discards.append(card)
        if card == "neighbour":
            yield from self._neighbour()
        elif card == "dog":
            if player.bone and (yield Ask(Need.BONE_OR_RUN, board.turn, ("bone", "run"))) == "bone":
                self._discard_bone()
                self._events.append(events.BonePlayed(self._us, board.turn))
            else:
                yield from self._chase()

    def _neighbour(self) -> Steps[None]:
        seat, player = self.board.turn, self.player
        die = None
        if player.carried:
            die = yield from self._roll(Need.KEEP_ROLL, seat)
            kept = min(die, player.carried)
            self._events.append(events.Scolded(self._us, seat, kept, player.carried - kept))
            self._empty_basket(keep=kept)
        player.at = yield Ask(Need.PLACE, self._right_hand[seat], self.ways.pavement)
        self._events.append(events.ThrownOut(self._us, seat, die, player.at, self._right_hand[seat]))

    def _chase(self) -> Steps[None]:
        board, runner = self.board, self.player
        handler = self._right_hand[board.turn]
        board.dog = self.ways.kennel
        while board.dog and runner.at not in self.ways.pavement:
            die = yield from self._roll(Need.DOG_ROLL, handler)
            routes = self.ways.walks(board.dog, die, "dog")
            board.dog = to = yield Ask(Need.DOG_WAY, handler, tuple(routes), die, routes)
            self._events.append(events.Dog(self._us, board.turn, die, to, routes[to], handler))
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
