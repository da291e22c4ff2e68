"""The table after a move, as the numbers that the expert's network reads.

After any change, train again. The divisors only bring each number near to 1.
"""

from engine.moves import DRAW, Move
from engine.network import Features
from engine.otava.bots.finishing import SMALL, FirstCards, starts
from engine.otava.bots.knowledge import DEALS, OtavaKnowledge, part, worth
from engine.otava.bots.normal import LOW_STOCK, gaps, links, top_after
from engine.otava.cards import RANKS, run_on
from engine.otava.cardset import (
    BIT,
    DECK,
    CardSet,
    any_suit,
    as_set,
    down,
    each,
    joined,
    next_suit,
    ranks,
    touching,
    up,
)
from engine.otava.search import followers
from engine.prospects import match_chances

USUAL_POINTS = 173
_SHIFTS = range(0, 4 * len(RANKS), 4)


def features(known: OtavaKnowledge, move: Move) -> Features:
    view, laid, pile = known.view, as_set(move.cards), top_after(known.view, move)
    hand, top, run = known.hand ^ laid, BIT[pile[-1]], run_on(pile)
    size, counts = hand.bit_count(), view.counts
    beneath = (known.pile | laid) ^ top
    # Where this seat's next card will come from: a short stock runs out before then.
    source = known.maybe_in_stock if view.stock >= len(counts) or not beneath else beneath
    fitting, missing = followers(pile), DECK & ~any_suit(hand)
    welcome = (touching(hand)[0], (up(hand) | down(hand)) & ~hand, missing)
    lets_out = sum(now.fit(top, run) or then.fit(top, run) for now, then in known.dangers)
    around = (*known.others[:2], known.others[-1], known.largest)
    room = view.stock + beneath.bit_count()
    return {
        **_of_hand(hand),
        "outs": _of_ways_out(hand, top, run, source),
        "top": (min((fitting & hand).bit_count(), 4) / 2, 2 * part(fitting, source), run != 0),
        "draws": (*(2 * part(cards, pool) for pool in (source, beneath) for cards in welcome),
                  (missing & ~any_suit(known.maybe_in_stock | beneath)).bit_count() / 8),
        "denial": ((hand & known.wanted).bit_count() / 6,),
        "danger": (4 * lets_out / DEALS,),
        "starving": tuple(known.lacks(seat, fitting) for seat in around),
        "size": (size / 10, 1 / size, size <= 2, size <= 4, max(size - 12, 0) / 8,
                 max(size - 20, 0) / 6, min(max((size - counts[known.largest]) / 4, -1), 1),
                 room / 10, room < LOW_STOCK, move == DRAW),
        "points": _of_match(known, worth(hand)),
        "table": (*(each for seat in around for each in (counts[seat] / 10, 2 / counts[seat])),
                  2 / counts[known.smallest], known.largest == known.others[0],
                  min(view.stock, 12) / 6, (room + size) / 20, (len(counts) - 4) / 2,
                  view.options["quick"]),
    }  # fmt: skip


def _of_hand(hand: CardSet) -> Features:
    once, twice = touching(hand)
    held, size = ranks(hand), hand.bit_count()
    entered, left = ranks(hand & up(hand)), ranks(hand & down(hand))
    doubled = _twice(hand)
    tripled = ranks(hand & next_suit(hand) & next_suit(next_suit(hand)))
    # A group must be entered by one card and left by another.
    choked = entered & left & doubled & ~_twice(hand & (up(hand) | down(hand)))
    counts = [(hand >> shift & 0b1111).bit_count() for shift in _SHIFTS]
    rough = sum(abs(count - counts[rank - 1]) for rank, count in enumerate(counts))
    pieces = [piece.bit_count() for piece in pieces_of(hand)]
    return {
        "ranks": (held.bit_count() / 6, held.bit_count() == len(RANKS), gaps(hand) / 2,
                  gaps(hand) <= 1, (down(held) & up(held) & ~held).bit_count() / 2),
        "links": (links(hand) / 6, links(hand) / size, (hand & once & ~twice).bit_count() / 3,
                  (held & up(held) & ~entered).bit_count() / 2, choked.bit_count() / 2,
                  (entered & left).bit_count() / 4),
        "strays": ((hand & ~once).bit_count() / 2, len(pieces) / 3, len(pieces) == 1,
                   max(pieces) / size),
        "groups": (doubled.bit_count() / 4, tripled.bit_count() / 2,
                   (doubled & ~(entered | left)).bit_count() / 2, rough / 8,
                   (held & ~doubled & ~(entered & left)).bit_count() / 4),
    }  # fmt: skip


def _twice(cards: CardSet) -> CardSet:
    """The ranks of which there are two or more."""
    return ranks(cards & (next_suit(cards) | next_suit(next_suit(cards))))


def pieces_of(hand: CardSet) -> list[CardSet]:
    """The parts of a hand that no step by rank or in suit connects."""
    pieces = []
    while hand:
        pieces.append(joined(hand & -hand, hand))
        hand ^= pieces[-1]
    return pieces


def _of_ways_out(hand: CardSet, top: CardSet, run: int, source: CardSet) -> tuple[float, ...]:
    """How many top cards let a small hand go out, and whether this one does; then after a draw."""
    size, here, anywhere = hand.bit_count(), 0, 0
    now = starts(hand) if size <= SMALL else FirstCards()
    if size <= 6 and gaps(hand) <= 2:
        for card in each(source & any_suit(hand | up(hand) | down(hand))):
            then = starts(hand | card)
            here += then.fit(top, run)
            anywhere += (then.tops() & ~hand & ~card).bit_count()
    draws = source.bit_count() or 1
    tops = (now.tops() & ~hand).bit_count()
    return tops / 6, now.fit(top, run), 5 * here / draws, anywhere / draws / 2


def _of_match(known: OtavaKnowledge, own: int) -> tuple[float, ...]:
    """What this hand is worth, and this seat's chance of the match by who wins the round."""
    stakes, theirs = known.view.stakes, sum(known.values.values())
    to_come = None if stakes.rounds_left is None else max(stakes.rounds_left - 1, 0)

    def chance(winner: int, points: float) -> float:
        scores: list[float] = [*(stakes.scores or [0] * len(known.view.counts))]
        scores[winner] += points
        return match_chances(scores, to_come, stakes.target, USUAL_POINTS)[known.seat]

    rivals = (known.others[0], known.largest, known.smallest)
    return (
        own / 100, theirs / 150, to_come == 0,
        chance(known.seat, theirs), chance(known.seat, theirs + 60),
        *(chance(seat, theirs - known.values[seat] + own) for seat in rivals),
    )  # fmt: skip
