"""The languages other than English, made from the catalogs in `locale/`.

A catalog is read as its translator wrote it, so there is no compiled file to build or to go stale.
Only someone who reads another language imports this module, and Babel with it.
"""

from collections.abc import Callable
from datetime import datetime
from functools import cache
from gettext import NullTranslations, c2py
from pathlib import Path

from babel import Locale
from babel.dates import format_skeleton
from babel.lists import format_list
from babel.messages import Catalog
from babel.messages.pofile import read_po
from babel.numbers import get_decimal_symbol, get_group_symbol

from engine.messages import Conjunction, Conventions, Language, case_forms
from tui.common.text.spelling import to_latin

FOLDER = Path(__file__).with_name("locale")


def read_catalog(path: Path) -> Catalog:
    with path.open("rb") as file:
        return read_po(file, abort_invalid=True)


def load(tag: str) -> Language:
    written_in, _, script = tag.partition("-")
    catalog = read_catalog(FOLDER / f"{written_in}.po")
    locale = Locale.parse(tag, sep="-")
    return Language(
        _Translations(catalog, to_latin if script == "Latn" else str),
        _LocalConventions(locale),
        tag,
        right_to_left=locale.text_direction == "rtl",
        cases=cases_in(catalog),
    )


def cases_in(catalog: Catalog) -> tuple[str, ...]:
    strings = (str(entry.string) for entry in catalog if entry.id)
    return tuple({case for each in strings if "|" in each for case in case_forms(each) if case})


def local_time(moment: datetime, tag: str) -> str:
    locale = Locale.parse(tag, sep="-")
    return " ".join(format_skeleton(part, moment, locale=locale) for part in ("yMMdd", "Hm"))


class _Translations(NullTranslations):
    """A message that is missing or fuzzy stays English."""

    def __init__(self, catalog: Catalog, respell: Callable[[str], str]) -> None:
        super().__init__()
        self._catalog, self._respell = catalog, cache(respell)
        self._plural = c2py(catalog.plural_expr)

    def _find(self, context: str | None, template: str, form: int = 0) -> str:
        entry = self._catalog.get(template, context) if template else None
        if entry is None or entry.fuzzy or not entry.string:
            return ""
        return self._respell(entry.string if isinstance(entry.string, str) else entry.string[form])

    def gettext(self, message: str) -> str:
        return self.pgettext(None, message)

    def pgettext(self, context: str | None, message: str) -> str:
        return self._find(context, message) or message

    def ngettext(self, msgid1: str, msgid2: str, n: int) -> str:
        return self.npgettext(None, msgid1, msgid2, n)

    def npgettext(self, context: str | None, msgid1: str, msgid2: str, n: int) -> str:
        return self._find(context, msgid1, self._plural(abs(n))) or (msgid1 if n == 1 else msgid2)


class _LocalConventions(Conventions):
    """Digits are 0 to 9 in every language, as they are on the cards."""

    def __init__(self, locale: Locale) -> None:
        self._locale = locale
        self._symbols = {ord(","): get_group_symbol(locale), ord("."): get_decimal_symbol(locale)}

    def list_template(self, length: int, conjunction: Conjunction) -> str:
        places = [f"{{{place}}}" for place in range(length)]
        return format_list(places, "or" if conjunction == "or" else "standard", self._locale)

    def number(self, value: float, style: str) -> str:
        return super().number(value, style).translate(self._symbols)
