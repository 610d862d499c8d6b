"""Evenings by modelled players, on this checkout and on an earlier release: `python -m benchmarks.family`.

It runs on the tests' driver and its fake clock, so the figures don't depend on the machine. The players are in
family_players.py for Tango and family_thieves.py for Epleslang, which run in each checkout in turn.
"""

import json
import os
import subprocess
import sys
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from itertools import product
from pathlib import Path
from statistics import mean, median
from tempfile import TemporaryDirectory
from typing import Any

import click

ROOT = Path(__file__).parents[1]
RELEASE = "5d36ec1"
NEWCOMERS = ("child", "adult", "adult")
FAMILIES = (
    ("child", "adult"),
    ("grandparent", "teenager"),
    ("child", "adult", "adult"),
    ("child", "adult", "teenager"),
    ("child", "grandparent", "adult"),
    ("child", "adult", "adult", "teenager"),
    ("child", "grandparent", "adult", "adult", "teenager"),
)
EVEN = ("adult", "adult")  # who take longest
FIRST_CARD_S, PRESSES, PLAY_SHARE, LONGEST_MINUTES = 45, 8, 0.65, 20
RAIDERS = (FAMILIES[0], FAMILIES[2], FAMILIES[5], FAMILIES[6])  # two to five, with a child
RAID_MINUTES = {"full": 12, "short": 6}
RAID_PRESSES = (261 / 2, 474 / 2)  # for two and for five, and in proportion between

Result = dict[str, Any]


def played(checkout: Path, *arguments: object, script: str = "family_players.py") -> list[Result]:
    command = [sys.executable, str(ROOT / "benchmarks" / script), *map(str, arguments)]
    output = subprocess.check_output(command, cwd=checkout, env=os.environ | {"PYTHONPATH": str(checkout)}, text=True)
    return [json.loads(line) for line in output.splitlines()]


def tango(name: str, checkout: Path, games: int) -> list[str]:
    """Gives the targets that it misses."""
    missed = []
    print(f"\n{name}: {played(checkout, 'script')[0]['lines']} lines of speech")
    for language in "en", "nb":
        starts = played(checkout, "start", 20, language, *NEWCOMERS)
        seconds, presses = [each["seconds"] for each in starts], max(each["presses"] for each in starts)
        print(
            f"  First card in {language}: median {median(seconds):.0f} s, at most {max(seconds):.0f} s; "
            f"{presses} presses after joining; {max(each['lines'] for each in starts)} lines heard"
        )
        missed += [f"first card in {language}"] * (max(seconds) > FIRST_CARD_S or presses > PRESSES)

    families = (*FAMILIES, EVEN)
    with ThreadPoolExecutor(os.cpu_count()) as pool:
        results = list(pool.map(lambda family: played(checkout, "games", games, "en", *family), families))
    for family, of_family in zip(families, results, strict=True):
        wins = Counter(place for game in of_family for place in game["winners"])
        shares = [wins[place] / games for place in range(len(family))]
        minutes = [game["minutes"] for game in of_family]
        play = sum(game["minutes_of_play"] for game in of_family) / sum(minutes)
        print(
            f"  {', '.join(f'{who} {share:.0%}' for who, share in zip(family, shares, strict=True))}; "
            f"{play:.0%} play; median {median(minutes):.1f} minutes, longest {max(minutes):.1f}"
        )
        missed += [f"wins of {family}"] * any(not 0.5 <= share * len(family) <= 2 for share in shares)
        missed += ["share of play"] * (len(family) == 5 and play < PLAY_SHARE)
    longest = max(game["minutes"] for of_family in results for game in of_family)
    print(f"  The longest of {games * len(families)} games: {longest:.1f} minutes")
    return missed + ["longest game"] * (longest > LONGEST_MINUTES)


def epleslang(name: str, checkout: Path, games: int) -> list[str]:
    """Gives the targets that it misses."""
    missed = []
    print(f"\n{name}: Epleslang")

    def raids(length: str, family: tuple[str, ...], extra_apples: int) -> list[Result]:
        return played(checkout, games, length, extra_apples, *family, script="family_thieves.py")

    for length, family in product(RAID_MINUTES, RAIDERS):
        with ThreadPoolExecutor(os.cpu_count()) as pool:
            by_help = list(pool.map(partial(raids, length, family), range(4)))
        minutes, presses = (median(game[key] for game in by_help[0]) for key in ("minutes", "presses"))
        plain, questions = (sum(game[key] for game in by_help[0]) for key in ("plain", "questions"))
        wins = [mean((0 in game["winners"]) / len(game["winners"]) for game in each) for each in by_help]
        print(
            f"  {length}, {len(family)} players: median {minutes:.1f} minutes and {presses:.0f} presses; "
            f"{questions / games:.0f} questions, {1 - plain / questions:.1%} not a plain step; "
            f"the child wins {', '.join(f'{share:.0%}' for share in wins)} with 0 to 3 extra apples"
        )
        most_presses = RAID_PRESSES[0] + (RAID_PRESSES[1] - RAID_PRESSES[0]) * (len(family) - 2) / 3
        checks = {
            "minutes": minutes <= RAID_MINUTES[length],
            "presses": presses <= most_presses,
            "questions": not plain,
            "wins of a helped child": 0.5 <= wins[1] * len(family) <= 2,
        }
        missed += [f"{what} in a {length} game of {len(family)}" for what, is_met in checks.items() if not is_met]
    return missed


@click.command()
@click.argument("only", required=False, type=click.Choice(["tango", "epleslang"]))
@click.option("--games", default=250, help="For each family. Epleslang has four times as many.")
@click.option("--baseline-games", default=50, help="The same on the release, whose games are longer. 0 leaves it out.")
def main(only: str | None, games: int, baseline_games: int) -> None:
    def report(name: str, checkout: Path, games: int) -> list[str]:
        missed = tango(name, checkout, games) if only != "epleslang" else []
        return missed + (epleslang(name, checkout, 4 * games) if only != "tango" else [])

    if baseline_games:
        with TemporaryDirectory() as folder:
            archive = subprocess.check_output(["git", "archive", RELEASE, "pi_table", "tests"], cwd=ROOT)
            subprocess.run(["tar", "x"], input=archive, cwd=folder, check=True)
            report(RELEASE, Path(folder), baseline_games)
    if missed := report("This checkout", ROOT, games):
        raise SystemExit(f"Missed: {'; '.join(missed)}")


if __name__ == "__main__":
    main()
