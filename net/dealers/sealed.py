"""Nobody deals: Barnett and Smart's mental poker, on the mathematics in `poker`.

The deck is encrypted under a key that all parties share, and each shuffles it in turn, with a
proof (`mixing`). A card can be read only with one share from every party. For a card in a hand, all
publish theirs but the holder, who can then read it alone, and who publishes the last share to play
it (`sealed_cards`). Others who may see the card get that share in an envelope (`envelopes`).

Nothing here is done on request. A party makes a share only for a wait that its own copy of the
round has reached, and that copy follows only moves signed by their players.
"""

from collections.abc import Callable, Mapping, Sequence
from typing import Any

from engine.messages import msg
from engine.moves import Card
from engine.questions import Pick, Show, Shuffle, Transfer
from net.crypto import poker
from net.crypto.keys import can_seal_to, digest, seal
from net.dealers.chance import picks
from net.dealers.dealer import Asked, DealContext, Dealer, Wait, Waits
from net.dealers.envelopes import ShareEnvelopes
from net.dealers.mixing import Mixer
from net.dealers.objecting import objecting
from net.dealers.sealed_cards import SealedCards
from net.log.entries import HOST, Key, Play, Reveal, Shares
from net.log.faults import Objection

_MANY_SHARES = 16
_FALSE_KEY = msg("sent a false key")
_FALSE_SHARE = msg("sent a false share")


class Sealed(Dealer):
    costly = True
    shares_hands = False

    def __init__(self, context: DealContext) -> None:
        super().__init__(context)
        # The host needs a key only to hold the hands that no person holds.
        everyone_here = len(context.people) == len(context.players)
        self._parties = context.people if everyone_here else (*context.people, HOST)
        self._joint = b""
        self._cards = SealedCards(context)
        self._mixer = Mixer(context, self._parties)
        self._envelopes = ShareEnvelopes(context, self._cards)
        self._ticketed: set[tuple[int, int]] = set()
        """Each slot and party for which a ticket has been sent."""
        self._handed_over: set[int] = set()
        if context.keyring and context.me in self._parties:
            self.held[context.me] = poker.derive_secret(context.keyring.secret_for(context.deal))

    def vouches_for(self, seat: int) -> int:
        return seat if seat in self._parties else HOST

    def host_may_play(self, seat: int) -> bool:
        return seat not in self._parties or seat in self._handed_over

    def has_part(self, seat: int) -> bool:
        return seat in self.held or seat in self._handed_over

    def can_play(self, seat: int) -> bool:
        return seat in self.held and seat not in self._envelopes.cheated

    def may_void(self) -> bool:
        return not self.round.over

    def proof_work(self) -> Callable[[], object] | None:
        return self._mixer.proof_work(self.held)

    @property
    def culprit(self) -> int | None:
        if self._envelopes.cheated and self.context.me == HOST and not self.round.over:
            # Only the host can give the deal up. A guest with false tickets sits it out.
            return next(iter(self._envelopes.cheated.values()))
        return self._mixer.culprit

    # Keys and shuffles

    def begin(self) -> Waits[None]:
        binding, keys = self.context.binding, self._cards.keys
        addressed = self.context.format > 1

        def make(party: int) -> Key:
            address = self._envelopes.key_of(self.held[party]).public if addressed else None
            return Key(poker.prove_key(self.held[party], binding(party)), address)

        @objecting(_FALSE_KEY)
        def check(party: int, action: Key) -> None:
            key = poker.verify_key(action.proven, binding(party))
            if addressed and not can_seal_to(action.envelope_key or b""):
                raise Objection(msg("named an envelope key that cannot be used"))
            if len(keys) == len(self._parties) - 1:
                self._joint = poker.joint_key([*keys.values(), key])
            keys[party] = key
            if action.envelope_key:
                self._envelopes.addresses[party] = action.envelope_key
            # A guest that has lost its bookmark derives another secret, and sits the deal out.
            if party in self.held and poker.public_key(self.held[party]) != key:
                del self.held[party]

        yield Wait(self._parties, Key, check, make, 0.0)

    def _shuffle(self, question: Shuffle) -> Waits[Sequence[Card | None]]:
        deck = yield from self._mixer.shuffle(len(question.cards), self._joint, self.held)
        self._cards.add(deck, question.cards)
        return [None] * len(deck)

    # Shares

    def _gather(self, points: Mapping[int, Sequence[bytes]]) -> Waits[dict[int, Any]]:
        """Wait for each party's shares of its points."""
        binding, self.exposed = self.context.binding, True

        def make(party: int) -> Shares:
            return Shares(poker.prove_shares(self.held[party], points[party], binding(party)))

        @objecting(_FALSE_SHARE)
        def check(party: int, action: Shares) -> Sequence[bytes]:
            return self._cards.shares_in(action.proven, party, points[party], binding(party))

        parties = [party for party in points if points[party]]
        slow = any(len(each) > _MANY_SHARES for each in points.values())
        progress = None if self._cards.encrypted else 0.0  # A pick may come before the shuffle.
        return (yield Wait(parties, Shares, check, make, progress, one_by_one=slow))

    def _publish(self, slots: Sequence[int], in_full: bool) -> Waits[None]:
        """Wait until each slot has every party's share or, unless `in_full`, all but the last."""
        cards = self._cards
        owed = {
            party: [
                slot
                for slot in slots
                if party not in cards.shares[slot] and (in_full or party != cards.keepers[slot])
            ]
            for party in self._parties
        }
        points = {party: cards.points(each) for party, each in owed.items()}
        for party, shares in (yield from self._gather(points)).items():
            for slot, share in zip(owed[party], shares, strict=True):
                cards.shares[slot][party] = share

    def _pick(self, question: Pick) -> Waits[Sequence[int]]:
        """Toss a shared coin. The keys fix each share, so no party can steer or foresee it."""
        coin = poker.coin(digest("coin", self.context.prompt))
        shares = yield from self._gather(dict.fromkeys(self._parties, (coin,)))
        return picks(question.bounds, digest("pick", *(shares[p][0] for p in self._parties)))

    def _show(self, question: Show) -> Waits[Sequence[Card]]:
        yield from self._publish(question.slots, in_full=True)
        return [self._cards.face(slot) for slot in question.slots]

    # Hands

    def deliver(self, due: Mapping[int, Sequence[int]]) -> Waits[None]:
        keepers = self._cards.keepers
        for seat, hand in enumerate(self.round.hands):
            for slot in hand:
                keepers.setdefault(slot, self.vouches_for(seat))
        drawn = dict.fromkeys(slot for slots in due.values() for slot in slots)
        yield from self._publish(list(drawn), in_full=False)
        self._read_held_hands()

        shown: dict[int, dict[int, list[int]]] = {}
        for viewer, slots in due.items():
            for slot in slots:
                if self._shows(slot, viewer):
                    shown.setdefault(keepers[slot], {}).setdefault(viewer, []).append(slot)
        yield from self._envelopes.send(shown, self.held)

    def _shows(self, slot: int, viewer: int) -> bool:
        """Whether a keeper sends a viewer its last share.

        Not to a person who is away: they have signed nothing that says the envelope key in the
        roster is theirs, and the host's bot must not see their partner's hand.
        """
        keeper = self._cards.keepers[slot]
        reader = HOST if self.context.players[viewer].is_bot else viewer
        if reader == keeper or (slot, reader) in self._ticketed:
            return False
        return keeper == HOST or reader in self._parties

    def _transfer(self, question: Transfer) -> Waits[None]:
        due: dict[int, dict[int, list[int]]] = {}
        for giver, taker in question.routes:
            party = self.vouches_for(taker)
            for slot in self.round.hands[giver]:
                keeper = self._cards.keepers[slot]
                if keeper != party and (slot, party) not in self._ticketed:
                    self._ticketed.add((slot, party))
                    due.setdefault(keeper, {}).setdefault(taker, []).append(slot)
        yield from self._envelopes.send(due, self.held, tickets=True)

    def _read_held_hands(self) -> None:
        """Read the cards that this peer keeps, wherever they are: one that moved may come back."""
        for hand in self.round.hands:
            for slot in hand:
                if (keeper := self._cards.keepers.get(slot)) in self.held:
                    self._cards.read_own(slot, self.held[keeper])

    def prove_play(self, seat: int, slots: Sequence[int]) -> bytes:
        party = self.vouches_for(seat)
        return self._cards.prove_play(party, self.held[party], slots)

    @objecting(_FALSE_SHARE)
    def check_play(self, seat: int, play: Play, step: int) -> None:
        if play.proof and not play.slots:
            raise Objection(msg("sent a proof that is not due"))
        faces = self._cards.played_faces(self.vouches_for(seat), play.slots, play.proof)
        if faces != play.move.cards:
            raise Objection(msg("played a card that is not in that hand"))

    # Leaving, and the end of the round

    def _handover_info(self, seat: int) -> bytes:
        return digest("handover", self.context.deal, seat)

    def hand_over(self, seat: int) -> bytes | None:
        if seat not in self.held or seat in self._handed_over:
            return None
        return seal(self.held[seat], self.context.host_envelope_key, self._handover_info(seat))

    @objecting(_FALSE_KEY)
    def take_over(self, seat: int, envelope: bytes) -> None:
        if self.host_may_play(seat):
            raise Objection(msg("has no key to hand over"))
        keyring = self.context.keyring
        if keyring and self.context.me == HOST:
            secret = keyring.envelope_key.open(envelope, self._handover_info(seat)) or b""
            if seat not in self._cards.keys or not self._in_use(seat, secret):
                raise Objection(msg("handed over another key than the one in use"))
            self._hold({seat: secret})
        else:
            self.held.pop(seat, None)
        self._handed_over.add(seat)

    @objecting(_FALSE_KEY)
    def inherit(self, secrets: dict[int, bytes]) -> None:
        held = {p: secrets.get(p, b"") for p in self._parties if p in (HOST, *self._handed_over)}
        if not all(self._in_use(party, secret) for party, secret in held.items()):
            raise Objection(msg("passed on another key than the one in use"))
        self._hold(held)

    def _in_use(self, party: int, secret: bytes) -> bool:
        """Whether it fits all that the party has named: else good envelopes would seem false."""
        key, address = poker.public_key(secret), self._envelopes.key_of(secret).public
        named = self._cards.keys.get(party, key), self._envelopes.addresses.get(party, address)
        return named == (key, address)

    def _hold(self, secrets: Mapping[int, bytes]) -> None:
        self.held.update(secrets)
        self._read_held_hands()
        self._envelopes.open(self.held)

    def open(self) -> Waits[None]:
        @objecting(_FALSE_KEY)
        def check(party: int, action: Reveal) -> None:
            if poker.public_key(action.secret) != self._cards.keys[party]:
                raise Objection(msg("opened another key than the one in use"))
            self.opened[party] = action.secret

        yield Wait(self._parties, Reveal, check, lambda p: Reveal(self.held[p]))

    def unmask(self, asked: Sequence[Asked]) -> list[Card]:
        return self._cards.unmask(list((self.held | self.opened).values()))
