"""The table's motions as the felt flies them: one flight for each event, one after another."""

from itertools import groupby
from typing import NamedTuple

from engine.events import Targeted
from engine.messages import Text
from engine.moves import Card
from net import MatchScene
from tui.common.games.catalog import ui_of
from tui.common.models.table import Place
from tui.common.presenters.table import motions

_MOST = 5
"""More than this is a screen catching up, and is not worth watching."""


class Flight(NamedTuple):
    source: Place
    target: Place
    cards: tuple[Card, ...] = ()
    """With none, and no label, a card's back flies."""
    label: Text = ""
    beside: tuple[tuple[Place, Place], ...] = ()
    """Other routes that are flown at the same time, when hands change places."""


def flights_between(before: MatchScene | None, after: MatchScene) -> list[Flight]:
    if not (before and before.view and after.view):
        return []
    if (before.id, before.round, before.seat) != (after.id, after.round, after.seat):
        return []
    flights = []
    for index, together in groupby(motions(after, len(before.view.events)), lambda m: m.event):
        (first, *others), event = together, after.view.events[index]
        label = ui_of(after.rules.game).sent(event) if isinstance(event, Targeted) else ""
        beside = tuple((each.source, each.target) for each in others)
        faces = tuple(filter(None, first.cards))
        flights.append(Flight(first.source, first.target, faces, label, beside))
    return flights if len(flights) <= _MOST else []
