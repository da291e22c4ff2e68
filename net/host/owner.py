"""Who runs a table whose host does not: the first person to come, unless they sit idle."""

from collections.abc import Collection

from net import limits


class OwnerQueue:
    def __init__(self) -> None:
        self._order: dict[bytes, None] = {}
        self._reading: set[bytes] = set()
        self._timed: bytes | None = None
        """The owner whose idle time is being counted."""
        self._passes_at = 0.0
        self._warned = False

    def join(self, identity: bytes) -> None:
        self._order.setdefault(identity)

    def leave(self, identity: bytes) -> None:
        self._order.pop(identity, None)
        self.note_activity(identity)

    def first(self, seated: Collection[bytes | None]) -> bytes | None:
        return next((identity for identity in self._order if identity in seated), None)

    def note_activity(self, identity: bytes, reading: bool = False) -> None:
        """Someone who is `reading` has longer, until they next do something."""
        (self._reading.add if reading else self._reading.discard)(identity)
        if identity == self._timed:
            self._timed = None

    @property
    def wake(self) -> float | None:
        """When to call `count_idle_time`."""
        if self._timed is None:
            return None
        return self._passes_at - (0 if self._warned else limits.IDLE_WARNING)

    @property
    def warned(self) -> bytes | None:
        """The owner, once they have little time left."""
        return self._timed if self._warned else None

    def count_idle_time(self, waiting: Collection[bytes], now: float) -> bytes | None:
        """Time runs only while two or more are `waiting`. Returns an owner whose time ran out."""
        owner = self.first(waiting) if len(waiting) > 1 else None
        if owner is None or owner != self._timed:
            self._start_timing(owner, now)
        elif not self._warned and now >= self._passes_at - limits.IDLE_WARNING:
            self._warned, self._passes_at = True, now + limits.IDLE_WARNING
        elif now >= self._passes_at:
            self._order[owner] = self._order.pop(owner)
            self._start_timing(self.first(waiting), now)
            return owner
        return None

    def _start_timing(self, owner: bytes | None, now: float) -> None:
        allowed = limits.READING_OWNER if owner in self._reading else limits.IDLE_OWNER
        self._timed, self._passes_at, self._warned = owner, now + allowed, False
