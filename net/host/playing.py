"""The phase in which a match is under way: its log, who attends it, and its clock."""

from collections.abc import Sequence
from contextlib import suppress

from net.errors import Code
from net.host.agenda import Deadline, Instruction
from net.host.attendance import Attendance
from net.host.lobby import Lobby
from net.host.peers import Peer
from net.host.referee import Referee
from net.log.entries import Play, Player
from net.log.faults import Fault, Objection
from net.protocol.dealer_choice import WhyHostDealt, why_host_dealt
from net.protocol.messages import Standby
from net.reasons import Rejected
from net.replica.replica import Replica
from net.replica.start import read_entry


def run_other_log(ours: Replica, log: Sequence[bytes]) -> Replica | None:
    """The match that a peer's log makes. None if it is of another match, or breaks a rule."""
    if list(log[:1]) != ours.entries[:1]:
        return None
    try:
        return Replica.run(log, None, ours.checkpoint)
    except Fault:
        return None


class Playing:
    def __init__(self, lobby: Lobby, replica: Replica, patience: float) -> None:
        """Each person has `patience` seconds to arrive."""
        self.lobby = lobby
        """The lobby as it was when the match began. The table goes back to it afterwards."""
        self.replica = replica
        self.people = {
            seat: Attendance(patience)
            for seat, player in enumerate(replica.players)
            if not player.is_bot
        }
        self.referee = Referee(replica, lobby.options, self.people)
        self.standbys: dict[bytes, Standby] = {}
        """Where each player last said that they could host, whether or not they are connected."""
        self.promised: dict[bytes, int] = {}
        """The seats that watchers have been promised."""
        self.awaited: set[int] = set()
        """The seats that a resumed match waits for."""
        self.now = 0.0
        """Table time, which stands still during a pause."""
        self.deserted_for = 0.0
        self.paused_by_owner = False
        self.on_offer = False
        """The table is offered to a guest, whose consent holds only while the log stands still."""

    @property
    def players(self) -> tuple[Player, ...]:
        return self.replica.players

    @property
    def host_dealt(self) -> WhyHostDealt | None:
        """A match keeps the dealer that it began with, whoever has come or gone since."""
        start, sealed = self.replica.start, self.lobby.options.sealed
        if start.sealed:
            return None
        return why_host_dealt(sealed, self.replica.rules, start.players, start.host) or "chosen"

    @property
    def deserted(self) -> bool:
        return not any(person.connected for person in self.people.values())

    @property
    def paused(self) -> bool:
        return self.paused_by_owner or self.on_offer or bool(self.awaited) or self.deserted

    @property
    def held(self) -> tuple[int, ...]:
        """The seats for which the deal waits without a limit."""
        return tuple(s for s, each in self.people.items() if each.held and s in self.referee.lost)

    @property
    def wait(self) -> float | None:
        """The seconds until something is due."""
        ends = [deadline.ends for deadline in self.referee.ahead]
        return min(ends) - self.now if ends else None

    @property
    def deadline(self) -> Deadline | None:
        """What screens count down to."""
        shown = [each for each in self.referee.ahead if each.kind]
        return min(shown, key=lambda each: each.ends) if shown and not self.paused else None

    @property
    def summary(self) -> object:
        """All that moves and time can change in a table's status, or in what is stored of it."""
        people = [(each.state(self.now), each.absent(self.now)) for each in self.people.values()]
        return self.players, people, self.held, self.replica.checkpoint

    def pass_time(self, seconds: float) -> None:
        self.now += 0 if self.paused else seconds
        self.deserted_for = self.deserted_for + seconds if self.deserted else 0.0

    def pause(self, paused: bool) -> None:
        """Ending a pause also gives up on those whom a resumed match still awaits."""
        self.paused_by_owner = paused
        while self.awaited and not paused:
            self.people[self.awaited.pop()].give_up()

    def wait_for_lost(self, wait: bool) -> None:
        """Hold the deal for those whom it cannot do without, or give it up. Raises `Refused`."""
        if not (lost := self.referee.lost):
            raise Rejected(Code.SEAT, "nobody-lost")
        for seat in lost:
            (self.people[seat].hold if wait else self.people[seat].give_up)()

    def stop_holding(self) -> None:
        """Whoever chose to wait has gone, so the grace time runs again."""
        for person in self.people.values():
            if person.held:
                person.given_up_at = self.now + self.lobby.options.grace

    def arrive(self, seat: int, peer: Peer) -> list[Instruction]:
        self.occupy(seat, peer)
        return self.referee.arrive(seat, self.now)

    def occupy(self, seat: int, peer: Peer) -> None:
        """The seat's person is here, so it is promised to nobody, and their standby is known."""
        self.awaited.discard(seat)
        self._withdraw_promise(seat)
        self.standbys.pop(peer.identity, None)
        if peer.standby:
            self.standbys[peer.identity] = peer.standby

    def submit(self, seat: int, entry: bytes) -> None:
        """Add a guest's entry, or raise `Refused`. A pause stops moves, but not deals."""
        with suppress(Objection):
            if self.paused and isinstance(read_entry(entry).action, Play):
                raise Rejected(Code.PAUSED, "move-crossed-pause")
        try:
            self.referee.submit(seat, entry)
        except Fault as fault:
            code = Code.STALE if fault.stale else Code.ILLEGAL
            raise Rejected(code, "entry-refused", step=fault.step) from fault

    def ending_in(self, log: Sequence[bytes]) -> Replica | None:
        """The match as it finished elsewhere, if this log continues ours or overrules it."""
        ours = self.replica
        if (theirs := run_other_log(ours, log)) is None:
            return None
        continues = theirs.entries[: len(ours.entries)] == ours.entries
        believed = continues or theirs.overrules(ours)
        return theirs if believed and theirs.match.over else None

    def give_seat(self, seat: int, watcher: Peer) -> None:
        if watcher.player.browser and self.replica.start.sealed:
            raise Rejected(Code.SEAT, "give-visitor")
        if seat not in self.people or self.people[seat].connected:
            raise Rejected(Code.SEAT, "give-needs-absence")
        self._withdraw_promise(seat)
        self.promised[watcher.identity] = seat

    def _withdraw_promise(self, seat: int) -> None:
        self.promised = {who: given for who, given in self.promised.items() if given != seat}
