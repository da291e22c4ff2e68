"""A whole match of each game in a real browser, by touch, against a terminal seat."""

import re

from tests.commands import free_port, ocho
from tests.tui.web.proxy import caddy

MOST_TAPS = 3000
RELOAD_AT = 2

# What a thoughtless player would tap next. In Otava it lays all that it can.
NEXT = """(before) => {
  const find = (selector) => document.querySelector(selector);
  const open = (...labels) => [...document.querySelectorAll(".actions .button")].find(
    (each) => each.ariaDisabled === "false" && labels.includes(each.textContent.split(" ")[0]));
  const parts = document.querySelectorAll(".feed, .fan, .held[aria-pressed=true], .choice");
  const now = [...parts].map((each) => each.textContent).join();
  const move = () => open("Play", "Lay") ?? open("Longest") ?? find(".held:not(.dim)")
    ?? open("Draw", "Take", "Pass");
  // While a move is on its way, no button is open, and a card could vanish from under the finger.
  const target = find(".result .main")
    ?? (now !== before && (find(".choice") ?? (open("Hint") && move())));
  return target && Object.assign(target, { now });
}"""


# The real lock is asked for, and a browser with no screen may refuse it.
NOTE_WAKE_LOCKS = """window.locks = [];
const request = navigator.wakeLock.request.bind(navigator.wakeLock);
navigator.wakeLock.request = (kind) => locks.push(kind) && request(kind);"""

ONE_ROUND = "--rounds", 1, "--turn-time", 0


async def test_a_phone_plays_ocho_through_a_proxy_under_a_path(phone, processes, tmp_path):
    port, web_port, sockets = free_port(), free_port(), []
    url = f"https://localhost:{port}/games/ocho/"
    table = "--game", "ocho", "--players", 4, "--bots", 2, "--hand-size", 4
    host = processes.host("--web-url", url, "--web-port", web_port, *ONE_ROUND, *table)
    assert host.line() == f"Web on {url}"
    await phone.page.add_init_script(NOTE_WAKE_LOCKS)
    phone.page.on("websocket", lambda socket: sockets.append(socket.url))
    async with caddy(tmp_path, port, web_port, "handle_path /games/ocho/*"):
        await plays_a_terminal_reloads_and_finishes(phone, processes, host, url)
    [cookie] = await phone.page.context.cookies()
    assert (cookie["secure"], cookie["path"]) == (True, "/games/ocho")
    assert set(sockets) == {f"wss://localhost:{port}/games/ocho/seat"}
    assert await phone.page.evaluate("locks") == ["screen"]


async def test_a_phone_plays_otava(phone, processes):
    table = "--game", "otava", "--players", 6, "--bots", 4, "--quick"
    host = processes.host("--web-port", 0, *ONE_ROUND, *table)
    url = host.line().removeprefix("Web on ")
    await plays_a_terminal_reloads_and_finishes(phone, processes, host, f"{url}/")


async def plays_a_terminal_reloads_and_finishes(phone, processes, host, url):
    terminal = processes.seat(host.address, "--name", "fox")
    await phone.sit(url)
    await phone.page.locator(".table").wait_for(state="attached")

    before = ""
    for taps in range(MOST_TAPS):
        if taps == RELOAD_AT:
            await phone.page.reload()
            await phone.page.locator(".table").wait_for(state="attached")
            before = ""
        target = (await phone.page.wait_for_function(NEXT, arg=before)).as_element()
        label, before = await target.evaluate("each => [each.textContent, each.now]")
        if label == "Play again":
            break
        await phone.tap(target)

    await phone.shows("The deal was checked, and it was fair.")

    assert terminal.next("round")["audit"] == "ok"
    story = ocho("replay", terminal.next("match")["id"]).stdout
    # Now and then someone goes out before her first turn.
    assert bool(re.search("^Ada (played|drew|took)", story, re.MULTILINE)) == (taps > 0)
    assert "autopilot" not in story
    await phone.tap("Play again")
    await phone.page.get_by_role("table", name="At this table").get_by_text("Ada").wait_for()
    assert all(each.startswith(url) for each in phone.fetched)
