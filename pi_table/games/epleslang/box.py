"""Epleslang as it stands on the shelf. Every start reads the box, so the game is imported only when one is opened."""

from collections.abc import Iterable
from functools import cached_property, partial
from random import Random
from typing import TYPE_CHECKING

import msgspec

from pi_table.games.epleslang.garden import Garden
from pi_table.games.epleslang.lines import Chosen, Drawn, Opening, Rolled, Taught
from pi_table.games.epleslang.settings import EXTRA_APPLES, LENGTH, own, standard
from pi_table.games.epleslang.ways import Ways
from pi_table.games.protocol import Attempt, Award, AwardCount, Box, Event, FileReader, Header, Migration, Setup, Value

if TYPE_CHECKING:
    from pi_table.games.epleslang.game import EpleslangGame


class EpleslangConfig(msgspec.Struct, frozen=True):
    """The [epleslang] section of the config file."""

    garden: str = ""  # a garden's file, or empty for the standard one


class EpleslangBox(Box["EpleslangGame"]):
    """Sets out the garden that the config names."""

    Config = EpleslangConfig
    settings = (LENGTH, EXTRA_APPLES)
    awards = (  # nobody plays a turn without earning the last
        Award("apples", "epleslang/apple"),
        Award("escapes", "epleslang/dog"),
        Award("cards", "epleslang/field-yellow"),
        Award("steps", "epleslang/moon"),
    )
    lines = {"die": Rolled, "card": Drawn, "choice": Chosen, "taught": Taught}
    record_format = 2

    def __init__(self, config: EpleslangConfig, read: FileReader) -> None:
        super().__init__(config, read)
        self._read_garden = partial(read, config.garden, Garden, standard="garden.toml")
        if config.garden:  # a fault in it is the config's. The standard one has none, and can wait for a game
            self.garden = self._read_garden()

    @cached_property
    def garden(self) -> Garden:
        return self._read_garden()

    @cached_property
    def _ways(self) -> Ways:
        return self.garden.ways()

    def garden_for(self, players: int, length: Value = LENGTH.default) -> Garden:
        return (own if self.config.garden else standard)(self.garden, players, length)

    def deal(self, setup: Setup, rng: Random) -> Header:
        garden = self.garden_for(len(setup.seats), LENGTH.value_for(setup.rules.get(LENGTH.key)))
        header = {
            "seats": list(setup.seats),
            "first": setup.first,
            "teach": bool(setup.teach),
            "garden": msgspec.json.decode(msgspec.json.encode(garden)),
        }
        if setup.teach and (known := [each for each in self.topics(setup) if each not in setup.teach]):
            header["known"] = known
        handicaps = setup.seat_rules.get(EXTRA_APPLES.key, {})
        helped = {str(seat): apples for seat, apples in handicaps.items() if apples and seat in setup.seats}
        return header | ({EXTRA_APPLES.key: helped} if helped else {})

    @staticmethod
    def open(header: Header) -> "EpleslangGame":
        from pi_table.games.epleslang.game import EpleslangGame

        return EpleslangGame(msgspec.convert(header, Opening, str_keys=True))

    @staticmethod
    def migration(header: Header) -> Migration:
        from pi_table.games.epleslang import format1

        game = EpleslangBox.open(header)
        return Migration(header | {"format": 2}, game, EpleslangBox.lines, partial(format1.lines_for, game))

    def topics(self, setup: Setup) -> tuple[str, ...]:
        from pi_table.games.epleslang.lessons import LESSONS

        return LESSONS

    @staticmethod
    def attempts(event: Event) -> list[Attempt]:
        from pi_table.games.epleslang import awards

        return awards.attempts(event)

    @staticmethod
    def award_counts(event: Event) -> list[AwardCount]:
        from pi_table.games.epleslang import awards

        return awards.award_counts(event)

    def simulate(self, seats: tuple[int, ...], rng: Random) -> list[Event]:
        from pi_table.games.epleslang import simulation
        from pi_table.games.epleslang.board import Board
        from pi_table.games.epleslang.rules import EpleslangRules

        garden = self.garden_for(len(seats))
        board = Board.set_out(garden, seats, rng.choice(seats))
        return simulation.play_out(EpleslangRules(garden, self._ways, board), rng)

    @staticmethod
    def summarise(games: Iterable[list[Event]]) -> dict[str, str]:
        from pi_table.games.epleslang import simulation

        return simulation.summarise(games)
