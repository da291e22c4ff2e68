"""A table before it is opened: its options, and all else that the flags of `ocho host` can set."""

from msgspec.structs import replace

from engine.messages import Text, msg, pmsg, sentences
from engine.options import Number, OneOf, Switch
from net import ListenOptions, TableOptions, check_code, check_name, limits, new_code, plain
from tui.common.config.presets import last_rules
from tui.common.controllers.options import Proposal
from tui.common.models.options import Field, Fieldset
from tui.common.opening.clubs import usual_club
from tui.common.opening.hosting import usual_bind
from tui.common.presenters.club import ABOUT
from tui.common.presenters.lobby import WEB
from tui.common.presenters.options import Occupancy, field

_BOTS = OneOf(
    "bots",
    msg("Bots"),
    msg("More can be added in the lobby"),
    "0",
    {str(count): str(count) if count else pmsg("bots", "none") for count in range(limits.SEATS)},
)
_PRIVATE = Switch(
    "private",
    msg("Private"),
    msg("Only those with the code can sit down"),
    False,
    msg("Anyone on your network can sit down"),
)
_BROWSERS = Switch("web", msg("Browsers"), msg("Phones can join too"), False)
_SSH = Switch("ssh", msg("Over SSH"), msg("Friends can join with an SSH client too"), False)
_PORT = Number("port", msg("Port"), "", None, least=0, most=2**16 - 1, unset=pmsg("port", "none"))


class NewTable(Proposal):
    def __init__(self, game: str) -> None:
        super().__init__(TableOptions(last_rules(game)), Occupancy())
        self._private = False
        self.club = usual_club()
        self._listening = ListenOptions(usual_bind())

    @property
    def listening(self) -> ListenOptions:
        code = (self._listening.code or new_code()) if self._private else None
        at = self._listening
        web_port, ssh_port = at.web_port if at.web else None, at.ssh_port if at.ssh else None
        return replace(at, code=code, web_port=web_port, ssh_port=ssh_port)

    def _fieldsets(self) -> list[Fieldset]:
        *others, table, evening = super()._fieldsets()
        players, *rest = table.fields
        table = replace(table, fields=[players, field(_BOTS, str(self.occupancy.bots)), *rest])
        return [*others, table, Fieldset("guests", msg("Guests"), self._guest_fields()), evening]

    def _guest_fields(self) -> list[Field]:
        at, browsers = self._listening, field(_BROWSERS, self._listening.web)
        club = sentences(ABOUT, msg("A new name founds a new club."))
        code = msg("Six digits, for a private table.")
        bind = msg("One of this machine's addresses.")
        port = msg("If it is left out and in use, the next is taken. 0 picks any.")
        web_port = msg("Likewise, for the page.")
        ssh_port = msg("Likewise, for SSH.")
        return [
            _typed("club", msg("Club"), club, self.club or None, pmsg("club", "none")),
            field(_PRIVATE, self._private),
            _typed("code", msg("Code"), code, at.code, pmsg("code", "random")),
            replace(browsers, meaning=sentences(browsers.meaning, WEB)),
            field(_SSH, at.ssh),
            _typed("bind", msg("Listen on"), bind, at.bind, pmsg("addresses", "all")),
            _typed("port", _PORT.label, port, at.port, str(limits.DEFAULT_PORT)),
            _typed("web_port", msg("Web port"), web_port, at.web_port, str(limits.WEB_PORT)),
            _typed("ssh_port", msg("SSH port"), ssh_port, at.ssh_port, str(limits.SSH_PORT)),
        ]

    def _apply(self, name: str, typed: str) -> None:
        match name:
            case "bots":
                bots = int(_BOTS.read(typed))
                self._occupy(self.occupancy._replace(seated=bots + 1, bots=bots))
            case "web" | "ssh":
                at = replace(
                    self._listening, **{name: (_BROWSERS if name == "web" else _SSH).read(typed)}
                )
                self._occupy(self.occupancy._replace(web=at.takes_visitors))
                self._listening = at
            case "club":
                self.club = check_name(typed) if typed.strip() else ""
            case "private":
                self._private = _PRIVATE.read(typed)
            case "code":
                self._listen(code=check_code(typed) if typed else None)
                self._private |= bool(typed)
            case "bind":
                self._listen(bind=plain(typed).strip("[]") or None)
            case "port" | "web_port" | "ssh_port":
                self._listen(**{name: _PORT.read(plain(typed))})
            case _:
                super()._apply(name, typed)

    def _occupy(self, occupancy: Occupancy) -> None:
        self.options.check_table(occupancy.seated, occupancy.web)
        self.occupancy = occupancy

    def _listen(self, **changes: str | int | None) -> None:
        self._listening = replace(self._listening, **changes)


def _typed(name: str, label: Text, meaning: Text, value: object, blank: Text) -> Field:
    """A field with no values to suggest. `blank` says what it means to leave it empty."""
    typed = "" if value is None else str(value)
    return Field(name, label, meaning, "number", typed, typed or blank, ())
