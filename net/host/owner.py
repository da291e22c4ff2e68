"""Who runs the lobby of a table whose host has no seat: the first to come, unless they sit idle."""

from collections.abc import Collection

from net import limits


class OwnerQueue:
    def __init__(self) -> None:
        self._order: dict[bytes, None] = {}
        self._idle: bytes | None = None
        self.passes_at: float | None = None

    def join(self, identity: bytes) -> None:
        self._order.setdefault(identity)

    def leave(self, identity: bytes) -> None:
        self._order.pop(identity, None)
        self.note_activity(identity)

    def first(self, seated: Collection[bytes | None]) -> bytes | None:
        return next((identity for identity in self._order if identity in seated), None)

    def note_activity(self, identity: bytes) -> None:
        if identity == self._idle:
            self._idle = None

    def pass_on_if_idle(self, waiting: Collection[bytes], now: float) -> None:
        """Pass the lobby on if it is time. Time runs only while two or more wait in it."""
        if self._idle and self.passes_at is not None and self.passes_at <= now:
            self._order[self._idle] = self._order.pop(self._idle)
            self._idle = None
        owner = self.first(waiting) if len(waiting) > 1 else None
        if owner is None or owner != self._idle:
            self._idle, self.passes_at = owner, now + limits.IDLE_OWNER if owner else None
