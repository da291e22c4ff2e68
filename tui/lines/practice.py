"""Reading and printing for the lessons and for trying again, which have no table and no seat."""

from collections.abc import AsyncIterator

from engine.messages import Text, msg
from net import plain
from tui.common.text.language import render_aloud
from tui.lines import stdin
from tui.lines.commands import in_english


def say(text: Text) -> None:
    print(render_aloud(text), flush=True)


async def typed_lines() -> AsyncIterator[str]:
    """Each line in English and in lower case, until the player quits or the input ends."""
    async for line in stdin.lines():
        if line is None:
            say(msg("That line is longer than {limit:,} bytes.", limit=stdin.LONGEST_LINE))
        elif (typed := in_english(plain(line)).lower()) in ("quit", "q", "exit"):
            return
        else:
            yield typed
