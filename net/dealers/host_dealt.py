"""The host deals, from a seed that everyone made and nobody could choose.

All commit to a value. Then the guests reveal theirs, so the host alone knows the seed. It reveals
its own when the round is over, and everyone deals the round again to check it.
"""

from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from typing import Any

from engine.messages import msg
from engine.moves import Card
from engine.questions import Pick, Show, Shuffle
from net.crypto.keys import digest, seal
from net.dealers.chance import picks, shuffled
from net.dealers.count import CardCount
from net.dealers.dealer import Asked, DealContext, Dealer, Wait, Waits
from net.log.entries import HOST, Answer, Commit, Envelopes, Play, Reveal
from net.log.faults import Objection

Named = tuple[int | Card, ...]


class HostDealt(Dealer):
    def __init__(self, context: DealContext) -> None:
        super().__init__(context)
        self._cards = context.rules.game.cards
        self._commitments: dict[int, bytes] = {}
        self._values: dict[int, bytes] | None = None
        """The guests' values, once all have come."""
        self._seed: bytes | None = None
        self._unshown: Counter[object] = Counter()
        self._shuffles: list[Shuffle] = []
        self._count = CardCount()
        self._picks_made = 0
        self._dealt = False
        if context.keyring and context.me in (*context.people, HOST):
            self.held[context.me] = context.keyring.secret_for(context.deal)

    def _commitment(self, party: int, value: bytes) -> bytes:
        return digest("commitment", self.context.deal, party, value)

    def _seed_with(self, hosts_value: bytes) -> bytes:
        assert self._values is not None
        values = [self._values[seat] for seat in self.context.people]
        return digest("seed", self.context.deal, *values, hosts_value)

    def _reveal(self, party: int) -> Reveal:
        return Reveal(self.held[party])

    def begin(self) -> Waits[None]:
        def commit(party: int) -> Commit:
            return Commit(self._commitment(party, self.held[party]))

        def note(party: int, action: Commit) -> None:
            self._commitments[party] = action.commitment
            # An old deal is being played again, or this peer has another salt than it had then.
            if party in self.held and action != commit(party):
                del self.held[party]

        def check_value(party: int, action: Reveal) -> bytes:
            if self._commitment(party, action.secret) != self._commitments[party]:
                raise Objection(msg("revealed another value than the one committed to"))
            return action.secret

        people = self.context.people
        yield Wait((*people, HOST), Commit, note, commit, 0.0)
        self.exposed = True
        self._values = yield Wait(people, Reveal, check_value, self._reveal, 0.5)
        if HOST in self.held:
            self._seed = self._seed_with(self.held[HOST])

    def _shuffle(self, question: Shuffle) -> Waits[Sequence[Card | None]]:
        self._unshown.update(question.cards)
        self._shuffles.append(question)
        self._count.add_shuffle(question.cards)
        yield from ()  # The seed has settled it, so there is nothing to say.
        if self._seed is None:
            return [None] * len(question.cards)
        return self._order(question, self._seed)

    def _pick(self, question: Pick) -> Waits[Sequence[int]]:
        bounds = question.bounds

        def fits(picked: Named) -> bool:
            return all(pick in range(bound) for pick, bound in zip(picked, bounds, strict=True))

        def make() -> Named:
            assert self._seed
            return picks(bounds, self._seed, "pick", self._picks_made)

        picked: Sequence[int] = yield from self._ask_host(len(bounds), fits, make)
        self._picks_made += 1
        return picked

    def _show(self, question: Show) -> Waits[Sequence[Card]]:
        """The audit will catch a false card. An impossible one could derail the rules before it."""
        faces: Sequence[Card] = yield from self._ask_host(
            len(question.slots),
            lambda faces: Counter(faces) <= self._unshown,
            lambda: tuple(self.round.known(question.slots)),
        )
        self._unshown -= Counter(faces)
        self._see(question.slots, faces, self.context.step)
        return faces

    def _ask_host(
        self, count: int, fits: Callable[[Named], bool], make: Callable[[], Named]
    ) -> Waits[Any]:
        def check(_party: int, action: Answer) -> Named:
            if (
                isinstance(action.value, bool)
                or len(action.value) != count
                or not fits(action.value)
            ):
                raise Objection(msg("gave an answer that does not fit the question"))
            return action.value

        return (yield Wait([HOST], Answer, check, lambda _: Answer(make())))[HOST]

    def deliver(self, due: Mapping[int, Sequence[int]]) -> Waits[None]:
        context = self.context
        keys = {seat: key for seat in due if (key := context.players[seat].envelope_key)}

        def make(_party: int) -> Envelopes:
            return Envelopes(
                tuple(
                    seal(self._write(due[seat]), key, context.binding(HOST, seat))
                    for seat, key in keys.items()
                )
            )

        def check(_party: int, action: Envelopes) -> None:
            if len(action.envelopes) != len(keys):
                raise Objection(msg("sent the wrong number of envelopes"))
            for seat, envelope in zip(keys, action.envelopes, strict=True):
                if seat == context.me and context.keyring:
                    info = context.binding(HOST, seat)
                    self._read(due[seat], context.keyring.envelope_key.open(envelope, info))

        yield Wait([HOST] if keys else [], Envelopes, check, make)
        self._dealt = True

    def _write(self, slots: Sequence[int]) -> bytes:
        """One byte a face, so that an envelope's length tells nothing."""
        return bytes(map(self._cards.index, self.round.known(slots)))

    def _read(self, slots: Sequence[int], contents: bytes | None) -> None:
        if not contents or len(contents) != len(slots) or max(contents) >= len(self._cards):
            raise Objection(msg("sent you an envelope that does not hold your cards"))
        for slot, index in zip(slots, contents, strict=True):
            self.round.faces[slot] = self._cards[index]
        self._see(slots, self.round.known(slots), self.context.step + 1)

    def _see(self, slots: Sequence[int], faces: Sequence[Card], step: int) -> None:
        """A host that means to withhold its secret fears no audit, so count as the cards come."""
        if card := self._count.one_too_many(slots, faces):
            name = self.context.rules.game.name_card(card)
            self.context.suspect(step, HOST, msg("dealt one {card} too many", card=name))

    def vouches_for(self, seat: int) -> int:
        return HOST

    def host_may_play(self, seat: int) -> bool:
        return True

    def may_void(self) -> bool:
        """Once all have revealed, the host needs nobody, and could only be choosing its cards."""
        return self._values is None if self.context.format > 2 else not self._dealt

    def check_play(self, seat: int, play: Play, step: int) -> None:
        if play.proof:
            raise Objection(msg("sent a proof that is not due"))
        if self._seed:
            self.round.check(seat, play.move)
            if tuple(self.round.known(play.slots)) != play.move.cards:
                raise Objection(msg("played a card from the wrong place in the hand"))
        self._see(play.slots, play.move.cards, step)

    def inherit(self, secrets: dict[int, bytes]) -> None:
        value = secrets.get(HOST, b"")
        committed = self._commitments.get(HOST)
        if len(value) != 32 or committed not in (None, self._commitment(HOST, value)):
            raise Objection(msg("passed on another value than it committed to"))
        self.held[HOST] = value
        if self._values is not None:
            self._seed = seed = self._seed_with(value)
            self.round.faces[:] = [
                face for each in self._shuffles for face in self._order(each, seed)
            ]

    def _order(self, question: Shuffle, seed: bytes) -> list[Card]:
        return shuffled(question.cards, seed, "shuffle", question.first)

    def open(self) -> Waits[None]:
        self.opened = yield Wait([HOST], Reveal, lambda _, action: action.secret, self._reveal)

    def unmask(self, asked: Sequence[Asked]) -> list[Card]:
        context, value = self.context, self.opened[HOST]
        if self._commitment(HOST, value) != self._commitments[HOST]:
            raise context.fault(
                context.step, HOST, msg("opened another value than it committed to")
            )
        seed = self._seed_with(value)
        faces: list[Card] = []
        picks_made = 0
        for each in asked:
            if isinstance(each.question, Shuffle):
                faces += self._order(each.question, seed)
            elif isinstance(each.question, Pick):
                if each.answer != picks(each.question.bounds, seed, "pick", picks_made):
                    raise context.fault(
                        each.step, HOST, msg("made a pick that the seed did not make")
                    )
                picks_made += 1
        return faces
