"""A setting or a rule as it is offered. The menus make their rows of these, and a phone is given the same."""

from collections.abc import Iterable
from functools import cache
from typing import get_args, get_type_hints

from msgspec import Struct, inspect

from pi_table.games.protocol import Rung, Setting, Value
from pi_table.table.equipment import SpeakerChoice
from pi_table.table.settings.preferences import Offer, Preferences


class Option(Struct, frozen=True):
    """A value that can be chosen."""

    value: Value
    label: str = ""  # the key of a text. With none it is a switch's true or false, or a level
    detail: str = ""  # shown after it as it is, such as a sound card's name
    icon: str = ""
    help: str = ""  # the key of a text


class Choice(Struct, frozen=True):
    """A setting or a rule, as it stands. `label` and `help` are keys of texts."""

    key: str
    label: str
    help: str
    icon: str
    value: Value
    options: tuple[Option, ...]
    stars: int = 0  # how hard it makes the game

    def option(self, value: Value) -> Option | None:
        """To Python true is 1, but not to a stored file."""
        return next((each for each in self.options if each.value == value and type(each.value) is type(value)), None)

    @property
    def chosen(self) -> Option:
        option = self.option(self.value)
        assert option
        return option


@cache
def offers() -> dict[str, Offer]:
    """By their fields of `Preferences`."""
    hints = get_type_hints(Preferences, include_extras=True)
    return {key: note for key, hint in hints.items() for note in get_args(hint) if isinstance(note, Offer)}


def of_setting(key: str, value: Value, speakers: Iterable[SpeakerChoice]) -> Choice:
    offer = offers()[key]
    options = _speakers(speakers) if key == "speaker" else _options(key)
    value = value if any(option.value == value for option in options) else options[0].value  # its card has gone
    return Choice(key, offer.label.format(key=key), offer.help.format(key=key, value=value), offer.icon, value, options)


def of_rule(game: str, setting: Setting, value: Value) -> Choice:
    words = f"{game}:setting.{setting.key}"
    options = tuple(Option(each, "" if isinstance(each, bool) else f"{words}.{each}") for each in setting.values)
    return Choice(setting.key, f"{words}.name", f"{words}.help", setting.icon, value, options, setting.stars)


def of_ladder(game: str, key: str, ladder: Iterable[Rung], rung: Rung | None) -> Choice:
    """A mix of single rules is a value only while it holds."""
    words = f"{game}:setting.{key}"
    options = {
        each.name: Option(each.name, f"{words}.{each.name}", icon=each.icon, help=f"{game}:setting.{each.name}.help")
        for each in ladder
    }
    chosen = options[rung.name] if rung else options.setdefault("own", Option("own", f"{words}.own", icon="star"))
    return Choice(key, f"{words}.name", chosen.help, chosen.icon, chosen.value, tuple(options.values()))


@cache
def _options(key: str) -> tuple[Option, ...]:
    hint = get_type_hints(Preferences, include_extras=True)[key]
    kind = inspect.type_info(hint)
    match kind.types[0] if isinstance(kind, inspect.UnionType) else kind:
        case inspect.BoolType():
            return Option(False), Option(True)
        case inspect.IntType(ge=int(least), le=int(most)):
            return tuple(map(Option, range(least, most + 1)))
        case inspect.LiteralType():
            words = get_args(hint)[0]  # and not the `values` of its kind, which are sorted
            words = get_args(words)[0] if isinstance(kind, inspect.UnionType) else words
            return tuple(Option(each, offers()[key].values.format(key=key, value=each)) for each in get_args(words))
    raise TypeError(f"the setting {key!r} must be a bool, a Literal, or an int with Meta(ge=..., le=...)")


def _speakers(speakers: Iterable[SpeakerChoice]) -> tuple[Option, ...]:
    cards = {each.card: Option(each.card, f"speaker.{each.kind}", each.name[:32]) for each in speakers}
    return Option("", "speaker.auto"), *(cards[card] for card in sorted(cards))
