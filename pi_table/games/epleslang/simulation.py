"""Robots' games at full speed, and the figures that tell a garden's designer how it plays."""

from collections import Counter
from collections.abc import Callable, Iterable
from random import Random
from statistics import median

from pi_table.games.epleslang import animations, events, robot
from pi_table.games.epleslang.garden import Garden
from pi_table.games.epleslang.rules import ROLLS, EpleslangRules, Need
from pi_table.games.epleslang.ways import PAVED
from pi_table.games.inputs import SECOND
from pi_table.games.protocol import Event

GIVE_UP_AFTER = 50_000  # events: a garden can be playable and still all but endless
THINKING = 3 * SECOND  # for each roll, with its share of the questions. It is what the modelled families take
_BY_CHANCE = (*ROLLS, Need.CARD)
_ACTIONS = (events.Move, events.Dog, events.Pick, events.ThrownOut)


def play_out(
    rules: EpleslangRules, rng: Random, ranked: Callable[[EpleslangRules], list[str]] = robot.ranked
) -> list[Event]:
    happened: list[Event] = [events.EpleslangStart(0, "epleslang", rules.seats, rules.board.turn, rules.garden)]
    while not rules.winners and len(happened) < GIVE_UP_AFTER:
        ask = rules.ask
        by_chance = ask.need in _BY_CHANCE
        happened += rules.answer(rng.choice(ask.options) if by_chance else ranked(rules)[0])
    return happened


def summarise(games: Iterable[list[Event]]) -> dict[str, str]:
    actions, shown, played, hauls = [], [], [], []
    tally, entries, firsts = Counter[str](), Counter[str](), 0.0
    for game in games:
        kinds = Counter(map(type, game))
        actions.append(sum(kinds[kind] for kind in _ACTIONS))
        shown.append(sum(map(animations.length, game)) + animations.DRAW * kinds[events.Chance])
        played.append(shown[-1] + THINKING * kinds[events.Roll])
        tally.update(_chases(game))
        start, end = game[0], game[-1]
        assert isinstance(start, events.EpleslangStart)
        moves = [event for event in game if isinstance(event, events.Move)]
        tally.update(moves=len(moves), paved=sum(_is_paved(start.garden, move.route[0], move.to) for move in moves))
        entries.update(_entries(start.garden, moves))
        if isinstance(end, events.EpleslangWin):
            firsts += (start.first in end.seats) / len(end.seats)
            hauls.append(end.apples[end.seats[0]])
            tally.update(first=start.first in end.seats, shared=len(end.seats) > 1)
    if not actions:
        return {}
    minute = 60 * SECOND
    figures = {
        "moves, picks and throw-outs (median)": f"{median(actions):.0f}",
        "minutes of animation (median)": f"{median(shown) / minute:.1f}",
        f"minutes with {THINKING // SECOND} s for each roll (median)": f"{median(played) / minute:.1f}",
        "moves that begin and end on the pavement": f"{tally['paved'] / tally['moves']:.0%}",
        **{f"ways in by {name}": f"{count / entries.total():.0%}" for name, count in entries.items()},
        "chases a game": f"{tally['chases'] / len(actions):.1f}",
    }
    if tally["chases"]:
        figures["chases that the dog wins"] = f"{tally['caught'] / tally['chases']:.0%}"
        figures["chases won on its first roll"] = f"{tally['at once'] / tally['chases']:.0%}"
    if hauls:
        figures["winner's apples (median)"] = f"{median(hauls):.0f}"
        figures["games that the first player wins"] = f"{tally['first'] / len(hauls):.0%}"
        figures["the same, with shared wins split"] = f"{firsts / len(hauls):.0%}"
        figures["shared wins"] = f"{tally['shared'] / len(hauls):.0%}"
    if len(hauls) < len(actions):
        figures["games given up as endless"] = str(len(actions) - len(hauls))
    return figures


def _is_paved(garden: Garden, *fields: str) -> bool:
    return all(garden.fields[name].kind in PAVED for name in fields)


def _entries(garden: Garden, moves: list[events.Move]) -> dict[str, int]:
    """How often each entrance let somebody in."""
    entered = Counter(move.route[0] for move in moves if not _is_paved(garden, move.to))
    return {f"{name} ({garden.fields[name].name or 'gate'})": entered[name] for name in garden.of_kind("entrance")}


def _chases(game: list[Event]) -> Counter[str]:
    tally: Counter[str] = Counter()
    dog_moves = 0
    for event in game:
        if isinstance(event, events.Dog):
            dog_moves += 1
        elif dog_moves and isinstance(event, events.Caught | events.Safe):
            caught = isinstance(event, events.Caught)
            tally.update({"chases": 1, "caught": caught, "at once": caught and dog_moves == 1})
            dog_moves = 0
    return tally
