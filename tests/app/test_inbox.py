"""The one way in, and the one way out."""

import signal
import threading
from contextlib import closing
from functools import partial

import pytest

from pi_table.app.inbox import Inbox
from pi_table.app.outputs.subscribers import log_effect, store_effect
from pi_table.devices.mock_pins import MockPins
from pi_table.devices.pins import Panel
from pi_table.devices.wiring import Pins
from pi_table.games.inputs import SECOND, Shown
from pi_table.games.tango.events import CardLaid
from pi_table.games.tango.lines import Lead
from pi_table.table.messages import RecordBegun, ScreenChanged
from tests.driver import CENTRE, Driver


@pytest.fixture
def inbox():
    with closing(Inbox()) as inbox:
        yield inbox


def taken_one_by_one(inbox, send):
    """Another thread sends the stamps 1 to 500, each once the one before has been taken."""
    taken = threading.Semaphore(0)

    def sender():
        for us in range(1, 501):
            send(us)
            taken.acquire()

    threading.Thread(target=sender, daemon=True).start()
    stamps = []
    while len(stamps) < 500:
        inbox.wait(None)
        for arrived in inbox.take():
            stamps.append(arrived.us)
            taken.release()
    return stamps


def test_no_edge_from_another_thread_is_slept_through(inbox):
    wires = MockPins()
    with closing(Panel(Pins(), wires, inbox.wake)) as panel:
        inbox.watch(panel)
        stamps = taken_one_by_one(inbox, lambda us: wires.drive(Pins().seats[0], bool(us % 2), us))
    assert stamps == list(range(1, 501))


def test_nor_is_anything_that_is_posted(inbox):
    assert taken_one_by_one(inbox, lambda us: inbox.post(Shown(us, 1))) == list(range(1, 501))


def test_wake_is_remembered_and_never_blocks(inbox):
    for _ in range(5000):
        inbox.wake()
    inbox.wait(None)
    inbox.wait(-1)
    assert inbox.take() == []


def test_a_signal_that_lands_on_another_thread_ends_the_wait(inbox):
    class Sleeping:
        """Asked for its descriptors just before the inbox sleeps."""

        def descriptors(self):
            threading.Thread(target=signal.raise_signal, args=[signal.SIGINT]).start()
            return []

    heard = []
    before = signal.signal(signal.SIGINT, lambda number, frame: heard.append(number))
    inbox.watch(Sleeping())
    with inbox.woken_by_signals():
        inbox.wait(None)
    signal.signal(signal.SIGINT, before)
    assert (heard, signal.set_wakeup_fd(-1)) == ([signal.SIGINT], -1)


def test_an_unknown_input_is_an_error(table):
    table.inbox.post("doorbell")
    with pytest.raises(AssertionError, match="doorbell"):
        table.loop.turn()


@pytest.mark.parametrize("subscriber", [log_effect, partial(store_effect, None, None)])
def test_an_unknown_effect_is_an_error(subscriber):
    with pytest.raises(AssertionError, match="doorbell"):
        subscriber("doorbell")


def test_every_subscriber_gets_every_effect_in_order(tmp_path):
    first, second = [], []
    table = Driver(tmp_path, subscribers=[first.append, second.append])
    table.start()
    table.press(CENTRE)
    assert first == second
    assert [effect.name for effect in first if isinstance(effect, ScreenChanged)][-2:] == ["whowantshelp", "play"]
    kinds = [type(effect) for effect in first]
    assert kinds.index(RecordBegun) < kinds.index(Lead) < kinds.index(CardLaid) < kinds.index(Shown)


def test_an_alert_is_shown_until_it_is_over(table):
    table.alert("warning.cannot_save")
    table.wait_until(lambda: "can’t save" in table.words, 7 * SECOND)
    table.alert("warning.cannot_save", raised=False)
    seen = []
    table.wait(SECOND)
    table.on_frame = lambda table: seen.append("can’t save" in table.words)
    table.wait(7 * SECOND)
    assert set(seen) == {False}
