"""The guide's test of a new board, read from the guide and followed in ngspice, on good boards and bad."""

import re
from dataclasses import dataclass, replace

import pytest

from hardware.board.netlist import read_netlist
from hardware.board.simulate import simulate
from hardware.tools.pinmap import HEADER
from tests.guides import HARDWARE
from tests.hardware.model import BUILD

PARTS = read_netlist(BUILD / "board/netlist.xml")
GUIDE = (HARDWARE / "board/README.md").read_text().split("## Test it alone")[1].split("\n## ")[0]
WORDS = " ".join(GUIDE.split())

LEAD_OHMS = 1000 * int(re.search(r"\*\*(\d+) kΩ\*\* resistor", WORDS)[1])
LEAD_STARTS = [f"$J1_{hole}" for hole in re.search(r"A starts in hole (\d+), and lead B in hole (\d+)", WORDS).groups()]
VOLTMETER_OHMS = 10e6
# A beeper passes about 1 mA, and sounds below about 30 Ω.
BEEPER_OHMS, BEEPS, SILENT = 3000, (0, 0.03), (0.3, 3.1)
# test_board_pins.py holds the printed labels to these pins.
PLACES = {
    "–": [],
    "holes 2 and 4": ["$J1_2", "$J1_4"],
    "each of the other holes": [f"$J1_{hole}" for hole, use in enumerate(HEADER, 1) if use not in ("5 V", "ground")],
    "LEDS 5 V": ["$J3_1"],
    "LEDS DATA": ["$J3_2"],
    "LEDS CLOCK": ["$J3_3"],
    "DISPLAY VCC": ["$J4_1"],
    "LAMP +": ["$J101_4"],
    "D5's end with no band": ["$R17_1"],  # the same net, which stays where it is when D5 is turned
} | {f"hole {hole}": [f"$J1_{hole}"] for hole in range(1, 41)}


@dataclass(frozen=True)
class Reading:
    suspects: list[str]
    probe: str
    limits: tuple[float, float]
    links: list[tuple[str, str, float]]  # two places, and the ohms between them


def rows(first: str) -> list[list[str]]:
    return [row.split(" | ") for row in re.findall(rf"^\| ((?:{first}) \| .*) \|$", GUIDE, re.MULTILINE)]


def leads(a: str, b: str) -> list[tuple[str, str, float]]:
    return [(start, end, LEAD_OHMS) for start, words in zip(LEAD_STARTS, (a, b), strict=True) for end in PLACES[words]]


def rail_readings():
    for _, a, b, probes, volts, suspects in rows(r"\d+"):
        numbers = [float(number) for number in re.findall(r"[\d.]+", volts)]
        limits = (-0.1, *numbers) if volts.startswith("under") else tuple(numbers)
        for probe in PLACES[probes]:
            yield Reading(suspects.split(", "), probe, limits, [*leads(a, b), (probe, "0", VOLTMETER_OHMS)])


def socket_readings():
    over, under = map(float, re.search(r"reads over ([\d.]+) V, and under ([\d.]+) V", WORDS).groups())
    for label, button_hole, lamp_hole, suspects in rows(r"SEAT \d|CENTRE"):
        (socket,) = [name for name, part in PARTS.items() if part.value == label]
        diode, transistor = suspects.split(", ")
        switch, ground, sink = (f"${socket}_{pin}" for pin in (1, 2, 3))
        hole = f"$J1_{button_hole}"
        waiting = [*leads("hole 1", "–"), (hole, "0", VOLTMETER_OHMS)]
        yield Reading([diode], hole, (over, 5.2), waiting)
        yield Reading([diode], hole, (-0.1, under), [*waiting, (switch, ground, 1)])
        beeper = ("battery", sink, BEEPER_OHMS)
        yield Reading([transistor], sink, SILENT, [beeper])
        yield Reading([transistor], sink, BEEPS, [beeper, *leads("–", f"hole {lamp_hole}")])


READINGS = [*rail_readings(), *socket_readings()]


def failures(readings: list[Reading], parts: dict = PARTS, volts: float = 12) -> list[Reading]:
    """The readings that are outside their limits. Each takes a second."""
    lines = []
    for start, reading in enumerate(readings, 1):
        lines.append(f"Vhand{start} hand{start} 0 PWL({start} 0 {start}.01 1 {start}.95 1 {start}.96 0)")
        for link, (one, other, ohms) in enumerate(reading.links):
            lines.append(f"B{start}_{link} {one} {other} I=(V({one}) - V({other})) / {ohms} * V(hand{start})")
        lines.append(f".meas tran reading{start} FIND V({reading.probe}) AT={start}.9")
    shown = simulate("alone", parts, volts=volts, seconds=len(readings) + 1, steps="\n".join(lines)).values()
    return [each for each, read in zip(readings, shown, strict=True) if not each.limits[0] <= read <= each.limits[1]]


def blames(suspect: str, parts: dict) -> bool:
    """Whether a reading fails, among those that the guide says point to a part."""
    return bool(failures([reading for reading in READINGS if suspect in reading.suspects], parts))


def missing(*names: str) -> dict:
    return {name: part for name, part in PARTS.items() if name not in names}


def turned(name: str, pads_on: int) -> dict:
    """With each pin some pads further round the part. A heat pad underneath stays where it is."""
    nets = PARTS[name].nets
    legs = len(nets) - (len(nets) in (9, 17))
    moved = {pin: nets[(pin - 1 + pads_on) % legs + 1] for pin in range(1, legs + 1)}
    return PARTS | {name: replace(PARTS[name], nets=nets | moved)}


def bridged(name: str, one: int, other: int) -> dict:
    nets = PARTS[name].nets
    return PARTS | {"R0": replace(PARTS["R102"], value="0.1", nets={1: nets[one], 2: nets[other]})}


TRANSISTORS = [name for name in PARTS if name[0] == "Q"]
DIODES = ["D2", "D3", "D5", *(f"D{hundred}01" for hundred in range(1, 7))]
# Half a turn puts every leg on a pad, and so does a quarter for the square U6. After any other turn the legs miss
# their pads, which is as if the part were missing. A transistor's miss them after any turn, or touch a neighbour's.
TURNS = [
    *[("U1", 4), ("U2", 3), ("U3", 3), ("U4", 4), ("U5", 7), ("U6", 4), ("U6", 8), ("U6", 12)],
    *((name, pads_on) for name in TRANSISTORS for pads_on in (1, 2)),
    *((name, 1) for name in DIODES),
]


@pytest.mark.parametrize("volts", [11.4, 12.6])
def test_a_good_board_gives_every_reading(volts):
    assert failures(READINGS, volts=volts) == []


@pytest.mark.parametrize(("name", "pads_on"), TURNS)
def test_a_turned_part_is_found(name, pads_on):
    assert blames(name, turned(name, pads_on))


@pytest.mark.parametrize(
    "name", ["U1", "U2", "U3", "U4", "U5", *TRANSISTORS, *(name for name in DIODES if name not in ("D3", "D5"))]
)
def test_a_dead_or_missing_part_is_found(name):
    assert blames(name, missing(name))


@pytest.mark.parametrize(
    ("name", "one", "other"), [("U4", 7, 8), ("U5", 1, 7), *((name, 2, 3) for name in TRANSISTORS)]
)
def test_a_switch_that_is_stuck_on_is_found(name, one, other):
    assert blames(name, bridged(name, one, other))


@pytest.mark.parametrize(("live", "neighbour"), [(2, 1), (4, 3), (4, 5)])
def test_solder_from_5_volts_to_another_pin_of_the_pi_is_found(live, neighbour):
    assert blames("J1's joints", bridged("J1", live, neighbour))


@pytest.mark.parametrize(
    ("admission", "parts"),
    [
        ("a missing D3, D5 or U6", missing("D3", "D5", "U6")),
        ("that a limiter limits", bridged("U2", 1, 6)),
        ("between two of J1's signal pins", bridged("J1", 38, 40)),
    ],
)
def test_the_guide_admits_what_would_pass(admission, parts):
    assert failures(READINGS, parts) == []
    assert admission in WORDS


def strays(ohms: float, ends: list[str]) -> list[Reading]:
    """The 5 V rail, with the lamps' 12 V on and lead B in the wrong place."""
    return [Reading([], "$J1_2", (5.0, 5.2), [*leads("hole 1", "–"), (LEAD_STARTS[1], end, ohms)]) for end in ends]


def test_a_lead_in_any_wrong_hole_or_on_any_wrong_pin_leaves_the_supply_alone():
    reachable = [name for name in PARTS if name[0] == "J" or name == "D5"]
    ends = {net: f"${name}_{pin}" for name in reachable for pin, net in PARTS[name].nets.items()}
    assert failures(strays(LEAD_OHMS, list(ends.values())), volts=12.6) == []


@pytest.mark.parametrize(("ohms", "end"), [(0.2, "$J1_6"), (1000, "$D5_1")], ids=["shorts it", "lifts it"])
def test_a_lead_with_less_resistance_would_not(ohms, end):
    assert failures(strays(ohms, [end]))
