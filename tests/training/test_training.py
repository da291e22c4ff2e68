"""The trainer: its arithmetic, its tables, and a run from end to end."""

import subprocess
import sys
from random import Random

import numpy as np
import pytest

from engine.catalog import GAMES
from engine.network import Network
from training.games import CURRICULA
from training.learning import gradient
from training.model import BONUS, MERIT, ODDS, Adam, Model, sigmoid
from training.practice import Sample, practise

every_game = pytest.mark.parametrize("game", GAMES)


@every_game
def test_the_experts_plain_network_agrees_with_the_trainers(game):
    network = CURRICULA[game].network
    model = Model.read(network.weights)
    rows = np.random.default_rng(0).normal(0, 2, (20, len(model.layers[0]) - 1))
    ratings = [network.rate({"all": row}) for row in rows.tolist()]
    np.testing.assert_allclose(ratings, model.signals(rows)[-1][:, :BONUS], atol=1e-3)


@every_game
def test_weights_are_written_as_they_were_read(game, tmp_path):
    shipped = CURRICULA[game].network.weights
    Model.read(shipped).write(tmp_path / "weights")
    assert (tmp_path / "weights").read_text() == shipped.read_text()


@pytest.mark.parametrize(("chance_then", "pushes"), [(0.33, True), (0.1, False)])
def test_the_gradient_is_that_of_the_clipped_objective(chance_then, pushes):
    chance = np.random.default_rng(0)
    model = Model([layer.astype(float) for layer in Model.random(5, chance).layers])
    batch = [Sample(chance.normal(size=(3, 5)), at, chance_then, 0.4, 0.7, 0.1) for at in range(3)]

    def objective():
        for rows, taken, then, advantage, won, bonus in batch:
            outputs = model.signals(rows)[-1]
            chances = np.exp(outputs[:, MERIT]) / np.exp(outputs[:, MERIT]).sum()
            winning = sigmoid(outputs[taken, ODDS])
            yield 3 * pushes * advantage * chances[taken] / then
            yield -3 * 0.05 * chances @ np.log(chances)
            yield won * np.log(winning) + (1 - won) * np.log(1 - winning)
            yield -((bonus - outputs[taken, BONUS]) ** 2) / 2

    for layer, slope in zip(model.layers, gradient(model, batch, 0.05, False), strict=True):
        way, before = chance.normal(size=layer.shape), sum(objective())
        layer += 1e-7 * way
        change = (sum(objective()) - before) / len(batch) / 1e-7
        assert change == pytest.approx((slope * way).sum(), rel=1e-3)


def test_imitation_learns_the_teachers_moves():
    samples = [each for each in practise("ocho", None, 200, "test")[0] if len(each.rows) > 1]
    model = Model.random(samples[0].rows.shape[1], np.random.default_rng(0))
    adam = Adam(model)

    def agreement():
        return np.mean([model.signals(s.rows)[-1][:, MERIT].argmax() == s.taken for s in samples])

    assert agreement() < 0.6
    for _ in range(40):
        adam.step(gradient(model, samples, 0, imitating=True), 0.01)
    assert agreement() > 0.85


@every_game
def test_the_tables_cover_every_size_and_house_rule(game):
    chance = Random(0)
    matches = [CURRICULA[game].table(chance) for _ in range(1000)]
    assert {match.seats for match in matches} == {*GAMES[game].seats}
    assert {name for match in matches for name in match.rules.changed} == {*GAMES[game].options}


@pytest.mark.parametrize("arguments", ["ocho --from-nothing", "otava"])
def test_a_run_writes_weights_that_an_expert_can_use(arguments, tmp_path):
    output, shipped = tmp_path / "weights", CURRICULA[arguments.split()[0]].network.weights
    brief = ["--minutes", "0", "--samples", "20", "--workers", "2", "--output", output]
    subprocess.run([sys.executable, "-m", "training", *arguments.split(), *brief], check=True)
    inputs = len(Model.read(shipped).layers[0]) - 1
    assert Model.read(output).layers[0].shape == Model.read(shipped).layers[0].shape
    assert 0 < Network(output).rate({"all": [0.1] * inputs}).chance < 1
