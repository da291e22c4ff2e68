"""Which requests come from this table's own page, and what that page may do."""

import socket
from collections.abc import Sequence
from contextlib import suppress
from ipaddress import IPv4Address, IPv6Address, ip_address
from urllib.parse import urlsplit

from net import ListenOptions


class PageAddress:
    """Where browsers find the page: at this machine, or at a proxy's `web_url` and nowhere else."""

    def __init__(self, listening: ListenOptions) -> None:
        self._bind = listening.bind
        self._proxy = urlsplit(listening.web_url) if listening.web_url else None
        self.path = self._proxy.path.rstrip("/") if self._proxy else ""
        """What comes before each of the page's own paths, such as "/ocho"."""
        self.secure = listening.https

    def is_ours(self, host_header: str) -> bool:
        """Whether a request is addressed to this table.

        A site on the internet can point its own name here, and then counts as the same origin (DNS
        rebinding). It cannot do that with a bare address, so any will do, even a forwarded one.
        """
        try:
            url = urlsplit(f"//{host_header}")
            name, _ = url.hostname or "", url.port
            if url.netloc != host_header or url.username is not None:
                return False
            if self._proxy:
                return name == self._proxy.hostname  # Some proxies leave the port out.
            machine = socket.gethostname().lower().partition(".")[0]
            if name not in ("localhost", machine, f"{machine}.local", (self._bind or "").lower()):
                ip_address(name)
        except ValueError:
            return False
        return bool(name)

    def origin(self, host_header: str) -> str:
        proxy = self._proxy
        return f"{proxy.scheme}://{proxy.netloc}" if proxy else f"http://{host_header}"

    def visitor_address(self, peer: str, ours: str, forwarded: Sequence[str]) -> str:
        """The address that limits count against. `peer` and `ours` are the connection's two ends.

        A proxy is believed only if it is on this machine, and only for the last entry of
        X-Forwarded-For, which is its own: the visitor can write those before it.
        """
        with suppress(ValueError):
            if self._proxy and (peer == ours or _unmapped(peer).is_loopback):
                return str(_unmapped(",".join(forwarded).rpartition(",")[2].strip()))
        return peer

    def policy(self, host_header: str) -> str:
        """Nothing from elsewhere, nothing inline, no frames, and no new windows."""
        sockets = self.origin(host_header).replace("http", "ws", 1)
        return "; ".join(
            [
                "default-src 'none'",
                "script-src 'self'",
                "style-src 'self'",
                "img-src 'self'",
                f"connect-src 'self' {sockets}",  # Safari before 15.4 needs it spelt out.
                "base-uri 'none'",
                "form-action 'none'",
                "frame-ancestors 'none'",
                "require-trusted-types-for 'script'",  # No text can be parsed as markup.
                "sandbox allow-scripts allow-same-origin allow-forms",
            ]
        )


def _unmapped(text: str) -> IPv4Address | IPv6Address:
    """A socket for both families gives 127.0.0.1 as ::ffff:127.0.0.1."""
    address = ip_address(text)
    return getattr(address, "ipv4_mapped", None) or address
