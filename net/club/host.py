"""The host's side of a club: it admits members, and exchanges records with each of them."""

import secrets
from collections.abc import Hashable, Iterator
from contextlib import suppress
from typing import NamedTuple

from msgspec import Struct, field

from net import limits
from net.club.collection import Collection
from net.club.exchange import Exchange
from net.club.proof import Binding
from net.crypto.keys import seal
from net.log.entries import Player
from net.protocol import club as c
from net.protocol.messages import Person, Status
from net.store.clubs import Club
from net.store.database import Database, StorageError

_SENT_UNIT = 256 * limits.KIB


class ToGuest(NamedTuple):
    link: Hashable
    message: c.ClubFromHost


class _ClubPeer(Struct):
    player: Player
    binding: Binding
    applied: bool = False
    answered: bool = False
    """A guest applies once on a link, so it cannot keep asking the owner."""
    exchange: Exchange | None = None
    """Set once it has proved that it is a member."""
    applicants: c.Applicants = field(default_factory=lambda: c.Applicants((), None))
    progress: c.ClubProgress | None = None
    """These two are what was last sent, so that only changes are."""

    @property
    def identity(self) -> bytes:
        return self.binding.guest


class ClubHost:
    def __init__(self, club: Club, host: bytes, db: Database, status: Status, headless: bool):
        assert club.secret
        self._club, self._secret, self._host = club, club.secret, host
        self._db, self._status, self._headless = db, status, headless
        self._guests: dict[Hashable, _ClubPeer] = {}
        self._collection: Collection | None = None
        self._out: list[ToGuest] = []
        self._failed = False

    @property
    def stored(self) -> int:
        return self._collection.stored if self._collection else 0

    def arrive(self, link: Hashable, player: Player) -> list[ToGuest]:
        assert player.identity
        binding = Binding(self._host, player.identity, secrets.token_bytes(32))
        self._guests[link] = _ClubPeer(player, binding)
        self._out.append(ToGuest(link, c.ClubOffer(self._club.name, self._club.id, binding.nonce)))
        return self._settle()

    def depart(self, link: Hashable) -> list[ToGuest]:
        guest = self._guests.pop(link, None)
        return self._settle(refresh=bool(guest and guest.exchange))

    def see(self, status: Status) -> list[ToGuest]:
        """A match that has ended is news to the members who did not play in it."""
        ended, self._status = self._status.under_way and not status.under_way, status
        return self._settle(refresh=ended)

    def receive(self, link: Hashable, message: c.ClubFromGuest) -> list[ToGuest]:
        if guest := self._guests.get(link):
            try:
                self._handle(link, guest, message)
            except StorageError:
                self._fail()
        return self._settle()

    def close(self) -> None:
        if self._collection:
            with suppress(StorageError):
                self._collection.store()

    def _handle(self, link: Hashable, guest: _ClubPeer, message: c.ClubFromGuest) -> None:
        match message:
            case c.JoinClub():
                guest.applied = not (guest.answered or guest.exchange or guest.player.browser)
            case c.Admit(identity, admitted):
                if guest.identity == self._decider:
                    for other, applicant in self._applicants():
                        if applicant.identity == identity:
                            self._answer(other, applicant, admitted)
            case c.ClubProof(nonce, proof):
                if not guest.exchange and guest.binding.holds(self._secret, "guest", nonce, proof):
                    self._out.append(
                        ToGuest(link, guest.binding.prove(self._secret, "host", nonce))
                    )
                    self._collection = self._collection or Collection(self._db, self._club.id)
                    self._collection.refresh()
                    guest.exchange, guest.applied = Exchange(self._collection), False
            case _ if guest.exchange and not self._failed:
                self._out += (ToGuest(link, each) for each in guest.exchange.receive(message))

    def _fail(self) -> None:
        """Records can be fetched again at another table, so the exchange simply ends."""
        if not self._failed:
            self._failed = True
            self._tell_own_seat(c.ClubProblem("storage"))

    # Admission

    @property
    def _decider(self) -> bytes | None:
        """Whoever runs the lobby. At a table with a host's seat, that must be a member."""
        owner = self._status.owner
        members = {guest.identity for guest in self._guests.values() if guest.exchange}
        return owner if self._headless or owner in members else self._host

    def _applicants(self) -> list[tuple[Hashable, _ClubPeer]]:
        return [(link, guest) for link, guest in self._guests.items() if guest.applied]

    def _answer(self, link: Hashable, guest: _ClubPeer, admitted: bool) -> None:
        guest.applied, guest.answered = False, True
        key, info = guest.player.envelope_key, guest.binding.envelope_info
        envelope = seal(self._secret, key, info) if admitted and key else None
        self._out.append(ToGuest(link, c.ClubSecret(envelope)))

    def _admit_unasked(self) -> None:
        """With nobody else to decide, a seat is enough."""
        seated = {chair.identity for chair in self._status.seats}
        for link, guest in self._applicants():
            if guest.identity in seated and self._decider in (None, guest.identity):
                self._answer(link, guest, admitted=True)

    # After every change

    def _settle(self, refresh: bool = False) -> list[ToGuest]:
        self._admit_unasked()
        if self._collection and not self._failed:
            try:
                if refresh:
                    self._collection.refresh()
            except StorageError:
                self._fail()
            for problem in self._collection.take_problems():
                self._tell_own_seat(problem)
        for link, guest in self._guests.items():
            if guest.exchange and not self._failed:
                self._out += (ToGuest(link, each) for each in guest.exchange.announce())
        self._out += self._news()
        out, self._out = self._out, []
        return out

    def _tell_own_seat(self, problem: c.ClubProblem) -> None:
        """A headless table has no seat, so its problem has no link and goes to the log."""
        own = (link for link, guest in self._guests.items() if guest.identity == self._host)
        self._out.append(ToGuest(next(own, None), problem))

    def _news(self) -> Iterator[ToGuest]:
        people = tuple(Person(each.player.name, each.identity) for _, each in self._applicants())
        applicants = c.Applicants(people, self._decider if people else None)
        exchanges = [g.exchange for g in self._guests.values() if g.exchange and not self._failed]
        fetching = any(each.fetching for each in exchanges)
        remaining = max((each.remaining for each in exchanges), default=0)
        wanted = self.stored + remaining + (self._collection.batched if self._collection else 0)
        sent = sum(each.sent for each in exchanges) // _SENT_UNIT
        for link, guest in self._guests.items():
            if guest.applicants != applicants:
                guest.applicants = applicants
                yield ToGuest(link, applicants)
            if guest.exchange or guest.identity == self._host:
                own = [each for each in exchanges if guest.exchange in (None, each)]
                busy = fetching or not all(each.settled for each in own)
                progress = c.ClubProgress(self.stored, wanted, sent, busy)
                if guest.progress != progress:
                    guest.progress = progress
                    yield ToGuest(link, progress)
