"""The page in a real browser. A browser is slow to start, so each test is a long story."""

import asyncio
import re

import pytest

from engine.match import Rules
from net.protocol import messages as m
from net.reasons import because
from tests.commands import PATIENCE
from tests.net.succession.test_sessions import until
from tests.tui.app.board.positions import STOCK, ocho
from tests.tui.app.stories import lobby
from tests.tui.scenes import FakeSession, identity
from tests.tui.web.phones import Phone

FAMILY, FLAG = "👨‍👩‍👧", "🇷🇸"
MARKUP = "<img src=x onerror=1>"
PERSIAN = "سلام دنیا!"
KEEP_SOCKETS = """window.sockets = [];
window.WebSocket = class extends WebSocket { constructor(url) { sockets.push(super(url)); } };"""
NO_STORAGE = """for (const name of ["localStorage", "sessionStorage"]) {
  Object.defineProperty(window, name, { value: null });
}"""
COUNT_RESUMES = "window.resumes = 0; AudioContext.prototype.resume = () => ++resumes;"
PLAY_TO_THE_SCORES = """async () => {
  if (document.querySelector(".result")) return true;
  const parts = [".choice", ".actions .main", ".held:not(.dim)"];
  parts.map((each) => document.querySelector(each)).find(Boolean)?.click();
  await (await import("./socket.js")).roundTrip();
}"""
LONG_PERSIAN = "محمدرضا شجریان مشهدی"
LEFT_OF = """(element, letter) => {
  const walker = document.createTreeWalker(element, NodeFilter.SHOW_TEXT), range = new Range();
  while (walker.nextNode()) {
    const node = walker.currentNode, place = node.data.indexOf(letter);
    if (place < 0 || node.parentElement.closest("svg")) continue;
    range.setStart(node, place);
    range.setEnd(node, place + 1);
    return range.getBoundingClientRect().left;
  }
}"""


async def raised(phone, card):
    await phone.tap(card)
    await phone.page.get_by_role("button", name=card, pressed=True).wait_for()


async def test_one_gesture_does_one_thing(phone, stage):
    session = ocho("wild r5 g9")
    await phone.sit(stage(session).url)
    assert await phone.page.locator(".held[aria-pressed=true]").count() == 0
    await raised(phone, "Red 5")
    await phone.shows("Red 5: goes on red or any 5")
    await phone.tap(re.compile("Green 9"))
    await phone.shows("Green 9 does not fit")
    await raised(phone, "Ocho Wild")
    await phone.tap("Ocho Wild", times=2)
    await phone.button("green").wait_for()
    assert session.moves == []
    await phone.tap("green")
    await phone.shows("Waiting for fox")
    assert session.moves == ["play wild g"]

    session = ocho("g9 b9", stock="r1 r2 r4")
    await phone.sit(stage(session).url)
    await phone.tap("Draw", times=2)
    await raised(phone, "Red 1")
    assert session.moves == ["draw"]

    session = ocho("r1 rskip rskip r2", hands=["r1 rskip rskip r2", "g2 g3"])
    await phone.sit(stage(session).url)
    assert (await phone.page.title()).startswith("Your turn!")
    await phone.button("Red Skip").focus()
    await phone.page.keyboard.down("Enter")
    await phone.page.locator(".held[aria-pressed=true]").wait_for()
    for _ in range(5):  # Held down.
        await phone.page.keyboard.down("Enter")
    await phone.page.keyboard.up("Enter")
    await phone.page.keyboard.press("ArrowLeft")
    await phone.page.keyboard.press("Enter")
    await phone.page.get_by_role("button", name="Red 2", pressed=True).wait_for()
    await phone.page.keyboard.press("Enter")
    await phone.page.get_by_role("log").get_by_text("You played Red 2").wait_for(state="attached")
    assert session.moves == ["play r2"]


@pytest.mark.soak
async def test_the_turn_buzzes_until_that_is_turned_off_and_a_long_press_only_explains(
    phone, stage
):
    await phone.page.add_init_script("window.buzzes = 0; navigator.vibrate = () => ++buzzes")
    session = ocho("", hands=["r1 r2 r4", "r5 r6 r7"], turn=1)
    await phone.sit(stage(session).url)
    assert "Your turn" not in await phone.page.title()
    session.play("play r5")
    await phone.shows("Your turn")
    assert await phone.page.evaluate("buzzes") == 1

    await phone.button("Red 2").click(position={"x": 20, "y": 20}, delay=700)
    await phone.shows("Red 2: goes on red")
    await phone.tap("Menu")
    await phone.tap(phone.page.get_by_role("switch", name="Vibration"))
    await phone.page.get_by_role("switch", name="Vibration", checked=False).wait_for()
    assert await phone.page.locator(".held[aria-pressed=true]").count() == 0
    session.play("play r1")
    await phone.shows("Waiting for fox")
    session.play("play r6")
    await phone.shows("Your turn")
    assert await phone.page.evaluate("buzzes") == 1


async def test_peoples_text_stays_text_and_whole_and_is_not_lost(phone, open_site, monkeypatch):
    await phone.page.add_init_script(KEEP_SOCKETS)
    site = await open_site(players=3, bots=1)
    await phone.sit(site.url, f"{FAMILY} <b>x</b>")
    assert await phone.page.locator(".chair .avatar").first.text_content() == FAMILY
    other = await site.seat(f"{FLAG} [/]<i>", "Table")
    await other.send("Say", id="a", text=MARKUP)
    await other.send("Say", id="b", text=PERSIAN)
    await phone.tap("Chat, 2 unread")
    lines = phone.page.locator(".said p")
    await lines.first.wait_for()
    assert await lines.all_text_contents() == [MARKUP, PERSIAN]
    assert await lines.last.evaluate("line => getComputedStyle(line).direction") == "rtl"
    assert await phone.page.locator("img, b, .name i").count() == 0
    assert f"{FLAG} [/]<i>" in await phone.page.locator(".name").all_text_contents()

    await site.host.close(keep=True)
    await phone.shows("The table is closed for now")
    site = await open_site(web_port=site.host.listening.web_port)
    await phone.tap("Sit down")
    await phone.tap("Add a bot")
    await phone.shows("2 of 6")

    with monkeypatch.context() as outage:
        outage.setattr("tui.web.guards.PageAddress.is_ours", lambda *request: False)
        await phone.page.evaluate("sockets.at(-1).close()")
        await phone.shows("No connection to the table")
        await phone.tap("Chat")
        await phone.page.get_by_label("Your message").fill("back soon")
        await phone.tap("Send")
        await phone.shows("Not sent yet")
    await phone.page.locator(".said:not(.unsent)").get_by_text("back soon").wait_for()

    second = Phone(await phone.page.context.new_page())
    await second.page.goto(site.url)
    await phone.shows("in another page")
    await second.page.locator(".lobby").wait_for()
    await site.host.close(keep=False)
    await second.shows("The table has ended")


async def test_the_lobby_takes_quick_taps_shows_errors_and_keeps_back_on_the_page(phone, site):
    page = phone.page
    await phone.sit(site.url)
    await phone.tap("Add a bot", times=4)
    await phone.shows("5 of 6")

    await phone.tap("Game and options")
    await page.get_by_role("textbox", name="Rounds").fill("0")
    await phone.tap("Done")
    await page.locator("dialog[open] .refusal").wait_for()
    await phone.tap(page.locator("summary", has_text="Table"))
    await page.get_by_role("textbox", name="Pace").fill("0,5")
    await phone.tap("Done")
    await page.locator("dialog").wait_for(state="detached")
    await phone.shows("5 of 6")
    await until(lambda: site.host.status.options.pace == 0.5)

    await phone.until("history.state === null")
    await phone.tap("Rules")
    await page.locator("dialog.rules").wait_for()
    await page.evaluate("history.back()")
    await page.locator("dialog").wait_for(state="detached")
    assert await page.locator(".lobby").is_visible()
    await page.go_back()
    assert page.url == "about:blank"


async def test_a_page_with_no_storage_keeps_its_settings_and_wakes_when_shown_again(phone, stage):
    page, session = phone.page, ocho("r5 g9")
    await page.add_init_script(KEEP_SOCKETS + NO_STORAGE + COUNT_RESUMES)
    await phone.sit(stage(session).url)
    usual = await page.locator(".hand").inner_html()
    await phone.tap("Menu")
    await phone.tap(page.get_by_role("switch", name="Colour-blind cards"))
    await phone.until("(html) => document.querySelector('.hand').innerHTML != html", usual)

    resumes = await page.evaluate("resumes")
    await page.evaluate("sockets[0].send = () => {}")  # It looks open, and is dead.
    await page.clock.install()
    await page.evaluate("document.dispatchEvent(new Event('visibilitychange'))")
    assert await page.evaluate("resumes") == resumes + 1
    await page.clock.run_for(3000)
    await phone.until("sockets[1]?.readyState === WebSocket.OPEN")


async def test_right_to_left_names_keep_their_start_and_their_place(phone, stage):
    hands = ["deadred r1", "g2 g7", "b1 b2", "b3 b4", "b5 b6", "y1 y2"]
    position = {"game": "ocho", "hands": hands, "pile": "r3", "stock": STOCK}
    names = ("ana", "fox", LONG_PERSIAN, "elk", "owl", "דני")
    session = FakeSession(position, "play deadred", names=names)
    await phone.sit(stage(session).url)
    line = phone.page.locator(".line", has_text="דני").last
    await line.wait_for()
    assert await line.evaluate(LEFT_OF, "ד") < await line.evaluate(LEFT_OF, "2")

    name = phone.page.locator(".name", has_text=LONG_PERSIAN)
    box = await name.bounding_box()
    assert box["x"] < await name.evaluate(LEFT_OF, LONG_PERSIAN[0]) < box["x"] + box["width"]
    assert await name.evaluate("(name) => name.scrollWidth > name.clientWidth")


async def test_the_owner_of_a_lobby_is_warned_reads_the_rules_and_lets_someone_in(phone, stage):
    session = lobby(seat=1, owner=identity(1), barred=(m.Person("eve", identity(4)),))
    first, me, *rest = session.scene.status.seats
    warned = m.Chair(me.name, me.identity, None, notice=because("idle-soon"))
    await phone.sit(stage(session.change_status(seats=(first, warned, *rest))).url)
    await phone.shows("Are you still there?")
    await phone.tap("I am here")
    await until(lambda: m.Wake() in session.requests)
    session.change_status(seats=(first, me, *rest))
    await phone.button("I am here").wait_for(state="detached")
    session.requests.clear()
    await phone.tap("Let eve in")
    await phone.tap("Rules")
    async with asyncio.timeout(10):
        while len(session.requests) < 2:
            await asyncio.sleep(0.01)
    assert session.requests == [m.LetIn(identity(4)), m.ReadingRules()]


async def test_two_people_idle_in_a_lobby_and_wait_for_a_seat(
    browser, phone, open_site, monkeypatch
):
    for limit, seconds in {"IDLE_OWNER": 600.1, "IDLE_WARNING": 600, "READING_OWNER": 9999}.items():
        monkeypatch.setattr(f"net.limits.{limit}", seconds)
    monkeypatch.setattr("tui.web.visitor.LINGER_IN_MATCH", 0.01)
    rules = Rules("ocho", {"hand_size": 3}, rounds=3)
    site = await open_site(rules=rules, bots=2, turn_time=0, pace=0.01)
    ada, bo, warning = phone, await Phone.held(browser), "Are you still there?"
    await ada.sit(site.url)
    await ada.tap("Rules")
    await bo.sit(site.url, "Bo")
    await asyncio.sleep(0.3)  # Three times as long as an owner may idle without a warning.
    assert not any(chair.notice for chair in site.host.status.seats)

    monkeypatch.setattr("net.limits.READING_OWNER", 600.1)
    await ada.tap("Close")
    await ada.tap("Rules")
    await ada.page.locator("dialog").get_by_text(warning).wait_for()
    assert await ada.faults() == []

    monkeypatch.setattr("net.limits.IDLE_OWNER", 9999)
    await ada.tap("I am here")
    await ada.page.locator("dialog").get_by_text(warning).wait_for(state="detached")
    for limit in ("READING_OWNER", "IDLE_WARNING"):
        monkeypatch.setattr(f"net.limits.{limit}", 0.01)
    await ada.tap("Close")
    await ada.tap("Rules")
    await ada.page.locator("dialog").get_by_text("Bo runs the table now, since you did").wait_for()
    await bo.shows("You run the table now, since Ada did nothing")

    # Ada stands up, and the match is Bo's against the bots.
    await ada.tap("Close")
    await ada.tap("Menu")
    await ada.tap("Leave the table")
    await ada.shows("You have left the table")
    await bo.tap("Start")
    await bo.page.locator(".held").first.wait_for()
    assert await bo.button("Chat").count() == 0
    await ada.sit(site.url)
    await bo.button("Chat").wait_for()
    await bo.until(PLAY_TO_THE_SCORES)

    await ada.page.locator(".result").wait_for()  # The table beneath has the same button.
    await ada.tap("Ask for a seat")
    await bo.page.locator(".result").get_by_text(waits := "Ada is waiting for a seat.").wait_for()
    await ada.page.goto("about:blank")
    async with asyncio.timeout(PATIENCE):
        while site.host.status.watchers:
            await asyncio.sleep(0.01)
    await ada.page.goto(site.url)
    await ada.page.locator(".result").get_by_text("Watching until a seat is free").wait_for()
    await bo.page.locator(".result").get_by_text(waits).wait_for()
    await bo.tap("Next round")
    await ada.page.locator(".table:not([inert]) .held").first.wait_for()
    assert bo.errors == []
