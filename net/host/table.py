"""A table: takes a message and the time, and returns effects.

Every call ends the same way: do what is due, store it, and only then tell the peers.
"""

import math
from collections.abc import Iterator, Sequence

from engine.messages import Text, msg
from net import limits
from net.crypto.keys import Identity
from net.errors import Code, Refused
from net.host.evening import RatingChanges
from net.host.offer import PendingOffer
from net.host.peers import Effect, HangUp, Note, Peer, Send, known_of
from net.host.playing import run_other_log
from net.host.room import Room
from net.host.saver import Saver
from net.lan.address import Address
from net.log.faults import Fault
from net.protocol import messages as m
from net.reasons import CodedReason, Rejected, because
from net.replica.replica import Replica
from net.store.database import Database
from net.store.friends import Friends
from net.store.tables import ListenOptions, TableState
from net.text import check_chat

_SMALL_ENTRY = 512


def moved_to(name: str, heir: m.Standby) -> CodedReason:
    address = str(Address(heir.host, heir.port))
    if not name:
        return because("moved-to-guest", address=address)
    return because("moved", name=name, address=address)


def _overruling(ours: Replica, log: Sequence[bytes]) -> Replica | None:
    """The match that this log makes, if it holds and overrules ours."""
    theirs = run_other_log(ours, log)
    return theirs if theirs and theirs.overrules(ours) else None


class Table:
    def __init__(
        self,
        host: Identity,
        state: TableState,
        db: Database,
        now: float,
        log: Sequence[bytes] = (),
        inherited: bool = False,
    ) -> None:
        """The `log` comes from this host's disk, unless the table has just been `inherited`."""
        self.room = Room(host, state, now)
        self.room.resume(log, inherited)
        self.missed_the_end: set[bytes] = set()
        """Who was still waited for when the last match ended, and so lacks its result."""
        self._host = host.public
        self._key = state.key
        self._warnings: list[Text] = []
        self._saver = Saver(db, self._warnings.append)
        self.room.club = self._saver.club(state.listening)
        self._friends = Friends(db, host.public) if state.headless else None
        """A host with a seat is warned as any guest is."""
        self._chat = state.chat
        self._state = state
        self._summary: object = None
        self._closed = False
        self._offer: PendingOffer | None = None
        self._asked_for_log: dict[bytes, tuple[Peer, float]] = {}
        """By identity, the last connection that was asked for a better log, and when."""
        self.heir: m.Standby | None = None
        """Who has the table, once this host has given it up."""
        if self.room.replica and not inherited:
            self._saver.has(self.room.replica)
        self.status = self.room.status(self._ranking)

    @property
    def wake(self) -> float | None:
        """When to call `tick`, if nothing happens before."""
        room = self.room
        if self._closed:
            return None
        moments = [self._offer.until] if self._offer and self._offered_to else []
        if room.playing:
            moments += [] if (wait := room.playing.wait) is None else [room.now + wait]
        elif room.starts_by_itself:
            # A match ended in the last call, and watchers filled the lobby: the next one is due.
            return room.now
        else:
            moments += filter(None, (room.owners.wake, *room.lobby.held.values()))
        return min(moments, default=None)

    def is_quick(self, message: m.FromGuest) -> bool:
        """Whether a message costs less to deal with than to hand to a thread.

        That is so of a part in a deal that only waits for the other seats' parts. It is also so of
        a move at a headless table, where no screen waits while it is stored.
        """
        playing = self.room.playing
        if not (playing and isinstance(message, m.Submit) and len(message.entry) < _SMALL_ENTRY):
            return False
        return len(playing.replica.owing) > 1 or (
            self.room.opened_as.headless and playing.replica.quick
        )

    def tick(self, now: float) -> list[Effect]:
        self._keep_time(now)
        return self._settle([], quiet=True)

    def arrive(self, peer: Peer, now: float) -> list[Effect]:
        self._keep_time(now)
        room, older = self.room, self.room.peers.get(peer.identity)
        try:
            if self._closed:
                raise Rejected(Code.CLOSED, "table-closed")
            if peer.log_only:
                return [Send(peer, each) for each in self._log_asked_for(peer)]
            if asked := self._ask_for_log(peer):
                return asked
            entered = room.enter(peer)
        except Refused as refused:
            return self._settle([Send(peer, m.Refusal.of(refused)), HangUp(peer)])
        if self._friends and self._friends.has_new_key(name := peer.player.name, peer.identity):
            entered.append(Note(f"Warning: {name} has played here before with another key"))
        self.missed_the_end.discard(peer.identity)
        self.store()
        unfinished = room.playing is not None and room.seat_of(peer.identity) is not None
        peer.record = [] if unfinished else None
        welcome = m.Welcome(known_of(room.replica) if room.replica else None, unfinished=unfinished)
        first: tuple[m.FromHost | m.Welcome, ...] = (
            welcome,
            *self._from_history(peer),
            *room.unsent_to(peer),
            *self._chat,
        )
        effects: list[Effect] = [
            Send(peer, message) for message in (*first, *self._news(peer, self._status()))
        ]
        if older:
            bye = m.Bye(Code.REPLACED, because("replaced"))
            effects += [Send(older, bye), HangUp(older)]
        return self._settle(effects + entered)

    def depart(self, peer: Peer, now: float) -> list[Effect]:
        self._keep_time(now)
        return self._settle(self.room.exit(peer, on_purpose=False) if self._present(peer) else [])

    def receive(self, peer: Peer, message: m.FromGuest, now: float) -> list[Effect]:
        self._keep_time(now)
        if not self._closed and self._asked_for_log.get(peer.identity, (None,))[0] is peer:
            return self._take_better_log(peer, message)
        try:
            effects = self._handle(peer, message) if self._present(peer) else []
        except Refused as refused:
            effects = self._refuse(peer, refused)
        collecting = self.room.playing and self.room.playing.replica.half_answered
        if isinstance(message, m.Submit) and collecting and not effects:
            return []  # Parts that are due together are stored and sent together.
        return self._settle(effects, quiet=isinstance(message, m.Submit))

    def close(self, keep: bool) -> list[Effect]:
        """End the table. If `keep`, a match or an evening under way stays on disk."""
        if keep and (self.room.playing or self.room.evening.unfinished):
            reason = because("host-kept")
            bye = m.Bye(Code.KEPT, reason)
        else:
            bye = m.Bye(Code.CLOSED, because("host-left"))
            self._saver.forget(self._key)
        self._closed = True
        peers = self.room.peers.values()
        return self._settle([each for peer in peers for each in (Send(peer, bye), HangUp(peer))])

    # A change of host

    def standby_of(self, heir: bytes) -> m.Standby:
        """Where this person would host. Raises `Refused` if the table cannot go to them."""
        room, peer = self.room, self.room.peers.get(heir)
        if room.playing and not room.playing.replica.can_change_host:
            reason = msg(
                "An older Ocho began this match, so it cannot change host: finish it, or keep it."
            )
        elif peer is None or peer not in room.seated:
            reason = msg("The table can only go to a person who is seated and connected.")
        elif peer.standby:
            return peer.standby
        elif peer.tunnelled:
            reason = msg(
                "{name} came through a tunnel, so the others could not reach them.",
                name=peer.player.name,
            )
        else:
            reason = msg(
                "{name}'s program does not host tables: choose someone else.", name=peer.player.name
            )
        raise Refused(Code.HEIR, reason)

    def offer(self, heir: bytes, now: float) -> list[Effect]:
        """Ask a guest to take the table. Raises `Refused`."""
        self.standby_of(heir)
        self._keep_time(now)
        peer = self.room.peers[heir]
        self._offer = PendingOffer(peer, now + limits.TIME_TO_ANSWER_OFFER)
        return [*self._settle([]), Send(peer, m.HostOffer())]

    def withdraw_offer(self, now: float) -> list[Effect]:
        self._keep_time(now)
        self._offer = None
        return self._settle([])

    def acceptance(self, heir: bytes) -> m.Accept | None:
        """None while the heir may yet answer. Raises `Refused` once they will not accept."""
        self.standby_of(heir)
        offer, name = self._offer, self.room.peers[heir].player.name
        if offer and offer.declined:
            raise Refused(Code.HEIR, msg("{name} would rather not host.", name=name))
        if offer is None or self._offered_to != heir:
            raise Refused(Code.HEIR, msg("{name} did not agree in time: try again.", name=name))
        return offer.acceptance

    @property
    def _offered_to(self) -> bytes | None:
        """The heir of an offer that still stands."""
        offer = self._offer
        if offer and self._present(offer.heir) and self.room.now < offer.until:
            return None if offer.declined else offer.heir.identity
        return None

    def hand_over(self, heir: bytes, now: float) -> list[Effect]:
        """Does nothing until the heir has accepted at the present step. Raises `Refused`."""
        if (acceptance := self.acceptance(heir)) is None:
            return []
        standby, room = self.standby_of(heir), self.room
        if room.playing is None:
            seats = tuple(each for each in room.lobby.players if not each.browser)
            return self.give_way(m.TableMoved(standby, seats), now)
        replica = room.playing.replica
        try:
            replica.append(replica.hand_to(heir, *acceptance.consent or (b"", b"")))
        except Fault:
            return []  # A deal went on after the heir signed. It will sign again.
        return self.give_way(m.TableMoved(standby), now)

    def listen(self, listening: ListenOptions, now: float) -> list[Effect]:
        """Raises `Refused`."""
        self._keep_time(now)
        self.room.listen(listening)
        self.room.club = self.room.club or self._saver.club(listening)
        self._saver.forget_rankings()
        return self._settle([])

    def rank_again(self, now: float) -> list[Effect]:
        """The history has gained matches from elsewhere."""
        self._saver.forget_rankings()
        self._keep_time(now)
        return self._settle([])

    def take_ending(self, log: Sequence[bytes], now: float) -> list[Effect]:
        """Raises `Refused` unless the log shows that the match under way has ended elsewhere."""
        playing = self.room.playing
        if not (playing and (ending := playing.ending_in(log))):
            raise Rejected(Code.SUPERSEDED, "other-ending")
        effects = self.room.finish_elsewhere(ending, self._store_result(ending))
        self._saver.note_evening(self.room.evening)
        return self._settle(effects)

    def _ask_for_log(self, peer: Peer) -> list[Effect]:
        """A player may hold a log that outranks ours, and whose own host is lost.

        Checking a log is slow, so each player is asked only now and then.
        """
        ours, known, now = self.room.replica, peer.known, self.room.now
        older, asked_at = self._asked_for_log.get(peer.identity, (None, -math.inf))
        if not (ours and known and known.length and known.outranks(known_of(ours))):
            return []
        due = now >= asked_at + limits.LOG_CHECK_EVERY and self.room.can_be_overruled(now)
        if not due or ours.seat_of(peer.identity) is None:
            return []
        self._asked_for_log[peer.identity], peer.record = (peer, now), []
        asked = Send(peer, m.Welcome(known_of(ours), wants_log=True))
        return [HangUp(older), asked] if older else [asked]

    def _take_better_log(self, peer: Peer, message: m.FromGuest) -> list[Effect]:
        if peer.add_to_record(message):
            return []
        room, log, peer.record = self.room, peer.record or [], None
        theirs = room.replica and _overruling(room.replica, log)
        if theirs and theirs.match.over and room.playing:
            return [HangUp(peer), *self.take_ending(log, room.now)]
        if theirs and (place := room.match_standbys.get(theirs.host, peer.standby)):
            return [HangUp(peer), *self.give_way(m.TableMoved(place), room.now, theirs)]
        return [HangUp(peer)]

    def give_way(
        self, moved: m.TableMoved, now: float, better: Replica | None = None
    ) -> list[Effect]:
        """The table is forgotten before anyone is told, so that this host never resumes it.

        The guests are sent the `better` log that overruled it, to elect on if its host is lost.
        """
        self._saver.forget(self._key)
        self.heir, self._closed = moved.heir, True
        # A visitor's seat has its keys on this machine, so it cannot follow.
        bye, effects = m.Bye(Code.MOVED, self.farewell(moved.heir)), list[Effect]()
        for peer in self.room.peers.values():
            effects += [Send(peer, piece) for piece in self.room.unsent_to(peer)]
            effects.append(Send(peer, bye if peer.player.browser else moved))
            if better and peer.known and peer.known.match == better.id:
                effects += [Send(peer, piece) for piece in peer.catch_up(better)]
            effects.append(HangUp(peer))
        return effects

    def farewell(self, heir: m.Standby) -> CodedReason:
        room = self.room
        players = (*room.phase.players, *(room.replica.players if room.replica else ()))
        return moved_to(next((p.name for p in players if p.identity == heir.identity), ""), heir)

    # Messages

    def _present(self, peer: Peer) -> bool:
        return not self._closed and self.room.peers.get(peer.identity) is peer

    def _handle(self, peer: Peer, message: m.FromGuest) -> list[Effect]:
        room, playing = self.room, self.room.playing
        seat = room.seat_of(peer.identity)
        peer.notice = None
        room.owners.note_activity(peer.identity, reading=isinstance(message, m.ReadingRules))
        match message:
            case m.Submit() if playing is None:
                raise Rejected(Code.STALE, "no-match")
            case m.Submit(entry) if playing:
                if seat is None:
                    raise Rejected(Code.WATCHING, "watching")
                playing.submit(seat, entry)
            case m.Accept() if self._offer and self._offered_to == peer.identity:
                self._offer.accept(message, room.now)
            case m.Decline() if self._offer and self._offered_to == peer.identity:
                self._offer.declined = True
            case m.Entries() | m.Finished():
                return self._collect_record(peer, message)
            case m.Say(text):
                return self._say(peer, text)
            case m.Ready(number) if playing and seat is not None:
                playing.people[seat].ready_after = number
            case m.Wake() if playing and seat is not None:
                playing.people[seat].missed = 0
            case m.SitOut() if playing and seat is not None:
                return room.carry_out(playing.referee.sit_out(seat))
            case m.Again() | m.Rematch():
                room.play_again(peer, rematch=isinstance(message, m.Rematch))
            case m.TakeSeat():
                room.ask_for_seat(peer)
            case m.Leaving():
                return room.exit(peer, on_purpose=True)
            case _ if isinstance(message, m.Command):
                if peer.identity != room.owner:
                    raise Rejected(Code.OWNER, "not-owner")
                if message == m.Pause(False):
                    self._offer = None  # Its pause would otherwise go on.
                return room.run_command(message)
        return []

    def _collect_record(self, peer: Peer, message: m.Entries | m.Finished) -> list[Effect]:
        if peer.add_to_record(message):
            return []
        if not self.room.playing:  # It ended here meanwhile, so the guest has only to come again.
            return self.room.exit(peer, on_purpose=False)
        try:
            return self.take_ending(peer.record or (), self.room.now)
        except Refused as refused:
            return [Send(peer, m.Bye.of(refused)), *self.room.exit(peer, on_purpose=False)]

    def _say(self, peer: Peer, text: str) -> list[Effect]:
        text = check_chat(text)
        peer.rate.add(self.room.now)
        if peer.rate.too_fast:
            raise Rejected(Code.SLOW, "slow-down", most=limits.MESSAGES_A_SECOND)
        seat = self.room.seat_of(peer.identity)
        name = (peer.player if seat is None else self.room.phase.players[seat]).name
        line = m.Chat(self._chat[-1].number + 1 if self._chat else 0, name, text)
        self._chat = (*self._chat, line)[-limits.CHAT_KEPT :]
        return [Send(each, line) for each in self.room.peers.values()]

    def _refuse(self, peer: Peer, refused: Refused) -> list[Effect]:
        effects: list[Effect] = []
        if refused.code != Code.SLOW:
            peer.rate.add(self.room.now)
        if peer.rate.too_fast:
            refused = Rejected(Code.SLOW, "slow-down", most=limits.MESSAGES_A_SECOND)
        elif refused.code == Code.ILLEGAL:
            effects.append(Note(f"Refused an entry. {refused.__cause__}"))
        effects.append(Send(peer, m.Refusal.of(refused)))
        if peer.rate.flooding and peer.identity != self._host:
            effects += self.room.exit(peer, on_purpose=False)
        return effects

    # Bringing a peer up to date

    def _news(self, peer: Peer, status: m.Status) -> Iterator[m.FromHost]:
        """Send this after the log, since a guest takes a status to mean that it has all of it."""
        if peer.status is not status:
            peer.status = status
            yield status
        playing = self.room.playing
        deadline = playing.deadline if playing else None
        if peer.clock != deadline:
            peer.clock = deadline
            if playing and deadline:
                yield m.Clock(deadline.kind, max(0, deadline.ends - playing.now), deadline.seats)
            else:
                yield m.Clock(None)

    def _from_history(self, peer: Peer) -> Iterator[m.Entries]:
        """The end of a match that a guest missed, and that the room no longer holds."""
        known = peer.known
        if known and not known.over and not self.room.log_of(known.match):
            log = self._saver.finished_log(known.match) or ()
            yield from m.pieces(log, m.Known(known.match, len(log)), None)

    def _log_asked_for(self, peer: Peer) -> list[m.Welcome | m.Entries]:
        """The whole of the log that it asks for. Raises `Refused`."""
        log = list(self._from_history(peer))
        if peer.known and (replica := self.room.log_of(peer.known.match)):
            log = list(m.pieces(replica.entries, known_of(replica), None))
        if not log:
            raise Rejected(Code.NO_MATCH, "no-such-match")
        return [m.Welcome(m.Known(log[0].match, log[-1].first + len(log[-1].entries))), *log]

    # After every change

    def _keep_time(self, now: float) -> None:
        if self.room.playing:
            self.room.playing.pass_time(now - self.room.now)
        self.room.now = now

    def _settle(self, effects: list[Effect], quiet: bool = False) -> list[Effect]:
        """Do what is due, store it, and tell the peers.

        After a `quiet` event, such as a move, the status is made again only if it may have changed.
        """
        if not self._closed:
            advanced = self._advance()
            room, status = self.room, self.status
            summary = room.playing and (room.playing.summary, room.waiting.people, self._offered_to)
            before, self._summary = self._summary, summary
            if quiet and before and before == self._summary and not (effects or advanced):
                self._saver.store(self._state, room.replica)
            else:
                self.store()
                status = self._status()
            for peer in room.peers.values():
                effects += [Send(peer, piece) for piece in room.unsent_to(peer)]
                effects += [Send(peer, news) for news in self._news(peer, status)]
            effects += advanced
        while self._warnings:
            effects.append(Note(f"Warning: {self._warnings.pop(0)}"))
        return effects

    def _advance(self) -> list[Effect]:
        room, effects = self.room, []
        if not room.playing:
            effects += room.update_lobby()
        if room.starts_by_itself:
            effects += room.begin()
        if playing := room.playing:
            playing.on_offer = self._offered_to is not None
            effects += room.carry_out(
                playing.referee.advance(playing.now, playing.paused, room.seat_requests)
            )
            room.update_waiting()
            if playing.replica.match.over:
                self.store()
                ratings = self._store_result(playing.replica)
                people, players = playing.people.items(), playing.players
                away = [players[s] for s, each in people if each.state(playing.now) == "away"]
                self.missed_the_end = {player.identity for player in away if player.identity}
                effects += room.finish(playing, ratings) + room.update_lobby()
                self._saver.note_evening(room.evening)
        return effects

    def _store_result(self, finished: Replica) -> RatingChanges:
        ratings = self._saver.finish(finished)
        if self._friends:
            self._saver.remember_players(self._friends, finished)
        return ratings

    def store(self) -> None:
        self._state = self.room.state(self._chat)
        self._saver.store(self._state, self.room.replica)

    @property
    def _ranking(self) -> tuple[m.Rank, ...]:
        return self._saver.ranking(self.room.lobby.options.rules.name, self.room.club)

    def _status(self) -> m.Status:
        """The same object for as long as nothing changes."""
        if (status := self.room.status(self._ranking, self._offered_to)) != self.status:
            self.status = status
        return self.status
