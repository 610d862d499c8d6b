"""The command line. Each command imports what it needs, so that `replay` never loads pygame or gpiozero.

Nothing of the table is imported up here, so that `run` can first make importing cheaper.
"""

import gc
import logging
import os
import signal
import sys
from functools import partial
from pathlib import Path
from typing import Any

import click

from pi_table import __version__

os.environ.setdefault("PYGAME_HIDE_SUPPORT_PROMPT", "1")

FILE = click.Path(path_type=Path, readable=False)
config_option = click.option("--config", "path", type=FILE, metavar="FILE", help="The config file to use.")
json_option = partial(click.option, "--json", "as_json", is_flag=True)


class _Printable(logging.Formatter):
    """Names from the user's files reach the log."""

    def format(self, record: logging.LogRecord) -> str:
        from pi_table.storage.files import printable

        return printable(super().format(record), keep="\n")


class _GameName(click.Choice[str]):
    """Asks for the names only when they are needed."""

    def __init__(self) -> None:
        self.case_sensitive = False

    @property
    def choices(self) -> tuple[str, ...]:  # type: ignore[override]
        from pi_table import games

        return games.NAMES


class _Commands(click.Group):
    def invoke(self, ctx: click.Context) -> Any:
        try:
            return super().invoke(ctx)
        except BrokenPipeError:  # click ends quietly, as `| head` wants
            raise
        except Exception as error:
            from pi_table.devices import DeviceError
            from pi_table.storage.files import FileError, printable
            from pi_table.storage.store import InUse

            if not isinstance(error, FileError | DeviceError | InUse | OSError):
                raise
            click.echo(printable(f"pi-table: {error}"), err=True)
            ctx.exit(2 if isinstance(error, FileError) else 1)


@click.group(cls=_Commands, invoke_without_command=True, context_settings={"help_option_names": ["-h", "--help"]})
@click.version_option(__version__, message="pi-table %(version)s")
@click.pass_context
def main(ctx: click.Context) -> None:
    """A party game table for the Raspberry Pi. With no command, the simulator."""
    handler = logging.StreamHandler()
    handler.setFormatter(_Printable())
    logging.basicConfig(handlers=[handler])
    if ctx.invoked_subcommand is None:
        ctx.invoke(sim)


@main.command()
@config_option
@click.option("--tv", is_flag=True, help="Fill the TV with the upright screen alone. V moves it, and Esc quits.")
@click.option("--screen", type=click.IntRange(1), metavar="N", help="As --tv, on this screen. 1 is the main one.")
@click.option("--phone", "serves_page", is_flag=True, help="Serve the page for phones too, and show its code.")
def sim(path: Path | None, tv: bool, screen: int | None, serves_page: bool) -> None:
    """Play in a window. Keys 1 to 5 are the seats, and space is the centre. Gamepads work too."""
    from pi_table.app import config, simulator
    from pi_table.app.device_thread import end_process

    simulator.run(config.load(path), tv or bool(screen), serves_page, screen)
    end_process(0)


@main.command()
@config_option
@click.option("-v", "--verbose", is_flag=True, envvar="PI_TABLE_VERBOSE", help="Log every event too.")
def run(path: Path | None, verbose: bool) -> None:
    """Run the real table."""
    # Before the slow imports. The daemon takes the first two over once it has something to put away.
    for number in (signal.SIGTERM, signal.SIGINT):
        signal.signal(number, lambda number, frame: sys.exit(0))
    if sys.platform != "win32":
        signal.signal(signal.SIGHUP, signal.SIG_IGN)
    gc.disable()  # importing makes many objects and next to no garbage. The daemon enables it again
    click.get_current_context().call_on_close(gc.enable)  # if it never gets that far
    from pi_table.app.spared import import_sparingly

    import_sparingly()
    from pi_table.app import daemon
    from pi_table.app.device_thread import end_process

    logging.getLogger("pi_table").setLevel(logging.DEBUG if verbose else logging.INFO)
    end_process(daemon.main(path))


@main.command()
@click.option("--host", metavar="H", help="The address to listen on. The default is the config's, or all of them.")
@click.option("--port", type=click.IntRange(0, 65535), metavar="P", help="The default is the config's. 0 is any.")
@click.option("--follow", is_flag=True, hidden=True)
def phone(host: str | None, port: int | None, follow: bool) -> None:
    """Serve the page for phones, and print its address with its key."""
    from pi_table.app.commands import serve_page

    serve_page.run(host, port, follow)


@main.command()
@click.argument("record", type=FILE)
@json_option(help="Print the events, one a line.")
def replay(record: Path, as_json: bool) -> None:
    """Judge a game's record again."""
    from pi_table.app.commands import narration

    narration.replay(record, as_json)


@main.command()
@click.argument("game", type=_GameName())
@click.option("--players", type=click.IntRange(2, 5), default=3, show_default=True)
@click.option("--games", "count", type=click.IntRange(1), default=1, show_default=True)
@click.option("--seed", type=int, help="The same seed plays the same games.")
@config_option
@json_option(help="Print every game's events in place of a summary.")
def simulate(game: str, players: int, count: int, seed: int | None, path: Path | None, as_json: bool) -> None:
    """Let robots play at full speed."""
    from pi_table.app import config
    from pi_table.app.commands import narration
    from pi_table.games.inputs import SEATS

    narration.simulate(config.load(path).boxes[game], game, SEATS[:players], count, seed, as_json)


@main.command()
@click.option("--language", metavar="L", help="en or nb. The default is the config's.")
@config_option
@json_option(help="Print JSON Lines, with each line's key, text and file.")
def voice(language: str | None, path: Path | None, as_json: bool) -> None:
    """List every line that the table can say, and the file that it is played from."""
    from pi_table.app import config
    from pi_table.app.commands import voice_list

    voice_list.tell(config.load(path or config.default_path()), language, as_json)


@main.command()
@click.argument("folder", type=FILE)
@json_option(help="Print JSON Lines, with each turn's file and opinion.")
@click.option("--strict", "is_strict", is_flag=True, help="Judge as strict ears do when nobody has challenged.")
def hear(folder: Path, as_json: bool, is_strict: bool) -> None:
    """Judge recorded calls as if each were challenged. FOLDER holds calls/dog-1.wav and so on, and turns.jsonl."""
    import pi_table.hearing  # noqa: F401 (before anything else loads numpy, to keep it to one thread)
    from pi_table.app.commands import hear

    hear.tell(folder, as_json, is_strict)


@main.command(name="config")
@click.argument("file", type=FILE, required=False)
def check_config(file: Path | None) -> None:
    """Check a config file, and print the settings in force. With no file, the defaults."""
    from pi_table.app import config
    from pi_table.storage.files import printable

    loaded = config.load(file)
    for caution in loaded.config.cautions():
        click.echo(printable(f"pi-table: {file}: {caution}"), err=True)
    click.echo(loaded.as_toml().encode(), nl=False)


@main.command()
@config_option
@json_option(help="Print the checks for a bug report, and ask nothing.")
@click.option(
    "--test",
    "stages",
    multiple=True,
    type=click.Choice(["buttons", "lamps", "display", "leds", "sound", "microphone"], case_sensitive=False),
    help="Run just this part of the guided test.",
)
@click.option(
    "--jumper",
    type=click.IntRange(0, 27),
    metavar="GPIO",
    help="Measure the timestamps, with a jumper from this pin to seat 1's.",
)
def doctor(path: Path | None, as_json: bool, stages: tuple[str, ...], jumper: int | None) -> None:
    """Check the machine, then every button, lamp and LED."""
    from pi_table.app.device_thread import end_process
    from pi_table.app.doctor import examine

    end_process(0 if examine(path, as_json, stages, jumper) else 1)
