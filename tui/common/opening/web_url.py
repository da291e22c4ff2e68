"""The address at which a reverse proxy serves a table's page."""

import re
from contextlib import suppress
from urllib.parse import urlsplit

from engine.messages import msg
from net import Code, Refused

_USUAL_PORTS = {"http": 80, "https": 443}
_HOST = re.compile(r"[a-z0-9_.-]+|[0-9a-f:]+")
_PATH = re.compile(r"(/[\w~-][\w.~-]*)*/?", re.ASCII)


def check_web_url(typed: str) -> str:
    """The address as a browser spells it, so that origins compare as text. Raises `Refused`."""
    with suppress(ValueError):
        url = urlsplit(typed.strip())
        name = (url.hostname or "").encode("idna").decode()
        extras = url.query or url.fragment or url.username is not None or url.port == 0
        sound = url.scheme in _USUAL_PORTS and _HOST.fullmatch(name) and _PATH.fullmatch(url.path)
        if sound and not extras:
            host = f"[{name}]" if ":" in name else name
            port = "" if url.port in (None, _USUAL_PORTS[url.scheme]) else f":{url.port}"
            return f"{url.scheme}://{host}{port}{url.path}"
    reason = msg(
        "{flag} takes an address with at most a port and a plain path, such as {example}",
        flag="--web-url",
        example="https://example.org/ocho/",
    )
    raise Refused(Code.OPTIONS, reason)
