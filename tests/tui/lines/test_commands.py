"""Whatever `--plain` says in a language can be typed back in it, and English still works."""

import ast
from pathlib import Path

import pytest

from engine.catalog import GAMES, LEVELS
from engine.messages import msg
from engine.moves import CHALLENGE, DRAW, PASS, Move
from engine.ocho.plays import PLAYS
from net import Refused, TableOptions
from net.protocol.options import OPTIONS
from net.text import plain
from tests.tui.app.stories import lobby
from tui.common.controllers.options import Proposal
from tui.common.text.language import LANGUAGES, load_language, render, render_aloud, switch_language
from tui.common.text.spelling import to_latin
from tui.lines import requests, setting
from tui.lines.commands import COMMANDS, in_english
from tui.lines.speech import written

OCHO, OTAVA = GAMES["ocho"], GAMES["otava"]
TRANSLATED = [tag for tag in LANGUAGES if tag != "en"]


@pytest.fixture(params=TRANSLATED)
def tag(request):
    switch_language(request.param)
    return request.param


def understood(typed, game):
    return game.read_move(written(plain(in_english(typed)), game))


def first_spelling(english):
    [command] = [each for each in COMMANDS if str(each) == english]
    return render(command).split(" / ")[0]


def test_every_spelling_of_a_command_means_that_command(tag):
    for command in COMMANDS:
        for typed in (str(command), *render(command).split(" / ")):
            assert in_english(typed) == str(command), typed


def test_every_move_is_understood_as_it_is_said(tag):
    teller = OCHO.teller([], None)
    for move in (DRAW, PASS, CHALLENGE, *(move for plays in PLAYS.values() for move in plays)):
        assert understood(render_aloud(teller.move(move)), OCHO) == move
        assert understood(str(teller.move(move)), OCHO) == understood(str(move), OCHO) == move
    called = Move("play", ("wild",), "r", call=True)
    assert in_english(render_aloud(teller.move(called))) == str(teller.move(called)).lower()
    run = Move("play", OTAVA.cards)
    assert understood(render_aloud(OTAVA.teller([], None).move(run)), OTAVA) == run


def test_names_and_chat_stay_as_they_are_typed(tag):
    name = f"Đorđe {render(OCHO.colour_names['r'])}"
    swap = OCHO.teller([name], None).move(Move("play", ("r7",), swap=0))
    assert in_english(render_aloud(swap)) == f"play red 7 and swap with {name}"
    assert in_english(f"{first_spelling('let in')} {name}") == f"let in {name}"
    assert in_english(f"{first_spelling('say')} {name},  ۱۲") == f"say {name},  ۱۲"


def test_a_level_and_a_game_are_typed_by_their_names(tag):
    for level in LEVELS:
        typed = f"{first_spelling('bot')} {render(OPTIONS['level'].show(level))}"
        assert in_english(typed) == f"bot {level}"
    assert in_english(render(OTAVA.title)) == "otava"


def test_serbian_is_typed_in_either_script_and_without_accents():
    bare = str.maketrans({"č": "c", "ć": "c", "š": "s", "ž": "z", "đ": "dj"})
    switch_language("sr")
    for command in COMMANDS:
        latin = load_language("sr-Latn").render(command).split(" / ")[0]
        assert in_english(latin.translate(bare).upper()) == str(command)


def test_persian_digits_and_arabic_letters_are_understood():
    switch_language("fa")
    play = first_spelling("play").replace("ی", "ي").replace("ک", "ك")
    assert understood(f"{play} Red ۷", OCHO) == Move("play", ("r7",))


def test_a_colour_is_named_after_any_spelling_of_a_play(tag):
    typed = f"Ocho Wild {first_spelling('and name')} {render(OCHO.colour_names['r'])}"
    assert understood(f"play {typed}", OCHO) == Move("play", ("wild",), "r")


def as_on_another_keyboard(words):
    return to_latin(words).upper().translate(str.maketrans("یکČĆŠŽ\u200c", "يكCCSZ "))


def test_an_option_and_its_value_are_typed_on_any_keyboard(tag):
    scene, tried = lobby().change_status(options=TableOptions()).scene, 0
    for field in Proposal.at(scene.status).fields().values():
        for value, label in () if field.unavailable else field.choices:
            typed = as_on_another_keyboard(f"{render(field.label)} {render(label)}")
            try:
                expected = setting.changed(scene, f"{field.name} {value}")
            except Refused:
                continue
            assert setting.changed(scene, plain(typed)) == expected, typed
            tried += 1
    assert tried > 50


def test_every_command_that_is_matched_can_be_translated():
    folder = Path(setting.__file__).parent
    matched = {
        pattern.value.value
        for name in ("plain", "seat", "requests", "club")
        for pattern in ast.walk(ast.parse((folder / f"{name}.py").read_text("utf-8")))
        if isinstance(pattern, ast.MatchValue)
    }
    synonyms = {"", "?", "q", "exit", "explain", "partners"}
    assert matched - {word for each in COMMANDS for word in str(each).split()} == synonyms
    assert {line for line in requests._REQUESTS if "bot" not in line} <= {*map(str, COMMANDS)}


def test_a_table_is_run_in_the_language(tag, monkeypatch, processes):
    monkeypatch.setenv("OCHO_LANGUAGE", tag)
    seat = processes.start("play", "--plain", "--pace", "۰")
    seat.line(render_aloud(msg("Round {round}.", round=1)))
    for line in (first_spelling("what") + " r۷", first_spelling("quit"), "quit"):
        seat.send(line)
    assert seat.exit() == (0, "")
    said = seat.output()
    assert render_aloud(OCHO.name_card("r7")) in said and "Your hand" not in said
