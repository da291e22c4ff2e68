"""Textual's private names: kept to one module, and still meaning what that module takes them to."""

import ast
from pathlib import Path

import pytest
from textual.app import App
from textual.screen import Screen
from textual.widget import Widget

from tui.app import internals
from tui.app.internals import TextualApp

SOURCES = sorted(Path(internals.__file__).parent.rglob("*.py"))


def private_names(source, known):
    """Those of the `known` that a file uses or overrides, and the private modules it imports."""
    for node in ast.walk(ast.parse(source.read_text(encoding="utf-8"))):
        if isinstance(node, ast.ImportFrom) and node.module.startswith("textual"):
            yield from [node.module] * ("._" in node.module)
        elif isinstance(node, ast.Attribute | ast.FunctionDef | ast.AsyncFunctionDef):
            name = node.attr if isinstance(node, ast.Attribute) else node.name
            yield from [name] * (name in known)


async def test_one_module_holds_them_all():
    async with App().run_test() as pilot:
        names = {*dir(pilot.app), *dir(Screen()), *dir(Widget())}
    known = {name for name in names if name.startswith("_") and not name.endswith("__")}
    users = {source.name: found for source in SOURCES if (found := {*private_names(source, known)})}
    assert users.keys() == {"internals.py"}, users
    overridden = {name for name in vars(TextualApp) if name[0] == "_" and name[1] != "_"}
    assert overridden <= known


async def test_a_crash_in_a_worker_is_kept_and_nothing_of_it_is_printed(capsys):
    async def crash():
        raise KeyError("sesame")

    app = TextualApp()
    with pytest.raises(Exception, match="sesame"):
        async with app.run_test() as pilot:
            await app.run_worker(crash()).wait()
            await pilot.pause()
    assert isinstance(app.failure, KeyError)
    assert capsys.readouterr() == ("", "")


async def test_codes_reach_the_driver(monkeypatch):
    written = []
    async with TextualApp().run_test() as pilot:
        monkeypatch.setattr(pilot.app._driver, "write", written.append)
        pilot.app.write_to_terminal("\a")
    assert written == ["\a"]
