"""Cards as they are said aloud, for a screen reader, and typed back in the same words."""

import re

from msgspec.structs import replace

from engine.game import Game
from engine.messages import CardName
from engine.teller import Teller
from net.guest.match_scene import MatchScene
from tui.common.text.language import render
from tui.common.text.words import aloud


def spoken(match: MatchScene) -> Teller:
    teller = match.teller

    def said(card: str) -> CardName:
        return CardName(card, teller.card(card).spoken, teller.card(card).spoken)

    return replace(teller, card=said, between_cards=", ")


def written(said: str, game: Game) -> str:
    """Puts "5 of hearts, 6 of clubs" or "Ocho Wild and name red" into the notation of moves."""
    cards = {aloud(render(game.name_card(card))).lower(): card.lower() for card in game.cards}
    names = "|".join(map(re.escape, cards))
    text = " ".join(said.lower().replace(",", " ").split()).replace(" and name ", " ")
    text = re.sub(rf"\b({names})\b", lambda name: cards[name[0]], text)
    return re.sub(r" of ([cdhs])\w*", r"\1", text)
