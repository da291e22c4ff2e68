"""Visitors' folders on the host's disk. Each has one visitor's profile, matches and settings."""

import shutil
from collections.abc import Collection
from contextlib import suppress
from pathlib import Path

import msgspec

from net import data_folder, digest, make_private, write_private
from net.limits import MIB

MOST_HOMES = 48
MOST_BYTES = 4 * MIB
_ANSWERS = "answers.json"


class Answers(msgspec.Struct, frozen=True):
    """What a visitor sat down with, so that coming back to that table takes no questions."""

    name: str = ""
    code: str | None = None
    table: str = ""


def recall(home: Path) -> Answers:
    try:
        return msgspec.json.decode((home / _ANSWERS).read_bytes(), type=Answers)
    except (OSError, ValueError, RecursionError, msgspec.DecodeError):
        return Answers()


def remember(home: Path, answers: Answers) -> None:
    with suppress(OSError):  # The profile is in the same folder, and warns of a bad disk.
        write_private(home / _ANSWERS, msgspec.json.encode(answers))


class Homes:
    """The folders of one host's visitors. They outlast a table, so a regular keeps a rating."""

    def __init__(self, host: str, table: str) -> None:
        self._folder = data_folder() / "visitors" / digest("host", host.casefold())[:8].hex()
        self._table = table

    def of(self, credential: str) -> Path:
        """Named by a hash, so that a visitor cannot choose a path and a listing shows no secret."""
        return self._folder / digest("visitor", credential)[:16].hex()

    def has_sat(self, home: Path) -> bool:
        return recall(home).table == self._table

    def prepare(self, home: Path, in_use: Collection[Path]) -> None:
        """Make a home that nobody is using ready for its visitor, within the limits."""
        with suppress(OSError):  # Play goes on without a disk, as it does in a terminal.
            if _size(home) > MOST_BYTES:
                # What grows is the history of matches, which no visitor can look at.
                for part in home.glob("*.db*"):
                    part.unlink()
            if _size(home) > MOST_BYTES:
                shutil.rmtree(home)
            make_private(home)
            self._delete_surplus({home, *in_use})

    def _delete_surplus(self, in_use: set[Path]) -> None:
        idle = sorted(set(self._folder.iterdir()) - in_use, key=self._keep_order, reverse=True)
        for home in idle[MOST_HOMES - len(in_use) :]:
            shutil.rmtree(home, ignore_errors=True)

    def _keep_order(self, home: Path) -> tuple[bool, float]:
        """Folders of visitors who never sat down are deleted first, to spare players' keys."""
        return bool(recall(home).name), home.stat().st_mtime


def _size(home: Path) -> int:
    return sum(path.stat().st_size for path in home.rglob("*"))
