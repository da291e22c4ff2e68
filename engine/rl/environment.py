"""One round as an agent-environment cycle."""

from random import Random
from statistics import fmean
from typing import Any

import numpy as np
from gymnasium import spaces
from pettingzoo import AECEnv
from pettingzoo.utils import wrappers

from engine.errors import BadRules
from engine.match import Match, Rules
from engine.moves import Move
from engine.options import Values
from engine.rl.encoding import Observation, Picked
from engine.rl.games import ENCODINGS

_RENDER_MODES = ("ansi", "human")


class RoundEnv(AECEnv[str, Any, Any]):
    def __init__(
        self,
        game: str = "ocho",
        players: int = 4,
        options: Values | None = None,
        render_mode: str | None = None,
    ) -> None:
        """Raises `ValueError` if no round can be played so."""
        self._match = Match(Rules(game, dict(options or {})), players)
        if option := self._match.rules.out_of_turn:
            raise BadRules(f"Agents move only in turn, so leave {option.name} off.")
        if render_mode not in (None, *_RENDER_MODES):
            raise ValueError(f"There is no render mode {render_mode!r}: choose ansi or human.")
        self.render_mode = render_mode
        self.metadata = {
            "name": f"{game}_v0",
            "render_modes": list(_RENDER_MODES),
            "is_parallelizable": False,
        }
        encoding = ENCODINGS[game]
        self.actions = encoding.actions
        """The name of each action."""
        self.fields = encoding.fields
        """Where each part of an observation is, by name."""
        self.possible_agents = [f"player_{seat}" for seat in range(players)]
        self._seats = {agent: seat for seat, agent in enumerate(self.possible_agents)}
        self.action_spaces = {agent: spaces.Discrete(len(self.actions)) for agent in self._seats}
        self.observation_spaces = {
            agent: spaces.Dict(
                observation=spaces.Box(0, np.iinfo(np.int8).max, (encoding.size,), np.int8),
                action_mask=spaces.Box(0, 1, (len(self.actions),), np.int8),
            )
            for agent in self._seats
        }
        self._encoding = encoding
        self._dealer = Random()
        self._picked: Picked = ()

    def observation_space(self, agent: str) -> spaces.Space[Any]:
        return self.observation_spaces[agent]

    def action_space(self, agent: str) -> spaces.Space[Any]:
        return self.action_spaces[agent]

    def reset(self, seed: int | None = None, options: dict[str, Any] | None = None) -> None:
        """Deal again. A seed decides this round and all that follow; `options` is not used."""
        if seed is not None:
            self._dealer.seed(int(seed))
        self._round = self._match.deal()
        self._round.settle(self._dealer)
        self.agents = self.possible_agents.copy()
        self.rewards = dict.fromkeys(self.agents, 0.0)
        self._cumulative_rewards = self.rewards.copy()
        self.terminations = dict.fromkeys(self.agents, False)
        self.truncations = self.terminations.copy()
        self.infos = {agent: {} for agent in self.agents}
        self._begin_move()

    def observe(self, agent: str) -> Observation:
        seat, round_ = self._seats[agent], self._round
        if seat == round_.turn and not round_.over:
            return self._encoding.observe(self._view, self._picked, acting=True)
        return self._encoding.observe(round_.view(seat), (), acting=False)

    def step(self, action: Any) -> None:
        """An action outside the mask raises `IllegalMove`, and changes nothing."""
        if self.terminations[self.agent_selection] or self.truncations[self.agent_selection]:
            self._was_dead_step(action)
            return
        move = self._encoding.act(self._view, self._picked, action)
        if not isinstance(move, Move):
            self._picked = move
            return
        round_ = self._round
        round_.make(move, round_.slots_for(move))
        round_.settle(self._dealer)
        if round_.over:
            self._reward()
        self._begin_move()

    def _begin_move(self) -> None:
        self.agent_selection = self.possible_agents[self._round.turn]
        self._view = self._round.view(self._round.turn)
        self._picked = ()
        if self.render_mode == "human":
            self.render()

    def _reward(self) -> None:
        """A winner gets 1, and the rewards add up to 0. Places count if they were played for."""
        round_ = self._round
        points = [standing.points for standing in round_.standings()]
        results = points if round_.out else [seat in round_.winners for seat in range(round_.seats)]
        mean = fmean(results)
        for agent, seat in self._seats.items():
            self.rewards[agent] = (results[seat] - mean) / (max(results) - mean or 1)
            self.infos[agent] = {"points": points[seat]}
            self.terminations[agent] = True
        self._accumulate_rewards()

    def render(self) -> str | None:
        """The table in English, as the seat on turn sees it."""
        if self.render_mode is None:
            return None
        view, teller = self._view, self._match.rules.game.teller(self.possible_agents, None)
        text = (
            f"{view.events[-1].tell(teller)}. Top card: {teller.card(view.top)}."
            f" {view.describe(teller)}\n"
            f"{self.possible_agents[view.turn]} holds: {' '.join(view.hand)}"
        )
        if self.render_mode == "ansi":
            return text
        print(text)
        return None

    def close(self) -> None:
        """There is nothing to release."""


def env(
    game: str = "ocho",
    players: int = 4,
    options: Values | None = None,
    render_mode: str | None = None,
) -> AECEnv[str, Any, Any]:
    """In the wrappers of PettingZoo's classic games: an illegal action loses the round."""
    lenient = wrappers.TerminateIllegalWrapper(RoundEnv(game, players, options, render_mode), -1)
    return wrappers.OrderEnforcingWrapper(wrappers.AssertOutOfBoundsWrapper(lenient))
