"""The page in each visitor's language."""

import pytest

from engine.messages import msg
from tests.tui.web.phones import Phone
from tests.tui.web.tour import Tour, full_table
from tui.common.text.language import LANGUAGES, load_language, switch_language

YOUR_NAME = msg("Your name")
_PLACES = """() => [".seat", ".held", ".stock, .pile"].map((selector) => {
  const across = [...document.querySelectorAll(selector)].map((e) => e.getBoundingClientRect().x);
  return across.map((x) => across.filter((other) => other < x).length);
})"""


def label(tag):
    return load_language(tag).render(YOUR_NAME)


async def test_each_browser_reads_its_own_language_and_never_the_hosts(open_site):
    switch_language("sr-Latn")
    site = await open_site()
    wishes = {"de, sr;q=0.8, en;q=0.5": "sr", "fa-IR": "fa", "sr-Latn-RS": "sr-Latn", "de": "en"}
    pages = {tag: await site.open(**{"Accept-Language": each}) for each, tag in wishes.items()}
    for tag, page in pages.items():
        assert (await page.shows("Entrance"))["label"] == label(tag)


async def test_the_switch_keeps_the_seat_and_mirrors_neither_cards_nor_seats(phone, stage):
    page = phone.page
    await phone.sit(stage(full_table("r7 g1 g4 b6")).url)
    await page.locator(".held").first.wait_for()
    places, story = await page.evaluate(_PLACES), await page.locator(".feed").inner_text()
    await phone.tap("Menu")
    await page.get_by_label("Language").select_option("fa")
    await page.locator("html[lang=fa][dir=rtl] .held").first.wait_for()
    assert await page.evaluate(_PLACES) == places
    assert "played" in story and "played" not in await page.locator(".feed").inner_text()


@pytest.mark.parametrize(
    "tag",
    [pytest.param(tag, marks=[] if tag == "fa" else pytest.mark.soak) for tag in [*LANGUAGES][1:]],
)
async def test_every_screen_fits_320_px(tag, browser, open_site, stage):
    phone = await Phone.held(browser, (320, 460), locale=tag)
    found = {screen: await phone.faults() async for screen in Tour(phone, open_site, stage)}
    assert await phone.page.evaluate("document.documentElement.lang") == tag
    assert {screen: faults for screen, faults in found.items() if faults} == {}
    assert phone.errors == []
