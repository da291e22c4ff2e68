"""How a table stops being this host's: it is handed over, or the voters have taken it."""

from collections.abc import Iterator, Sequence

from net import limits
from net.errors import Code, Refused
from net.host.peers import Effect, HangUp, Peer, Send
from net.host.room import Room
from net.host.sync import logs_for
from net.lan.address import Address
from net.log.faults import Fault
from net.protocol import messages as m
from net.reasons import Reason, because


def heir_at(room: Room, identity: bytes) -> tuple[Peer, m.Standby]:
    """Raises `Refused` unless this person could be handed the table."""
    peer = next((peer for peer in room.seated if peer.identity == identity), None)
    if room.playing and not room.playing.replica.can_change_host:
        reason = "An older Ocho began this match, so it cannot change host: finish it, or keep it."
    elif peer is None:
        reason = "The table can only go to a person who is seated and connected."
    elif peer.standby:
        return peer, peer.standby
    elif peer.tunnelled:
        reason = f"{peer.player.name} came through a tunnel, so the others could not reach them."
    else:
        reason = f"{peer.player.name}'s program does not host tables: choose someone else."
    raise Refused(Code.HEIR, reason)


def transfer_host(room: Room, identity: bytes) -> m.Moved | None:
    """Write a match over to its heir. Returns what to tell everyone; None until the heir agrees."""
    peer, standby = heir_at(room, identity)
    if peer.accepted is None:
        return None
    if room.playing is None:
        return m.Moved(standby, tuple(each for each in room.lobby.players if not each.browser))
    replica, consent = room.playing.replica, peer.accepted.consent
    try:
        replica.append(replica.hand_to(identity, *consent or (b"", b"")))
    except Fault:
        raise Refused(Code.HEIR, f"{peer.player.name} did not agree in time: try again.") from None
    return m.Moved(standby)


def whereabouts(name: str, heir: m.Standby) -> Reason:
    address = str(Address(heir.host, heir.port))
    if not name:
        return because("moved-to-guest", address=address)
    return because("moved", name=name, address=address)


def farewell(room: Room, heir: m.Standby) -> Reason:
    players = (*room.phase.players, *(room.replica.players if room.replica else ()))
    return whereabouts(next((p.name for p in players if p.identity == heir.identity), ""), heir)


def send_on(room: Room, moved: m.Moved) -> Iterator[Effect]:
    """A browser's seat has its keys on this machine, so it cannot follow."""
    bye = m.Bye(Code.MOVED, farewell(room, moved.heir))
    for peer in room.peers.values():
        yield from (Send(peer, piece) for piece in logs_for(peer, room))
        yield Send(peer, bye if peer.player.browser else moved)
        yield HangUp(peer)


def rivals(room: Room, now: float) -> tuple[Sequence[bytes], list[m.Standby]]:
    """The log, and where to look for a successor to it: with whoever is away."""
    recent = room.strays if now < room.ended_at + limits.RETRY_FOR else {}
    standbys = room.playing.standbys if room.playing else recent
    places = [standby for identity, standby in standbys.items() if identity not in room.peers]
    return (tuple(room.replica.entries), places) if room.replica and places else ((), [])
