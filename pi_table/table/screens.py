"""What the table can be doing. Outside a game the buttons mean the same everywhere: a slap picks, the centre goes
on, and holding the centre opens the table's menu."""

from collections.abc import Callable
from dataclasses import dataclass, field

from pi_table.games.inputs import SECOND, Press, Shown
from pi_table.games.protocol import Setup
from pi_table.table.session import Session

Action = Callable[[], None]


class Screen:
    name = ""
    since = 0  # set when it is shown
    deaf_us = 0  # presses this soon are left over from the screen before
    has_menu = True

    def slap(self, seat: int) -> None:
        pass

    def centre(self) -> None:
        pass

    @property
    def due(self) -> int | None:
        return None

    def fall_due(self) -> None:
        pass


@dataclass
class Prompt(Screen):
    """A screen that only waits for a slap or the centre."""

    on_slap: Callable[[int], None]
    on_centre: Action

    def slap(self, seat: int) -> None:
        self.on_slap(seat)

    def centre(self) -> None:
        self.on_centre()


class Attract(Prompt):
    name = "attract"


class Asleep(Prompt):
    name = "asleep"
    has_menu = False


@dataclass
class Join(Prompt):
    name = "join"
    on_deserted: Action
    players: dict[int, bool]

    @property
    def due(self) -> int | None:
        return None if self.players else self.since + 20 * SECOND

    def fall_due(self) -> None:
        self.on_deserted()


@dataclass
class Briefing(Prompt):
    name = "briefing"
    game: str
    setup: Setup


@dataclass
class Notice(Prompt):
    name = "notice"
    has_menu = False
    message: str


class Youngest(Prompt):
    name = "youngest"


@dataclass
class Over(Prompt):
    name = "over"
    deaf_us = 3 * SECOND
    game: str
    winners: tuple[int, ...]


@dataclass
class Play(Screen):
    session: Session
    on_over: Action
    name: str = "play"

    def take(self, line: Press | Shown) -> None:
        if not (isinstance(line, Press) and line.button.seat in self.session.robots):
            self.session.feed(line)
            self._end_if_won()

    @property
    def due(self) -> int | None:
        return self.session.due

    def fall_due(self) -> None:
        self.session.fall_due()
        self._end_if_won()

    def _end_if_won(self) -> None:
        if self.session.game.winners:
            self.on_over()


@dataclass(frozen=True)
class Row:
    """`label`, `help` and a `value` that is a string are keys of texts. A number is a level."""

    label: str
    icon: str
    act: Action
    value: str | bool | int | None = None
    help: str = ""
    seat: int = 0
    stars: int = 0
    game: str = ""


@dataclass
class Menu(Screen):
    name: str = field()
    rows: Callable[[], list[Row]] = field()
    cursor: int = 0
    has_menu: bool = True
    presses = 0

    def slap(self, seat: int) -> None:
        self.presses += 1
        self.cursor = (self.cursor + 1) % len(self.rows())

    def centre(self) -> None:
        self.presses += 1
        self.rows()[self.cursor].act()
        self.cursor = min(self.cursor, len(self.rows()) - 1)
