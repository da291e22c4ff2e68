"""The language in which a browser's request is answered."""

import asyncio

from aiohttp import hdrs, web

from tui.common.text.language import Viewer, load_language, viewer
from tui.common.text.locales import first_language

COOKIE = "ocho-language"
"""The page's switch sets it, and it outranks what the browser asks for."""


def wanted_language(cookie: str, accepted: str) -> str:
    """Browsers list their languages best first, so the weights need not be read."""
    return first_language([cookie, *(each.partition(";")[0] for each in accepted.split(","))])


async def adopt_language(request: web.Request) -> None:
    """From here on this task speaks the browser's language, and not the host's."""
    accepted = request.headers.get(hdrs.ACCEPT_LANGUAGE, "")[:200]
    tag = wanted_language(request.cookies.get(COOKIE, ""), accepted)
    # Reading a catalog takes long enough for the table to notice.
    viewer.set(Viewer(await asyncio.to_thread(load_language, tag)))
