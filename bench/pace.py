"""How long rounds run and what they score: the figures behind the estimated length of a match.

Every seat plays as a casual person might. It lays its longest play whenever it has one, names the
colour that it holds most of, swaps for the shortest hand, and calls. It never jumps in or
challenges. Each measured mean stands beside the one that the game's `pace` gives.
"""

from collections.abc import Iterator
from random import Random
from statistics import fmean

from bench.figure import Figure, report
from engine.catalog import GAMES
from engine.draft import Offer
from engine.match import Match, Rules
from engine.moves import Move
from engine.otava.view import OtavaView
from engine.view import View

MOVES = 25_000
"""Rounds are played until they have had this many."""

_TELLER = GAMES["ocho"].teller([""] * 6, None)


def casual(view: View, chance: Random) -> Move:
    if isinstance(view, OtavaView):
        longest = view.longest_play()
        return Move("play", longest) if longest else view.other_moves()[-1]
    if not (plays := view.best_plays(1)):
        return view.other_moves()[-1]

    def merit(offer: Offer) -> int:
        if offer.move.swap is not None:
            return -view.counts[offer.move.swap]
        return sum(card[0] == offer.word for card in view.hand)

    draft = view.draft(_TELLER, plays[0])
    if draft.ask:
        draft = view.draft(_TELLER, max(draft.ask.offers, key=merit).move)
    return draft.called()


def average_round(rules: Rules, seats: int, moves: int = MOVES) -> tuple[float, float]:
    """Its moves, and its winner's points."""
    match, chance = Match(rules, seats), Random(0)
    lengths, points = [], []
    while sum(lengths) < moves:
        round_ = match.deal()
        round_.settle(chance)
        lengths.append(round_.play_out([casual] * seats, chance, chance))
        points.append(round_.points)
    return fmean(lengths), fmean(points)


def _tables() -> Iterator[tuple[Rules, int]]:
    for name, game in GAMES.items():
        for preset in game.presets:
            yield from ((Rules.of_preset(name, preset), seats) for seats in game.seats)
    for name, option in GAMES["ocho"].options.items():
        for value in (3, 15) if name == "hand_size" else (not option.default,):
            yield Rules(options={name: value}), 4
    yield Rules(options={"play_on": True}), 6


def measure() -> Iterator[Figure]:
    for rules, seats in _tables():
        (moves, points), pace = average_round(rules, seats), rules.game.pace(rules.values, seats)
        unusual = [rules.preset.name] if rules.preset else map(str, rules.differences())
        name = ", ".join([str(rules.game.title), f"{seats} seats", *unusual])
        yield Figure(name, moves, "moves a round", "estimate", pace.moves)
        if rules.scoring.value:
            yield Figure(name, points, "points a round", "estimate", pace.points[0])


if __name__ == "__main__":
    report(measure())
