"""Lets a policy that was trained in the environment move at a real table."""

from collections.abc import Callable, Mapping
from itertools import cycle, islice
from typing import Any

from msgspec.structs import replace

from engine.catalog import GAMES
from engine.moves import Move
from engine.position import read_position
from engine.rl.encoding import Observation, Picked
from engine.rl.games import ENCODINGS
from engine.view import View


def choose_move(line: Mapping[str, Any], policy: Callable[[Observation], int]) -> str | None:
    """The move that a policy makes at a `view` of `ocho join --json`; None if none is due."""
    if not line["legal"] or line["seat"] != line["turn"]:
        return None
    encoding, view = ENCODINGS[line["game"]], _read_view(line)
    move: Move | Picked = ()
    while not isinstance(move, Move):
        move = encoding.act(view, move, policy(encoding.observe(view, move, acting=True)))
    return str(move)


def _read_view(line: Mapping[str, Any]) -> View:
    game = GAMES[line["game"]]
    # A position needs every hand. A view hides the others, so any cards will do for them.
    hands = [" ".join(islice(cycle(game.cards), count)) for count in line["counts"]]
    hands[line["seat"]] = " ".join(line["hand"])
    keys = ("game", "turn", "drew", "options", *game.position_keys)
    position = {key: line[key] for key in keys if line.get(key) is not None}
    pile = " ".join(line.get("pile", [line["top"]]))
    _, round_ = read_position(position | {"hands": hands, "pile": pile})
    seen = {int(seat): cards for seat, cards in line["seen"].items()}
    return replace(round_.view(line["seat"]), seen=seen, stock=line["stock"])
