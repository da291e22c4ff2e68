"""examples/learner.py learns, and plays at a real table."""

import json
import os
import runpy
import subprocess
import sys
from pathlib import Path
from random import Random

import pytest

pytest.importorskip("pettingzoo")

import engine.rl
from tests.commands import PATIENCE

EXAMPLE = Path(__file__).parents[3] / "examples" / "learner.py"


def test_it_finishes_a_match_with_no_move_refused(processes):
    rules = ["--hand-size", 4, "--multiples", "--seven-zero", "--last-call", "--challenge"]
    host = processes.host("--players", 2, "--bots", 1, *rules)
    path = os.pathsep.join([str(Path(sys.executable).parent), os.environ["PATH"]])
    printed = subprocess.check_output(
        [sys.executable, EXAMPLE, "5", host.address],
        env=os.environ | {"PATH": path},
        timeout=PATIENCE,
    )
    assert [json.loads(line)["type"] for line in printed.splitlines()] == ["round", "match"]


@pytest.mark.soak
def test_it_learns_to_beat_random_play():
    example, chance, wins = runpy.run_path(EXAMPLE), Random(0), 0
    weights, env = example["train"](3000), engine.rl.raw_env("ocho", 2)
    for seed in range(10_000, 12_000):
        env.reset(seed=seed)
        while not env.terminations["player_0"]:
            seen = env.last()[0]
            if env.agent_selection == "player_0":
                env.step(example["chances"](weights, seen)[1].argmax())
            else:
                env.step(chance.choice(seen["action_mask"].nonzero()[0]))
        wins += env.rewards["player_0"] > 0
    assert wins > 1200
