"""Addresses of tables: reading the ones that people type or paste, and finding our own.

An invitation travels through chat programs, which curl its quotes, lengthen its dashes, break its
line and wrap it in a message, so reading is generous. Our own addresses come from the list of
adapters, ranked by how likely a friend in the same room is to reach them. Nothing sends a packet.
"""

import re
from collections.abc import Iterable, Sequence
from contextlib import suppress
from ipaddress import (
    IPv4Address,
    IPv4Interface,
    IPv4Network,
    IPv6Address,
    IPv6Interface,
    IPv6Network,
    ip_address,
    ip_interface,
)

from msgspec import Struct

from engine.messages import msg
from net.errors import Code, Refused
from net.limits import DEFAULT_PORT
from net.text import check_code, clean, plain

Network = IPv4Network | IPv6Network

_QUOTES = "\"'`‘’“”„«»<>()"
_COMMAND = re.compile(r"\bocho(?:\.exe)? join\b", re.IGNORECASE)
_CODE = re.compile(
    rf"(?:--|[–—])code[ =]+[{_QUOTES}]?(\d(?:[ –—-]?\d){{5}})(?!\w)[{_QUOTES}]?", re.IGNORECASE
)
_CODE_IN_WORDS = re.compile(
    rf"(?:\bcode(?: is)?:? ?|(?<= )(?=\d{{6}}$))[{_QUOTES}]?(\d(?:[ –—-]?\d){{5}})(?!\w)",
    re.IGNORECASE,
)
# What is left of a broken line: the mark of a quoted reply, or a shell's continuation.
_LINE_MARKS = re.compile(r"(?<!\S)(?:>+|\\)(?!\S)")
_WEB_LINK = re.compile(r"https?://\S+", re.IGNORECASE)
# An address runs to the end of its word, or a mistyped port would be taken for no port at all.
_ADDRESS_IN_WORDS = re.compile(
    r"(?<![\w.-])(?:\d+(?:\.\d+){3}(?::\d+)?|\[[\w:.%]+\]:\d+|[^\W\d][\w.-]*:\d{4,5})(?![^\w\s]*\w)"
)
# A port apart from its address: "10.0.0.5 : 8809", "10.0.0.5 port 8809" or "10.0.0.5 8809".
_LOOSE_PORT = re.compile(r"(\d+(?:\.\d+){3})(?: ?: ?|,? port:? | )(?=\d\w{3,4}\b)")
_OPTION = re.compile(
    r"""(?<!\S)(?:--|[–—])(?:(?:name|code)[ =](?:"[^"]*"|'[^']*'|\S+)|\S+)""", re.IGNORECASE
)
_HOST_AND_PORT = re.compile(r"(?:\[(?P<v6>.+)\]|(?P<host>[\w.-]+))(?:(?: ?: ?| )(?P<port>\d+))?")
# Adapters of VPNs, containers and virtual machines: Linux and macOS names, then Windows ones.
_VIRTUAL = re.compile(
    r"^(docker|br-|veth|virbr|vmnet|vboxnet|lx[cd]br|cni|podman|bridge\d|u?tun|tap|wg|zt|ppp|ipsec)"
    r"|virtual|vpn|vmware|wireguard|wintun|tunnel|tailscale|zerotier",
    re.IGNORECASE,
)


class Address(Struct, frozen=True):
    host: str
    port: int

    def __str__(self) -> str:
        return f"[{self.host}]:{self.port}" if ":" in self.host else f"{self.host}:{self.port}"


def parse_address(text: str) -> Address:
    """Read an address, a link or a whole invitation. Raises `Refused(Code.ADDRESS, …)`."""
    words = _CODE_IN_WORDS.sub("", _CODE.sub("", _words(text)))
    try:
        host, port = _find(_LOOSE_PORT.sub(r"\1:", words))
    except ValueError:
        raise Refused(
            Code.ADDRESS,
            msg(
                '"{typed}" is not an address. Try one like {example},'
                " or paste the host's invitation.",
                typed=clean(text)[:60],
                example=f"192.168.1.5:{DEFAULT_PORT}",
            ),
        ) from None
    if not 0 < port < 2**16:
        raise Refused(
            Code.ADDRESS, msg("A port is a number from 1 to 65535. Check the invitation.")
        )
    return Address(host, port)


def code_in(text: str) -> str | None:
    """The code in a pasted invitation, if it has one."""
    words = _words(text)
    found = _CODE.search(words) or _CODE_IN_WORDS.search(words)
    return check_code(found[1]) if found else None


def invitation(address: Address, code: str | None) -> str:
    """The command that joins a table."""
    # zsh reads bare brackets as a pattern, and Windows knows only double quotes.
    where = f'"{address}"' if ":" in address.host else str(address)
    return f"ocho join {where} --code {code}" if code else f"ocho join {where}"


def ssh_line(address: Address, user: str = "") -> str:
    """With no `user`, the client offers its own login name."""
    return f"ssh -p {address.port} {user and f'{user}@'}{address.host}"


def is_loopback(host: str) -> bool:
    """Whether only this machine can reach `host`. Names are not looked up."""
    try:
        ip = ip_address(host)
    except ValueError:
        return host.lower().rstrip(".") == "localhost"
    return (ip.ipv4_mapped or ip).is_loopback if isinstance(ip, IPv6Address) else ip.is_loopback


def own_addresses(bind: str | None) -> list[str]:
    """Where others can reach a table bound to `bind`, likeliest first. Never empty."""
    if bind and bind not in ("0.0.0.0", "::"):
        return [bind]
    versions = {"0.0.0.0": (4,), "::": (6,)}.get(bind or "", (4, 6))
    found = [str(own.ip) for own in _interfaces() if own.version in versions]
    return list(dict.fromkeys(found)) or ["::1" if bind == "::" else "127.0.0.1"]


def own_networks() -> list[Network]:
    """The networks that this machine is on, likeliest first."""
    return [own.network for own in _interfaces()]


def nearest_first(
    hosts: Iterable[IPv4Address | IPv6Address], networks: Sequence[Network]
) -> list[str]:
    """Order another machine's addresses by the first of our networks that each is on."""

    def distance(host: IPv4Address | IPv6Address) -> tuple[int, int, int]:
        shared = (place for place, network in enumerate(networks) if host in network)
        return next(shared, len(networks)), host.version, int(host)

    return [str(host) for host in sorted(hosts, key=distance)]


def _words(text: str) -> str:
    return " ".join(_LINE_MARKS.sub("", plain(text)).split())


def _find(words: str) -> tuple[str, int]:
    """The address that the words are, or that their command has, or the only one among them."""
    with suppress(ValueError):
        return _split(_address_part(words))
    found = list(dict.fromkeys(_ADDRESS_IN_WORDS.findall(_WEB_LINK.sub("", words))))
    if len(found) > 1:
        raise Refused(
            Code.ADDRESS,
            msg("That has two addresses: give {one} or {other}.", one=found[0], other=found[1]),
        )
    return _split("".join(found))


def _address_part(text: str) -> str:
    """Peel off the command, its options, quotes, a scheme and closing punctuation."""
    *before, line = _COMMAND.split(text, maxsplit=1)
    line = _OPTION.sub("", line).strip(_QUOTES + " ")
    if before:
        line = line.partition(" ")[0]  # The sender's own words may follow the command.
    return re.sub(r"(?i)^ocho://", "", line).rstrip(_QUOTES + "/.,;!")


def _split(typed: str) -> tuple[str, int]:
    if parts := _HOST_AND_PORT.fullmatch(typed):
        host = str(IPv6Address(parts["v6"])) if parts["v6"] else _host(parts["host"])
        return host, int(parts["port"] or DEFAULT_PORT)
    return str(IPv6Address(typed)), DEFAULT_PORT


def _host(typed: str) -> str:
    host = typed.lower().removesuffix(".")
    if host.replace(".", "").isdecimal():
        # The resolver would read 192.168.1 as 192.168.0.1, and 010 as 8.
        return str(IPv4Address(".".join(str(int(part)) for part in host.split("."))))
    if not host[:1].isalnum():
        raise ValueError(typed)
    host.encode("idna")  # Fails now, not in the resolver, on an empty or overlong label.
    return host


def _interfaces() -> list[IPv4Interface | IPv6Interface]:
    """This machine's addresses that mean something to another one, likeliest first."""
    import ifaddr

    ranked = []
    with suppress(OSError, ValueError):  # Adapters come and go, and some have undecodable names.
        for adapter in ifaddr.get_adapters():
            for entry in adapter.ips:
                host = entry.ip if isinstance(entry.ip, str) else entry.ip[0]
                own = ip_interface((host, entry.network_prefix))
                # A link-local IPv6 address needs a zone, which differs on every machine.
                zoned = own.version == 6 and own.is_link_local
                if not (own.ip.is_loopback or own.ip.is_unspecified or zoned):
                    ranked.append((_unlikeliness(own, adapter.nice_name), own))
    return [own for _, own in sorted(ranked, key=lambda pair: pair[0])]


def _unlikeliness(own: IPv4Interface | IPv6Interface, adapter: str) -> tuple[bool, ...]:
    return (
        own.is_link_local,
        bool(_VIRTUAL.search(adapter)),
        own.version == 6,
        own.network.num_addresses == 1,  # A network of one is a tunnel, whatever its name.
        not own.ip.is_private,
        not str(own.ip).startswith("192.168."),
    )
