"""A hint. Asking twice, or from another front end, gives the same one."""

import asyncio
from random import Random
from typing import NamedTuple

from engine.moves import Move
from engine.teller import Teller
from net.errors import Code, Refused
from net.guest.match_scene import MatchScene
from net.session import Session
from tui.common.text import words


class Hint(NamedTuple):
    move: Move
    reason: str = ""
    best_play: Move | None = None
    """What could be played, when the advice is to gather cards instead."""


async def ask_hint(session: Session) -> Hint:
    """A hint at a table, which may forbid it, and is told of it. Raises `Refused`."""
    match = session.scene.match
    if match and (match.my_move or match.may_jump):
        session.take_hint()
    return await hint(match)


async def hint(match: MatchScene | None) -> Hint:
    """Raises `Refused`."""
    from engine.coach.hints import advise

    if not (match and match.view and (match.my_move or match.may_jump)):
        raise Refused(Code.TURN, "It is not your turn.")
    game, chance = match.rules.game, Random(match.step)
    advice = await asyncio.to_thread(advise, game, match.view, match.teller, chance)
    return Hint(advice.move, advice.reason, advice.best_play)


def hint_words(hint: Hint, teller: Teller) -> str:
    """With no full stop, so that a front end can add its key."""
    why = f" ({hint.reason})" if hint.reason else ""
    best = f". Best play now: {teller.cards(hint.best_play.cards)}" if hint.best_play else ""
    return f"Hint: {words.move(hint.move, teller)}{why}{best}"
