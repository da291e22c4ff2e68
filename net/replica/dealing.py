"""The course of one deal: the engine's round and a dealer, taking turns to wait on the log."""

from itertools import filterfalse
from typing import Any

from engine.errors import IllegalMove
from engine.events import Drew, Passed, Played, Targeted
from engine.messages import msg
from engine.questions import Show, Shuffle
from net.crypto.keys import seal
from net.dealers.dealer import Asked, DealContext, Dealer, Wait, Waits
from net.dealers.host_dealt import HostDealt
from net.errors import ProtocolError
from net.log.codec import pack, unpack
from net.log.entries import (
    HOST,
    Action,
    Answer,
    Cut,
    Deck,
    EntryBody,
    Handover,
    PassHost,
    Play,
    Proof,
    Shares,
)
from net.log.faults import InvalidDeal, Objection, Stale
from net.replica.audit import MadeMove


def _dealer_for(context: DealContext, sealed: bool) -> Dealer:
    if not sealed:
        return HostDealt(context)
    from net.dealers.sealed import Sealed  # Loaded only where it is used.

    return Sealed(context)


class Dealing:
    """One deal, from its `Deal` entry until its secrets are open.

    `_run` is the whole of it, as a generator that stops at each `Wait`. `accept` checks an entry
    against the present wait, and resumes the generator once every party has answered.
    """

    def __init__(self, context: DealContext, sealed: bool, early: bool) -> None:
        self.context = context
        self.round = context.round
        self.dealer = _dealer_for(context, sealed)
        self.begun = not early
        """False while an early deal waits for its `Cut`."""
        self.sent_secret = False
        """This guest has signed the entry that opens its secret."""
        self.past_hosts: list[bytes] = []
        """Those who passed the table on during this deal."""
        self.left_out_by_host = False
        """A person who had not left has no part in the shuffle."""
        self.transcript: list[Asked | MadeMove] = []
        self.shown_at: dict[int, int] = {}
        """The step at which this peer's seat was shown each slot."""
        self.covered: frozenset[int] = frozenset()
        """The events, by index, in which a program moved for a person."""
        self.wait: Wait | None = None
        """None once the round is over and its secrets are open."""
        self._values: dict[int, Any] = {}
        self._arriving = context.step
        """The step of the entry that is being checked."""
        self._delivered: list[set[int]] = [set() for _ in context.players]
        self._script = self._run()
        self._go_on(None)

    @property
    def questions(self) -> list[Asked]:
        return [line for line in self.transcript if isinstance(line, Asked)]

    @property
    def owing(self) -> list[int]:
        """The parties that the deal waits for."""
        if (culprit := self.dealer.culprit) is not None:
            return [culprit]  # No answer can mend the deal, so it is voided in that party's name.
        return self._awaited

    @property
    def _awaited(self) -> list[int]:
        """The parties yet to answer. Unlike `owing`, this is the same at every peer."""
        return [p for p in self.wait.parties if p not in self._values] if self.wait else []

    @property
    def half_answered(self) -> bool:
        """Some of the parties that are waited for have answered."""
        return bool(self._values and self.wait and not self.wait.one_by_one)

    @property
    def wants_move(self) -> bool:
        return self.wait is not None and self.wait.kind is Play and self.dealer.culprit is None

    @property
    def in_play(self) -> bool:
        """It waits for a move, or for shares of a few cards: not for a shuffle, nor the audit."""
        wait = self.wait
        return bool(
            wait and wait.kind in (Play, Shares) and not (wait.one_by_one or self.has_proof_work)
        )

    @property
    def jumpers(self) -> tuple[int, ...]:
        return self.round.interrupters() if self.wants_move else ()

    @property
    def stuck(self) -> bool:
        """Whether the deal waits for this peer's seat, which nobody can play."""
        seat, dealer = self.context.me, self.dealer
        if seat is None or seat not in self.owing:
            return False
        return not (dealer.can_play(seat) or dealer.host_may_play(seat))

    def owed_action(self) -> tuple[int, Action] | None:
        """Something that this peer owes, can make, and needs no player to choose."""
        party = self._debtor
        # An idle guest works on proofs now. An idle host first passes on the entries that it has.
        if self._proofs_due if party is not None else self.context.me != HOST:
            self._finish_proof_work()
        if party is None or self.dealer.culprit is not None:
            return None
        assert self.wait and self.wait.make
        return party, self.wait.make(party)

    @property
    def _debtor(self) -> int | None:
        """An awaited party whose secret this peer holds, so that it can make that party's part."""
        # A seat that cannot read its hand must make no claim about it.
        if self.wait and self.wait.make and not (self.wait.kind is Answer and self.stuck):
            return next((party for party in self.owing if party in self.dealer.held), None)
        return None

    @property
    def _proofs_due(self) -> bool:
        """Nothing but the shuffle itself may go on while a proof of it is unchecked."""
        return self.wait is not None and self.wait.kind not in (Deck, Proof)

    @property
    def has_proof_work(self) -> bool:
        return bool(self.dealer.proof_work()) and (self._proofs_due or self._debtor is None)

    def _finish_proof_work(self) -> None:
        while work := self.dealer.proof_work():
            work()

    def accept(self, body: EntryBody, step: int, head: bytes) -> None:
        """Take in an entry whose signature holds, or raise `Objection` and change nothing."""
        wait, self._arriving = self.wait, step
        if isinstance(body.action, Handover) and not body.by_host:
            self.dealer.take_over(body.seat, body.action.envelope)
            return
        if self._proofs_due:
            self._finish_proof_work()
            # Not sooner: the host may pass on the other proofs before it has found the false one.
            if self.dealer.culprit is not None:
                raise InvalidDeal(self.context.suspicions[0])
        if wait is None or (body.seat not in self._awaited and body.seat not in self.jumpers):
            raise Stale(msg("acted out of turn"))
        if not isinstance(body.action, wait.kind):
            raise Objection(msg("sent something that is not due"))
        if body.by_host and body.seat != HOST and not self._host_may_act(body):
            raise Objection(
                msg("acted for {name}, which it may not", name=self.context.name(body.seat))
            )
        value = wait.check(body.seat, body.action)
        self._values[body.seat] = body if self.wants_move else value
        if body.by_host:
            self.context.hosts_steps.add(step)
        if self.wants_move or not self._awaited:
            self.context.step, self.context.prompt = step, head
            self._go_on(self._values)

    def _host_may_act(self, body: EntryBody) -> bool:
        """The host may move for any hand that it can read, but not choose a person's chance."""
        dealer = self.dealer
        return dealer.host_may_play(body.seat) and (self.wants_move or not dealer.shares_hands)

    def cut(self, step: int, head: bytes) -> None:
        self.begun = True
        if self.wait and self.wait.kind is Cut:
            self.context.step, self.context.prompt = step, head
            self._go_on({})

    def transfer_host(self, envelope_key: bytes, moment: bytes) -> bytes:
        """The host's secrets, for its heir."""
        return seal(pack(list(self.dealer.held.items())), envelope_key, moment)

    def pass_to(self, action: PassHost, moment: bytes) -> None:
        context, keyring = self.context, self.context.keyring
        if keyring and keyring.host and keyring.identity.public == action.host:
            try:
                opened = keyring.envelope_key.open(action.secrets, moment) or b""
                secrets = dict(unpack(opened, list[tuple[int, bytes]]))
            except ProtocolError:
                raise Objection(msg("passed the table on without its secrets")) from None
            self.dealer.inherit(secrets)
            context.me = HOST
        elif context.me == HOST:
            context.me = None
            self.dealer.held.clear()
        context.host_envelope_key = action.envelope_key

    def _go_on(self, values: Any) -> None:
        self._values = {}
        try:
            self.wait = self._script.send(values)
            while not self.wait.parties:
                self.wait = self._script.send({})
        except StopIteration:
            self.wait = None

    def _run(self) -> Waits[None]:
        yield from self.dealer.begin()
        yield from self._settle()
        while not self.round.over:
            [body] = (yield Wait([self.round.turn], Play, self._check_play)).values()
            seat, play, events = body.seat, body.action, len(self.round.events)
            self.transcript.append(MadeMove(self.context.step, seat, play.move, play.slots))
            self.round.make(play.move, play.slots, seat)
            yield from self._settle()
            if play.automatic or (body.by_host and not self.context.players[seat].is_bot):
                self._mark_covered(events)
        yield from self.dealer.open()

    def _settle(self) -> Waits[None]:
        """Answer the rules' questions. Cards reach their seats first: a question may need them."""
        while True:
            if not self.begun and not isinstance(self.round.question, Shuffle):
                yield Wait([HOST], Cut, lambda *_: None, progress=1.0)
            if due := self._due():
                yield from self.dealer.deliver(due)
                if self.context.me in due:
                    self.shown_at |= dict.fromkeys(due[self.context.me], self.context.step)
            question = self.round.question
            if question is None:
                return
            answer = yield from self.dealer.answer(question)
            self.transcript.append(Asked(self.context.step, question, answer))
            if isinstance(question, Show):
                self._learn(question.slots, answer)
            self.round.answer(answer)

    def _learn(self, slots: tuple[int, ...], faces: tuple[str, ...]) -> None:
        """Note faces that became public, keeping what this peer was shown for the audit."""
        for slot, face in zip(slots, faces, strict=True):
            self.round.faces[slot] = self.round.faces[slot] or face

    def _due(self) -> dict[int, list[int]]:
        """By seat, the slots that it may now see. They count as delivered from here on."""
        due = {}
        for seat, delivered in enumerate(self._delivered):
            if slots := list(filterfalse(delivered.__contains__, self.round.visible(seat))):
                due[seat] = slots
                delivered.update(slots)
        return due

    def _check_play(self, seat: int, play: Play) -> None:
        try:
            self.round.check_in_public(seat, play.move, play.slots)
            self.dealer.check_play(seat, play, self._arriving)
        except IllegalMove as error:
            raise Objection(msg("made an illegal move"), error.message) from None

    def _mark_covered(self, since: int) -> None:
        """Add the move's own event, and none of its effects, to `covered`."""
        events = self.round.events
        own = (
            i
            for i in range(since, len(events))
            if isinstance(events[i], Played | Drew | Passed | Targeted)
        )
        self.covered |= {next(own)}
