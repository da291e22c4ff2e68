"""The panels of the lobby. Each can be shown its part of the view before it is mounted."""

from collections.abc import Sequence

from textual.app import ComposeResult
from textual.containers import HorizontalGroup
from textual.content import Content
from textual.filter import LineFilter
from textual.widget import Widget

from engine.catalog import GAMES
from engine.messages import Text, commas, msg, pmsg
from net import NAME_CELLS, Host, ssh_line
from tui.app.lobby.actions import WAY_ACTIONS, button
from tui.app.services import InOcho
from tui.app.widgets.chrome import FAINT, Line, Panel, content, dotted
from tui.app.widgets.showcase import Cards
from tui.common.games.catalog import ui_of
from tui.common.models.lobby import LobbyView
from tui.common.models.parts import Grid
from tui.common.opening.hosting import Way
from tui.common.presenters.invitation import closed_ways, ssh_fingerprint
from tui.common.presenters.lobby import web_warning
from tui.common.text.language import render

_MOST_OTHER_ADDRESSES = 3


def padded(name: Text, cells: int, style: str = "") -> Content:
    text = content(name, style)
    return text.pad_right(max(0, cells - text.cell_length))


class Invitation(Panel):
    """Shown only while this machine hosts the table, which can change in the lobby."""

    def __init__(self) -> None:
        super().__init__(msg("Invite your friends"))
        self._host: Host | None = None
        self._closed_ways: dict[Way, Text] = {}

    def show(self, host: Host | None) -> None:
        self.display = host is not None
        closed = closed_ways(host) if host else {}
        if (host, closed) != (self._host, self._closed_ways):
            self._host, self._closed_ways = host, closed
            if self.is_mounted:
                self.refresh(recompose=True)

    def compose(self) -> ComposeResult:
        if not (host := self._host):
            return
        with HorizontalGroup():
            yield Line(host.invitation or "", classes="pass-on")
            yield button("copy", msg("Copy"))
            for way, label in self._closed_ways.items():
                yield button(WAY_ACTIONS[way], label)
        if others := host.addresses[1 : 1 + _MOST_OTHER_ADDRESSES]:
            yield Line(
                msg("Also at {addresses}", addresses=commas(map(str, others))), classes="faint"
            )
        if host.ssh:
            yield Line(ssh_line(host.ssh.address), classes="pass-on")
            yield Line(ssh_fingerprint(host.ssh), classes="faint")
        if host.web_url:
            with HorizontalGroup():
                yield Line(host.web_url, classes="pass-on")
                yield button("qr", msg("QR code"))
            yield Line(web_warning(host.web_url), classes="faint")


class QrCode(Line):
    def __init__(self, url: str) -> None:
        from tui.common.text.qr import qr_lines

        super().__init__("\n".join(qr_lines(url)))

    def get_line_filters(self) -> Sequence[LineFilter]:
        return []  # Redrawn in ASCII, it would be no code at all.


class _Phrases(Widget):
    """Lines break only between the phrases: "no" and "stacking" must not be read apart."""

    phrases: Sequence[Text] = ()

    def show(self, phrases: Sequence[Text]) -> None:
        if phrases != self.phrases:
            self.phrases, self.display = phrases, bool(phrases)
            self.refresh(layout=True)

    def _rows(self, width: int) -> list[list[Text]]:
        rows: list[list[Text]] = []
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
        super().__init__(pmsg("options", "Table"))
        self._terms, self._unusual, self._dealer = Line(), _Phrases(), Line(classes="faint")
        self._seal = button("seal", msg("Seal"))

    def compose(self) -> ComposeResult:
        yield self._terms
        yield self._unusual
        with HorizontalGroup(classes="owner-only"):
            yield button("preset", msg("Preset"))
            yield button("options", msg("Options"))
            yield self._seal
        yield self._dealer

    def show(self, view: LobbyView) -> None:
        self._terms.say(dotted([content(view.game, "bold"), view.length]))
        self._unusual.show(view.differences)
        self.border_subtitle = content(view.estimate)
        self._dealer.say(view.dealer)
        self._seal.say(view.seal)


class Ranking(Panel):
    def __init__(self) -> None:
        self._rows = Line()
        super().__init__(msg("Leaderboard"), self._rows)
        self.border_subtitle = content(msg("wins, rating"))

    def show(self, ranking: Grid) -> None:
        rows = [
            Content.assemble(
                (f"{place:>2} ", FAINT),
                padded(name, NAME_CELLS),
                f" {render(wins):>3}",
                (f" {render(rating):>5}", FAINT),
            )
            for place, (name, wins, rating) in enumerate(ranking.rows, 1)
        ]
        self._rows.say(Content("\n").join(rows))


class Primer(Panel, InOcho):
    """Enough of the rules to play a first round, or else what the house rules mean."""

    def __init__(self) -> None:
        super().__init__("")
        self.border_subtitle = content(msg("{key} for all the rules", key=self.ocho.key("help")))
        self._game = ""
        self._house_rules: Sequence[tuple[Text, Text]] = ()

    def compose(self) -> ComposeResult:
        self.retitle(msg("House rules") if self._house_rules else msg("How to play"))
        if not self._house_rules:
            yield Cards(self._game)
            yield Line(ui_of(GAMES[self._game]).guide.primer)
            return
        rows = (
            Content.assemble((f"{render(rule)} ", "bold $accent"), render(meaning))
            for rule, meaning in self._house_rules
        )
        yield Line(Content("\n").join(rows))

    def show(self, game: str, house_rules: Sequence[tuple[Text, Text]]) -> None:
        if (game, house_rules) != (self._game, self._house_rules):
            self._game, self._house_rules = game, house_rules
            if self.is_mounted:
                self.refresh(recompose=True)
