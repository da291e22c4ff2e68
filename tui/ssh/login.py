"""One connection, until it has a session: who has come.

Any key is let in, and is the visitor's identity. Someone with no key is let in too, and is given a
ticket, which they type in place of their name to come back. asyncssh refuses every kind of
forwarding unless a server asks for it, and this one does not.
"""

import asyncio
import re
import secrets
from collections.abc import Callable
from ipaddress import ip_address
from typing import NamedTuple

from asyncssh import SSHKey, SSHServer, SSHServerConnection

from net import Address
from tui.ssh.client import SshClient
from tui.ssh.throttle import Throttle

_TICKET = re.compile(r"seat(-[a-z0-9]{1,8}){2,}")
_LETTERS = "abcdefghjkmnpqrstuvwxyz23456789"
"""Without those that look alike. Twelve of them make 59 bits."""


class LoginDetails(NamedTuple):
    name: str
    """The SSH user name. Empty for someone who has come back with a ticket."""
    key: str | None
    """The fingerprint of the client's key. Someone with no key has a `ticket`."""
    ticket: str | None
    address: str
    reached: Address
    """This server, by the address on which the visitor came."""

    @property
    def credential(self) -> str:
        return f"ssh {self.key or self.ticket}"


class Login(SSHServer):
    def __init__(
        self,
        on_connect: Callable[["Login"], None],
        on_session: Callable[["Login", SshClient], None],
    ) -> None:
        self.connection: SSHServerConnection
        self.closed = asyncio.get_running_loop().create_future()
        self._on_connect, self._on_session = on_connect, on_session
        self._key: str | None = None
        self._keyless = False
        self._has_session = False

    @property
    def address(self) -> str:
        return self._end("peername").host

    def details(self) -> LoginDetails:
        name: str = self.connection.get_extra_info("username")
        ends = self.address, self._end("sockname")
        if _TICKET.fullmatch(ticket := name.lower()):
            return LoginDetails("", None, ticket, *ends)
        return LoginDetails(name, self._key, None if self._key else _new_ticket(), *ends)

    def _end(self, which: str) -> Address:
        host, port, *_ = self.connection.get_extra_info(which) or ("0.0.0.0", 0)
        return Address(str(getattr(ip_address(host), "ipv4_mapped", None) or host), port)

    # What asyncssh calls

    def connection_made(self, conn: SSHServerConnection) -> None:
        self.connection = conn
        Throttle(conn)
        self._on_connect(self)

    def connection_lost(self, exc: Exception | None) -> None:
        self.closed.set_result(None)

    def public_key_auth_supported(self) -> bool:
        return not self._keyless

    def validate_public_key(self, username: str, key: SSHKey) -> bool:
        """A client may ask about a key that it does not hold, such as another player's.

        So only the first key counts, and it is forgotten if the client turns to the way without
        one. While `_key` is set, a signature by that key is the only way to be let in.
        """
        if self._keyless:
            return False
        self._key = self._key or key.get_fingerprint()
        return self._key == key.get_fingerprint()

    def kbdint_auth_supported(self) -> bool:
        return True

    def get_kbdint_challenge(self, username: str, lang: str, submethods: str) -> bool:
        """Clients turn to this when they have no key. Nothing is asked."""
        self._key, self._keyless = None, True
        return True

    def session_requested(self) -> SshClient | bool:
        if self._has_session:
            return False
        self._has_session = True
        return SshClient(lambda client: self._on_session(self, client))


def _new_ticket() -> str:
    groups = ("".join(secrets.choice(_LETTERS) for _ in range(4)) for _ in range(3))
    return "-".join(["seat", *groups])
