"""Epleslang as it stands on the shelf."""

from collections.abc import Iterable
from random import Random

import msgspec

from pi_table.games.epleslang import events, simulation
from pi_table.games.epleslang.awards import AWARDS, award_counts
from pi_table.games.epleslang.board import Board
from pi_table.games.epleslang.game import EpleslangGame
from pi_table.games.epleslang.garden import Garden
from pi_table.games.epleslang.lines import Chosen, Drawn, Opening, Rolled, Taught
from pi_table.games.epleslang.rules import EpleslangRules
from pi_table.games.epleslang.settings import EXTRA_APPLES, LENGTH, is_short, shortened
from pi_table.games.protocol import Attempt, AwardCount, Box, Event, FileReader, Header, Setup


class EpleslangConfig(msgspec.Struct, frozen=True):
    """The [epleslang] section of the config file."""

    garden: str = ""  # a garden's file, or empty for the standard one


class EpleslangBox(Box[EpleslangGame]):
    """Sets out the garden that the config names."""

    Config = EpleslangConfig
    settings = (LENGTH, EXTRA_APPLES)
    awards = AWARDS
    lines = {"die": Rolled, "card": Drawn, "choice": Chosen, "taught": Taught}

    def __init__(self, config: EpleslangConfig, read: FileReader) -> None:
        super().__init__(config, read)
        self.garden = read(config.garden, Garden, standard="garden.toml")
        self._ways = self.garden.ways()

    def deal(self, setup: Setup, rng: Random) -> Header:
        garden = shortened(self.garden, len(setup.seats)) if is_short(setup) else self.garden
        header = {
            "seats": list(setup.seats),
            "first": setup.first,
            "teach": bool(setup.teach),
            "garden": msgspec.json.decode(msgspec.json.encode(garden)),
        }
        handicaps = setup.seat_rules.get(EXTRA_APPLES.key, {})
        helped = {str(seat): apples for seat, apples in handicaps.items() if apples and seat in setup.seats}
        return header | ({EXTRA_APPLES.key: helped} if helped else {})

    @staticmethod
    def open(header: Header) -> EpleslangGame:
        return EpleslangGame(msgspec.convert(header, Opening, str_keys=True))

    def topics(self, setup: Setup) -> tuple[str, ...]:
        return ("basics",)

    @staticmethod
    def attempts(event: Event) -> list[Attempt]:
        hauls = event.apples if isinstance(event, events.EpleslangWin) else {}
        return [Attempt("haul", apples, (seat,), lower_is_better=False) for seat, apples in hauls.items() if apples]

    @staticmethod
    def award_counts(event: Event) -> list[AwardCount]:
        return award_counts(event)

    def simulate(self, seats: tuple[int, ...], rng: Random) -> list[Event]:
        board = Board.set_out(self.garden, seats, rng.choice(seats))
        return simulation.play_out(EpleslangRules(self.garden, self._ways, board), rng)

    @staticmethod
    def summarise(games: Iterable[list[Event]]) -> dict[str, str]:
        return simulation.summarise(games)
