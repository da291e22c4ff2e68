"""What the review charges each level in a round, and how long it takes over a match of Otava."""

import time
from collections.abc import Iterator
from math import sqrt
from random import Random
from statistics import fmean, stdev

from bench.figure import Figure, report
from engine.catalog import GAMES
from engine.learn.review import Mistake, Turn, charged, review
from engine.match import Match, Rules

SEED = 27_000
ROUNDS = {"ocho": 300, "otava": 120}
TIMED_MATCHES = 5
NAMES = ("ana", "fox", "owl", "elk")


def turns_of(rules: Rules, level: str, seed: int) -> list[Turn]:
    """The moves of seat 0, in a match against three `normal`."""
    match, chance, turns = Match(rules, len(NAMES)), Random(f"bots {seed}"), list[Turn]()
    while not match.over:
        round_, dealer = match.deal(), Random(f"dealer {seed} {match.played}")
        round_.settle(dealer)
        while not round_.over:
            view = round_.view(round_.turn)
            move = rules.game.bots["normal" if view.seat else level](view, chance)
            if view.seat == 0:
                turns.append(Turn(match.played + 1, len(turns), view, move, {}))
            round_.apply(round_.turn, move, dealer)
        match.score(round_)
    return turns


def reviewed(rules: Rules, turns: list[Turn]) -> list[Mistake]:
    return charged(review(rules.game, turns, rules.game.teller(NAMES, 0), 0))


def losses(name: str, level: str, seeds: range) -> list[float]:
    """The sum of the charges in each round."""
    rules = Rules(name, rounds=1)
    return [sum(each.loss for each in reviewed(rules, turns_of(rules, level, s))) for s in seeds]


def _seconds(seed: int) -> float:
    rules = Rules("otava")
    turns, start = turns_of(rules, "normal", seed), time.process_time()
    reviewed(rules, turns)
    return time.process_time() - start


def measure() -> Iterator[Figure]:
    seconds = fmean(map(_seconds, range(SEED, SEED + TIMED_MATCHES)))
    yield Figure("Reviewing three rounds of Otava", seconds, "s of CPU time")
    for name, rounds in ROUNDS.items():
        for level in GAMES[name].bots:
            lost = [100 * each for each in losses(name, level, range(SEED, SEED + rounds))]
            unit = f"± {stdev(lost) / sqrt(rounds):.2g}% of {rounds} rounds"
            yield Figure(f"{GAMES[name].title}, mean loss of {level}", fmean(lost), unit)


if __name__ == "__main__":
    report(measure())
