"""The code of a private table: SPAKE2 to check it, and a limit on wrong guesses."""

import asyncio
import hmac
import math
import time
from collections import deque
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from typing import Literal
from weakref import WeakValueDictionary

from engine.messages import msg
from net import limits
from net.crypto.keys import derive
from net.errors import Code, ProtocolError
from net.reasons import Rejected

Side = Literal["host", "guest"]


class CodeCheck:
    """One side of the exchange.

    It is bound to the host's fingerprint as this side sees it. A relay with a certificate of its
    own makes the two sides see different ones, so their proofs do not agree.
    """

    def __init__(self, side: Side, code: str, fingerprint: bytes, guest: bytes) -> None:
        from spake2 import SPAKE2_A, SPAKE2_B

        role = SPAKE2_A if side == "host" else SPAKE2_B
        self._spake = role(code.encode(), idA=fingerprint, idB=guest)
        self._key = b""
        self.message: bytes = self._spake.start()

    def hear(self, message: bytes) -> None:
        try:
            self._key = self._spake.finish(message)
        except Exception:  # The library has no one error for a bad message.
            raise ProtocolError(
                msg("A malformed message came during the check of the code.")
            ) from None

    def proof(self, side: Side) -> bytes:
        return derive(self._key, "code", side)

    def proves(self, side: Side, proof: bytes) -> bool:
        return hmac.compare_digest(self.proof(side), proof)


class Guesses:
    """The attempts of the last minute that did not end with the right code."""

    def __init__(self) -> None:
        self._wrong: deque[tuple[float, str]] = deque()
        self._turns: WeakValueDictionary[str, asyncio.Semaphore] = WeakValueDictionary()

    @asynccontextmanager
    async def attempt(self, address: str) -> AsyncIterator[None]:
        """An abandoned attempt counts as a wrong one, since it has cost the host as much.

        An address may have only a few under way. Further ones wait rather than fail, since friends
        behind one tunnel share an address.
        """
        turn = self._turns.setdefault(address, asyncio.Semaphore(limits.WRONG_CODES_PER_ADDRESS))
        async with turn:
            self.allow(address, time.monotonic())
            try:
                yield
            except BaseException:
                self.wrong(address, time.monotonic())
                raise

    def allow(self, address: str, now: float) -> None:
        """Raise `Refused` if this address, or the table as a whole, must wait."""
        while self._wrong and self._wrong[0][0] <= now - limits.WRONG_CODES_WINDOW:
            self._wrong.popleft()
        everyones = [when for when, _ in self._wrong]
        its_own = [when for when, guesser in self._wrong if guesser == address]
        for times, most in (
            (its_own, limits.WRONG_CODES_PER_ADDRESS),
            (everyones, limits.WRONG_CODES_PER_TABLE),
        ):
            if len(times) >= most:
                seconds = math.ceil(times[-most] + limits.WRONG_CODES_WINDOW - now)
                raise Rejected(Code.WAIT, "code-guesses", seconds=seconds)

    def wrong(self, address: str, now: float) -> None:
        self._wrong.append((now, address))
