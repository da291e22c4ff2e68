"""The awards that only Ocho has."""

from collections.abc import Iterator

from engine.awards import USUAL_AWARDS, Award, Feat
from engine.events import Played
from engine.messages import pmsg
from engine.ocho.events import Returned, TookPenalty
from engine.round import Round


def _stacks(round_: Round) -> Iterator[Feat]:
    """A penalty that is taken is the feat of whoever laid the last card on it."""
    sender = 0
    for index, event in enumerate(round_.events):
        if isinstance(event, Played):
            sender = event.seat
        elif isinstance(event, TookPenalty):
            yield Feat(sender, event.count, index)


def _shields(round_: Round) -> Iterator[Feat]:
    for index, event in enumerate(round_.events):
        if isinstance(event, Returned):
            yield Feat(event.seat, event.penalty, index)


AWARDS = (
    Award("stack", pmsg("an award", "Biggest stack"), _stacks, 4, lambda size: f"+{size}"),
    Award(
        "shield",
        pmsg("an award", "Best Shield"),
        _shields,
        2,
        lambda size: pmsg("a Shield", "+{penalty} sent back", penalty=size),
    ),
    *USUAL_AWARDS,
)
