"""A monkey at the table. It presses, uses a phone, plugs and pulls, lets the table sleep, and cuts the power."""

import re
import shutil
from pathlib import Path
from random import Random

from pi_table import games
from pi_table.games.abilities import IsToldItsWinners
from pi_table.games.inputs import MS, SEATS, SECOND
from pi_table.table import requests
from pi_table.table.equipment import Microphone, SpeakerChoice, Speakers
from tests.driver import CENTRE, Driver
from tests.listening import PretendEars
from tests.pads import SPARE, Pad

SHORT = '[tango]\ndeck = { dog-1 = 7, tarantula = 3 }\n[epleslang]\ngarden = "small.toml"'
GARDEN = (Path(games.__file__).parent / "epleslang/garden.toml").read_text()
RULES = {"printed": (False, True), "donkey": (False, False, True), "limit_ms": (0, 1500), "length": ("full", "short")}
# A fair choice would seldom get as far as a game, or stay in one.
LIKELY = {"row.play": 12, "tango:name": 9, "epleslang:name": 3, "row.resume": 4, "row.done": 3}
LIKELY |= {"row.leaving": 4, "row.crown": 4, "row.calls": 3, "row.seats": 2, "row.test": 0.1, "row.off": 0.1}


class Monkey:
    """`on_boot` is given each new Driver, `on_frame` it at every turn, and `before_cut` it while it still has power."""

    def __init__(self, folder, seed, on_boot, on_frame, before_cut):
        self.rng, self.seed = Random(seed), seed
        self._on_boot, self._on_frame, self._before_cut = on_boot, on_frame, before_cut
        self._people, self._seats = [], SEATS[: (2, 3, 2, 5)[seed % 4]]
        folder.mkdir()
        (folder / "small.toml").write_text(re.sub(r"(?m)^apples = \d+", "apples = 2", GARDEN))
        self._boot(folder)

    def step(self):
        moves = {self.play: 62, self.slap: 6, self.open_menu: 8, self.use_phone: 16, self.lean: 1.5}
        moves |= {self.plug: 1.5, self.idle: 2, self.save: 2, self.cut_power: 1}
        self.rng.choices(list(moves), list(moves.values()))[0]()

    def play(self):
        """Something that makes sense on this screen."""
        table, rng, screen = self.table, self.rng, self.table.table.screen
        if hasattr(screen, "rows") and table.screen != "dial":
            rows = screen.rows()
            screen.cursor = rng.choices(range(len(rows)), [LIKELY.get(row.label, 1) for row in rows])[0]
            table.press(CENTRE, after_us=screen.deaf_us + 50 * MS)
        elif table.screen == "calls" and rng.random() < 0.7:
            if rng.random() < 0.4:
                self.use_phone()
            table.press(screen.seat or self._seat(), for_us=rng.choice([40, 700, 700]) * MS)
        elif table.screen == "play" and isinstance(table.game, IsToldItsWinners) and rng.random() < 0.6:
            self.open_menu()  # with the printed deck, all that matters happens there
        elif table.screen == "play":
            table.press(self._lit(), after_us=rng.choice([400, 400, 900, 3200]) * MS)
        elif table.screen == "join" and rng.random() < 0.7:
            table.press(*(seat for seat in self._seats if seat not in table.lamps), CENTRE)
        elif table.screen in ("leaving", "crowning", "youngest") and rng.random() < 0.8:
            table.press(self._seat(), CENTRE)
        else:
            slaps = [self._seat() for _ in range(rng.choice([0, 0, 1] if table.screen == "over" else [0, 0, 1, 1, 2]))]
            table.wait(screen.deaf_us)
            table.press(*slaps, CENTRE, after_us=50 * MS)

    def slap(self):
        self.table.press(self.rng.randrange(6), for_us=self.rng.choice([40, 40, 1200]) * MS)

    def open_menu(self):
        if self.table.screen == "play" or self.rng.random() < 0.2:
            self.table.hold(CENTRE, after_us=3200 * MS)

    def lean(self):
        """On a button, until it counts as stuck. Meanwhile the others choose a way out."""
        seat = self._seat()
        self.table.edge(seat, True)
        self.table.wait(12 * SECOND)
        if self.table.screen == "fault":
            self.play()
        self.table.edge(seat, False, 50 * MS)

    def use_phone(self):
        rng, seat, game = self.rng, self._seat(), self.rng.choice(games.NAMES)
        person, rule = rng.choice(self._people or [1000]), rng.choice(list(RULES))
        change = rng.choice(
            [
                requests.AddPlayer(f"P{rng.randrange(999)}", "owl", rng.choice([None, seat])),
                requests.DeletePlayer(person),
                requests.SeatPlayer(seat, person),
                self.naming(seat, person),
                requests.SeatRobot(rng.choice(SEATS), rng.random() < 0.4),
                requests.SetHelp(game, rng.choice([person, seat]), rng.randrange(4)),
                requests.SetRules("tango", {rule: rng.choice(RULES[rule])}),
                requests.SetSetting(
                    *rng.choice([("ears", "on"), ("ears", "strict"), ("ears", "off"), ("robots", "easy")])
                ),
            ]
        )
        if added := self.table.ask(change).player:
            self._people.append(added)
        if isinstance(change, requests.DeletePlayer) and person in self._people:
            self._people.remove(person)

    def naming(self, seat, person):
        guests = [guest.id for guest in self.table.table.people.departed_guests]
        return requests.SeatPlayer(seat, self.rng.choice([person, None, *guests[:2]]), self.rng.random() < 0.4)

    def plug(self):
        table, luck = self.table, self.rng.random()
        if luck < 0.4:
            self._ears.is_there = self.rng.random() < 0.7
            table.post(Microphone(self._ears.is_there))
        elif luck < 0.6:
            table.post(
                Speakers(tuple(SpeakerChoice(kind, kind, kind) for kind in ("usb", "tv")[: self.rng.randrange(3)]))
            )
        elif self._pads:
            self._pads.pop().pull()
        else:
            self._pads.append(Pad(table, 1))
            self._pads[0].press(*range(SPARE, SPARE + self.rng.randrange(4)))

    def idle(self):
        self.table.wait(self.rng.choice([7, 7, 70, 7 * 3600]) * SECOND)

    def save(self):
        self.table.save()

    def cut_power(self):
        """What was not yet written is lost."""
        folder = self.table.folder
        if self.rng.random() < 0.6:
            self.save()
        left = shutil.copytree(folder, folder.with_name(f"{folder.name}+"))
        self._before_cut(self.table)
        self._boot(left)

    def _boot(self, folder):
        self.table = Driver(folder, self.seed, f"[table]\nsleep_minutes = 1\n{SHORT}", on_frame=self._on_frame)
        self._ears, self._pads = PretendEars(self.table, self.rng.choice(["off", "on"])), []
        self.table.ask(requests.SetRules("tango", {"printed": self.rng.random() < 0.4}))
        self._on_boot(self.table)

    def _lit(self):
        lamps = sorted(self.table.lamps)
        return self.rng.choice(lamps) if lamps and CENTRE not in lamps else CENTRE

    def _seat(self):
        return self.rng.choice(self._seats)
