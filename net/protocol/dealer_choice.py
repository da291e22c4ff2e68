"""Which dealer a match has: the sealed one, unless there is a reason why the host must deal."""

from collections.abc import Sequence
from typing import Literal

from engine.match import Rules
from net.log.entries import Player, has_bot_partner

WhyHostDealt = Literal["chosen", "out-of-turn", "visitor", "alone", "bot-partner"]


def why_host_dealt(
    sealed: bool | None, rules: Rules, players: Sequence[Player], host: bytes
) -> WhyHostDealt | None:
    """None if a match of these players is sealed. `sealed` is the table's option.

    A table that insists on sealing never has a reason: it refuses whatever would be one.
    """
    if sealed is not None:
        return None if sealed else "chosen"
    if rules.out_of_turn:
        return "out-of-turn"  # A move that came too late would show the host a card.
    if any(player.browser for player in players):
        return "visitor"  # Their keys are on the host's machine.
    if {player.identity for player in players if not player.is_bot} == {host}:
        return "alone"
    if has_bot_partner(rules, [player.is_bot for player in players]):
        return "bot-partner"  # The bot uses the host's key, and sees its partner's hand.
    return None
