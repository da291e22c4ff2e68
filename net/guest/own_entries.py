"""A seat's own entries: its parts in a deal, and its player's moves.

A part is made only when this guest's own replica says that it is due, and whatever is signed is
on disk before it is sent.
"""

from collections.abc import Iterator

from engine.errors import IllegalMove, UnreadableMove
from engine.messages import msg
from engine.moves import Move
from net.errors import Code, Refused
from net.guest.follower import Follower
from net.guest.progress import Progress
from net.log.entries import Reveal
from net.protocol import messages as m


class OwnEntries:
    def __init__(self, progress: Progress) -> None:
        self.hinted = False
        """The player has had a hint since their last move."""
        self._progress = progress
        self._answered: bytes | None = None
        """The last prompt that was answered on this connection."""
        self._jump: tuple[int, bytes] | None = None
        """A move out of turn that is on its way, and how long the log was."""

    def send_again(self) -> None:
        """Let `due` answer the present prompt again, since the last answer may have been lost."""
        self._answered = None

    def due(self, follower: Follower, paused: bool) -> Iterator[m.FromGuest | Refused]:
        """What this seat owes the table now, if it has not sent that already."""
        replica, offered = follower.replica, self._progress.offered
        if self._jump and not offered:
            (length, entry), self._jump = self._jump, None
            if entry not in replica.entries[length:]:
                yield Refused(Code.STALE, msg("Too late: someone else moved first."))
        if replica.prompt in (None, self._answered) or (offered and paused):
            return
        if offered:
            yield self._submit(offered, durable=True)
        elif owed := replica.owed_action():
            _, action = owed
            yield self._submit(follower.sign(action), durable=isinstance(action, Reveal))
        elif replica.stuck:
            yield m.SitOut()
        else:
            return
        self._answered = replica.prompt

    def choose(
        self, follower: Follower, move: Move | str, step: int | None, halt: Refused | None
    ) -> None:
        """Sign the player's move, or raise `Refused`. `halt` is why no move can be sent now."""
        replica = follower.replica
        try:
            if isinstance(move, str):
                move = replica.rules.game.read_move(move)
            if replica.me is None:
                raise Refused(Code.WATCHING, msg("You are watching, and have no seat."))
            if step is not None and step != replica.step:
                raise Refused(
                    Code.STALE, msg("The table has moved on from step {step}.", step=step)
                )
            if halt:
                raise halt
            if not (follower.my_move or follower.may_jump) or self._progress.offered:
                raise Refused(Code.TURN, msg("It is not your turn."))
            entry = follower.sign_move(move, hinted=self.hinted)
        except IllegalMove as error:
            code = Code.UNREADABLE if isinstance(error, UnreadableMove) else Code.ILLEGAL
            raise Refused(code, error.message) from None
        self._progress.offer(entry)
        self._jump = None if follower.my_move else (len(replica.entries), entry)
        self.hinted = False

    def choose_for_player(self, follower: Follower, step: int, level: str) -> None:
        """The player's time is up, at a table where only this program can move for them."""
        if follower.my_move and step == follower.replica.step:
            if not self._progress.offered:
                self._progress.offer(follower.sign_bots_move(level))
            self.send_again()

    def crossed_a_pause(self, follower: Follower) -> Refused:
        """The host refused a move because of a pause. At a sealed table the move still stands.

        If the player could choose again, a host could learn a sealed hand by pausing at each move.
        """
        seat = follower.replica.me
        self.send_again()
        if seat is not None and follower.replica.moves_itself(seat):
            reason = msg(
                "The table was paused before your move reached it: it will be made when play"
                " goes on."
            )
            return Refused(Code.PAUSED, reason)
        self._progress.offer(None)
        self._jump = None
        return Refused(Code.PAUSED, msg("The table was paused before your move reached it."))

    def on_leaving(self, follower: Follower) -> Iterator[m.Submit]:
        """What this seat owes the table if it leaves on purpose."""
        for action in (follower.replica.leaving(), follower.hand_over()):
            if action:
                yield self._submit(follower.sign(action), durable=True)

    def _submit(self, entry: bytes, durable: bool) -> m.Submit:
        # What shows a card or opens a secret must not be signed anew, even after a power cut.
        self._progress.save(durable)
        return m.Submit(entry)
