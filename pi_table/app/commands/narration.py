"""Games in the terminal: replayed from a record, or played by robots."""

from collections.abc import Iterable, Mapping
from pathlib import Path
from random import Random

import click

from pi_table.games.inputs import SECOND
from pi_table.games.protocol import Box, Event, Game
from pi_table.storage.files import FileError, peek, printable, read_lines
from pi_table.storage.records import record_number
from pi_table.table.people.players import Guests, Names
from pi_table.table.people.roster import Roster
from pi_table.table.record import RecordError, Replay, encode
from pi_table.table.requests import JOINERS
from pi_table.views.kit.texts import Texts
from pi_table.views.registry import VIEWS


def _told(game: str, event: Event, as_json: bool, names: Mapping[int, str] | None = None) -> bytes:
    if as_json:
        return encode(event)
    minutes, us = divmod(event.us, 60 * SECOND)
    words = printable(VIEWS[game].narrate(event, Texts("en", names)), keep=JOINERS)
    return f"{minutes:3}:{us / SECOND:09.6f}  {words}\n".encode()


def tell(game: str, events: Iterable[Event], as_json: bool = False) -> None:
    click.echo(b"".join(_told(game, event, as_json) for event in events), nl=False)


def replay(path: Path, as_json: bool) -> None:
    """A record that still lies in its table's state folder is told with that table's names."""
    folder = path.absolute().parent
    names, number = Names(), record_number(path)
    if folder.name == "records":
        roster, guests = peek(folder.parent / "players.json", Roster), peek(folder.parent / "guests.json", Guests)
        names = Names(roster.people, guests.renamed)
    try:
        record = Replay(read_lines(path), number)
        # A refused record prints no events.
        told = [
            _told(record.name, event, as_json, names.by_seat(record.lineup.seated.values()))
            for event in record.events()
        ]
    except RecordError as error:
        raise FileError(path, error) from None
    click.echo(b"".join(told), nl=False)
    name = printable(str(path))
    if record.unknown_from:
        click.echo(
            f"pi-table: {name}: line {record.unknown_from}: an unknown kind of line only let time pass", err=True
        )
    if record.torn_from:
        click.echo(
            f"pi-table: {name}: warning: from line {record.torn_from} on it is cut off or garbage, and was left out",
            err=True,
        )


def simulate(box: Box[Game], game: str, seats: tuple[int, ...], count: int, seed: int | None, as_json: bool) -> None:
    rng = Random(seed)
    played = (box.simulate(seats, rng) for _ in range(count))
    if as_json:
        for events in played:
            tell(game, events, as_json)
        return
    figures = {"games": f"{count}, with {len(seats)} players", **box.summarise(played)}
    width = max(map(len, figures))
    for label, figure in figures.items():
        click.echo(f"{label:{width}}  {figure}")
