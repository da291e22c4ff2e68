"""Each game for a newcomer: a few of its cards, how to play a first round, and a reference."""

import re
from collections.abc import Callable, Mapping
from typing import NamedTuple

from msgspec import Struct, field

from tui.common.text.rulebook import rules_of

REACTIONS = ("Nice!", "Ouch", "Ha!", "GG")
"""What can be said with one key or one tap."""


class Example(NamedTuple):
    cards: str
    title: str
    text: str
    note: str


class Guide(Struct, frozen=True):
    showcase: str
    """Cards in their written form."""
    primer: str
    reference: Callable[[], list[Example]]
    topics: Mapping[str, Callable[[], str]] = field(default_factory=dict)
    """Further pages of the help, in Markdown, by title."""


_OCHO_SAMPLES = {
    "0 to 9": "r8",
    "Skip": "gskip",
    "Reverse": "brev",
    "Draw 2": "y+2",
    "Ocho Wild": "wild",
    "Wild Draw 4": "wild+4",
    "Shield": "shield",
    "X-Ray": "xray",
    "Dead Red": "deadred",
    "Boo Blue": "booblue",
}
_OTAVA_PLAYS = [
    ("9c 9h 9s 9d", "A group", "Cards of one rank, in any suits."),
    ("4d 5d 6c 7s", "A run", "Its first step is in suit. After that, any suit will do."),
    ("4h 5h 6s 5s", "Turning round", "The step that turns a run round is in suit."),
    ("4c 4h 5h 6h", "A group and a run", "In a play with a group, the whole run is in suit."),
    ("Qs Ks Ah 2d", "Past the Ace", "A run goes on from King to Ace to 2, and back."),
]
_UNO = "## How Ocho differs from UNO"


def _ocho_cards() -> list[Example]:
    """The words come from the rules, so the two cannot differ."""
    rows = re.findall(r"^\| (.+?) \| (.+?) \| (.+?) \|$", rules_of("ocho"), re.MULTILINE)
    return [
        Example(_OCHO_SAMPLES[name], name, f"{effect.replace('**', '')}.", f"Copies: {copies}")
        for name, copies, effect in rows
        if name in _OCHO_SAMPLES
    ]


def _not_uno() -> str:
    return _UNO[1:] + rules_of("ocho").partition(_UNO)[2].partition("\n# ")[0]


def _otava_plays() -> list[Example]:
    def laid(cards: str) -> str:
        top, *ranks = (card[:-1] for card in cards.split())
        return f"{'-'.join(ranks)} laid on the pile's {top}"

    return [Example(*play, laid(play[0])) for play in _OTAVA_PLAYS]


OCHO = Guide(
    "r8 y8 g+2 wild",
    "Be first to empty your hand. Play a card with the top card's colour, number or symbol,"
    " or a wild. If you cannot, draw. Stack a draw card on another, or Shield it back.",
    _ocho_cards,
    {"Not UNO": _not_uno},
)
OTAVA = Guide(
    "5h 6h 7s 8d",
    "Be first to empty your hand. You draw a card every turn, so lay several at once: a group"
    " of one rank, or a run up or down from the top card that starts in its suit.",
    _otava_plays,
)
GUIDES = {"ocho": OCHO, "otava": OTAVA}
