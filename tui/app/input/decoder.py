"""A terminal's bytes as events. No bytes can stop it, and no escape code is taken for keys."""

import re
from codecs import getincrementaldecoder
from collections.abc import Iterator
from contextlib import suppress

from textual.message import Message

from tui.app.internals import XTermParser

_CODE = re.compile(r"(\x1b\[[0-?]*[ -/]*[@-Z\\-~])")
_CHORD = re.compile(r"\x1b[^\x1b\[O]|\0")
"""Alt with a key, or Ctrl with the space bar. Textual takes many of these for other keys."""
_UNFINISHED = re.compile(r"\x1b(\[[0-?]{0,4096}[ -/]?)?\Z")
_COMMITTED = re.compile(r"\x1b\[[\d:]*;[\d:]*;(\d+(?::\d+)+)u")
"""Several characters at once from an input method, in the kitty keyboard protocol."""
_ALT, _CTRL = 2, 4
_CONTROLLED = " abcdefghijklmnopqrstuvwxyz[\\]^_"
"""The key that sends each control character, with Ctrl."""
_PASTE = ("\x1b[200~", "\x1b[201~")
_RESIZE = re.compile(r"\x1b\[48(;[1-9]\d{0,2}){2}(;\d{1,5}){2}t")


class Decoder:
    def __init__(self, encoding: str) -> None:
        self._decode = getincrementaldecoder(encoding)("replace").decode
        self._parser = XTermParser()
        self._rest = ""
        self._pasting = False

    def feed(self, data: bytes) -> Iterator[Message]:
        text = self._rest + self._decode(data)
        unfinished = _UNFINISHED.search(text)
        text, self._rest = (text[: unfinished.start()], unfinished[0]) if unfinished else (text, "")
        for place, piece in enumerate(_CODE.split(text)):
            if piece in _PASTE:
                self._pasting = piece == _PASTE[0]
            if place % 2:
                piece = _understood(piece)
            elif not self._pasting:
                piece = _CHORD.sub(_in_kitty_protocol, piece)
            yield from self._parse(piece)

    def pause(self) -> Iterator[Message]:
        """Nothing has come for a moment, so an Escape was the key and not the start of a code."""
        rest, self._rest = self._rest, ""
        yield from self._parse("\x1b[27u" if rest == "\x1b" else "")
        yield from self._parser.tick()

    def _parse(self, text: str) -> list[Message]:
        try:
            return list(self._parser.feed(text)) if text else []
        except (ValueError, ArithmeticError):
            self._parser = XTermParser()
            return []


def _in_kitty_protocol(chord: re.Match[str]) -> str:
    """The same keys as a code that states its modifiers, which Textual cannot misread."""
    key, modifiers = chord[0][-1], _ALT if len(chord[0]) > 1 else 0
    if key < " " and key not in "\t\r":
        key, modifiers = _CONTROLLED[ord(key)], modifiers | _CTRL
    return f"\x1b[{ord(key.lower()[0])};{1 + modifiers}u"


def _understood(code: str) -> str:
    """What to give Textual's parser, which types out as keys any code that it does not know."""
    with suppress(ValueError, ArithmeticError):
        if committed := _COMMITTED.fullmatch(code):
            text = "".join(chr(int(point)) for point in committed[1].split(":"))
            return re.sub(r"[\0-\x1f\ud800-\udfff]", "", text)
        if code.endswith("t"):
            return code if _RESIZE.fullmatch(code) else ""
        events = list(XTermParser().feed(code))
        typed = [getattr(event, "character", None) or "" for event in events]
        "".join(typed).encode()  # Half a surrogate pair could never be drawn.
        if len(events) == 1 or code in _PASTE:
            return code
    return ""
