"""The audit: with a round's secrets open, play it again face up and compare."""

from collections.abc import Iterator, Sequence

from msgspec import Struct

from engine.errors import IllegalMove
from engine.messages import msg
from engine.moves import Card, Move
from engine.questions import Holds, Show, Shuffle
from engine.round import Round
from net.dealers.dealer import Asked, DealContext, Dealer
from net.log.entries import HOST
from net.log.faults import Fault


class MadeMove(Struct, frozen=True):
    step: int
    seat: int
    move: Move
    slots: tuple[int, ...]


Transcript = Sequence[Asked | MadeMove]


def rerun(
    round_: Round, transcript: Transcript, faces: Sequence[Card | None]
) -> Iterator[Asked | MadeMove]:
    """Run a fresh round through a transcript, yielding each line just before it takes effect."""
    for line in transcript:
        yield line
        if isinstance(line, MadeMove):
            round_.make(line.move, line.slots, line.seat)
        elif isinstance(shuffle := line.question, Shuffle):
            round_.answer(faces[shuffle.first : shuffle.first + len(shuffle.cards)])
        else:
            round_.answer(line.answer)


def check_shown(
    context: DealContext, faces: Sequence[Card], shown_at: dict[int, int]
) -> Iterator[Fault]:
    """Compare the true faces with what this peer was shown. `shown_at` has each slot's step."""
    for slot, step in shown_at.items():
        if context.round.faces[slot] not in (None, faces[slot]):
            name = context.name(context.me or 0)
            reason = msg("showed {name} a card that is not the one dealt", name=name)
            fault = context.fault(step, HOST, reason)
            fault.private = True
            yield fault


def audit(fresh: Round, transcript: Transcript, dealer: Dealer, faces: Sequence[Card]) -> None:
    """Raise `Fault` unless every move and claim in the log fits the true faces."""
    context = dealer.context

    def answerable(step: int, seat: int) -> int:
        return HOST if step in context.hosts_steps else dealer.vouches_for(seat)

    for line in rerun(fresh, transcript, faces):
        if isinstance(line, MadeMove):
            if not _was_legal(fresh, line):
                name, move = context.name(line.seat), str(line.move)
                reason = msg("{name}'s hand did not allow the move '{move}'", name=name, move=move)
                raise context.fault(line.step, answerable(line.step, line.seat), reason)
        elif isinstance(question := line.question, Holds):
            if line.answer != fresh.truth(question):
                reason = msg("lied about what {name} held", name=context.name(question.seat))
                raise context.fault(line.step, answerable(line.step, question.seat), reason)
        elif isinstance(question, Show) and tuple(line.answer) != fresh.truth(question):
            raise context.fault(line.step, HOST, msg("turned up a card that is not the one dealt"))


def _was_legal(round_: Round, moved: MadeMove) -> bool:
    try:
        round_.check(moved.seat, moved.move)
    except IllegalMove:
        return False
    return tuple(round_.known(moved.slots)) == moved.move.cards
