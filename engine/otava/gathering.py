"""What gathering is for, and when to stop."""

from engine.coach import Reason
from engine.messages import Text, msg, pmsg, sentences
from engine.moves import Move
from engine.otava.bots.expert import has_run_long
from engine.otava.bots.knowledge import cards_of
from engine.otava.bots.normal import LOW_STOCK, drawable
from engine.otava.cards import name_card
from engine.otava.cardset import CARD, CardSet, as_set, each, joined, touching
from engine.otava.search import Play, longest_play
from engine.otava.view import OtavaView
from engine.teller import Teller

_CROWDED = 12
"""With fewer cards than this left to draw, there is room for only one large hand."""
_STARTS = 4
_BRIDGES = 3

WHEN_TO_STOP = msg(
    "Stop gathering when your whole hand goes in one play, or under {few} cards are left to draw"
    " and another hand is as large.",
    few=_CROWDED,
)


def time_to_stop(view: OtavaView, holding: Move, teller: Teller) -> Reason | None:
    """Why this seat should no longer hold its cards back, if it should not."""
    others = (seat for seat in range(len(view.counts)) if seat != view.turn)
    largest = max(others, key=view.counts.__getitem__)
    if drawable(view) < LOW_STOCK:
        text = pmsg("hint", "the cards are running out, and holding on could block the round")
    elif drawable(view) < _CROWDED and view.counts[largest] >= len(view.hand):
        text = pmsg(
            "hint",
            "too few cards are left for both you and {name} to gather",
            name=teller.names[largest],
        )
    elif has_run_long(view):
        text = pmsg("hint", "the round has run long, so it is time to stop gathering")
    else:
        return None
    return Reason("stopping", text, holding)


def what_could_be_built(view: OtavaView, teller: Teller) -> Text:
    """The longest play that the hand holds, with one more card if that joins two parts of it."""
    hand = as_set(view.hand)
    near = each(touching(hand)[0] & ~hand)
    bridges = sorted(near, key=lambda card: -joined(card, hand | card).bit_count())[:_BRIDGES]
    held = _longest_chain(hand)
    bridge, built = max(
        ((CARD[card], _longest_chain(hand | card)) for card in bridges),
        key=lambda found: len(found[1]),
        default=("", ()),
    )
    if bridge in built and (len(built) > len(held) + 1 or len(held) < 3):
        goal = msg(
            "With the {card}, you could have built {cards}.",
            card=name_card(bridge),
            cards=teller.cards(built),
        )
    else:
        goal = msg("You could have built on {cards}.", cards=teller.cards(held))
    return sentences(goal, WHEN_TO_STOP)


def _longest_chain(hand: CardSet) -> Play:
    """The longest play found that begins with any card of the hand, whatever is on the pile."""

    def promise(card: CardSet) -> tuple[int, int]:
        return -joined(card, hand).bit_count(), (touching(card)[0] & hand).bit_count()

    starts = sorted(each(hand), key=promise)[:_STARTS]
    chains = ((CARD[s], *longest_play(cards_of(hand ^ s), [CARD[s]])) for s in starts)
    return max(chains, key=len)
