"""Where a match stands, and what its host and guests may ask about that.

They never learn which dealer is at work, nor look inside the deal.
"""

import time
from copy import copy
from random import Random

from engine.match import Match
from engine.moves import Move
from net.log.entries import HOST, Action, Close, Cut, Deal, Play, Player, Start
from net.log.formats import whole_rules
from net.log.keyring import Keyring
from net.replica.dealing import Dealing
from net.replica.hosts import HostChange, Hosts
from net.replica.results import Result, Stint, Verdict, Voided


class MatchState:
    def __init__(self, start: Start, match_id: bytes, keyring: Keyring | None) -> None:
        self.start = start
        self.id = self.head = match_id
        self.keyring = keyring
        self.rules = whole_rules(start.rules)
        self.players: tuple[Player, ...] = start.players
        self.match = Match(self.rules, len(self.players))
        self.hosts = Hosts(match_id, start.host, start.host_envelope_key)
        self.results: tuple[Result, ...] = ()
        self.voided: tuple[Voided, ...] = ()
        self.stints = [Stint(seat, player, 1) for seat, player in enumerate(self.players)]
        """By seat, the part that its present player has had."""
        self.past_stints: list[Stint] = []
        self.signers: set[bytes | None] = set()
        """The people who signed an entry. A host can put any key into a roster."""
        self.finished: float | None = None
        """Unix time, by the host's word. Format 1 does not say."""
        self.dealing: Dealing | None = None
        """The deal under way, perhaps an early one."""
        self.rested_at = 0
        """The entry since which no round has been under way."""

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

    # Verdicts

    @property
    def verdict(self) -> Verdict:
        """The worst audit so far."""
        verdicts = {result.audit for result in self.results}
        worst_first: tuple[Verdict, ...] = ("failed", "unverified")
        return next((verdict for verdict in worst_first if verdict in verdicts), "ok")

    @property
    def suspects(self) -> frozenset[bytes]:
        """The identities that may have kept a round from its audit."""
        return frozenset(each for result in self.results for each in result.suspects)

    @property
    def fault(self) -> str:
        """Why the round under way has failed already, if it has."""
        suspicions = self.dealing.context.suspicions if self.dealing else ()
        return str(suspicions[0]) if suspicions else ""

    # What the table waits for

    @property
    def _round(self) -> Dealing | None:
        return self.dealing if self.dealing and self.dealing.begun else None

    @property
    def in_round(self) -> bool:
        return self._round is not None

    @property
    def round_over(self) -> bool:
        """Its play is, that is: it has yet to be closed."""
        return self.dealing is not None and self.dealing.round.over

    @property
    def settled(self) -> bool:
        """Its secrets are open too, and only the `Close` is left."""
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

    # Who can play a seat

    def host_may_play(self, seat: int) -> bool:
        return self.dealing is None or self.dealing.dealer.host_may_play(seat)

    def moves_itself(self, seat: int) -> bool:
        """Only the person's own program can move, so a host can but ask it to."""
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

    def duty(self) -> tuple[int, Action] | None:
        """Something that this peer owes, can make, and needs no player to choose."""
        return self.dealing.duty() if self.dealing else None

    @property
    def has_chore(self) -> bool:
        """Whether slow work waits, which a host should do once it has sent what it has."""
        return self.dealing is not None and self.dealing.has_chore

    def do_chore(self) -> None:
        """Do one piece of it. Whatever is left is done when it is needed."""
        if self.dealing and (chore := self.dealing.dealer.chore()):
            chore()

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
    ) -> Play:
        """The action for a move of a hand that this peer knows. Raises `IllegalMove`."""
        assert self.dealing
        round_, hinted = self.dealing.round, hinted and self.start.format > 1
        seat = round_.turn if seat is None else seat
        slots = round_.check(seat, move)
        proof = self.dealing.dealer.prove_play(seat, slots)
        return Play.of(move, slots, proof, automatic=automatic, hinted=hinted)

    @property
    def may_shuffle_early(self) -> bool:
        """Whether it is worth writing an early `Deal` now."""
        return self.costly and self.start.format > 1 and self.dealing is None

    def deal(self, people: tuple[int, ...]) -> Deal | Cut:
        """The action that begins the next round. An early deal is used if it has these people."""
        return Cut() if self.dealing and self.dealing.context.people == people else Deal(people)

    def closing(self) -> Close:
        """The action that ends a round that is over. Only the last one says when."""
        assert self.dealing
        match = copy(self.match)
        match.scores = match.scores.copy()
        match.score(self.dealing.round)
        return Close(int(time.time() * 1000) if match.over and self.start.format > 1 else None)
