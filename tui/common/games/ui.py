"""All that the front ends know of a game, beyond what the engine says."""

from collections.abc import Collection, Mapping, Sequence
from typing import ClassVar, Literal, NamedTuple

from msgspec import Struct

from engine.draft import Offer
from engine.events import Event, Targeted
from engine.game import Game
from engine.messages import Text, pmsg
from engine.moves import Card, Move
from engine.options import Values
from engine.teller import Teller
from engine.view import View
from tui.common.games.palette import WILD, Colours, Palette
from tui.common.text.guides import Guide

HEAP_SHOWN = 3
_SHOWCASE = 4


class CardFace(Struct, frozen=True, cache_hash=True):
    """What is printed on a card, at any size."""

    index: str
    """At most three cells that tell the card from all others, with no help from colour."""
    emblem: str
    colours: Colours
    symbol: str
    """The name of its picture, or its rank."""
    family: str = ""
    """The letter of its colour or its suit."""
    labels: tuple[Text, ...] = ()
    """Names for the foot of the card, of which the first that fits is used."""
    badge: bool = True
    """The emblem stands on a badge, in the card's colours reversed. If not, the card has pips."""
    rainbow: tuple[str, ...] = ()
    """The colours of a wild card's picture."""


class Fact(NamedTuple):
    text: Text
    tone: Literal["tint", "plain", "muted", "accent", "alarm"] = "plain"
    """A tinted fact takes the colours of the top card."""


class Pile(Struct, frozen=True):
    faces: Sequence[str]
    """The top one is last."""
    summary: Text = ""
    """The state of play, where there is room for only a word or two."""
    facts: Sequence[Fact] = ()
    """The state of play in full, most important first."""
    heaped: bool = True
    """Only the top card matters, so the others show just their edges."""
    tint: str = ""
    """The face whose colour is in force, if any."""
    direction: int = 0
    """0 in a game where play always goes one way."""
    penalty: int = 0


class CardNote(NamedTuple):
    """The line under a hand."""

    text: Text
    lead: Text = ""
    """It comes first, and stands out."""
    good: bool = False


class GameUi:
    """The defaults suit any game in which a play is one card."""

    chains = False
    """A play is usually several cards, so choosing a card only picks it."""
    preview: tuple[str, ...] = ()
    """Rows of cards on which the settings show a look. A dash is a card's back."""
    colour_actions: ClassVar[Mapping[str, str]] = {}
    """For each colour that a play can name, the action whose key names it."""

    def __init__(self, game: Game, guide: Guide | None = None) -> None:
        self.game = game
        self.guide = guide or Guide(" ".join(game.cards[:_SHOWCASE]), game.blurb)

    # Cards

    @property
    def faces(self) -> Sequence[str]:
        """Every card, and every wild card with each colour that it can name, as in `wild r`."""
        return self.game.cards

    def face(self, name: str, palette: Palette) -> CardFace:
        """`name` is one of `faces`."""
        return CardFace(name.upper(), name, WILD, name)

    def by_suit(self, card: Card) -> tuple[int, ...]:
        return (self.game.cards.index(card),)

    # The table

    def pile(self, view: View, teller: Teller, picked: Sequence[Card], in_play: bool) -> Pile:
        """`picked` is the play that is being built."""
        return Pile(view.pile[-HEAP_SHOWN:])

    def sent(self, event: Targeted) -> Text:
        """What is seen to fly when something goes from one seat to another."""
        return "!"

    # The hand

    def actions(self, options: Values) -> Collection[str]:
        """Those of the hand's optional actions, such as `call`, that these rules have a use for."""
        return ()

    def picks(self, options: Values) -> bool:
        """Whether a play can have several cards."""
        return self.chains

    def label(self, view: View, move: Move, capital: bool) -> Text:
        """For the button of a move that is not a play. A terminal's buttons have no capitals."""
        return {
            "draw": (pmsg("button", "draw"), pmsg("button", "Draw")),
            "pass": (pmsg("button", "pass"), pmsg("button", "Pass")),
            "challenge": (pmsg("button", "challenge"), pmsg("button", "Challenge")),
        }[move.verb][capital]

    def note(self, view: View, teller: Teller, card: Card, picked: Sequence[Card]) -> CardNote:
        """About the play that is being built or, before there is one, about `card`."""
        return CardNote(view.explain(card, teller))

    def missed_call(self, view: View, events: Sequence[Event]) -> int:
        """How many cards this seat drew, in these events, for want of a call."""
        return 0

    def worth(self, view: View, offer: Offer) -> int:
        """A question starts on the answer that is worth most."""
        return 0

    def swatch(self, offer: Offer) -> Text:
        """The title of a colour that can be named."""
        return offer.label
