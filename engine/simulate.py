"""Rounds and matches among bots alone, and a confidence interval for a seat's share of wins."""

from collections.abc import Iterator, Sequence
from math import sqrt
from random import Random
from typing import NamedTuple

from engine.errors import BadRules
from engine.match import Match, Rules
from engine.messages import commas, msg
from engine.round import Round
from engine.view import Bot, Stakes

Z_95 = 1.959964
"""95% of a normal distribution lies within this many standard deviations."""


class Outcome(NamedTuple):
    """The result of a round, or of a match."""

    winners: tuple[int, ...]
    moves: int
    """Plays, draws, passes and challenges."""
    rounds: int = 1


def simulate(
    rules: Rules, levels: Sequence[str], rounds: int, seed: int | str
) -> Iterator[Outcome]:
    """Play independent rounds, with one bot level a seat. The same seed gives the same outcomes.

    `BadRules` is raised at once, before the first round is asked for.
    """
    bots, match = seat_bots(rules, levels), Match(rules, len(levels))
    # The bots have their own generator, so that they hold nothing that predicts a shuffle.
    dealer, chance = Random(f"dealer {seed}"), Random(f"bots {seed}")
    alone = Stakes((0,) * len(levels))

    def play() -> Outcome:
        round_ = match.deal()
        round_.stakes = alone
        moves = play_round(match, round_, bots, chance, dealer)
        return Outcome(round_.winners, moves)

    return (play() for _ in range(rounds))


def simulate_match(rules: Rules, levels: Sequence[str], seed: int | str) -> Outcome:
    """Play a whole match. A seed gives the same deals, whoever sits where."""
    bots, match = seat_bots(rules, levels), Match(rules, len(levels))
    chance, moves = Random(f"bots {seed}"), 0
    while not match.over:
        moves += play_round(
            match, match.deal(), bots, chance, Random(f"dealer {seed} {match.played}")
        )
    return Outcome(match.leaders, moves, match.played)


def seat_bots(rules: Rules, levels: Sequence[str]) -> list[Bot]:
    """A bot a seat, or `BadRules` if these levels cannot play by these rules."""
    rules.check(len(levels))
    known = rules.game.bots
    for level in levels:
        if level not in known:
            raise BadRules(
                msg(
                    "There is no level {level}: choose {levels}.",
                    level=repr(level[:20]),
                    levels=commas(known),
                )
            )
    return [known[level] for level in levels]


def play_round(
    match: Match, round_: Round, bots: Sequence[Bot], chance: Random, dealer: Random
) -> int:
    """Play and score a round that the match has dealt. Returns the number of moves."""
    round_.settle(dealer)
    switch = match.rules.game.out_of_turn
    if switch and round_.options[switch]:
        moves = _play_with_jumps(round_, bots, chance, dealer)
    else:
        moves = round_.play_out(bots, chance, dealer)
    match.score(round_)
    return moves


def _play_with_jumps(round_: Round, bots: Sequence[Bot], chance: Random, dealer: Random) -> int:
    """After each play, a seat that wants to jump in is quicker than the seat on turn."""
    moves, laid = 0, True
    while not round_.over:
        others = round_.interrupters() if laid else ()
        for seat in (*chance.sample(others, len(others)), round_.turn):
            view = round_.view(seat)
            if seat == round_.turn or view.legal():
                move = bots[seat](view, chance)
                if move.cards:
                    break
        round_.apply(seat, move, dealer)
        moves, laid = moves + 1, bool(move.cards)
    return moves


def interval(wins: int, tries: int) -> tuple[float, float]:
    """Wilson's 95% interval for the chance of a win."""
    centre = wins + Z_95**2 / 2
    margin = Z_95 * sqrt(wins * (tries - wins) / max(tries, 1) + Z_95**2 / 4)
    scale = tries + Z_95**2
    return max(0.0, (centre - margin) / scale), min(1.0, (centre + margin) / scale)
