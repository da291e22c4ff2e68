"""Turning a failed proof into an objection that says what it was a proof of."""

from collections.abc import Iterator
from contextlib import contextmanager

from engine.messages import Text, msg
from net.crypto import poker
from net.log.faults import Objection


def caused_by(reason: Text, error: poker.BadProof) -> Text:
    return msg("{reason}: {cause}", reason=reason, cause=error.message)


@contextmanager
def objecting(reason: Text) -> Iterator[None]:
    try:
        yield
    except poker.BadProof as error:
        raise Objection(caused_by(reason, error)) from None
