"""A million slap races on good lines and bad, through the table's own debounce and referee: who takes the cards?

    python -m benchmarks.lines [--races N]

Each race has a new table, which has no memory of noise to help it. The baseline is the usual debounce: a slap is
its line's first closing edge, and what follows is ignored.
"""

import argparse
import sys
from collections import Counter
from collections.abc import Mapping
from concurrent.futures import ProcessPoolExecutor
from itertools import repeat
from random import Random
from typing import Literal

from benchmarks import waveforms
from benchmarks.waveforms import Race
from pi_table.games.inputs import MS, SECOND, Button
from pi_table.games.protocol import Event
from pi_table.games.tango.box import TangoBox
from pi_table.games.tango.cards import CARDS, TARANTULA
from pi_table.games.tango.config import TangoConfig
from pi_table.games.tango.controls.dealt import DealtGame
from pi_table.games.tango.events import Verdict, Voided
from pi_table.games.tango.options import Options
from pi_table.table.buttons.signals import Edge
from pi_table.table.flow.play import PlayScreen
from pi_table.table.settings.house_rules import HouseRules, Overrides
from pi_table.table.settings.settings import Configured
from pi_table.table.table import Saved, Table

BOXES = {"tango": TangoBox(TangoConfig(), read=None)}
KINDS = waveforms.KINDS | {"lone spike": waveforms.lone_spike}
REVEAL_US = SECOND
BATCH = 1000
CLOSE_US = 10 * MS

Outcome = Literal["right", "void", "wrong"]


def tarantulas(seats) -> DealtGame:
    return DealtGame({seat: [CARDS[TARANTULA]] * 2 for seat in seats}, min(seats), Options())


def put_up(table: Table, game: DealtGame) -> Table:
    """A game of Tango as it is given, with no lobby before it."""
    for seat in game.seats:
        table.people.sit_down(seat)
    table.dealer.open({"game": "tango"}, game)
    table.navigator.begin(PlayScreen())
    return table


def bare_table(closed: Mapping[Button, bool], now: int) -> Table:
    return Table(Saved(), Configured(), HouseRules(BOXES, Overrides(), None), closed, Random(0), now)


def tarantula_table(seats, now: int) -> Table:
    return put_up(bare_table(dict.fromkeys(Button, False), now), tarantulas(seats))


def outcome(effects, slowest: int) -> Outcome:
    """Even a wrong verdict that is taken back afterwards counts as wrong."""
    events = [effect for effect in effects if isinstance(effect, Event)]
    if any(isinstance(event, Verdict) and (event.reason, event.takers) != ("slowest", (slowest,)) for event in events):
        return "wrong"
    if isinstance(events[-1], Voided) and events[-1].line:
        return "void"
    return "right" if isinstance(events[-1], Verdict) else "wrong"


def judge(race: Race) -> Outcome:
    table = tarantula_table(race.slaps, 0)
    lead = [Edge(Button.CENTRE, REVEAL_US - 50 * MS, True), Edge(Button.CENTRE, REVEAL_US, False)]
    table.advance(REVEAL_US + 50 * MS, lead)
    edges = [Edge(Button.of(seat), REVEAL_US + us, closed) for us, seat, closed in race.edges()]
    return outcome(table.advance(max(edges[-1].us, REVEAL_US + 2 * SECOND) + 50 * MS, edges), race.slowest)


def run_batch(kind: str, seed: int) -> Counter[str]:
    rng, counts = Random(f"{kind} {seed}"), Counter[str]()
    for _ in range(BATCH):
        race = KINDS[kind](rng)
        *_, runner_up, last = sorted(race.slaps.values())
        counts[result := judge(race)] += 1
        if last - runner_up > CLOSE_US:
            counts.update(["clear", f"clear {result}"])
        first_edges = {seat: line[0] for seat, line in race.lines.items()}
        counts["baseline"] += Options().slowest(first_edges)[0] != [race.slowest]
    return counts


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("--races", type=int, default=1_000_000, help="shared among the four kinds of line")
    batches = max(1, parser.parse_args().races // BATCH // len(waveforms.KINDS))
    print(f"{'lines':<14}{'races':>8}{'wrong taker':>13}{'void':>9}{'void, gap over 10 ms':>22}{'baseline wrong':>16}")
    fair = True
    with ProcessPoolExecutor() as pool:
        for kind in KINDS:
            counts = sum(pool.map(run_batch, repeat(kind), range(batches)), Counter[str]())
            races = batches * BATCH
            shares = f"{counts['void'] / races:>9.2%}{counts['clear void'] / counts['clear']:>22.2%}"
            print(f"{kind:<14}{races:>8}{counts['wrong']:>13}{shares}{counts['baseline']:>16}", flush=True)
            # A lone spike just before a slap is the very waveform of a bounce. It is here to show that limit.
            fair &= kind == "lone spike" or not (counts["wrong"] or (kind == "healthy" and counts["void"]))
    return 0 if fair else 1


if __name__ == "__main__":
    sys.exit(main())
