"""Counting a finished match towards the evening: places, points and awards."""

from collections.abc import Mapping

from msgspec.structs import replace

from net import limits
from net.protocol.evening import Evening, Honour, Placing, Tallied
from net.replica.replica import Replica
from net.store.matches import history_id

RatingChanges = Mapping[bytes | None, tuple[float, float]]


def counted(evening: Evening, finished: Replica, ratings: RatingChanges) -> Evening:
    id = history_id(finished)
    if id == evening.latest:
        return evening
    placings = _placings(finished, ratings)
    return replace(
        evening,
        played=evening.played + 1,
        first=evening.first or id,
        latest=id,
        games=tuple(dict.fromkeys((*evening.games, finished.rules.name)))[-limits.MATCHES :],
        tally=_tally(evening, finished, placings),
        placings=placings,
        honours=_honours(evening, finished),
    )


def _placings(finished: Replica, ratings: RatingChanges) -> tuple[Placing, ...]:
    """A player gets a point for each one whom they finish ahead of.

    Winners share first place. Other equal scores are told apart by what was left in hand in the
    last round, or a match of one round would have no second place. Whoever left is last.
    """
    match, side, last = finished.match, finished.rules.side, finished.results[-1]
    # A hand counts as it was scored or, where hands are not, by its size.
    scored = [sum(points for _, points in each.counted) for each in last.standings]
    held = scored if any(scored) else last.held

    def result(seat: int) -> tuple[bool, int, int]:
        cards = sum(count for other, count in enumerate(held) if side(other) == side(seat))
        stayed = finished.players[seat].identity not in finished.conduct.left
        return stayed, match.scores[seat], 0 if seat in match.leaders else -cards

    results = [result(seat) for seat in range(match.seats)]
    return tuple(
        Placing(
            place=1 + len({side(seat) for seat, other in enumerate(results) if other > own}),
            points=sum(other < own for other in results),
            rating=ratings.get(player.identity),
        )
        for own, player in zip(results, finished.players, strict=True)
    )


def _tally(
    evening: Evening, finished: Replica, placings: tuple[Placing, ...]
) -> tuple[Tallied, ...]:
    """People are known by key, and bots by name."""
    rows = {row.identity or row.name: row for row in evening.tally}
    leaders, players = finished.match.leaders, finished.players
    new = []
    for seat, player in enumerate(players):
        old = rows.pop(player.identity or player.name, Tallied("?", None, 0, 0))
        wins = old.wins + (seat in leaders and len(leaders) < len(players))
        points = old.points + placings[seat].points
        new.append(Tallied(player.name, player.identity, wins, old.played + 1, points))
    # Too long a tally loses its worst rows, but none of those who have just played.
    kept = [*rows.values()][: limits.TALLIED - len(new)] + new
    by_points = evening.length is not None
    return tuple(sorted(kept, key=lambda row: (-row.points * by_points, -row.wins, row.played)))


def _honours(evening: Evening, finished: Replica) -> tuple[Honour, ...]:
    """An award changes hands for a greater feat, or for an equal one from a bot to a person."""
    held = {honour.award: honour for honour in evening.honours}
    stints = (*finished.past_stints, *finished.stints)
    for number, result in enumerate(finished.results, 1):
        sitting = {stint.seat: stint.player for stint in stints if stint.first_round <= number}
        for each in result.highlights:
            player = sitting[each.seat]
            new = Honour(each.award, player.name, player.identity, each.size, evening.played + 1)
            rivals = held.get(each.award, new), new
            held[each.award] = max(rivals, key=lambda honour: (honour.size, bool(honour.identity)))
    return tuple(held.values())[-limits.AWARDS :]
