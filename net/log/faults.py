"""How an entry or a round can be wrong."""

from engine.messages import MessageError, Phrase, Text, msg, sentences
from net.errors import OchoError

THE_HOST = msg("the host")
"""What a fault calls the host in its part as dealer."""


class Objection(MessageError):
    """An entry cannot be accepted. The message says what its author did, and `detail` why not."""

    def __init__(self, message: Text, detail: Text | None = None) -> None:
        super().__init__(message)
        self.detail = detail


class Stale(Objection):
    """The entry answers a moment that has passed. Honest peers do this when messages cross."""


class InvalidDeal(Stale):
    """The deal already holds a false part, and takes no more."""

    def __init__(self, fault: "Fault") -> None:
        super().__init__(fault.message)
        self.fault = fault
        fault.stale = True  # Whoever sent the next part need not have known.


class Fault(OchoError):
    """Something in a log does not hold. It names the step, and the seat to blame."""

    message: Phrase

    def __init__(
        self, step: int, seat: int, name: Text, reason: Text, detail: Text | None = None
    ) -> None:
        what = msg("Step {step}, {name}: {reason}.", step=step, name=name, reason=reason)
        super().__init__(sentences(what, detail))
        self.step = step
        self.seat = seat
        self.stale = False
        self.private = False
        """Only this peer can see it, since it is about a card in an envelope."""

    @classmethod
    def of(cls, error: MessageError, step: int, seat: int, name: Text) -> "Fault":
        """The fault of an entry that met an `Objection`, or that the game's rules refuse."""
        if not isinstance(error, Objection):
            return cls(step, seat, name, msg("chose rules or seats that do not fit"), error.message)
        fault = cls(step, seat, name, error.message, error.detail)
        fault.stale = isinstance(error, Stale)
        return fault


class TooNew(Fault):
    """A log that a later release began. Nobody is to blame."""

    def __init__(self, message: Phrase) -> None:
        super().__init__(0, -1, THE_HOST, message)
        self.message, self.args = message, (message,)

    @classmethod
    def of_format(cls, found: int, known: int) -> "TooNew":
        return cls(
            msg(
                "This match has format {found}, and this Ocho reads up to {known}: upgrade.",
                found=found,
                known=known,
            )
        )
