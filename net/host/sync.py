"""Bringing one peer up to date: the log from its cursor, the status, and the clock."""

from collections.abc import Iterator

from net.errors import Code
from net.host.peers import Peer
from net.host.room import Room
from net.host.saver import Saver
from net.protocol.messages import Clock, Entries, FromHost, Known, Status, Welcome, pieces
from net.reasons import Rejected
from net.replica.replica import Replica


def known_of(replica: Replica) -> Known:
    return Known(replica.id, len(replica.entries), replica.term)


def logs_for(peer: Peer, room: Room) -> Iterator[Entries]:
    """The end of a match that the peer was following, and the match under way."""
    for replica in room.finished:
        if peer.known and peer.known.match == replica.id:
            yield from _unsent(peer, replica)
    if room.playing:
        yield from _unsent(peer, room.playing.replica)


def status_for(peer: Peer, room: Room, status: Status) -> Iterator[FromHost]:
    """This comes after the log, since to a guest a status means "that is all of it"."""
    if peer.status is not status:
        peer.status = status
        yield status
    playing = room.playing
    deadline = playing.deadline if playing else None
    if peer.clock != deadline:
        peer.clock = deadline
        if playing and deadline:
            yield Clock(deadline.kind, max(0, deadline.ends - playing.now), deadline.seats)
        else:
            yield Clock(None)


def from_history(peer: Peer, room: Room, saver: Saver) -> Iterator[Entries]:
    """The end of a match that a guest slept through, though the table has moved on."""
    known = peer.known
    if known and not known.over and not _log_of(known.match, room):
        log = saver.finished_log(known.match) or ()
        yield from pieces(log, Known(known.match, len(log)), None)


def for_scout(peer: Peer, room: Room, saver: Saver) -> list[Welcome | Entries]:
    """The whole of the log that it asks for. Raises `Refused`."""
    log = list(from_history(peer, room, saver))
    if peer.known and (replica := _log_of(peer.known.match, room)):
        log = list(pieces(replica.entries, known_of(replica), None))
    if not log:
        raise Rejected(Code.NO_MATCH, "no-such-match")
    return [Welcome(Known(log[0].match, log[-1].first + len(log[-1].entries))), *log]


def _log_of(match: bytes, room: Room) -> Replica | None:
    return next((log for log in (*room.finished, room.replica) if log and log.id == match), None)


def _unsent(peer: Peer, replica: Replica) -> Iterator[Entries]:
    """The rest of the log, the same bytes for everyone. Moves the peer's cursor to its end."""
    known, peer.known = peer.known, known_of(replica)
    return pieces(replica.entries, peer.known, known)
