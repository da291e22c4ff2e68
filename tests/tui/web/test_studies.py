"""Lessons and the review on the page, at real tables, with no browser."""

import pytest

from engine.catalog import GAMES
from engine.learn.lessons import lessons
from engine.learn.review import Mistake
from engine.match import Rules
from tests.tui.app.board.positions import ocho
from tests.tui.common.test_retry import retries
from tui.common.controllers.hand import HandDriver
from tui.common.controllers.review import _BAD_LUCK, RetryVerdict
from tui.common.presenters.review import Review
from tui.visitors.admission import Visitors
from tui.web.studies import _retry_page


def caption(table):
    return " ".join(each["text"] for each in table["study"]["caption"]) if table["study"] else ""


async def do(page, ask):
    await page.socket.send_json(ask)
    await page.settled()


@pytest.fixture(autouse=True)
def no_throttle(extra, monkeypatch):
    monkeypatch.setattr("tui.web.tab.BYTES_A_SECOND", 10**9)


async def play(page, move):
    """Make a move by the buttons that the page is sent."""

    def hand():
        return page.told["Table"]["hand"]

    async def press(key):
        await do(page, next(each["ask"] for each in hand()["buttons"] if each["key"] == key))

    if not move.cards:
        return await press({"draw": "d", "pass": "p", "challenge": "x"}[move.verb])
    if move.call:
        await press("c")
    for card in move.cards:
        free = (held for held in hand()["cards"] if held["card"] == card and not held["picked"])
        await do(page, next(free)["tap"])
    await press("ArrowUp")
    while question := hand()["question"]:
        fits = (each for each in question["choices"] if each["seat"] == move.swap)
        wanted = next(each for each in fits if each["face"].split()[1:] in ([], [move.colour]))
        await do(page, wanted["button"]["ask"])
    return None


@pytest.mark.parametrize("game", GAMES)
async def test_every_lesson_can_be_done_and_is_kept_in_the_visitors_folder(game, open_site, home):
    site = await open_site(rules=Rules(game))
    page = await site.seat()
    rows = page.told["Lobby"]["lessons"]["rows"]
    assert len(rows) == len(lessons(GAMES[game]))
    await do(page, rows[0]["open"])
    [visitor] = Visitors.of(site.host).present.values()
    for _ in (exercise for lesson in lessons(GAMES[game]) for exercise in lesson.exercises):
        while not caption(page.told["Table"]).startswith("✓"):
            await play(page, visitor.seat._course.attempt.hint)
        await page.press("Go on", page.told["Table"]["hand"]["buttons"])
    assert {row["state"] for row in page.told["Lobby"]["lessons"]["rows"]} == {"done"}
    assert list(home.rglob("learned.json")) == [visitor.home / "learned.json"]
    other = await site.seat("Bo")
    assert {row["state"] for row in other.told["Lobby"]["lessons"]["rows"]} == {""}


async def test_a_lesson_gives_way_to_the_match_and_cannot_be_opened_in_one(open_site):
    site = await open_site(players=2)
    ada = await site.seat()
    for number in (-1, 99):
        await do(ada, {"ask": "OpenLesson", "number": number})
    await do(ada, {"ask": "OpenReview"})
    await do(ada, lesson := ada.told["Lobby"]["lessons"]["rows"][0]["open"])
    assert ada.told["Table"]["call"]["text"].startswith("Lesson 1 of")
    await site.seat("Bo", "Table")
    await ada.shows("Table", lambda table: not table["study"] and table["hand"]["cards"])
    await do(ada, lesson)
    await do(ada, {"ask": "OpenReview"})
    assert ada.told["Table"]["study"] is None


async def test_the_match_just_played_is_reviewed_once_and_tried_again(open_site, monkeypatch):
    reviews = []

    def all_wrong(review):
        reviews.append(review.name)
        return (Mistake(turn, "any", turn.played, 0.2, "it is so") for turn in review.turns)

    monkeypatch.setattr(Review, "__iter__", all_wrong)
    site = await open_site(rules=Rules("ocho", {"hand_size": 5}), bots=1, turn_time=0)
    page = await site.seat()
    await page.send("StartMatch")
    [visitor] = Visitors.of(site.host).present.values()

    def due(table):
        return table["between_rounds"] or any(held["tap"] for held in table["hand"]["cards"])

    while not (table := await page.shows("Table", due))["between_rounds"]:
        await play(page, visitor.session.scene.match.view.legal()[0])
    await page.press("Review", table["sheet"]["buttons"])
    finding = await page.shows("Table", lambda table: "Why: it is so" in caption(table))
    assert finding["call"]["text"].startswith("1 of 1. Round 1, move ")

    await page.press("Try again", finding["hand"]["buttons"])
    assert "Find a better move" in caption(page.told["Table"])
    await play(page, visitor.seat._review._state.finding.example.better)
    assert caption(page.told["Table"]).removesuffix(f" {_BAD_LUCK}") == "✓ Good move."
    await do(page, finding["study"]["close"])
    assert page.told["Table"] == finding
    await do(page, finding["study"]["close"])
    await page.press("Change game", page.told["Table"]["sheet"]["buttons"])
    await page.press("Review", (await page.shows("Lobby"))["menu"])
    assert caption(page.told["Table"]) == caption(finding)
    assert reviews == ["Ada"]


def test_a_good_move_that_loses_is_put_down_to_luck_as_in_the_terminal():
    _, retry = next(retries("format-2/records/classic"))
    retry.verdict = RetryVerdict(True, _BAD_LUCK)
    page = _retry_page(ocho("r1").scene, retry, HandDriver(retry), by_suit=False)
    assert [str(each.text) for each in page.study.caption] == ["✓ Good move.", str(_BAD_LUCK)]
