import getpass
import secrets
import unicodedata

import pytest
from hypothesis import given
from hypothesis import strategies as st

from net.errors import Refused
from net.text import (
    check_chat,
    check_code,
    check_name,
    clean,
    fit_name,
    login_name,
    new_code,
    tell_all_apart,
    tell_apart,
)

FAMILY = "👨\u200d👩\u200d👧"
awkward = st.sampled_from("\x1b\x9b\n \u00a0\u202e\u200d\u0301\ufe0f\ud800\u3164漢e👩")
anything = st.text(awkward | st.characters(), max_size=90)


@pytest.mark.parametrize(
    ("typed", "shown"),
    [
        ("\x1b[31mred\x07", "[31mred"),
        ("a\x9b\x7f\x00b", "ab"),
        ("\u202eana\u2066\u2069", "ana"),
        ("a\u2028\u2029b", "ab"),
        ("a\udc80b", "ab"),
        (" one\r\ntwo\tthree\n", "one two three"),
        ("Jose\u0301", "José"),
    ],
)
def test_cleaning_leaves_one_safe_line(typed, shown):
    assert clean(typed) == shown


@pytest.mark.parametrize("name", ["Đorđe", "علی\u200cرضا", "漢" * 10, FAMILY, "❤\ufe0f", "a" * 20])
def test_names_in_any_script_are_kept_as_they_are(name):
    assert check_name(name) == fit_name(name) == name


def test_every_kind_of_space_in_a_name_is_the_plain_one():
    spaces = [chr(point) for point in range(0x3001) if unicodedata.category(chr(point)) == "Zs"]
    names = {make(f"Ana{space}B") for space in spaces for make in (check_name, fit_name)}
    assert names == {"Ana B"}


@given(anything)
def test_clean_text_has_no_controls_and_stays_clean(text):
    cleaned = clean(text)
    assert not {unicodedata.category(char) for char in cleaned} & {"Cc", "Cs", "Zl", "Zp"}
    assert clean(cleaned) == cleaned


def test_a_frame_full_of_accents_is_not_normalised_whole():
    assert len(clean("a" + "\u0301\u0316" * 60_000)) <= 4096


@pytest.mark.parametrize("text", ["", " \x1b ", "\u200b\u200d", "\u3164", "\u2800", "\u0301"])
def test_nothing_to_see_is_neither_a_name_nor_a_message(text):
    for check, code in [(check_name, "name"), (check_chat, "chat")]:
        with pytest.raises(Refused, match="visible") as refusal:
            check(text)
        assert refusal.value.code == code
    assert fit_name(text) == "player"


@pytest.mark.parametrize("name", ["a" * 21, "漢" * 11, "x" + "\u0316" * 64])
def test_a_long_name_is_refused_with_the_limits(name):
    with pytest.raises(Refused, match="room for 20 letters"):
        check_name(name)


def test_chat_is_limited_in_code_points_not_cells():
    assert check_chat("漢" * 300) == "漢" * 300
    with pytest.raises(Refused, match="300"):
        check_chat("a" * 301)


@given(anything, st.sampled_from(["", " 2", " 100"]))
def test_anything_can_be_fitted_into_a_valid_name(text, suffix):
    name = fit_name(text, suffix)
    assert check_name(name) == name
    assert name.endswith(suffix)


@pytest.mark.parametrize(
    ("name", "taken", "given_name"),
    [
        ("ana", ["bo"], "ana"),
        ("ana", ["ana"], "ana 2"),
        ("Ana", ["ANA", "ana  2"], "Ana 3"),
        ("ana 2", ["ana", "ana 2"], "ana 3"),
        ("agent 47", ["agent 47"], "agent 47 2"),
        ("ana", ["a\u200bna\ufe0f"], "ana 2"),
        ("ana", ["ａｎａ"], "ana 2"),
        ("José", ["Jose"], "José"),
        ("漢" * 10, ["漢" * 10], "漢" * 9 + " 2"),
    ],
)
def test_names_that_look_alike_are_numbered(name, taken, given_name):
    assert tell_apart(name, iter(taken)) == given_name


def test_a_list_of_names_is_numbered_in_order():
    names = ["ana", "bo", "Ana", "ana", "ana 2"]
    assert list(tell_all_apart(names)) == ["ana", "bo", "Ana 2", "ana 3", "ana 2 2"]


def test_a_long_login_name_is_cut(monkeypatch):
    monkeypatch.setenv("LOGNAME", "maximiliana.von.hohenberg")
    assert login_name() == "maximiliana.von.hohe"


def test_a_user_without_an_account_is_called_player(monkeypatch):
    monkeypatch.setattr(getpass, "getuser", lambda: {}["uid not found"])
    assert login_name() == "player"


@pytest.mark.parametrize(
    "typed",
    ["012345", " 012 345\n", "012-345", "012–345", "۰۱۲۳۴۵", "\u200f٠١٢ ٣٤٥", "０１２３４５"],
)
def test_a_code_is_read_however_it_is_typed(typed):
    assert check_code(typed) == "012345"


@pytest.mark.parametrize("typed", ["", "12345", "1234567", "12345o", "123.456"])
def test_anything_else_is_not_a_code(typed):
    with pytest.raises(Refused, match="six digits") as refusal:
        check_code(typed)
    assert refusal.value.code == "code"


def test_a_new_code_keeps_its_leading_zeros(monkeypatch):
    monkeypatch.setattr(secrets, "randbelow", lambda limit: limit // 1000)
    assert new_code() == "001000"
