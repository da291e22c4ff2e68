"""Who is at the other end. Both sides are here, so that they can be read together.

host   Greeting     version, table, a fresh challenge
guest  Hello        version, name, identity, and its signature of the challenge
host   CodeAsk      at a private table: SPAKE2, with a proof each way
guest  CodeAnswer
host   CodeConfirm
host   Welcome      or, at any point, a Refusal

Versions are compared at the hello. A guest that has lost its host ignores whatever fails before
that, so it would otherwise never learn that the host has come back with another protocol.
"""

import asyncio
import secrets
import time
from collections.abc import Callable
from typing import Any, Protocol

import msgspec
from msgspec import Struct, field

from engine.messages import msg
from net.crypto.keys import EnvelopeKey, Identity, can_seal_to, verify
from net.errors import Code, ProtocolError, Refused
from net.protocol.code import CodeCheck, Guesses
from net.protocol.messages import (
    OPENING,
    PROTOCOL,
    CodeAnswer,
    CodeAsk,
    CodeConfirm,
    Greeting,
    Hello,
    Known,
    Ping,
    Refusal,
    Welcome,
)
from net.reasons import Rejected
from net.text import check_name, fit_name


class VersionMismatch(Refused):
    def __init__(self, hosts: int, guests: int, guest_name: str = "") -> None:
        advice = (
            msg(
                "The host must upgrade Ocho: the host speaks protocol {hosts}, and you speak"
                " {guests}.",
                hosts=hosts,
                guests=guests,
            )
            if hosts < guests
            else msg(
                "You must upgrade Ocho: the host speaks protocol {hosts}, and you speak {guests}.",
                hosts=hosts,
                guests=guests,
            )
        )
        super().__init__(Code.VERSION, advice)
        self.guests, self.guest_name = guests, guest_name


class Channel(Protocol):
    """What the handshake needs of a link."""

    def send(self, message: object) -> None: ...

    async def receive(self, kind: Any) -> Any: ...


class HostHandshake(Struct):
    """The host's side."""

    fingerprint: bytes
    table: bytes
    code: str | None
    is_seated: Callable[[bytes], bool]
    guesses: Guesses = field(default_factory=Guesses)

    async def admit(self, link: Channel, address: str) -> Hello:
        challenge = secrets.token_bytes(32)
        link.send(Greeting.ours(self.table, challenge, self.code is not None))
        hello = await _receive_hello(link)
        signed = (self.fingerprint, challenge, hello.envelope_key)
        if not verify(hello.identity, hello.signature, "hello", *signed):
            raise Rejected(Code.IDENTITY, "bad-signature")
        if not can_seal_to(hello.envelope_key):
            raise ProtocolError(msg("The envelope key cannot be used."))
        hello.name = check_name(hello.name)
        if self.code and (hello.check_code or not self.is_seated(hello.identity)):
            if not hello.has_code:
                raise Rejected(Code.CODE, "code-needed")
            await self._check_code(link, self.code, hello.identity, address)
        return hello

    async def _check_code(self, link: Channel, code: str, guest: bytes, address: str) -> None:
        async with self.guesses.attempt(address):
            check = await asyncio.to_thread(CodeCheck, "host", code, self.fingerprint, guest)
            link.send(CodeAsk(check.message))
            answer: CodeAnswer = await link.receive(CodeAnswer)
            await asyncio.to_thread(check.hear, answer.spake)
            # The limit is checked again, or many guesses begun together would all be tried.
            self.guesses.allow(address, time.monotonic())
            if not check.proves("guest", answer.proof):
                raise Rejected(Code.CODE, "code-wrong")
        link.send(CodeConfirm(check.proof("host")))


class Caller(Struct, frozen=True):
    """The guest's side."""

    identity: Identity
    name: str
    code: str | None = None
    watch: bool = False
    browser: bool = False

    def hello(
        self, fingerprint: bytes, greeting: Greeting, known: Known | None, **claims: Any
    ) -> Hello:
        """`claims` are further fields of the hello."""
        key = EnvelopeKey(self.identity, greeting.table).public
        signature = self.identity.sign("hello", fingerprint, greeting.challenge, key)
        return Hello(
            PROTOCOL,
            self.name,
            self.identity.public,
            key,
            signature,
            watch=self.watch,
            browser=self.browser,
            has_code=self.code is not None,
            known=known,
            **claims,
        )

    async def introduce(
        self,
        link: Channel,
        fingerprint: bytes,
        greeting: Greeting,
        known: Known | None,
        pinned: bool,
        **claims: Any,
    ) -> Welcome:
        """With a code and a host not yet `pinned`, the host must prove that it knows the code."""
        hello = self.hello(fingerprint, greeting, known, **claims)
        if (hosts := greeting.speaks or greeting.protocol) != PROTOCOL:
            link.send(hello)  # So that the host can log who it was.
            raise VersionMismatch(hosts, PROTOCOL)
        hello.check_code = self.code is not None and not pinned
        if hello.check_code and not greeting.private:
            raise Refused(
                Code.PUBLIC,
                msg("This table has no code. If it is the one you want, join without a code."),
            )
        link.send(hello)
        reply = await _receive(link, CodeAsk if hello.check_code else CodeAsk | Welcome)
        if isinstance(reply, CodeAsk):
            await self._check_code(link, fingerprint, reply)
            reply = await _receive(link, Welcome)
        assert isinstance(reply, Welcome)
        return reply

    async def _check_code(self, link: Channel, fingerprint: bytes, ask: CodeAsk) -> None:
        if self.code is None:
            raise Rejected(Code.CODE, "code-needed")
        guest = self.identity.public
        check = await asyncio.to_thread(CodeCheck, "guest", self.code, fingerprint, guest)
        await asyncio.to_thread(check.hear, ask.spake)
        link.send(CodeAnswer(check.message, check.proof("guest")))
        confirm: CodeConfirm = await _receive(link, CodeConfirm)
        if not check.proves("host", confirm.proof):
            raise Refused(
                Code.CODE, msg("The host does not know this code: check the address and code.")
            )


async def receive_greeting(link: Channel) -> Greeting:
    fields = await link.receive(dict[str, Any])
    try:
        first = msgspec.convert(fields, Greeting | Refusal, builtin_types=(bytes,))
    except msgspec.ValidationError:
        if isinstance(hosts := fields.get("protocol"), int) and hosts not in (OPENING, PROTOCOL):
            raise VersionMismatch(hosts, PROTOCOL) from None
        raise _not_ocho() from None
    if isinstance(first, Refusal):
        raise Refused(first.code, first.message)
    assert isinstance(first, Greeting)
    return first


async def _receive_hello(link: Channel) -> Hello:
    """The version is read first, since the other fields may differ between versions."""
    fields = await link.receive(dict[str, Any])
    if isinstance(guests := fields.get("protocol"), int) and guests != PROTOCOL:
        name = fields.get("name")
        raise VersionMismatch(PROTOCOL, guests, fit_name(name if isinstance(name, str) else ""))
    try:
        return msgspec.convert(fields, Hello, builtin_types=(bytes,))
    except msgspec.ValidationError:
        raise _not_ocho() from None


async def _receive(link: Channel, kind: Any) -> Any:
    message = await link.receive(kind | Refusal | Ping)
    if isinstance(message, Refusal):
        raise Refused(message.code, message.message)
    return message


def _not_ocho() -> ProtocolError:
    return ProtocolError(msg("The first message is not one of Ocho's."))
