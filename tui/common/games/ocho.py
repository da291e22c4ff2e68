"""Ocho on screen."""

from collections.abc import Collection, Mapping, Sequence
from functools import cache
from typing import ClassVar

from engine.catalog import GAMES
from engine.draft import Offer
from engine.events import Event, Targeted
from engine.messages import Text, joined, msg, pmsg, sentences
from engine.moves import DRAW, Card, Move
from engine.ocho.cards import CARDS, COLOUR, COLOUR_NAMES, SYMBOL, WILDS
from engine.ocho.events import MissedCall, Returned, name_direction
from engine.ocho.view import OchoView
from engine.options import Values
from engine.teller import Teller
from engine.view import View
from tui.common.games.palette import Palette
from tui.common.games.ui import HEAP_SHOWN, CardFace, CardNote, Fact, GameUi, Pile
from tui.common.text.guides import CardExample, Guide
from tui.common.text.rulebook import section

_SIGNS = {
    "skip": "»",
    "rev": "⇄",
    "wild": "★",
    "wild+4": "+4",
    "shield": "◈",
    "xray": "◉",
    "deadred": "☠",
    "booblue": "☻",
}
_LABELS = {
    "skip": (pmsg("on a card", "skip"),),
    "rev": (pmsg("on a card", "reverse"), pmsg("on a small card", "rev")),
    "+2": (pmsg("on a card", "draw 2"), pmsg("on a small card", "draw")),
    "wild": (pmsg("on a card", "wild"),),
    "wild+4": (pmsg("on a card", "draw 4"), pmsg("on a small card", "wild")),
    "shield": (pmsg("on a card", "shield"), pmsg("on a small card", "shld")),
    "xray": (pmsg("on a card", "x-ray"),),
    "deadred": (pmsg("on a card", "dead red"), pmsg("on a small card", "dead")),
    "booblue": (pmsg("on a card", "boo blue"), pmsg("on a small card", "boo")),
}
_SWATCHES = {"r": msg("RED"), "y": msg("YELLOW"), "g": msg("GREEN"), "b": msg("BLUE")}
_ARROWS = {1: "↻", -1: "↺"}
_ACTIONS = {"last_call": "call", "challenge": "challenge", "jump_in": "jump_in"}
"""By the option that brings each into the game."""

_TWO_A_COLOUR = msg("Copies: 2 per colour")
_FOUR, _TWO = (msg("Copies: {number}", number=number) for number in (4, 2))
_REFERENCE = (
    CardExample(
        "r8", msg("0 to 9"), msg("Nothing."), msg("Copies: one 0 and two of the rest, per colour")
    ),
    CardExample("gskip", msg("Skip"), msg("The next player loses a turn."), _TWO_A_COLOUR),
    CardExample(
        "brev",
        msg("Reverse"),
        msg("Play changes direction. Ruling: between two players it also skips."),
        _TWO_A_COLOUR,
    ),
    CardExample(
        "y+2",
        msg("Draw 2"),
        msg("Adds 2 to the penalty and sends it to the next player."),
        _TWO_A_COLOUR,
    ),
    CardExample("wild", msg("Ocho Wild"), msg("Names the colour."), _FOUR),
    CardExample(
        "wild+4",
        msg("Wild Draw 4"),
        msg("Names the colour, adds 4 to the penalty and sends it on."),
        _FOUR,
    ),
    CardExample("shield", msg("Shield"), msg("Names the colour, and sends a penalty back."), _FOUR),
    CardExample(
        "xray",
        msg("X-Ray"),
        msg("Names the colour, and shows you one random card of each opponent."),
        _TWO,
    ),
    CardExample(
        "deadred", msg("Dead Red"), msg("A red card. Everyone who holds no red card draws 2."), _TWO
    ),
    CardExample(
        "booblue",
        msg("Boo Blue"),
        msg("A blue card. Whoever holds the fewest cards draws 2."),
        _TWO,
    ),
)


_GUIDE = Guide(
    "r8 y8 g+2 wild",
    msg(
        "Be first to empty your hand. Play a card with the top card's colour, number or symbol,"
        " or a wild. If you cannot, draw. Stack a draw card on another, or Shield it back."
    ),
    _REFERENCE,
    {msg("Not UNO"): lambda: section("ocho", "How Ocho differs from UNO")},
)


@cache
def _face(name: str, palette: Palette) -> CardFace:
    card, _, named = name.partition(" ")
    symbol, colour = SYMBOL[card], named or COLOUR[card]
    sign, family = _SIGNS.get(symbol, symbol), (colour or "w").upper()
    rainbow = () if colour or palette.no_color else map(palette.colour, COLOUR_NAMES)
    return CardFace(
        family + sign,
        sign,
        palette.colour(colour),
        symbol,
        family,
        _LABELS.get(symbol, ()),
        rainbow=tuple(each.paper for each in rainbow),
    )


class OchoUi(GameUi):
    preview = ("r8 y+2 gskip brev", "- wild wild+4 xray")
    colour_actions: ClassVar[Mapping[str, str]] = {
        "r": "red",
        "y": "yellow",
        "g": "green",
        "b": "blue",
    }

    def __init__(self) -> None:
        super().__init__(GAMES["ocho"], _GUIDE)

    @property
    def faces(self) -> Sequence[str]:
        return [*CARDS, *(f"{card} {colour}" for card in WILDS for colour in COLOUR_NAMES)]

    def face(self, name: str, palette: Palette) -> CardFace:
        return _face(name, palette)

    def pile(self, view: View, teller: Teller, picked: Sequence[Card], in_play: bool) -> Pile:
        assert isinstance(view, OchoView)
        top = f"{view.top} {view.colour}" if view.top in WILDS else view.top
        colour, penalty = COLOUR_NAMES[view.colour], view.penalty if in_play else 0
        way = joined(_ARROWS[view.direction], name_direction(view.direction), separator=" ")
        facts = [Fact(colour, "tint"), Fact(way)]
        if penalty:
            facts.append(Fact(view.threat(teller), "alarm"))
        faces = [*view.pile[-HEAP_SHOWN:-1], top]
        return Pile(faces, colour, facts, tint=top, direction=view.direction, penalty=penalty)

    def sent(self, event: Targeted) -> Text:
        return f"◈ +{event.penalty}" if isinstance(event, Returned) else msg("challenge!")

    def actions(self, options: Values) -> Collection[str]:
        optional = (action for option, action in _ACTIONS.items() if options[option])
        return {*optional, *self.colour_actions.values()}

    def picks(self, options: Values) -> bool:
        return bool(options["multiples"])

    def label(self, view: View, move: Move, capital: bool) -> Text:
        assert isinstance(view, OchoView)
        if not (move == DRAW and view.penalty and view.turn == view.seat):
            return super().label(view, move, capital)
        if capital:
            return pmsg("button", "Take {penalty}", penalty=view.penalty)
        return pmsg("button", "take {penalty}", penalty=view.penalty)

    def note(self, view: View, teller: Teller, card: Card, picked: Sequence[Card]) -> CardNote:
        assert isinstance(view, OchoView)
        if picked:
            return CardNote(sentences(teller.cards(picked), msg("The last one sets the colour")))
        if view.turn == view.seat and view.before and view.sender is not None:
            stakes = msg(
                "Challenge: if {name} holds {colour}, they draw 4; if not, you draw 6",
                name=teller.names[view.sender],
                colour=COLOUR_NAMES[view.before],
            )
            return CardNote("", lead=stakes)
        return super().note(view, teller, card, picked)

    def missed_call(self, view: View, events: Sequence[Event]) -> int:
        return sum(e.count for e in events if isinstance(e, MissedCall) and e.seat == view.seat)

    def worth(self, view: View, offer: Offer) -> int:
        """The longest colour is worth most, and the shortest hand."""
        if offer.move.swap is not None:
            return -view.counts[offer.move.swap]
        return sum(COLOUR[card] == offer.word for card in view.hand)

    def swatch(self, offer: Offer) -> Text:
        return _SWATCHES[offer.word]
