"""The page in a real browser, worked by touch. OCHO_TEST_BROWSER=firefox takes Firefox."""

import asyncio
import os
import shutil
import time
from contextlib import asynccontextmanager
from math import dist
from pathlib import Path
from re import Pattern

import pytest

from tests.commands import PATIENCE

QUIET = [
    "--disable-gpu",
    "--disable-quic",
    "--no-first-run",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
]
# A test makes its own certificate, and Playwright's option alone does not always take effect.
_OWN_CERTIFICATES = "--ignore-certificate-errors"
UPRIGHT = 390, 844
AXE = Path(__file__).parents[3] / "node_modules" / "axe-core" / "axe.min.js"

GESTURE = 0.45

_AIM = """(button) => {
  button.scrollIntoView({ block: "nearest" });
  const { x, y } = button.getBoundingClientRect();
  return [x + 22, y + 24, Boolean(button.closest("[data-sudden]"))];
}"""
_FIREFOX = os.environ.get("OCHO_TEST_BROWSER") == "firefox"
_STOCK_FIREFOX = {"channel": "moz-firefox", "firefox_user_prefs": {"ui.prefersReducedMotion": 1}}
_AS_IT_IS = dict.fromkeys(["color_scheme", "contrast", "forced_colors", "reduced_motion"], "null")
_EMULATED = {"is_mobile": True, "reduced_motion": "reduce"}

_FAULTS = Path(__file__).with_name("layout.js").read_text(encoding="utf-8")


@asynccontextmanager
async def launched():
    api = pytest.importorskip("playwright.async_api", reason="Playwright is not installed")
    program = "firefox-esr" if _FIREFOX else "chromium"
    if not (path := shutil.which(program)):
        pytest.skip(f"{program} is not on PATH")
    how = _STOCK_FIREFOX if _FIREFOX else {"args": [*QUIET, _OWN_CERTIFICATES]}
    async with api.async_playwright() as playwright:
        kind = playwright.firefox if _FIREFOX else playwright.chromium
        async with await kind.launch(executable_path=path, **how) as browser:
            yield browser


class Phone:
    def __init__(self, page):
        self.page = page
        self.fetched, self.errors = [], []
        self._last_spot = -99, -99
        page.set_default_timeout(PATIENCE * 1000)
        page.on("request", lambda request: self.fetched.append(request.url))
        page.on("pageerror", lambda error: self.errors.append(error))

    @classmethod
    async def held(cls, browser, size=UPRIGHT, **how):
        viewport = dict(zip(("width", "height"), size, strict=True))
        usual = {"has_touch": True} | (_AS_IT_IS if _FIREFOX else _EMULATED)
        context = await browser.new_context(viewport=viewport, **usual | how)
        return cls(await context.new_page())

    async def turn(self, size):
        await self.page.set_viewport_size(dict(zip(("width", "height"), size, strict=True)))
        await self.until("([w, h]) => innerWidth === w && innerHeight === h", list(size))
        await self.page.evaluate("new Promise(requestAnimationFrame)")

    async def sit(self, url, name="Ada"):
        await self.page.context.clear_cookies()
        await self.page.goto(url)
        await self.page.get_by_label("Your name").fill(name)
        await self.tap("Sit down")
        await self.page.locator(".bar").last.wait_for()

    def button(self, name):
        scope = self.page.locator("dialog[open], body:not(:has(dialog[open]))")
        return scope.get_by_role("button", name=name, exact=isinstance(name, str)).first

    async def tap(self, name, times=1):
        """Tap a button on its top left, which is all that shows of most cards."""
        button = self.button(name) if isinstance(name, str | Pattern) else name
        *spot, comes_by_itself = await button.evaluate(_AIM)
        # The page would take a tap for the rest of the last one, or of one meant for the cards.
        if dist(spot, self._last_spot) < 44 or comes_by_itself:
            await asyncio.sleep(GESTURE)
        self._last_spot = spot
        if _FIREFOX:  # When it is driven, it makes no click of a touch.
            for _ in range(times):
                await self.page.mouse.click(*spot)
        elif times == 1:
            await self.page.touchscreen.tap(*spot)
        else:
            await self._tap_quickly(*spot, times)

    async def _tap_quickly(self, x, y, times):
        """The taps all bear one time, so they are one gesture however slowly they are delivered."""
        devtools, now = await self.page.context.new_cdp_session(self.page), time.time()

        def touch(kind, *points):
            event = {"type": kind, "touchPoints": list(points), "timestamp": now}
            return devtools.send("Input.dispatchTouchEvent", event)

        for _ in range(times):
            await asyncio.gather(touch("touchStart", {"x": x, "y": y}), touch("touchEnd"))

    async def shows(self, text):
        await self.page.locator("#page").get_by_text(text).first.wait_for()

    async def until(self, condition, argument=None):
        """Wait for JavaScript to be true. The page's policy forbids Playwright's own polling."""
        async with asyncio.timeout(PATIENCE):
            while not await self.page.evaluate(condition, argument):
                await asyncio.sleep(0.02)

    async def faults(self):
        """The text and the controls that are covered, clipped or out of reach."""
        return await self.page.evaluate(_FAULTS)

    async def barriers(self):
        """What axe finds."""
        if not await self.page.evaluate("'axe' in window"):
            await self.page.evaluate(AXE.read_text(encoding="utf-8"))
        found = await self.page.evaluate("axe.run({ resultTypes: ['violations'] })")
        return [(each["id"], each["nodes"][0]["html"]) for each in found["violations"]]
