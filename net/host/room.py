"""Who is at a table, which phase it is in, and the way from one phase to the other."""

from collections.abc import Collection, Iterator, Sequence
from contextlib import suppress

from msgspec import Struct
from msgspec.structs import replace

from net import limits
from net.crypto.keys import Identity
from net.errors import Code, Refused
from net.host.agenda import Dismiss, Instruction, RequestMove, SeatRequest, SeatTaken
from net.host.evening import RatingChanges, counted
from net.host.lobby import Lobby
from net.host.names import explain_namesake, name_apart
from net.host.owner import OwnerQueue
from net.host.peers import Effect, HangUp, Note, Peer, Send, known_of
from net.host.playing import Playing
from net.host.referee import LEAST_TIME_TO_ANSWER
from net.host.rematch import RematchVote
from net.host.waiting import WaitingList
from net.log.entries import Player
from net.log.keyring import Keyring
from net.protocol import messages as m
from net.protocol.evening import Evening
from net.protocol.messages import Bye, Chair, Chat, Nudge, Rank, Standby, Status
from net.protocol.options import TableOptions
from net.reasons import CodedReason, Rejected, because
from net.replica.replica import Replica
from net.store.clubs import Club
from net.store.tables import ListenOptions, TableState


def _outcome(finished: Replica) -> str:
    match = finished.match
    winners = " and ".join(finished.players[seat].name for seat in match.leaders)
    return f"won by {winners}: {', '.join(map(str, match.scores))}"


class _AbsentOwner(Struct, frozen=True):
    """The last owner who lost the connection in a headless lobby, and the lobby as they left it."""

    identity: bytes
    lobby: Lobby
    since: float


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
        self.evening = state.evening
        self._rematch: RematchVote | None = None
        self.owners = OwnerQueue()
        self.waiting = WaitingList(state.waiting, now)
        self.club: Club | None = None
        self._barred = {person.identity: person for person in state.barred}
        self._absent_owner: _AbsentOwner | None = None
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
        playing.paused_by_owner = state.paused
        playing.standbys = {standby.identity: standby for standby in state.standbys}
        for seat in state.absent:
            playing.people[seat].give_up()
        for seat in state.left:
            playing.people[seat].leave()
        if not (inherited or state.headless):
            playing.awaited = playing.people.keys() - {*state.absent, *state.left}

    def _new_lobby(self, options: TableOptions, bots: int) -> Lobby:
        listening = self.opened_as.listening
        return Lobby(options, bots, bool(listening and listening.takes_visitors))

    def listen(self, listening: ListenOptions) -> None:
        """The table has a further way in. Raises `Refused` if its options rule that out."""
        self.lobby.options.check_table(0, listening.takes_visitors)
        self.lobby.takes_visitors = listening.takes_visitors
        self.opened_as = replace(self.opened_as, listening=listening)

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
        standbys = self.match_standbys if self.can_be_overruled(now) else {}
        places = [standby for identity, standby in standbys.items() if identity not in self.peers]
        return (tuple(self.replica.entries), places) if self.replica and places else ((), [])

    @property
    def match_standbys(self) -> dict[bytes, Standby]:
        return self.playing.standbys if self.playing else self.last_standbys

    def can_be_overruled(self, now: float) -> bool:
        if self.playing or not self.replica:
            return self.playing is not None
        return not self.replica.final and now < self.ended_at + limits.RETRY_FOR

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
        if self.opened_as.headless:
            seated = {player.identity for player in self.phase.players}
            return None if self._runs_itself else self.owners.first(seated)
        host = self._keyring.identity.public
        if self.playing and host in self.peers and self.peers[host].program:
            # A program cannot end a pause, so a person runs the match that it hosts.
            return self.owners.first({p.identity for p in self.seated if not p.program}) or host
        return host

    @property
    def _watchers_in_line(self) -> list[Peer]:
        """Those who asked for a seat come first, in the order in which they asked."""
        place = {person.identity: n for n, person in enumerate(self.waiting.people)}
        return sorted(self.watchers, key=lambda peer: place.get(peer.identity, len(place)))

    @property
    def seat_requests(self) -> list[SeatRequest]:
        """A watcher who is given their namesake's seat drops the number added to their name."""
        promised, players = self.playing.promised if self.playing else {}, self.phase.players
        requests: list[SeatRequest] = []
        for peer in self._watchers_in_line:
            if (seat := promised.get(peer.identity)) is not None:
                name = players[seat].name if seat == peer.namesake else peer.player.name
                requests.insert(0, (replace(peer.player, name=name), seat))
            elif peer.identity in self.waiting:
                requests.append((peer.player, None))
        return requests

    # Coming and going

    def enter(self, peer: Peer) -> list[Effect]:
        """Seat a peer or let it watch, or raise `Refused`. It replaces one of the same identity."""
        if self.opened_as.headless and self._empty and not self._owner_expected:
            self._barred = {}  # A guest who once ran the lobby must not bar someone for good.
        if peer.identity in self._barred:
            raise Rejected(Code.REMOVED, "barred")
        self._check_term(peer)
        self.waiting.expire(self.now)
        effects: list[Effect] = []
        seat, known = self.seat_of(peer.identity), peer.known
        newcomer = peer.wants_seat and seat is None
        if newcomer and self.playing and self.playing.deserted_for > limits.RETRY_FOR:
            effects += self._abandon()  # A headless table would otherwise wait for ever.
        if not (self.peers or self.playing) and self.now > self.ended_at + limits.TALLY_KEPT:
            self.evening = Evening()  # Its last match was long ago, and among other people.
            self._follow_lineup()
        if known and not self.playing:  # They may have scores to read first.
            peer.ready = not (known.over or any(known.match == each.id for each in self.finished))
        absence = self._absent_owner if seat is None else None
        if absence and absence.identity == peer.identity and self._empty and self._owner_expected:
            self.phase = absence.lobby  # Nobody has taken the lobby, so it is as they left it.
        if seat is None:
            effects += self._admit_newcomer(peer)
        else:
            peer.player, peer.wants_seat = self.phase.players[seat], True
            effects.append(Note(f"{peer.player.name} is back"))
        self.peers[peer.identity] = peer
        self.lobby.held.pop(peer.identity, None)
        self.owners.join(peer.identity)
        if peer.identity in self.waiting:
            peer.wants_seat = True
            self.waiting.add(peer.person)
        if seat is not None and self.playing:
            effects += self.carry_out(self.playing.arrive(seat, peer))
        if absence and absence.identity == peer.identity:
            peer.notice, self._absent_owner = self._explain_absence(absence), None
        return effects

    @property
    def _owner_expected(self) -> bool:
        absence = self._absent_owner
        return absence is not None and self.now < absence.since + limits.RETRY_FOR

    def _explain_absence(self, absence: _AbsentOwner) -> CodedReason | None:
        if (owner := self.owner) and owner != absence.identity:
            return because("away-replaced", name=self._name_of(owner))
        if self.lobby is not absence.lobby and self.lobby.options != absence.lobby.options:
            return because("away-reset")
        return None

    def _name_of(self, identity: bytes) -> str:
        return next(player.name for player in self.phase.players if player.identity == identity)

    def ask_for_seat(self, peer: Peer) -> None:
        """Unlike someone who only came to play, a watcher who asks also gets the seat of a bot."""
        peer.wants_seat = peer.ready = True
        if self.seat_of(peer.identity) is None:
            self.waiting.add(peer.person)

    def play_again(self, peer: Peer, rematch: bool) -> None:
        """An owner who goes back to the lobby takes everyone there."""
        peer.ready = True
        if peer.identity == self.owner and not rematch:
            self._rematch = None
        elif self._rematch:
            self._rematch.agreed.add(peer.identity)

    def _check_term(self, peer: Peer) -> None:
        """Refuse a guest that has seen a later term, or whose vote may have begun one.

        It would help to finish rounds that the later term undoes. A vote for someone who is at this
        table has begun no term, so it does not count.
        """
        known, pledge, replica = peer.known, peer.pledge, self.replica
        if not (known and replica and known.match == replica.id):
            return
        if replica.match.over and replica.conduct.flaw and not self.can_be_overruled(self.now):
            return  # This table can no longer give way, so the guest may take its ending.
        pledged = pledge.term if pledge and pledge.candidate not in self.peers else 0
        if known.outranks(known_of(replica)) or pledged > replica.term:
            raise Rejected(Code.SUPERSEDED, "newer-host")

    def _admit_newcomer(self, peer: Peer) -> list[Effect]:
        others = [each.player for each in self.watchers if each.identity != peer.identity]
        explanation = explain_namesake(peer, self.playing, self.owner) if self.playing else []
        name_apart(peer, (*self.phase.players, *others))
        # Someone who comes back for the end of their match is let in, seat or no seat.
        watches = not peer.ready and (self.lobby.full or self._runs_itself)
        if peer.wants_seat and not self.playing and not watches:
            return self._sit(peer)
        if len(others) >= limits.WATCHERS:
            raise Rejected(Code.FULL, "watchers-full", count=limits.WATCHERS)
        return [Note(f"{peer.player.name} is watching"), *explanation]

    def _sit(self, peer: Peer) -> list[Effect]:
        if self.lobby.full:
            raise Rejected(Code.FULL, "table-full")
        name_apart(peer, self.lobby.players)
        self.lobby.sit(peer.player)
        self.waiting.remove(peer.identity)
        return [Note(f"{peer.player.name} sat down")]

    def exit(self, peer: Peer, on_purpose: bool) -> list[Effect]:
        if self.playing and peer.identity == self.owner:
            self.playing.stop_holding()
        del self.peers[peer.identity]
        gone = "left" if on_purpose else "lost the connection"
        effects: list[Effect] = [HangUp(peer), Note(f"{peer.player.name} {gone}")]
        seat, playing = self.seat_of(peer.identity), self.playing
        if seat is not None and not playing and peer.player.browser and not on_purpose:
            self.lobby.held[peer.identity] = self.now + limits.SEAT_HELD  # A page is reloading.
            return effects
        self.waiting.away(peer.identity, self.now)
        if on_purpose:
            self.waiting.remove(peer.identity)
            (playing.standbys if playing else self.last_standbys).pop(peer.identity, None)
        if seat is not None and not playing:
            self._stand(peer.identity, on_purpose)
        self.owners.leave(peer.identity)
        if seat is None or not playing:
            return effects
        if not on_purpose:
            playing.people[seat].drop(playing.now + self.lobby.options.grace)
        else:
            playing.people[seat].leave()
            if all(attendance.left for attendance in playing.people.values()):
                effects += self._abandon()
        return effects

    def _stand(self, identity: bytes, on_purpose: bool) -> None:
        if identity == self.owner and self.opened_as.headless and not on_purpose:
            self._absent_owner = _AbsentOwner(identity, self.lobby, self.now)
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
                case SeatTaken(seat) if self.playing and (peer := self.peer_at(seat)):
                    self.playing.occupy(seat, peer)
        return effects

    def update_lobby(self) -> list[Effect]:
        """Free held seats whose time is up. Seat watchers, in place of bots if they asked."""
        effects: list[Effect] = []
        for identity in [each for each, until in self.lobby.held.items() if until <= self.now]:
            self._stand(identity, on_purpose=False)
        self.update_waiting()
        for peer in self._watchers_in_line:
            if peer.identity in self.waiting and peer.ready and self.lobby.full:
                self.lobby.make_room(peer.player)
            if peer.wants_seat and peer.ready and not self.lobby.full:
                effects += self._sit(peer)
        # Players who stay on their scores become watchers, and must give way to later ones.
        while len(self.peers) > limits.SEATS + limits.WATCHERS:
            peer = min(self.watchers, key=lambda peer: peer.ready)
            effects += self.send_away(peer, Code.FULL, "place-needed")
        if self.opened_as.headless and not self._runs_itself:
            self._count_idle_time()
        if self._rematch and not self._rematch.stands(self.lobby):
            self._rematch = None
        return effects

    def _count_idle_time(self) -> None:
        idle = self.owners.count_idle_time([peer.identity for peer in self.seated], self.now)
        if idle and (owner := self.owner) in self.peers:
            self.peers[idle].notice = because("idle-replaced", name=self._name_of(owner))
            self.peers[owner].notice = because("idle-inherited", name=self._name_of(idle))

    def update_waiting(self) -> None:
        self.waiting.expire(self.now)
        for player in self.phase.players:
            self.waiting.remove(player.identity)

    @property
    def _empty(self) -> bool:
        return not self.playing and all(player.is_bot for player in self.lobby.players)

    def _reset_if_empty(self) -> None:
        """A table that is always on goes back to how it was set up when its last guest goes."""
        if self.opened_as.headless and self._empty:
            self.phase = self._new_lobby(self._opened_with, self.opened_as.bots)
            self._follow_lineup()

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
                self.playing.give_seat(seat, self.peers[identity])
            case m.WaitForLost(wait):
                if not self.playing:
                    raise Rejected(Code.NO_MATCH, "no-match")
                self.playing.wait_for_lost(wait)
            case m.LetIn(identity):
                self._barred.pop(identity, None)
            case _ if self.playing:
                raise Rejected(Code.UNDER_WAY, "under-way")
            case m.Remove(seat):
                return self._remove(seat)
            case m.Begin():
                return self.begin()
            case _:
                lobby.arrange(command)
        return []

    def _remove(self, seat: int) -> list[Effect]:
        player, peer = self.lobby.player_at(seat), self.peer_at(seat)
        if player.identity is None:
            del self.lobby.players[seat]
            return []
        if player.identity == self.owner:
            raise Rejected(Code.SEAT, "remove-self")
        self._barred[player.identity] = m.Person(player.name, player.identity)
        if len(self._barred) > limits.BARRED:
            del self._barred[next(iter(self._barred))]
        if peer:
            return self.send_away(peer, Code.REMOVED, "removed")
        self._stand(player.identity, on_purpose=True)
        return []

    # Matches

    @property
    def starts_by_itself(self) -> bool:
        lobby = self.lobby
        if self.playing or lobby.held or lobby.held_open:
            return False
        agreed = self._rematch and len(self._rematch.waiting(self.seated)) == len(self.seated)
        if not (agreed or (lobby.options.players and lobby.full)):
            return False
        return {peer.ready for peer in self.seated} == {True} and not lobby.obstacle

    def begin(self) -> list[Effect]:
        lobby, options = self.lobby, self.lobby.options
        if lobby.obstacle:
            raise Rejected(Code.START, "start")
        keys = self._keyring
        mark = self.club.mark(keys.table, keys.identity.public) if self.club else None
        sealed = lobby.host_dealt(keys.identity.public) is None
        replica = Replica.begin(keys, options.rules, sealed, tuple(lobby.players), mark)
        self.phase = playing = Playing(lobby, replica, options.grace)
        for seat in playing.people:
            if peer := self.peer_at(seat):
                playing.arrive(seat, peer)
        for identity in lobby.held:
            self.owners.leave(identity)
        lobby.held = {}
        self.evening, self._rematch = self.evening.for_next_match(options.matches), None
        self.owners.count_idle_time((), self.now)
        names = ", ".join(player.name for player in lobby.players)
        return [Note(f"A match of {options.rules.game.title} began: {names}")]

    def finish(self, playing: Playing, ratings: RatingChanges) -> list[Effect]:
        replica = playing.replica
        for peer in self.seated:
            peer.ready = False
        for peer in self.peers.values():
            peer.namesake = peer.notice = None
        self.finished = [*self.finished[-1:], replica]
        self.evening = counted(self.evening, replica, ratings)
        self.last_standbys, self.ended_at = playing.standbys, self.now
        # With no owner, seats are freed: nobody could remove a player who never leaves the scores.
        self._back_to_lobby(() if self._runs_itself else self.peers)
        same_seats = self.lobby.players == [*replica.players]
        if same_seats and not (self.evening.over or self.lobby.obstacle):
            self._rematch = RematchVote(self.lobby)
        return [Note(f"The match was {_outcome(replica)}")]

    def finish_elsewhere(self, ending: Replica, ratings: RatingChanges) -> list[Effect]:
        """Everyone is hung up on. Those who lack the ending get it from the history on return."""
        effects: list[Effect] = [HangUp(peer) for peer in self.peers.values()]
        for identity in self.peers:
            self.owners.leave(identity)
            self.waiting.away(identity, self.now)
        self.peers, self.ended_at = {}, self.now
        self.evening = counted(self.evening, ending, ratings)
        self._back_to_lobby(())
        return [*effects, Note(f"The match was finished at another host, and {_outcome(ending)}")]

    def _abandon(self) -> list[Effect]:
        self._back_to_lobby(())
        return [Note("The match was given up: all its players have gone")]

    def _back_to_lobby(self, staying: Collection[bytes]) -> None:
        self.lobby.after_match(self.phase.players, staying)
        self.phase = self.lobby
        self._follow_lineup()
        self._reset_if_empty()

    def _follow_lineup(self) -> None:
        options = self.lobby.options
        played = self.evening.for_next_match(options.matches).played
        with suppress(Refused):  # Too many are seated for those rules, so the last ones stay.
            self.lobby.configure(options.lined_up(played))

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
            evening=self.evening,
            paused=playing is not None and playing.paused_by_owner,
            waiting=self.waiting.people,
            barred=tuple(self._barred.values()),
            checkpoint=self.replica.checkpoint if self.replica else None,
        )

    def status(self, ranking: tuple[Rank, ...], offered_to: bytes | None = None) -> Status:
        listening, playing = self.opened_as.listening, self.playing
        host = self._keyring.identity.public
        return Status(
            host=self.opened_as.host,
            options=self.lobby.options,
            seats=tuple(self._chair(*each) for each in enumerate(self.phase.players)),
            watchers=tuple(self._chair(None, peer.player) for peer in self.watchers),
            owner=self.owner,
            under_way=playing is not None,
            paused=playing is not None and playing.paused,
            code=listening.code if listening else None,
            web=bool(listening and listening.takes_visitors),
            ranking=ranking,
            evening=self.evening,
            rematch=self._rematch.waiting(self.seated) if self._rematch else None,
            awaited=tuple(sorted(playing.awaited)) if playing else (),
            standbys=self._standbys(),
            movable=playing is None or playing.replica.can_change_host,
            tunnelled=any(peer.tunnelled for peer in self.seated),
            paused_by_owner=playing is not None and playing.paused_by_owner,
            waiting=self.waiting.people,
            barred=tuple(self._barred.values()),
            offered_to=offered_to,
            club=self.club.name if self.club else None,
            held=playing.held if playing else (),
            host_dealt=playing.host_dealt if playing else self.lobby.host_dealt(host),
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
            warned = peer.identity == self.owners.warned
            chair.ready, chair.notice = peer.ready, because("idle-soon") if warned else peer.notice
            if seat is None:
                chair.wants_seat = peer.identity in self.waiting or bool(
                    playing and peer.identity in playing.promised
                )
                chair.namesake = peer.namesake if playing else None
        elif not player.is_bot:
            chair.state = "away"
        return chair
