"""The real Norwegian voice, which is rendered on the user's own computer. See docs/develop/sound.md."""

from __future__ import annotations

import shutil
import subprocess
import sys
from pathlib import Path

from card import Refusal
from card.wheels import environment, pip

CLIPS = "pi_table/views/clips"
PACKED = ["pyproject.toml", "README.md", "LICENSE"]  # what the wheel is built from, beside the package
WITHOUT = "To make the card with the stand-in voice, say VOICE=shipped."


def is_in(source: Path) -> bool:
    return b'"voice": "no_NO' in (source / CLIPS / "nb/rendered.json").read_bytes()


def copy_with_it(source: Path, work: Path) -> Path:
    """A copy of the table's source that has the clips, so that the checkout stays as it is."""
    copy = work / "source"
    shutil.copytree(source / "pi_table", copy / "pi_table", ignore=shutil.ignore_patterns("__pycache__"))
    for name in PACKED:
        shutil.copy(source / name, copy)
    try:
        render(source, copy / CLIPS, work)
    except Refusal as refusal:
        raise Refusal(f"{refusal} {WITHOUT}") from None
    return copy


def render(source: Path, clips: Path, work: Path) -> None:
    if sys.version_info < (3, 11):
        raise Refusal("The real Norwegian voice needs Python 3.11 or later.")
    print("Rendering the real Norwegian voice. This takes some minutes.")
    python = environment(work / "voice-venv")
    pip(python, "install", "--no-compile", "--requirement", source / "voice/requirements.txt")
    if subprocess.run([str(python), "-m", "voice.render", "--real", "--clips", str(clips)], cwd=source).returncode:
        raise Refusal("The real Norwegian voice could not be rendered.")
