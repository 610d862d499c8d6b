"""Two people at seats 1 and 2, who follow the daemon's log and press real lines. Seat 1 is always quicker.

As a script it plays at the installed service: `player.py sit_down play_a_round`.
"""

import json
import subprocess
import sys
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from tempfile import NamedTemporaryFile
from typing import Any

from pi_table.devices import now_us
from pi_table.games.inputs import Button
from tests.kernel.guest.board import Board, undisturbed, until
from tests.kernel.guest.controllers import Buzz

Event = dict[str, Any]


class Player:
    gap_s = 0.0003  # between two slaps
    rest_s = 0.0  # more between two looks at the log

    def __init__(self, board: Board, log: Path) -> None:
        self.board = board
        self._log = log

    @property
    def log(self) -> str:
        return self._log.read_text()

    @property
    def screen(self) -> str:
        return ["", *self.lines("screen: ")][-1]

    @property
    def events(self) -> list[Event]:
        return [json.loads(line) for line in self.lines("event: ")]

    def wait_until(self, condition: Callable[[], object]) -> None:
        until(lambda: condition() or time.sleep(self.rest_s), lambda: self.log)

    def wait_for(self, screen: str) -> None:
        self.wait_until(lambda: self.screen == screen)

    def go(self, button: Button, screen: str) -> None:
        self.tap_afresh(button)
        self.wait_for(screen)

    def tap_afresh(self, button: Button) -> None:
        """Or it would be taken for a double hit, and left over from the screen before."""
        time.sleep(0.4)
        self.board.tap(button)

    def take_it_slowly(self) -> None:
        """RPi.GPIO misses a tap that is over before its callback runs, which on an emulated CPU takes a while."""
        self.wait_until(lambda: "The display is on" in self.log and "The sound is on" in self.log)
        self.board.tap_s = 0.5

    def sit_down(self) -> None:
        """From an empty table to a dealt game of Tango, with no setting changed."""
        self.join()
        self.pick_the_game()
        self.begin_the_game()

    def sit_down_to_epleslang(self) -> None:
        self.join()
        self.tap_afresh(Button.SEAT1)
        self.pick_the_game()
        self.begin_the_game()

    def join(self) -> None:
        """As far as the list of games."""
        self.wait_until(lambda: self.screen in ("attract", "join"))
        self.go(Button.SEAT1, "join")
        self.board.tap(Button.SEAT2)
        self.tap_afresh(Button.CENTRE)
        self.wait_until(lambda: self.screen in ("games", "sameevening"))
        if self.screen == "sameevening":
            self.go(Button.CENTRE, "games")

    def pick_the_game(self) -> None:
        """The one under the cursor."""
        for screen in "rules", "youngest":
            self.go(Button.CENTRE, screen)

    def begin_the_game(self) -> None:
        self.open_the_game()
        self.skip_the_lessons()

    def open_the_game(self) -> None:
        """With no help."""
        self.tap_afresh(Button.SEAT1)
        self.wait_until(lambda: self.screen in ("whowantshelp", "play"))
        if self.screen == "whowantshelp":
            time.sleep(0.3)
            self.go(Button.CENTRE, "play")

    def skip_the_lessons(self) -> None:
        time.sleep(0.4)
        self.board.press(Button.SEAT2)
        time.sleep(2)
        self.board.release(Button.SEAT2)

    def learn(self) -> None:
        """From the lobby. The board's keys become the centre and seats 1 and 2."""
        self.go(Button.CENTRE, "learn")
        for button in Button.CENTRE, Button.SEAT1, Button.SEAT2, *[Button.CENTRE] * 4:
            time.sleep(0.6)
            self.board.tap(button)
        self.wait_for("attract")

    def join_on_buzz(self) -> None:
        """Plugs in handsets, has them learned, sees a lamp answer a press, and pulls them."""
        self.board = Buzz()
        self.wait_until(lambda: "is plugged in" in self.log)
        self.learn()
        self.board.press(Button.SEAT1)
        self.wait_for("join")
        self.wait_until(lambda: Button.SEAT1 in self.board.lamps)
        self.board.close()
        self.wait_until(lambda: "is unplugged" in self.log)

    def resume(self) -> None:
        self.wait_for("resume")
        self.go(Button.CENTRE, "play")

    def lay(self) -> Event:
        """Hit the centre, once the guard or the time to object that the last event began is over."""
        time.sleep(3.1 if not self.events or not self.events[-1].get("next") else 0.4)
        before = len(self.events)
        self.board.tap(Button.CENTRE)
        self.wait_until(lambda: len(self.events) > before or self.screen == "help")
        if self.screen == "help":  # for seat 2, which keeps losing
            time.sleep(1)
            self.go(Button.CENTRE, "play")
            return self.lay()
        return self.events[-1]

    def slap(self, *seats: int) -> int:
        """Gives the time between the last two slaps."""
        time.sleep(0.2)
        times = []
        with undisturbed():
            for seat in seats:
                times.append(now_us())
                self.board.press(Button.of(seat))
                time.sleep(self.gap_s)
        time.sleep(0.04)
        for seat in seats:
            self.board.release(Button.of(seat))
        return times[-1] - times[-2]

    def move(self) -> Event:
        if self.events and self.events[-1].get("card") == "tarantula":
            with self.expecting_an_event():
                self.slap(1, 2)
            return self.events[-1]
        return self.lay()

    def play_a_round(self) -> None:
        while self.move()["event"] != "verdict":
            pass

    def open_settings(self, row: int) -> None:
        """From the lobby, with the cursor on that row. A negative one is counted from the end."""
        self.wait_for("attract")
        self.board.press(Button.CENTRE)
        self.wait_for("settings")
        self.board.release(Button.CENTRE)
        for _ in range(abs(row)):
            self.board.tap(Button.SEAT1 if row > 0 else Button.SEAT2)

    def switch_off(self, row: int = 1) -> None:
        """It is the settings' last row, and asks again."""
        self.open_settings(row=-1)
        self.go(Button.CENTRE, "off")
        for _ in range(row):
            self.board.tap(Button.SEAT1)
        self.tap_afresh(Button.CENTRE)

    def open_the_phone_page(self) -> None:
        self.open_settings(row=-3)
        self.go(Button.CENTRE, "phone")

    def accept(self) -> None:
        self.tap_afresh(Button.CENTRE)

    def switch_the_page_off(self) -> None:
        """Its row is there only while the page is on."""
        self.open_settings(row=-3)
        self.go(Button.CENTRE, "attract")

    def ask_for_the_console(self) -> None:
        self.switch_off(row=2)

    @contextmanager
    def expecting_an_event(self) -> Iterator[None]:
        before = len(self.events)
        yield
        self.wait_until(lambda: len(self.events) > before)

    def lines(self, prefix: str) -> list[str]:
        *whole, _ = self.log.split("\n")
        return [line.removeprefix(prefix) for line in whole if line.startswith(prefix)]


@contextmanager
def at_the_service(kind: type[Player] = Player) -> Iterator[Player]:
    """Who follows the journal of its present run."""
    run = subprocess.check_output(["systemctl", "show", "-P", "InvocationID", "pi-table"], text=True).strip()
    follow = ["journalctl", "--follow", "--no-tail", "--output=cat", f"_SYSTEMD_INVOCATION_ID={run}"]
    with NamedTemporaryFile(dir="/run") as log, subprocess.Popen(follow, stdout=log) as journal:
        try:
            player = kind(Board(), Path(log.name))
            player.wait_until(lambda: player.screen)
            with undisturbed():  # or a tap could last long enough to be a hold
                yield player
        finally:
            journal.kill()


def main(steps: list[str]) -> None:
    """Prints the events of the service's present run."""
    with at_the_service() as player:
        player.rest_s = 0.15  # it looks at real-time priority, which can starve the daemon of an emulated CPU
        for step in steps:
            getattr(player, step)()
        print(json.dumps(player.events))


if __name__ == "__main__":
    main(sys.argv[1:])
