"""The review of a match, on the table."""

import asyncio
from pathlib import Path

from engine.learn.review import Finding, Mistake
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
            turn,
            str(loss),
            next(m for m in turn.view.legal() if m != turn.played),
            loss,
            "it is so",
        )
        for turn, loss in zip(choices, (0.1, 0.2), strict=False)
    )
    found = {first.turn.step: first, second.turn.step: second}
    monkeypatch.setattr(Review, "__iter__", lambda self: (found.get(t.step) for t in self.turns))
    async with app_on().run_test() as pilot:
        pilot.app.push_screen(screen := ReviewScreen(REPLAY, 0))
        for mistake in (first, second):
            said = review.present(Finding(mistake, 1, mistake.loss))
            await until(pilot, str(said.place))
            await until(pilot, str(said.better))
            shown = " ".join(text(pilot.app).split())
            assert str(said.played) in shown and str(said.why) in shown
            assert screen.match.view == mistake.turn.view
            assert mistake.better.cards == (screen.hand.cards[screen.hand.cursor],)
            await pilot.press("right")


async def test_a_finding_can_be_tried_again_and_again(monkeypatch):
    turn, better = next(
        (turn, move)
        for turn in Review(REPLAY, 0).turns
        for move in turn.view.legal()
        if move != turn.played and move.cards and not move.colour
    )
    mistake = Mistake(turn, "colour", better, 0.2, "it is so")
    monkeypatch.setattr(Review, "__iter__", lambda self: (mistake for _ in self.turns))
    async with app_on().run_test() as pilot:
        pilot.app.push_screen(ReviewScreen(REPLAY, 0))
        await until(pilot, "You made this kind")
        await pilot.press("enter")
        await until(pilot, "Find a better move")
        await pilot.press("h")
        await until(pilot, "(it is so)")
        await pilot.press("enter")
        await until(pilot, "Good move.")
        assert pilot.app.screen.match.view.events[len(turn.view.events)].cards == better.cards
        await pilot.press("a")
        await until(pilot, "Find a better move")
        assert pilot.app.screen.match.view == turn.view
        await pilot.press("q")
        await reach(pilot, "ReviewScreen")


async def test_it_shows_progress_and_can_be_cancelled(monkeypatch):
    async def never(*_):
        await asyncio.Event().wait()

    monkeypatch.setattr("tui.common.controllers.review.to_thread", never)
    async with app_on().run_test() as pilot:
        pilot.app.push_screen(ReviewScreen(REPLAY, 0))
        await until(pilot, f"move 1 of {len(Review(REPLAY, 0).turns)}")
        await pilot.press("tab")
        await until(pilot, f"Review of {REPLAY.players[1].name}'s moves")
        await pilot.press("escape")
        await reach(pilot, "HomeScreen")
        await until(pilot, lambda: not any(w.name == "_find_mistakes" for w in pilot.app.workers))
