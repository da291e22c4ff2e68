"""Every reason is true of its move, and not of the move that it is set against."""

import ast
from collections import Counter
from importlib.resources import files
from itertools import permutations
from random import Random
from statistics import fmean

import pytest
from msgspec.structs import replace

from engine.catalog import GAMES
from engine.match import Rules
from engine.position import write_position
from tests.engine.learn.claims import (
    CLAIMS,
    NAMES,
    OF_BOTH_MOVES,
    OF_ONE_MOVE,
    Outcome,
    caught,
    hits,
    of_colour,
)
from tests.engine.tables import deal, random_rules
from tests.pseudo import PSEUDO, unmarked

KNOWN = {*CLAIMS, *OF_ONE_MOVE, *OF_BOTH_MOVES}


def positions(name, seed, most):
    """Some views in which a seat can move, from a round under random rules."""
    chance = Random(f"reasons {seed}")
    rules = random_rules(name, chance) if seed % 3 else Rules(name)
    game, found = rules.game, []
    round_ = deal(rules, chance.choice(rules.seats), chance)
    # In Otava only a seat that gathers comes to hold a large hand.
    levels = ["normal", chance.choice(["normal", "expert"]), "normal", "easy", "normal", "normal"]
    while not round_.over and round_.turns < 400:
        views = map(round_.view, (round_.turn, *round_.interrupters()))
        found += [(write_position(game, round_), view) for view in views if view.legal()]
        move = game.bots[levels[round_.turn]](round_.view(round_.turn), chance)
        round_.apply(round_.turn, move, chance)
    return chance.sample(found, min(most, len(found)))


class Checker:
    def __init__(self, name):
        self.game, self.coach = GAMES[name], GAMES[name].coach()
        self.said, self.guesses, self.positions = Counter(), {}, 0

    def check_position(self, position, view):
        """The hint, and any two moves against each other, as in a review."""
        coach, teller, chance = self.coach, self.game.teller(NAMES, view.seat), Random(0)
        self.positions += 1
        move, *rivals = coach.ranked(view, chance)
        reasons = coach.reasons(view, move, rivals, teller)
        assert reasons
        for reason in reasons:
            self.check(position, view, move, reason)
        if self.game.name == "ocho":
            made = Outcome(position, view, move, coach.rating)
            if hits(made, view.seat) or hits(made, view.partner) or caught(made):
                assert str(reasons[-1].text).startswith("but "), (position, move)
        legal = view.legal()
        moves = chance.sample(legal, min(len(legal), 4))
        moves = {*moves, *(replace(each, call=False) for each in moves[:1])}
        for first, second in permutations(sorted(moves, key=str), 2):
            forgets = view.calls and len(view.hand) - len(first.cards) == 1 and not first.call
            if len(view.hand) in (len(first.cards), len(second.cards)) or forgets:
                continue
            if reason := coach.contrast(view, first, second, teller):
                self.check(position, view, first, reason)

    def check(self, position, view, move, reason):
        text, template = reason.text, reason.text.template
        self.said[template] += 1
        context = f"{position}: {move} ({text}) against {reason.against}"
        assert str(text)[0].islower() and not unmarked(PSEUDO.render(text), NAMES), context
        given = {k: v if isinstance(v, int | float) else str(v) for k, v in text.arguments.items()}
        ours = Outcome(position, view, move, self.coach.rating)
        if reason.against is None:
            assert OF_ONE_MOVE[template](ours, **given), context
            return
        theirs = Outcome(position, view, reason.against, self.coach.rating)
        if template in OF_BOTH_MOVES:
            assert OF_BOTH_MOVES[template](ours, theirs, **given), context
            return
        assert CLAIMS[template](ours, theirs, **given), context
        assert not CLAIMS[template](theirs, ours, **given), context
        if "probably" in template or "chance" in given:
            holds = of_colour(ours.held_before(given["name"]), given["colour"]) > 0
            self.guesses.setdefault(template, []).append((given.get("chance"), holds))


def checked(name, rounds, most):
    checker = Checker(name)
    for seed in range(rounds):
        for position, view in positions(name, seed, most):
            checker.check_position(position, view)
    return checker


def test_every_reason_has_a_predicate():
    sources = ["coach", "ocho/coach", "ocho/reasons", "otava/coach", "otava/reasons"]
    trees = (
        ast.parse((files("engine") / f"{each}.py").read_text("utf-8"))
        for each in (*sources, "otava/gathering")
    )
    calls = (node for tree in trees for node in ast.walk(tree) if isinstance(node, ast.Call))
    hints = (call for call in calls if getattr(next(iter(call.args), None), "value", 0) == "hint")
    assert {call.args[1].value for call in hints} == KNOWN


@pytest.mark.parametrize(("name", "rounds", "kinds"), [("ocho", 12, 18), ("otava", 3, 7)])
def test_the_reasons_hold_in_a_sample_of_positions(name, rounds, kinds):
    assert len(checked(name, rounds, 20).said) >= kinds


@pytest.mark.soak
def test_the_reasons_hold_in_thousands_of_positions():
    ocho, otava = checked("ocho", 400, 50), checked("otava", 60, 100)
    said = ocho.said + otava.said
    print(ocho.positions, otava.positions, said.total(), KNOWN - set(said))
    assert min(ocho.positions, otava.positions) > 4000
    assert len(KNOWN - set(said)) <= 2
    for template, guesses in ocho.guesses.items():
        chances, truths = zip(*guesses, strict=True)
        print(template, len(truths), fmean(truths), None in chances or fmean(chances))
        if "probably" in template:
            assert fmean(truths) < 0.4
        else:
            assert abs(fmean(truths) - fmean(chances)) < 0.25
