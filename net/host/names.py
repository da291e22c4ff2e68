"""Names at a table. Equal names are numbered, and a seat belongs to a key, never to a name."""

from collections.abc import Sequence

from msgspec.structs import replace

from net.errors import Code
from net.host.peers import Effect, Peer, Send
from net.host.playing import Playing
from net.log.entries import Player
from net.protocol.messages import Refusal
from net.reasons import because
from net.text import tell_apart

_RESERVED = ("you", "the host")
"""Screens use these words for the viewer and the host, so no player may be called so."""


def name_apart(peer: Peer, others: Sequence[Player]) -> None:
    taken = [*_RESERVED, *(other.name for other in others)]
    peer.player = replace(peer.player, name=tell_apart(peer.player.name, taken))


def explain_namesake(peer: Peer, playing: Playing, owner: bytes | None) -> list[Effect]:
    """Mark and tell someone who comes with the name of an absent player, but not their key."""
    name = peer.player.name
    for seat, person in playing.people.items() if peer.wants_seat else ():
        if not person.connected and tell_apart(name, [playing.players[seat].name]) != name:
            peer.namesake = seat
            can_be_given = owner and not (peer.player.browser and playing.replica.start.sealed)
            reason = because("namesake-or-ask" if can_be_given else "namesake", name=name)
            return [Send(peer, Refusal(Code.NAMESAKE, reason))]
    return []
