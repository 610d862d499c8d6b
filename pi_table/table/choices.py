"""All that can be chosen. The menus make their rows of these, and a phone is offered the same."""

from collections.abc import Iterable

from msgspec import Struct

from pi_table.games.protocol import STRENGTHS, Setting, Value
from pi_table.table.evening import Evening
from pi_table.table.settings.preferences import EARS, LANGUAGES, LEVELS, VOICES


class Option(Struct, frozen=True):
    """A value that can be chosen."""

    value: Value
    label: str = ""  # the key of a text. With none it is a switch's true or false, or a level
    detail: str = ""  # shown after it as it is, such as a sound card's name


class Choice(Struct, frozen=True):
    """A setting or a rule, as it stands. `label` and `help` are keys of texts."""

    key: str
    label: str
    help: str
    icon: str
    value: Value
    options: tuple[Option, ...]
    stars: int = 0  # how hard it makes the game. "row.expert" switches all that have stars

    def option(self, value: Value) -> Option | None:
        """To Python true is 1, but not to a stored file."""
        return next((each for each in self.options if each.value == value and type(each.value) is type(value)), None)

    @property
    def chosen(self) -> Option:
        option = self.option(self.value)
        assert option
        return option


def _options(values: Iterable[Value], words: str = "") -> tuple[Option, ...]:
    return tuple(Option(each, f"{words}.{each}" if words and not isinstance(each, bool) else "") for each in values)


def settings(evening: Evening) -> dict[str, Choice]:
    """By their fields of `Preferences`, whether or not this table has the part."""
    chosen, switch = evening.preferences, _options((False, True))
    every = (
        Choice("volume", "row.volume", "", "speaker", chosen.volume, _options(range(LEVELS + 1))),
        Choice("language", "row.language", "", "globe", evening.language, _options(LANGUAGES, "languages")),
        Choice("voice", "row.voice", "help.voice", "bubble", chosen.voice, _options(VOICES, "setting.voice")),
        Choice(
            "ears", "row.ears", f"help.ears.{chosen.ears}", "microphone", chosen.ears, _options(EARS, "setting.ears")
        ),
        _speaker(evening),
        Choice("brightness", "row.brightness", "", "bulb", chosen.brightness, _options(range(1, LEVELS + 1))),
        Choice("upright", "row.upright", "help.upright", "tv", evening.upright, switch),
        Choice("calm", "row.calm", "help.calm", "calm", chosen.calm, switch),
        Choice("robots", "row.strength", "help.strength", "robot", chosen.robots, _options(STRENGTHS, "player")),
    )
    return {choice.key: choice for choice in every}


def offered_settings(evening: Evening) -> dict[str, Choice]:
    """A part that is absent has no setting."""
    has = {
        "ears": evening.microphone.is_there,
        "speaker": len(evening.speakers) > 1,
        "upright": not evening.display.fixed,
    }
    return {key: choice for key, choice in settings(evening).items() if has.get(key, True)}


def _speaker(evening: Evening) -> Choice:
    speakers = sorted(evening.speakers, key=lambda each: each.card)
    cards = {each.card: Option(each.card, f"speaker.{each.kind}", each.name[:32]) for each in speakers}
    card = evening.preferences.speaker if evening.preferences.speaker in cards else ""
    return Choice("speaker", "row.speaker", "", "speaker", card, (Option("", "speaker.auto"), *cards.values()))


def rules(evening: Evening, game: str) -> dict[str, Choice]:
    return {each.key: _rule(evening, game, each) for each in evening.boxes[game].settings if not each.per_seat}


def _rule(evening: Evening, game: str, setting: Setting) -> Choice:
    words, value = f"{game}:setting.{setting.key}", evening.preferences.value(game, setting)
    options = _options(setting.values, words)
    return Choice(setting.key, f"{words}.name", f"{words}.help", setting.icon, value, options, setting.stars)
