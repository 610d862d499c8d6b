"""What earlier releases stored, in today's formats. Nothing else knows of those."""

from typing import Annotated, Literal, cast

from msgspec import Meta, Struct
from msgspec.structs import replace

from pi_table.games.inputs import DRAWN_IDS, SEATS, PersonId, Seat
from pi_table.table.people.help import HelpGiven
from pi_table.table.people.lineup import made_up_id
from pi_table.table.people.players import Guests, Player
from pi_table.table.scoring.careers import Career
from pi_table.table.scoring.scores import Bests, Part, Result, Scores
from pi_table.table.settings.preferences import Preferences
from pi_table.table.stored import Count

SeatOrPerson = Annotated[int, Meta(ge=1, lt=2**31)]  # a guest or a robot was only their seat
Deeds = dict[SeatOrPerson, dict[str, Count]]  # by GAME.AWARD or robot.GAME.AWARD, and a 1 for "person" or "robot"


class Before1(Struct, frozen=True):
    """How the scores stood before their latest game."""

    record: Count
    over: bool
    wins: dict[SeatOrPerson, Count]
    bests: Bests
    deeds: Deeds = {}
    careers: dict[PersonId, Career] = {}  # only those that it has changed
    heirs: dict[Seat, PersonId] = {}  # its guests who have since been given names


class Scores1(Struct, frozen=True):
    """Format 1 of scores.json, which held tonight's sums and not its games."""

    format: Literal[1] = 1
    wins: dict[SeatOrPerson, Count] = {}
    bests: Bests = {}
    before: Before1 | None = None
    deeds: Deeds = {}
    places: dict[PersonId, Seat] = {}
    careers: dict[PersonId, Career] = {}


def from_scores_1(old: Scores1, guests: Guests, latest: int, recounts: bool) -> tuple[Scores, Guests]:
    """Tonight's sums become one result. If the latest game `recounts` from its record, it is left out of them."""
    before = old.before
    cut_short: tuple[Result, ...] = ()
    counted = before.record if before else None
    if before and recounts:
        beaten = {
            game: {name: best for name, best in bests.items() if best != before.bests.get(game, {}).get(name)}
            for game, bests in old.bests.items()
        }
        counted, cut_short = before.record - 1, (Result(before.record, bests=beaten, is_over=False),)
        old = Scores1(1, before.wins, before.bests, None, before.deeds, old.places, old.careers | before.careers)
    if before:
        named = {made_up_id(before.record, seat): person for seat, person in before.heirs.items()}
        guests = replace(guests, renamed=guests.renamed | named)

    parts = [part for who in sorted({*old.wins, *old.deeds}) for part in _parts(old, who, latest, guests)]
    for part in parts:
        guests = _with_player(guests, replace(part.player, records=(latest,)))
    careers = {person: career for person, career in old.careers.items() if career.games}
    tonight = (Result(0, tuple(parts)),) if parts else ()
    return Scores(2, counted, tonight + cut_short, old.bests, careers, old.places), guests


def from_seat_help(
    chosen: Preferences, help: HelpGiven, guests: Guests, latest: int
) -> tuple[Preferences, HelpGiven, Guests]:
    """Handicaps were rules in choices.json, by GAME.KEY.WHO. That of a seat goes to the next guest in it."""
    rules, handicaps = {}, dict(help.handicaps)
    for key, value in chosen.rules.items():
        game, _, rest = key.partition(".")
        part, _, number = rest.partition(".")
        if not (number.isascii() and number.isdigit() and len(number) <= 10):
            rules[key] = value
            continue
        who = cast(PersonId, int(number))
        if int(number) in SEATS:
            guest = _guest(int(number), latest, guests)
            who, guests = guest.id, _with_player(guests, guest)
        elif int(number) < DRAWN_IDS.start:
            continue
        games = handicaps.get(who, {})
        handicaps[who] = games | {game: games.get(game, {}) | {part: value}}
    return replace(chosen, rules=rules), replace(help, handicaps=handicaps), guests


def _parts(old: Scores1, who: int, latest: int, guests: Guests) -> list[Part]:
    deeds, wins, person = old.deeds.get(who, {}), old.wins.get(who, 0), cast(PersonId, who)
    counts = {key: value for key, value in deeds.items() if key.count(".") == 1}
    if who not in SEATS:
        return [Part(Player(person, old.places.get(person, SEATS[0]), person=person), wins, counts)]
    parts = []
    only_a_robot = "robot" in deeds and "person" not in deeds
    if "robot" in deeds:
        robots = {key.removeprefix("robot."): value for key, value in deeds.items() if key.startswith("robot.")}
        parts.append(Part(Player(made_up_id(latest, who, robot=True), who, True), wins if only_a_robot else 0, robots))
    was_named = not (wins or counts) and who in (old.places.get(cast(PersonId, other)) for other in old.deeds)
    if not (only_a_robot or was_named):
        parts.append(Part(_guest(who, latest, guests), wins, counts))
    return parts


def _guest(seat: int, latest: int, guests: Guests) -> Player:
    """The one in the latest record, unless they were given a name."""
    id = made_up_id(latest, seat)
    return Player(made_up_id(latest, seat, change=1) if id in guests.renamed else id, seat)


def _with_player(guests: Guests, player: Player) -> Guests:
    seats = {} if player.robot or player.person else {player.seat: player.id}
    return replace(guests, players={player.id: player} | guests.players, seats=seats | guests.seats)
