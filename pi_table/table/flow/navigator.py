"""The way from screen to screen. `Navigator.follow` is the whole of it.

attract → join → (who) → games → rules → offer → (practice) → (calls) → briefing → youngest → play → over
"""

from functools import partial
from random import Random

from msgspec.structs import replace

from pi_table.games.inputs import SECOND, Button, Crowning, Quit, Vacating, Void
from pi_table.games.protocol import Game, Setup
from pi_table.table.buttons import selftest
from pi_table.table.buttons.buttons import Buttons
from pi_table.table.buttons.selftest import Result
from pi_table.table.evening import Evening
from pi_table.table.flow import commands as do
from pi_table.table.flow.calls import CallsScreen
from pi_table.table.flow.fault import FaultScreen, HaltScreen, UnpluggedScreen
from pi_table.table.flow.guided_test import TestScreen
from pi_table.table.flow.learning import LearnScreen
from pi_table.table.flow.lobby import GamesScreen, OfferScreen, ResumeScreen, RobotsScreen, RulesScreen
from pi_table.table.flow.menus import MenuScreen, OffScreen, QuitScreen, SeatsScreen, SettingsScreen
from pi_table.table.flow.people import NewsScreen, PhoneOffScreen, PhoneScreen, WhoScreen, identify
from pi_table.table.flow.picking import CrowningScreen, HandicapsScreen, HelpScreen, LeavingScreen, MarkingScreen
from pi_table.table.flow.play import PlayScreen, PracticeScreen
from pi_table.table.flow.rows import DialScreen, ListScreen
from pi_table.table.flow.screens import (
    AsleepScreen,
    AttractScreen,
    BriefingScreen,
    Detour,
    JoinScreen,
    NoticeScreen,
    OverScreen,
    Screen,
    YoungestScreen,
)
from pi_table.table.flow.standings import AwardsScreen, EndingScreen, SameEveningScreen, StandingsScreen
from pi_table.table.messages import ConsoleWanted, PowerOff, SelfTestProgress
from pi_table.table.people.players import PERSON, ROBOT, Player
from pi_table.table.record import Replay
from pi_table.table.scoring.awards import honours
from pi_table.table.session import Session
from pi_table.table.timeline import Timeline

NIGHT_US = 6 * 3600 * SECOND  # a sleep this long ends the evening
TV_LINES = 720


class Navigator:
    """Knows which screen is up, and where each command leads from there."""

    def __init__(self, evening: Evening, buttons: Buttons, timeline: Timeline, rng: Random) -> None:
        self._evening = evening
        self._players = evening.players
        self._buttons = buttons
        self._controllers = buttons.controllers
        self._timeline = timeline
        self._rng = rng
        self.screen: Screen = AttractScreen()
        self.screen.enter(timeline.now)

    def follow(self, command: do.Command) -> None:
        """On this screen, that command leads here. Raises `ValueError` for one that the screen doesn't offer."""
        screen, evening, players, show = self.screen, self._evening, self._players, self.show
        now, controllers = self._timeline.now, self._controllers
        match screen, command:
            # Joining
            case AttractScreen() | JoinScreen(), do.Slap(seat):
                players.sit_or_leave(seat, PERSON)
                show(JoinScreen(players, seat))
            case AttractScreen(), do.GoOn():
                show(JoinScreen(players))
            case JoinScreen(), do.GoOn():
                self._close_joining()
            case JoinScreen(), do.TimeOut():
                show(AttractScreen())
            case WhoScreen() as who, do.Slap(seat):
                if seat in players.people:
                    who.slapped = seat
                    identify(evening, who, seat, who.following(seat))
            case WhoScreen(back_to), do.GoOn():
                show(back_to)
            case ResumeScreen(replay), do.GoOn():
                self._resume(replay)
            case ResumeScreen(replay), do.Leave():
                evening.on_line(replay.name, Quit(replay.us), [])
                show(JoinScreen(players))

            # Choosing a game
            case GamesScreen(), do.PickGame(game):
                evening.choose(game=game)
                show(RulesScreen(evening, game) if evening.boxes[game].settings else self._offer_or_briefing(game))
            case GamesScreen(), do.OpenRobots():
                show(RobotsScreen(evening))
            case GamesScreen(), do.Back():
                show(JoinScreen(players))
            case RobotsScreen(), do.StepSeat(seat):
                players.sit_or_leave(seat, ROBOT)
            case RobotsScreen(), do.Back():
                show(GamesScreen(evening) if len(players) > 1 else JoinScreen(players))
            case RulesScreen() | DialScreen(), do.SetRules(game, values):
                evening.remember(evening.preferences.with_rules(game, evening.boxes[game].settings, values))
            case RulesScreen(game=game), do.OpenHandicaps():
                show(HandicapsScreen(RulesScreen(evening, game), evening, game))
            case RulesScreen(game=game), do.GoOn():
                show(self._offer_or_briefing(game))
            case RulesScreen(), do.Back():
                show(GamesScreen(evening))

            # Help for a player
            case MenuScreen(PlayScreen(session) as play), do.OpenHandicaps():
                show(HandicapsScreen(play, evening, session.name))
            case HandicapsScreen() | MarkingScreen() as picking, do.Slap(seat):
                picking.step(seat)
            case HandicapsScreen(PlayScreen(session) as play, changed=changed), do.GoOn():
                for seat in changed:
                    self._tell_handicap(session, seat)
                show(play)
            case HandicapsScreen(back_to), do.GoOn():
                show(back_to)
            case PlayScreen(session) as play, do.OfferHelp(seat):
                show(HelpScreen(play, session, seat))
            case HelpScreen(back_to, session, seat), do.GoOn():
                evening.strugglers.asked(seat, declined=False)
                evening.step_help(session.name, seat)
                self._tell_handicap(session, seat)
                show(back_to)
            case HelpScreen(back_to, seat=seat), do.Back():
                evening.strugglers.asked(seat, declined=True)
                show(back_to)

            # Learning it, and playing it
            case OfferScreen(game, offered), do.Teach(topics):
                evening.note_offered(game, offered)
                show(self._practice_or_briefing(game, evening.setup(game, teach=topics)))
            case PracticeScreen(session, setup), do.GameOver():
                show(self._calls_or_briefing(session.name, setup))
            case BriefingScreen(game, setup), do.GoOn():
                self._choose_first(game, setup)
            case YoungestScreen(game, setup), do.Slap(seat) if seat in players.people:
                self.begin(game, replace(setup, first=seat))
            case (BriefingScreen(), do.Slap()) | (YoungestScreen(), do.Slap() | do.GoOn()):
                pass
            case PlayScreen(session), do.GameOver():
                self._crown(session.name, session.game)
            case OverScreen(game), do.GoOn():
                self._choose_first(game, evening.setup(game))
            case OverScreen(), do.Slap():
                show(JoinScreen(players))

            # Teaching the table one's calls
            case MenuScreen(PlayScreen(session) as play), do.OpenCalls():
                show(CallsScreen(play, evening, session.name))
            case CallsScreen() as calls, do.Slap(seat):
                calls.begin(seat, now)
            case CallsScreen(seat=int()) as calls, do.GoOn():
                calls.stop(now)
            case CallsScreen(back_to), do.GoOn():
                show(back_to)

            # The evening
            case GamesScreen() | SettingsScreen() | MenuScreen(), do.OpenStandings():
                show(StandingsScreen(screen.back_to if isinstance(screen, Detour) else screen))
            case StandingsScreen(game_waits=False), do.Slap():
                show(EndingScreen(screen))
            case StandingsScreen(back_to), do.Slap() | do.GoOn():
                show(back_to)
            case EndingScreen(), do.GoOn():
                self._present(AwardsScreen(honours(evening.scores, evening.boxes), evening.scores.leaders))
            case AwardsScreen() as awards, do.GoOn():
                self._present(awards.following())
            case AwardsScreen(), do.Slap():
                pass
            case SameEveningScreen(), do.GoOn():
                evening.may_be_old = False
                show(GamesScreen(evening))
            case SameEveningScreen(), do.Leave():
                evening.forget_standings()
                show(GamesScreen(evening))

            # The menu. Its pattern holds the screen that it was opened on
            case PlayScreen() | PracticeScreen() | BriefingScreen() | YoungestScreen() | TestScreen(), do.OpenMenu():
                show(MenuScreen(screen, evening))
            case MenuScreen(BriefingScreen() | YoungestScreen()), do.Leave():
                show(JoinScreen(players))
            case MenuScreen(PracticeScreen(session, setup)), do.Leave():
                show(self._calls_or_briefing(session.name, setup))
            case MenuScreen(PlayScreen(session) as play) | HaltScreen(PlayScreen(session) as play), do.UndoRound():
                show(play)
                session.feed(Void(now))
            case MenuScreen(PlayScreen() as play), do.OpenSeats():
                show(SeatsScreen(play))
            case MenuScreen(PlayScreen(session)) | HaltScreen(session=session), do.Leave():
                show(QuitScreen(screen, session))
            case SeatsScreen() as seats, do.StepSeat(seat):
                seats.step(seat)
            case SeatsScreen(back_to, session=session, changes=changes), do.GoOn():
                for seat, player in changes.items():
                    session.change_player(seat, player)
                    # The game may still have the handicap of somebody else who has had the seat.
                    if not player.robot and (evening.help_level(session.name, seat) or evening.roster.people):
                        self._tell_handicap(session, seat)
                self._go_on_with(session, self._who_or(back_to) if PERSON in changes.values() else back_to)
            case MenuScreen(PlayScreen(session) as play), do.OpenLeaving():
                show(LeavingScreen(play, session))
            case LeavingScreen(session=session, marked=marked, seats=seats), do.GoOn() if len(marked) == len(seats):
                self._quit(session)
                players.clear()
            case LeavingScreen(back_to, session, marked), do.GoOn():
                for seat in sorted(marked):
                    session.let_go(seat)
                self._go_on_with(session, back_to)
            case MenuScreen(PlayScreen(session) as play), do.OpenCrowning():
                show(CrowningScreen(play, session))
            case CrowningScreen(back_to, session, marked), do.GoOn():
                if marked:
                    session.feed(Crowning(session.paused_at, tuple(sorted(marked))))
                self._go_on_with(session, back_to)
            case QuitScreen(session=session), do.GoOn():
                self._quit(session)

            # A button that can't be played
            case PlayScreen(session) as play, do.TellFault(button) as told:
                del session.voids[button]
                show(FaultScreen(play, told, controllers))
            case PlayScreen(session) as play, do.TellUnplugged(button):
                del session.voids[button]
                show(UnpluggedScreen(play, button, controllers))
            case HaltScreen(back_to, session=session), do.HandOver(seat):
                session.change_player(seat, ROBOT)
                show(back_to)
            case HaltScreen(back_to, session=session), do.Vacate(seat, to):
                if to and seat not in players.named:
                    evening.remember(evening.preferences.with_swapped(seat, to))
                session.feed(Vacating(session.paused_at, seat, to))
                self._go_on_with(session, back_to)

            # Learning the controllers' keys
            case LearnScreen(), do.Learn():
                show(screen)
            case AsleepScreen(back_to) | HaltScreen(back_to), do.Learn():
                self._learn(back_to)
            case _, do.Learn():
                self._learn(screen)
            case LearnScreen() as learning, do.Assign(device, key):
                controllers.learn(device, {key: learning.asked})
                learning.move_on(now)
            case _, do.Assign(device, key):
                controllers.learn(device, {key: Button.CENTRE})
            case LearnScreen(back_to, is_last=True, stands_up=stands_up), do.GoOn():
                if stands_up and controllers.keyed:
                    evening.choose(upright=True)
                controllers.end_learning(keep=True)
                show(back_to)
            case LearnScreen() as learning, do.GoOn():
                learning.move_on(now)
            case LearnScreen() as learning, do.Slap(seat) if Button.of(seat) in controllers.keyed:
                learning.taken = seat
            case LearnScreen(back_to), do.Slap() | do.TimeOut():  # that slap was on a wired button
                show(back_to)

            # Phones
            case SettingsScreen(back_to), do.OpenPhone():
                if not evening.page.url:
                    evening.switch_page(True)
                show(PhoneScreen(back_to, evening))
            case PhoneScreen(), do.Slap():
                show(PhoneOffScreen(screen))
            case PhoneOffScreen(PhoneScreen(back_to)), do.GoOn():
                evening.switch_page(False)
                show(back_to)
            case PlayScreen() as play, do.TellNews():
                self._tell_news(play)
            case NewsScreen(back_to, [_, *others]), do.GoOn() if others:
                show(NewsScreen(back_to, others))
            case PhoneScreen(back_to) | NewsScreen(back_to), do.GoOn():
                show(back_to)
            case NewsScreen(), do.Slap():
                pass

            # Settings, and the guided test
            case _, do.OpenMenu() | do.OpenSettings():
                show(SettingsScreen(screen, evening, bool(controllers.plugged or controllers.layout.learned)))
            case Detour(back_to), do.OpenDial(closes_menu=True) if isinstance(screen, ListScreen):
                show(DialScreen(back_to, screen))
            case ListScreen() as menu, do.OpenDial():
                show(DialScreen(menu, menu))
            case SettingsScreen(back_to), do.Prefer("language", language):
                evening.choose(language=language)
                show(back_to)
            case _, do.Prefer(key, value):
                evening.choose(**{key: value})
            case SettingsScreen(), do.SwitchOff():
                show(OffScreen(screen, evening.has_console))
            case OffScreen(), do.GoOn():
                evening.announce(PowerOff())
            case OffScreen(), do.ShowConsole():
                evening.announce(ConsoleWanted())
            case _, do.StartTest(stages):
                show(test := TestScreen(screen, selftest.steps(stages)))
                evening.announce(SelfTestProgress(None, test.step))
            case TestScreen(step=step) as test, do.Answer(button) if step:
                polled = controllers.is_polled(button)
                self._note(
                    test, Result(step, button, 0 if polled else self._buttons.contacts[button].bounce_us, polled)
                )
            case TestScreen(step=step) as test, do.TimeOut() if step:
                self._note(test, Result(step, pressed=None))
            case (TestScreen(back_to), do.Answer()) | (MenuScreen(TestScreen(back_to)), do.Leave()):
                evening.announce(SelfTestProgress(None, None))
                show(back_to)

            # Interruptions
            case _, do.Tell(message):
                show(NoticeScreen(screen, message))
            case _, do.FallAsleep():
                show(AsleepScreen(screen))
            case AsleepScreen(back_to), do.Slap() | do.GoOn() if now - screen.since >= NIGHT_US:
                self._wake_to_a_new_day(back_to)
            case AsleepScreen(back_to) | NoticeScreen(back_to), do.Slap() | do.GoOn():
                show(back_to)
            case Detour(back_to), do.Back():
                show(back_to)

            case _:
                raise ValueError(f"the screen {screen.name} doesn't offer {command}")

    def show(self, screen: Screen) -> None:
        self.screen.leave(self._timeline.now)
        self.screen = screen
        screen.enter(self._timeline.now)

    def begin(self, name: str, setup: Setup) -> None:
        self.play(name, self._evening.deal(name, setup, self._rng))

    def play(self, name: str, game: Game, us: int = 0) -> Session:
        session = Session(name, game, self._players, self._rng, partial(self._evening.on_line, name), us)
        self.show(PlayScreen(session, self._evening))
        return session

    def take_up(self, replay: Replay) -> None:
        """After a power cut: a game that was cut short, or one whose winner was never shown."""
        if replay.ended:
            self._seat(replay)
            self._crown(replay.name, replay.game)
        else:
            self.show(ResumeScreen(replay))

    def _tell_news(self, play: PlayScreen) -> None:
        evening, session = self._evening, play.session
        self.show(NewsScreen(play, evening.untold(session.name)))
        session.amend(evening.news.amendments)
        for seat in evening.newly_helped:
            self._tell_handicap(session, seat)
        evening.news.clear()

    def _who_or(self, following: Screen) -> Screen:
        is_open = self._evening.roster.people and self._players.people
        return WhoScreen(following, self._evening) if is_open else following

    def _resume(self, replay: Replay) -> None:
        self._seat(replay)
        self.play(replay.name, replay.game, replay.us).inputs_lost(self._timeline.now, until=self._timeline.now)

    def _seat(self, replay: Replay) -> None:
        self._evening.may_be_old = False
        for seat in replay.game.seats:
            person = replay.named.get(seat)
            self._players.sit(
                seat, Player(seat in replay.robots, person if person in self._evening.roster.people else None)
            )

    def _crown(self, name: str, game: Game) -> None:
        self._evening.tally.end()
        self._players.keep_only(game.seats)
        self.show(OverScreen(name, game.winners))

    def _go_on_with(self, session: Session, play: Screen) -> None:
        """What was done in the menu may have ended the game."""
        if session.game.winners:
            self._crown(session.name, session.game)
        else:
            self.show(play)

    def _quit(self, session: Session) -> None:
        session.feed(Quit(session.paused_at))
        self._players.keep_only(session.game.seats)
        self.show(JoinScreen(self._players))

    def _tell_handicap(self, session: Session, seat: int) -> None:
        session.change_handicap(seat, self._evening.handicap(session.name, seat))

    def _present(self, awards: AwardsScreen | None) -> None:
        """The evening is over once there is nothing more to present."""
        if awards and (awards.honours or awards.champions):
            self.show(awards)
        else:
            self._evening.begin_anew()
            self.show(AttractScreen())

    def _learn(self, back_to: Screen) -> None:
        evening, is_first = self._evening, not self._controllers.layout.learned
        on_a_tv = is_first and evening.preferences.upright is None and evening.display.size[1] >= TV_LINES
        self.show(LearnScreen(back_to, self._controllers, stands_up=on_a_tv))

    def _wake_to_a_new_day(self, back_to: Screen) -> None:
        if back_to.game_waits:
            self._evening.forget_standings()
            self.show(back_to)
        else:
            self._evening.begin_anew()
            self.show(AttractScreen())

    def _close_joining(self) -> None:
        """A person whose button is faulty can't play, and somebody alone is first given a robot."""
        players, faulty = (
            self._players,
            {button.seat for button in (*self._buttons.faults, *self._controllers.unplugged)},
        )
        players.keep_only(players.robots | (players.people - faulty))
        if len(players) == 1:
            players.sit_opposite(min(players), ROBOT)
            self.show(JoinScreen(players))
        elif players:
            self.show(self._who_or(SameEveningScreen() if self._evening.may_be_old else GamesScreen(self._evening)))

    def _offer_or_briefing(self, game: str) -> Screen:
        topics = self._evening.untaught(game)
        return OfferScreen(game, topics) if topics else self._calls_or_briefing(game, self._evening.setup(game))

    def _practice_or_briefing(self, game: str, setup: Setup) -> Screen:
        if setup.teach and (practice := self._evening.boxes[game].practice(setup)):
            return PracticeScreen(Session(game, practice, self._players, self._rng), setup)
        return self._calls_or_briefing(game, setup)

    def _calls_or_briefing(self, game: str, setup: Setup) -> Screen:
        briefing, unheard = BriefingScreen(game, setup), self._players.unheard
        return CallsScreen(briefing, self._evening, game) if unheard and self._evening.learns_calls(game) else briefing

    def _choose_first(self, game: str, setup: Setup) -> None:
        people = self._players.people
        if len(people) > 1:
            self.show(YoungestScreen(game, setup))
        else:
            self.begin(game, replace(setup, first=min(people, default=setup.first)))

    def _note(self, test: TestScreen, result: Result) -> None:
        test.note(result, self._timeline.now)
        self._evening.announce(SelfTestProgress(result, test.step))
