"""The panels of the lobby. Each can be told its part of the scene before it is first drawn."""

from collections.abc import Sequence

from textual.app import ComposeResult
from textual.containers import HorizontalGroup
from textual.content import Content
from textual.filter import LineFilter
from textual.widget import Widget

from engine.match import Rules
from net.guest.scene import Scene
from net.host.shell import Host
from net.protocol.messages import Rank
from net.text import NAME_CELLS
from tui.app.games.catalog import GAME_UIS
from tui.app.games.showcase import Cards
from tui.app.services import InOcho
from tui.app.widgets.chrome import FAINT, KeyButton, Line, Panel, dotted
from tui.common.text import words
from tui.common.text.language import render

_MOST_OTHER_ADDRESSES = 3


def padded(name: str, cells: int, style: str = "") -> Content:
    text = Content.styled(name, style)
    return text.pad_right(max(0, cells - text.cell_length))


class Invitation(Panel):
    """It is there while the table is hosted here, which a change of host begins or ends."""

    def __init__(self) -> None:
        super().__init__("Invite your friends")
        self._host: Host | None = None

    def show(self, host: Host | None) -> None:
        self.display = host is not None
        if host is not self._host:
            self._host = host
            if self.is_mounted:
                self.refresh(recompose=True)

    def compose(self) -> ComposeResult:
        if not (host := self._host):
            return
        with HorizontalGroup():
            yield Line(host.invitation or "", classes="pass-on")
            yield KeyButton("copy", "Copy")
        if others := host.addresses[1 : 1 + _MOST_OTHER_ADDRESSES]:
            yield Line(f"Also at {', '.join(map(str, others))}", classes="faint")
        if host.web_url:
            with HorizontalGroup():
                yield Line(host.web_url, classes="pass-on")
                yield KeyButton("qr", "QR code")
            yield Line(words.WEB, classes="faint")


class QrCode(Line):
    def __init__(self, url: str) -> None:
        from tui.common.text.qr import qr_lines

        super().__init__("\n".join(qr_lines(url)))

    def get_line_filters(self) -> Sequence[LineFilter]:
        return []  # Redrawn in ASCII, it would be no code at all.


class _Phrases(Widget):
    """Lines break only between the phrases: "no" and "stacking" must not be read apart."""

    phrases: Sequence[str] = ()

    def show(self, phrases: Sequence[str]) -> None:
        if phrases != self.phrases:
            self.phrases, self.display = phrases, bool(phrases)
            self.refresh(layout=True)

    def _rows(self, width: int) -> list[list[str]]:
        rows: list[list[str]] = []
        for phrase in self.phrases:
            if not rows or dotted([*rows[-1], phrase]).cell_length > width:
                rows.append([])
            rows[-1].append(phrase)
        return rows

    def get_content_height(self, container: object, viewport: object, width: int) -> int:
        return len(self._rows(width))

    def render(self) -> Content:
        return Content("\n").join(map(dotted, self._rows(self.size.width)))


class Terms(Panel):
    """What will be played, and who can see what."""

    def __init__(self) -> None:
        super().__init__("Table")
        self._terms, self._unusual, self._sealed = Line(), _Phrases(), Line(classes="faint")
        self._seal = KeyButton("seal", "Seal")
        self._roster = KeyButton("roster", "Roster, to read aloud")

    def compose(self) -> ComposeResult:
        yield self._terms
        yield self._unusual
        with HorizontalGroup(classes="owner-only"):
            yield KeyButton("preset", "Preset")
            yield KeyButton("options", "Options")
            yield self._seal
        yield self._sealed
        yield self._roster

    def show(self, scene: Scene, networked: bool) -> None:
        status, options, rules = scene.status, scene.status.options, scene.status.options.rules
        bots = sum(bool(chair.level) for chair in status.seats)
        title, length, *others = words.table_options(options)
        if rules.preset and rules.changed:
            title += f" {rules.preset.title}"
        self._terms.say(dotted([Content.styled(title, "bold"), length]))
        self._unusual.show(others)
        seats = options.players or len(status.seats)
        lasts = str(rules.estimate(seats, bots)) if seats in rules.seats else ""
        self.border_subtitle = lasts if rules.target else lasts and f"about {lasts.split(', ')[-1]}"

        sealed = words.IF_SEALED if scene.owner and networked and not others else ""
        if options.sealed:
            sealed = f"{words.SEALED} {words.SEALED_BOTS}" if bots else words.SEALED
        if options.sealed and bots and rules.changed:  # The house rules need the room.
            sealed = words.SEALED_BOTS
        self._sealed.say(sealed)
        self._seal.say("Unseal" if options.sealed else "Seal")
        self._roster.display = networked and options.sealed


class Ranking(Panel):
    def __init__(self) -> None:
        self._rows = Line()
        super().__init__("Leaderboard", self._rows)
        self.border_subtitle = "wins, rating"

    def show(self, ranking: tuple[Rank, ...]) -> None:
        rows = [
            Content.assemble(
                (f"{place:>2} ", FAINT),
                padded(rank.name, NAME_CELLS),
                f" {rank.wins:>3}",
                (f" {rank.rating:>5.0f}", FAINT),
            )
            for place, rank in enumerate(ranking, 1)
        ]
        self._rows.say(Content("\n").join(rows))


class Primer(Panel, InOcho):
    """Enough of the rules to play a first round, or else what the house rules mean."""

    def __init__(self, rules: Rules) -> None:
        super().__init__("")
        self.border_subtitle = Content(f"{self.ocho.key('help')} for all the rules")
        self._rules = rules

    def compose(self) -> ComposeResult:
        rules = self._rules
        self.border_title = "House rules" if rules.changed else "How to play"
        if not rules.changed:
            yield Cards(rules.name)
            yield Line(GAME_UIS[rules.name].guide.primer)
            return
        meanings = (
            rules.game.options[name].explain(value) for name, value in rules.changed.items()
        )
        rows = (
            Content.assemble((f"{render(phrase).capitalize()}. ", "bold $accent"), f"{meaning}.")
            for phrase, meaning in zip(rules.differences(), meanings, strict=True)
        )
        yield Line(Content("\n").join(rows))

    def show(self, rules: Rules) -> None:
        if rules != self._rules:
            self._rules = rules
            self.refresh(recompose=True)
