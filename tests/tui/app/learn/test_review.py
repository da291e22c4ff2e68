"""The review of a match, on the table."""

import asyncio
from pathlib import Path

from engine.learn.review import Mistake
from net.guest.replay import Replay
from tests.tui.app.stories import app_on, reach
from tests.tui.scenes import text, until
from tui.app.learn.review import ReviewScreen
from tui.common.presenters.review import Review

REPLAY = Replay((Path(__file__).parents[3] / "formats/format-1/records/specials").read_bytes())


async def test_each_costly_move_is_shown_as_it_stood_with_the_better_one_raised(monkeypatch):
    review = Review(REPLAY, 0)
    choices = [turn for turn in review.turns if len(turn.view.playable) > 1]
    second, first = (
        Mistake(
            turn, next(m for m in turn.view.legal() if m != turn.played), loss, 0.01, "it is so"
        )
        for turn, loss in zip(choices, (0.1, 0.2), strict=False)
    )
    found = {first.turn.step: first, second.turn.step: second}
    monkeypatch.setattr(Review, "__iter__", lambda self: (found.get(t.step) for t in self.turns))
    async with app_on().run_test() as pilot:
        pilot.app.push_screen(screen := ReviewScreen(REPLAY, 0))
        for mistake in (first, second):
            await until(pilot, str(review.place(mistake)))
            await until(pilot, str(review.better(mistake)))
            shown = " ".join(text(pilot.app).split())
            assert str(review.played(mistake)) in shown and str(review.why(mistake)) in shown
            assert screen.match.view == mistake.turn.view
            assert mistake.better.cards == (screen.hand.cards[screen.hand.cursor],)
            await pilot.press("right")


async def test_it_shows_progress_and_can_be_cancelled(monkeypatch):
    async def never(*_):
        await asyncio.Event().wait()

    monkeypatch.setattr("tui.app.learn.review.to_thread", never)
    async with app_on().run_test() as pilot:
        pilot.app.push_screen(ReviewScreen(REPLAY, 0))
        await until(pilot, f"move 1 of {len(Review(REPLAY, 0).turns)}")
        await pilot.press("tab")
        await until(pilot, f"Review of {REPLAY.players[1].name}'s moves")
        await pilot.press("escape")
        await reach(pilot, "HomeScreen")
        await until(pilot, lambda: not any(w.name == "_find_mistakes" for w in pilot.app.workers))
