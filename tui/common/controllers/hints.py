"""A hint. Asking twice, or from another front end, gives the same one."""

import asyncio
from random import Random
from typing import NamedTuple

from engine.messages import Text, msg, pmsg
from engine.moves import Move
from engine.teller import Teller
from engine.view import NOT_YOUR_TURN
from net import Code, MatchScene, Refused


class Hint(NamedTuple):
    move: Move
    reason: Text = ""


async def find_hint(match: MatchScene | None) -> Hint:
    """Raises `Refused`."""
    from engine.learn.hints import advise

    if not (match and match.view and (match.my_move or match.may_jump)):
        raise Refused(Code.TURN, NOT_YOUR_TURN)
    game, chance = match.rules.game, Random(match.step)
    advice = await asyncio.to_thread(advise, game, match.view, match.teller, chance)
    return Hint(advice.move, advice.reason)


def hint_words(hint: Hint, teller: Teller, on_turn: bool = True) -> Text:
    """It has no full stop, so that a front end can add a key."""
    waits = not (on_turn or hint.move.cards)
    move = pmsg("a move", "do not jump in") if waits else teller.move(hint.move)
    if hint.reason:
        return msg("Hint: {move} ({reason})", move=move, reason=hint.reason)
    return msg("Hint: {move}", move=move)
