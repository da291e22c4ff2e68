"""Replicas that pass each entry straight round: a log with no table, no clock and no messages."""

from functools import lru_cache
from unittest.mock import patch

from msgspec.structs import replace

from engine.match import Rules
from net.crypto.keys import Identity, digest, verify
from net.log.entries import HOST, Elected, EntryBody, Handover, Player
from net.log.keyring import Keyring
from net.replica.hosts import sign_vote
from net.replica.record import check_audits, run_record
from net.replica.replica import Replica
from net.replica.start import GENESIS

NAMES = ("ana", "ben", "cy", "dara", "eli", "flo")
TABLE = bytes(16)
_verify_once = lru_cache(16)(verify)


def verify_record(record):
    """What `ocho verify` does."""
    replica = run_record(record)
    check_audits(replica)
    return replica


class Circle:
    """The host has no seat. `guests` are by seat, and bots sit after them."""

    def __init__(
        self, seed=0, people=3, bots=0, sealed=False, game="ocho", rounds=1, format=3, **options
    ):
        self.identities = [Identity(digest("circle", name)) for name in NAMES[:people]]
        keyrings = [Keyring(each, TABLE, b"seat") for each in self.identities]
        players = [
            Player(name, keys.identity.public, keys.envelope_key.public, votes=True)
            for name, keys in zip(NAMES, keyrings, strict=False)
        ]
        players += [Player(f"bot {number}", level="easy") for number in range(bots)]
        keys = Keyring(Identity(b"host"), TABLE, b"dealer", host=True)
        start = Replica.begin(keys, Rules(game, options, rounds), sealed, players).start
        start = replace(
            start, nonce=seed.to_bytes(16), format=format, at=1000 * seed if format > 2 else None
        )
        first = keys.sign(EntryBody(HOST, True, GENESIS, start))
        self.host, self.watcher = Replica(first, keys), Replica(first)
        self.guests = [Replica(first, keys) for keys in keyrings]
        self.away = set()

    @property
    def everyone(self):
        return [self.host, *self.guests, self.watcher]

    def send(self, entry):
        for replica in self.everyone:
            # Each signature is still checked, but once for all of them.
            with patch("net.replica.start.verify", _verify_once):
                replica.append(entry)

    def write(self, action, seat=HOST):
        self.send(self.host.sign(seat, action))

    def choose(self, replica, seat):
        return replica.bots_move("normal")

    @property
    def events(self):
        return self.host.dealing.round.events if self.host.dealing else []

    def told(self, kind):
        """Whether the round has had such an event, and waits for a move."""
        return self.host.turn is not None and any(isinstance(each, kind) for each in self.events)

    def add(self, name):
        """A newcomer, who can be given a seat."""
        keys = Keyring(Identity(digest("circle", name)), TABLE, b"seat")
        self.guests.append(Replica.run(self.watcher.entries, keys))
        return Player(name, keys.identity.public, keys.envelope_key.public)

    def leave(self, seat):
        self.send(self.guests[seat].sign(seat, self.guests[seat].leaving()))
        if self.host.in_round and self.host.moves_itself(seat):
            self.hand_over(seat)
        self.away.add(seat)

    def hand_over(self, seat):
        leaver = self.guests[seat]
        self.send(leaver.sign(seat, Handover(leaver.dealing.dealer.hand_over(seat))))
        self.away.add(seat)

    def step(self):
        """Add the next entry."""
        host = self.host
        here = [guest for seat, guest in enumerate(self.guests) if seat not in self.away]
        for replica in (host, *here):
            if owed := replica.owed_action():
                return self.send(replica.sign(*owed))
        if not host.in_round:
            return self.write(host.deal(tuple(guest.me for guest in here)))
        if host.round_over:
            return self.write(host.closing())
        for seat in host.jumpers:
            jumper = next((guest for guest in here if guest.me == seat), host)
            if move := jumper.bots_jump("normal", seat):
                return self.send(jumper.sign(seat, jumper.play(move, seat=seat)))
        seat = host.turn
        mover = next((guest for guest in here if guest.me == seat), host)
        return self.send(mover.sign(seat, mover.play(self.choose(mover, seat))))

    def run(self, until):
        while not until():
            self.step()
        return self

    def play(self):
        return self.run(lambda: self.host.match.over)

    def moves(self, count):
        """Run until this many moves have been made, and the next is awaited."""
        made = lambda: sum(each.signed + each.played_for for each in self.host.stints)  # noqa: E731
        return self.run(lambda: made() >= count and self.host.turn is not None)

    def dealers_keys(self, seat):
        return Keyring(self.identities[seat], TABLE, b"%d" % len(self.host.entries), host=True)

    def rebuild_host(self, keyring):
        self.host = Replica.run(self.watcher.entries, keyring)

    def pass_to(self, seat):
        keys = self.dealers_keys(seat)
        self.send(self.host.hand_to(keys.identity.public, *self.guests[seat].consent(keys)))
        self.rebuild_host(keys)

    def election(self, candidate, voters, term=None):
        """The action, and the keyring that signs it."""
        keys, log = self.dealers_keys(candidate), self.watcher
        term, key = term or log.next_term(), keys.identity.public
        votes = [(s, sign_vote(self.identities[s], TABLE, term, key, log.head)) for s in voters]
        return Elected(term, key, keys.envelope_key.public, tuple(votes)), keys

    def elect(self, candidate, voters):
        action, keys = self.election(candidate, voters)
        self.rebuild_host(keys)
        self.write(action)
