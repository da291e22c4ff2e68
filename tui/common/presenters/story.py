"""What has happened in the round, as lines whose cards are tagged, for a front end to colour."""

from collections.abc import Iterator
from typing import NamedTuple

from msgspec.structs import replace

from engine.events import Drew, Event, Passed, Played, Teller
from engine.moves import Card
from net.guest.match_scene import MatchScene

_TAG = "\0"  # No name holds a control character, so none can pass for a card.


class Part(NamedTuple):
    text: str
    card: Card | None = None


Told = list[Part]


def story(match: MatchScene, most: int) -> list[Told]:
    """The last lines, oldest first. A turn's draw and its play or pass make one line."""
    if match.view is None or most <= 0:
        return []
    events, name = match.view.events, match.rules.game.name_card
    teller = replace(match.teller, card=lambda card: f"{_TAG}{card}{_TAG}")
    lines: list[str] = []
    end = len(events)
    while end and len(lines) < most:
        start, seat = end - 1, _mover(events[end - 1])
        while start and seat is not None and _mover(events[start - 1]) == seat:
            start -= 1
        first, *others = _steps(match, range(start, end), teller)
        who = "" if seat is None else teller.who(seat)
        lines.append(" and".join([first, *(told.removeprefix(who) for told in others)]))
        end = start
    return [
        [
            Part(name(piece), piece) if place % 2 else Part(piece)
            for place, piece in enumerate(line.split(_TAG))
            if piece
        ]
        for line in reversed(lines)
    ]


def _steps(match: MatchScene, indices: range, teller: Teller) -> Iterator[str]:
    """One for each event, except that cards drawn one after another are counted up."""
    assert match.view
    events = match.view.events
    drawn = 0
    for index in indices:
        event = events[index]
        if type(event) is Drew:
            drawn += event.count
            if index + 1 in indices and type(events[index + 1]) is Drew:
                continue
            event, drawn = replace(event, count=drawn), 0
        yield event.tell(teller) + " (autopilot)" * (index in match.covered)


def _mover(event: Event) -> int | None:
    return event.seat if isinstance(event, Played | Passed) or type(event) is Drew else None
