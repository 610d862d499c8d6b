"""An evening of Tango by modelled players, on this checkout and on an earlier release: `python -m benchmarks.family`.

It runs on the tests' driver and its fake clock, so the figures don't depend on the machine. The players are in
family_players.py, which runs in each checkout in turn.
"""

import json
import os
import subprocess
import sys
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from statistics import median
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

Result = dict[str, Any]


def played(checkout: Path, *arguments: object) -> list[Result]:
    command = [sys.executable, str(ROOT / "benchmarks" / "family_players.py"), *map(str, arguments)]
    output = subprocess.check_output(command, cwd=checkout, env=os.environ | {"PYTHONPATH": str(checkout)}, text=True)
    return [json.loads(line) for line in output.splitlines()]


def report(name: str, checkout: Path, games: int) -> list[str]:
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


@click.command()
@click.option("--games", default=250, help="For each family.")
@click.option("--baseline-games", default=50, help="The same on the release, whose games are longer. 0 leaves it out.")
def main(games: int, baseline_games: int) -> None:
    if baseline_games:
        with TemporaryDirectory() as folder:
            archive = subprocess.check_output(["git", "archive", RELEASE, "pi_table", "tests"], cwd=ROOT)
            subprocess.run(["tar", "x"], input=archive, cwd=folder, check=True)
            report(RELEASE, Path(folder), baseline_games)
    if missed := report("This checkout", ROOT, games):
        raise SystemExit(f"Missed: {'; '.join(missed)}")


if __name__ == "__main__":
    main()
