"""Who has won how many of a table's matches."""

from net import limits
from net.protocol.messages import Tallied
from net.replica.replica import Replica


def tallied(tally: tuple[Tallied, ...], finished: Replica) -> tuple[Tallied, ...]:
    """The tally with this match added, best first. People are known by key, and bots by name."""
    rows = {row.identity or row.name: row for row in tally}
    leaders, players = finished.match.leaders, finished.players
    for seat, player in enumerate(players):
        key, won = player.identity or player.name, seat in leaders and len(leaders) < len(players)
        old = rows.pop(key, Tallied("?", None, 0, 0))
        rows[key] = Tallied(player.name, player.identity, old.wins + won, old.played + 1)
    # Too long a tally loses its worst rows, but none of those who have just played.
    kept = list(rows.values())[-len(players) :]
    kept = list(rows.values())[: -len(players)][: limits.TALLIED - len(kept)] + kept
    return tuple(sorted(kept, key=lambda row: (-row.wins, row.played)))
