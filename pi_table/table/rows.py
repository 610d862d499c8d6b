"""The rows of the menus that change a choice."""

from functools import partial

from pi_table.games.inputs import SEATS
from pi_table.games.protocol import Setting
from pi_table.table.evening import Evening
from pi_table.table.preferences import LANGUAGES, LEVELS
from pi_table.table.screens import Action, Row


def back(act: Action) -> Row:
    return Row("row.back", "back", act)


def rules(evening: Evening, game: str) -> list[Row]:
    return [_setting(evening, game, setting) for setting in evening.boxes[game].settings if not setting.per_seat]


def handicaps(evening: Evening, game: str) -> list[Row]:
    settings = [setting for setting in evening.boxes[game].settings if setting.per_seat]
    return [_setting(evening, game, setting, seat) for seat in sorted(evening.people) for setting in settings]


def anybody_helped(evening: Evening, game: str) -> bool:
    settings = [setting for setting in evening.boxes[game].settings if setting.per_seat]
    return any(
        evening.preferences.value(game, each, seat) != each.values[0] for each in settings for seat in evening.people
    )


def _setting(evening: Evening, game: str, setting: Setting, seat: int = 0) -> Row:
    words, value = f"{game}:setting.{setting.key}", evening.preferences.value(game, setting, seat)
    return Row(
        f"{words}.name",
        setting.icon,
        lambda: evening.remember(evening.preferences.stepped(game, setting, seat)),
        value if isinstance(value, bool) else f"{words}.{value}",
        f"{words}.help",
        seat,
        setting.stars,
    )


def robots(evening: Evening) -> list[Row]:
    def toggle(seat: int) -> None:
        if not evening.players.pop(seat, False):
            evening.players[seat] = True

    return [
        Row(
            f"seat.{seat}",
            "",
            partial(toggle, seat),
            f"player.{'robot' if seat in evening.robots else 'empty'}",
            seat=seat,
        )
        for seat in SEATS
        if seat not in evening.people
    ]


def seats(wanted: dict[int, str], dealt: tuple[int, ...]) -> list[Row]:
    def step(seat: int) -> None:
        after_robot = "person" if seat in dealt else "empty"
        wanted[seat] = {"empty": "person", "person": "robot", "robot": after_robot}[wanted[seat]]

    return [
        Row(f"seat.{seat}", "", partial(step, seat), f"player.{player}", f"help.seat.{player}", seat)
        for seat, player in sorted(wanted.items())
    ]


def comfort(evening: Evening) -> list[Row]:
    preferences, choose = evening.preferences, evening.choose
    other_language = LANGUAGES[(LANGUAGES.index(evening.language) + 1) % len(LANGUAGES)]
    return [
        Row("row.language", "globe", partial(choose, language=other_language), "language"),
        Row(
            "row.volume", "speaker", partial(choose, volume=(preferences.volume + 1) % (LEVELS + 1)), preferences.volume
        ),
        Row(
            "row.brightness",
            "bulb",
            partial(choose, brightness=preferences.brightness % LEVELS + 1),
            preferences.brightness,
        ),
        Row("row.calm", "calm", partial(choose, calm=not preferences.calm), preferences.calm, "help.calm"),
    ]
