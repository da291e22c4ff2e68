"""Whole rounds from a real deal, at every kind of table."""

from itertools import combinations, product
from random import Random

import pytest
from msgspec.structs import replace

from engine.catalog import GAMES
from engine.match import Match, Rules
from engine.options import Switch, rival


def _table(name, options, seats):
    rules = Rules(name, options)
    return pytest.param(
        rules, seats, id="-".join([name, str(seats), *map(str, rules.differences())])
    )


def _tables():
    for name, game in GAMES.items():
        for values in product([False, True], repeat=len(game.always_stated)):
            options = dict(zip(game.always_stated, values, strict=True))
            yield from (_table(name, options, seats) for seats in Rules(name, options).seats)


def changing(name, names, chance):
    """Rules with these options changed, but for those that conflict with an earlier one."""
    options, chosen = GAMES[name].options, {}
    for option in map(options.get, names):
        if not rival(options, chosen, option.name):
            limit = isinstance(option, Switch) or chance.choice([option.least, option.most])
            chosen[option.name] = not option.default if limit is True else limit
    return Rules(name, chosen)


def random_rules(name, chance, first=()):
    others = [each for each in GAMES[name].options if each not in first and chance.random() < 0.4]
    return changing(name, [*first, *chance.sample(others, len(others))], chance)


PAIRS = [
    pair
    for pair in combinations(GAMES["ocho"].options, 2)
    if len(changing("ocho", pair, Random(0)).options) == 2
]
"""Every two of Ocho's options that go together."""


def _pairs():
    chance = Random(0)
    for pair in PAIRS:
        rules = random_rules("ocho", chance, pair)
        yield _table("ocho", rules.options, chance.choice(rules.seats))
    yield from (_table("otava", {"quick": True}, seats) for seats in GAMES["otava"].seats)


TABLES = list(_tables())
HOUSE_TABLES = list(_pairs())
every_table = pytest.mark.parametrize(("rules", "seats"), TABLES)
"""Every size of table, with every setting of the options that are always stated."""
every_pair = pytest.mark.parametrize(("rules", "seats"), HOUSE_TABLES)
"""Each pair of options among others drawn at random, at a table of a random size."""
every_table_and_pair = pytest.mark.parametrize(("rules", "seats"), TABLES + HOUSE_TABLES[::3])


def deal(rules, seats, chance):
    round_ = Match(rules, seats).deal()
    round_.settle(chance)
    return round_


def any_move(rules, view, chance):
    """Mostly a move that helps the round to end, and now and then any legal one."""
    if chance.random() < 0.15:
        return replace(chance.choice(view.legal()), call=False)
    if rules.name == "otava":
        return rules.game.bots["easy"](view, chance)
    legal = view.legal()
    return chance.choice([move for move in legal if move.cards] or legal)


def anyones_move(rules, round_, chance):
    """The seat and its move. Half of the chances to jump in are taken."""
    for seat in round_.interrupters():
        if (jumps := round_.view(seat).legal()) and chance.random() < 0.5:
            return seat, chance.choice(jumps)
    return round_.turn, any_move(rules, round_.view(round_.turn), chance)


def moments(rules, seats, chance):
    """One round, yielded after the deal and again after every move."""
    round_ = deal(rules, seats, chance)
    yield round_
    while not round_.over:
        seat, move = anyones_move(rules, round_, chance)
        round_.make(move, round_.check(seat, move), seat)
        round_.settle(chance)
        yield round_
