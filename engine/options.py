"""Options, each declared once. Flags, forms, pages and JSON are all made from the declaration."""

from collections.abc import Mapping
from contextlib import suppress
from typing import Any, Literal

from msgspec import Struct

from engine.errors import BadRules
from engine.messages import ENGLISH, Figure, Language, Text, commas, msg, nmsg, pmsg, uncapitalised

Values = Mapping[str, Any]
"""Options' values, by name."""


class _KeywordFields(Struct, frozen=True, kw_only=True):
    conflicts: tuple[str, ...] = ()
    """The options that cannot be changed along with this one."""


class Option(_KeywordFields, frozen=True):
    name: str
    label: Text
    meaning: Text
    default: Any

    @property
    def flag(self) -> str:
        return "--" + self.name.replace("_", "-")

    @property
    def noun(self) -> Text:
        """The label as it is written inside a sentence."""
        return uncapitalised(self.label)

    def check(self, value: object) -> Any:
        """The value, or `BadRules` if this option cannot have it."""
        raise NotImplementedError

    def read(self, text: str, language: Language = ENGLISH) -> Any:
        """The value that a person typed, or `BadRules`. Labels are read in their language."""
        raise NotImplementedError

    def show(self, value: Any) -> Text:
        raise NotImplementedError

    def phrase(self, value: Any) -> Text:
        """The option and its value in a few words, for a list of what is unusual."""
        return pmsg(
            "an option and its value", "{option} {value}", option=self.noun, value=self.show(value)
        )

    def explain(self, value: Any) -> Text:
        return self.meaning


class Switch(Option, frozen=True):
    otherwise: Text = ""
    """The meaning when it is off."""

    def check(self, value: object) -> bool:
        if not isinstance(value, bool):
            raise BadRules(msg("{option} is either on or off.", option=self.label))
        return value

    def read(self, text: str, language: Language = ENGLISH) -> bool:
        spellings = {"on": True, "yes": True, "off": False, "no": False}
        spellings |= {language.render(self.show(value)).lower(): value for value in (True, False)}
        return self.check(spellings.get(text.strip().lower()))

    def show(self, value: bool) -> Text:
        return pmsg("a switch", "on") if value else pmsg("a switch", "off")

    def phrase(self, value: bool) -> Text:
        return self.noun if value else pmsg("a switch that is off", "no {option}", option=self.noun)

    def explain(self, value: bool) -> Text:
        return self.meaning if value else self.otherwise or self.meaning


class AutoSwitch(Switch, frozen=True):
    """A switch with a third value, None, which is on wherever that is possible."""

    where_possible: Text = ""
    """The meaning of None."""

    def check(self, value: object) -> Any:
        return None if value is None else super().check(value)

    def read(self, text: str, language: Language = ENGLISH) -> Any:
        unset = text.strip().lower() in ("", language.render(self.show(None)).lower())
        return None if unset else super().read(text, language)

    def show(self, value: bool | None) -> Text:
        return pmsg("a switch", "where possible") if value is None else super().show(value)

    def explain(self, value: bool | None) -> Text:
        return self.where_possible if value is None else super().explain(value)


class Number(Option, frozen=True, kw_only=True):
    least: float
    most: float
    unit: Literal["", "cards", "seconds"] = ""
    whole: bool = True
    plural: bool = False
    """The label is a plural noun, such as "Players"."""
    unset: Text = ""
    """The words for None, such as "any". If empty, None is refused."""

    def check(self, value: object) -> Any:
        if value is None and self.unset:
            return None
        option, least, most = self.label, Figure(self.least, ",g"), self._amount(self.most, ",g")
        if isinstance(value, bool) or not isinstance(value, int if self.whole else int | float):
            raise BadRules(
                msg(
                    "{option} is a whole number from {least} to {most}.",
                    option=option,
                    least=least,
                    most=most,
                )
                if self.whole
                else msg(
                    "{option} is a number from {least} to {most}.",
                    option=option,
                    least=least,
                    most=most,
                )
            )
        if not self.least <= value <= self.most:
            raise BadRules(
                msg(
                    "The {option} go from {least} to {most}.",
                    option=self.noun,
                    least=least,
                    most=most,
                )
                if self.plural
                else msg(
                    "The {option} goes from {least} to {most}.",
                    option=self.noun,
                    least=least,
                    most=most,
                )
            )
        return value

    def _amount(self, value: float, style: str = "g") -> Text:
        number = Figure(value, style)
        # A fraction takes the plural form that 2 takes.
        count = int(value) if value == int(value) else 2
        if self.unit == "cards":
            return nmsg("{number} card", "{number} cards", count, number=number)
        if self.unit == "seconds":
            return nmsg("{number} second", "{number} seconds", count, number=number)
        return number

    def read(self, text: str, language: Language = ENGLISH) -> Any:
        text = text.strip().lower()
        if text in ("", language.render(self.unset).lower()):
            return self.check(None)
        if not self.whole:
            text = text.replace(",", ".")  # Much of the world writes 0,5.
        try:
            value: object = (int if self.whole else float)(self._without_unit(text, language))
        except ValueError:
            value = text
        return self.check(value)

    def _without_unit(self, text: str, language: Language) -> str:
        """A number may be typed with its unit, as `show` writes it or in English."""
        for number in text.split():
            with suppress(ValueError, OverflowError):
                shown = language.render(self._amount(float(number)))
                if text == shown.lower().replace(",", "."):
                    return number
        return text.removesuffix(self.unit)

    def show(self, value: float | None) -> Text:
        return self.unset if value is None else self._amount(value)

    def phrase(self, value: float | None) -> Text:
        shown = f"{value:g}" if self.whole and value is not None else self.show(value)
        return pmsg("an option and its value", "{option} {value}", option=self.noun, value=shown)


class OneOf(Option, frozen=True):
    choices: Mapping[str, Text]
    """Each value, and its label."""

    def check(self, value: object) -> str:
        if not isinstance(value, str) or value not in self.choices:
            raise BadRules(
                msg("{option} is one of {values}.", option=self.label, values=commas(self.choices))
            )
        return value

    def read(self, text: str, language: Language = ENGLISH) -> str:
        text = text.strip().lower()
        labelled = {language.render(label).lower(): value for value, label in self.choices.items()}
        return self.check(labelled.get(text, text))

    def show(self, value: str) -> Text:
        return self.choices[value]


Options = Mapping[str, Option]


class Conflict(BadRules):
    def __init__(self, first: Option, second: Option) -> None:
        super().__init__(
            msg(
                "{first} does not go with {second}: choose one of them.",
                first=first.label,
                second=second.noun,
            )
        )
        self.first, self.second = first, second


def declare(*options: Option) -> Options:
    return {option.name: option for option in options}


def changed(options: Options, chosen: Values) -> dict[str, Any]:
    """The chosen values that differ from the default, in the order of declaration."""
    return {
        name: chosen[name]
        for name, option in options.items()
        if name in chosen and chosen[name] != option.default
    }


def rival(options: Options, chosen: Values, name: str) -> Option | None:
    """A changed option that conflicts with this one, if there is any."""
    for other in changed(options, chosen):
        if other in options[name].conflicts or name in options[other].conflicts:
            return options[other]
    return None


def complete(options: Options, chosen: Values) -> dict[str, Any]:
    """The value of every option, or `BadRules`."""
    values = {name: each.check(chosen.get(name, each.default)) for name, each in options.items()}
    for name in changed(options, values):
        if other := rival(options, values, name):
            raise Conflict(options[name], other)
    return values
