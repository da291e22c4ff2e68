"""A finished match as scenes to step through, from any seat or with all hands open."""

from bisect import bisect_right
from collections.abc import Iterator
from functools import cached_property
from typing import Any

from msgspec import Struct
from msgspec.structs import replace

from engine.awards import Highlight
from engine.events import Event
from engine.match import Match
from engine.moves import Move
from engine.position import write_position
from engine.round import Round
from engine.view import View
from net.guest.match_scene import MatchScene
from net.protocol.messages import Chair
from net.replica.audit import MadeMove, rerun
from net.replica.dealing import Dealing
from net.replica.record import run_record
from net.store.matches import history_id
from net.store.records import is_proven


class Decision(Struct, frozen=True):
    """One move, and all that its seat knew just before."""

    round: int
    frame: int
    view: View
    move: Move
    position: dict[str, Any]
    """The true position."""
    covered: bool
    """A program moved for the person."""


class Moment(Struct, frozen=True):
    """A highlight, and the first frame that shows it."""

    frame: int
    round: int
    highlight: Highlight


class _RoundFrames(Struct, frozen=True):
    """What the frames of one round share."""

    number: int
    events: list[Event]
    chairs: tuple[Chair, ...]
    covered: frozenset[int]


class _Frame(Struct, frozen=True):
    round: _RoundFrames
    step: int
    views: tuple[View, ...]
    """By seat, without their events: a copy in each would make a round's cost quadratic."""
    told: int
    """How many events there have been."""
    moved: MadeMove | None
    """The move that comes next; None at the end of the round."""
    position: dict[str, Any] | None

    def view(self, seat: int) -> View:
        return replace(self.views[seat], events=self.round.events[: self.told])


class Replay:
    """Frames are numbered from 0: one before each move, and one at the end of each round."""

    def __init__(self, record: bytes, proven: bool = False) -> None:
        """Raises `OchoError` if the record does not hold."""
        self._frames: list[_Frame] = []
        self.round_starts: list[int] = []
        """The first frame of each round."""
        self._replica = run_record(record, self._add_round, proven)
        self.rules = self._replica.rules
        self.players = self._replica.players
        """As they sat at the end."""
        self.seats = len(self.players)

    def __len__(self) -> int:
        return len(self._frames)

    def _add_round(self, dealing: Dealing, match: Match) -> None:
        # Where a round's secrets never came, the cards that were played are all that is known.
        faces = dealing.round.faces.copy()
        face_up = all(faces)
        for line in dealing.transcript:
            if isinstance(line, MadeMove):
                for slot, card in zip(line.slots, line.move.cards, strict=True):
                    faces[slot] = card

        round_ = match.deal()
        chairs = tuple(Chair(p.name, p.identity, p.level) for p in dealing.context.players)
        shared = _RoundFrames(match.played + 1, round_.events, chairs, dealing.covered)

        def add_frame(step: int, moved: MadeMove | None) -> None:
            position = write_position(match.rules.game, round_) if face_up and moved else None
            frame = _Frame(shared, step, _bare_views(round_), len(round_.events), moved, position)
            self._frames.append(frame)

        self.round_starts.append(len(self._frames))
        for line in rerun(round_, dealing.transcript, faces):
            if isinstance(line, MadeMove):
                add_frame(line.step, line)
        add_frame(dealing.context.step, None)

    @cached_property
    def moments(self) -> list[Moment]:
        """In order. Two may share a frame."""
        ends, moments = (*self.round_starts[1:], len(self)), []
        rounds = zip(self._replica.results, self.round_starts, ends, strict=True)
        for number, (result, start, end) in enumerate(rounds, 1):
            for each in result.highlights:
                frame = bisect_right(self._frames, each.event, start, end - 1, key=lambda f: f.told)
                moments.append(Moment(frame, number, each))
        return moments

    def decisions(self, seat: int) -> Iterator[Decision]:
        """Each move of a seat, in the rounds of which the record shows every face."""
        for index, frame in enumerate(self._frames):
            if frame.moved and frame.moved.seat == seat and frame.position:
                events = range(frame.told, self._frames[index + 1].told)
                covered = not frame.round.covered.isdisjoint(events)
                view, move = frame.view(seat), frame.moved.move
                yield Decision(frame.round.number, index, view, move, frame.position, covered)

    def scene(self, index: int, seat: int, open_hands: bool = False) -> MatchScene:
        frame, replica = self._frames[index], self._replica
        view, number, last = frame.view(seat), frame.round.number, frame.moved is None
        if open_hands:
            view.seen = {other: v.hand for other, v in enumerate(frame.views) if other != seat}
        results = replica.results[: number - (not last)]
        return MatchScene(
            id=history_id(replica),
            rules=self.rules,
            sealed=replica.start.sealed,
            chairs=frame.round.chairs,
            seat=seat,
            round=number,
            scores=results[-1].scores if results else (0,) * self.seats,
            results=results,
            voided=tuple(each for each in replica.voided if each.round <= number),
            winners=replica.match.leaders if index == len(self) - 1 else (),
            view=view,
            step=frame.step,
            covered=frame.round.covered,
            between_rounds=last,
            changes=tuple(each for each in replica.changes if each.step <= frame.step),
        )


def load_replay(record: bytes) -> Replay:
    """A match that this machine has checked before opens sooner. Raises `OchoError`."""
    return Replay(record, is_proven(record))


def _bare_views(round_: Round) -> tuple[View, ...]:
    events, round_.events = round_.events, []
    views = tuple(round_.view(seat) for seat in range(round_.seats))
    round_.events = events
    return views
