"""Every line that the table can say: those in speech/LANGUAGE.toml beside each words/, and the menus' own texts.

A line with `{who}` is five lines, KEY.1 to KEY.5. A list is several ways to say one line, and each has a clip.
"""

from collections.abc import Iterator
from functools import cache
from pathlib import Path

from pi_table.games.inputs import SEATS
from pi_table.views.kit.texts import Texts, catalogue, read_keys

VIEWS = Path(__file__).parents[1]
CLIPS = VIEWS / "clips"  # LANGUAGE/NAME.opus, and LANGUAGE/rendered.json with the text that each was made from
# The sections of words/ that are spoken as they are shown. Any other line is written in speech/.
READ_ALOUD = {
    "name",
    "blurb",
    "language",
    "switch",
    "title",
    "row",
    "help",
    "seat",
    "player",
    "speaker",
    "setting",
    "handicap",
    "rule",
    "animal",
}

Takes = dict[str, str]  # the texts of one line, by the names of their clips


@cache
def script(language: str) -> dict[str, Takes]:
    """By keys such as "join.hello" and "tango:leads.2", whose clips are "table.join.hello" and "tango.leads.2"."""
    owners = ["", *sorted(words.parent.name for words in VIEWS.glob("*/words"))]
    return {
        f"{owner}:{key}" if owner else key: _takes(f"{owner or 'table'}.{key}", texts)
        for owner in owners
        for key, texts in _lines(language, owner)
    }


def clip_texts(language: str) -> dict[str, str]:
    return {name: text for takes in script(language).values() for name, text in takes.items()}


def _lines(language: str, owner: str) -> Iterator[tuple[str, list[str]]]:
    shown = {key: text for key, text in catalogue(language, owner).items() if key.partition(".")[0] in READ_ALOUD}
    file = VIEWS / owner / "speech" / f"{language}.toml"
    for key, written in (shown | (read_keys(file) if file.exists() else {})).items():
        texts = [written] if isinstance(written, str) else written
        if any("{who}" in text for text in texts):
            for seat in SEATS:
                yield f"{key}.{seat}", [text.format(who=Texts(language).seat(seat)) for text in texts]
        else:
            yield key, texts


def _takes(name: str, texts: list[str]) -> Takes:
    return {f"{name}-{number}" if number > 1 else name: text for number, text in enumerate(texts, 1)}
