"""A match matters more than its storage: when the disk fails, warn once and play on."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager

from engine.messages import Text, sentences
from net.store.backlog import StorageError


class StorageGuard:
    """Turns a `StorageError` in its block into a warning, which ends with the `consequence`."""

    def __init__(self, warn: Callable[[Text], None], consequence: Text) -> None:
        self._warn = warn
        self._consequence = consequence
        self._warned: Text = ""

    @contextmanager
    def __call__(self) -> Iterator[None]:
        try:
            yield
        except StorageError as error:
            if error.message != self._warned:
                self._warned = error.message
                self._warn(sentences(error.message, self._consequence))
