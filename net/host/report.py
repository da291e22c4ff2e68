"""A room as everyone is told of it, and as it is stored."""

from msgspec.structs import replace

from net.host.room import Room
from net.log.entries import Player
from net.protocol.messages import Chair, Chat, Rank, Standby, Status
from net.store.tables import TableState


def state_of(room: Room, chat: tuple[Chat, ...]) -> TableState:
    playing = room.playing
    people, now = (playing.people, playing.now) if playing else ({}, 0.0)
    return replace(
        room.opening,
        options=room.lobby.options,
        seats=tuple(room.lobby.players),
        chat=chat,
        under_way=playing is not None,
        left=tuple(seat for seat, person in people.items() if person.left),
        absent=tuple(seat for seat, person in people.items() if person.absent(now)),
        standbys=_standbys(room) if playing else (),
        tally=room.tally,
        checkpoint=room.replica.checkpoint if room.replica else None,
    )


def status_of(room: Room, ranking: tuple[Rank, ...]) -> Status:
    door, playing = room.opening.door, room.playing
    return Status(
        host=room.opening.host,
        options=room.lobby.options,
        seats=tuple(_chair(room, *each) for each in enumerate(room.phase.players)),
        watchers=tuple(_chair(room, None, peer.player) for peer in room.watchers),
        owner=room.owner,
        under_way=playing is not None,
        paused=playing is not None and playing.paused,
        code=door.code if door else None,
        web=bool(door and door.web),
        ranking=ranking,
        tally=room.tally,
        awaited=tuple(sorted(playing.awaited)) if playing else (),
        standbys=_standbys(room),
        movable=playing is None or playing.replica.can_change_host,
        tunnelled=any(peer.tunnelled for peer in room.seated),
    )


def _standbys(room: Room) -> tuple[Standby, ...]:
    known = room.playing.standbys if room.playing else {}
    standbys = [
        peer.standby if (peer := room.peers.get(identity)) else known.get(identity)
        for player in room.phase.players
        if (identity := player.identity)
    ]
    return tuple(filter(None, standbys))


def _chair(room: Room, seat: int | None, player: Player) -> Chair:
    chair = Chair(player.name, player.identity, player.level, browser=player.browser)
    playing = room.playing
    if playing and seat in playing.people:
        chair.state = playing.people[seat].state(playing.now)
    elif peer := room.peers.get(player.identity or b""):
        chair.ready = peer.ready
        if seat is None:
            chair.wants_seat = peer.claims_seat or bool(playing and peer.identity in playing.gifts)
            chair.namesake = peer.namesake if playing else None
    elif not player.is_bot:
        chair.state = "away"
    return chair
