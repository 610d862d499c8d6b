"""Epleslang as it stands on the shelf."""

from collections.abc import Iterable
from random import Random

import msgspec

from pi_table.games.epleslang import events, simulation
from pi_table.games.epleslang.board import Board
from pi_table.games.epleslang.game import EpleslangGame
from pi_table.games.epleslang.garden import Garden
from pi_table.games.epleslang.lines import Chosen, Drawn, Opening, Rolled, Taught
from pi_table.games.epleslang.rules import Rules
from pi_table.games.protocol import Box, Event, Feat, Header, Reader, Setup


class EpleslangConfig(msgspec.Struct, frozen=True):
    """The [epleslang] section of the config file."""

    garden: str = ""  # a garden's file, or empty for the standard one


class EpleslangBox(Box[EpleslangGame]):
    """Sets out the garden that the config names."""

    Config = EpleslangConfig
    lines = {"die": Rolled, "card": Drawn, "choice": Chosen, "taught": Taught}

    def __init__(self, config: EpleslangConfig, read: Reader) -> None:
        super().__init__(config, read)
        self.garden = read(config.garden, Garden, standard="garden.toml")
        self._ways = self.garden.ways()

    def deal(self, setup: Setup, rng: Random) -> Header:
        garden = msgspec.json.decode(msgspec.json.encode(self.garden))
        return {
            "seats": list(setup.seats),
            "first": setup.first,
            "teach": bool(setup.teach),
            "garden": garden,
        }

    @staticmethod
    def open(header: Header) -> EpleslangGame:
        return EpleslangGame(msgspec.convert(header, Opening))

    def topics(self, setup: Setup) -> tuple[str, ...]:
        return ("basics",)

    @staticmethod
    def feats(event: Event) -> list[Feat]:
        hauls = event.apples if isinstance(event, events.Win) else {}
        return [Feat("haul", apples, (seat,), lower_is_better=False) for seat, apples in hauls.items() if apples]

    def simulate(self, seats: tuple[int, ...], rng: Random) -> list[Event]:
        board = Board.set_out(self.garden, seats, rng.choice(seats))
        return simulation.play_out(Rules(self.garden, self._ways, board), rng)

    @staticmethod
    def summarise(games: Iterable[list[Event]]) -> dict[str, str]:
        return simulation.summarise(games)
