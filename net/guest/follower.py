"""One match as a guest follows it: its replica, and the last view in which all was settled."""

from collections.abc import Sequence

from engine.messages import Text, msg
from engine.moves import Move
from engine.view import View
from net import limits
from net.errors import ProtocolError
from net.guest.match_scene import MatchScene, Work
from net.log.entries import HOST, Action, Cut, Deal, Handover
from net.log.faults import THE_HOST, Fault
from net.log.keyring import Keyring
from net.protocol.messages import Chair, Presence
from net.replica.replica import Replica
from net.replica.results import Stint
from net.store.matches import history_id


class Follower:
    def __init__(
        self, first_entry: bytes, keyring: Keyring, checkpoint: bytes | None = None
    ) -> None:
        self.replica = Replica(first_entry, keyring, checkpoint)
        self._keyring = keyring
        self._size = len(first_entry)
        self._view: View | None = None
        self._step = 0
        self._covered: frozenset[int] = frozenset()
        self._between_rounds = False
        self._saw_the_deal = False
        self._states: dict[bytes | None, Presence] = {}
        self._seating: tuple[object, tuple[Chair, ...]] = None, ()
        self._check_roster()

    def append(self, entry: bytes, live: bool) -> bool:
        """Run an entry. Returns whether it brought a new view or a result.

        An entry is `live` if this guest was connected when it was written.
        """
        replica = self.replica
        self._size += len(entry)
        if self._size > limits.LOG:
            raise ProtocolError(
                msg("Its log is larger than {size} MiB.", size=limits.LOG // limits.MIB)
            )
        if replica.skimming:
            replica.skim(entry)
            self._check_roster()  # A wrong checkpoint makes `skim` run the entries after all.
            return False
        results = len(replica.results)
        action = replica.append(entry).action
        if isinstance(action, Deal):
            self._check_roster()
            self._saw_the_deal = live
        if isinstance(action, Deal | Cut) and replica.in_round:
            self._view, self._between_rounds = None, False
        if self._saw_the_deal and self._left_out:
            self._accuse(msg("left you out of the shuffle, although you were here"))
        if len(replica.results) > results:
            self._between_rounds = True
            return True
        return self._update_view()

    def close_round(self) -> bool:
        """The host has gone: score the round that was over, if it stands without its secrets."""
        if not self.replica.stands:
            return False
        self.replica.close()
        self._between_rounds = True
        return True

    def note_attendance(self, chairs: Sequence[Chair]) -> None:
        """Take from a status only who is away. Who sits where comes from the log."""
        if self.replica.skimming:  # The log has ended short of the checkpoint.
            self.replica.stop_skimming()
            self._check_roster()
            self._update_view()
        self._states = {chair.identity: chair.state for chair in chairs}

    def _update_view(self) -> bool:
        dealing = self.replica.dealing
        if not dealing or not (dealing.wants_move or dealing.round.over):
            return False
        if self._view and len(self._view.events) == len(dealing.round.events):
            return False
        self._view = dealing.round.view(self.replica.me)
        self._step, self._covered = self.replica.step, dealing.covered
        return True

    def _check_roster(self) -> None:
        seat = self.replica.me
        own_key = self._keyring.envelope_key.public
        if seat is not None and self.replica.players[seat].envelope_key != own_key:
            self._accuse(msg("gave your seat an envelope key that is not yours"))

    def _accuse(self, reason: Text) -> None:
        raise Fault(len(self.replica.entries) - 1, HOST, THE_HOST, reason)

    @property
    def _left_out(self) -> bool:
        dealing, seat = self.replica.dealing, self.replica.me
        return bool(dealing and seat is not None and not dealing.dealer.has_part(seat))

    @property
    def my_move(self) -> bool:
        dealing, seat = self.replica.dealing, self.replica.me
        if dealing is None or seat is None:
            return False
        return dealing.wants_move and dealing.round.turn == seat and dealing.dealer.can_play(seat)

    @property
    def may_jump(self) -> bool:
        """This seat holds a card that it may play now, out of turn."""
        return self.replica.me in self.replica.jumpers and bool(self._view and self._view.legal())

    def sign(self, action: Action) -> bytes:
        assert self.replica.me is not None
        return self.replica.sign(self.replica.me, action)

    def sign_move(self, move: Move, automatic: bool = False, hinted: bool = False) -> bytes:
        """Raises `IllegalMove`."""
        return self.sign(self.replica.play(move, automatic, self.replica.me, hinted))

    def sign_bots_move(self, level: str) -> bytes:
        return self.sign_move(self.replica.bots_move(level), automatic=True)

    def hand_over(self) -> Handover | None:
        """What this seat owes the table if it leaves now. An early deal may be cut meanwhile."""
        dealing, seat = self.replica.dealing, self.replica.me
        envelope = dealing.dealer.hand_over(seat) if dealing and seat is not None else None
        return Handover(envelope) if envelope else None

    def _chairs(self) -> tuple[Chair, ...]:
        """Made again only when something in them has changed, as every message makes a scene."""
        stints = self.replica.stints
        made_from = self.replica.players, self._states, [stint.hints for stint in stints]
        if made_from != self._seating[0]:
            self._seating = made_from, tuple(map(self._chair, stints))
        return self._seating[1]

    def _chair(self, stint: Stint) -> Chair:
        player = stint.player
        chair = Chair(player.name, player.identity, player.level, browser=player.browser)
        chair.state, chair.hinted = self._states.get(player.identity, "here"), stint.hints > 0
        return chair

    def scene(self, halted: bool, pending: bool) -> MatchScene:
        replica, match = self.replica, self.replica.match
        dealing = replica.dealing if replica.in_round else None
        seat = replica.me
        work = None
        if dealing and dealing.wait and not dealing.wants_move:
            owing = tuple(party for party in dealing.owing if party != HOST)
            work = Work(owing, dealing.wait.progress)
        return MatchScene(
            id=history_id(replica),
            rules=match.rules,
            sealed=replica.start.sealed,
            chairs=self._chairs(),
            seat=seat,
            round=match.played + (not self._between_rounds),
            scores=tuple(match.scores),
            results=replica.results,
            voided=replica.voided,
            winners=match.leaders if match.over else (),
            view=self._view,
            step=self._step,
            covered=self._covered,
            work=work,
            between_rounds=self._between_rounds,
            my_move=self.my_move and not halted,
            may_jump=self.may_jump and not halted,
            pending=pending,
            sitting_out=bool(dealing and seat is not None and not dealing.dealer.can_play(seat)),
            left_out=replica.in_round and self._left_out,
            fault=replica.fault or "",
            flaw=replica.conduct.flaw,
            changes=replica.changes,
        )
