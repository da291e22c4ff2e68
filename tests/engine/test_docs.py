"""The examples in the page on positions, run as they are written."""

import doctest
from importlib.resources import files
from pathlib import Path

import engine
from engine.catalog import GAMES

DOCS = Path(__file__).parents[2] / "docs"
PAGE = (DOCS / "extending" / "positions.md").read_text(encoding="utf-8")


def test_the_examples_do_what_they_say():
    examples = doctest.DocTestParser().get_doctest(PAGE.replace("```", ""), {}, "page", None, 0)
    failed, attempted = doctest.DocTestRunner().run(examples)
    assert attempted
    assert not failed


def test_every_public_name_is_described():
    assert [name for name in engine.__all__ if f"`{name}" not in PAGE] == []


def test_every_option_and_preset_is_in_the_manual_and_on_its_games_page():
    manual = (DOCS / "playing" / "rules.md").read_text(encoding="utf-8")
    for game in GAMES.values():
        page = files(game.package).joinpath("rules.md").read_text(encoding="utf-8").lower()
        assert [name for name in {*game.options, *game.presets} if f"`{name}`" not in manual] == []
        assert [each.label for each in game.options.values() if str(each.noun) not in page] == []
