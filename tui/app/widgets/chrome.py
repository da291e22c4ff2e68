"""The small parts of every page: its heading, panels, buttons and lines of text."""

from collections.abc import Iterable

from textual import events
from textual.containers import VerticalGroup
from textual.content import Content
from textual.style import Style
from textual.widget import Widget
from textual.widgets import Static

from tui.app.services import InOcho
from tui.common.config.keys import ACTIONS

FAINT = "$foreground-muted"


def dotted(parts: Iterable[str | Content]) -> Content:
    """Parts of a line, as plain text. The dots have their own style, so ASCII can replace them."""
    return Content.styled(" · ", "$border-blurred").join(
        Content(part) if isinstance(part, str) else part for part in parts
    )


class Line(Static):
    """Text that is never read as markup, and takes no room while it is empty."""

    def __init__(self, text: str | Content = "", id: str | None = None, classes: str = "") -> None:
        super().__init__(text, markup=False, id=id, classes=classes)
        self.display = bool(text)

    def say(self, text: str | Content) -> None:
        self.display = bool(text)
        if text != self.content:
            self.update(text)


class Heading(Static):
    def __init__(self, *parts: str) -> None:
        super().__init__()
        self.say(*parts)

    def say(self, *parts: str) -> None:
        self.update(dotted([Content.styled("OCHO", "bold $accent"), *parts]))


class Panel(VerticalGroup):
    def __init__(self, title: str, *children: Widget, id: str | None = None) -> None:
        super().__init__(*children, id=id)
        self.retitle(title)

    def retitle(self, title: str) -> None:
        self.border_title = Content(title)


class KeyButton(Static, InOcho):
    """Shows a key of the screen, and does on a click what that key does. It takes no focus."""

    def __init__(self, name: str, words: str, action: str = "", classes: str = "") -> None:
        """`name` is an action of `tui.common.config.keys`, or else a key that cannot be changed."""
        super().__init__(id=action or name, classes=classes)
        self._key = self.ocho.key(name) if name in ACTIONS else name
        self.say(words)

    def say(self, words: str) -> None:
        key_style = "not bold" if self.has_class("main") else "bold $accent"
        self.update(Content.assemble((self._key, key_style), " ", words))

    async def on_click(self) -> None:
        await self.run_action(f"screen.{self.id}")


class Footer(Widget):
    """The keys in force. Textual's own is a widget a key, and costs a second paint at the start."""

    def on_mount(self) -> None:
        self.screen.bindings_updated_signal.subscribe(self, lambda _: self.refresh())

    def render(self) -> Content:
        offered: dict[str, Content] = {}
        for _, binding, enabled, _ in self.screen.active_bindings.values():
            if binding.show and binding.action not in offered:
                key = f" {self.app.get_key_display(binding)} ", "bold $accent"
                words = Content.assemble(key, f"{binding.description} ")
                press = Style(dim=not enabled) + Style.from_meta({"key": binding.key})
                offered[binding.action] = words.stylize(press)
        return Content().join(offered.values())

    def on_click(self, event: events.Click) -> None:
        if key := event.style.meta.get("key"):
            self.app.simulate_key(key)
