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


class _PartyShuffle(Struct):
    """The deck as one party took it and passed it on, and the proof that links the two."""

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
        self._shuffles: dict[int, _PartyShuffle] = {}

    def shuffle(
        self, count: int, joint: bytes, held: Mapping[int, bytes]
    ) -> Waits[Sequence[poker.Card]]:
        self._joint, self._shuffles = joint, {}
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
            self._shuffles[party] = _PartyShuffle(deck, action.cards, binding(party))
            return cards

        def make_proof(party: int) -> Proof:
            return Proof(self._prove(party, held[party]))

        def keep_proof(party: int, action: Proof) -> None:
            if len(action.proof) > poker.proof_size(count):
                raise Objection(msg("sent a proof that is too large"))
            self._shuffles[party].proof = action.proof
            if self._context.proven:
                self._shuffles[party].flaw = ""

        stages = len(self._parties) + 2
        for done, party in enumerate(self._parties, 1):
            wait = Wait([party], Deck, check_deck, make_deck, done / stages)
            if self._context.format == 1:  # Each shuffle came with its proof.
                wait = Wait([party], Mix, check_mix, make_mix, done / stages)
            deck = (yield wait)[party]
        yield Wait([*self._shuffles], Proof, keep_proof, make_proof, 1 - 1 / stages, True)
        return deck

    def proof_work(self, held: Mapping[int, bytes]) -> Callable[[], object] | None:
        """The next slow piece of work: a proof that will soon be due, or one to check."""
        for party, shuffle in self._shuffles.items():
            if party in held and shuffle.proof is None and shuffle.own_proof is None:
                return partial(self._prove, party, held[party])
        for shuffle in self._shuffles.values():
            if shuffle.proof is not None and shuffle.flaw is None:
                return partial(self._check, shuffle)
        return None

    @property
    def culprit(self) -> int | None:
        """The first party whose proof is false. Later ones had a false deck to work with."""
        for party, shuffle in self._shuffles.items():
            if shuffle.flaw != "":
                return party if shuffle.flaw else None
        return None

    def _prove(self, party: int, secret: bytes) -> bytes:
        shuffle = self._shuffles[party]
        if shuffle.own_proof is None:
            shuffle.own_proof = b""
            with suppress(poker.BadProof):
                shuffle.own_proof = poker.prove_mix(
                    shuffle.before, shuffle.after, self._joint, secret, shuffle.binding
                )
        return shuffle.own_proof

    def _check(self, shuffle: _PartyShuffle) -> None:
        known = self.culprit
        try:
            shuffled = shuffle.after + (shuffle.proof or b"")
            poker.verify_shuffle(shuffle.before, self._joint, shuffled, shuffle.binding)
            shuffle.flaw = ""
        except poker.BadProof as error:
            shuffle.flaw = caused_by(_FALSE_SHUFFLE, error)
        if known is None and (party := self.culprit) is not None:
            self._context.suspect(self._context.step, party, self._shuffles[party].flaw or "")
