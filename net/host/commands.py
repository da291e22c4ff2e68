"""What the person who runs a table can have it do."""

from net.errors import Code
from net.host.peers import Effect
from net.host.room import Room
from net.protocol import messages as m
from net.reasons import Rejected


def obey(room: Room, command: m.Command) -> list[Effect]:
    lobby = room.lobby
    match command:
        case m.Pause(paused):
            if room.playing:
                room.playing.pause(paused)
        case m.GiveSeat(seat, identity):
            if not room.playing or room.peers.get(identity) not in room.watchers:
                raise Rejected(Code.SEAT, "give-needs-watcher")
            room.playing.give_seat(seat, identity)
        case _ if room.playing:
            raise Rejected(Code.UNDER_WAY, "under-way")
        case m.Remove(seat):
            person = lobby.player_at(seat).identity
            if person == room.owner:
                raise Rejected(Code.SEAT, "remove-self")
            if peer := room.peer_at(seat):
                return room.send_away(peer, Code.REMOVED, "removed")
            if person:
                room.stand(person)
            else:
                del lobby.players[seat]
        case m.Begin():
            return room.begin()
        case _:
            lobby.arrange(command)
    return []
