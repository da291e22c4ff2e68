"""Writes that the disk has not taken yet.

Each is tried again with the next write, on a timer, and when the database is closed. A match that
still cannot be stored then is copied to a file elsewhere, which `ocho import` takes.
"""

import os
import tempfile
import threading
from collections.abc import Callable, Hashable
from contextlib import suppress

from msgspec import Struct

from engine.messages import Text, msg, sentences
from net.errors import OchoError

RETRY_SECONDS = 2.0

losses: list[Text] = []
"""A line for each match that this process could not store, to tell once its screen is closed."""


class StorageError(OchoError):
    """The database could not be read or written. What it held before is still there."""


class Copy(Struct, frozen=True):
    """The file to make of a write that never succeeds."""

    subject: Text
    """What it holds, as the subject of a sentence: "ana's match"."""
    contents: Callable[[], bytes]


class Backlog:
    def __init__(self, timed: bool) -> None:
        self._jobs: dict[Hashable, tuple[Callable[[], object], Copy | None]] = {}
        self._lock = threading.RLock()
        self._timed = timed
        self._timer: threading.Timer | None = None

    def write(self, key: Hashable, job: Callable[[], object], copy: Copy | None = None) -> None:
        """Queue a job, dropping any with the same key, and run the queue. Raises `StorageError`."""
        with self._lock:
            self._jobs.pop(key, None)
            self._jobs[key] = job, copy
            self.flush()

    def close(self) -> None:
        with self._lock:
            self._timed = False
            if self._timer:
                self._timer.cancel()
            try:
                self.flush()
            except StorageError as error:
                losses.extend(_rescue(copy, error) for _, copy in self._jobs.values() if copy)
                self._jobs.clear()

    def flush(self) -> None:
        with self._lock:
            try:
                for key, (job, _) in list(self._jobs.items()):
                    job()
                    del self._jobs[key]
            except StorageError:
                if self._timed and not self._timer:
                    self._timer = threading.Timer(RETRY_SECONDS, self._retry)
                    self._timer.daemon = True
                    self._timer.start()
                raise

    def _retry(self) -> None:
        with self._lock, suppress(StorageError):
            self._timer = None
            self.flush()


def _rescue(copy: Copy, error: StorageError) -> Text:
    failure = sentences(msg("{subject} was not stored.", subject=copy.subject), error.message)
    for folder in (None, os.curdir):
        with suppress(OSError):
            handle, path = tempfile.mkstemp(".ocho", "ocho-", folder)
            try:
                with os.fdopen(handle, "wb") as file:
                    file.write(copy.contents())
            except OSError:
                os.unlink(path)  # noqa: PTH108
                raise
            return sentences(failure, msg("Then run: {command}", command=f'ocho import "{path}"'))
    return sentences(failure, msg("No copy could be made, in the temporary folder or in this one."))
