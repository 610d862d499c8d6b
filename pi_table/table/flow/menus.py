"""The lists that open when the centre is held."""

from dataclasses import dataclass

from msgspec.structs import replace

from pi_table.games.abilities import ChangesHandicaps, IsToldItsWinners
from pi_table.table import choices
from pi_table.table.choices import Choice
from pi_table.table.evening import Evening
from pi_table.table.flow.commands import (
    Back,
    GoOn,
    Learn,
    Leave,
    OpenCalls,
    OpenCrowning,
    OpenDial,
    OpenHandicaps,
    OpenLeaving,
    OpenPhone,
    OpenSeats,
    OpenSettings,
    Prefer,
    ShowConsole,
    StartTest,
    StepSeat,
    SwitchOff,
    UndoRound,
)
from pi_table.table.flow.guided_test import TestScreen
from pi_table.table.flow.lobby import TONIGHT
from pi_table.table.flow.play import PlayScreen, PracticeScreen
from pi_table.table.flow.rows import BACK, ListScreen, Row, choice_row
from pi_table.table.flow.screens import Detour, Screen
from pi_table.table.people.players import PERSON, ROBOT, Player
from pi_table.table.session import Session


def _volume_row(evening: Evening) -> Row:
    return replace(choice_row(choices.settings(evening)["volume"], Prefer), command=OpenDial(closes_menu=True))


@dataclass
class MenuScreen(Detour, ListScreen):
    """A pause: carry on, leave what was going on, or change the settings."""

    evening: Evening

    def __post_init__(self) -> None:
        play = self.back_to  # settled now, so that no row moves under the cursor
        self._may_teach = isinstance(play, PlayScreen) and play.listens and self.evening.learns_calls(play.session.name)

    def rows(self) -> list[Row]:
        last = [Row("row.settings", "gear", OpenSettings()), _volume_row(self.evening)]
        return [Row("row.carry_on", "play", Back()), *self._own_rows(), *last]

    def _own_rows(self) -> list[Row]:
        match self.back_to:
            case PlayScreen(session):
                game, has_people = session.game, bool(session.players.people)
                may_help = has_people and isinstance(game, ChangesHandicaps)
                return [
                    *[Row("row.crown", "crown", OpenCrowning())] * isinstance(game, IsToldItsWinners),
                    *[Row("row.void", "back", UndoRound(), help="help.void")] * session.voidable,
                    *[Row("row.handicaps", "child", OpenHandicaps(), help="help.handicaps")] * may_help,
                    *[Row("row.calls", "microphone", OpenCalls(), help="help.calls")] * self._may_teach,
                    *[Row("row.leaving", "door", OpenLeaving(), help="help.leaving")] * has_people,
                    Row("row.seats", "people", OpenSeats(), help="help.seats"),
                    TONIGHT,
                    Row("row.quit", "cross", Leave()),
                ]
            case PracticeScreen():
                return [Row("row.skip_practice", "cross", Leave())]
            case TestScreen():
                return [Row("row.stop_test", "cross", Leave())]
        return [Row("row.start_over", "people", Leave(), help="help.back_to_join")]


class SeatsScreen(Detour, ListScreen):
    """Who leaves or joins the game? Nothing changes until it is done, since dealing somebody in can't be undone."""

    def __init__(self, play: PlayScreen) -> None:
        super().__init__(back_to=play)
        self.session = session = play.session
        self._seated = {seat: Player(session.players[seat].robot) for seat in session.game.seats}
        self._wanted: dict[int, Player | None] = {**self._seated, **dict.fromkeys(session.open_seats)}

    @property
    def changes(self) -> dict[int, Player]:
        return {seat: player for seat, player in self._wanted.items() if player and player != self._seated.get(seat)}

    def step(self, seat: int) -> None:
        after_robot = PERSON if seat in self._seated else None  # a seat that is in the game can't be left empty
        self._wanted[seat] = {None: PERSON, PERSON: ROBOT, ROBOT: after_robot}[self._wanted[seat]]

    def rows(self) -> list[Row]:
        return [Row("row.done", "tick", GoOn()), *map(self._row, sorted(self._wanted))]

    def _row(self, seat: int) -> Row:
        who = {None: "empty", PERSON: "person", ROBOT: "robot"}[self._wanted[seat]]
        return Row(f"seat.{seat}", "", StepSeat(seat), f"player.{who}", f"help.seat.{who}", seat)


class SettingsScreen(Detour, ListScreen):
    """Sound, language, the evening, lights, the screen, the page for phones, the guided test and switching off."""

    def __init__(self, back_to: Screen, evening: Evening, has_controllers: bool = False) -> None:
        super().__init__(back_to)
        self.evening = evening
        self._has_controllers = has_controllers
        # Settled now, so that no row moves under the cursor.
        self._offered = set(choices.offered_settings(evening))
        self._has_standings = bool(evening.scores.players)

    def rows(self) -> list[Row]:
        evening, every = self.evening, choices.settings(self.evening)
        rows = {key: choice_row(choice, Prefer) for key, choice in every.items()} | {
            "speaker": _speaker_row(every["speaker"])
        }
        page_is_on = evening.wants_page or bool(evening.page.url)
        return [
            BACK,
            _volume_row(evening),
            replace(rows["language"], value="language"),
            *[TONIGHT] * self._has_standings,
            *(
                rows[key]
                for key in ("voice", "ears", "speaker", "brightness", "upright", "calm")
                if key in self._offered
            ),
            Row("row.phone", "phone", OpenPhone(), "row.helped" if page_is_on else "row.unhelped", "help.phone"),
            *([Row("usb:row.learn", "usb/pad", Learn(), help="usb:help.learn")] if self._has_controllers else []),
            Row("row.test", "tick", StartTest(), help="help.test"),
            Row("row.off", "power", SwitchOff(), help="help.or_console" if evening.has_console else ""),
        ]


def _speaker_row(speaker: Choice) -> Row:
    help = "help.speaker" if speaker.value else "help.speaker_auto"
    return replace(
        choice_row(speaker, Prefer, has_dial=True), help=help, detail=speaker.chosen.detail, tries_sound=True
    )


@dataclass
class QuitScreen(Detour, ListScreen):
    """Really end the game?"""

    session: Session

    def rows(self) -> list[Row]:
        return [BACK, Row("row.really_quit", "cross", GoOn())]


@dataclass
class OffScreen(Detour, ListScreen):
    """Really switch off?"""

    has_console: bool

    def rows(self) -> list[Row]:
        console = [Row("row.console", "gear", ShowConsole(), help="help.console")] if self.has_console else []
        return [BACK, Row("row.really_off", "power", GoOn(), help="help.off"), *console]
