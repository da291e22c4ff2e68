"""What has happened in the round, as lines whose cards are tagged, for a front end to colour."""

from typing import NamedTuple

from engine.messages import msg
from engine.moves import Card
from engine.story import last_lines
from net.guest.match_scene import MatchScene
from tui.common.text.language import spans


class Part(NamedTuple):
    text: str
    card: Card | None = None


Told = list[Part]


def story(match: MatchScene, most: int) -> list[Told]:
    """The last lines, oldest first. A turn's draw and its play or pass make one line."""
    if match.view is None or most <= 0:
        return []
    told = []
    for events, text in last_lines(match.view.events, match.teller, most):
        if any(index in match.covered for index in events):
            text = msg("{event} (autopilot)", event=text)
        told.append([Part(*span) for span in spans(text)])
    return told
