"""Who is at a table, which phase it is in, and the way from one phase to the other."""

from collections.abc import Collection, Iterator, Sequence

from msgspec.structs import replace

from net import limits
from net.crypto.keys import Identity
from net.errors import Code
from net.host.agenda import Dismiss, Instruction, RequestMove, SeatRequest
from net.host.lobby import Lobby
from net.host.names import explain_namesake, name_apart
from net.host.owner import OwnerQueue
from net.host.peers import Effect, HangUp, Note, Peer, Send
from net.host.playing import Playing
from net.host.referee import LEAST_TIME_TO_ANSWER
from net.host.tally import tallied
from net.log.entries import Player
from net.log.keyring import Keyring
from net.protocol import messages as m
from net.protocol.messages import Bye, Chair, Chat, Nudge, Rank, Standby, Status
from net.protocol.options import TableOptions
from net.reasons import Rejected, because
from net.replica.replica import Replica
from net.store.tables import TableState


class Room:
    def __init__(self, host: Identity, state: TableState, now: float) -> None:
        self.opened_as = replace(state, opened_with=state.opened_with or state.options)
        self.now = now
        self.peers: dict[bytes, Peer] = {}
        """By identity, in order of arrival."""
        self.finished: list[Replica] = []
        """The last two matches, for a guest that missed the end of one."""
        self.last_standbys: dict[bytes, Standby] = {}
        """The standbys of the last match, in case it went on elsewhere."""
        self.ended_at = now
        self.tally = state.tally
        self.owners = OwnerQueue()
        self._keyring = Keyring(host, state.id, state.salt, host=True)
        self._opened_with = state.opened_with or state.options
        lobby = self._new_lobby(state.options, 0 if state.opened_with else state.bots)
        lobby.players += [player for player in state.seats if player.is_bot or state.under_way]
        self.phase: Lobby | Playing = lobby

    def resume(self, log: Sequence[bytes], inherited: bool) -> None:
        """Carry on from where this host stopped, or from where another did."""
        state, lobby = self.opened_as, self.lobby
        if inherited and not log:
            lobby.players = list(state.seats)
            people = filter(None, (player.identity for player in state.seats))
            lobby.held = dict.fromkeys(people, self.now + limits.SEAT_HELD)
        if not log:
            return
        replica = Replica.run(log, self._keyring, state.checkpoint)
        if not state.under_way:
            self.finished = [replica]
            return
        patience = max(state.options.grace, LEAST_TIME_TO_ANSWER if inherited else 0)
        if inherited and replica.changes[-1].elected:
            patience = LEAST_TIME_TO_ANSWER  # Everyone has just had the grace time.
        self.phase = playing = Playing(lobby, replica, patience)
        playing.standbys = {standby.identity: standby for standby in state.standbys}
        for seat in state.absent:
            playing.people[seat].give_up()
        for seat in state.left:
            playing.people[seat].leave()
        if not (inherited or state.headless):
            playing.awaited = playing.people.keys() - {*state.absent, *state.left}

    def _new_lobby(self, options: TableOptions, bots: int) -> Lobby:
        door = self.opened_as.door
        return Lobby(options, bots, web=bool(door and door.web))

    # Who is where

    @property
    def playing(self) -> Playing | None:
        return self.phase if isinstance(self.phase, Playing) else None

    @property
    def lobby(self) -> Lobby:
        return self.phase.lobby if isinstance(self.phase, Playing) else self.phase

    @property
    def replica(self) -> Replica | None:
        """The match under way, or the last one."""
        return self.playing.replica if self.playing else next(reversed(self.finished), None)

    def log_of(self, match: bytes) -> Replica | None:
        logs = (*self.finished, self.replica)
        return next((log for log in logs if log and log.id == match), None)

    def unsent_to(self, peer: Peer) -> Iterator[m.Entries]:
        """The end of a match that the peer was following, and the match under way."""
        for replica in self.finished:
            if peer.known and peer.known.match == replica.id:
                yield from peer.catch_up(replica)
        if self.playing:
            yield from peer.catch_up(self.playing.replica)

    def rivals(self, now: float) -> tuple[Sequence[bytes], list[Standby]]:
        """The log, and the ports of absent players, who may have carried its match on."""
        recent = self.last_standbys if now < self.ended_at + limits.RETRY_FOR else {}
        standbys = self.playing.standbys if self.playing else recent
        places = [standby for identity, standby in standbys.items() if identity not in self.peers]
        return (tuple(self.replica.entries), places) if self.replica and places else ((), [])

    def seat_of(self, identity: bytes) -> int | None:
        return next((s for s, p in enumerate(self.phase.players) if p.identity == identity), None)

    def peer_at(self, seat: int) -> Peer | None:
        return self.peers.get(self.phase.players[seat].identity or b"")

    @property
    def seated(self) -> list[Peer]:
        return [self.peers[p.identity] for p in self.phase.players if p.identity in self.peers]

    @property
    def watchers(self) -> list[Peer]:
        seated = {player.identity for player in self.phase.players}
        return [peer for peer in self.peers.values() if peer.identity not in seated]

    @property
    def _runs_itself(self) -> bool:
        return self.opened_as.headless and bool(self._opened_with.players)

    @property
    def owner(self) -> bytes | None:
        """The host; with no host's seat, the first person seated, unless the table runs itself."""
        if not self.opened_as.headless:
            return self._keyring.identity.public
        if self._runs_itself:
            return None
        return self.owners.first({player.identity for player in self.phase.players})

    @property
    def claims(self) -> list[SeatRequest]:
        """Someone who is given a seat gets its name too, which they came with."""
        promised, players = self.playing.promised if self.playing else {}, self.phase.players
        claims: list[SeatRequest] = []
        for peer in self.watchers:
            if (seat := promised.get(peer.identity)) is not None:
                name = players[seat].name if seat == peer.namesake else peer.player.name
                claims.insert(0, (replace(peer.player, name=name), seat))
            elif peer.claims_seat:
                claims.append((peer.player, None))
        return claims

    # Coming and going

    def enter(self, peer: Peer) -> list[Effect]:
        """Seat a peer or let it watch, or raise `Refused`. It replaces one of the same identity."""
        self._check_term(peer)
        if not (self.peers or self.playing) and self.now > self.ended_at + limits.TALLY_KEPT:
            self.tally = ()  # A table that is always on has a new evening.
        effects: list[Effect] = []
        seat, known = self.seat_of(peer.identity), peer.known
        newcomer = peer.wants_seat and seat is None
        if newcomer and self.playing and self.playing.deserted_for > limits.RETRY_FOR:
            effects += self._abandon()  # Or a table that is always on would wait for ever.
        if known and not self.playing:  # They may have scores to read first.
            peer.ready = not (known.over or any(known.match == each.id for each in self.finished))
        if seat is None:
            effects += self._admit_newcomer(peer)
        else:
            peer.player, peer.wants_seat = self.phase.players[seat], True
            effects.append(Note(f"{peer.player.name} is back"))
        self.peers[peer.identity] = peer
        self.lobby.held.pop(peer.identity, None)
        self.owners.join(peer.identity)
        if seat is not None and self.playing:
            effects += self.carry_out(self.playing.arrive(seat, peer))
        return effects

    def _check_term(self, peer: Peer) -> None:
        """A voter stays away once its vote may have made a host, as a candidate here has not."""
        known, pledge, replica = peer.known, peer.pledge, self.replica
        if not (known and replica and known.match == replica.id):
            return
        pledged = pledge.term if pledge and pledge.candidate not in self.peers else 0
        if max(known.term, pledged) > replica.term:
            raise Rejected(Code.SUPERSEDED, "newer-host")

    def _admit_newcomer(self, peer: Peer) -> list[Effect]:
        others = [each.player for each in self.watchers if each.identity != peer.identity]
        explanation = explain_namesake(peer, self.playing, self.owner) if self.playing else []
        name_apart(peer, (*self.phase.players, *others))
        # Someone who comes back for the end of their match is let in, seat or no seat.
        stands = not peer.ready and (self.lobby.full or self._runs_itself)
        if peer.wants_seat and not self.playing and not stands:
            return self._sit(peer)
        if len(others) >= limits.WATCHERS:
            raise Rejected(Code.FULL, "watchers-full", count=limits.WATCHERS)
        return [Note(f"{peer.player.name} is watching"), *explanation]

    def _sit(self, peer: Peer) -> list[Effect]:
        if self.lobby.full:
            raise Rejected(Code.FULL, "table-full")
        name_apart(peer, self.lobby.players)
        self.lobby.sit(peer.player)
        peer.claims_seat = False
        return [Note(f"{peer.player.name} sat down")]

    def exit(self, peer: Peer, on_purpose: bool) -> list[Effect]:
        del self.peers[peer.identity]
        gone = "left" if on_purpose else "lost the connection"
        effects: list[Effect] = [HangUp(peer), Note(f"{peer.player.name} {gone}")]
        seat, playing = self.seat_of(peer.identity), self.playing
        if seat is not None and not playing and peer.player.browser and not on_purpose:
            self.lobby.held[peer.identity] = self.now + limits.SEAT_HELD  # A page is reloading.
            return effects
        self.owners.leave(peer.identity)
        if on_purpose:
            (playing.standbys if playing else self.last_standbys).pop(peer.identity, None)
        if seat is None:
            return effects
        if not playing:
            self.stand(peer.identity)
        elif not on_purpose:
            playing.people[seat].drop(playing.now + self.lobby.options.grace)
        else:
            playing.people[seat].leave()
            if all(attendance.left for attendance in playing.people.values()):
                effects += self._abandon()
        return effects

    def stand(self, identity: bytes) -> None:
        self.lobby.stand(identity)
        self.owners.leave(identity)
        self._reset_if_empty()

    def send_away(self, peer: Peer, code: Code, reason: str) -> list[Effect]:
        return [Send(peer, Bye(code, because(reason))), *self.exit(peer, on_purpose=True)]

    def carry_out(self, instructions: list[Instruction]) -> list[Effect]:
        effects: list[Effect] = []
        for instruction in instructions:
            match instruction:
                case Note():
                    effects.append(instruction)
                case RequestMove(seat) if self.replica and (peer := self.peer_at(seat)):
                    effects.append(Send(peer, Nudge(self.replica.step)))
                case Dismiss(seat) if peer := self.peer_at(seat):
                    effects += self.exit(peer, on_purpose=False)
        return effects

    def update_lobby(self) -> list[Effect]:
        """Free the seats that were held in vain. Fill free ones, and those of bots on request."""
        effects: list[Effect] = []
        for identity in [each for each, until in self.lobby.held.items() if until <= self.now]:
            self.stand(identity)
        for peer in self.watchers:
            if peer.claims_seat and self.lobby.full:
                self.lobby.make_room(peer.player)
            if peer.wants_seat and peer.ready and not self.lobby.full:
                effects += self._sit(peer)
        # Players who stay on their scores become watchers, and must give way to later ones.
        while len(self.peers) > limits.SEATS + limits.WATCHERS:
            peer = min(self.watchers, key=lambda peer: peer.ready)
            effects += self.send_away(peer, Code.FULL, "place-needed")
        if self.opened_as.headless and not self._runs_itself:
            self.owners.pass_on_if_idle([peer.identity for peer in self.seated], self.now)
        return effects

    def _reset_if_empty(self) -> None:
        """A table that is always on goes back to how it was set up when its last guest goes."""
        if self.opened_as.headless and all(player.is_bot for player in self.lobby.players):
            self.phase = self._new_lobby(self._opened_with, self.opened_as.bots)

    # What the person who runs the table can have it do

    def run_command(self, command: m.Command) -> list[Effect]:
        lobby = self.lobby
        match command:
            case m.Pause(paused):
                if self.playing:
                    self.playing.pause(paused)
            case m.GiveSeat(seat, identity):
                if not self.playing or self.peers.get(identity) not in self.watchers:
                    raise Rejected(Code.SEAT, "give-needs-watcher")
                self.playing.give_seat(seat, identity)
            case _ if self.playing:
                raise Rejected(Code.UNDER_WAY, "under-way")
            case m.Remove(seat):
                person = lobby.player_at(seat).identity
                if person == self.owner:
                    raise Rejected(Code.SEAT, "remove-self")
                if peer := self.peer_at(seat):
                    return self.send_away(peer, Code.REMOVED, "removed")
                if person:
                    self.stand(person)
                else:
                    del lobby.players[seat]
            case m.Begin():
                return self.begin()
            case _:
                lobby.arrange(command)
        return []

    # Matches

    @property
    def starts_by_itself(self) -> bool:
        lobby = self.lobby
        if self.playing or lobby.held or not lobby.options.players or not lobby.full:
            return False
        return {peer.ready for peer in self.seated} == {True} and not lobby.obstacle

    def begin(self) -> list[Effect]:
        lobby, options = self.lobby, self.lobby.options
        if lobby.obstacle:
            raise Rejected(Code.START, "start")
        replica = Replica.begin(self._keyring, options.rules, options.sealed, tuple(lobby.players))
        self.phase = playing = Playing(lobby, replica, options.grace)
        for seat in playing.people:
            if peer := self.peer_at(seat):
                playing.arrive(seat, peer)
        for identity in lobby.held:
            self.owners.leave(identity)
        lobby.held = {}
        self.owners.pass_on_if_idle((), self.now)
        names = ", ".join(player.name for player in lobby.players)
        return [Note(f"A match of {options.rules.game.title} began: {names}")]

    def finish(self, playing: Playing) -> list[Effect]:
        replica, match = playing.replica, playing.replica.match
        winners = " and ".join(replica.players[seat].name for seat in match.leaders)
        for peer in self.seated:
            peer.ready = peer.claims_seat = False
        for peer in self.peers.values():
            peer.namesake = None
        self.finished = [*self.finished[-1:], replica]
        self.tally = tallied(self.tally, replica)
        self.last_standbys, self.ended_at = playing.standbys, self.now
        # Where nobody runs the lobby, nobody could remove someone who sits on the scores for ever.
        self._back_to_lobby(() if self._runs_itself else self.peers)
        return [Note(f"The match was won by {winners}: {', '.join(map(str, match.scores))}")]

    def _abandon(self) -> list[Effect]:
        self._back_to_lobby(())
        return [Note("The match was given up: all its players have gone")]

    def _back_to_lobby(self, staying: Collection[bytes]) -> None:
        self.lobby.after_match(self.phase.players, staying)
        self.phase = self.lobby
        self._reset_if_empty()

    # The room as everyone is told of it, and as it is stored

    def state(self, chat: tuple[Chat, ...]) -> TableState:
        playing = self.playing
        people, now = (playing.people, playing.now) if playing else ({}, 0.0)
        return replace(
            self.opened_as,
            options=self.lobby.options,
            seats=tuple(self.lobby.players),
            chat=chat,
            under_way=playing is not None,
            left=tuple(seat for seat, person in people.items() if person.left),
            absent=tuple(seat for seat, person in people.items() if person.absent(now)),
            standbys=self._standbys() if playing else (),
            tally=self.tally,
            checkpoint=self.replica.checkpoint if self.replica else None,
        )

    def status(self, ranking: tuple[Rank, ...]) -> Status:
        door, playing = self.opened_as.door, self.playing
        return Status(
            host=self.opened_as.host,
            options=self.lobby.options,
            seats=tuple(self._chair(*each) for each in enumerate(self.phase.players)),
            watchers=tuple(self._chair(None, peer.player) for peer in self.watchers),
            owner=self.owner,
            under_way=playing is not None,
            paused=playing is not None and playing.paused,
            code=door.code if door else None,
            web=bool(door and door.web),
            ranking=ranking,
            tally=self.tally,
            awaited=tuple(sorted(playing.awaited)) if playing else (),
            standbys=self._standbys(),
            movable=playing is None or playing.replica.can_change_host,
            tunnelled=any(peer.tunnelled for peer in self.seated),
        )

    def _standbys(self) -> tuple[Standby, ...]:
        known = self.playing.standbys if self.playing else {}
        standbys = [
            peer.standby if (peer := self.peers.get(identity)) else known.get(identity)
            for player in self.phase.players
            if (identity := player.identity)
        ]
        return tuple(filter(None, standbys))

    def _chair(self, seat: int | None, player: Player) -> Chair:
        chair = Chair(player.name, player.identity, player.level, browser=player.browser)
        playing = self.playing
        if playing and seat in playing.people:
            chair.state = playing.people[seat].state(playing.now)
        elif peer := self.peers.get(player.identity or b""):
            chair.ready = peer.ready
            if seat is None:
                chair.wants_seat = peer.claims_seat or bool(
                    playing and peer.identity in playing.promised
                )
                chair.namesake = peer.namesake if playing else None
        elif not player.is_bot:
            chair.state = "away"
        return chair
