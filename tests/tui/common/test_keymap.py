"""A player's own keys, as they write them in settings.toml."""

import re
from dataclasses import fields, replace

import pytest

from tui.common.config.keys import ACTIONS
from tui.common.config.settings import Settings, load_settings, save_settings


@pytest.fixture
def file(home):
    home.mkdir()
    return home / "settings.toml"


def keys_and_remarks(file, text):
    file.write_text(text, encoding="utf-8")
    remarks = []
    keys = load_settings(remarks.append).keys
    return keys, [str(remark).removeprefix(f"{file}, ") for remark in remarks]


@pytest.mark.parametrize(
    "text",
    [
        '[keys]\ndraw = "f,ctrl+d"\nadd_bot = "+"',
        '[Keys]\r\nDraw = "F, Ctrl-D"\r\nAdd-Bot = "plus"\r\n',
        "[keys]\n  draw = ['f', 'control + d']\n'add bot' = 'plus_sign'",
        "[keys]\ndraw\u00a0=\u00a0f, ctrl+d # mine\nadd_bot = +",
        "[keys]\ndraw = “f, ctrl+d”\nadd_bot = ‘+’",
        'keys.draw = "f,ctrl+d,"\nkeys.add_bot = "+"',
        'keys = { draw = "f,F,ctrl+d", add_bot = "+" }',
        'draw = "f,ctrl+d"\nadd_bot = "+"',
    ],
)
def test_keys_are_read_however_they_are_written(file, text):
    assert keys_and_remarks(file, text) == ({"draw": "f,ctrl+d", "add_bot": "+"}, [])


@pytest.mark.parametrize(
    ("written", "key"),
    [("9", "9"), ('","', "comma"), ('"Page Up"', "pageup"), ('"F5"', "f5"), ('"Ж"', "ж")],
)
def test_a_key_has_one_name(file, written, key):
    assert keys_and_remarks(file, f"[keys]\ndraw = {written}") == ({"draw": key}, [])


@pytest.mark.parametrize(
    ("line", "remark"),
    [
        ('drwa = "f"', '"drwa" is not an action, and is ignored.'),
        ('draw = "P"', '"p" clashes with pass, so draw stays on "d".'),
        ('draw = "f2"', '"f2" clashes with hint, so draw stays on "d".'),
        ('draw = "ctrl+m"', '"enter" clashes with play, so draw stays on "d".'),
        ('draw = "ctrl+c"', '"ctrl+c" quits there, so draw stays on "d".'),
        ('bots = "down"', '"down" moves through a list there, so bots stays on "b".'),
        ('draw = "banana"', '"banana" is not a key, so draw stays on "d".'),
        ('draw = "shift+f"', '"shift+f" would differ from "f" only by case, so draw stays on "d".'),
        (
            'draw = "ctrl+enter"',
            '"ctrl+enter" is not sent by most terminals, so draw stays on "d".',
        ),
        ('draw = "ctrl+1"', '"ctrl+1" is not sent by most terminals, so draw stays on "d".'),
        ('draw = ""', 'keys are written like "f", or "f, space", so draw stays on "d".'),
        ("draw = true", 'keys are written like "f", or "f, space", so draw stays on "d".'),
        ('Hint = "k"', "hint is set twice. Remove one."),
    ],
)
def test_a_bad_line_is_named_and_the_others_hold(file, line, remark):
    text = f'# draw = "x"\n[keys]\nhint = "f2"\n{line}\n'
    assert keys_and_remarks(file, text) == ({"hint": "f2"}, [f"line 4: {remark}"])


def test_keys_can_be_swapped_and_be_shared_by_different_screens(file):
    keys = {"draw": "p", "pass": "d", "add_bot": "f9", "bots": "f9"}
    text = "[keys]\n" + "".join(f'{action} = "{key}"\n' for action, key in keys.items())
    assert keys_and_remarks(file, text) == (keys, [])


def test_a_key_that_goes_back_to_its_action_is_not_left_with_another(file):
    keys, remarks = keys_and_remarks(file, '[keys]\nhint = "d"\ndraw = "p"')
    assert keys == {}
    assert [remark[:6] for remark in remarks] == ["line 3", "line 2"]


def test_a_setting_added_at_the_end_holds_and_saving_leaves_the_keys_alone(file):
    file.write_text('[keys]\ndraw = "F" # mine\ntheme = "felt"\n')
    assert load_settings(pytest.fail) == Settings(theme="felt", keys={"draw": "f"})
    save_settings(Settings(theme="ember"))
    assert file.read_text().endswith('[keys]\ndraw = "F" # mine\ntheme = "ember"\n')
    assert load_settings(pytest.fail) == Settings(theme="ember", keys={"draw": "f"})


def test_a_new_file_lists_every_action_ready_to_be_changed(file):
    save_settings(settings := Settings(keys={"draw": "f"}))
    assert load_settings(pytest.fail) == settings
    file.write_text(re.sub(r"(?m)^# (?=\w+ = )", "", file.read_text()))
    usual = {name: action.keys for name, action in ACTIONS.items()}
    assert load_settings(pytest.fail) == replace(settings, keys=usual | {"draw": "f"})


def test_no_action_is_called_what_a_setting_is():
    assert not ACTIONS.keys() & {"format", *(each.name for each in fields(Settings))}
