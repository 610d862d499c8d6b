"""The lists that open when the centre is held."""

from dataclasses import dataclass

from pi_table.games.abilities import ChangesHandicaps, IsToldItsWinners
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
from pi_table.table.flow.rows import BACK, ListScreen, Row, beside, preferring
from pi_table.table.flow.screens import Detour, Screen
from pi_table.table.players import PERSON, ROBOT, Player
from pi_table.table.preferences import EARS, LANGUAGES, LEVELS, VOICES
from pi_table.table.session import Session


def _volume_row(evening: Evening) -> Row:
    volume = evening.preferences.volume
    turns = preferring("volume", volume, range(LEVELS + 1))
    return Row("row.volume", "speaker", OpenDial(closes_menu=True), volume, turns=turns)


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
        self._seated = {seat: session.players[seat] for seat in session.game.seats}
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
    """Sound, language, the evening, lights, the screen, the guided test and switching off."""

    def __init__(self, back_to: Screen, evening: Evening, has_controllers: bool = False) -> None:
        super().__init__(back_to)
        self.evening = evening
        self._has_controllers = has_controllers
        self._offers_speakers = len(evening.speakers) > 1  # settled now, so that no row moves under the cursor
        self._offers_ears = evening.microphone.is_there

    def rows(self) -> list[Row]:
        chosen = self.evening.preferences
        _, next_language = beside(self.evening.language, LANGUAGES)
        voices = preferring("voice", chosen.voice, VOICES)
        brightnesses = preferring("brightness", chosen.brightness, range(1, LEVELS + 1))
        return [
            BACK,
            _volume_row(self.evening),
            Row("row.language", "globe", Prefer("language", next_language), "language"),
            *[TONIGHT] * bool(self.evening.scores.seats),
            Row("row.voice", "bubble", OpenDial(), f"setting.voice.{chosen.voice}", "help.voice", turns=voices),
            *([self._ears_row()] if self._offers_ears else []),
            *([self._speaker_row()] if self._offers_speakers else []),
            Row("row.brightness", "bulb", OpenDial(), chosen.brightness, turns=brightnesses),
            *([] if self.evening.display.fixed else [self._screen_row()]),
            Row("row.calm", "calm", Prefer("calm", not chosen.calm), chosen.calm, "help.calm"),
            *([Row("usb:row.learn", "usb/pad", Learn(), help="usb:help.learn")] if self._has_controllers else []),
            Row("row.test", "tick", StartTest(), help="help.test"),
            Row("row.off", "power", SwitchOff(), help="help.or_console" if self.evening.has_console else ""),
        ]

    def _ears_row(self) -> Row:
        ears = self.evening.preferences.ears
        turns = preferring("ears", ears, EARS)
        return Row("row.ears", "microphone", OpenDial(), f"setting.ears.{ears}", f"help.ears.{ears}", turns=turns)

    def _screen_row(self) -> Row:
        upright = self.evening.upright
        return Row("row.upright", "tv", Prefer("upright", not upright), upright, "help.upright")

    def _speaker_row(self) -> Row:
        speakers = {speaker.card: speaker for speaker in sorted(self.evening.speakers, key=lambda each: each.card)}
        cards, chosen = ["", *speakers], speakers.get(self.evening.preferences.speaker)
        turns = preferring("speaker", chosen.card if chosen else "", cards)
        value, help = (f"speaker.{chosen.kind}", "help.speaker") if chosen else ("speaker.auto", "help.speaker_auto")
        detail = chosen.name[:32] if chosen else ""
        return Row("row.speaker", "speaker", OpenDial(), value, help, detail=detail, tries_sound=True, turns=turns)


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
