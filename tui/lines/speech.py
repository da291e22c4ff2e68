"""Cards as they are said aloud, for a screen reader, and typed back in the same words."""

import re

from engine.catalog import GAMES
from engine.game import Game
from engine.messages import Text
from tui.common.text.language import render, render_aloud


def prose_aloud(page: Text) -> str:
    """A page of rules, whose cards are written as symbols, with each "Q♥" as "Queen of hearts"."""
    names = (game.name_card(card) for game in GAMES.values() for card in game.cards)
    spoken = {render(name): render_aloud(name) for name in names}
    symbols = "|".join(re.escape(each) for each, said in spoken.items() if each != said)
    return re.sub(rf"\b(?:{symbols})", lambda card: spoken[card[0]], render_aloud(page))


def written(said: str, game: Game) -> str:
    """Puts "5 of hearts, 6 of clubs" or "Ocho Wild and name red" into the notation of moves."""
    cards = {render_aloud(game.name_card(card)).lower(): card.lower() for card in game.cards}
    names = "|".join(map(re.escape, cards))
    text = " ".join(said.lower().replace(",", " ").split()).replace(" and name ", " ")
    text = re.sub(rf"\b({names})\b", lambda name: cards[name[0]], text)
    return re.sub(r" of ([cdhs])\w*", r"\1", text)
