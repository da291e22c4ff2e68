"""A pseudo-language, which shows whether text went through a catalog.

It swaps each letter of a template for an accented one of the same width. A word of plain letters on
a screen is therefore English that no translator could reach.
"""

import re
from contextlib import contextmanager
from gettext import NullTranslations
from string import ascii_letters

from engine.messages import Conventions, Language
from tui.common.text.language import Viewer, viewer

_ACCENTED = str.maketrans(ascii_letters, "áƀçðéƒĝĥíĵķĺɱñóþǫŕšţúṽŵẋýžÁƁÇÐÉƑĜĤÍĴĶĹṀÑÓÞǪŔŠŢÚṼŴẊÝŽ")
_FIELD = re.compile(r"(\{[^{}]*\})")


def _marked(template):
    pieces = _FIELD.split(template)
    return "".join(each if n % 2 else each.translate(_ACCENTED) for n, each in enumerate(pieces))


class _Catalog(NullTranslations):
    def gettext(self, message):
        return _marked(message)

    def pgettext(self, context, message):
        return _marked(message)

    def ngettext(self, singular, plural, count):
        return _marked(singular if count == 1 else plural)

    def npgettext(self, context, singular, plural, count):
        return self.ngettext(singular, plural, count)


class _Conventions(Conventions):
    def list_template(self, length, conjunction):
        return _marked(super().list_template(length, conjunction))


PSEUDO = Language(_Catalog(), _Conventions())


class _Viewer(Viewer):
    """A command begins by switching to its player's language, which here must change nothing."""

    language = property(lambda self: PSEUDO, lambda self, language: None)


@contextmanager
def pseudo_language():
    token = viewer.set(_Viewer())
    try:
        yield
    finally:
        viewer.reset(token)


def unmarked(shown, allowed=()):
    """The English words in some output, less those `allowed`: names, keys and typed commands."""
    return sorted(set(re.findall(r"(?<!\w)[A-Za-z]{2,}(?!\w)", shown)) - set(allowed))
