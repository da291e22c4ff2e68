"""Text for people, as values that become words last, once for each viewer.

A `Message` is the template of a whole sentence, or of a whole label, and its named arguments. Code
passes messages around and never joins or searches their words, because another language orders and
inflects them differently. `Language.render` makes the words; `str()` makes English ones, for
`--json`, logs and tests.

Templates are literal first arguments of `msg`, `pmsg`, `nmsg` and `npmsg`, which is where
`pybabel extract` finds them.

A translation can ask for a grammatical case of an argument, as in "Бацаш {card:acc}". The noun's
own translation lists its cases after its usual form: "Дама|acc=Даму|gen=Даме". A case passes on to
the members of a list and to the fields of the noun, unless they name another.
"""

import re
from collections.abc import Iterable, Iterator, Mapping
from functools import lru_cache
from string import Formatter
from typing import TYPE_CHECKING, Literal, NamedTuple, TypeAlias
from unicodedata import bidirectional

if TYPE_CHECKING:
    from gettext import NullTranslations


class Phrase:
    """Words that are not yet in a language. Two phrases are equal if their parts are.

    It is not a struct, so that an encoder cannot send one by accident without rendering it.
    """

    __slots__: tuple[str, ...] = ()

    def _parts(self) -> tuple[object, ...]:
        return tuple(getattr(self, name) for name in self.__slots__)

    def __eq__(self, other: object) -> bool:
        return type(other) is type(self) and self._parts() == other._parts()

    def __hash__(self) -> int:
        return hash(str(self))

    def __str__(self) -> str:
        return ENGLISH.render(self)

    def __repr__(self) -> str:
        return f"{type(self).__name__}({str(self)!r})"


Text: TypeAlias = Phrase | str
"""A plain string is never translated: it is a name, a path, a command or a line of chat."""

Argument: TypeAlias = Text | int | float


class Message(Phrase):
    __slots__ = ("arguments", "context", "plural", "template")

    def __init__(
        self,
        template: str,
        arguments: Mapping[str, Argument],
        context: str | None = None,
        plural: str | None = None,
    ) -> None:
        self.template, self.arguments = template, arguments
        self.context, self.plural = context, plural


class CardName(Phrase):
    """A card inside a message, which a front end may colour, or say aloud by another name."""

    __slots__ = ("card", "spoken", "written")

    def __init__(self, card: str, written: Text, spoken: Text) -> None:
        self.card, self.written, self.spoken = card, written, spoken


class Voiced(Phrase):
    """Text that a screen reader is given in another form."""

    __slots__ = ("spoken", "written")

    def __init__(self, written: Text, spoken: Text) -> None:
        self.written, self.spoken = written, spoken


class Recased(Phrase):
    """Text whose first letter changes case once it is in a language."""

    __slots__ = ("capital", "text")

    def __init__(self, text: Text, capital: bool) -> None:
        self.text, self.capital = text, capital

    def __bool__(self) -> bool:
        return bool(self.text)


class Series(Phrase):
    """Items that each stand alone, such as sentences or the members of a list, side by side."""

    __slots__ = ("items", "separator")

    def __init__(self, items: Iterable[Text], separator: Text) -> None:
        self.items, self.separator = tuple(filter(None, items)), separator

    def __bool__(self) -> bool:
        return bool(self.items)


class Figure(Phrase):
    """A number whose style is not the template's to say."""

    __slots__ = ("style", "value")

    def __init__(self, value: float, style: str) -> None:
        self.value, self.style = value, style


Conjunction: TypeAlias = Literal["and", "or"]


class Listing(Phrase):
    """Two or more items, as in "a, b and c"."""

    __slots__ = ("conjunction", "items")

    def __init__(self, items: Iterable[Text], conjunction: Conjunction) -> None:
        self.items, self.conjunction = tuple(items), conjunction


def msg(template: str, /, **arguments: Argument) -> Message:
    return Message(template, arguments)


def pmsg(context: str, template: str, /, **arguments: Argument) -> Message:
    """`context` tells a translator apart two uses of the same English, such as "Play"."""
    return Message(template, arguments, context)


def nmsg(singular: str, plural: str, count: int, /, **arguments: Argument) -> Message:
    """The form is chosen by `count`, which the templates show as `{count}`."""
    return Message(singular, {"count": count, **arguments}, None, plural)


def npmsg(
    context: str, singular: str, plural: str, count: int, /, **arguments: Argument
) -> Message:
    return Message(singular, {"count": count, **arguments}, context, plural)


def sentences(*whole: Text | None) -> Series:
    """A paragraph. What is None or empty is left out."""
    return Series(filter(None, whole), " ")


def joined(*parts: Text, separator: str = "") -> Series:
    """For layout, not grammar: lines, paragraphs, or text beside its markup."""
    return Series(parts, separator)


def capitalised(text: Text) -> Text:
    return Recased(text, True)


def uncapitalised(label: Text) -> Text:
    """A label as it is written inside a sentence."""
    return Recased(label, False)


def full_stop(sentence: Text) -> Message:
    """Ends a sentence that is also shown without its full stop."""
    return pmsg("the end of a sentence", "{sentence}.", sentence=sentence)


def commas(items: Iterable[Text]) -> Series:
    return Series(items, pmsg("between the items of a list", ", "))


def all_of(items: Iterable[Text]) -> Text:
    return _listed(items, "and")


def any_of(items: Iterable[Text]) -> Text:
    return _listed(items, "or")


def _listed(items: Iterable[Text], conjunction: Conjunction) -> Text:
    members = list(filter(None, items)) or [""]
    return Listing(members, conjunction) if len(members) > 1 else members[0]


class MessageError(Exception):
    """A failure that a person will read, in their own language."""

    def __init__(self, message: Text) -> None:
        super().__init__(message)
        self.message = message


class Span(NamedTuple):
    """A stretch of finished words, and the card that they name, if any."""

    text: str
    card: str | None = None


_LEFT_TO_RIGHT, _OWN_DIRECTION, _END_ISOLATE = "\u2066", "\u2068", "\u2069"
_SIGNED = r"(?a)(?<!\w)(?<!\w )(?:--\w[-\w]*(?: [-\w]+)*|\+(?:\d+|\{\w+\}))"
"""A flag, or "+2". After a right-to-left word, its sign would be drawn at its other end."""


class Conventions:
    """How lists and numbers are written. These are English's."""

    def list_template(self, length: int, conjunction: Conjunction) -> str:
        """With the items' places as its fields: "{0}, {1} and {2}"."""
        *others, last = (f"{{{place}}}" for place in range(length))
        return f"{', '.join(others)} {conjunction} {last}"

    def number(self, value: float, style: str) -> str:
        return format(value, style)


class Language(NamedTuple):
    catalog: "NullTranslations | None" = None
    """None is English, which needs no catalog."""
    conventions: Conventions = Conventions()
    tag: str = "en"
    """As in BCP 47."""
    right_to_left: bool = False
    cases: tuple[str, ...] = ()
    """Those that its nouns have, besides their usual form."""
    spoken: bool = False
    """Cards are named as they are said aloud: "Queen of hearts" for "Q♥"."""
    isolating: bool = False
    """Unicode isolates keep a name, or a row of cards, from reordering the words around it."""

    def render(self, text: Text, case: str = "") -> str:
        if isinstance(text, str) and not self.isolating:
            return text
        return "".join(span.text for span in self.spans(text, case))

    def spans(self, text: Text, case: str = "") -> Iterator[Span]:
        return self._isolated(text, case) if self.isolating else self._spans(text, case)

    def _isolated(self, text: Text, case: str) -> Iterator[Span]:
        """A stretch with no right-to-left letter is isolated whole, so its cards stay in order."""
        bare = list(self._replace(isolating=False).spans(text, case))
        words = "".join(span.text for span in bare)
        if words.isascii() or not {"R", "AL", "AN"} & set(map(bidirectional, words)):
            apart = self.right_to_left and any(map(str.isalnum, words)) and not words.isdecimal()
            yield from [Span(_LEFT_TO_RIGHT), *bare, Span(_END_ISOLATE)] if apart else bare
        elif isinstance(text, str):
            yield Span(f"{_OWN_DIRECTION}{text}{_END_ISOLATE}")
        else:
            yield from self._spans(text, case)

    def _spans(self, text: Text, case: str) -> Iterator[Span]:
        match text:
            case str():
                yield Span(text)
            case CardName():
                name = text.spoken if self.spoken else text.written
                yield Span(self.render(name, case), text.card)
            case Voiced():
                yield from self.spans(text.spoken if self.spoken else text.written, case)
            case Recased():
                spans = (span for span in self.spans(text.text, case) if span.text)
                if first := next(spans, None):
                    initial = first.text[0].upper() if text.capital else first.text[0].lower()
                    yield first._replace(text=initial + first.text[1:])
                yield from spans
            case Series():
                for index, item in enumerate(text.items):
                    if index:
                        yield from self.spans(text.separator)
                    yield from self.spans(item, case)
            case Figure():
                yield Span(self.conventions.number(text.value, text.style))
            case Listing():
                template = self.conventions.list_template(len(text.items), text.conjunction)
                places = {str(place): item for place, item in enumerate(text.items)}
                yield from self._filled(template, places, case)
            case Message():
                forms = case_forms(self._template(text))
                yield from self._filled(forms.get(case, forms[""]), text.arguments, case)

    def _filled(
        self, template: str, arguments: Mapping[str, Argument], case: str
    ) -> Iterator[Span]:
        if self.isolating and self.right_to_left:
            template = re.sub(_SIGNED, rf"{_LEFT_TO_RIGHT}\g<0>{_END_ISOLATE}", template)
        for literal, name, style in fields(template):
            if literal:
                yield Span(literal)
            if name is None:
                continue
            if isinstance(value := arguments[name], int | float):
                yield Span(self.conventions.number(value, "" if is_case(style) else style))
            else:
                yield from self.spans(value, style or case)

    def _template(self, message: Message) -> str:
        catalog, context, template = self.catalog, message.context, message.template
        if message.plural is None:
            if catalog is None:
                return template
            return catalog.pgettext(context, template) if context else catalog.gettext(template)
        count = message.arguments["count"]
        assert isinstance(count, int)
        if catalog is None:
            return template if count == 1 else message.plural
        if context:
            return catalog.npgettext(context, template, message.plural, count)
        return catalog.ngettext(template, message.plural, count)


ENGLISH = Language()


@lru_cache(maxsize=4096)
def fields(template: str) -> tuple[tuple[str, str | None, str], ...]:
    """Each stretch of literal text, with the name and the style of the field that follows it."""
    return tuple((text, name, style or "") for text, name, style, _ in Formatter().parse(template))


def is_case(style: str) -> bool:
    """A number's style has one letter at most."""
    return style.isalpha() and len(style) > 1


@lru_cache(maxsize=4096)
def case_forms(template: str) -> Mapping[str, str]:
    """A template's forms, by case. The usual one is under ""."""
    usual, *others = re.split(r"\|([a-z]{2,})=", template)
    return {"": usual, **dict(zip(others[::2], others[1::2], strict=True))}
