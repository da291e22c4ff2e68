"""A round's events as lines, with the draw and the play of one turn in a single sentence."""

from collections.abc import Sequence
from typing import NamedTuple

from engine.events import Drew, Event, Passed, Played
from engine.messages import Text
from engine.teller import Teller


class StoryLine(NamedTuple):
    events: range
    """The indices of the events that it tells."""
    text: Text


def last_lines(events: Sequence[Event], teller: Teller, most: int) -> list[StoryLine]:
    """At most this many lines, oldest first."""
    lines: list[StoryLine] = []
    end = len(events)
    while end and len(lines) < most:
        lines.append(_line_before(end, events, teller))
        end = lines[-1].events.start
    return lines[::-1]


def _line_before(end: int, events: Sequence[Event], teller: Teller) -> StoryLine:
    last = events[end - 1]
    if isinstance(last, Played | Passed):
        start, count = _draws_before(end - 1, events, last.seat)
        if start < end - 1:
            return StoryLine(range(start, end), last.tell_after_draw(teller, count))
    elif type(last) is Drew:
        start, count = _draws_before(end, events, last.seat)
        if start and type(play := events[start - 1]) is Played and play.seat == last.seat:
            return StoryLine(range(start - 1, end), play.tell_before_draw(teller, count))
        return StoryLine(range(start, end), Drew(last.seat, count).tell(teller))
    return StoryLine(range(end - 1, end), last.tell(teller))


def _draws_before(end: int, events: Sequence[Event], seat: int) -> tuple[int, int]:
    """Where this seat's unbroken run of draws begins, and how many cards it drew."""
    start, count = end, 0
    while start and type(draw := events[start - 1]) is Drew and draw.seat == seat:
        start, count = start - 1, count + draw.count
    return start, count
