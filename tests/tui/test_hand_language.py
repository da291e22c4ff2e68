"""Under a pseudo-language, no English shows in a hand, a hint, a lesson, a puzzle or a review."""

from pathlib import Path

import pytest

from engine.catalog import GAMES
from engine.learn.lessons import lessons
from engine.learn.review import Mistake
from engine.messages import msg
from net.errors import Refused
from net.guest.replay import Replay
from tests.pseudo import pseudo_language, unmarked
from tests.tui.app.board.positions import ocho, otava
from tests.tui.app.stories import app_on, reach
from tests.tui.scenes import NAMES, text, until
from tests.tui.test_one_hand import SCRIPTS, by_taps, under
from tui.app.learn.review import ReviewScreen
from tui.app.start import AtTable, Learning
from tui.common.controllers.hand import HandController
from tui.common.presenters.review import Review
from tui.common.text.language import render_aloud
from tui.lines import learn
from tui.lines.choosing import Chooser

ALLOWED = (*NAMES, "enter", "esc", "space", "tab", "bksp", "OCHO")
RECORD = Path(__file__).parents[1] / "formats/format-1/records/specials"


def english(pilot, *allowed):
    return unmarked(text(pilot.app), (*ALLOWED, *allowed))


@pytest.mark.parametrize(
    ("session", "keys"),
    [
        (lambda: under("last_call multiples", "wild g9"), "j home enter d end enter c escape h"),
        (lambda: under("multiples seven_zero last_call", "r7 g7 y2 b2"), "c space space enter"),
        (lambda: under("last_call", "r5 g9"), "enter"),
        (lambda: under("jump_in", "r3 g1", turn=1), "enter"),
        (lambda: ocho("y1 b2", stock="g9"), "d"),
        (lambda: otava("4h 5s Qc"), "o l backspace escape home space h d"),
        (lambda: otava("4h 5s"), "l"),
    ],
)
async def test_the_hand_in_the_terminal(session, keys):
    with pseudo_language():
        async with app_on(AtTable(session())).run_test() as pilot:
            await reach(pilot, "TableScreen")
            await until(pilot, lambda: pilot.app.screen.hand.cards)
            for key in keys.split():
                await pilot.press(key)
                await until(pilot, lambda: all(w.group != "hint" for w in pilot.app.workers))
                await pilot.pause()
                assert english(pilot) == [], key


async def test_the_hand_on_the_page(monkeypatch):
    seat = pytest.importorskip("tui.web.seat", reason='the extra "web" is not installed')

    shown, page_hand = [], seat.page_hand

    def watched(*arguments):
        hand = page_hand(*arguments)
        choices = hand.question.choices if hand.question else ()
        buttons = [*hand.buttons, *(choice.button for choice in choices)]
        shown.extend([hand.note.text, hand.question.text if hand.question else ""])
        shown.extend([*(each.label for each in buttons), *(held.about for held in hand.cards)])
        return hand

    monkeypatch.setattr(seat, "page_hand", watched)
    for position, script, _ in SCRIPTS.values():
        async with by_taps(position(), monkeypatch) as do:
            for step in [*script.split(", "), "look"]:
                await do(*step.split())
    with pseudo_language():
        assert unmarked(" ".join(map(render_aloud, shown)), NAMES) == []


@pytest.mark.parametrize(
    ("session", "lines"),
    [
        (lambda: under("last_call seven_zero", "wild r7"), ["call", "1", "9", "2", "jump", "r1"]),
        (lambda: otava("4h 5h 6h 7h 4s Qc"), ["call", "qc", "play 1 2", "?"]),
    ],
)
def test_the_offers_of_plain(session, lines):
    hand, heard = HandController(), []
    hand.follow(session().scene.match)
    chooser = Chooser(hand, heard.append)
    chooser.offer()
    chooser.more()
    for about in ("", "1"):
        chooser.explain(about)
    for line in lines:
        try:
            chooser.take(line)
        except Refused as refused:
            heard.append(refused.message)
    with pseudo_language():
        assert unmarked(" ".join(map(render_aloud, heard)), NAMES) == []


@pytest.mark.parametrize("game", GAMES.values(), ids=GAMES)
async def test_every_lesson_and_a_puzzle_in_plain(game, monkeypatch, capsys):
    answers = [each.answer for lesson in lessons(game) for each in lesson.exercises]

    async def lines():
        for answer in answers:
            for line in ("hint", "draw", "pass", answer, answer, "next"):
                yield line
        for line in (
            "help",
            "lesson 99",
            "puzzles",
            "hint",
            "draw",
            "card",
            "daily",
            "draw",
            "lessons",
        ):
            yield line

    monkeypatch.setattr("tui.lines.stdin.lines", lines)
    with pseudo_language():
        await learn.teach(game.name)
    assert unmarked(capsys.readouterr().out, NAMES) == []


async def test_a_lesson_and_a_puzzle_in_the_terminal():
    with pseudo_language():
        async with app_on(Learning("otava")).run_test() as pilot:
            await reach(pilot, "LearnScreen")
            for key in ["", "enter", "d", "l", "enter", "q", *["down"] * 7, "enter", "d"]:
                await pilot.press(*key.split())
                await pilot.pause()
                assert english(pilot) == [], key
            assert "Þúžžĺé 1" in text(pilot.app)
            for key in ["q", *["down"] * 8, "enter", "l", "enter"]:
                await pilot.press(key)
                await pilot.pause()
                assert english(pilot) == [], key
            assert pilot.app.screen.match.view.hand == []


async def test_the_review(monkeypatch):
    replay = Replay(RECORD.read_bytes())
    turn = Review(replay, 0).turns[0]
    mistake = Mistake(turn, "colour", turn.played, 0.2, msg("it is so"))
    monkeypatch.setattr(Review, "__iter__", lambda self: (mistake for _ in self.turns))
    with pseudo_language():
        async with app_on().run_test() as pilot:
            pilot.app.push_screen(ReviewScreen(replay, 0))
            await until(pilot, "íţ íš šó")
            names = [player.name for player in replay.players]
            assert english(pilot, *names) == []
            await pilot.press("enter")
            await reach(pilot, "RetryScreen")
            assert english(pilot, *names) == []
