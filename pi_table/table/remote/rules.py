"""Rules, handicaps and settings from a phone. The evening has them at once, and a game under way as news."""

from collections.abc import Mapping

from msgspec.structs import asdict, replace

from pi_table.games.protocol import HELP_LEVELS, Value
from pi_table.table import choices
from pi_table.table.choices import Choice
from pi_table.table.evening import Evening
from pi_table.table.messages import NewBox
from pi_table.table.notices import Notice, figure
from pi_table.table.requests import Refused, When


class Rules:
    """Each change says when it takes effect, or raises `Refused`."""

    def __init__(self, evening: Evening, under_way: str | None) -> None:
        self._evening, self._under_way = evening, under_way

    def set_help(self, game: str, who: int, level: int) -> When:
        evening = self._evening
        if not (game in evening.boxes and evening.has_help(game) and 0 <= level < HELP_LEVELS):
            raise Refused("not_offered")
        before = evening.preferences
        evening.remember(before.with_help(game, evening.boxes[game].settings, who, level))
        if evening.preferences == before:
            return "now"
        if game == self._under_way:
            evening.news.helped.add(who)  # seated or not, for a game that is yet to be resumed
        if not evening.players.seat_of(who):
            return "now"
        if game == self._under_way:
            return "after_round"
        return self._post_for_a_game(evening.help_item(game, who))

    def set_setting(self, key: str, value: Value) -> When:
        self._evening.choose(**{key: value})
        item = _item(choices.settings(self._evening)[key])
        if key == "robots":
            return self._post_for_a_game(item)
        self._evening.news.post(item)
        return "now"

    def set_rules(self, game: str, values: Mapping[str, Value]) -> When:
        if game not in self._evening.boxes:
            raise Refused("not_offered")
        require_offered(choices.rules(self._evening, game), values)
        return _latest({self._set_rule(game, key, value) for key, value in values.items()})

    def set_house_rules(self, change: NewBox) -> When:
        evening, game = self._evening, change.game
        before, terms = asdict(evening.boxes[game].config), evening.terms(game)
        evening.boxes = {**evening.boxes, game: change.box}
        changed = {key: value for key, value in asdict(change.box.config).items() if value != before[key]}
        items = {key: _house_item(game, key, value) for key, value in changed.items()}
        whens = {self._tell(game, terms, [item for key, item in items.items() if key in terms])}
        return _latest(whens | {self._post_for_a_game(item) for key, item in items.items() if key not in terms})

    def _set_rule(self, game: str, key: str, value: Value) -> When:
        """It is told first, and then any that it implies."""
        evening = self._evening
        before, terms = choices.rules(evening, game), evening.terms(game)
        evening.remember(evening.preferences.with_rules(game, evening.boxes[game].settings, {key: value}))
        after = choices.rules(evening, game)
        changed = (after[each] for each in dict.fromkeys((key, *after)) if after[each] != before[each])
        return self._tell(game, terms, list(map(_item, changed)))

    def _tell(self, game: str, terms_before: Mapping[str, object], items: list[Notice]) -> When:
        if game == self._under_way and (terms := self._evening.terms(game)) != terms_before:
            self._evening.news.amend(items, terms_before, terms)
            return "after_round"
        return self._post_for_a_game(items[0]) if items else "now"

    def _post_for_a_game(self, item: Notice) -> When:
        """For one that hasn't begun."""
        self._evening.news.post(replace(item, later=bool(self._under_way)))
        return "next_game" if self._under_way else "now"


def require_offered(offered: Mapping[str, Choice], values: Mapping[str, Value]) -> None:
    if not all(key in offered and offered[key].option(value) for key, value in values.items()):
        raise Refused("not_offered")


def _latest(whens: set[When]) -> When:
    return "next_game" if "next_game" in whens else "after_round" if "after_round" in whens else "now"


def _item(choice: Choice) -> Notice:
    help = "" if choice.value is False else choice.help  # it tells what a rule does when it is on
    return Notice(choice.label, choice.icon, choice.chosen.label or choice.value, help)


def _house_item(game: str, key: str, value: object) -> Notice:
    label = f"{game}:house.{key}"
    if isinstance(value, bool):
        return Notice(label, "book", value)
    return Notice(label, "book", figure=figure(key, value) if isinstance(value, int) else "")
