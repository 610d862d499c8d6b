"""Adds the toy game to a copy of the project, as docs/develop/adding.md says to."""

import re
import shutil
from pathlib import Path

TOY = Path(__file__).parent
ROOT = TOY.parents[1]


def project_with_toy(folder):
    for part in ("pi_table", "tests", "benchmarks", "hardware/cad"):
        shutil.copytree(ROOT / part, folder / part, ignore=shutil.ignore_patterns("__pycache__"))
    shutil.copy(ROOT / "pyproject.toml", folder)

    shutil.copytree(TOY / "game", folder / "pi_table/games/toy")
    shutil.copytree(TOY / "view", folder / "pi_table/views/toy")
    manual = (ROOT / "docs/develop/adding.md").read_text(encoding="utf-8")
    for name, an_import, entry in re.findall(r"# (pi_table/\S+)\n *(from .* import toy)\n *(\"toy\": .*)", manual):
        source = (folder / name).read_text(encoding="utf-8")
        source = source.replace("\nfrom pi_table", f"\n{an_import}\nfrom pi_table", 1).replace("\n}", f"\n{entry}\n}}")
        (folder / name).write_text(source, encoding="utf-8")
    shutil.copy(TOY / "toy-1.jsonl", folder / "tests/samples")
    return folder
