"""What has been learned on this machine, in `learned.json` beside the database."""

from contextlib import suppress
from datetime import date, timedelta
from pathlib import Path
from typing import Annotated, Protocol

import msgspec

from engine.game import Game
from engine.messages import Text, msg, sentences
from net import (
    OchoError,
    Versioned,
    data_folder,
    is_visitor,
    read_versioned,
    unwritable,
    write_private,
)

FORMAT = 1


class DailyResult(msgspec.Struct, frozen=True, omit_defaults=True):
    misses: int = 0
    helped: bool = False
    solved: bool = False

    def __or__(self, later: "DailyResult") -> "DailyResult":
        """The first solve stands, whatever is done with the puzzle afterwards."""
        if self.solved:
            return self
        return DailyResult(
            max(self.misses, later.misses), self.helped or later.helped, later.solved
        )


class Learned(msgspec.Struct, frozen=True, omit_defaults=True):
    """A player's progress in one game. The names of its fields are part of the format."""

    lessons: frozenset[str] = frozenset()
    puzzles: Annotated[int, msgspec.Meta(ge=0, le=10**9)] = 0
    """The number of the last one that is behind. They are taken in order."""
    helped: set[int] = set()
    """The numbers of the puzzles that do not count: the answer was shown, or they were skipped."""
    daily: dict[str, DailyResult] = {}
    """By date, such as `2027-01-31`."""

    def __or__(self, later: "Learned") -> "Learned":
        """Both together. Help with a puzzle that is already behind takes nothing away."""
        return Learned(
            self.lessons | later.lessons,
            max(self.puzzles, later.puzzles),
            self.helped | {number for number in later.helped if number > self.puzzles},
            self.daily | {day: self.on(day) | result for day, result in later.daily.items()},
        )

    @property
    def solved(self) -> int:
        return self.puzzles - sum(number <= self.puzzles for number in self.helped)

    def on(self, day: str) -> DailyResult:
        return self.daily.get(day, DailyResult())

    def streak(self, today: date) -> int:
        """The days in a row that were solved with no help. Today breaks it only by help."""
        open_ = not (self.on(str(today)).solved or self.on(str(today)).helped)
        last, days = today - timedelta(open_), 0
        while (result := self.on(str(last - timedelta(days)))).solved and not result.helped:
            days += 1
        return days


class ProgressStore(Protocol):
    """Both methods raise `OchoError`."""

    def load(self, game: Game) -> Learned: ...

    def add(self, game: Game, more: Learned) -> Learned:
        """Returns all that is now stored."""


class ProgressFile:
    """The store of this machine's terminals."""

    def load(self, game: Game) -> Learned:
        return learned(game)

    def add(self, game: Game, more: Learned) -> Learned:
        return remember(game, more)


class _Stored(Versioned):
    games: dict[str, Learned]


def learned(game: Game) -> Learned:
    """Raises `OchoError`."""
    return _read().get(game.name, Learned())


def remember(game: Game, more: Learned) -> Learned:
    """Add to what is stored, which another terminal may have added to. Raises `OchoError`."""
    games = _read()
    games[game.name] = games.get(game.name, Learned()) | more
    try:
        write_private(_path(), msgspec.json.encode(_Stored(FORMAT, games), order="sorted") + b"\n")
    except OSError as error:
        lost = msg("Progress is not kept.")
        raise OchoError(sentences(unwritable(_path(), error), lost)) from None
    return games[game.name]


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
