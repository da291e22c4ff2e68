"""A match, as any peer computes it from the log. An entry that breaks a rule is refused by all.

Each entry is signed over the hash of the entry that it answers. The host answers the last entry,
which fixes the order of all before it. A guest answers the *prompt*, the entry at which the table
began to wait for it, so several guests can answer at once, and nothing can be used twice.
"""

from collections.abc import Callable, Iterable, Sequence
from copy import copy
from random import Random
from typing import Self

from msgspec.structs import replace

from engine.awards import highlights
from engine.errors import BadRules
from engine.match import Match, Rules
from engine.messages import Phrase, msg
from engine.moves import Move
from net.crypto.keys import SIGNATURE_SIZE
from net.dealers.dealer import DealContext
from net.log import entries as e
from net.log.entries import (
    HOST,
    Action,
    ClubMark,
    EntryBody,
    Player,
    check_roster,
    fits_format,
    pack_body,
)
from net.log.faults import THE_HOST, Fault, InvalidDeal, Objection, Stale
from net.log.formats import whole_rules
from net.log.keyring import Keyring
from net.replica.checkpoint import COPIED, Checkpoint, read_checkpoint
from net.replica.conduct import Conduct, Unrated
from net.replica.dealing import Dealing
from net.replica.hosts import HostChange, Hosts
from net.replica.results import Result, Stint, Verdict, Voided
from net.replica.start import (
    head_after,
    match_id,
    now_in_log,
    read_entry,
    read_start,
    signed_by,
    write_start,
)
from net.replica.verdict import judge


class Replica:
    on_close: Callable[[Dealing, Match], None] | None = None
    """Called with each round that ends, before it is scored."""
    proven = False
    """See `DealContext.proven`."""

    def __init__(
        self, first_entry: bytes, keyring: Keyring | None = None, checkpoint: bytes | None = None
    ) -> None:
        """With a `checkpoint`, `skim` the entries for as long as the replica is `skimming`."""
        self.start = start = read_start(first_entry)
        self.id = self.head = match_id(first_entry)
        self.keyring = keyring
        self.rules = whole_rules(start.rules)
        self.players: tuple[Player, ...] = start.players
        self.match = Match(self.rules, len(self.players))
        self.hosts = Hosts(self.id, start.host, start.host_envelope_key)
        self.results: tuple[Result, ...] = ()
        self.voided: tuple[Voided, ...] = ()
        self.stints = [Stint(seat, player, 1) for seat, player in enumerate(self.players)]
        """By seat, the part that its present player has had."""
        self.past_stints: list[Stint] = []
        self.conduct = Conduct()
        self.logged = start.at / 1000 if start.at else None
        """Unix time by the host's word: of the end if the log has that, or else of the start."""
        self.dealing: Dealing | None = None
        """The deal under way, perhaps an early one."""
        self.rested_at = 0
        """The entry since which no round has been under way."""
        self.entries = [first_entry]
        self.checkpoint: bytes | None = None
        """Sums up the rounds before the latest, so that a sealed match resumes without proofs."""
        self._next_checkpoint: bytes | None = None
        self._skimming_to = read_checkpoint(checkpoint)

    @classmethod
    def begin(
        cls,
        keyring: Keyring,
        rules: Rules,
        sealed: bool,
        players: Sequence[Player],
        club: ClubMark | None = None,
    ) -> Self:
        """A new match, hosted with this keyring."""
        return cls(write_start(keyring, rules, sealed, players, club), keyring)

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
        """Entries are only being hashed up to a checkpoint, so the match is not yet known."""
        return self._skimming_to is not None and len(self.entries) < self._skimming_to.length

    def skim(self, entry: bytes) -> None:
        """Add an entry by its hash alone. If the log misses the checkpoint, all are run anyway."""
        assert self._skimming_to
        self.entries.append(entry)
        self.head = head_after(self.head, entry)
        if self.head == self._skimming_to.head:
            self._restore(self._skimming_to)
            self._skimming_to = None
            self.checkpoint = self._write_checkpoint()
        elif not self.skimming:
            self.stop_skimming()

    def stop_skimming(self) -> None:
        """The log has ended. If that is before the checkpoint, run it. Raises `Fault`."""
        if self._skimming_to:
            skimmed, self._skimming_to = self.entries[1:], None
            self.entries, self.head = self.entries[:1], self.id
            for entry in skimmed:
                self.append(entry)

    def _write_checkpoint(self) -> bytes:
        copied = {name: getattr(self, name) for name in COPIED}
        return Checkpoint(2, len(self.entries), self.head, self.match.first, **copied).encode()

    def _restore(self, checkpoint: Checkpoint) -> None:
        for name in COPIED:
            setattr(self, name, getattr(checkpoint, name))
        self.match.played, self.match.first = len(self.results), checkpoint.first
        if self.results:
            self.match.scores = list(self.results[-1].scores)

    # People

    @property
    def me(self) -> int | None:
        """The party whose keys this replica has."""
        if self.keyring is None:
            return None
        if self.keyring.host:
            return HOST if self.keyring.identity.public == self.host else None
        return self.seat_of(self.keyring.identity.public)

    def seat_of(self, identity: bytes) -> int | None:
        for seat, player in enumerate(self.players):
            if player.identity == identity:
                return seat
        return None

    @property
    def host(self) -> bytes:
        """The key that signs for the host now."""
        return self.hosts.key

    @property
    def term(self) -> int:
        return self.hosts.term

    def next_term(self, after: int = 0) -> int:
        """The first term above `after` that an election on this log can fill."""
        return self.hosts.next_term(after, sittings=len(self.past_stints))

    @property
    def changes(self) -> tuple[HostChange, ...]:
        return self.hosts.changes

    @property
    def can_change_host(self) -> bool:
        return self.start.format > 1

    @property
    def voters(self) -> tuple[int, ...]:
        barred = {None, self.host, *self.hosts.lost}
        return tuple(
            seat
            for seat, player in enumerate(self.players)
            if self.can_change_host
            and player.votes
            and not player.browser
            and player.identity not in barred
        )

    @property
    def voter_keys(self) -> tuple[bytes, ...]:
        return tuple(self.players[seat].identity or b"" for seat in self.voters)

    @property
    def final(self) -> bool:
        """The match is over for good, so its loser cannot elect a host on an earlier log.

        It is not so if the host finished without a voter, whose side may be playing on.
        """
        absent = self.conduct.absent - self.conduct.left
        return self.match.over and absent.isdisjoint(self.voter_keys)

    def overrules(self, fork: "Replica") -> bool:
        later = self.hosts.overrules(fork.term, fork.voter_keys, fork.hosts.winner)
        return later and not fork.final

    # Verdicts

    @property
    def verdict(self) -> Verdict:
        """The worst audit so far."""
        verdicts = {result.audit for result in self.results}
        worst_first: tuple[Verdict, ...] = ("failed", "unverified")
        return next((verdict for verdict in worst_first if verdict in verdicts), "ok")

    @property
    def fault(self) -> Phrase | None:
        """Why the round under way has failed already, if it has."""
        suspicions = self.dealing.context.suspicions if self.dealing else ()
        return suspicions[0].message if suspicions else None

    # What the table waits for

    @property
    def _round(self) -> Dealing | None:
        """The deal under way, unless it is an early one that waits for its `Cut`."""
        return self.dealing if self.dealing and self.dealing.begun else None

    @property
    def in_round(self) -> bool:
        return self._round is not None

    @property
    def round_over(self) -> bool:
        """The round's play has ended, but it is not yet closed and scored."""
        return self.dealing is not None and self.dealing.round.over

    @property
    def stands(self) -> bool:
        """The round is over, and keeps its score even if its host never closes it.

        At a host-dealt table only the host can check a move. Until it has opened its secret, the
        last moves may be a guest's own invention, so from format 3 such a round is void.
        """
        return self.round_over and (self.settled or self.start.sealed or self.start.format < 3)

    @property
    def _ending(self) -> Match | None:
        """The match as it will end, if its last round is over but not yet scored."""
        if self.dealing is None or not self.round_over:
            return None
        match = copy(self.match)
        match.scores = match.scores.copy()
        match.score(self.dealing.round)
        return match if match.over else None

    @property
    def settled(self) -> bool:
        """The round is over and its secrets are open, so only the `Close` is left."""
        return self.dealing is not None and self.dealing.wait is None

    @property
    def step(self) -> int:
        """The entry at which the table began to wait for what it waits for now."""
        return self._round.context.step if self._round else self.rested_at

    @property
    def prompt(self) -> bytes | None:
        """The hash that a guest's part or move must answer."""
        return self.dealing.context.prompt if self.dealing else None

    @property
    def turn(self) -> int | None:
        """The seat whose move is awaited."""
        return self.dealing.round.turn if self.dealing and self.dealing.wants_move else None

    @property
    def jumpers(self) -> tuple[int, ...]:
        """The seats that, for all that is public, may move out of turn now."""
        return self.dealing.jumpers if self.dealing else ()

    @property
    def drew(self) -> bool:
        return self.dealing is not None and self.dealing.round.drew

    @property
    def owing(self) -> list[int]:
        return self.dealing.owing if self.dealing else []

    @property
    def half_answered(self) -> bool:
        """Some parts have come, and are of no use to anyone without the rest."""
        return self.dealing is not None and self.dealing.half_answered

    @property
    def stuck(self) -> bool:
        """Whether the deal waits for this peer's seat, which nobody can play."""
        return self._round is not None and self._round.stuck

    @property
    def costly(self) -> bool:
        """Entries carry proofs, which take a while to check."""
        return self.start.sealed

    @property
    def quick(self) -> bool:
        """Whether a few small entries would now be checked and answered in a moment."""
        return not self.costly or (self.dealing is not None and self.dealing.in_play)

    # Who can play a seat

    def host_may_play(self, seat: int) -> bool:
        return self.dealing is None or self.dealing.dealer.host_may_play(seat)

    def moves_itself(self, seat: int) -> bool:
        """Only the person's own program can move for this seat, so a host must ask it to."""
        return not self.host_may_play(seat)

    def plays_for_round(self, seat: int) -> bool:
        """A bot has this seat until the next deal, even if its person is there."""
        dealing = self._round
        return bool(dealing and not dealing.dealer.shares_hands and self.host_may_play(seat))

    @property
    def irreplaceable(self) -> tuple[int, ...]:
        """The people without whom this deal cannot go on."""
        return tuple(filter(self.moves_itself, self._round.context.people if self._round else ()))

    # Actions

    def owed_action(self) -> tuple[int, Action] | None:
        """Something that this peer owes, can make, and needs no player to choose."""
        return self.dealing.owed_action() if self.dealing else None

    @property
    def has_proof_work(self) -> bool:
        """Whether a proof is to be made or checked. A host does that after sending its entries."""
        return self.dealing is not None and self.dealing.has_proof_work

    def do_proof_work(self) -> None:
        """Make or check one proof. Whatever is left is done when it is needed."""
        if self.dealing and (work := self.dealing.dealer.proof_work()):
            work()

    def bots_move(self, level: str) -> Move:
        """What a bot would do for the seat on turn, given only that seat's view."""
        assert self.dealing and self.keyring
        round_ = self.dealing.round
        chance = Random(self.keyring.chance_for(self.dealing.context.prompt))
        return self.rules.game.bots[level](round_.view(round_.turn), chance)

    def bots_jump(self, level: str, seat: int) -> Move | None:
        """What a bot would play out of turn for one of the `jumpers`, if anything."""
        assert self.dealing and self.keyring
        view = self.dealing.round.view(seat)
        chance = Random(self.keyring.chance_for(self.dealing.context.binding(seat)))
        move = self.rules.game.bots[level](view, chance) if view.legal() else None
        return move if move and move.cards else None

    def play(
        self, move: Move, automatic: bool = False, seat: int | None = None, hinted: bool = False
    ) -> e.Play:
        """The action for a move of a hand that this peer knows. Raises `IllegalMove`."""
        assert self.dealing
        round_, hinted = self.dealing.round, hinted and self.start.format > 1
        seat = round_.turn if seat is None else seat
        slots = round_.check(seat, move)
        proof = self.dealing.dealer.prove_play(seat, slots)
        return e.Play.of(move, slots, proof, automatic=automatic, hinted=hinted)

    @property
    def may_shuffle_early(self) -> bool:
        """Whether it is worth writing an early `Deal` now."""
        return self.costly and self.start.format > 1 and self.dealing is None

    def deal(self, people: tuple[int, ...]) -> e.Deal | e.Cut:
        """The action that begins the next round. An early deal is used if it has these people.

        Someone who left and came back has given their key to it away, so they get a new one.
        """
        early = self.dealing and self.dealing.context.people == people
        return e.Cut() if early and all(map(self.moves_itself, people)) else e.Deal(people)

    def closing(self) -> e.Close:
        """The action that ends a round that is over. Only the last one says when."""
        return e.Close(now_in_log() if self._ending and self.start.format > 1 else None)

    def leaving(self) -> e.Leave | None:
        """The action with which this peer's seat leaves on purpose, if the log can take one."""
        if self.me is None or self.match.over or self._ending or self.start.format < 3:
            return None
        return e.Leave(len(self.entries))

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
        return self.hosts.consent(keyring, self._consent_head)

    @property
    def _consent_head(self) -> bytes | None:
        return self.head if self.start.format >= 3 else None

    def hand_to(self, heir: bytes, envelope_key: bytes, consent: bytes) -> bytes:
        """The entry that passes the table on. Raises `Fault` unless the consent holds."""
        try:
            self._check_heir(e.PassHost(heir, envelope_key, consent, b""))
        except Objection as error:
            raise Fault.of(error, len(self.entries), HOST, THE_HOST) from None
        secrets = (
            self.dealing.transfer_host(envelope_key, self.hosts.moment) if self.dealing else b""
        )
        return self.sign(HOST, e.PassHost(heir, envelope_key, consent, secrets))

    def _answered_by(self, by_host: bool, action: Action) -> bytes:
        if isinstance(action, e.Leave):
            return self.id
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
        step, blamed, self._skimming_to = len(self.entries), sender, None
        prompt = self.dealing.context.step if self.dealing else self.rested_at
        try:
            body = read_entry(entry)
            self._check_signature(body, entry)
            if body.answers != self._answered_by(body.by_host, body.action):
                raise Stale(msg("sent an entry that belongs to another moment or another log"))
            if isinstance(body.action, e.Elected) and sender != HOST:
                raise Objection(msg("claimed a table whose host is here"))
            blamed = HOST if body.by_host else body.seat
            if not body.by_host and len(entry) > len(pack_body(body)) + SIGNATURE_SIZE:
                raise Objection(msg("padded an entry"))  # Everyone would have to keep it for good.
            if not fits_format(body.action, self.start.format):
                raise Objection(msg("sent an entry that the format of this match does not have"))
            head = head_after(self.head, entry)
            self._apply(body, step, head)
        except InvalidDeal as invalid:
            raise invalid.fault from None
        except (Objection, BadRules) as error:
            name = THE_HOST if blamed == HOST else self.players[blamed].name
            raise Fault.of(error, step, blamed, name) from None
        self.entries.append(entry)
        self.head = head
        self._note_author(body, prompt)
        if self.costly and self.dealing is None and self.verdict == "ok":
            self._next_checkpoint = self._write_checkpoint()
        elif self._next_checkpoint and self.in_round:  # Until then the last round is on show.
            self.checkpoint = self._next_checkpoint
        return body

    def _check_signature(self, body: EntryBody, entry: bytes) -> None:
        if body.seat >= len(self.players) or (body.seat == HOST and not body.by_host):
            raise Objection(msg("sent an entry for a seat that does not exist"))
        host = body.action.host if isinstance(body.action, e.Elected) else self.host
        author = host if body.by_host else self.players[body.seat].identity
        if not author or not signed_by(author, entry, self.start.table):
            name = THE_HOST if body.by_host else self.players[body.seat].name
            raise Objection(msg("sent an entry that {name} did not sign", name=name))

    # What each action does

    def _apply(self, body: EntryBody, step: int, head: bytes) -> None:
        dealing, action, in_round = self.dealing, body.action, self.in_round
        if self.match.over:
            raise Stale(msg("acted after the end of the match"))
        if isinstance(action, e.Leave):
            self._check_leave(body, action, step)
            return
        if not isinstance(action, e.HostAction):
            if dealing is None:
                raise Stale(msg("acted between rounds"))
            dealing.accept(body, step, head)
            return
        if body.seat != HOST:
            raise Objection(msg("did what only the host may do"))
        match action:
            case e.Sit() if not in_round:
                self._sit(action)
            case e.Deal() if not in_round:
                self._deal(action, step, head)
                return
            case e.Cut() if dealing and not in_round:
                dealing.cut(step, head)
                return
            case e.Void() if dealing and dealing.dealer.may_void():
                self._check_seats(action.late)
                self.voided += (Voided(self.match.played + 1, action.late),)
                if dealing.dealer.exposed:
                    self._blame(Unrated.VOID, (HOST, *action.late))
                else:
                    self._blame(None, action.late)
            case e.Close(at) if self.round_over:
                self.close()
                if at and self.match.over:
                    self.logged = at / 1000
            case e.PassHost():
                self._pass_host(action, step)
                return
            case e.Elected():
                self._elect(action, step)
            case _:
                raise Stale(msg("acted out of turn"))
        self.dealing, self.rested_at = None, step

    def _blame(self, flaw: Unrated | None, parties: Iterable[int]) -> None:
        """Note a flaw and whom it names. `HOST` is each host of this deal, as all had secrets."""
        keys: list[bytes | None] = []
        for party in parties:
            if party != HOST:
                keys.append(self.players[party].identity)
            else:
                keys += [self.host, *(self.dealing.past_hosts if self.dealing else ())]
        self.conduct.note(flaw, keys)

    def _check_leave(self, body: EntryBody, leave: e.Leave, step: int) -> None:
        if body.by_host:
            raise Objection(msg("said that a player had left, which only they can say"))
        identity = self.players[body.seat].identity or b""
        if not self.stints[body.seat].answered < leave.step <= step:
            raise Stale(msg("sent an entry that belongs to another moment or another log"))
        if identity in self.conduct.left:
            raise Stale(msg("left twice"))

    def _note_author(self, body: EntryBody, prompt: int) -> None:
        """Record what an accepted entry shows of who is present, and who played for whom."""
        if not body.by_host:
            stint, action = self.stints[body.seat], body.action
            identity = stint.player.identity
            assert identity
            # Once the match is decided, leaving costs nothing: a host could stall until one did.
            leaving = isinstance(action, e.Leave | e.Handover) and not self._ending
            self.conduct.note_signature(identity, leaving)
            stint.answered = max(
                stint.answered, action.step if isinstance(action, e.Leave) else prompt
            )
            if identity in self.hosts.lost:
                self.hosts.lost -= {identity}
        if isinstance(body.action, e.Play):
            stint = self.stints[body.seat]
            stint.played_for += body.by_host
            if body.by_host and stint.player.identity:
                self.conduct.absent.add(stint.player.identity)
            stint.signed += not body.by_host
            stint.hints += body.action.hinted and not body.by_host

    def _check_seats(self, seats: tuple[int, ...]) -> None:
        if list(seats) != [seat for seat in range(len(self.players)) if seat in seats]:
            raise Objection(msg("named seats that do not exist, or not in order"))

    def _sit(self, sit: e.Sit) -> None:
        self._check_seats((sit.seat,))
        players = (*self.players[: sit.seat], sit.player, *self.players[sit.seat + 1 :])
        check_roster(self.rules, players, self.start.sealed)
        old, new = self.players[sit.seat].identity, sit.player.identity
        if new and any(s.player.identity == new and s.seat != sit.seat for s in self.past_stints):
            if self.start.format > 2:
                raise Objection(msg("gave a second seat to someone who has had one"))
            self._blame(Unrated.TWO_SEATS, [HOST])
        if old not in (None, new, *self.conduct.left):
            self._blame(Unrated.LEFT_OUT, [HOST])
        self.players = players
        self.past_stints.append(self.stints[sit.seat])
        self.stints[sit.seat] = Stint(
            sit.seat, sit.player, self.match.played + 1, len(self.entries)
        )

    def _deal(self, deal: e.Deal, step: int, head: bytes) -> None:
        self._check_seats(deal.people)
        if any(self.players[seat].is_bot for seat in deal.people):
            raise Objection(msg("gave a bot a part in the shuffle"))
        if deal.early and not (self.costly and self.match.played):
            raise Objection(
                msg("shuffled early, which is only for the later rounds of a sealed match")
            )
        context = DealContext(
            format=self.start.format,
            rules=self.rules,
            host_envelope_key=self.hosts.envelope_key,
            players=self.players,
            people=deal.people,
            round=self.match.deal(),
            deal=head,
            prompt=head,
            step=step,
            keyring=self.keyring,
            me=self.me,
            proven=self.proven,
        )
        self.dealing = Dealing(context, self.start.sealed, deal.early)
        away = (each for seat, each in enumerate(self.players) if seat not in deal.people)
        left_out = {each.identity for each in away if each.identity} - self.conduct.left
        self.conduct.absent |= left_out
        self.dealing.left_out_by_host = bool(left_out)

    def close(self, host_lost: bool = False) -> None:
        """Audit and score the round that is over. If it `stands`, this needs no entry."""
        dealing = self.dealing
        assert dealing
        result = judge(dealing, self.match, host_lost)
        if dealing.left_out_by_host:
            self._blame(Unrated.LEFT_OUT, [HOST])
        if result.audit != "ok":
            self._blame(Unrated.WITHHELD if dealing.owing else Unrated.AUDIT, result.named)
        if self.on_close:
            self.on_close(dealing, self.match)
        self.match.score(dealing.round)
        held = tuple(map(len, dealing.round.hands))
        best = highlights(self.rules.game.awards, dealing.round)
        scores = tuple(self.match.scores)
        self.results += (replace(result, scores=scores, held=held, highlights=best),)
        for stint in self.stints:
            if stint.seat in result.left_out:
                stint.left_out += (self.match.played,)
        self.dealing = None

    # A change of host

    def _check_heir(self, action: e.PassHost) -> None:
        seat = self.seat_of(action.host)
        if seat is None or self.players[seat].browser or action.host == self.host:
            raise Objection(msg("passed the table to someone who cannot have it"))
        self.hosts.check_consent(action, self._consent_head)

    def _pass_host(self, action: e.PassHost, step: int) -> None:
        self._check_heir(action)
        if self.dealing:
            self.dealing.pass_to(action, self.hosts.moment)
            self.dealing.past_hosts.append(self.host)
        self.hosts.change(action, step, self.match.played + 1)

    def _elect(self, action: e.Elected, step: int) -> None:
        voters = dict(zip(self.voters, self.voter_keys, strict=True))
        if action.term != self.next_term(action.term - 1):
            raise Objection(msg("claimed a term that has passed, or is for other voters"))
        self.hosts.check_votes(action, voters, self.start.table, self.head)
        round_, seat = self.match.played + 1, self.seat_of(self.host)
        self._blame(Unrated.HOST_LOST, [HOST])
        if self.stands:
            self.close(host_lost=True)
        elif self.in_round:
            # A host that has lost and gone silent forfeits, unless it comes back.
            if (ending := self._ending) and seat not in ending.leaders:
                self.conduct.left.add(self.host)
            self.voided += (Voided(round_, () if seat is None else (seat,), host_lost=True),)
        self.hosts.change(action, step, round_, tuple(voters[seat] for seat in dict(action.votes)))
