"""Finding plays in a hand, with a bound on the work: 30 cards can hold over 200,000 plays.

A play is a path through the hand of one of two kinds: groups and runs in suit, or a pure run that
may change suit. `Chain` states the rules; a test holds this search to it.
"""

from collections import deque
from collections.abc import Callable, Iterator, Sequence
from functools import cache
from itertools import islice
from typing import NamedTuple

from engine.moves import Card
from engine.otava.cards import RANK, run_on
from engine.otava.cardset import (
    BIT,
    CARD,
    CardSet,
    any_suit,
    as_set,
    down,
    each,
    joined,
    touching,
    up,
)

Play = tuple[Card, ...]

# Each bound is for one kind of path.
WAY_OUT_STEPS = 1000
LONGEST_STEPS = 300


class _PathKind(NamedTuple):
    steps: dict[tuple[CardSet, int], list[tuple[CardSet, int]]]
    """By top card and the way the run goes: each card that may follow, and the way it then goes."""
    following: dict[tuple[CardSet, int], CardSet]
    most: Callable[[CardSet, CardSet, CardSet], int]
    """An upper bound on a path's length, given the top card, the first steps and the hand."""


def _most_in_suit(top: CardSet, first: CardSet, hand: CardSet) -> int:
    reached = joined(first, hand)
    _, twice = touching(reached | top)
    # A card with one neighbour can only be the last.
    return (reached & twice).bit_count() + bool(reached & ~twice)


def _most_in_a_run(top: CardSet, first: CardSet, hand: CardSet) -> int:
    reached, edge = 0, first
    while edge:
        reached |= edge
        edge = any_suit(up(edge) | down(edge)) & hand & ~reached
    # A run passes through a card from rank to rank, or turns round on it in suit.
    before = reached | top
    through = any_suit(up(before)) & any_suit(down(before))
    turning = up(reached) | down(reached)
    onward = reached & (through | turning)
    most = onward.bit_count() + (onward != reached)
    return most - (most == hand.bit_count() and not _ranks_add_up(top, hand))


def _ranks_add_up(top: CardSet, hand: CardSet) -> bool:
    """Whether the number of cards in each rank allows one run through the whole hand.

    The run enters and leaves every card, so the steps on a rank's two sides add up to twice its
    cards. Round an odd number of ranks that fixes the steps between any two, and none can be
    negative. Where one side has more steps the run turns round, and each turn needs a neighbour in
    suit on that side. The run's unknown end accounts for the slack of 1.
    """
    shifts = range(0, 52, 4)
    starts = [bool(top >> shift & 0b1111) for shift in shifts]
    sides = [2 * (hand >> at & 0b1111).bit_count() + starts[at // 4] for at in shifts]
    turns_up, turns_down = hand & down(hand), hand & up(hand)
    above = sum(sides[::2]) - sum(sides[1::2])  # In half steps.
    for shift, steps, start in zip(shifts, sides, starts, strict=True):
        below, above = above, 2 * steps - above
        turns = (turns_up if above > below else turns_down) >> shift & 0b1111
        if above < -1 or abs(above - below) // 2 > 2 * turns.bit_count() + start + 1:
            return False
    return True


def _kind(
    follow: Callable[[CardSet, int], CardSet], most: Callable[[CardSet, CardSet, CardSet], int]
) -> _PathKind:
    following = {(top, run): follow(top, run) for top in CARD for run in (-1, 0, 1)}
    steps = {
        (top, run): [(card, run_on([CARD[top], CARD[card]])) for card in each(cards)]
        for (top, run), cards in following.items()
    }
    return _PathKind(steps, following, most)


def _in_suit(top: CardSet, run: int) -> CardSet:
    return up(top) | down(top) | any_suit(top)


def _pure_run(top: CardSet, run: int) -> CardSet:
    onward = any_suit(up(top) if run > 0 else down(top)) if run else 0
    return up(top) | down(top) | onward


@cache
def _kinds() -> tuple[_PathKind, _PathKind]:
    return _kind(_in_suit, _most_in_suit), _kind(_pure_run, _most_in_a_run)


def followers(pile: Sequence[Card]) -> CardSet:
    """Every card that can begin a play on this pile."""
    top, run = BIT[pile[-1]], run_on(pile)
    return _in_suit(top, run) | _pure_run(top, run)


def _longest_path(
    kind: _PathKind, hand: CardSet, pile: Sequence[Card], beat: int, bound: int
) -> Play:
    """Branch and bound for the longest path of more than `beat` cards; empty if none is found."""
    steps, following, most_from = kind
    best: Play = ()
    path: list[Card] = []
    tried: set[tuple[CardSet, CardSet, CardSet]] = set()

    def extend(top: CardSet, run: int, left: CardSet) -> None:
        nonlocal best, beat
        if len(path) > beat:
            best, beat = tuple(path), len(path)
        first = following[top, run] & left
        if not first or len(tried) >= bound or (top, first, left) in tried:
            return
        tried.add((top, first, left))
        most = len(path) + most_from(top, first, left)
        if most <= beat:
            return
        # Cards with the fewest ways on go first, before they are stranded.
        onward = [step for step in steps[top, run] if step[0] & left]
        onward.sort(key=lambda step: (following[step] & left).bit_count())
        for card, way in onward:
            path.append(CARD[card])
            extend(card, way, left ^ card)
            path.pop()
            if most <= beat:
                return

    extend(BIT[pile[-1]], run_on(pile), hand)
    return best


def way_out(hand: Sequence[Card], pile: Sequence[Card]) -> Play:
    """A play of the whole hand; empty if none is found within the bound."""
    cards = as_set(hand)
    for kind in _kinds():
        if play := _longest_path(kind, cards, pile, len(hand) - 1, WAY_OUT_STEPS):
            return play
    return ()


def longest_play(hand: Sequence[Card], pile: Sequence[Card]) -> Play:
    """The longest play found within the bound; empty if no card fits."""
    # Asking for the whole hand first prunes far more, so a way out is seldom missed.
    if best := way_out(hand, pile):
        return best
    cards = as_set(hand)
    for kind in _kinds():
        best = _longest_path(kind, cards, pile, len(best), LONGEST_STEPS) or best
    return best


def _shortest_first(kind: _PathKind, hand: CardSet, pile: Sequence[Card]) -> Iterator[Play]:
    queue: deque[tuple[Play, CardSet, int, CardSet]]
    queue = deque([((), BIT[pile[-1]], run_on(pile), hand)])
    while queue:
        play, top, run, left = queue.popleft()
        for card, way in kind.steps[top, run]:
            if card & left:
                yield (longer := (*play, CARD[card]))
                queue.append((longer, card, way, left ^ card))


def some_plays(hand: Sequence[Card], pile: Sequence[Card], most: int) -> list[Play]:
    """Every beginning of the longest play, and the `most` shortest plays of each kind."""
    longest = longest_play(hand, pile)
    found = [longest[:length] for length in range(len(longest), 0, -1)]
    for kind in _kinds() if longest else ():
        found += islice(_shortest_first(kind, as_set(hand), pile), most)
    return list(dict.fromkeys(found))


def plays(hand: Sequence[Card], pile: Sequence[Card], most: int) -> list[Play]:
    """Up to `most` plays, longest first. If the hand has no more than that, all are listed."""
    found = some_plays(hand, pile, 10 * most)
    return sorted(found, key=lambda play: (-len(play), RANK[play[0]], play))[:most]
