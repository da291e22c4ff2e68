import re
from pathlib import Path

import pytest

import net
from net.errors import ProtocolError
from net.log.codec import pack, unpack
from net.protocol.options import OPTIONS
from net.reasons import CodedReason, because
from tests.pseudo import pseudo_language, unmarked
from tui.common.text.language import render


def received(*fields):
    return unpack(pack(fields), CodedReason)


def test_a_reason_travels_without_words_and_is_read_in_the_readers_language():
    packed = pack(because("not-a-bot", name="ana"))
    assert b"is not" not in packed
    reason = unpack(packed, CodedReason)
    assert str(reason) == "ana is not a bot."
    with pseudo_language():
        assert unmarked(render(reason.message)) == ["ana"]


def test_a_count_chooses_the_plural_and_several_names_make_a_list():
    assert "1 watcher." in str(because("watchers-full", count=1))
    assert "16 watchers." in str(because("watchers-full", count=16))
    assert str(because("not-a-bot", name=("ana", "ben"))).startswith("ana and ben ")


def test_a_peers_strings_are_cleaned_cut_short_and_never_read_as_a_template():
    shown = str(received("not-a-bot", [["name", "\x1b[2J{name}\n" + "x" * 999]]))
    assert shown.startswith("[2J{name} x") and len(shown) < 250


@pytest.mark.parametrize(
    "fields",
    [
        ("from the future\x07",),
        ("not-a-bot",),
        ("not-a-bot", [["other", 1]]),
        ("watchers-full",),
        ("watchers-full", [["count", "many"]]),
        ("watchers-full", [["count", 1.5]]),
    ],
)
def test_an_unknown_code_or_wrong_arguments_give_a_general_sentence(fields):
    shown = str(received(*fields))
    assert "cannot show the reason" in shown and shown.isprintable()


def test_arguments_that_are_not_plain_are_malformed():
    with pytest.raises(ProtocolError):
        received("not-a-bot", [["name", {"a": 1}]])


def test_every_reason_that_the_code_gives_has_words():
    """A rare refusal would otherwise fail only when somebody first meets it."""
    source = "".join(path.read_text("utf-8") for path in Path(net.__file__).parent.rglob("*.py"))
    given = re.findall(r'(?:because\(|(?:Rejected\(|send_away\(peer, )[\w.]+, )"([\w-]+)"', source)
    assert len(given) > 30
    for code in given:
        because(code)


def test_the_table_options_are_in_the_readers_language():
    with pseudo_language():
        for option in OPTIONS.values():
            texts = option.label, option.explain(option.default), option.show(option.default)
            assert unmarked(" ".join(map(render, texts))) == []
