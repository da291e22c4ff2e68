"""What has been learned on this machine, in `learned.json` beside the database."""

from contextlib import suppress
from pathlib import Path
from typing import Annotated

import msgspec

from engine.game import Game
from engine.messages import Text, msg, sentences
from net.errors import OchoError
from net.store.folders import data_folder, is_visitor, unwritable, write_private
from net.store.versioned import Versioned, read_versioned

FORMAT = 1


class Learned(msgspec.Struct, frozen=True):
    """A player's progress in one game. The names of its fields are part of the format."""

    lessons: frozenset[str] = frozenset()
    puzzles: Annotated[int, msgspec.Meta(ge=0, le=10**9)] = 0
    """How many are solved. They are taken in order."""


class _Stored(Versioned):
    games: dict[str, Learned]


def learned(game: Game) -> Learned:
    """Raises `OchoError`."""
    return _read().get(game.name, Learned())


def remember(game: Game, more: Learned) -> None:
    """Add to what is stored, which another terminal may have added to. Raises `OchoError`."""
    games = _read()
    old = games.get(game.name, Learned())
    games[game.name] = Learned(old.lessons | more.lessons, max(old.puzzles, more.puzzles))
    try:
        write_private(_path(), msgspec.json.encode(_Stored(FORMAT, games), order="sorted") + b"\n")
    except OSError as error:
        lost = msg("Progress is not kept.")
        raise OchoError(sentences(unwritable(_path(), error), lost)) from None


def first_time(game: Game) -> bool:
    """Whether to offer a game's lessons: once, and only to someone who has not begun them."""
    if is_visitor():  # They have no command to type.
        return False
    with suppress(OchoError):  # An offer that cannot be noted would be made every time.
        if game.name not in _read() and _has_lessons(game):
            remember(game, Learned())
            return True
    return False


def offer(game: Game) -> Text:
    command = f"ocho learn {game.name}"
    return msg(
        "New to {game}? Its lessons take five minutes: {command}", game=game.title, command=command
    )


def _has_lessons(game: Game) -> bool:
    from engine.learn.lessons import lessons

    return bool(lessons(game))


def _path() -> Path:
    return data_folder() / "learned.json"


def _read() -> dict[str, Learned]:
    try:
        stored = read_versioned(_path(), _Stored, FORMAT, msg("Move it away to start again."))
    except OchoError as error:
        lost = msg("Until then, progress is not kept.")
        raise OchoError(sentences(error.message, lost)) from None
    return stored.games if stored else {}
