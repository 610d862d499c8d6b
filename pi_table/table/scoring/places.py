"""Who comes where in a game that has been won."""

from pi_table.games.abilities import RanksPlayers
from pi_table.games.protocol import Game
from pi_table.table.people.players import Player
from pi_table.table.scoring.tally import Tally


def places(tally: Tally, game: Game) -> list[tuple[int, Player]]:
    """Best first. Equals share a place, and no place is left out."""
    won = tally.winners.values()
    merits = {
        player: game.merit(seat) if isinstance(game, RanksPlayers) else 0
        for seat, player in sorted(tally.lineup.seated.items())
        if seat not in tally.winners and player.id not in won
    }
    placed = [(1, tally.lineup.everybody[id]) for id in won]
    for place, merit in enumerate(sorted(set(merits.values()), reverse=True), 2):
        placed += [(place, player) for player in merits if merits[player] == merit]
    return placed
