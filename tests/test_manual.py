"""The manual's links and paths lead somewhere, and it names every command and flag."""

import re
from pathlib import Path

import click
import pytest
from markdown_it import MarkdownIt

from engine.catalog import GAMES
from tui.cli import ocho

ROOT = Path(__file__).parents[1]
PAGES = [ROOT / "README.md", ROOT / "CHANGELOG.md", *sorted(ROOT.glob("docs/**/*.md"))]
FOLDERS = ("bench", "docs", "engine", "examples", "net", "tests", "tools", "training", "tui")
each_page = pytest.mark.parametrize(
    "page", PAGES, ids=lambda page: page.relative_to(ROOT).as_posix()
)


def blocks(page):
    return MarkdownIt().enable("table").parse(page.read_text(encoding="utf-8"))


def spans(page):
    return [span for block in blocks(page) for span in block.children or ()]


def anchors(page):
    """As GitHub makes them from the headings."""
    found = blocks(page)
    titles = (found[n + 1].content for n, each in enumerate(found) if each.type == "heading_open")
    return {re.sub(r"[^\w -]", "", title.lower()).replace(" ", "-") for title in titles}


def links(page):
    """The file and the anchor of each relative link and picture."""
    for span in spans(page):
        target = span.attrs.get("href") or span.attrs.get("src")
        if target and "://" not in target:
            path, _, anchor = target.partition("#")
            yield (page.parent / path).resolve() if path else page, anchor


@each_page
def test_every_link_and_anchor_resolves(page):
    broken = [
        (file, anchor)
        for file, anchor in links(page)
        if not file.exists() or (anchor and anchor not in anchors(file))
    ]
    assert broken == []


@each_page
def test_every_path_in_a_page_exists(page):
    """A path with a word in capitals, as in engine/GAME, is only a pattern."""
    code = (span.content for span in spans(page) if span.type == "code_inline")
    paths = (each for each in code if re.fullmatch(rf"({'|'.join(FOLDERS)})/[a-z_/.-]*", each))
    assert [path for path in paths if not (ROOT / path).exists()] == []


def test_the_readme_leads_to_every_page():
    assert set(PAGES[1:]) <= {file for file, _ in links(PAGES[0])}


def test_every_page_that_the_source_names_exists():
    sources = [
        ROOT / "Makefile",
        *(file for name in FOLDERS for file in ROOT.glob(f"{name}/**/*.py")),
    ]
    named = {
        path
        for source in sources
        for path in re.findall(r"\bdocs/[\w/-]+\.md", source.read_text(encoding="utf-8"))
    }
    assert named
    assert [path for path in named if not (ROOT / path).exists()] == []


def test_every_command_and_flag_is_in_the_manual():
    """A house rule's flag is made from its name, and `test_docs` looks for that."""
    manual = " ".join(page.read_text(encoding="utf-8") for page in PAGES[2:])
    rules = {name for game in GAMES.values() for name in game.options}
    context, names = click.Context(ocho), set()
    for name in ocho.list_commands(context):
        names.add(f"ocho {name}")
        for option in ocho.get_command(context, name).params:
            if option.name not in rules:
                names.update(flag for flag in option.opts if flag.startswith("--"))
    assert "--join-club" in names
    assert {name for name in names if not re.search(rf"{name}(?![\w-])", manual)} == set()
