"""Cards as they are said aloud, for a screen reader, and typed back in the same words."""

import re

from engine.game import Game
from engine.messages import Language

_ALOUD = Language(spoken=True)


def written(said: str, game: Game) -> str:
    """Puts "5 of hearts, 6 of clubs" or "Ocho Wild and name red" into the notation of moves."""
    cards = {_ALOUD.render(game.name_card(card)).lower(): card.lower() for card in game.cards}
    names = "|".join(map(re.escape, cards))
    text = " ".join(said.lower().replace(",", " ").split()).replace(" and name ", " ")
    text = re.sub(rf"\b({names})\b", lambda name: cards[name[0]], text)
    return re.sub(r" of ([cdhs])\w*", r"\1", text)
