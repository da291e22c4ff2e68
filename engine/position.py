"""Positions: a moment of a round written down, as in FEN. See docs/extending/positions.md."""

from collections.abc import Mapping
from random import Random
from typing import Any

from engine.catalog import GAMES
from engine.errors import BadPosition, BadRules
from engine.fields import read_field, read_seat
from engine.game import Game
from engine.moves import Card
from engine.round import Round

_KEYS = ("game", "hands", "pile", "stock", "turn", "drew", "idle", "options")
_RESULT_KEYS = ("over", "winners", "points")


class OpenRound:
    """A round with every card face up. Its reshuffles and picks repeat from run to run."""

    def __init__(self, game: Game, round_: Round) -> None:
        self._game = game
        self._round = round_
        self._chance = Random(0)

    def apply(self, seat: int, move: str) -> None:
        """Make a move, or raise `IllegalMove` and change nothing."""
        self._round.apply(seat, self._game.read_move(move), self._chance)

    def legal(self, seat: int | None = None) -> list[str]:
        """The moves open to a seat; by default, to the one whose turn it is."""
        seat = self._round.turn if seat is None else seat
        if self._round.over or seat not in range(self._round.seats):
            return []
        return [str(move) for move in self._round.view(seat).legal()]

    def position(self) -> dict[str, Any]:
        return write_position(self._game, self._round)


def write_position(game: Game, round_: Round) -> dict[str, Any]:
    return {
        "game": game.name,
        "hands": [" ".join(round_.known(hand)) for hand in round_.hands],
        "pile": " ".join(round_.pile),
        "stock": " ".join(round_.known(round_.stock[::-1])),
        "turn": round_.turn,
        "drew": round_.drew,
        "idle": round_.idle,
        "options": game.stated(round_.options),
        **round_.save(),
        "over": round_.over,
        "winners": list(round_.winners),
        "points": round_.points,
    }


def load_position(position: Mapping[str, Any]) -> OpenRound:
    """Set up a round from a position, or raise `BadPosition` naming the key at fault."""
    return OpenRound(*read_position(position))


def read_position(position: Mapping[str, Any]) -> tuple[Game, Round]:
    game = _read_game(position)
    hands = [_read_cards(game, "hands", hand) for hand in read_field(position, "hands", list[str])]
    pile = _read_cards(game, "pile", read_field(position, "pile", str))
    stock = _read_cards(game, "stock", read_field(position, "stock", str, ""))
    if not pile:
        raise BadPosition("pile", "it needs a top card")

    round_ = game.new_round(len(hands), _read_options(game, position, len(hands)))
    round_.lay_out(hands, pile, stock)
    round_.turn = read_seat(position, "turn", len(hands), 0)
    round_.drew = read_field(position, "drew", bool, False)
    round_.idle = read_field(position, "idle", int, 0, least=0)
    round_.over = read_field(position, "over", bool, False)
    round_.points = read_field(position, "points", int, 0, least=0)
    round_.winners = tuple(read_field(position, "winners", list[int], []))
    if not set(round_.winners) <= set(range(len(hands))):
        raise BadPosition("winners", f"seats go from 0 to {len(hands) - 1}")
    round_.load(position)
    if not round_.over and hands.count([]) > len(round_.out):
        raise BadPosition("hands", "a hand is empty, yet the round is not over")
    return game, round_


def _read_game(position: Mapping[str, Any]) -> Game:
    if not isinstance(position, Mapping):
        raise BadPosition("game", "a position is a mapping with the keys game, hands and pile")
    name = read_field(position, "game", str).strip().lower()
    if name not in GAMES:
        raise BadPosition("game", f"{name[:20]!r} is not one of {', '.join(GAMES)}")
    game = GAMES[name]
    for key in position:
        if key not in (*_KEYS, *game.position_keys, *_RESULT_KEYS):
            raise BadPosition(key, f"a position of {game.title} has no such key")
    return game


def _read_cards(game: Game, key: str, text: str) -> list[Card]:
    try:
        return [game.spellings[word] for word in text.lower().split()]
    except KeyError as error:
        raise BadPosition(key, f"{game.title} has no card {error.args[0][:20]!r}") from None


def _read_options(game: Game, position: Mapping[str, Any], seats: int) -> dict[str, Any]:
    key = "hands"
    try:
        game.check_seats(seats, game.all_options({}))
        key = "options"
        options = game.all_options(read_field(position, key, dict[str, Any], {}))
        game.check_seats(seats, options)
    except BadRules as error:
        raise BadPosition(key, str(error)) from None
    return options
