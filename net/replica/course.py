"""The course of a match: what each entry does to it, once its signature and its moment hold."""

from collections.abc import Callable

from msgspec.structs import replace

from engine.match import Match
from net.dealers.dealer import DealContext
from net.log import entries as e
from net.log.entries import HOST, EntryBody, check_roster
from net.log.faults import Objection, Stale
from net.replica.dealing import Dealing
from net.replica.results import Stint, Voided
from net.replica.state import MatchState
from net.replica.verdict import judge


class Course(MatchState):
    on_close: Callable[[Dealing, Match], None] | None = None
    """Called with each round that ends, before it is scored."""

    def _apply(self, body: EntryBody, step: int, head: bytes) -> None:
        dealing, action, in_round = self.dealing, body.action, self.in_round
        if self.match.over:
            raise Stale("acted after the end of the match")
        if not isinstance(action, e.HostAction):
            if dealing is None:
                raise Stale("acted between rounds")
            dealing.accept(body, step, head)
            return
        if body.seat != HOST:
            raise Objection("did what only the host may do")
        match action:
            case e.Sit() if not in_round:
                self._sit(action)
            case e.Deal() if not in_round:
                self._deal(action, step, head)
                return
            case e.Cut() if dealing and not in_round:
                dealing.cut(step, head)
                return
            case e.Void() if dealing and dealing.dealer.may_void():
                self._check_seats(action.late)
                self.voided += (Voided(self.match.played + 1, action.late),)
            case e.Close(at) if self.round_over:
                self.close()
                self.finished = at / 1000 if at and self.match.over else None
            case e.PassHost():
                self._pass_host(action, step)
                return
            case e.Elected():
                self._elect(action, step)
            case _:
                raise Stale("acted out of turn")
        self.dealing, self.rested_at = None, step

    def _count(self, body: EntryBody) -> None:
        if not body.by_host:
            identity = self.players[body.seat].identity
            self.signers.add(identity)
            if identity in self.hosts.lost:
                self.hosts.lost -= {identity}
        if isinstance(body.action, e.Play):
            stint = self.stints[body.seat]
            stint.played_for += body.by_host
            stint.signed += not body.by_host
            stint.hints += body.action.hinted and not body.by_host

    def _check_seats(self, seats: tuple[int, ...]) -> None:
        if list(seats) != [seat for seat in range(len(self.players)) if seat in seats]:
            raise Objection("named seats that do not exist, or not in order")

    def _sit(self, sit: e.Sit) -> None:
        self._check_seats((sit.seat,))
        players = (*self.players[: sit.seat], sit.player, *self.players[sit.seat + 1 :])
        check_roster(self.rules, players, self.start.sealed)
        self.players = players
        self.past_stints.append(self.stints[sit.seat])
        self.stints[sit.seat] = Stint(sit.seat, sit.player, self.match.played + 1)

    def _deal(self, deal: e.Deal, step: int, head: bytes) -> None:
        self._check_seats(deal.people)
        if any(self.players[seat].is_bot for seat in deal.people):
            raise Objection("gave a bot a part in the shuffle")
        if deal.early and not (self.costly and self.match.played):
            raise Objection("shuffled early, which is only for the later rounds of a sealed match")
        context = DealContext(
            format=self.start.format,
            rules=self.rules,
            host_envelope_key=self.hosts.envelope_key,
            players=self.players,
            people=deal.people,
            round=self.match.deal(),
            deal=head,
            prompt=head,
            step=step,
            keyring=self.keyring,
            me=self.me,
        )
        self.dealing = Dealing(context, self.start.sealed, deal.early)

    def close(self, host_lost: bool = False) -> None:
        """Audit and score the round that is over. A guest whose host has gone may call this too."""
        dealing = self.dealing
        assert dealing
        result = judge(dealing, self.match, self.host, host_lost)
        if self.on_close:
            self.on_close(dealing, self.match)
        self.match.score(dealing.round)
        self.results += (replace(result, scores=tuple(self.match.scores)),)
        for stint in self.stints:
            stint.rounds += 1
            if stint.seat in result.left_out:
                stint.left_out += (self.match.played,)
        self.dealing = None

    # A change of host

    def _check_heir(self, action: e.PassHost) -> None:
        seat = self.seat_of(action.host)
        if seat is None or self.players[seat].browser or action.host == self.host:
            raise Objection("passed the table to someone who cannot have it")
        self.hosts.check_consent(action)

    def _pass_host(self, action: e.PassHost, step: int) -> None:
        self._check_heir(action)
        if self.dealing:
            self.dealing.pass_to(action, self.hosts.moment)
            self.dealing.past_hosts.append(self.host)
        self.hosts.change(action, step, self.match.played + 1)

    def _elect(self, action: e.Elected, step: int) -> None:
        voters = {seat: self.players[seat].identity or b"" for seat in self.voters}
        if action.term != self.next_term(action.term - 1):
            raise Objection("claimed a term that has passed, or is for other voters")
        self.hosts.check_votes(action, voters, self.start.table, self.head)
        round_, seat = self.match.played + 1, self.seat_of(self.host)
        if self.round_over:
            self.close(host_lost=True)
        elif self.in_round:
            self.voided += (Voided(round_, () if seat is None else (seat,), host_lost=True),)
        self.hosts.change(action, step, round_, tuple(voters[seat] for seat in dict(action.votes)))
