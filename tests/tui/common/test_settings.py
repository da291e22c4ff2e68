import codecs
import os
import tomllib
from dataclasses import replace

import pytest

from net.errors import OchoError
from tui.common.config.settings import Settings, load_settings, save_settings

PLAIN = 'name = "Đorđe"\ntheme = "felt"\ncolour_blind = true\nbell = false\n'
MEANT = Settings(name="Đorđe", theme="felt", colour_blind=True, bell=False)


@pytest.fixture
def file(home):
    home.mkdir()
    return home / "settings.toml"


def test_no_file_means_the_defaults_and_makes_none(home):
    assert load_settings() == Settings()
    assert not home.exists()


def test_a_first_save_explains_each_setting_and_reads_back(home):
    settings = Settings('a"na\\ #1', "paper", "stars", True, True, True, False, False, "suit")
    save_settings(settings)
    text = (home / "settings.toml").read_text()
    assert load_settings() == settings
    assert tomllib.loads(text)["format"] == 1
    assert '# One of weave, dots, waves, stars, plain.\ncard_back = "stars"\n' in text


EDITED = {
    "bom": PLAIN.encode("utf-8-sig"),
    "notepad": PLAIN.replace("\n", "\r\n").encode("utf-16"),
    "big-endian": codecs.BOM_UTF16_BE + PLAIN.encode("utf-16-be"),
    "spelling": 'NAME=" Đorđe"\nTheme="FELT "\nColor-Blind="Yes"\nbell=0'.encode(),
    "unquoted": "name = Đorđe # me\r\ntheme = felt\r\ncolour_blind = True\r\nbell = off".encode(),
    "pasted": PLAIN.replace(" ", "\u00a0").replace("\n", "\r").replace("felt", "ｆｅｌｔ").encode(),
    "curled": PLAIN.replace('"felt"', "“felt”").encode(),
}


@pytest.mark.parametrize("how", EDITED)
def test_a_file_that_a_person_edited_loads_and_can_be_saved(file, how):
    file.write_bytes(EDITED[how])
    assert load_settings() == MEANT
    changed = replace(MEANT, colour_blind=False, sort="suit")
    save_settings(changed)
    assert load_settings() == changed


def test_a_misspelt_setting_is_named_and_the_rest_still_load(file):
    file.write_text('theme = "felt"\nnmae = "ana"\n')
    remarks = []
    assert load_settings(remarks.append) == Settings(theme="felt")
    assert list(map(str, remarks)) == [f'{file}, line 2: "nmae" is not a setting, and is ignored.']


def test_saving_keeps_comments_spellings_line_endings_and_unknown_keys(file):
    mine = b'# Mine\r\nCard-Back = "dots" # nice\r\nbell = "no"\r\nvolume = 3\r\n'
    file.write_bytes(mine + b'[later]\r\ntheme = "neon"\r\n')
    save_settings(replace(load_settings(), card_back="waves", theme="ember"))
    saved = file.read_bytes()
    assert saved.startswith(mine.replace(b"dots", b"waves"))
    assert saved.endswith(b'[later]\r\ntheme = "neon"\r\n')
    assert saved.count(b"\n") == saved.count(b"\r\n")
    assert load_settings() == Settings(theme="ember", card_back="waves", bell=False)


@pytest.mark.parametrize(
    ("third_line", "cause"),
    [
        (b'name = "ana', "Write each setting once"),
        (b"theme\nsort = 'suit'", "Write each setting once"),
        (b'theme = "neon"', "midnight, felt, ember, paper or daylight"),
        (b"animations = maybe", "true or false"),
        (b"Bell = false", "set twice"),
        (b'name = "' + b"a" * 21 + b'"', "room for 20 letters"),
        (b"name = [1]", "must be text"),
        (b"[theme]", "theme cannot be"),
        (b'name = "Jos\xe9"', "UTF-8"),
        (b"format = 0", "Use 1"),
    ],
)
def test_a_broken_file_names_its_line_and_is_never_overwritten(file, third_line, cause):
    broken = b"# theme = 1\nbell = true\n" + third_line
    file.write_bytes(broken)
    for attempt in (load_settings, lambda: save_settings(Settings())):
        with pytest.raises(OchoError, match=cause) as trouble:
            attempt()
        assert str(trouble.value).startswith(f"{file}, line 3: ")
    assert file.read_bytes() == broken


def test_a_newer_format_is_blamed_rather_than_its_values(file):
    file.write_text('theme = "neon"\nformat = 2\n')
    with pytest.raises(OchoError, match="line 2: format 2 is from a newer release"):
        save_settings(Settings())


def test_settings_that_would_not_load_are_not_saved(file):
    with pytest.raises(OchoError, match="room for 20 letters"):
        save_settings(Settings(name="a" * 21))
    assert not file.exists()


def test_a_file_that_cannot_be_read_is_named(file):
    file.mkdir()
    with pytest.raises(OchoError, match=r"settings\.toml cannot be read"):
        load_settings()


@pytest.mark.skipif(os.name != "posix", reason="links need special rights on Windows")
def test_a_linked_file_stays_a_link(file, tmp_path):
    file.symlink_to(tmp_path / "dotfile.toml")
    save_settings(MEANT)
    assert file.is_symlink()
    assert load_settings() == MEANT


@pytest.mark.parametrize(
    "value",
    [
        "[" * 5000,
        "[" * 5000 + "]" * 5000,
        "{a=" * 5000,
        "9" * 5000,
        "0x" + "f" * 5000,
        "a" + " " * 30_000 + '"',
    ],
    ids=["brackets", "closed", "braces", "digits", "hex", "spaces"],
)
@pytest.mark.parametrize(
    "key", ["name", *(pytest.param(key, marks=pytest.mark.soak) for key in ("format", "theme"))]
)
def test_a_value_that_is_too_much_for_python_is_named_with_its_line(file, key, value):
    file.write_text(f"bell = true\n{key} = {value}\nsort = 'suit'\n")
    with pytest.raises(OchoError, match="line 2: ") as trouble:
        load_settings()
    assert len(str(trouble.value)) < len(str(file)) + 160
    assert "sys." not in str(trouble.value)


def test_a_file_too_deep_to_be_changed_is_left_alone(file):
    file.write_text(deep := f"later = {'[' * 400}{']' * 400}")
    with pytest.raises(OchoError, match="too many brackets"):
        save_settings(MEANT)
    assert file.read_text() == deep


def test_a_huge_file_is_refused_unread(file):
    file.write_text("# So long.\n" * 100_000)
    with pytest.raises(OchoError, match="over 32 KB"):
        load_settings()


@pytest.mark.parametrize("written", ['"Ana\u00a0Maria"', "Ana\u00a0Maria", '"Ana\\u202fMaria"'])
def test_any_space_in_a_name_is_a_plain_one(file, written):
    file.write_text(f"name = {written}", encoding="utf-8")
    assert load_settings().name == "Ana Maria"


def test_the_settings_of_the_first_release_open_and_gain_what_is_new(file):
    file.write_text(old := 'format = 1\nname = "ana"\ntheme = "felt"\nsort = "suit"\n')
    settings = load_settings(pytest.fail)
    assert settings == Settings("ana", "felt", sort="suit", hosting=True, keys={})
    save_settings(replace(settings, hosting=False))
    assert file.read_text().startswith(old)
    assert not load_settings().hosting
