"""Trains a small Ocho bot by REINFORCE, and seats it at a table. It needs the extra `rl`.

python examples/learner.py 3000 192.168.1.20:8808 --name pupil

The first argument is how many rounds to train for. The others go to `ocho join`.
"""

import json
import subprocess
import sys

import numpy as np

import engine.rl

RATE = 0.05
HAND = engine.rl.raw_env("ocho").fields["hand"]
chance = np.random.default_rng(0)


def chances(weights, seen):
    """A linear policy: every action has a merit of its own, and one for each card in hand."""
    inputs = np.append(seen["observation"][HAND] / 4, 1)
    odds = np.exp(weights @ inputs) * seen["action_mask"]
    return inputs, odds / odds.sum()


def train(rounds):
    """The bot plays every seat, and makes the choices of each round's winner more likely."""
    env = engine.rl.env("ocho", players=2)
    weights = np.zeros((env.action_space("player_0").n, HAND.stop - HAND.start + 1))
    for seed in range(rounds):
        env.reset(seed=seed)
        slopes = {agent: np.zeros_like(weights) for agent in env.agents}
        for agent in env.agent_iter():
            seen, reward, over, _, _ = env.last()
            if over:
                weights += RATE * reward * slopes[agent]
                env.step(None)
                continue
            inputs, policy = chances(weights, seen)
            action = chance.choice(len(policy), p=policy)
            policy[action] -= 1
            slopes[agent] -= np.outer(policy, inputs)
            env.step(action)
    return weights


def sit_down(weights, arguments):
    command = ["ocho", "join", "--json", *arguments]
    with subprocess.Popen(
        command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True
    ) as seat:
        for line in seat.stdout:
            message = json.loads(line)
            if message["type"] == "view":
                move = engine.rl.choose_move(message, lambda s: chances(weights, s)[1].argmax())
                if move:
                    print(f"{move} @{message['step']}", file=seat.stdin, flush=True)
            elif message["type"] in ("round", "match", "error"):
                print(line, end="", flush=True)
    return seat.returncode


if __name__ == "__main__":
    sys.exit(sit_down(train(int(sys.argv[1])), sys.argv[2:]))
