"""Whether a person is there to play their seat."""

import math

from msgspec import Struct

from net.protocol.messages import Presence

MISSES_BEFORE_AUTOPILOT = 2


class Attendance(Struct):
    given_up_at: float | None
    """When the table stops waiting for them; None while connected, and infinite while `held`."""
    left: bool = False
    missed: int = 0
    """Turns in a row on which time ran out."""
    ready_after: int = 0
    """The last round whose scores they have finished reading."""

    def arrive(self) -> None:
        self.given_up_at, self.left, self.missed = None, False, 0

    def drop(self, given_up_at: float) -> None:
        if self.given_up_at is None:
            self.given_up_at = given_up_at

    def give_up(self) -> None:
        self.given_up_at = -math.inf

    def hold(self) -> None:
        """Wait for them without a limit."""
        self.given_up_at = math.inf

    def leave(self) -> None:
        self.give_up()
        self.left = True

    @property
    def connected(self) -> bool:
        return self.given_up_at is None

    @property
    def held(self) -> bool:
        return self.given_up_at == math.inf

    @property
    def idle(self) -> bool:
        return self.missed >= MISSES_BEFORE_AUTOPILOT

    def absent(self, now: float) -> bool:
        return self.given_up_at is not None and self.given_up_at <= now

    def state(self, now: float) -> Presence:
        if self.left:
            return "left"
        if self.absent(now) or self.idle:
            return "autopilot"
        return "here" if self.connected else "away"
