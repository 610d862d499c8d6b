"""Whole games between robots, with no waiting."""

from collections import Counter
from collections.abc import Iterable
from random import Random
from statistics import median

from pi_table.games.inputs import SECOND, Line
from pi_table.games.protocol import Event, Game, Win
from pi_table.games.robots import Robots
from pi_table.games.tango.events import CardLaid, Start, Verdict


def play(game: Game, first: int, rng: Random) -> list[Event]:
    events: list[Event] = [Start(0, "tango", game.seats, first)]
    robots, everybody, now = Robots(game, rng), frozenset(game.seats), 0
    while not game.winners:
        robots.think(everybody, now)
        late = game.deadline is not None and (robots.next_us is None or game.deadline < robots.next_us)
        for happened in (Line((game.deadline or 0) + 1),) if late else robots.tap():
            for line in game.interpret(happened, rng):
                events += game.apply(line)
            now = happened.us
    return events


def summarise(games: Iterable[list[Event]]) -> dict[str, str]:
    minutes, cards = [], []
    reasons, wins = Counter[str](), Counter[int]()
    for events in games:
        minutes.append(events[-1].us / SECOND / 60)
        cards.append(sum(isinstance(event, CardLaid) for event in events))
        reasons.update(event.reason for event in events if isinstance(event, Verdict))
        wins.update(seat for event in events if isinstance(event, Win) for seat in event.seats)
    return {
        "minutes a game": f"median {median(minutes):.1f}, longest {max(minutes):.1f}",
        "cards laid a game": f"median {median(cards):.0f}",
        "verdicts": ", ".join(f"{reason} {count / reasons.total():.0%}" for reason, count in reasons.most_common()),
        "wins by seat": ", ".join(f"{seat}: {count}" for seat, count in sorted(wins.items())),
    }
