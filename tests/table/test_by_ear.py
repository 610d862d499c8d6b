"""First games by players who can't read: they know what is spoken, lit and pictured, and nothing else."""

import re
from itertools import product

import pytest

from pi_table.games.inputs import MS, SECOND
from pi_table.games.protocol import Win
from pi_table.games.tango.events import CardLaid, Verdict
from pi_table.games.tango.options import EXPERT_RULES
from tests.driver import CENTRE, Driver
from tests.pupil import Pupil, card_on, rules_in

COLOURS = {"Orange": 1, "Blue": 2, "Green": 3, "Yellow": 4, "Pink": 5}
SEATS = (1, 2, 4)


class Listeners:
    """Three of them. They stop, and fail the test, if what they have heard doesn't say what to do."""

    def __init__(self, table):
        self.table, self.heard, self.named = table, [], None

    def listen(self):
        self.table.wait(3200 * MS)
        self.heard.append(said := self.table.said)
        self.named = next((COLOURS[word] for word in re.findall(r"\w+", said) if word in COLOURS), self.named)
        return said

    def obey(self):
        said, table = self.listen(), self.table
        if re.search(r"Slap your button( to play|!)|Everybody, slap", said):
            table.press(*SEATS)
        elif "Everybody, try it now: hold" in said:
            for seat in SEATS:
                table.hold(seat)
        elif re.search(r"youngest\? Slap", said):
            table.press(SEATS[1])
        elif taps := re.search(r"Tap your button (once|twice), then hit the centre", said):
            table.press(*[self.named] * (1 + (taps[1] == "twice")), CENTRE)
        elif "Slap your button to choose" in said:
            table.press(self.named)
        else:
            assert "hit the centre" in said.lower() and CENTRE in table.lamps, said
            table.press(CENTRE)

    def obey_until(self, words):
        for _ in range(80):
            self.obey()
            if re.search(words, self.heard[-1]):
                return
        raise AssertionError(f"never heard {words!r}")


def play_tango(listeners, rules, most_cards):
    """Gives the calls that were made."""
    table, calls = listeners.table, []
    while len(calls) < most_cards:
        said = listeners.listen()
        if re.search("wins|winner", said):
            break
        assert CENTRE in table.lamps
        pupil, finishes = Pupil(rules, SEATS, listeners.named), "every call was right" in said
        table.press(CENTRE)
        while not finishes and (card := card_on(table.frame)):
            table.wait(400 * MS)
            if card.animal == "tarantula":
                table.press(*SEATS * ("slap" in rules), after_us=20 * MS)
            if card.animal == "tarantula" or CENTRE not in table.lamps:  # or it was somebody's last
                break
            seat, call, taps = pupil.turn(card, table.lamps - {CENTRE})
            calls.append((seat, call))
            table.press(*[seat] * taps, *[CENTRE] * ("centre" in rules), after_us=100 * MS)
            table.wait(200 * MS)
    return calls


def owed(table):
    return [(card.next.seat, card.next.call) for card in table.events if isinstance(card, CardLaid) and card.next]


def penalties(table):
    return {event.reason for event in table.events if isinstance(event, Verdict)} - {"slowest"}


def test_a_first_game_of_tango(table):
    listeners = Listeners(table)
    listeners.obey_until("youngest")
    heard = " ".join(listeners.heard)
    assert "Let’s practise" in heard and "The donkey says: Hee-haw!" in heard
    calls = play_tango(listeners, rules_in(heard), most_cards=2000)
    assert (calls, penalties(table)) == (owed(table), set())
    assert listeners.named == table.last(Win).seats[0] and len(calls) > 80


def test_a_first_game_of_epleslang(table):
    listeners = Listeners(table)
    listeners.obey_until("everybody is in")
    while not listeners.listen().startswith("Epleslang"):
        assert "slap for something else" in listeners.heard[-1]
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
        elif "Slap your button to choose" in said:
            assert lit == [listeners.named]
            table.press(listeners.named)
        elif lit:  # by now the lamps are enough
            assert "Hit the centre to roll" in " ".join(listeners.heard[:12])
            table.press(lit[0])
    heard = " ".join(listeners.heard)
    assert all(lesson in heard for lesson in ("right on an arrow", "at the tree", "yours to keep", "tree is bare"))
    assert listeners.named == table.last(Win).seats[0]


def rule_sets():
    for *chosen, steps, reverses in product((False, True), repeat=6):
        expert = [rule for rule, on in zip(EXPERT_RULES, chosen, strict=True) if on]
        if reverses or "dog" in expert:
            name = "-".join([*expert, "steps" if steps else "centre", *["cards only"] * (not reverses)])
            yield pytest.param(expert, steps, reverses, id=name)


@pytest.mark.parametrize(("expert", "steps", "reverses"), list(rule_sets()))
def test_following_every_lesson_to_the_letter_is_never_penalised(tmp_path, expert, steps, reverses):
    table = Driver(tmp_path, seed=len(expert), toml=f"[tango]\ndog_reverses_turns = {str(reverses).lower()}")
    chosen = {f"tango.{rule}": True for rule in expert} | {"tango.controls": "steps" if steps else "centre"}
    table.table.settings.choose(rules=chosen)
    listeners, shown = Listeners(table), {}
    table.on_frame = lambda table: table.screen in ("practice", "briefing") and shown.setdefault(table.words)
    listeners.obey_until("youngest")
    table.on_frame = lambda table: None
    heard = " ".join(listeners.heard)
    assert "Not quite" not in heard
    assert rules_in(heard) == rules_in(" ".join(shown))
    assert ("side" in " ".join(shown)) <= (steps or "donkey" in expert)
    calls = play_tango(listeners, rules_in(heard), most_cards=25)
    assert (calls, penalties(table)) == (owed(table), set())


def test_somebody_who_was_not_told_a_rule_would_be_penalised(table):
    table.table.settings.choose(rules={"tango.donkey": True, "tango.controls": "steps"})
    listeners = Listeners(table)
    listeners.obey_until("youngest")
    play_tango(listeners, rules_in(" ".join(listeners.heard)) - {"donkey_no_tap"}, most_cards=25)
    assert penalties(table) == {"wrong_place"}


def test_a_lesson_that_a_stray_slap_cut_off_is_said_again(table):
    table.start(teach=True)
    table.wait(SECOND)
    lesson = table.said
    table.press(2)
    assert lesson and table.said == ""
    table.wait(5 * SECOND)
    assert table.said == lesson
