"""A tour of every screen of the page, with long names and large hands.

It finds buttons by their keys and classes, so it works in any language.
"""

from itertools import count
from pathlib import Path
from random import Random
from unittest.mock import patch

from msgspec.structs import replace

from engine.ocho.cards import deck
from net.protocol.messages import Standby
from tests.tui.app.board.positions import STOCK
from tests.tui.evenings import after_match
from tests.tui.scenes import FakeSession, countdown, identity

NAMES = (
    "Maximiliana Wolfberg",
    "Bartholomew Mowbrayx",
    "محمدرضا شجریان مشهدی",
    "אברהם בן־גוריון לוי",
    "Wilhelmina Ðorđewitz",
    "Montgomery Wemmerson",
)
CHAT = ("Wow " * 30, "W" * 60, "سلام دنیا!", "ok")
RECORD = (Path(__file__).parents[2] / "formats/format-1/records/specials").read_bytes()
_OTHERS = ["g2 g7 y1 b5 b6", "b1 b3", "g9 b2 r6 r7 y3", "g5 y2 y2", "y5 b3 r4"]
_EIGHT = "wild r7 g1 g4 b6 b+2 yrev y8"


def _cards(count):
    """None of them goes on the red 5."""
    misfits = [card for card in deck(False) if card[0] in "ygb" and "5" not in card]
    return " ".join(Random(8).sample(misfits, count))


def _ocho(hands, *moves, seat=0, options=None, **position):
    position |= {"game": "ocho", "hands": hands, "pile": "r3", "stock": STOCK}
    position |= {"options": options or {}}
    return FakeSession(position, *moves, seat=seat, names=NAMES, rounds=3)


def two_people(hand=_EIGHT, **options):
    return _ocho([hand, "r5 g2 g7"], "play r5", turn=1, options=options)


def full_table(hand, seat=0, **options):
    hands = [hand, *_OTHERS[:-1], "r5 b3 r4"]
    session = _ocho(hands, "play r5", turn=5, seat=seat, options=options)
    return session.change_chair(1, state="away").change(countdown=countdown("turn", 600, 0))


def teams():
    hands = [f"{_EIGHT} g+2", _OTHERS[0], _cards(15), "r+2 y9 r1"]
    return _ocho(hands, "play r+2", turn=3, options={"teams": True})


def otava(hand, *moves):
    hands = [hand, "Ah 7d Jh 9s", "2h 8s Qc Ad 7s 10c Kc", "3h Jc Js", "4c 9h", "5h 9d"]
    position = {"game": "otava", "hands": hands, "pile": "Qd Ks As", "stock": "Kd 9c 6h 6d 7h"}
    moves = ("play Ah", "play 2h", "play 3h", "play 4c", "play 5h", *moves)
    return FakeSession(position | {"turn": 1}, *moves, names=NAMES, rounds=3)


class Tour:
    def __init__(self, phone, open_site, stage):
        self._phone, self._page = phone, phone.page
        self._open_site, self._stage = open_site, stage
        self._session, self._deals = two_people(), count()

    async def __aiter__(self):
        """Brings up each screen in turn, and names it."""
        for part in (
            self._before_a_match,
            self._lessons,
            self._hands,
            self._evening,
            self._review,
            self._sheets,
        ):
            async for name in part():
                yield name

    async def _press(self, selector, then):
        await self._page.locator(selector).first.wait_for()
        await self._phone.until(_PRESS, selector)
        await self._page.locator(then).first.wait_for()

    async def _key(self, key, then):
        await self._press(f'[aria-keyshortcuts="{key}"]:not([inert] *)', then)

    async def _close(self):
        await self._press(".dialog-head .tool", "#page:not(:has(dialog))")

    async def _show(self, session):
        """Puts another position on the page that is open."""
        ours, deal = self._session, f"deal {next(self._deals)}"
        vars(ours).update(vars(session), _updates=ours._updates)
        ours.change_match(id=deal)
        await self._phone.until(_DEALT, deal)

    async def _before_a_match(self):
        page, site = self._page, await self._open_site(code="123456", bots=2)
        await page.goto(site.url)
        await page.locator("input.name").fill("W" * 30)
        await self._press("form button", "#problem:not(:empty)")
        yield "name"
        await page.locator("input.name").fill(NAMES[0])
        await self._press("form button", "input.code[inputmode=numeric]")
        await page.locator("input.code").fill("123456")
        yield "code"
        await self._press("form button", ".lobby")
        for name in NAMES[1:4]:
            other = await site.open()
            await other.answer("name", name)
            await other.answer("code", "123456")
            await other.shows("Lobby")
        await self._page.locator(".chairs li:nth-child(6)").wait_for()
        await self._press(".chairs li:nth-child(4) .chair", "[aria-expanded=true]")
        await self._press(
            ".tools:not([hidden]) button:last-child", ".chairs:not(:has(:nth-child(6)))"
        )
        await self._press(".chairs li:nth-child(2) .chair", "[aria-expanded=true]")
        yield "lobby"
        await self._key("o", "dialog.options")
        await page.evaluate(
            "for (const each of document.querySelectorAll('details')) each.open = 1"
        )
        yield "options"
        await self._close()
        await self._key("?", "dialog.rules")
        yield "rules"
        with patch.multiple("net.limits", READING_OWNER=600, IDLE_WARNING=600):
            await self._close()
            await self._key("m", "dialog.menu .reminder")
        yield "a reminder"

    async def _lessons(self):
        await self._close()
        await self._key("l", "dialog.lessons")
        yield "lessons"
        await self._press(".lesson-list button", ".study .held")
        yield "a lesson"
        await self._key("h", ".held[aria-pressed=true]")
        await self._key("ArrowUp", ".caption .good")
        yield "a lesson solved"

    async def _review(self):
        won = _ocho(["r5", "g2 g7"], "play r5").change_match(winners=(0,))
        await self._show(won.change_status(rematch=()))
        yield "the end of a match"
        with patch("tui.web.studies.record_of", return_value=RECORD):
            await self._key("v", ".caption .warning")
        yield "a finding"
        await self._key("a", '.study [aria-keyshortcuts="h"]')
        await self._key("h", ".note.good")
        yield "trying again"

    async def _hands(self):
        await self._page.context.clear_cookies()
        await self._page.goto(self._stage(self._session).url)
        await self._page.locator("input.name").fill(NAMES[0])
        await self._press("form button", ".held")
        yield "8 cards"
        await self._key("h", ".note.good")
        yield "a hint"

        await self._show(two_people("wild r7", last_call=True))
        await self._press(".held:nth-child(2)", ".held[aria-pressed=true]")
        await self._key("ArrowUp", ".choice")
        await self._key("c", ".asking [aria-pressed=true]")
        yield "colours"

        await self._show(full_table(f"{_cards(24)} wild"))  # The hint is in the last row.
        await self._key("h", ".note.good")
        yield "25 cards"

        await self._show(full_table(_EIGHT, seven_zero=True))
        await self._press(".held", ".held[aria-pressed=true]")
        await self._key("ArrowUp", ".choice")
        yield "whom to swap with"

        await self._show(teams())
        await self._key("h", ".note.good")
        yield "teams"

        await self._show(otava("4h 5s 6c 5c 4d 10d 10h Qs"))
        await self._key("h", ".note.good")
        yield "a run"

        await self._show(full_table(_EIGHT, seat=None))
        yield "watching"

        await self._show(otava("6c 7c", "play 6c 7c"))
        yield "result"

    async def _evening(self):
        for played, name in ((2, "a match of an evening"), (3, "the last of an evening")):
            await self._show(after_match(played, 6, NAMES))
            evening = replace(
                self._session.scene.status.evening, latest=self._session.scene.match.id
            )
            self._session.change_status(evening=evening)
            await self._page.locator(".evening").wait_for()
            yield name
        await self._key("n", ".podium")
        yield "the podium"
        await self._press(".recap summary", ".recap[open]")
        yield "the recap"

    async def _sheets(self):
        standbys = [Standby(identity(seat), f"192.168.100.10{seat}", 54321) for seat in (1, 2, 3)]
        session = teams().change_status(standbys=tuple(standbys))
        for name, text in zip((NAMES[0], NAMES[0], NAMES[1], NAMES[2]), CHAT, strict=True):
            session.hear(name, text)
        await self._show(session)
        await self._press(".feed", "dialog.moves")
        yield "moves"
        for key, name in (("t", "chat"), ("s", "scores"), ("m", "menu")):
            await self._close()
            await self._key(key, f"dialog.{name}")
            yield name
        await self._press(".danger", "dialog.parting")
        yield "parting"
        await self._page.evaluate(_CONNECTION, "gone")
        await self._page.locator(".notice").wait_for()
        yield "the host is lost"
        await self._page.evaluate(_CONNECTION, "up")
        await self._press("dialog .buttons > :last-child", ".notice button")
        yield "farewell"


# The page ignores a click on what has only just appeared, so this is tried until one gets through.
_PRESS = """(selector) => {
  const button = document.querySelector(selector);
  let clicked = false;
  button.addEventListener("click", () => { clicked = true; }, { once: true });
  button.click();
  return clicked;
}"""
_CONNECTION = """async (connection) => (await import("./state.js")).change({ connection })"""
_DEALT = """async (deal) => (await import("./state.js")).state.screen.deal.startsWith(`${deal} `)"""
