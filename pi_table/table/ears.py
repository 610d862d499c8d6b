"""When the table listens, and what it asks of its ears. No sound comes here: only spans of time, and opinions."""

from pi_table.games.abilities import Listens
from pi_table.games.inputs import Listening
from pi_table.table.evening import Evening
from pi_table.table.flow.play import PlayScreen
from pi_table.table.flow.screens import Screen
from pi_table.table.messages import JudgeTurn, Listen
from pi_table.table.session import Session


class Listener:
    """Keeps the microphone open only while the screen has use for it, and tells the game when it is."""

    def __init__(self, evening: Evening) -> None:
        self._evening = evening
        self._announced = Listen(on=False)

    def follow(self, screen: Screen, now: int) -> None:
        evening, voices = self._evening, self._evening.players.voices
        if evening.preferences.ears == "off":
            voices.clear()
        wanted = Listen(screen.listens and evening.ears != "off", frozenset(voices.values()))
        if wanted != self._announced:
            self._announced = wanted
            evening.announce(wanted)
        if isinstance(screen, PlayScreen) and screen.listens:
            self._serve(screen.session, now)

    def _serve(self, session: Session, now: int) -> None:
        evening, game = self._evening, session.game
        assert isinstance(game, Listens)
        ears = evening.ears if evening.microphone.is_open else "off"
        if game.ears != ears:
            session.feed(Listening(now, ears))
        for owing in session.new_owings():
            if voice := evening.players.voices.get(owing.seat):
                start, end = (session.origin + us for us in owing.span)
                evening.announce(JudgeTurn(voice, owing.turn, owing.calls, (start, end)))
