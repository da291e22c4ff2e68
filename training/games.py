"""What differs between the games: the tables to practise at, and what a round is worth."""

from collections.abc import Callable, Sequence
from functools import partial
from random import Random
from typing import Any, NamedTuple

from engine.errors import BadRules
from engine.match import Match, Rules
from engine.moves import Move
from engine.network import Network, Ranker
from engine.ocho import OCHO
from engine.ocho.bots import expert as ocho_expert
from engine.ocho.bots.hard import hard
from engine.ocho.bots.knowledge import POINTS_A_HAND, rivalry
from engine.options import Number
from engine.otava import OTAVA
from engine.otava.bots import expert as otava_expert
from engine.otava.bots.features import USUAL_POINTS
from engine.prospects import match_chances
from engine.round import Round
from engine.view import Bot


class Curriculum(NamedTuple):
    network: Network
    ranked: Callable[[Any, Random, Ranker], list[Move]]
    """The expert itself, but for the ranking of its moves."""
    table: Callable[[Random], Match]
    worth: Callable[[Round, int, bool], float]
    """What a finished round was worth to a seat, given whether it won. A win is about 1."""
    teacher: Bot
    """Copied at the start, when training from nothing."""
    opponents: Sequence[Bot]
    entropy: float
    """The reward for going on trying other moves."""


def _ocho_table(chance: Random) -> Match:
    """Most are the standard game at four seats. The rest, which last longer, are any at all."""
    if chance.random() < 0.75:
        return Match(Rules(), 4)
    while True:
        options = dict(chance.choice([*OCHO.presets.values()]).options)
        for name, option in OCHO.options.items() if chance.random() < 0.5 else ():
            if isinstance(option, Number):
                options[name] = chance.randint(int(option.least), int(option.most))
            elif chance.random() < 0.25:
                options[name] = not options.get(name, option.default)
        rules = Rules("ocho", options, rounds=chance.choice([1, 1, 1, 3]))
        try:
            rules.check()
            return Match(rules, chance.choice(rules.seats))
        except BadRules:
            continue  # Some house rules exclude others.


def _ocho_worth(round_: Round, seat: int, won: bool) -> float:
    """A lost round costs more the more its winner leads. Card points raise or lower the stake."""
    if round_.options["play_on"] or not round_.winners:
        return won
    sides = [OCHO.side(each, round_.options) for each in range(round_.seats)]
    opponents = [other for other, side in enumerate(sides) if side != sides[seat]]
    even = 1 - len(opponents) / round_.seats
    rivals = rivalry(round_.stakes, round_.options, opponents)
    gain = won - even - (1 - even) * rivals.get(round_.winners[0], 0)
    if round_.options["card_points"]:
        gain *= round_.points / (POINTS_A_HAND * len(opponents))
    return even + gain


def _otava_table(chance: Random) -> Match:
    rules = Rules("otava", {"quick": chance.random() < 0.2}, 1 if chance.random() < 0.125 else 3)
    return Match(rules, chance.choice([4, 6, *OTAVA.seats]))


def _otava_worth(round_: Round, seat: int, won: bool) -> float:
    """Mostly the chance of the match that the round leaves.

    The round counts a little for itself, so that a decided match is still played well. Every turn
    costs a little, because nobody enjoys a long round.
    """
    stakes = round_.stakes
    scores = [had + new.points for had, new in zip(stakes.scores, round_.standings(), strict=True)]
    chances = match_chances(scores, (stakes.rounds_left or 1) - 1, None, USUAL_POINTS)
    return 1.3 * chances[seat] + 0.2 * won - round_.turns / 2700


# Searching makes Ocho's `hard` ten times slower, and only a little stronger.
_HASTY_HARD = partial(hard, endgame=0)

CURRICULA = {
    "ocho": Curriculum(
        ocho_expert.NETWORK,
        ocho_expert.ranked,
        _ocho_table,
        _ocho_worth,
        teacher=_HASTY_HARD,
        opponents=[OCHO.bots["easy"], OCHO.bots["normal"], *[_HASTY_HARD] * 4],
        entropy=0.003,
    ),
    "otava": Curriculum(
        otava_expert.NETWORK,
        otava_expert.ranked,
        _otava_table,
        _otava_worth,
        teacher=OTAVA.bots["hard"],
        opponents=[OTAVA.bots["easy"], OTAVA.bots["normal"], *[OTAVA.bots["hard"]] * 8],
        entropy=0.002,
    ),
}
