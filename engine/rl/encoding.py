"""Views as numbers, and moves as numbered actions.

An observation holds only what a table's `--json` view holds, so that a trained bot can sit down.
Seats are counted clockwise from the observer, so one policy suits every seat and table.
"""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from itertools import accumulate, pairwise
from typing import Any, Generic, TypeVar

import numpy as np
from numpy.typing import NDArray

from engine.errors import IllegalMove
from engine.game import Game
from engine.moves import Card, Move
from engine.view import View

Observation = dict[str, NDArray[np.int8]]
Picked = tuple[Card, ...]
"""The cards of a play that is not yet laid."""

GameView = TypeVar("GameView", bound=View)


class Encoding(ABC, Generic[GameView]):
    def __init__(self, game: Game, actions: Sequence[str], fields: dict[str, int]) -> None:
        """A game gives the names of its own actions, and the sizes of its own fields."""
        self.actions = (*game.cards, "lay", "draw", "pass", *actions)
        self._action = {name: action for action, name in enumerate(self.actions)}
        self._cards = game.cards
        sizes = dict.fromkeys(("hand", "picked", "top"), len(game.cards))
        sizes |= {"counts": game.seats[-1], "stock": 1, "drew": 1, **fields}
        ends = [0, *accumulate(sizes.values())]
        self.fields = {name: slice(*each) for name, each in zip(sizes, pairwise(ends), strict=True)}
        self._at = {name: field.start for name, field in self.fields.items()}
        self.size = ends[-1]

    @abstractmethod
    def _next_cards(self, view: GameView, picked: Picked) -> Sequence[Card]:
        """The cards that can be picked now."""

    @abstractmethod
    def _endings(self, view: GameView, picked: Picked) -> dict[str, Move]:
        """The plays of just these cards, by the action that lays each."""

    @abstractmethod
    def _fill(self, numbers: bytearray, view: GameView, picked: Picked) -> None:
        """Write the game's own fields."""

    def _moves(self, view: GameView, picked: Picked) -> dict[str, Move]:
        if picked:
            return self._endings(view, picked)
        return {move.verb: move for move in view.other_moves()}

    def observe(self, view: GameView, picked: Picked, acting: bool) -> Observation:
        assert view.seat is not None
        at, action = self._at, self._action
        numbers, mask = bytearray(self.size), bytearray(len(action))
        for card in view.hand:
            numbers[action[card]] += 1
        for card in picked:
            numbers[at["picked"] + action[card]] += 1
        numbers[at["top"] + action[picked[-1] if picked else view.top]] = 1
        counts = view.counts[view.seat :] + view.counts[: view.seat]
        numbers[at["counts"] : at["counts"] + len(counts)] = counts
        numbers[at["stock"]], numbers[at["drew"]] = view.stock, view.drew
        self._fill(numbers, view, picked)
        if acting:
            for name in (*self._next_cards(view, picked), *self._moves(view, picked)):
                mask[action[name]] = 1
        return {
            "observation": np.frombuffer(numbers, np.int8),
            "action_mask": np.frombuffer(mask, np.int8),
        }

    def act(self, view: GameView, picked: Picked, action: Any) -> Move | Picked:
        """The move that an action makes, or the cards picked so far if the play goes on."""
        if not 0 <= action < len(self.actions):
            raise IllegalMove(f"Actions go from 0 to {len(self.actions) - 1}, not {action}.")
        name = self.actions[action]
        if action >= len(self._cards):
            if move := self._moves(view, picked).get(name):
                return move
        elif name in self._next_cards(view, picked):
            picked = (*picked, name)
            # A single card that leaves nothing to decide is laid at once.
            if len(picked) > 1 or self._next_cards(view, picked):
                return picked
            return self._endings(view, picked).get("lay", picked)
        raise IllegalMove(f"Action {action} ({name}) is not in the action mask.")
