"""A table while it is being set, with no widget in it.

A value that is refused is held, with its reason, and tried again after each change. So two options
that conflict can be put right from either side.
"""

from collections.abc import Iterator
from typing import Any, NamedTuple

from msgspec.structs import replace

from engine.errors import BadRules
from engine.game import Preset
from engine.messages import commas
from engine.options import Number
from net import limits
from net.errors import Code, Refused
from net.protocol.options import OPTIONS, TableOptions
from net.store.tables import ListenOptions
from net.text import check_code, new_code, plain
from tui.common.config.presets import CUSTOM, last_rules, presets, rules_of
from tui.common.opening.hosting import usual_bind
from tui.common.presenters import form
from tui.common.text import words
from tui.common.text.language import render

_PAGES = {"match": "Match", "rules": "House rules", "table": "Table"}
_LENGTHS = ("rounds", "target")


class Held(NamedTuple):
    value: Any
    reason: str


class Proposal:
    def __init__(self, options: TableOptions, web: bool = False, seated: int = 0) -> None:
        self.options, self.web, self._seated = options, web, seated
        self.held: dict[str, Held] = {}
        self.presets: dict[str, Preset] = {}
        """The player's own mixture is among them, so that a look at another does not lose it."""
        self.preset = CUSTOM
        self.load_presets()

    def load_presets(self, chosen: str = CUSTOM) -> None:
        self.presets, self.preset = presets(self.options.rules.name), chosen
        self.held.pop("preset", None)
        self._name_rules()

    def pages(self) -> dict[str, list[form.Field]]:
        pages: dict[str, list[form.Field]] = {}
        for field in form.fields(self.options, self.web, self.presets):
            pages.setdefault(_PAGES[field.group], []).append(field)
        return pages

    def set(self, name: str, value: Any) -> None:
        """`value` may be what was typed."""
        for each in self._outdated_by(name):
            self.held.pop(each, None)
        self.held[name] = Held(value, "")
        for each in dict.fromkeys([name, *self.held]):
            try:
                self._apply(each, self.held[each].value)
                del self.held[each]
            except (Refused, BadRules) as refused:
                self.held[each] = self.held[each]._replace(reason=str(refused))

    def next_preset(self) -> None:
        """The next that this table can play."""
        names = list(self.presets)
        place = names.index(self.preset) + 1
        for name in names[place:] + names[:place]:
            self.set("preset", name)
            if not self.held:
                return

    def _outdated_by(self, name: str) -> Iterator[str]:
        rules = (*_LENGTHS, *self.options.rules.game.options)
        if name in ("game", "preset"):
            yield from (*rules, "game", "preset")
        elif name in rules:
            yield from ("game", "preset", *(_LENGTHS if name in _LENGTHS else ()))

    def _apply(self, name: str, value: Any) -> None:
        if name == "game":
            self._take(replace(self.options, rules=last_rules(value)))
            self.load_presets()
        elif name == "preset":
            rules = rules_of(self.options.rules.name, self.presets[value])
            self._take(replace(self.options, rules=rules))
            self.preset = value
        else:
            field = next(f for page in self.pages().values() for f in page if f.name == name)
            if value is True and field.unavailable:
                raise Refused(Code.OPTIONS, field.unavailable)
            self._take(form.changed(self.options, name, _as_meant(name, value)))
            self._name_rules()

    def _take(self, options: TableOptions) -> None:
        options.check()
        if options.seats < self._seated:
            crowd = f"{self._seated} are seated, and this is for {options.seats}"
            raise Refused(Code.OPTIONS, f"{crowd}: remove a player first.")
        self.options = options

    def _name_rules(self) -> None:
        """A preset is still itself at another length of match."""
        rules = self.options.rules
        alike = [name for name, each in self.presets.items() if each.options == rules.changed]
        exact = [
            n for n in alike if rules_of(rules.name, self.presets[n]).in_full() == rules.in_full()
        ]
        if self.preset not in alike or self.preset == CUSTOM:
            self.preset = [*exact, *alike, CUSTOM][0]
        if self.preset == CUSTOM:
            meaning = render(commas(rules.differences())).capitalize() or "The standard rules"
            own = Preset(CUSTOM, "Custom", meaning, rules.changed, rules.rounds, rules.target)
            self.presets[CUSTOM] = own


def _as_meant(name: str, value: Any) -> Any:
    """Digits of any script, and a decimal comma."""
    if not isinstance(value, str):
        return value
    option, text = OPTIONS.get(name), plain(value)
    return text.replace(",", ".") if isinstance(option, Number) and not option.whole else text


_PORT = Number("port", "Port", "", None, least=0, most=2**16 - 1, unset="none")
_BOTS = tuple((count, str(count or "none")) for count in range(limits.SEATS))
_SWITCH = ((False, "off"), (True, "on"))


class NewTable(Proposal):
    """With all else that the flags of `ocho host` can set."""

    def __init__(self, game: str) -> None:
        super().__init__(TableOptions(last_rules(game)))
        self.bots = 0
        self._private = False
        self._door = ListenOptions(usual_bind())

    @property
    def door(self) -> ListenOptions:
        code = (self._door.code or new_code()) if self._private else None
        web_port = self._door.web_port if self.web else None
        return replace(self._door, code=code, web=self.web, web_port=web_port)

    def pages(self) -> dict[str, list[form.Field]]:
        pages, door = super().pages(), self._door
        bots = _field("bots", "Bots", "More can be added in the lobby.", self.bots, _BOTS)
        pages[_PAGES["table"]].insert(1, bots)
        who = "Only those with the code" if self._private else "Anyone on your network"
        free = "If it is left out and in use, the next is taken. 0 picks any."
        pages["Guests"] = [
            _field("private", "Private", f"{who} can sit down.", self._private, _SWITCH),
            _typed("code", "Code", "Six digits, for a private table.", door.code, "random"),
            _field("web", "Browsers", f"Phones can join too. {words.WEB}", self.web, _SWITCH),
            _typed("bind", "Listen on", "One of this machine's addresses.", door.bind, "all"),
            _typed("port", "Port", free, door.port, str(limits.DEFAULT_PORT)),
            _typed(
                "web_port",
                "Web port",
                "Likewise, for the page.",
                door.web_port,
                str(limits.WEB_PORT),
            ),
        ]
        return pages

    def _apply(self, name: str, value: Any) -> None:
        if name == "bots":
            self.bots = value
        elif name == "private":
            self._private = value
        elif name == "code":
            self._door = replace(self._door, code=check_code(value) if value else None)
            self._private |= bool(value)
        elif name == "web":
            if value and self.options.sealed:
                raise Refused(Code.OPTIONS, "Browsers cannot join a sealed table: turn one off.")
            self.web = value
        elif name == "bind":
            self._door = replace(self._door, bind=plain(value).strip("[]") or None)
        elif name in ("port", "web_port"):
            self._door = replace(self._door, **{name: _PORT.read(plain(value))})
        else:
            super()._apply(name, value)


def _field(
    name: str, label: str, meaning: str, value: Any, choices: tuple[tuple[Any, str], ...]
) -> form.Field:
    shown = dict(choices)[value]
    return form.Field(name, label, meaning, "choice", value, shown, choices, "table")


def _typed(name: str, label: str, meaning: str, value: object, blank: str) -> form.Field:
    shown = blank if value is None else str(value)
    return form.Field(name, label, meaning, "number", value, shown, (), "table")
