from itertools import combinations
from string import ascii_lowercase, digits, punctuation

import pytest
from hypothesis import given
from hypothesis import strategies as st
from textual import events
from textual.binding import Binding

from tui.app.input.decoder import Decoder
from tui.common.config.keymap import BadKey, read_keys

COMMITTED = b"\x1b[32;;20320:22909:19990:30028:21834u"


def keys(*reads, encoding="utf-8"):
    decoder = Decoder(encoding)
    found = [event for data in reads for event in decoder.feed(data)] + [*decoder.pause()]
    return [event.key for event in found if isinstance(event, events.Key)]


@pytest.mark.parametrize(
    ("data", "meant"),
    [
        (COMMITTED, [*"你好世界啊"]),
        (b"\x1b[100;;100u\x1b[13u\x1b[A", ["d", "enter", "up"]),
        (b"\x1b", ["escape"]),
        (b"\x1b[[A\x1bOP", ["f1", "f1"]),
        (b"\x1b[12;3d\x1b[?1;2cx", ["x"]),
        (b"\x1b[99999999999u\x1b[1:2u\x1b[97;;55296ux", ["x"]),
    ],
)
def test_codes_mean_the_same_whole_or_byte_by_byte(data, meant):
    assert keys(data) == keys(*(bytes([byte]) for byte in data)) == meant


def test_a_letter_is_read_in_the_terminals_own_encoding_and_never_eats_the_next_key():
    assert keys(b"\xe9", b"d", encoding="latin-1") == ["é", "d"]
    assert keys(b"\xe9", b"d")[1:] == ["d"]


def test_a_paste_stays_one_event():
    [paste] = Decoder("utf-8").feed(b"\x1b[200~one\n\0two\x1b[201~")
    assert paste.text == "one\ntwo"


# From xterm's "Control Sequences".
LETTERED = dict(zip(["up", "down", "right", "left", "home", "end"], "ABCDHF", strict=True))
LETTERED |= {f"f{number}": letter for number, letter in enumerate("PQRS", 1)}
NUMBERED = {"insert": 2, "delete": 3, "pageup": 5, "pagedown": 6}
NUMBERED |= {f"f{n}": code for n, code in enumerate([15, 17, 18, 19, 20, 21, 23, 24], 5)}
BYTES = {"enter": "\r", "tab": "\t", "space": " ", "backspace": "\x7f", "escape": "\x1b"}
BYTES |= {"comma": ","} | {each: each for each in ascii_lowercase + digits + punctuation + "жé"}
BITS = {"alt": 2, "ctrl": 4, "shift": 1}


def from_xterm(base, held):
    number = 1 + sum(BITS[each] for each in held)
    if base in LETTERED:
        return f"\x1b[1;{number}{LETTERED[base]}" if held else f"\x1bO{LETTERED[base]}"
    if base in NUMBERED:
        return f"\x1b[{NUMBERED[base]};{number}~" if held else f"\x1b[{NUMBERED[base]}~"
    sent = "\x1b[Z" if base == "tab" and "shift" in held else BYTES[base]
    if "ctrl" in held and sent in (" ", *ascii_lowercase):
        sent = chr(ord(sent) & 0x1F)
    return ("\x1b" if "alt" in held else "") + sent


def test_every_key_that_the_settings_accept_arrives_from_an_xterm():
    accepted = set()
    for base in [*LETTERED, *NUMBERED, *BYTES]:
        for held in (each for count in range(4) for each in combinations(BITS, count)):
            try:
                key = read_keys("+".join([*held, base]))
            except BadKey:
                continue
            [binding] = Binding.make_bindings([Binding(key, "")])
            assert keys(from_xterm(base, held).encode()) == [binding.key]
            accepted.add(key)
    assert {"alt+f", "alt+enter", "ctrl+space", "ctrl+shift+left", "shift+tab"} <= accepted


PIECES = st.sampled_from([b"\x1b", b"\x1b[", b"\x1b[<", b"48;", b"0;", b"9" * 30, b":", b"u", b"M"])


@given(st.lists(PIECES | st.binary(max_size=3)))
def test_no_bytes_stop_it(reads):
    assert keys(*reads, b"\x1b[201~~~\x1b[100u")[-1:] == ["d"]
