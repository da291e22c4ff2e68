"""What moves across the felt after a move: cards played, cards drawn, a penalty, whole hands."""

from typing import Literal, NamedTuple

from engine.events import Drew, Event, HandsMoved, Played, Sent
from engine.moves import Card
from net.guest.match_scene import MatchScene
from tui.common.games.catalog import GAME_UIS
from tui.common.games.ui import GameUi

Spot = int | Literal["stock", "pile"]
"""A number is a seat."""

_MOST = 5
"""More than this is a screen catching up, and is not worth watching."""


class Flight(NamedTuple):
    source: Spot
    target: Spot
    cards: tuple[Card, ...] = ()
    """With none, and no label, a card's back flies."""
    label: str = ""
    beside: tuple[tuple[Spot, Spot], ...] = ()
    """Other ways that are flown at the same time, when hands change places."""


def flights_between(before: MatchScene | None, after: MatchScene) -> list[Flight]:
    if not (before and before.view and after.view):
        return []
    if (before.id, before.round, before.seat) != (after.id, after.round, after.seat):
        return []
    fresh = after.view.events[len(before.view.events) :]
    flights = [flight for event in fresh if (flight := _flight(event, GAME_UIS[after.rules.name]))]
    return flights if len(flights) <= _MOST else []


def _flight(event: Event, ui: GameUi) -> Flight | None:
    match event:
        case Played():
            return Flight(event.seat, "pile", event.cards)
        case Drew() if event.count:
            return Flight("stock", event.seat)
        case HandsMoved():
            return Flight(*event.routes[0], beside=event.routes[1:])
        case Sent():
            return Flight(event.seat, event.target, label=f" {ui.sent(event)} ")
    return None
