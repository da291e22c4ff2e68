"""What a dealer is: the answers to the rules' questions, and the carrying of faces to seats.

A dealer is written as generators that yield a `Wait`: who owes what, how anyone checks it, and how
an honest party makes it. Every peer runs the same dealer over the same log; they differ only in
which secrets they hold. A *party* is a seat, or `HOST`.
"""

from abc import ABC, abstractmethod
from collections.abc import Callable, Collection, Generator, Mapping, Sequence
from typing import Any, TypeAlias, TypeVar

from msgspec import Struct, field

from engine.match import Rules
from engine.messages import Text, msg
from engine.moves import Card
from engine.questions import Holds, Pick, Question, Show, Shuffle, Transfer
from engine.round import Round
from net.crypto.keys import digest
from net.log.entries import HOST, Action, Answer, Play, Player
from net.log.faults import THE_HOST, Fault, Objection
from net.log.keyring import Keyring

T = TypeVar("T")


class Wait(Struct, frozen=True):
    parties: Collection[int]
    kind: type[Action]
    check: Callable[[int, Any], Any]
    """Raises `Objection`, or returns the value that the party's action stands for."""
    make: Callable[[int], Action] | None = None
    """Called only for a party whose secret is held. None where a player must choose."""
    progress: float | None = None
    one_by_one: bool = False
    """Each part is slow to check, so the host passes it on without waiting for the rest."""


Waits: TypeAlias = Generator[Wait, dict[int, Any], T]
"""Yields waits, and is sent each party's value once all have answered."""


class DealContext(Struct):
    """One deal, as one peer takes part in it."""

    format: int
    rules: Rules
    host_envelope_key: bytes
    players: Sequence[Player]
    people: tuple[int, ...]
    """The seats that take part in the shuffle."""
    round: Round
    deal: bytes
    """The hash of the entry that began this deal, and so of the table, the rules and the round."""
    prompt: bytes
    """The hash of the entry that is now to be answered."""
    step: int
    keyring: Keyring | None
    me: int | None
    """This peer's seat, or `HOST`; None for a watcher."""
    proven: bool = False
    """This machine has found before that the proofs of this deal's shuffles and shares hold."""
    suspicions: list[Fault] = field(default_factory=list)
    """Faults that cannot be refused, as perhaps only this peer sees them. They fail its audit."""
    hosts_steps: set[int] = field(default_factory=set)
    """The parts and moves that the host signed, perhaps for someone who had left."""

    def binding(self, party: int, *more: int) -> bytes:
        """Binds a proof or an envelope to the table, the round, the step and the party."""
        return digest("context", self.prompt, party, *more)

    def name(self, party: int) -> Text:
        return THE_HOST if party == HOST else self.players[party].name

    def suspect(self, step: int, party: int, reason: Text) -> None:
        self.suspicions.append(self.fault(step, party, reason))

    def fault(self, step: int, party: int, reason: Text) -> Fault:
        return Fault(step, party, self.name(party), reason)


class Asked(Struct, frozen=True):
    """A question of the rules, and the answer that the round went on with."""

    step: int
    question: Question
    answer: Any


class Dealer(ABC):
    costly = False
    """Whether its entries carry proofs, which are slow to check."""
    shares_hands = True
    """Whether the host and a seat's person can both play that seat's hand."""

    def __init__(self, context: DealContext) -> None:
        self.context = context
        self.round = context.round
        self.held: dict[int, bytes] = {}
        """The secrets that this peer holds, by party."""
        self.opened: dict[int, bytes] = {}
        """The secrets that have been published since the round ended."""
        self.exposed = False
        """Parts are due that could show someone a card, whether or not they reach the log."""

    @abstractmethod
    def begin(self) -> Waits[None]:
        """Agree on what chance will come from."""

    def answer(self, question: Question) -> Waits[Any]:
        match question:
            case Shuffle():
                return self._shuffle(question)
            case Pick():
                return self._pick(question)
            case Show():
                return self._show(question)
            case Holds():
                return self._holds(question)
            case Transfer():
                return self._transfer(question)

    @abstractmethod
    def _shuffle(self, question: Shuffle) -> Waits[Sequence[Card | None]]: ...

    @abstractmethod
    def _pick(self, question: Pick) -> Waits[Sequence[int]]: ...

    @abstractmethod
    def _show(self, question: Show) -> Waits[Sequence[Card]]: ...

    def _holds(self, question: Holds) -> Waits[bool]:
        """A claim by whoever can read the hand, which the audit checks."""

        def check(_party: int, action: Answer) -> bool:
            if not isinstance(action.value, bool):
                raise Objection(msg("answered neither yes nor no"))
            return action.value

        def make(_party: int) -> Answer:
            return Answer(bool(self.round.truth(question)))

        party = self.vouches_for(question.seat)
        claims = yield Wait([party], Answer, check, make)
        return bool(claims[party])

    def _transfer(self, question: Transfer) -> Waits[None]:
        """Give the takers what they need to play these hands. `deliver` shows them the faces."""
        yield from ()

    def proof_work(self) -> Callable[[], object] | None:
        """A call that makes or checks the next proof, if one is outstanding."""
        return None

    @property
    def culprit(self) -> int | None:
        """A party whose false part is in the log, so that this deal can only be given up."""
        return None

    @abstractmethod
    def deliver(self, due: Mapping[int, Sequence[int]]) -> Waits[None]:
        """Let each seat learn the faces of the slots that it has just become entitled to see."""

    @abstractmethod
    def vouches_for(self, seat: int) -> int:
        """The party that answers for what is said of a seat's hand."""

    @abstractmethod
    def host_may_play(self, seat: int) -> bool: ...

    def has_part(self, seat: int) -> bool:
        """Whether a secret of this peer, whose seat it is, goes into this deal."""
        return seat in self.held

    def can_play(self, seat: int) -> bool:
        """Whether this peer, whose seat it is, can play it in this deal."""
        return True

    @abstractmethod
    def may_void(self) -> bool: ...

    def prove_play(self, seat: int, slots: Sequence[int]) -> bytes:
        return b""

    @abstractmethod
    def check_play(self, seat: int, play: Play, step: int) -> None:
        """Check that the slots played have the faces named, as far as this peer can now."""

    @abstractmethod
    def open(self) -> Waits[None]:
        """After the round, publish its secrets."""

    @abstractmethod
    def unmask(self, asked: Sequence[Asked]) -> list[Card]:
        """With each secret opened or held, the face of every slot. `Fault` if it was unfair."""

    def hand_over(self, seat: int) -> bytes | None:
        """What the host needs in order to finish the round for a seat, if it needs anything."""
        return None

    def take_over(self, seat: int, envelope: bytes) -> None:
        raise Objection(msg("handed over a key that this table does not use"))

    @abstractmethod
    def inherit(self, secrets: dict[int, bytes]) -> None:
        """As the new host, take what the old one held. Raises `Objection` if that is false."""
