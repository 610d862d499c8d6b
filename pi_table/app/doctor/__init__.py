"""`pi-table doctor`: the machine's checks, the guided test, and the jumper's measurement."""

import sys
import tempfile
from importlib.metadata import version
from pathlib import Path

import click
import msgspec

from pi_table.app import config
from pi_table.app.daemon import Daemon
from pi_table.app.doctor import checks, jumper
from pi_table.app.outputs import Parts
from pi_table.storage.store import Store
from pi_table.table.selftest import SUBJECTS, SelfTest
from pi_table.table.table import Table
from pi_table.views.lobby import selftest
from pi_table.views.texts import Texts

MENDS = {
    "buttons": "Check that each switch closes its pin under [pins] to ground.",
    "lamps": "Check each lamp's polarity, its 5 V, and its way through the ULN2803 to its pin under [pins].",
    "display": "Swapped red and blue is the `bgr` in config.txt. A turned picture is `rotate` under [display].",
    "leds": "Wrong colours are `order` under [leds]; wrong places are `sides`, `legs` and `eyes`.",
    "sound": "Check the amplifier's three I2S leads and its 5 V, and `card` under [sound].",
}


def examine(path: Path | None, as_json: bool, stages: tuple[str, ...], jumper_pin: int | None) -> bool:
    """Says whether all is well."""
    settings = config.load(path or config.default_path())
    if jumper_pin is not None:
        jumper.report(settings.config.pins, jumper_pin, as_json)
        return True
    if stages and not as_json:
        return guided(settings, stages)
    found = checks.run(settings.config)
    healthy = all(check.status != "fail" for check in found)
    if as_json:
        report = {"pi_table": version("pi-table"), "python": sys.version.split()[0], "checks": found}
        click.echo(msgspec.json.format(msgspec.json.encode(report | {"config": settings.config})))
        return healthy
    for check in found:
        click.echo(f"{check.status:5} {check.name:13} {check.detail}")
    if healthy and not sys.stdin.isatty():
        click.echo("\nThe guided test needs somebody at the table: run this in a terminal, or name a part with --test.")
    return healthy and (not sys.stdin.isatty() or guided(settings, tuple(SUBJECTS)))


def guided(settings: config.LoadedConfig, stages: tuple[str, ...]) -> bool:
    say, tests = Texts("en"), list[SelfTest]()

    def tell() -> None:
        test = tests[0]
        if test.results:
            click.echo(f"  {'ok' if test.results[-1].passed else 'fail':5} {selftest.report(test.results[-1], say)}")
        if test.step is None:
            daemon.stop()
        else:
            click.echo(selftest.ask(test.step, say) + ("" if test.step.button else " (centre: yes, a seat: no)"))

    def begin(table: Table) -> None:
        tests.append(SelfTest(table.contacts, daemon.stop, stages))
        tests[0].on_result = tell
        table.host.show(tests[0])
        click.echo("\nAnswer on the table's buttons. Each step waits 20 seconds, and Ctrl-C ends the test.")
        tell()

    checks.require_pins(settings.config.pins)  # or the daemon would wait for a missing chip
    with tempfile.TemporaryDirectory() as scratch:
        daemon = Daemon(settings, Store(Path(scratch)), Parts.real(settings.config))
        daemon.stop_on_signals()
        daemon.run(begin)
    failed = dict.fromkeys(result.step.stage for test in tests for result in test.results if not result.passed)
    for stage in failed:
        click.echo(f"{stage}: {MENDS[stage]}")
    return bool(tests) and tests[0].step is None and not failed
