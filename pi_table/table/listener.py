"""When the table listens, and what it asks of its ears. No sound comes here: only spans of time, and opinions."""

from pi_table.games.abilities import Listens
from pi_table.games.inputs import Listening
from pi_table.table.equipment import Equipment
from pi_table.table.flow.play import PlayScreen
from pi_table.table.flow.screen import Screen
from pi_table.table.messages import JudgeTurn, Listen, Outbox
from pi_table.table.people.people import People
from pi_table.table.session import Session
from pi_table.table.settings.settings import Settings


class Listener:
    """Keeps the microphone open only while the screen has use for it, and tells the game when it is."""

    def __init__(self, people: People, settings: Settings, equipment: Equipment, outbox: Outbox) -> None:
        self._people, self._settings, self._equipment, self._outbox = people, settings, equipment, outbox
        self._announced = Listen(on=False)

    def follow(self, screen: Screen, now: int) -> None:
        voices = self._people.voices
        if self._settings.preferences.ears == "off":
            voices.clear()
        wanted = Listen(screen.listens and self._settings.ears != "off", frozenset(voices.values()))
        if wanted != self._announced:
            self._announced = wanted
            self._outbox.announce(wanted)
        if isinstance(screen, PlayScreen) and screen.listens:
            self._serve(screen.session, now)

    def _serve(self, session: Session, now: int) -> None:
        game, people = session.game, self._people
        assert isinstance(game, Listens)
        ears = self._settings.ears if self._equipment.microphone.is_open else "off"
        if game.ears != ears:
            session.feed(Listening(now, ears))
        for turn in session.new_turns_to_hear():
            if voice := people.voices.get(people[turn.seat].id):
                start, end = (session.origin + us for us in turn.span)
                self._outbox.announce(JudgeTurn(voice, turn.turn, turn.calls, (start, end)))
