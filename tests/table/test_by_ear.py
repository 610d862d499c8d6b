"""First games by players who can't read: they know what is spoken, lit and pictured, and nothing else."""

import re
from collections import Counter
from itertools import product

import pytest

from pi_table.games.inputs import MS, SECOND
from pi_table.games.protocol import Win
from pi_table.games.tango.events import CardLaid, Verdict
from pi_table.games.tango.options import EXPERT_RULES
from pi_table.table.requests import SeatRobot
from tests.driver import CENTRE, Driver
from tests.pupil import Pupil, card_on, rules_in

COLOURS = {"Orange": 1, "Blue": 2, "Green": 3, "Yellow": 4, "Pink": 5}
SEATS = (1, 2, 4)


class Listeners:
    """Three of them. They stop, and fail the test, if what they have heard doesn't say what to do."""

    def __init__(self, table):
        self.table, self.heard, self.named = table, [], None
        self.rules, self.calls = set(), []

    def listen(self, us=3200 * MS):
        self.table.wait(us)
        self.heard.append(said := self.table.said)
        self.named = next((COLOURS[word] for word in re.findall(r"\w+", said) if word in COLOURS), self.named)
        self.rules |= rules_in(said)
        return said

    def obey(self):
        said, table = self.listen(), self.table
        if re.search(r"Slap your button to play", said):
            table.press(*SEATS)
        elif re.search(r"youngest\? Slap", said):
            table.press(SEATS[1])
        else:
            assert "hit the centre" in said.lower() and CENTRE in table.lamps, said
            table.press(CENTRE)

    def obey_until(self, words):
        for _ in range(80):
            self.obey()
            if re.search(words, self.heard[-1]):
                return
        raise AssertionError(f"never heard {words!r}")

    def play_tango(self, most_cards):
        """From the screen that says who starts."""
        table, enough = self.table, len(self.calls) + most_cards
        while len(self.calls) < enough:
            said = self.listen(1600 * MS)
            if "Do you want some help?" in said:
                table.press(CENTRE)
                continue
            if "Hooray" in said or "wins! Well played" in said:
                return
            table.wait_until(lambda: CENTRE in table.lamps)
            pupil, ends = Pupil(self.rules, table.game.seats, table.game.leader), "hit the centre" in said[10:]
            table.press(CENTRE, after_us=0)
            while not ends and self._follow_a_card(pupil):
                pass

    def _follow_a_card(self, pupil):
        """Says whether the round goes on."""
        table, rules = self.table, self.rules
        if table.screen != "play" or not table.frame.reveal:
            return False
        card, reveal = card_on(table.frame), table.frame.reveal
        said = self.listen(300 * MS)
        if is_a_lesson := bool(rules_in(said)) or "turns the cards round" in said:
            table.wait(20 * SECOND)
        if card.animal == "tarantula":
            table.press(*SEATS * ("slap" in rules), after_us=20 * MS)
        else:
            seat, call, taps = pupil.turn(card, table.lamps - {CENTRE})
            if seat in SEATS:
                self.calls.append((seat, call))
                table.wait(0 if is_a_lesson or "quick" in rules else 9 * SECOND)
                table.press(*[seat] * taps, *[CENTRE] * ("centre" in rules), after_us=100 * MS)
            elif "Hit the centre to go on" in said:
                table.press(CENTRE)
        table.wait_until(lambda: table.frame.reveal != reveal)
        return True


def owed(table):
    turns = (card.next for card in table.events if isinstance(card, CardLaid) and card.next)
    return [(turn.seat, turn.call) for turn in turns if turn.seat in SEATS]


def penalties(table):
    verdicts = (event for event in table.events if isinstance(event, Verdict) and set(event.takers) & set(SEATS))
    return {verdict.reason for verdict in verdicts} - {"slowest"}


def test_a_first_game_of_tango_and_then_one_on_each_rung_that_is_offered(table):
    listeners, rungs = Listeners(table), []
    listeners.obey_until("Slap for help")
    listeners.play_tango(most_cards=2000)
    assert listeners.named == table.last(Win).seats[0] and len(listeners.calls) > 80
    table.table.settings.set_rules("tango", {"length": "short"})
    for _ in range(5):
        listeners.obey()
        rungs.append(re.fullmatch(r"Ready for the next step\? (.*) Slap for yes.*", listeners.listen())[1])
        table.press(1)
        listeners.obey_until("youngest")
        listeners.play_tango(most_cards=2000)
    assert rungs == ["Count the sides", "Add the donkey", "Add the dog", "Add the cow", "Add the parrot"]
    assert (listeners.calls, penalties(table)) == (owed(table), set())
    lessons = Counter(key for speech in table.speeches for key in speech.lines if re.search(r":(rule|animal)\.", key))
    assert len(lessons) > 22 and set(lessons.values()) == {1}  # nothing is said twice
    listeners.obey()
    assert table.screen == "youngest"


def test_a_first_game_of_epleslang(table):
    listeners = Listeners(table)
    listeners.obey_until("All in")
    while not listeners.listen().startswith("Epleslang"):
        assert "slap for another game" in listeners.heard[-1]
        table.press(1)
    table.press(CENTRE)
    listeners.obey_until("youngest")
    for _ in range(3000):
        said = listeners.listen()
        if re.search("play again", said):
            break
        lit = sorted(table.lamps)
        if "hit the centre" in said.lower() and CENTRE in lit:
            table.press(CENTRE)
        elif lit:  # by now the lamps are enough
            assert "Hit the centre to roll" in " ".join(listeners.heard[:12])
            table.press(lit[0])
    heard = " ".join(listeners.heard)
    assert all(lesson in heard for lesson in ("at an arrow", "Every pick", "yours to keep", "tree is bare"))
    assert listeners.named == table.last(Win).seats[0]


def rule_sets():
    for *chosen, steps, reverses in product((False, True), repeat=6):
        expert = [rule for rule, on in zip(EXPERT_RULES, chosen, strict=True) if on]
        if reverses or "dog" in expert:
            name = "-".join([*expert, "steps" if steps else "centre", *["cards only"] * (not reverses)])
            yield pytest.param(expert, steps, reverses, id=name)


@pytest.mark.parametrize("with_a_robot", [False, True])
@pytest.mark.parametrize(("expert", "steps", "reverses"), list(rule_sets()))
def test_following_every_lesson_to_the_letter_is_never_penalised(tmp_path, expert, steps, reverses, with_a_robot):
    table = Driver(tmp_path, seed=len(expert), toml=f"[tango]\ndog_reverses_turns = {str(reverses).lower()}")
    chosen = {f"tango.{rule}": True for rule in expert} | {"tango.controls": "steps" if steps else "centre"}
    table.table.settings.choose(rules=chosen)
    listeners, shown = Listeners(table), {}
    listeners.obey_until("Slap your button to play")
    if with_a_robot:
        table.ask(SeatRobot(3, True))
    listeners.obey_until("Slap for help")
    table.on_frame = lambda table: shown.setdefault(table.words)
    listeners.play_tango(most_cards=35)
    assert "Try again" not in " ".join(listeners.heard)
    assert listeners.rules - {"centre", "quick", "slap"} == rules_in(" ".join(shown))  # those three are pictures
    assert (listeners.calls, penalties(table)) == (owed(table), set())


@pytest.mark.parametrize(("rule", "penalty"), [("donkey_no_tap", "wrong_place"), ("quick", "too_slow")])
def test_somebody_who_was_not_told_a_rule_would_be_penalised(table, rule, penalty):
    table.table.settings.set_rules("tango", {"level": "donkey"})
    listeners = Listeners(table)
    listeners.obey_until("Slap for help")
    listeners.play_tango(most_cards=30)
    listeners.rules.remove(rule)
    listeners.play_tango(most_cards=30)
    assert penalties(table) == {penalty}


def test_a_lesson_that_a_stray_slap_cut_off_is_said_again(table):
    table.start(teach=True)
    table.press(CENTRE)
    table.wait(SECOND)
    lesson = table.said
    table.press(1)
    assert lesson and table.said == ""
    table.wait(5 * SECOND)
    assert table.said == lesson
