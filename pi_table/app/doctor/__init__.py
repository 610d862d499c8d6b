"""`pi-table doctor`: the machine's checks, the guided test, and the jumper's measurement."""

import platform
import sys
from pathlib import Path

import click

from pi_table import __version__
from pi_table.app import config
from pi_table.app.checkup import checks, installed, microphone
from pi_table.app.doctor import guided, jumper
from pi_table.app.health import MICROPHONE
from pi_table.devices.microphone import CardMicrophones, is_there
from pi_table.storage import files
from pi_table.table.buttons.selftest import SUBJECTS


def examine(path: Path | None, as_json: bool, stages: tuple[str, ...], jumper_pin: int | None) -> bool:
    """Says whether all is well."""
    loaded = config.load(path or config.default_path())
    if jumper_pin is not None:
        jumper.report(loaded.config.pins, jumper_pin, as_json)
        return True
    table = installed.find()
    if stages and not as_json:
        return _test(loaded, stages, table)
    found = checks.run(loaded.config, table)
    healthy = all(check.status != "fail" for check in found)
    if as_json:
        click.echo(files.as_json(checks.report(loaded, table, found)), nl=False)
        return healthy
    click.echo(f"pi-table {__version__}, on Python {platform.python_version()}")
    for check in found:
        click.echo(files.printable(f"{check.status:5} {check.name:13} {check.detail}"))
    if table.health.running or any(check.name == "chip" and check.status == "warn" for check in found):
        return healthy
    if healthy and not sys.stdin.isatty():
        click.echo("\nThe guided test needs somebody at the table: run this in a terminal, or name a part with --test.")
    has_microphone = is_there(CardMicrophones(loaded.config.sound.microphone))
    every_stage = (*SUBJECTS, MICROPHONE) if has_microphone else tuple(SUBJECTS)
    return healthy and (not sys.stdin.isatty() or _test(loaded, every_stage, table))


def _test(loaded: config.LoadedConfig, stages: tuple[str, ...], table: installed.Installed) -> bool:
    """The microphone's comes first, for it is answered in the terminal and the others at the table."""
    can_hear = MICROPHONE not in stages or microphone.test(loaded.config.sound, table)
    at_the_table = tuple(stage for stage in stages if stage != MICROPHONE)
    return (not at_the_table or guided.run(loaded, at_the_table, table.preferences.speaker)) and can_hear
