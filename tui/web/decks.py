"""How each game's cards look and are handled. Nothing else in this package names a game.

A game that is not listed here is still playable, with its cards' names on plain faces.
"""

from engine.game import Game
from engine.moves import Card, Move
from engine.ocho.cards import COLOUR, COLOURS, SYMBOL, WILDS
from engine.ocho.view import OchoView
from engine.otava.cards import RANK
from engine.otava.view import PILE_SHOWN, OtavaView
from engine.teller import Teller
from engine.view import View
from tui.common.models.table import Middle
from tui.common.presenters import palette, situation
from tui.common.text.language import render
from tui.common.text.words import aloud
from tui.web.models import Face

_HEAP_SHOWN = 3
_SUIT_ORDER = "cdsh"
"""Black and red take turns."""


class Deck:
    chains = False
    """A play is usually several cards, so tapping a chosen card puts it back, and does not play."""

    def __init__(self, game: Game) -> None:
        self._game = game

    def faces(self, colour_blind: bool) -> dict[str, Face]:
        name = self._game.name_card
        return {
            card: Face(render(name(card)), "badge", *palette.WILD, card)
            for card in self._game.cards
        }

    def by_suit(self, card: Card) -> tuple[int, ...]:
        return (self._game.cards.index(card),)

    def label(self, view: View, move: Move) -> str:
        """For the button of a move that is no play."""
        return move.verb.title()

    def middle(self, view: View, teller: Teller) -> Middle:
        said = aloud(f"The pile: {teller.card(view.top)}. {view.describe(teller)}")
        about = render(self._game.explain(view.top))
        return Middle(view.stock, view.pile[-_HEAP_SHOWN:], about, said, heaped=True, facts=[])


class _Ocho(Deck):
    def faces(self, colour_blind: bool) -> dict[str, Face]:
        """A wild card has a face more for each colour that it can name."""
        colours = palette.OCHO_COLOUR_BLIND if colour_blind else palette.OCHO

        def face(card: Card, colour: str | None) -> Face:
            symbol = SYMBOL[card]
            _, label, *_ = palette.SIGNS.get(symbol, ("", ""))
            ink, paper = colours[colour] if colour else palette.WILD
            rainbow = () if colour else tuple(each.paper for each in colours.values())
            name, family = render(self._game.name_card(card)), (colour or "w").upper()
            sign = "+4" if symbol == "wild+4" else symbol
            return Face(name, "badge", ink, paper, sign, family, label, rainbow)

        named = {f"{card} {colour}": face(card, colour) for card in WILDS for colour in COLOURS}
        return {card: face(card, colour) for card, colour in COLOUR.items()} | named

    def label(self, view: View, move: Move) -> str:
        assert isinstance(view, OchoView)
        taking = view.penalty and move.verb == "draw"
        return f"Take {view.penalty}" if taking else super().label(view, move)

    def middle(self, view: View, teller: Teller) -> Middle:
        assert isinstance(view, OchoView)
        middle = super().middle(view, teller)
        if view.top in WILDS:
            middle.pile[-1] = f"{view.top} {view.colour}"
        middle.facts = [COLOURS[view.colour]]
        middle.tint, middle.direction = middle.pile[-1], view.direction
        middle.penalty = view.penalty if situation.in_play(view) else 0
        return middle


class _Otava(Deck):
    chains = True

    def faces(self, colour_blind: bool) -> dict[str, Face]:
        inks = palette.FOUR_SUITS_COLOUR_BLIND if colour_blind else palette.SUIT_INKS

        def face(card: Card) -> Face:
            name, rank, suit = aloud(render(self._game.name_card(card))), card[:-1], card[-1]
            return Face(name, "pips", inks[suit], palette.WHITE, rank, suit)

        return {card: face(card) for card in self._game.cards}

    def by_suit(self, card: Card) -> tuple[int, ...]:
        return _SUIT_ORDER.index(card[-1]), RANK[card]

    def middle(self, view: View, teller: Teller) -> Middle:
        assert isinstance(view, OtavaView)
        middle = super().middle(view, teller)
        middle.pile, middle.heaped = view.pile[-PILE_SHOWN:], False
        middle.facts = [{1: "▲ run going up", -1: "▼ run going down", 0: "no run"}[view.run]]
        return middle


_DECKS = {"ocho": _Ocho, "otava": _Otava}


def deck_of(game: Game) -> Deck:
    return _DECKS.get(game.name, Deck)(game)
