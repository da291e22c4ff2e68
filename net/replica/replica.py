"""A match, as any peer computes it from the log. An entry that breaks a rule is refused by all.

Each entry is signed over the hash of the entry that it answers. The host answers the last entry,
which fixes the order of all before it. A guest answers the *prompt*, the entry at which the table
began to wait for it, so several guests can answer at once, and nothing can be used twice.
"""

from collections.abc import Sequence
from typing import Self

from engine.errors import BadRules
from engine.match import Rules
from net.crypto.keys import SIGNATURE_SIZE, verify
from net.log import entries as e
from net.log.entries import HOST, Action, EntryBody, Player, fits_format_1, pack_body
from net.log.faults import Fault, InvalidDeal, Objection, Stale
from net.log.keyring import Keyring
from net.replica.checkpoint import read_checkpoint, write_checkpoint
from net.replica.course import Course
from net.replica.start import head_after, match_id, read_entry, read_start, write_start


class Replica(Course):
    def __init__(
        self, first_entry: bytes, keyring: Keyring | None = None, checkpoint: bytes | None = None
    ) -> None:
        """With a `checkpoint`, `skim` the entries for as long as the replica is `skimming`."""
        super().__init__(read_start(first_entry), match_id(first_entry), keyring)
        self.entries = [first_entry]
        self.checkpoint: bytes | None = None
        """Sums up all before the latest round, where checking that again would be slow."""
        self._at_rest: bytes | None = None
        self._promised = read_checkpoint(checkpoint)

    @classmethod
    def begin(cls, keyring: Keyring, rules: Rules, sealed: bool, players: Sequence[Player]) -> Self:
        """A new match, hosted with this keyring."""
        return cls(write_start(keyring, rules, sealed, players), keyring)

    @classmethod
    def run(
        cls, log: Sequence[bytes], keyring: Keyring | None, checkpoint: bytes | None = None
    ) -> Self:
        """The match that a whole log makes. Raises `Fault`."""
        replica = cls(log[0], keyring, checkpoint)
        for entry in log[1:]:
            (replica.skim if replica.skimming else replica.append)(entry)
        replica.stop_skimming()
        return replica

    # Entries that this program has checked before

    @property
    def skimming(self) -> bool:
        """Until this is over, nothing that the replica says of the match can be relied on."""
        return self._promised is not None and len(self.entries) < self._promised.length

    def skim(self, entry: bytes) -> None:
        """Add an entry by its hash alone. If they turn out to be others, all are run after all."""
        assert self._promised
        self.entries.append(entry)
        self.head = head_after(self.head, entry)
        if self.head == self._promised.head:
            self._promised.restore(self)
            self._promised = None
            self.checkpoint = write_checkpoint(self, len(self.entries), self.head)
        elif not self.skimming:
            self.stop_skimming()

    def stop_skimming(self) -> None:
        """The log has ended. If that is before the checkpoint, run it. Raises `Fault`."""
        if self._promised:
            skimmed, self._promised = self.entries[1:], None
            self.entries, self.head = self.entries[:1], self.id
            for entry in skimmed:
                self.append(entry)

    # Writing

    def sign(self, seat: int, action: Action) -> bytes:
        """An entry for an action of this peer, to go on the log as it now stands."""
        assert self.keyring
        by_host = self.keyring.host
        if self.dealing and self.dealing.round.over and isinstance(action, e.Reveal):
            self.dealing.sent_secret = not by_host
        return self.keyring.sign(
            EntryBody(seat, by_host, self._answered_by(by_host, action), action)
        )

    def consent(self, keyring: Keyring) -> tuple[bytes, bytes]:
        """Agree to be the next host, with this host's keyring: its envelope key and a signature."""
        return self.hosts.consent(keyring)

    def hand_to(self, heir: bytes, envelope_key: bytes, consent: bytes) -> bytes:
        """The entry that passes the table on. Raises `Fault` unless the consent holds."""
        try:
            self._check_heir(e.PassHost(heir, envelope_key, consent, b""))
        except Objection as error:
            raise Fault(len(self.entries), HOST, "the host", str(error)) from None
        secrets = (
            self.dealing.transfer_host(envelope_key, self.hosts.moment) if self.dealing else b""
        )
        return self.sign(HOST, e.PassHost(heir, envelope_key, consent, secrets))

    def _answered_by(self, by_host: bool, action: Action) -> bytes:
        if by_host or self.dealing is None:
            return self.head
        context = self.dealing.context
        return context.deal if isinstance(action, e.Handover) else context.prompt

    # Running

    def append(self, entry: bytes, sender: int = HOST) -> EntryBody:
        """Add an entry, or raise `Fault` and change nothing.

        `sender` passed it on, and is to blame unless its author really signed it.
        """
        assert not self.skimming
        step, blamed, self._promised = len(self.entries), sender, None
        try:
            body = read_entry(entry)
            self._check_signature(body, entry)
            if body.answers != self._answered_by(body.by_host, body.action):
                raise Stale("sent an entry that belongs to another moment or another log")
            if isinstance(body.action, e.Elected) and sender != HOST:
                raise Objection("claimed a table whose host is here")
            blamed = HOST if body.by_host else body.seat
            if not body.by_host and len(entry) > len(pack_body(body)) + SIGNATURE_SIZE:
                raise Objection("padded an entry")  # Everyone would have to keep it for good.
            if self.start.format == 1 and not fits_format_1(body.action):
                raise Objection("sent an entry that the format of this match does not have")
            head = head_after(self.head, entry)
            self._apply(body, step, head)
        except InvalidDeal as invalid:
            raise invalid.fault from None
        except (Objection, BadRules) as error:
            name = "the host" if blamed == HOST else self.players[blamed].name
            raise Fault(step, blamed, name, str(error), isinstance(error, Stale)) from None
        self.entries.append(entry)
        self.head = head
        self._count(body)
        if self.costly and self.dealing is None:
            self._at_rest = write_checkpoint(self, len(self.entries), head)
        elif self._at_rest and self.in_round:  # Not before, as the last round is still on show.
            self.checkpoint = self._at_rest
        return body

    def _check_signature(self, body: EntryBody, entry: bytes) -> None:
        if body.seat >= len(self.players) or (body.seat == HOST and not body.by_host):
            raise Objection("sent an entry for a seat that does not exist")
        host = body.action.host if isinstance(body.action, e.Elected) else self.host
        author = host if body.by_host else self.players[body.seat].identity
        packed, signature = entry[:-SIGNATURE_SIZE], entry[-SIGNATURE_SIZE:]
        if not author or not verify(author, signature, "entry", self.start.table, packed):
            name = "the host" if body.by_host else self.players[body.seat].name
            raise Objection(f"sent an entry that {name} did not sign")
