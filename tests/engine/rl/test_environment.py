"""The PettingZoo environment."""

import copy
import json
import subprocess
import sys
from random import Random

import numpy as np
import pytest

pytest.importorskip("pettingzoo")

from pettingzoo.test import api_test, seed_test

from engine import IllegalMove
from engine.catalog import GAMES
from engine.match import Rules
from engine.moves import Move
from engine.rl import choose_move, env, raw_env
from engine.rl.games import ENCODINGS
from tests.engine.positions import ocho, otava, round_after
from tests.engine.tables import changing

HOUSE_RULES = [name for name in GAMES["ocho"].options if name != "jump_in"]
TOGETHER = changing("ocho", HOUSE_RULES[::-1], Random(0)).options
TABLES = [
    ("ocho", 2, {}),
    *(("ocho", 4, changing("ocho", [name], Random(0)).options) for name in HOUSE_RULES),
    ("ocho", 4, TOGETHER),
    ("ocho", 6, {"multiples": True, "seven_zero": True, "last_call": True}),
    ("otava", 3, {}),
    ("otava", 6, {"quick": True}),
]
every_table = pytest.mark.parametrize(
    "table", TABLES, ids=["-".join([game, str(seats), *options]) for game, seats, options in TABLES]
)


def allowed(seen):
    return seen["action_mask"].nonzero()[0].tolist()


def steps(table, seed=0, most=300):
    """The environment before each step of a round of random actions."""
    game, chance = raw_env(*table), Random(seed)
    game.reset(seed=seed)
    for agent in game.agent_iter(most):
        if game.terminations[agent]:
            return
        yield game
        game.step(chance.choice(allowed(game.observe(agent))))


def set_up(position, *actions):
    round_ = round_after(position)
    game = raw_env(position["game"], round_.seats, round_.options)
    game.reset(seed=0)
    game._round = round_
    game._begin_move()
    for name in actions:
        game.step(game.actions.index(name))
    return game


def offered(game):
    return {game.actions[action] for action in allowed(game.last()[0])}


# PettingZoo excuses its own classic games, by name, from these warnings about masked observations.
@pytest.mark.filterwarnings("error", "ignore:Observation (is not a NumPy array|space for each)")
@every_table
def test_it_passes_pettingzoos_tests(table):
    api_test(env(*table), num_cycles=40)
    seed_test(lambda: env(*table), num_cycles=40)


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ({"options": {"jump_in": True}}, "jump_in"),
        ({"options": {"jumping": True}}, "jumping"),
        ({"game": "uno"}, "uno"),
        ({"game": "otava", "players": 2}, "3 to 6 players"),
        ({"render_mode": "rgb_array"}, "rgb_array"),
    ],
)
def test_what_cannot_be_played_is_refused_by_name(arguments, cause):
    with pytest.raises(ValueError, match=cause):
        env(**arguments)


def test_a_seed_decides_this_deal_and_the_next():
    def hands(seed):
        game = raw_env()
        for each in (seed, None):
            game.reset(seed=each)
            yield game.observe("player_0")["observation"].tobytes()

    assert [*hands(1)] == [*hands(np.int64(1))]
    assert len({*hands(1), *hands(2)}) == 4


@every_table
def test_the_actions_lead_to_the_legal_moves_and_no_others(table):
    encoding = ENCODINGS[table[0]]

    def reached(view, picked):
        for action in allowed(encoding.observe(view, picked, acting=True)):
            move = encoding.act(view, picked, action)
            yield from [move] if isinstance(move, Move) else reached(view, move)

    compared = 0
    for game in steps(table, most=80):
        if len(legal := game._view.legal()) < 100:
            assert set(reached(game._view, ())) == set(legal)
            compared += 1
    assert compared > 10


@every_table
def test_moving_the_hidden_cards_about_changes_no_observation(table):
    chance = Random(0)
    for game in steps(table, most=40):
        round_ = game._round
        for seat, agent in enumerate(game.agents):
            other = copy.copy(game)
            other._round = copy.copy(round_)
            hidden = [*set(range(len(round_.faces))) - set(round_.visible(seat))]
            moved = dict(zip(hidden, chance.sample(hidden, len(hidden)), strict=True))
            other._round.faces = [round_.faces[moved.get(s, s)] for s in range(len(round_.faces))]
            other._view = other._round.view(round_.turn)
            other._picked = game._picked if seat == round_.turn else ()
            np.testing.assert_equal(other.observe(agent), game.observe(agent))


@every_table
def test_a_policy_sees_the_same_at_a_table(table):
    rules = Rules(table[0], table[2])
    for game in steps(table, most=120):
        if not game._picked:
            view, seen = game._view, []
            line = {key: getattr(view, key) for key in ("seat", "turn", "hand", "counts", "top")}
            line |= {"seen": view.seen, "stock": view.stock, "drew": view.drew, **view.state()}
            line |= {"game": rules.name, "options": rules.stated, "legal": ["some"]}
            move = choose_move(
                json.loads(json.dumps(line)),
                lambda each, seen=seen: seen.append(each) or allowed(each)[0],
            )
            np.testing.assert_equal(seen[0], game.last()[0])
            view.check(rules.game.read_move(move))


def test_a_play_of_several_cards_is_an_action_a_card_and_one_to_lay_it():
    game = set_up(otava("5d 6d 7d Kc | 2c | 3c", "4d", stock="9c 9d"), "5d", "6d")
    assert (offered(game), game.agent_selection) == ({"7d", "lay"}, "player_0")
    game.step(game.actions.index("lay"))
    assert (game._round.pile, game.agent_selection) == (["4d", "5d", "6d"], "player_1")


def test_a_wild_is_laid_by_its_colour_and_a_seven_by_its_swap():
    position = ocho("g1 | wild r7 b2 | g2 g3", "r1", turn=1, options={"seven_zero": True})
    assert offered(set_up(position, "wild")) == {"red", "yellow", "green", "blue"}
    assert set_up(position, "r7", "swap 2")._round.view(1).hand == ["g1"]


def test_an_observation_counts_seats_from_the_observer():
    game = set_up(ocho("g1 | r5 r5 b2 | g2 g3", "r1", turn=1))
    seen = game.last()[0]["observation"]
    assert seen[game.fields["counts"]].tolist() == [3, 2, 1, 0, 0, 0]
    assert seen[game.fields["hand"]][game.actions.index("r5")] == 2


@pytest.mark.parametrize(
    ("hands", "options", "actions", "rewards"),
    [
        ("r1 | g1 | g2", {}, ["r1"], [1, -0.5, -0.5]),
        ("r1 | g0", {"card_points": True}, ["r1"], [1, -1]),
        ("r1 | g1 | g2 | g3", {"teams": True}, ["r1"], [1, -1, 1, -1]),
        ("r1 | g1 | b2", {"play_on": True}, ["r1", "g1"], [1, 0, -1]),
        ("g1 | g2", {}, ["draw", "draw"], [0, 0]),
    ],
)
def test_a_winner_gets_one_and_the_rewards_add_up_to_nothing(hands, options, actions, rewards):
    game = set_up(ocho(hands, "r5", options=options), *actions)
    assert all(game.terminations.values())
    assert [*game.rewards.values()] == pytest.approx(rewards)


@pytest.mark.parametrize("action", [-1, 0, 10_000])
def test_an_action_outside_the_mask_changes_nothing(action):
    game = set_up(ocho("r1 r2 | g1", "r5"))
    with pytest.raises(IllegalMove):
        game.step(action)
    assert offered(game) == {"r1", "r2"}


def test_in_the_wrappers_an_illegal_action_loses_the_round():
    game = env()
    game.reset(seed=0)
    agent = game.agent_selection
    game.step(game.actions.index("pass"))
    assert (game.rewards[agent], game.terminations[agent]) == (-1, True)


@pytest.mark.parametrize("name", GAMES)
def test_it_renders_the_hand_on_turn(name):
    game = raw_env(name, render_mode="ansi")
    game.reset(seed=0)
    assert f"{game.agent_selection} holds: {' '.join(game._view.hand)}" in game.render()


def test_playing_needs_none_of_the_extras():
    script = """
import sys, engine
from engine.match import Rules
from engine.simulate import simulate
next(simulate(Rules(), ["expert"] * 2, 1, 0))
print(*{"numpy", "gymnasium", "pettingzoo"} & set(sys.modules))
"""
    assert subprocess.check_output([sys.executable, "-c", script], text=True).strip() == ""
