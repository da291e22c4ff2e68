"""Otava on screen."""

from collections.abc import Collection, Sequence
from functools import cache, reduce

from engine.catalog import GAMES
from engine.messages import Text, msg, nmsg
from engine.moves import Card
from engine.options import Values
from engine.otava.cards import RANK, SUITS, value
from engine.otava.chain import Chain
from engine.otava.view import PILE_SHOWN, OtavaView
from engine.teller import Teller
from engine.view import View
from tui.common.games.palette import Palette
from tui.common.games.ui import CardFace, CardNote, Fact, GameUi, Pile
from tui.common.text.guides import CardExample, Guide

_COURTS = {"J": "♞", "Q": "♛", "K": "♚"}
_RUNS = {1: msg("▲ run going up"), -1: msg("▼ run going down"), 0: msg("no run")}
_SUIT_ORDER = "cdsh"
"""Black and red take turns."""


def _example(cards: str, title: Text, text: Text) -> CardExample:
    """The first card is the top of the pile."""
    top, *ranks = (card[:-1] for card in cards.split())
    laid = msg("{ranks} laid on the pile's {top}", ranks="-".join(ranks), top=top)
    return CardExample(cards, title, text, laid)


_GUIDE = Guide(
    "5h 6h 7s 8d",
    msg(
        "Be first to empty your hand. You draw a card every turn, so lay several at once: a group"
        " of one rank, or a run up or down from the top card that starts in its suit."
    ),
    (
        _example("9c 9h 9s 9d", msg("A group"), msg("Cards of one rank, in any suits.")),
        _example(
            "4d 5d 6c 7s",
            msg("A run"),
            msg("Its first step is in suit. After that, any suit will do."),
        ),
        _example(
            "4h 5h 6s 5s", msg("Turning round"), msg("The step that turns a run round is in suit.")
        ),
        _example(
            "4c 4h 5h 6h",
            msg("A group and a run"),
            msg("In a play with a group, the whole run is in suit."),
        ),
        _example(
            "Qs Ks Ah 2d",
            msg("Past the Ace"),
            msg("A run goes on from King to Ace to 2, and back."),
        ),
    ),
)


@cache
def _face(card: Card, palette: Palette) -> CardFace:
    rank, suit = card[:-1], card[-1]
    emblem = _COURTS.get(rank, SUITS[suit])
    return CardFace(rank + SUITS[suit], emblem, palette.suit(suit), rank, suit, badge=False)


class OtavaUi(GameUi):
    chains = True
    preview = ("Ah Ks Qd Jc",)

    def __init__(self) -> None:
        super().__init__(GAMES["otava"], _GUIDE)

    def face(self, name: str, palette: Palette) -> CardFace:
        return _face(name, palette)

    def by_suit(self, card: Card) -> tuple[int, ...]:
        return _SUIT_ORDER.index(card[-1]), RANK[card]

    def pile(self, view: View, teller: Teller, picked: Sequence[Card], in_play: bool) -> Pile:
        assert isinstance(view, OtavaView)
        chain = reduce(Chain.then, picked, view.chain())
        facts = [Fact(msg("takes {cards}", cards=chain.allows()), "muted")]
        if chain.run:
            facts.append(Fact(_RUNS[chain.run], "accent"))
        if in_play and view.drew and view.turn == view.seat:
            facts.append(Fact(msg("✓ you have drawn")))
        return Pile(view.pile[-PILE_SHOWN:], _RUNS[chain.run], facts, heaped=False)

    def actions(self, options: Values) -> Collection[str]:
        return {"longest", "order"}

    def note(self, view: View, teller: Teller, card: Card, picked: Sequence[Card]) -> CardNote:
        assert isinstance(view, OtavaView)
        if not picked:
            held = nmsg("{count} point in hand", "{count} points in hand", view.points)
            counts = msg("{card} counts {points}", card=teller.card(card), points=value(card))
            return CardNote(counts, lead=held)
        cards = teller.cards(picked)
        if left := view.points - sum(map(value, picked)):
            return CardNote(
                nmsg(
                    "{cards} leaves {count} point",
                    "{cards} leaves {count} points",
                    left,
                    cards=cards,
                )
            )
        return CardNote(msg("{cards} goes out!", cards=cards), good=True)
