"""How often one level wins among others, and the longest that `hard` and `expert` think.

Run it as `python -m bench.bots [WORD...]`, for the figures whose titles have all those words. All
of them take about 40 minutes. No bot was tuned on these seeds.
"""

import sys
import time
from collections.abc import Callable, Iterator
from functools import partial
from math import sqrt
from random import Random
from statistics import fmean, stdev
from typing import NamedTuple

from msgspec.structs import replace

from bench.figure import Figure, report
from engine.catalog import GAMES
from engine.match import Match, Rules
from engine.simulate import Z_95, interval, simulate, simulate_match

SEED = "bench 808"
TIMED_ROUNDS = 5
"""At each table size."""


class Contest(NamedTuple):
    name: str
    rules: Rules
    level: str
    others: str
    deals: int
    seats: int = 4

    @property
    def title(self) -> str:
        return f"{self.name}, {self.seats} seats, {self.level} against {self.others}"


def _rounds(game: str, preset: str) -> Rules:
    return replace(Rules.of_preset(game, preset), rounds=1, target=None)


OCHO, OTAVA, TEAMS = Rules(), Rules("otava"), Rules(options={"teams": True})
CLASSIC, PARTY = _rounds("ocho", "classic"), _rounds("ocho", "party")
QUICK = _rounds("otava", "quick")
CONTESTS = [
    Contest("Ocho rounds", OCHO, "expert", "easy", 2300),
    Contest("Ocho rounds", OCHO, "expert", "hard", 1000),
    Contest("Ocho rounds", OCHO, "expert", "hard", 310, seats=2),
    Contest("Ocho rounds", OCHO, "expert", "hard", 94, seats=6),
    Contest("Ocho teams", TEAMS, "expert", "hard", 350),
    Contest("Otava matches", OTAVA, "expert", "hard", 40),
    Contest("Otava matches", OTAVA, "expert", "hard", 9, seats=3),
    Contest("Otava matches", OTAVA, "expert", "hard", 100, seats=6),
    Contest("Classic rounds", CLASSIC, "normal", "easy", 1500),
    Contest("Classic rounds", CLASSIC, "hard", "easy", 400),
    Contest("Party rounds", PARTY, "normal", "easy", 1500),
    Contest("Party rounds", PARTY, "hard", "easy", 370),
    Contest("Quick rounds", QUICK, "normal", "easy", 500),
    Contest("Quick rounds", QUICK, "hard", "easy", 130),
]
YARDSTICKS = [
    # Game, one seat, the other three, and rounds.
    ("ocho", "normal", "easy", 10_000),
    ("ocho", "hard", "easy", 3000),
    ("ocho", "hard", "normal", 3000),
    ("otava", "normal", "easy", 6000),
    ("otava", "hard", "easy", 1000),
    ("otava", "hard", "normal", 1000),
]


def yardstick(title: str, name: str, level: str, others: str, rounds: int) -> Figure:
    """One seat plays every round once, and the interval is Wilson's."""
    outcomes = simulate(Rules(name), [level, others, others, others], rounds, 808)
    wins = sum(0 in outcome.winners for outcome in outcomes)
    low, high = (100 * bound for bound in interval(wins, rounds))
    unit = f"% of {rounds:,} ({low:.1f} to {high:.1f})"
    return Figure(title, 100 * wins / rounds, unit, "equal share", 25)


def win_rate(contest: Contest) -> Figure:
    """Every deal is played from each side, and the interval comes from the spread of deals."""
    rules, seats = contest.rules, range(contest.seats)
    sides = {rules.side(seat) for seat in seats}

    def wins(deal: int, side: int) -> float:
        levels = [contest.level if rules.side(seat) == side else contest.others for seat in seats]
        winners = {*map(rules.side, simulate_match(rules, levels, f"{SEED} {deal}").winners)}
        return (side in winners) / len(winners)

    shares = [100 * fmean(wins(deal, side) for side in sides) for deal in range(contest.deals)]
    share, margin = fmean(shares), Z_95 * stdev(shares) / sqrt(len(shares))
    unit = f"% of {len(shares) * len(sides):,} ({share - margin:.1f} to {share + margin:.1f})"
    return Figure(contest.title, share, unit, "equal share", 100 / len(sides))


def slowest_move(name: str, title: str) -> Figure:
    """The two levels take alternate seats, and each is timed on every move of the rounds."""
    game, chance, slowest = GAMES[name], Random(SEED), {"expert": 0.0, "hard": 0.0}
    for seats in [*game.seats] * TIMED_ROUNDS:
        round_ = Match(Rules(name), seats).deal()
        round_.settle(chance)
        while not round_.over:
            view, moves = round_.view(round_.turn), []
            for level in slowest:
                start = time.process_time()
                moves.append(game.bots[level](view, chance))
                slowest[level] = max(slowest[level], 1000 * (time.process_time() - start))
            move = moves[round_.turn % 2]
            round_.apply(round_.turn, move, chance)
    return Figure(title, slowest["expert"], "ms", "hard's", slowest["hard"])


def measure(words: list[str]) -> Iterator[Figure]:
    figures: dict[str, Callable[[], Figure]] = {c.title: partial(win_rate, c) for c in CONTESTS}
    for name, level, others, rounds in YARDSTICKS:
        title = f"Yardsticks, {GAMES[name].title} rounds, {level} against {others}"
        figures[title] = partial(yardstick, title, name, level, others, rounds)
    for name, game in GAMES.items():
        title = f"{game.title}, expert's slowest move"
        figures[title] = partial(slowest_move, name, title)
    for title, figure in figures.items():
        if all(word.lower() in title.lower() for word in words):
            yield figure()


if __name__ == "__main__":
    report(measure(sys.argv[1:]))
