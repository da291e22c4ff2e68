"""Trying again from a position of the review."""

from pathlib import Path

import pytest

from engine.learn.review import Finding, Mistake
from engine.moves import Move
from net.errors import Refused
from net.guest.replay import Replay
from tui.common.controllers.review import Retry
from tui.common.presenters.review import Review

FORMATS = Path(__file__).parents[2] / "formats"


def retries(record):
    replay = Replay((FORMATS / record).read_bytes())
    for seat in range(replay.seats):
        review = Review(replay, seat)
        for turn in review.turns:
            yield turn, Retry(review, Finding(Mistake(turn, "", turn.played, 0.1, ""), 1, 0.1))


@pytest.mark.parametrize(
    "record",
    [
        "format-1/records/specials",
        "format-1/records/teams",
        *(f"format-2/records/{name}" for name in ("classic", "jump-in", "play-on", "otava-quick")),
    ],
)
def test_it_begins_with_all_that_the_seat_saw_then(record):
    for turn, retry in retries(record):
        match = retry.match
        seen = [
            {seat: sorted(cards) for seat, cards in v.seen.items()} for v in (match.view, turn.view)
        ]
        assert seen[0] == seen[1]
        match.view.seen = turn.view.seen
        assert match.view == turn.view
        assert (match.my_move, match.may_jump) == (
            turn.view.turn == match.seat,
            turn.view.turn != match.seat,
        )


async def test_a_move_against_the_rules_is_refused_and_changes_nothing():
    turn, retry = next(retries("format-2/records/classic"))
    with pytest.raises(Refused):
        await retry.move(Move("play", ("shield",), "r"), retry.match.step)
    assert (retry.match.view, retry.verdict) == (turn.view, None)
