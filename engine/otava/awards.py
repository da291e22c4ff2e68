"""The awards that only Otava has."""

from collections.abc import Iterator

from engine.awards import USUAL_AWARDS, Award, Feat, in_cards
from engine.events import Played
from engine.messages import pmsg
from engine.round import Round


def _plays(round_: Round) -> Iterator[Feat]:
    for index, event in enumerate(round_.events):
        if isinstance(event, Played):
            yield Feat(event.seat, len(event.cards), index)


AWARDS = (Award("run", pmsg("an award", "Longest run"), _plays, 3, in_cards), *USUAL_AWARDS)
