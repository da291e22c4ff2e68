"""A guest's side of a club: it joins if its player agrees, and exchanges records with the host.

It believes nothing that the host says of a club until the host has proved that it holds the secret.
"""

import secrets
from contextlib import suppress

from engine.messages import Text, msg
from net import limits
from net.club.collection import Collection
from net.club.exchange import Exchange
from net.club.proof import Binding
from net.club.scene import ClubScene, Membership
from net.crypto.keys import EnvelopeKey, Identity
from net.errors import Code, Refused
from net.protocol import club as c
from net.store.clubs import Club, club_with_id, join_club, key_of, stay_out
from net.store.database import Database, StorageError

ClubOutput = c.ClubFromGuest | ClubScene | Refused

_IDLE = c.ClubProgress(0, 0, 0, busy=False)


def explain(problem: c.ClubProblem) -> Text:
    match problem.kind:
        case "bad-record":
            return msg(
                "A member sent a record of match {id} that is damaged or not the club's. It was"
                " not kept.",
                id=problem.match,
            )
        case "two-endings":
            return msg(
                "A member has another ending of match {id}. The one here stays.", id=problem.match
            )
        case "too-large":
            return msg(
                "The record of match {id} is over {most} MiB, so it was not fetched.",
                id=problem.match,
                most=limits.RECORD // limits.MIB,
            )
        case "club-full":
            return msg(
                "The club has reached its limit of {matches} matches or {size} MiB, so no more are"
                " fetched. Delete some, or found a new club.",
                matches=limits.CLUB_MATCHES,
                size=limits.CLUB_SIZE // limits.MIB,
            )
        case "storage":
            return msg("The club's matches cannot be stored just now. They will come next time.")


class ClubGuest:
    def __init__(self, identity: Identity, table: bytes, db: Database, visitor: bool) -> None:
        """A `visitor` has its files on the host's machine, and so takes no part."""
        self.proven: bytes | None = None
        """The id of the table's club, once this guest and a host have both proved to be in it."""
        self._identity, self._table, self._db, self._visitor = identity, table, db, visitor
        self._agreed = False
        """The player has agreed to join this table's club, when or wherever it is next offered."""
        self._collection: Collection | None = None
        self._club: Club | None = None
        self._membership = Membership.UNKNOWN
        self._out: list[ClubOutput] = []
        self._shown: ClubScene | None = None
        self._reset(b"")

    def _reset(self, host: bytes) -> None:
        self._host = host
        self._binding: Binding | None = None
        self._nonce: bytes | None = None
        """Set while the host's proof is awaited."""
        self._exchange: Exchange | None = None
        self._applicants, self._hosts_progress = c.Applicants((), None), _IDLE

    @property
    def _hosting(self) -> bool:
        return self._host == self._identity.public

    def connected(self, host: bytes) -> list[ClubOutput]:
        self.close()
        self._reset(host)
        return self._flush()

    def close(self) -> None:
        if self._collection:
            with suppress(StorageError):
                self._collection.store()

    def answer(self, join: bool) -> list[ClubOutput]:
        """The player's answer. A yes may come before the offer does."""
        self._agreed = join
        if self._club and self._membership in (Membership.INVITED, Membership.OUTSIDE):
            if join:
                self._apply()
            else:
                self._membership = Membership.OUTSIDE
                with suppress(StorageError):  # They will only be asked again.
                    stay_out(self._db, self._club)
        return self._flush()

    def receive(self, message: c.ClubFromHost) -> list[ClubOutput]:
        try:
            self._handle(message)
        except StorageError:
            self._exchange, self._nonce, self._hosts_progress = None, None, _IDLE
            if self._membership is not Membership.MEMBER:
                self._membership = Membership.OUTSIDE
            self._warn(explain(c.ClubProblem("storage")))
        return self._flush()

    def _handle(self, message: c.ClubFromHost) -> None:
        if isinstance(message, c.ClubOffer):
            if self._binding is None:
                self._take_offer(message)
            return
        match message:
            case c.Applicants():
                self._applicants = message
                waiting = any(each.identity == self._identity.public for each in message.people)
                if waiting and self._membership is Membership.UNKNOWN:
                    self._membership = Membership.APPLIED
            case c.ClubSecret(envelope):
                applying = self._membership in (Membership.UNKNOWN, Membership.APPLIED)
                if self._binding and self._agreed and applying:
                    self._take_secret(envelope)
            case c.ClubProof():
                self._take_proof(message.proof)
            case c.ClubProgress():
                if self._hosting or self._exchange:
                    self._hosts_progress = message
            case c.ClubProblem():
                if self._hosting:
                    self._warn(explain(message))
            case _ if self._exchange:
                self._out += self._exchange.receive(message)

    def _take_offer(self, offer: c.ClubOffer) -> None:
        self._binding = Binding(self._host, self._identity.public, offer.nonce)
        if self._club and self._club.id != offer.id:  # The player agreed to join another.
            self._agreed, self._collection, self.proven = False, None, None
        self._club = Club(offer.id, offer.name)
        self._club = (known := club_with_id(self._db, offer.id)) or self._club
        if self._visitor:
            self._membership = Membership.EXCLUDED
        elif self._hosting:  # The table exchanges for this machine.
            self._membership, self.proven = Membership.MEMBER, offer.id
        elif self._club.secret:
            self._prove()
        elif self._agreed:
            self._apply()
        else:
            self._membership = Membership.OUTSIDE if known else Membership.INVITED

    def _apply(self) -> None:
        self._membership = Membership.UNKNOWN
        self._out.append(c.JoinClub())

    def _take_secret(self, envelope: bytes | None) -> None:
        assert self._club and self._binding
        key, name = EnvelopeKey(self._identity, self._table), self._club.name
        secret = envelope and key.open(envelope, self._binding.envelope_info)
        self._agreed, self._membership = False, Membership.EXCLUDED
        if envelope is None:
            self._warn(
                msg("You were not admitted to the club {club}. You can still play.", club=name)
            )
        elif not (secret and len(secret) == 32 and key_of(secret).public == self._club.id):
            self._distrust()
        else:
            try:
                self._club = join_club(self._db, name, secret)
            except Refused as refused:
                self._out.append(refused)
            else:
                self._prove()

    def _prove(self) -> None:
        assert self._club and self._club.secret and self._binding
        self._membership, self._nonce = Membership.MEMBER, secrets.token_bytes(32)
        self._out.append(self._binding.prove(self._club.secret, "guest", self._nonce))

    def _take_proof(self, proof: bytes) -> None:
        nonce, self._nonce, club = self._nonce, None, self._club
        if not (nonce and club and club.secret and self._binding):
            return
        if not self._binding.holds(club.secret, "host", nonce, proof):
            self._distrust()
            return
        self._collection = self._collection or Collection(self._db, club.id)
        self._collection.refresh()
        self.proven, self._exchange = club.id, Exchange(self._collection)
        self._hosts_progress = c.ClubProgress(0, 0, 0, busy=True)

    def _distrust(self) -> None:
        assert self._club
        self._membership = Membership.EXCLUDED
        self._warn(
            msg(
                "The host is not a member of the club {club}, so nothing is shared with it.",
                club=self._club.name,
            )
        )

    def _warn(self, text: Text) -> None:
        self._out.append(Refused(Code.CLUB, text))

    def _flush(self) -> list[ClubOutput]:
        if self._exchange:
            self._out += self._exchange.announce()
        for problem in self._collection.take_problems() if self._collection else ():
            self._warn(explain(problem))
        if self._club and (scene := self._scene(self._club)) != self._shown:
            self._shown = scene
            self._out.append(scene)
        out, self._out = self._out, []
        return out

    def _scene(self, club: Club) -> ClubScene:
        hosts, exchange, ours = self._hosts_progress, self._exchange, self._collection
        fetched = ours.stored if ours else 0
        wanted = fetched + (exchange.remaining + ours.batched if exchange and ours else 0)
        if self._hosting:
            fetched, wanted = fetched + hosts.fetched, fetched + hosts.wanted
        deciding = self._applicants.decider == self._identity.public
        waiting = self._binding and (self._nonce or self._membership is Membership.UNKNOWN)
        return ClubScene(
            name=club.name,
            membership=self._membership,
            applicants=self._applicants.people if deciding else (),
            fetched=fetched,
            wanted=wanted,
            busy=bool(waiting or hosts.busy or (exchange and not exchange.settled)),
            activity=hosts.fetched + hosts.sent,
        )
