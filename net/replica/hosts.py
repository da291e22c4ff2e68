"""Whose key signs for the host, and how that changes.

A host can pass the table on, if its heir consents. More than half of the voters can elect one of
their number in place of a host that is lost. Only an election raises the *term*, and only a higher
term can undo entries. If passing the table on raised it, a host could undo any entry by signing a
hand-over at an earlier step.

The voters change with each new host and each seat taken. If only some have seen such a change, the
old voters and the new can each have a majority, with nobody in common. So a term is a ballot and,
below that, a count of those changes: the two sides fill different terms, and one of them is higher.
If further changes bring them to one term, the winner with the higher key outranks the other.
"""

from collections.abc import Collection, Mapping

from msgspec import Struct

from engine.messages import msg
from net.crypto.keys import Identity, can_seal_to, digest, verify
from net.log.entries import Elected, PassHost
from net.log.faults import Objection
from net.log.keyring import Keyring

_BALLOT = 1024


def outranks(one: tuple[int, bytes], other: tuple[int, bytes]) -> bool:
    """Orders elections, each a term and its winner's key. A key that is not known breaks no tie."""
    return one > other if other[1] else one[0] > other[0]


class HostChange(Struct, frozen=True):
    step: int
    round: int
    old: bytes
    new: bytes
    elected: bool
    """The old host was lost. Otherwise it passed the table on."""
    voted: tuple[bytes, ...] = ()
    """The identities that elected the new one."""
    term: int = 0
    """The term from this change on."""


def sign_vote(voter: Identity, table: bytes, term: int, candidate: bytes, head: bytes) -> bytes:
    """A vote counts only in the entry that follows `head`."""
    return voter.sign("vote", table, term, candidate, head)


def vote_holds(
    voter: bytes, vote: bytes, table: bytes, term: int, candidate: bytes, head: bytes
) -> bool:
    return verify(voter, vote, "vote", table, term, candidate, head)


class Hosts(Struct):
    match: bytes
    key: bytes
    envelope_key: bytes
    term: int = 0
    changes: tuple[HostChange, ...] = ()
    lost: frozenset[bytes] = frozenset()
    """Hosts that were voted out, and have signed nothing since."""

    @property
    def moment(self) -> bytes:
        """Binds a consent and its secrets to one change of host in one match."""
        return digest("change of host", self.match, len(self.changes), self.key)

    def next_term(self, after: int, sittings: int) -> int:
        """The first term above `after`. `sittings` is how many times a seat has changed hands."""
        count = min(1 + sittings + len(self.changes), _BALLOT - 1)
        ballot = max((after - count) // _BALLOT + 1, self.term // _BALLOT + bool(self.term))
        return ballot * _BALLOT + count

    @property
    def winner(self) -> bytes:
        """The key that won the election of this term. Empty before any election."""
        return next((change.new for change in reversed(self.changes) if change.elected), b"")

    def overrules(self, term: int, voters: Collection[bytes], winner: bytes = b"") -> bool:
        """Whether this log replaces a fork of it that has this term, voters and winner.

        A host could seat its own keys in a forked past, so half of those voters must have voted.
        """
        later = (
            change for change in self.changes if outranks((change.term, change.new), (term, winner))
        )
        backers = {voter for change in later for voter in change.voted}.intersection(voters)
        return bool(backers) and 2 * len(backers) >= len(voters)

    def consent(self, heir: Keyring, head: bytes | None) -> tuple[bytes, bytes]:
        """The heir's envelope key, and a signature that counts only in the entry after `head`.

        Logs before format 3 give no head.
        """
        key = heir.envelope_key.public
        return key, heir.identity.sign("consent", *self._consented(key, head))

    def _consented(self, envelope_key: bytes, head: bytes | None) -> tuple[bytes, ...]:
        return (self.moment, envelope_key, head) if head else (self.moment, envelope_key)

    def check_consent(self, action: PassHost, head: bytes | None) -> None:
        signed = self._consented(action.envelope_key, head)
        if not verify(action.host, action.consent, "consent", *signed):
            raise Objection(msg("passed the table to someone who did not agree"))
        _check_envelope_key(action)

    def check_votes(
        self, action: Elected, voters: Mapping[int, bytes], table: bytes, head: bytes
    ) -> None:
        votes = dict(action.votes)
        if action.host not in voters.values():
            raise Objection(msg("took the table without being a voter"))
        for seat, vote in action.votes:
            if not vote_holds(voters.get(seat, b""), vote, table, action.term, action.host, head):
                raise Objection(msg("counted a vote that was not cast"))
        if 2 * len(votes) <= len(voters):
            raise Objection(msg("took the table without a majority"))
        _check_envelope_key(action)

    def change(
        self, action: PassHost | Elected, step: int, round_: int, voted: tuple[bytes, ...] = ()
    ) -> None:
        elected = isinstance(action, Elected)
        if isinstance(action, Elected):
            self.term, self.lost = action.term, self.lost | {self.key}
        self.changes += (
            HostChange(step, round_, self.key, action.host, elected, voted, self.term),
        )
        self.lost -= {action.host}
        self.key, self.envelope_key = action.host, action.envelope_key


def _check_envelope_key(action: PassHost | Elected) -> None:
    if not can_seal_to(action.envelope_key):
        raise Objection(msg("named an envelope key that cannot be used"))
