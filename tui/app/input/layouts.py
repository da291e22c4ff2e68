"""Shortcuts follow the key, whatever letter Caps Lock or the keyboard's layout makes of it.

A terminal sends only the letter, and one letter can be on different keys: в is on D in Russian
and on V in Serbian. So the layouts are narrowed by the locale and by the letters seen so far.
"""

import locale
from collections.abc import Container

from net import plain

_KEYS = "qwertyuiop asdfghjkl zxcvbnm"
_LETTERS = {
    "sr": "љњертзуиоп асдфгхјкл ѕџцвбнм шђчћж",
    "ru": "йцукенгшщз фывапролд ячсмить хъжэбюё",
    "uk": "йцукенгшщз фівапролд ячсмить хїжєбюґ",
    "be": "йцукенгшўз фывапролд ячсміть хжэбюё",
    "mk": "љњертѕуиоп асдфгхјкл зџцвбнм шѓчќж",
    "el": ";ςερτυθιοπ ασδφγηξκλ ζχψωβνμ",
    "he": "/'קראטוןםפ שדגכעיחלך זסבהנמצ",
    "ar": "ضصثقفغعهخح شسيبلاتنم ئءؤرﻻىة جدكطوزظذ",
    "fa": "ضصثقفغعهخح شسیبلاتنم ظطزرذدپ جچکگو",
    "ko": "ㅂㅈㄷㄱㅅㅛㅕㅑㅐㅔ ㅁㄴㅇㄹㅎㅗㅓㅏㅣ ㅋㅌㅊㅍㅠㅜㅡ",
}
"""By language: the letters on those keys, then those on other keys. A tie goes to the first."""


class Keyboard:
    def __init__(self) -> None:
        language = locale.setlocale(locale.LC_CTYPE)[:2].lower()
        self._likely = [language] if language in _LETTERS else list(_LETTERS)

    def see(self, letter: str) -> list[str]:
        """The layouts that may be in use, given that this was typed. The likeliest is first."""
        having = [name for name in _LETTERS if letter in _LETTERS[name]]
        if letter.isascii() or not having:
            return []
        self._likely = [name for name in self._likely if name in having] or having
        return self._likely

    def meant(self, key: str, bound: Container[str]) -> str:
        """Which of the keys that do something now was pressed; else the key as it came."""
        *modifiers, letter = key.split("+")
        if key in bound or len(letter) != 1:
            return key
        held, letter = "".join(f"{each}+" for each in modifiers if each != "shift"), letter.lower()
        letter = plain(letter) if letter.isdecimal() else letter
        if held + letter in bound:
            return held + letter
        for name in self.see(letter):
            place = _LETTERS[name].index(letter)
            if place < len(_KEYS) and held + _KEYS[place] in bound:
                self._likely.sort(key=lambda other: _LETTERS[other].find(letter) != place)
                return held + _KEYS[place]
        return key
