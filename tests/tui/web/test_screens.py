"""What must hold on every screen of the page, checked in a real browser."""

import re
from pathlib import Path

import pytest

from tests.pseudo import PSEUDO, unmarked
from tests.tui.web.phones import AXE
from tests.tui.web.tour import CHAT, NAMES
from tui import web
from tui.common.text.language import LANGUAGES
from tui.web.labels import LABELS

PAGE = Path(web.__file__).with_name("page")
EXTREMES = [(320, 460), (480, 320), (1280, 800)]
UPRIGHT = [(320, 568), (360, 640), (375, 553), (375, 667), (390, 664), (390, 844), (412, 915)]
SIDEWAYS = [(533, 320), (568, 320), (640, 360), (667, 331), (844, 390), (932, 430)]
LARGE = [(600, 510), (768, 1024), (1024, 600), (1920, 1080)]

# A player must see these without scrolling, unless a sheet is open over them.
_OUT_OF_SIGHT = """() => [".line:last-child", ".pile", ".note", ".held[data-last-raised]", ".hand"]
  .filter((selector) => {
    const part = document.querySelector(`#page:not(:has(dialog)) .table:not([inert]) ${selector}`);
    if (!part || !part.textContent) return false;
    const { left, width, top, height } = part.getBoundingClientRect();
    const [x, y] = [left + Math.min(22, width / 2), top + Math.min(22, height / 2)];
    const there = document.elementFromPoint(x, y);
    return !part.contains(there) || (selector === ".hand" && height < 80);
  })
  .map((selector) => `${selector} is out of sight`)"""

_WORDS = """() => [
  document.title,
  ...[...document.querySelectorAll("body *:not(style)")].flatMap((element) => [
    ...[...element.childNodes].filter((node) => node instanceof Text).map((node) => node.data),
    ...["aria-label", "placeholder", "title", "alt"].map((name) => element.getAttribute(name)),
    ...["::before", "::after"].map((part) => getComputedStyle(element, part).content.match(/".*"/)),
  ]),
].join(" ")"""

_SCREEN_RULES = """() => {
  const selectors = (rule) => [rule.selectorText, ...[...rule.cssRules ?? []].flatMap(selectors)];
  const rules = [...document.styleSheets[0].cssRules];
  return rules
    .slice(rules.findIndex((rule) => rule.selectorText?.startsWith(":where([data-screen=")))
    .map((rule) => selectors(rule).filter(Boolean));
}"""


@pytest.fixture
def pseudo(monkeypatch):
    monkeypatch.setattr("tui.web.language.load_language", lambda tag: PSEUDO)


@pytest.mark.parametrize(
    "sizes",
    [EXTREMES, pytest.param(UPRIGHT + SIDEWAYS + LARGE, marks=pytest.mark.soak)],
    ids=["extremes", "between"],
)
async def test_nothing_is_covered_clipped_or_out_of_reach(sizes, phone, tour):
    found = {}
    async for screen in tour:
        assert await phone.page.locator("[data-screen] [data-screen]").count() == 0
        sizes = sizes[::-1]  # The page is still at the last one.
        for size in sizes:
            await phone.turn(size)
            found[screen, size] = await phone.page.evaluate(_OUT_OF_SIGHT) + await phone.faults()
    assert {where: faults for where, faults in found.items() if faults} == {}


async def test_no_screen_has_english_of_its_own_or_a_barrier(pseudo, phone, tour):
    if not AXE.exists():
        pytest.skip("axe is not installed: run npm install")
    typed = re.findall(
        r"\w+", " ".join([*NAMES, *CHAT, "ana ben den owl fox", *LANGUAGES.values()])
    )
    found = {}
    async for screen in tour:
        found[screen] = unmarked(await phone.page.evaluate(_WORDS), typed)
        found[screen] += await phone.barriers()
    assert {screen: faults for screen, faults in found.items() if faults} == {}


async def test_the_check_of_the_layout_finds_each_kind_of_fault_and_styles_stay_in_their_screen(
    phone, site
):
    page = phone.page
    await phone.sit(site.url)
    for selector, style, fault in [
        (".foot", "position: fixed; top: 0; width: 100%", '"Rules" is covered by .'),
        (".foot .remark", "position: fixed; top: 6px; left: 56px", 'table" is covered by .remark'),
        (".game > p", "height: 20px; overflow: hidden", "is clipped"),
        (".foot", "translate: 0 200px", '"Start with bots" is out of reach'),
        (".tool", "width: 30px", '"Menu" is out of reach'),
    ]:
        element = page.locator(selector).first
        await element.evaluate("(element, style) => { element.style.cssText = style }", style)
        assert fault in " ".join(await phone.faults())
        await element.evaluate("(element) => { element.style.cssText = '' }")
    assert await phone.faults() == []

    sheets = await page.evaluate(_SCREEN_RULES)
    assert len(sheets) == len(list(PAGE.glob("screens/*.css")))
    for outer, *inner in sheets:
        assert re.fullmatch(r':where\(\[data-screen="\w+"\]\)', outer)
        # Only descendants. Browsers of 2023 also drop a nested selector that begins with a tag.
        assert [each for each in inner if not re.fullmatch(r"(& [.:[][^&]*)+", each)] == []


def test_every_label_is_used():
    source = "".join(path.read_text(encoding="utf-8") for path in PAGE.rglob("*.js"))
    assert [name for name in LABELS if f'"{name.removesuffix("_meaning")}"' not in source] == []
