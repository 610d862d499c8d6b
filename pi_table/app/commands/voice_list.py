"""`pi-table voice`."""

import json
import logging

import click

from pi_table.app.config import LoadedConfig
from pi_table.app.config.spelling import respelt
from pi_table.app.outputs.sounds import length_us
from pi_table.app.outputs.voice import Voice
from pi_table.games.inputs import SECOND
from pi_table.games.tango.robot import ALOUD_US
from pi_table.storage.files import printable
from pi_table.table.settings.preferences import LANGUAGES, Language
from pi_table.views.kit.script import CLIPS, clip_texts

log = logging.getLogger(__name__)


def tell(loaded: LoadedConfig, typed: str | None, as_json: bool) -> None:
    language = loaded.config.table.language if typed is None else respelt(typed, Language)
    if language not in LANGUAGES:
        raise click.BadParameter(f"{typed!r} is not one of {', '.join(LANGUAGES)}.", param_hint="--language")
    voice, texts = Voice(language, loaded.recordings), clip_texts(language)
    for key, clip in voice.recorded():
        lasts_s, has_s = length_us(clip) / SECOND, ALOUD_US / SECOND
        if key.startswith("tango.robot.") and lasts_s > has_s:
            log.warning("%s lasts %.2f s, and a robot cuts its call off after %.2f s.", voice.file(key), lasts_s, has_s)
    if typed is None:
        for folder in voice.language_folders():
            if (other := folder.name.lower()) != language:
                log.warning("Add --language %s to check the recordings in %s.", other, folder)
    width = max(map(len, texts))
    for key, text in texts.items():
        file = voice.file(key).absolute()
        own = "" if file.is_relative_to(CLIPS) else f"  [{file}]"
        line = (
            json.dumps({"key": key, "text": text, "file": str(file)})
            if as_json
            else printable(f"{key:{width}}  {text}{own}")
        )
        click.echo(line.encode())
