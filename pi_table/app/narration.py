"""Games in the terminal: replayed from a record, or played by robots."""

from collections.abc import Iterable
from pathlib import Path
from random import Random

import click

from pi_table.games.inputs import SECOND
from pi_table.games.protocol import Box, Event, Game
from pi_table.storage.files import FileError, printable, read_lines
from pi_table.table.record import RecordError, Replay, encode
from pi_table.views.registry import VIEWS
from pi_table.views.texts import Texts


def tell(game: str, events: Iterable[Event], as_json: bool = False) -> None:
    view, say = VIEWS[game], Texts("en")

    def told(event: Event) -> bytes:
        minutes, us = divmod(event.us, 60 * SECOND)
        return f"{minutes:3}:{us / SECOND:09.6f}  {printable(view.narrate(event, say))}\n".encode()

    click.echo(b"".join(map(encode if as_json else told, events)), nl=False)


def replay(path: Path, as_json: bool) -> None:
    try:
        record = Replay(read_lines(path))
        events = list(record.events())  # a refused record prints no events
    except RecordError as error:
        raise FileError(path, error) from None
    tell(record.name, events, as_json)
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
