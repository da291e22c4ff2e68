"""Ocho's bots. docs/playing/bots.md says how they think."""

from random import Random

from engine.moves import Move
from engine.ocho.bots.easy import easy
from engine.ocho.bots.hard import hard
from engine.ocho.bots.normal import normal
from engine.view import Bot, View


def _expert(view: View, chance: Random) -> Move:
    """Loaded when first asked, so that the program starts no later for it."""
    from engine.ocho.bots.expert import expert

    return expert(view, chance)


BOTS: dict[str, Bot] = {"easy": easy, "normal": normal, "hard": hard, "expert": _expert}
