"""Turning a failed proof into an objection that says what it was a proof of."""

from collections.abc import Iterator
from contextlib import contextmanager

from engine.messages import Text
from net.crypto import poker
from net.log.faults import Objection


@contextmanager
def objecting(reason: Text) -> Iterator[None]:
    try:
        yield
    except poker.BadProof as error:
        raise Objection(reason) from error
