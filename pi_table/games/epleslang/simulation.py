"""Robots' games at full speed, and the figures that tell a garden's designer how it plays."""

from collections import Counter
from collections.abc import Callable, Iterable
from random import Random
from statistics import median

from pi_table.games.epleslang import animations, events, robot
from pi_table.games.epleslang.rules import ROLLS, EpleslangRules, Need
from pi_table.games.inputs import SECOND
from pi_table.games.protocol import Event

GIVE_UP_AFTER = 50_000  # events: a garden can be playable and still all but endless
THINKING = 2 * SECOND  # a guess at how long people take over each roll, and again over each way or place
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
    tally: Counter[str] = Counter()
    for game in games:
        kinds = Counter(map(type, game))
        actions.append(sum(kinds[kind] for kind in _ACTIONS))
        shown.append(sum(map(animations.length, game)))
        played.append(shown[-1] + THINKING * (kinds[events.Roll] + actions[-1] - kinds[events.Pick]))
        tally.update(_chases(game))
        start, end = game[0], game[-1]
        if isinstance(start, events.EpleslangStart) and isinstance(end, events.EpleslangWin):
            hauls.append(end.apples[end.seats[0]])
            tally.update(first=start.first in end.seats, shared=len(end.seats) > 1)
    if not actions:
        return {}
    minute = 60 * SECOND
    figures = {
        "moves, picks and throw-outs (median)": f"{median(actions):.0f}",
        "minutes of animation (median)": f"{median(shown) / minute:.1f}",
        f"minutes with {THINKING // SECOND} s for each decision (median)": f"{median(played) / minute:.1f}",
        "chases a game": f"{tally['chases'] / len(actions):.1f}",
    }
    if tally["chases"]:
        figures["chases that the dog wins"] = f"{tally['caught'] / tally['chases']:.0%}"
        figures["chases won on its first roll"] = f"{tally['at once'] / tally['chases']:.0%}"
    if hauls:
        figures["winner's apples (median)"] = f"{median(hauls):.0f}"
        figures["games that the first player wins"] = f"{tally['first'] / len(hauls):.0%}"
        figures["shared wins"] = f"{tally['shared'] / len(hauls):.0%}"
    if len(hauls) < len(actions):
        figures["games given up as endless"] = str(len(actions) - len(hauls))
    return figures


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
