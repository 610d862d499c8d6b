"""`pi-table voice`."""

import json

import click

from pi_table.app.config import LoadedConfig
from pi_table.app.config.spelling import respelt
from pi_table.app.outputs.voice import Voice
from pi_table.devices.speaker import silent_mixer
from pi_table.storage.files import printable
from pi_table.table.settings.preferences import LANGUAGES, Language
from pi_table.views.kit.script import CLIPS, clip_texts


def tell(loaded: LoadedConfig, typed: str | None, as_json: bool) -> None:
    language = loaded.config.table.language if typed is None else respelt(typed, Language)
    if language not in LANGUAGES:
        raise click.BadParameter(f"{typed!r} is not one of {', '.join(LANGUAGES)}.", param_hint="--language")
    voice, texts = Voice(language, loaded.recordings), clip_texts(language)
    if voice.has_recordings:
        with silent_mixer():
            voice.check_recordings()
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
