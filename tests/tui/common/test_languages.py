"""Choosing a language, and its grammar. The catalogs here are small ones of the tests' own."""

from datetime import datetime

import pytest

from engine.catalog import GAMES
from engine.messages import all_of, any_of, commas, joined, msg, nmsg
from net.errors import OchoError
from net.protocol.options import OPTIONS
from tui.common.config.settings import load_settings, settings_path
from tui.common.text import catalogs
from tui.common.text.language import Viewer, render_isolated, render_time, viewer
from tui.common.text.locales import LOCALE_VARIABLES, locale_language, own_language

SERBIAN = r"""
msgid ""
msgstr "Language: sr\nContent-Type: text/plain; charset=utf-8\n"

msgid "You played {cards}"
msgstr "Бацаш {cards:acc}"

msgid "Queen"
msgstr "Дама|acc=Даму"

msgid "{rank} of hearts"
msgstr "{rank} херц"

msgid "{count} point"
msgid_plural "{count} points"
msgstr[0] "{count} поен"
msgstr[1] "{count} поена!"
msgstr[2] "{count} поена"

msgid "See {command}."
msgstr "ЉУДИ, Његош каже: {command}, па Enter."

#, fuzzy
msgid "King"
msgstr "Дама"
"""
PERSIAN = r"""
msgid ""
msgstr "Language: fa\nContent-Type: text/plain; charset=utf-8\n"

msgid "{name} played {cards}"
msgstr "{name} بازی کرد: {cards}"

msgid "+{n}: --code 1, or ocho host --web"
msgstr "جریمه +{n}: با --code 1 یا ocho host --web"
"""
OTAVA = GAMES["otava"].teller([], None)


@pytest.fixture
def load(tmp_path, monkeypatch):
    for tag, text in (("sr", SERBIAN), ("fa", PERSIAN)):
        (tmp_path / f"{tag}.po").write_text(text, encoding="utf-8")
    monkeypatch.setattr(catalogs, "FOLDER", tmp_path)
    return catalogs.load


def test_serbian_has_three_plural_forms(load):
    points = [nmsg("{count} point", "{count} points", n) for n in (1, 3, 5, 11, 21, 22)]
    said = "1 поен, 3 поена!, 5 поена, 11 поена, 21 поен, 22 поена!"
    assert load("sr").render(commas(points)) == said


def test_a_case_reaches_the_noun_inside_a_card_inside_a_list(load):
    aloud, cards = load("sr")._replace(spoken=True), [OTAVA.card("Qh"), OTAVA.card("7h")]
    assert aloud.render(cards[0]) == "Дама херц"
    played = msg("You played {cards}", cards=all_of(cards))
    assert aloud.render(played) == "Бацаш Даму херц и 7 херц"
    assert load("sr").render(played) == "Бацаш Q♥ и 7♥"


def test_latin_serbian_changes_only_the_catalogs_own_letters(load):
    text = msg("See {command}.", command="ocho --name Љуба")
    assert load("sr-Latn").render(text) == "LJUDI, Njegoš kaže: ocho --name Љуба, pa Enter."


def test_a_fuzzy_or_missing_message_stays_english(load):
    assert load("sr").render(commas([msg("King"), msg("Ace")])) == "King, Ace"


def test_lists_numbers_and_dates_are_written_the_local_way(load):
    assert load("sr-Latn").render(any_of("abc")) == "a, b ili c"
    assert load("sr").render(msg("{n:,.1f} {port}", n=1234.5, port=8808)) == "1.234,5 8808"
    pace = OPTIONS["pace"]
    assert load("sr").render(pace.show(0.8)) == "0,8 seconds"
    assert pace.read("0,8 seconds", load("sr")) == 0.8
    token = viewer.set(Viewer(load("sr")))
    assert render_time(datetime(2027, 1, 2, 9, 5)) == "02.01.2027. 09:05"
    viewer.reset(token)


def test_persian_isolates_a_name_and_keeps_a_row_of_cards_in_one_piece(load):
    persian = load("fa")._replace(isolating=True)
    played = msg("{name} played {cards}", name="ana 2", cards=OTAVA.cards(["5h", "6h"]))
    assert persian.render(played) == "\u2066ana 2\u2069 بازی کرد: \u20665♥ 6♥\u2069"


def test_persian_keeps_a_sign_at_the_start_of_a_flag_or_a_number(load):
    text = msg("+{n}: --code 1, or ocho host --web", n=2)
    isolated = "جریمه \u2066+2\u2069: با \u2066--code 1\u2069 یا ocho host --web"
    assert load("fa")._replace(isolating=True).render(text) == isolated


def test_english_isolates_only_a_name_that_runs_from_right_to_left():
    assert render_isolated(joined("ana", "سارا", separator=" ")) == "ana \u2068سارا\u2069"


@pytest.mark.parametrize(
    ("environ", "tag"),
    [
        ({}, "en"),
        ({"LANG": "sr_RS.UTF-8"}, "sr"),
        ({"LANG": "sr_RS.UTF-8@latin"}, "sr-Latn"),
        ({"LANG": "fa_IR"}, "fa"),
        ({"LANG": "de_DE.UTF-8"}, "en"),
        ({"LANG": "fa_IR", "LC_ALL": "C"}, "en"),
        ({"LANG": "en_GB", "LC_MESSAGES": "sr_RS", "LC_ALL": ""}, "sr"),
        ({"LANG": "de_DE", "LANGUAGE": "de:fa:en"}, "fa"),
    ],
)
def test_a_locale_gives_a_language(environ, tag):
    assert locale_language(environ) == tag


def test_the_variable_outranks_the_setting_which_outranks_the_system(monkeypatch):
    for name in LOCALE_VARIABLES:
        monkeypatch.setenv(name, "fa_IR")
    assert (own_language(""), own_language("en")) == ("fa", "en")
    monkeypatch.setenv("OCHO_LANGUAGE", " SR_latn ")
    assert own_language("en") == "sr-Latn"
    monkeypatch.setenv("OCHO_LANGUAGE", "de")
    with pytest.raises(
        OchoError, match=r'OCHO_LANGUAGE cannot be "de"\. Use en, sr, sr-Latn or fa'
    ):
        own_language("en")


def test_the_setting_is_read_as_people_write_it(home):
    home.mkdir()
    settings_path().write_text("Language = sr_latn\n")
    assert load_settings().language == "sr-Latn"
    settings_path().write_text('language = "srpski jezik"\n')
    with pytest.raises(OchoError, match=r"line 1: language cannot be .* Use en, sr, sr-Latn or fa"):
        load_settings()
