"""A match matters more than its storage: when the disk fails, warn once and play on."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager

from net.store.backlog import StorageError


class StorageGuard:
    def __init__(self, warn: Callable[[str], None], consequence: str) -> None:
        self._warn = warn
        self._consequence = consequence
        self._warned = ""

    @contextmanager
    def __call__(self) -> Iterator[None]:
        try:
            yield
        except StorageError as error:
            if str(error) != self._warned:
                self._warned = str(error)
                self._warn(f"{error} {self._consequence}")
