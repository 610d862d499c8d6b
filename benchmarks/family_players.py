"""The players of family.py. They press the buttons, and outside a round they wait for all that the table says.

It runs as a script, on whichever checkout is on the path, so it uses only names that the release has too.
"""

import json
import struct
import sys
from functools import cache
from pathlib import Path
from random import Random
from statistics import mean
from tempfile import TemporaryDirectory
from typing import Any, NamedTuple

from pi_table.games.inputs import MS, SECOND
from pi_table.views import compose
from tests import driver
from tests.driver import CENTRE, Driver

CLIPS = Path(compose.__file__).parent / "clips"
BREATH_US, PER_CALL_US, TO_OWN_UP_US = 180 * MS, 300 * MS, SECOND
EVENING = 5  # games, of which the first has the lessons


class Person(NamedTuple):
    """Assumptions. The times are medians, in seconds."""

    turn: float
    slap: float
    wrong_calls: float  # a turn; the hint halves them
    flinches: float  # a card
    is_slow: bool  # and so asks for help at the start


PEOPLE = {  # the youngest first
    "child": Person(1.35, 0.65, 0.06, 0.01, True),
    "teenager": Person(0.75, 0.38, 0.03, 0.005, False),
    "adult": Person(0.85, 0.45, 0.03, 0.003, False),
    "grandparent": Person(1.15, 0.62, 0.04, 0.003, True),
}


@cache
def spoken_us(language: str, key: str) -> int:
    """An Ogg file's last page has its length, in samples at 48 kHz."""
    files = [(CLIPS / language / f"{name}.opus").read_bytes() for name in driver.script(language)[key]]
    samples = mean(struct.unpack_from("<q", data, data.rindex(b"OggS") + 6)[0] for data in files)
    return round(samples * SECOND / 48_000) + BREATH_US


class Family:
    """From power-on, in seats that are drawn by lot."""

    def __init__(self, folder: Path, seed: int, language: str, kinds: list[str]) -> None:
        self.rng = Random(seed)
        self.places = dict(zip(self.rng.sample(range(1, 6), len(kinds)), range(len(kinds)), strict=True))
        self.people = {seat: PEOPLE[kinds[place]] for seat, place in self.places.items()}
        self.youngest = min(self.places, key=lambda seat: list(PEOPLE).index(kinds[self.places[seat]]))
        self.table = Driver(folder, seed, toml=f'[table]\nlanguage = "{language}"')
        self.language, self.switched_on_at = language, self.table.now
        self.presses = self.lines_heard = self.play_us = self._stopped_at = 0

    def sit_down(self) -> None:
        self.listen()
        for seat in self.people:
            self.press(seat)
        self.presses = 0

    def listen(self) -> None:
        table = self.table
        if coming := compose.frame(table.table).speech:
            table.wait(max(0, coming.at - table.table.now) + 10 * MS)
        if speech := table.frame.speech:
            lines = speech.lines + speech.extras
            ends_at = speech.at + sum(spoken_us(self.language, key) for key in lines) - BREATH_US
            self.lines_heard += len(lines) * (ends_at > table.now)
            table.wait(max(0, ends_at - table.now))

    def press(self, button: int, for_us: int = 80 * MS) -> None:
        """Outside a round. The centre is a grown-up's."""
        self.presses += 1
        self.table.press(button, after_us=self._slap_us(self.people.get(button, PEOPLE["adult"])), for_us=for_us)

    def step(self) -> None:
        table = self.table
        if table.screen == "play" and table.table.screen.mid_round:
            began_at, lessons = table.now, getattr(table.game, "lessons", ())
            self._race() if hasattr(table.game.phase, "slaps") else self._turn()
            self.play_us += 0 if lessons else min(table.now, self._stopped_at) - began_at
            return
        self.listen()
        match table.screen:
            case "youngest":
                self.press(self.youngest)
            case "whowantshelp":
                for seat in (seat for seat, person in self.people.items() if person.is_slow):
                    self.press(seat)
                self.listen()
                self.press(CENTRE)
            case "help":  # whoever is offered it takes it. In the release, the centre said yes
                screen = table.table.screen
                self.press(CENTRE if hasattr(screen, "rows") else screen.seat)
            case "practice":
                self._practise(table.game.step)
            case _:
                table.wait_until(lambda: CENTRE in table.lamps)
                self.press(CENTRE)

    def _practise(self, step: object) -> None:
        """The release's."""
        if type(step).__name__ in ("Slap", "Object"):
            for seat in self.people:
                self.press(seat, 1200 * MS if type(step).__name__ == "Object" else 80 * MS)
        else:
            self.press(CENTRE)

    def _race(self) -> None:
        table, race = self.table, self.table.game.phase
        if getattr(race, "lessons", ()):
            self.listen()
        shown_at = max(table.table.screen.session.origin + race.revealed_at, table.now - 40 * MS)
        times = {seat: self._slap_us(self.people[seat]) for seat in getattr(race, "seats", self.people)}
        table.waveforms({seat: (us, us + 80 * MS) for seat, us in times.items()}, since=shown_at)
        self._stopped_at = table.now

    def _turn(self) -> None:
        table, rng, turn = self.table, self.rng, self.table.game.phase
        seat, is_a_lesson = turn.owed.seat, bool(getattr(turn, "lessons", ()))
        person, origin = self.people[seat], table.table.screen.session.origin
        if is_a_lesson:
            self.listen()
        began_at = table.now if is_a_lesson else origin + turn.revealed_at
        takes_us = round(person.turn * SECOND * rng.lognormvariate(0, 0.25)) + PER_CALL_US * len(turn.owed.call)
        flinching = [other for other, each in self.people.items() if other != seat and rng.random() < each.flinches]
        is_wrong = rng.random() < person.wrong_calls / (2 if table.game.options.hint.get(seat) else 1)
        if flinching and not is_a_lesson:
            self.press(flinching[0])
        elif began_at + takes_us > origin + turn.ends_at:
            table.wait(origin + turn.ends_at + 10 * MS - table.now)
        elif is_wrong and not is_a_lesson:
            table.wait(max(0, began_at + takes_us - table.now))
            self._stopped_at = table.now
            self._own_up(seat)
            return
        else:
            table.press(CENTRE, after_us=max(0, began_at + max(takes_us, 400 * MS) - table.now), for_us=80 * MS)
            self._stopped_at = table.now
            return
        self._stopped_at = table.now
        table.wait_until(lambda: not table.table.screen.mid_round)

    def _own_up(self, seat: int) -> None:
        """Every wrong call is caught, in place of its card, and owned up to: by a slap, or in the release by a hold."""
        table = self.table
        table.press(self.rng.choice([other for other in self.people if other != seat]), after_us=0, for_us=1100 * MS)
        if table.table.screen.mid_round:
            table.press(seat, after_us=TO_OWN_UP_US, for_us=80 * MS if hasattr(table.game, "stage") else 3100 * MS)
        table.wait_until(lambda: not table.table.screen.mid_round)

    def _slap_us(self, person: Person) -> int:
        return round(person.slap * SECOND * self.rng.lognormvariate(0, 0.2))

    def until_the_first_card(self) -> dict[str, Any]:
        while not any(hasattr(event, "card") for event in self.table.events):
            self.step()
        seconds = (self.table.now - self.switched_on_at) / SECOND
        return {"seconds": seconds, "presses": self.presses, "lines": self.lines_heard}

    def game(self) -> dict[str, Any]:
        table = self.table
        while table.screen != "play":
            self.step()
        began_at, self.play_us = table.now, 0
        while table.screen != "over":
            self.step()
        return {
            "winners": [self.places[seat] for seat in table.events[-1].seats],
            "minutes": (table.now - began_at) / SECOND / 60,
            "minutes_of_play": self.play_us / SECOND / 60,
        }


def main(what: str, count: str = "0", language: str = "en", *kinds: str) -> None:
    if what == "script":
        print(json.dumps({"lines": sum(map(len, driver.script(language).values()))}))
    per_evening = EVENING if what == "games" else 1
    for seed in range(0, int(count), per_evening):
        with TemporaryDirectory() as folder, driver.opened:
            family = Family(Path(folder), seed, language, list(kinds))
            family.sit_down()
            for _ in range(min(per_evening, int(count) - seed)):
                print(json.dumps(family.game() if what == "games" else family.until_the_first_card()))


if __name__ == "__main__":
    main(*sys.argv[1:])
