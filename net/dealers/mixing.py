"""The shuffles of the sealed dealer.

Each party in turn sends the deck in its own order, which is quick. The proofs are slow, so all are
made and checked side by side, *after* they are in the log. Until every one has passed, an honest
party gives out nothing more, and no replica takes another part or move.
"""

from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from functools import partial

from msgspec import Struct

from engine.messages import Text, msg
from net.crypto import poker
from net.dealers.dealer import DealContext, Wait, Waits
from net.dealers.objecting import caused_by, objecting
from net.log.entries import Deck, Mix, Proof
from net.log.faults import Objection

_FALSE_SHUFFLE = msg("sent a false shuffle")


class _Turn(Struct):
    """One party's shuffle."""

    before: Sequence[poker.Card]
    after: bytes
    binding: bytes
    proof: bytes | None = None
    own_proof: bytes | None = None
    flaw: Text | None = None
    """None until the proof is checked, and then empty if it holds."""


class Mixer:
    def __init__(self, context: DealContext, parties: Sequence[int]) -> None:
        self._context = context
        self._parties = parties
        self._joint = b""
        self._turns: dict[int, _Turn] = {}

    def shuffle(
        self, count: int, joint: bytes, held: Mapping[int, bytes]
    ) -> Waits[Sequence[poker.Card]]:
        self._joint, self._turns = joint, {}
        deck: Sequence[poker.Card] = poker.fresh_deck(count, joint)
        binding = self._context.binding

        def make_mix(party: int) -> Mix:
            return Mix(poker.shuffle(deck, joint, held[party], binding(party)))

        @objecting(_FALSE_SHUFFLE)
        def check_mix(party: int, action: Mix) -> Sequence[poker.Card]:
            return poker.verify_shuffle(deck, joint, action.proven, binding(party))

        def make_deck(party: int) -> Deck:
            with suppress(poker.BadProof):
                return Deck(poker.mix(deck, joint, held[party], binding(party)))
            return Deck(poker.write_deck(deck))  # An earlier proof is going to fail.

        @objecting(_FALSE_SHUFFLE)
        def check_deck(party: int, action: Deck) -> Sequence[poker.Card]:
            cards = poker.read_deck(action.cards, count)
            self._turns[party] = _Turn(deck, action.cards, binding(party))
            return cards

        def make_proof(party: int) -> Proof:
            return Proof(self._prove(party, held[party]))

        def keep_proof(party: int, action: Proof) -> None:
            if len(action.proof) > poker.proof_size(count):
                raise Objection(msg("sent a proof that is too large"))
            self._turns[party].proof = action.proof
            if self._context.proven:
                self._turns[party].flaw = ""

        stages = len(self._parties) + 2
        for done, party in enumerate(self._parties, 1):
            wait = Wait([party], Deck, check_deck, make_deck, done / stages)
            if self._context.format == 1:  # Each shuffle came with its proof.
                wait = Wait([party], Mix, check_mix, make_mix, done / stages)
            deck = (yield wait)[party]
        yield Wait([*self._turns], Proof, keep_proof, make_proof, 1 - 1 / stages, True)
        return deck

    def chore(self, held: Mapping[int, bytes]) -> Callable[[], object] | None:
        """The next slow piece of work: a proof that will soon be due, or one to check."""
        for party, turn in self._turns.items():
            if party in held and turn.proof is None and turn.own_proof is None:
                return partial(self._prove, party, held[party])
        for turn in self._turns.values():
            if turn.proof is not None and turn.flaw is None:
                return partial(self._check, turn)
        return None

    @property
    def culprit(self) -> int | None:
        """The first party whose proof is false. Later ones had a false deck to work with."""
        for party, turn in self._turns.items():
            if turn.flaw != "":
                return party if turn.flaw else None
        return None

    def _prove(self, party: int, secret: bytes) -> bytes:
        turn = self._turns[party]
        if turn.own_proof is None:
            turn.own_proof = b""
            with suppress(poker.BadProof):
                turn.own_proof = poker.prove_mix(
                    turn.before, turn.after, self._joint, secret, turn.binding
                )
        return turn.own_proof

    def _check(self, turn: _Turn) -> None:
        known = self.culprit
        try:
            shuffled = turn.after + (turn.proof or b"")
            poker.verify_shuffle(turn.before, self._joint, shuffled, turn.binding)
            turn.flaw = ""
        except poker.BadProof as error:
            turn.flaw = caused_by(_FALSE_SHUFFLE, error)
        if known is None and (party := self.culprit) is not None:
            self._context.suspect(self._context.step, party, self._turns[party].flaw or "")
