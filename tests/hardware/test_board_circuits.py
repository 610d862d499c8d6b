"""The board in ngspice, with its values from the schematic. The docs' figures are held to the results."""

import re
from dataclasses import replace
from itertools import permutations

import pytest

from hardware.board.netlist import read_netlist
from hardware.board.simulate import amount, simulate
from hardware.tools.layout import LEDS
from hardware.tools.pinmap import BUTTONS, HEADER, uses
from pi_table.devices.wiring import LED_CHANNEL_MA, LED_IDLE_MA, Pins
from pi_table.games.tango.options import Options
from tests.guides import HARDWARE
from tests.hardware.model import BUILD

PARTS = read_netlist(BUILD / "board/netlist.xml")
POWER = (HARDWARE / "power.md").read_text()
README = (HARDWARE / "board/README.md").read_text()

BUDGET_MA = LEDS["budget_ma"]
PIXELS = 50
LEAST, MOST = 4.85, 5.25  # V at the Pi
GPIO_LOW, GPIO_HIGH = 0.8, 2.0  # an input's threshold is somewhere between
TYPICAL_THRESHOLD = (GPIO_LOW + GPIO_HIGH) / 2
SHORT = 30  # A, far beyond every limit
TABS = ("common", "open", "anode", "cathode")
RIGHT_SPADES = (1, 2, 4, 3)


def cells(first: str) -> list[str]:
    """The rest of the row of power.md that starts so."""
    (row,) = re.findall(rf"^\| {re.escape(first)} \| (.*) \|$", POWER, re.MULTILINE)
    return row.split(" | ")


def amps(load: str) -> float:
    return int(cells(load)[0]) / 1000


def changed(name: str, value: str) -> dict:
    return PARTS | {name: replace(PARTS[name], value=value)}


def limits_ma(resistor: str) -> tuple[int, int]:
    """A TPS2553's least and greatest limit, by the equations of its data sheet."""
    high, low = (amount(PARTS[resistor], skew) / 1000 for skew in (1, -1))
    return round(25230 / high**1.016), round(22980 / low**0.94)


PLAY = {
    "pi": amps("Pi Zero 2 W, 3 or 4") + amps("HDMI display"),
    "leds": amps("LEDs"),
    "aux": amps("Amplifier") + amps("Small display"),
    "lamps": amps("Lamps"),
}
LOADS = {
    "Peak in play": PLAY,
    "The same with a Pi 5 and no HDMI display": PLAY | {"pi": amps("Pi 5")},
    "Peak, with the LEDs shorted": PLAY | {"leds": SHORT},
    "Peak, with the amplifier shorted too": PLAY | {"leds": SHORT, "aux": SHORT},
}


def load_step(loads: dict[str, float], parts: dict = PARTS) -> tuple[float, float, float]:
    """The Pi's least and greatest voltage and the supply's current, with every tolerance at its worst."""
    sluggish = {"L1": 1, "R4": -1} | {name: -1 for name, part in parts.items() if part.value == "47u"}
    runs = [
        simulate(
            "load",
            parts,
            sluggish | {"R5": way, "R6": way, "R7": way, "R8": -way, "R9": -way},
            volts=volts,
            reference=0.8 * (1 + way / 100),
            **loads,
        )
        for way in (-1, 1)
        for volts in (11.4, 12.6)
    ]
    return min(run["least"] for run in runs), max(run["most"] for run in runs), max(run["drawn"] for run in runs)


def test_the_budget_has_the_full_tables_limit_and_adds_up():
    assert amps("LEDs") * 1000 == BUDGET_MA
    assert f"{PIXELS * (3 * LED_CHANNEL_MA + LED_IDLE_MA)} mA at full white" in POWER
    assert amps("Total at 5 V") == pytest.approx(PLAY["pi"] + PLAY["leds"] + PLAY["aux"])


def test_each_limit_passes_its_load_and_together_they_spare_the_regulator():
    leds, aux = limits_ma("R11"), limits_ma("R12")
    assert cells("LEDs")[1] == "{} to {}".format(*leds)
    assert cells("Amplifier")[1] == "{} to {}".format(*aux)
    (raised,) = map(int, re.findall(r"`budget_ma` up to (\d+)", POWER))
    assert BUDGET_MA <= raised < leds[0]
    assert PLAY["aux"] * 1000 < aux[0]
    assert PLAY["pi"] * 1000 + leds[1] + aux[1] < 5050


def test_a_5_volt_supply_would_not_do():
    at_the_board = 5 * 0.95 - 0.042 * amps("Total at 5 V")
    assert f"leaves {at_the_board:.2f} V" in POWER
    assert at_the_board < LEAST


@pytest.mark.parametrize("case", LOADS)
def test_the_pi_stays_in_its_range_through_a_load_step(case):
    least, most, drawn = load_step(LOADS[case])
    assert LEAST < least < most < MOST
    assert cells(case) == [f"{least:.3f}", f"{most:.3f}", f"{drawn:.1f}"]


def test_the_docs_say_where_the_margin_ends():
    least, most, drawn = load_step(PLAY | {"pi": amps("Pi 5") + amps("HDMI display")})
    assert cells("The same with a Pi 5 and an HDMI display") == [f"{least:.3f}", f"{most:.3f}", f"{drawn:.1f}"]


@pytest.mark.parametrize(("name", "value"), [("R7", "7.5k"), ("R7", "5.6k"), ("R4", "15k")])
def test_a_wrong_resistor_takes_the_pi_out_of_its_range(name, value):
    least, most, _ = load_step(PLAY, changed(name, value))
    assert least < LEAST or most > MOST


@pytest.mark.parametrize(
    ("plug", "volts", "usb", "runs", "lit"),
    [
        ("12 V", 12, 0, True, True),
        ("12 V, reversed", -12, 0, False, False),
        ("5 V", 5, 0, False, False),
        ("19 V, from a laptop", 19, 0, True, False),
        ("19 V, reversed", -19, 0, False, False),
        ("12 V, and 5.2 V on the Pi's USB", 12, 5.2, True, True),
        ("None, and 5.2 V on the Pi's USB", 0, 5.2, True, True),
    ],
)
def test_no_plug_does_harm(plug, volts, usb, runs, lit):
    run = simulate("plug", PARTS, volts=volts, usb=usb)
    assert run["pi_most"] < MOST
    assert -0.3 < run["rail_least"] < run["rail_most"] < 40  # the lamps' limiter is rated lowest
    assert run["cutout_gate"] < 12
    assert run["drawn"] < (0.5 if runs else 0.001)
    assert (run["pi"] > LEAST, run["lamps"] > 1) == (runs, lit)
    assert cells(plug)[:3] == [f"{abs(run[name]):.1f}" for name in ("pi", "lamps", "rail_most")]


def test_a_reversed_plug_would_do_harm_with_the_diode_turned_round():
    anode, cathode = PARTS["D2"].nets[2], PARTS["D2"].nets[1]
    parts = PARTS | {"D2": replace(PARTS["D2"], nets={1: anode, 2: cathode})}
    assert simulate("plug", parts, volts=-12, usb=0)["drawn"] > 4


def channel(button: str) -> int:
    """The hundred that a button's parts are numbered in."""
    return 100 * (BUTTONS.index(button) + 1)


def gpio(use: str) -> str:
    return f"$J1_{HEADER.index(uses(Pins())[use]) + 1}"


def press(button: str, slow: int = 0, threshold: float = TYPICAL_THRESHOLD) -> dict[str, float]:
    n = channel(button)
    skews = {f"R{n + 1}": -slow, f"R{n + 2}": slow, f"C{n + 1}": slow}
    return simulate("press", PARTS, skews, gpio=gpio(f"{button} button"), switch=f"$J{n + 1}_1", threshold=threshold)


def test_every_button_reads_low_and_wets_its_contact_and_all_are_delayed_alike():
    runs = [press(button) for button in BUTTONS]
    low, contact = max(run["low"] for run in runs), min(run["contact"] for run in runs)
    assert low < GPIO_LOW and contact > 0.001
    assert f"at least {contact * 1000:.1f} mA" in README and f"at most {low:.2f} V" in README
    *seats, centre = (run["delay"] * 1e6 for run in runs)
    assert f"by {seats[0]:.1f} µs" in README
    assert f"| Typical parts | {max(seats) - min(seats):.1f} | {abs(centre - seats[0]):.1f} |" in README


@pytest.mark.parametrize(
    ("case", "early", "late"),
    [
        ("Parts at opposite ends of their tolerances", TYPICAL_THRESHOLD, TYPICAL_THRESHOLD),
        ("The same, and the pins' thresholds at 2.0 V and 0.8 V", GPIO_HIGH, GPIO_LOW),
    ],
)
def test_the_filters_bias_is_far_below_a_tie(case, early, late):
    fast, slow = (
        {button: press(button, way, threshold)["delay"] * 1e6 for button in ("seat 1", "centre")}
        for way, threshold in ((-1, early), (1, late))
    )
    seats = slow["seat 1"] - fast["seat 1"]
    centre = max(slow["centre"] - fast["seat 1"], slow["seat 1"] - fast["centre"])
    assert max(seats, centre) < Options().tie_us / 5
    assert f"| {case} | {seats:.1f} | {centre:.1f} |" in README


def wired(button: str, spades: tuple[int, ...], volts: float = 12.6, parts: dict = PARTS) -> dict[str, float]:
    tabs = {tab: f"$J{channel(button) + 1}_{pin}" for tab, pin in zip(TABS, spades, strict=True)}
    pins = {"gpio": gpio(f"{button} button"), "lamp_gpio": gpio(f"{button} lamp")}
    return simulate("spades", parts, volts=volts, lamp_ohms=450 / (5 if button == "centre" else 1), **tabs, **pins)


def harms(run: dict[str, float]) -> set[str]:
    found = {
        "a pin is overdriven": max(run["gpio_most"], run["lamp_gpio_most"], run["logic_most"]) > 3.4,
        "a pin is below ground": run["gpio_least"] < -0.3,
        "the Pi's supply dips": run["pi_least"] < LEAST,
        "a short is not limited": run["drawn"] > 1,
    }
    return {harm for harm, done in found.items() if done}


@pytest.mark.parametrize("button", BUTTONS)
def test_a_lamp_is_dark_at_boot_and_lights_when_driven(button):
    run = wired(button, RIGHT_SPADES)
    assert run["at_boot"] < 1e-5
    assert run["lit"] == pytest.approx(0.1 if button == "centre" else 0.02, rel=0.15)


@pytest.mark.parametrize("button", ["seat 1", "centre"])
def test_no_order_of_the_four_spades_does_harm(button):
    runs = {spades: wired(button, spades) for spades in permutations(RIGHT_SPADES)}
    assert {spades: harms(run) for spades, run in runs.items() if harms(run)} == {}
    assert f"no pin of the Pi passes {max(run['gpio_most'] for run in runs.values()):.1f} V" in README


def test_the_lamps_12_volts_would_reach_the_pi_without_the_blocking_diode():
    parts = {name: part for name, part in PARTS.items() if name != "D101"}
    parts["R0"] = replace(PARTS["R102"], value="1", nets=PARTS["D101"].nets)
    assert "a pin is overdriven" in harms(wired("seat 1", (1, 4, 2, 3), parts=parts))


def test_a_shorted_lamp_would_be_noticed_with_a_higher_limit():
    assert "a short is not limited" in harms(wired("seat 1", (3, 4, 1, 2), parts=changed("R16", "680")))
