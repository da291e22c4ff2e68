"""The moments of a round that are worth an award, worked out from its public events."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import NamedTuple

from msgspec import Struct

from engine.events import Drew, Event, HandsMoved, Played
from engine.messages import Text, nmsg, pmsg
from engine.round import Round


class Feat(NamedTuple):
    seat: int
    size: int
    event: int
    """Its index in the round's events."""


class Award(Struct, frozen=True):
    name: str
    """Evenings are stored with it, so it never changes."""
    title: Text
    feats: Callable[[Round], Iterable[Feat]]
    """The candidates in a round that is over."""
    least: int
    """A smaller feat is not worth a mention."""
    measure: Callable[[int], Text]


class Highlight(Struct, frozen=True):
    """The greatest feat of one kind in a round."""

    award: str
    seat: int
    size: int
    event: int


def highlights(awards: Iterable[Award], round_: Round) -> tuple[Highlight, ...]:
    """In the order in which they happened. Of equal feats, the earlier counts."""
    found = []
    for award in awards:
        best = max(award.feats(round_), key=lambda feat: (feat.size, -feat.event), default=None)
        if best and best.size >= award.least:
            found.append(Highlight(award.name, *best))
    return tuple(sorted(found, key=lambda each: each.event))


def in_cards(count: int) -> Text:
    return nmsg("{count} card", "{count} cards", count)


def _hand_sizes(round_: Round) -> Iterator[tuple[int, Event, Sequence[int]]]:
    """From the last event to the first: its index, itself, and each hand's size after it."""
    sizes = [*map(len, round_.hands)]
    for index, event in reversed([*enumerate(round_.events)]):
        yield index, event, sizes
        match event:
            case Played(seat=seat, cards=cards):
                sizes[seat] += len(cards)
            case Drew(seat=seat, count=count):
                sizes[seat] -= count
            case HandsMoved(routes=routes):
                takers = dict(routes)
                sizes = [sizes[takers.get(seat, seat)] for seat in range(len(sizes))]


def _comebacks(round_: Round) -> Iterator[Feat]:
    """How many more cards the seat that went out held than its nearest rival to going out."""
    rivals = [seat for seat in range(round_.seats) if seat not in round_.winners]
    for seat in round_.winners:
        if rivals and not round_.hands[seat]:
            for index, _, sizes in _hand_sizes(round_):
                yield Feat(seat, sizes[seat] - min(sizes[rival] for rival in rivals), index)


def _full_hands(round_: Round) -> Iterator[Feat]:
    for index, event, sizes in _hand_sizes(round_):
        if isinstance(event, Drew):
            yield Feat(event.seat, sizes[event.seat], index)


USUAL_AWARDS = (
    Award(
        "comeback",
        pmsg("an award", "Greatest comeback"),
        _comebacks,
        3,
        lambda count: nmsg("from {count} card behind", "from {count} cards behind", count),
    ),
    Award("hand", pmsg("an award", "Fullest hand"), _full_hands, 10, in_cards),
)
"""Those that suit any game in which the aim is to empty a hand."""
