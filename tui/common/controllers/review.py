"""Going through a review, and trying again from one of its findings."""

from asyncio import to_thread
from collections.abc import Callable
from random import Random
from typing import NamedTuple

from msgspec.structs import replace

from engine.coach import Critique
from engine.errors import IllegalMove
from engine.learn.review import Finding, findings
from engine.messages import Text, all_of, msg, sentences
from engine.moves import Move
from engine.position import read_position
from net import Code, MatchScene, Refused, Replay
from tui.common.controllers.hints import Hint, find_hint
from tui.common.presenters.review import Review, critique_in_words

_STAND_IN = "normal"
"""The level that plays a person's seat."""
_BAD_LUCK = msg("A move is judged by what you could know, not by how the hidden cards lay.")


class ReviewController:
    """One seat's findings, with one of them on the table."""

    def __init__(self, replay: Replay, seat: int, seed: int = 0) -> None:
        self.review = Review(replay, seat, seed)
        self.findings: list[Finding] | None = None
        """None until `find` has finished."""
        self.at = 0

    async def find(self, progress: Callable[[int, int], None]) -> None:
        """`progress` is told how many moves have been judged, and of how many."""
        answers, count, found = iter(self.review), len(self.review.turns), []
        for done in range(count):
            progress(done, count)
            found.append(await to_thread(next, answers))
        self.findings = findings(found)

    def of_next_seat(self) -> "ReviewController":
        review = self.review
        return ReviewController(review.replay, (review.seat + 1) % review.replay.seats, review.seed)

    def can_step(self, way: int) -> bool:
        return 0 <= self.at + way < len(self.findings or ())

    def step(self, way: int) -> None:
        if self.can_step(way):
            self.at += way

    @property
    def finding(self) -> Finding | None:
        return self.findings[self.at] if self.findings else None

    @property
    def match(self) -> MatchScene:
        """Each frame gets its own id, or a table would animate it as the next move."""
        frame = self.finding.example.turn.step if self.finding else 0
        return replace(self.review.replay.scene(frame, self.review.seat), id=str(frame))


class RetryVerdict(NamedTuple):
    good: bool
    text: Text


class Retry:
    """The rest of a round from a finding's position, against bots, with a word on each move.

    It is `Playable`. The cards lie as they really did, and nothing is recorded.
    """

    def __init__(self, review: Review, finding: Finding) -> None:
        assert review.game.coach
        self._review, self._mistake, self._coach = review, finding.example, review.game.coach()
        self._scene = review.replay.scene(finding.example.turn.step, review.seat)
        self._tries = self._step = 0
        self.match: MatchScene
        self.verdict: RetryVerdict | None
        """On the last move that was a choice."""
        self.again()

    def again(self) -> None:
        turn = self._mistake.turn
        _, self._round = read_position(turn.position)
        self._coach.restore(self._round, turn.view)
        self._chance, self._moved, self.verdict = Random(self._review.seed), False, None
        self._tries += 1
        self._show()

    @property
    def task(self) -> Text:
        played = self._review.teller.move(self._mistake.turn.played)
        return sentences(
            msg("You chose: {move}.", move=played),
            msg("Find a better move, and then play on against bots."),
        )

    @property
    def outcome(self) -> Text:
        """Empty while the round goes on."""
        round_, teller = self._round, self._review.teller
        if not round_.over:
            return ""
        if self._review.seat in round_.winners:
            return msg("This time you win the round.")
        if not round_.winners:
            return msg("This time nobody wins the round.")
        return msg(
            "This time the round goes to {names}.", names=all_of(map(teller.whom, round_.winners))
        )

    async def hint(self) -> Hint:
        if self._moved:
            return await find_hint(self.match)
        return Hint(self._mistake.better, self._mistake.reason)

    async def move(self, move: Move, step: int) -> None:
        seat, view = self._review.seat, self._round.view(self._review.seat)
        try:
            self._round.check(seat, move)
        except IllegalMove as error:
            raise Refused(Code.ILLEGAL, error.message) from None
        chosen = not self._moved or view.legal() != [move]
        critique = await to_thread(self._critique, move) if chosen else None
        if step != self._step:  # It was started again meanwhile.
            return
        self._round.apply(seat, move, self._chance)
        self._moved = True
        self._play_others()
        if critique:
            self.verdict = RetryVerdict(False, critique_in_words(critique, self._review.teller))
        elif chosen:
            lost = self._round.over and seat not in self._round.winners
            self.verdict = RetryVerdict(True, _BAD_LUCK if lost else "")
        self._show()

    def _critique(self, move: Move) -> Critique | None:
        view, mistake, chance = self.match.view, self._mistake, Random(self._review.seed)
        if not self._moved and move == mistake.better:
            return None
        if not self._moved and move == mistake.turn.played:
            return Critique(mistake.kind, mistake.better, mistake.loss, mistake.reason)
        return self._coach.judge(view, move, self._review.teller, chance)

    def _play_others(self) -> None:
        round_, bots = self._round, self._review.game.bots
        while not round_.over and (seat := round_.turn) != self._review.seat:
            bot = bots.get(self._scene.chairs[seat].level or _STAND_IN, bots[_STAND_IN])
            round_.apply(seat, bot(round_.view(seat), self._chance), self._chance)

    def _show(self) -> None:
        self._step += 1
        round_, seat = self._round, self._review.seat
        self.match = replace(
            self._scene,
            id=f"try {self._tries}",
            view=round_.view(seat),
            step=self._step,
            covered=frozenset(),
            my_move=not round_.over and round_.turn == seat,
            may_jump=not round_.over and round_.turn != seat,
        )
