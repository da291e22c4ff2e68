"""Whichever stored file is damaged, the error names it and the cause, in the player's language."""

import shutil
from contextlib import closing
from pathlib import Path

import pytest

from engine.catalog import GAMES
from net.errors import OchoError
from net.store.bookmarks import bookmarks
from net.store.database import Database
from net.store.profile_transfer import import_profile
from net.store.profiles import Profiles
from tests.pseudo import PSEUDO, unmarked
from tui.common.config.learned import learned
from tui.common.config.presets import find_preset
from tui.common.config.settings import load_settings
from tui.visitors.homes import Answers, recall

FORMAT_2 = Path(__file__).with_name("format-2")
DEEP = b'{"kind": "ocho profile", "format": 1, "later": ' + b"[" * 200_000
JSON_FILES = {
    "profiles/d4752d894517ffc5.json": lambda path: Profiles().claim("ana"),
    "presets.json": lambda path: find_preset("Friday"),
    "last-rules.json": lambda path: find_preset("last"),
    "learned.json": lambda path: learned(GAMES["ocho"]),
    "exported-profile": import_profile,
}


@pytest.fixture(autouse=True)
def _kept(home):
    shutil.copytree(FORMAT_2 / "home", home)
    shutil.copy(FORMAT_2 / "exported-profile", home)


def check_error(path, read, cause):
    before = path.read_bytes()
    with pytest.raises(OchoError, match=cause) as error:
        read(path)
    assert (str(path) in str(error.value), path.read_bytes()) == (True, before)
    assert unmarked(PSEUDO.render(error.value.message).replace(str(path), "")) == []


@pytest.mark.parametrize("name", JSON_FILES)
@pytest.mark.parametrize(
    ("contents", "cause"),
    [
        (DEEP, "too many brackets"),
        (b'{"kind": "ocho profile",\n"format": 1,\n', "line 3 is not JSON"),
        (b'{"kind": "ocho profile", "name": "Jos\xe9"}', "not Unicode"),
        (b'{"kind": "ocho profile", "name": "\\ud800"}', "not Unicode"),
        (b'{"kind": "ocho profile", "format": 7}', "newer release"),
    ],
    ids=["deep", "cut short", "latin-1", "surrogate", "newer"],
)
def test_a_json_file(home, name, contents, cause):
    (home / name).write_bytes(contents)
    check_error(home / name, JSON_FILES[name], cause)


@pytest.mark.parametrize("name", JSON_FILES)
@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_one_that_notepad_has_saved_is_not_damaged(home, name, encoding):
    path = home / name
    path.write_text(path.read_text("utf-8"), encoding, newline="\r\n")
    assert JSON_FILES[name](path)


@pytest.mark.parametrize(
    ("name", "read", "contents", "cause"),
    [
        ("settings.toml", lambda path: load_settings(), DEEP, "over 32 KB"),
        ("settings.toml", lambda path: load_settings(), b"a = " + b"[" * 9000, "many brackets"),
        ("ocho.db", Database.open, DEEP, "not a database"),
    ],
    ids=["long settings", "deep settings", "database"],
)
def test_another_file(home, name, read, contents, cause):
    (home / name).write_bytes(contents)
    check_error(home / name, read, cause)


def test_a_row_of_the_database_that_is_nested_without_end_is_skipped():
    warnings = []
    with closing(Database.open()) as db:
        with db.transaction() as connection:
            nested = b"\x81\xa1x" + b"\x91" * 200_000
            connection.execute("INSERT INTO bookmarks VALUES (x'', x'ab', 0, ?)", (nested,))
        assert bookmarks(db, warnings.append) == []
    assert [str(each).startswith("Your place at table ab in") for each in warnings] == [True]


def test_a_visitor_whose_answers_are_nested_without_end_is_asked_again(home):
    (home / "answers.json").write_bytes(DEEP)
    assert recall(home) == Answers()
