"""How an entry or a round can be wrong."""

from net.errors import OchoError


class Objection(Exception):
    """An act cannot be accepted. The message is a clause that follows the name of its author."""


class Stale(Objection):
    """The act answers a moment that has passed. Honest peers do this when messages cross."""


class InvalidDeal(Stale):
    """The deal already holds a false part, and takes no more."""

    def __init__(self, fault: "Fault") -> None:
        super().__init__(str(fault))
        self.fault = fault
        fault.stale = True  # Whoever sent the next part need not have known.


class Fault(OchoError):
    """Something in a log does not hold. Names the step, and the seat to blame."""

    def __init__(self, step: int, seat: int, name: str, reason: str, stale: bool = False) -> None:
        super().__init__(f"Step {step}, {name}: {reason.rstrip('.')}.")
        self.step = step
        self.seat = seat
        self.stale = stale


class TooNew(Fault):
    """A log that a later release began. Nobody is to blame."""

    def __init__(self, why: str) -> None:
        super().__init__(0, -1, "the host", why)
        self.args = (f"This match {why}: upgrade.",)
