"""The small parts of every page: its heading, panels, buttons and lines of text."""

from collections.abc import Iterable

from textual import events
from textual.containers import VerticalGroup
from textual.content import Content
from textual.style import Style
from textual.widget import Widget
from textual.widgets import Static

from engine.messages import Text
from tui.app.services import InOcho
from tui.common.text.language import render

FAINT = "$foreground-muted"


def content(text: Text | Content, style: str = "") -> Content:
    """The viewer's words, which are never read as markup."""
    words = text if isinstance(text, Content) else Content(render(text))
    return words.stylize(style) if style else words


def dotted(parts: Iterable[Text | Content]) -> Content:
    """Parts of a line, as plain text. The dots have their own style, so ASCII can replace them."""
    return Content.styled(" · ", "$border-blurred").join(map(content, parts))


class Line(Static):
    """Text that is never read as markup, and takes no room while it is empty."""

    def __init__(self, text: Text | Content = "", id: str | None = None, classes: str = "") -> None:
        super().__init__(words := _words(text), markup=False, id=id, classes=classes)
        self.display = bool(words)

    def say(self, text: Text | Content) -> None:
        self.display = bool(words := _words(text))
        if words != self.content:
            self.update(words)


def _words(text: Text | Content) -> str | Content:
    return text if isinstance(text, Content) else render(text)


class Heading(Static):
    def __init__(self, *parts: Text) -> None:
        super().__init__()
        self.say(*parts)

    def say(self, *parts: Text) -> None:
        self.update(dotted([Content.styled("OCHO", "bold $accent"), *parts]))


class Panel(VerticalGroup):
    def __init__(self, title: Text, *children: Widget, id: str | None = None) -> None:
        super().__init__(*children, id=id)
        self.retitle(title)

    def retitle(self, title: Text) -> None:
        self.border_title = content(title)


class KeyButton(Static, InOcho):
    """Shows a key of the screen, and does on a click what that key does. It takes no focus."""

    def __init__(self, name: str, words: Text, action: str = "", classes: str = "") -> None:
        """`name` is an action of `tui.common.config.keys`."""
        super().__init__(id=name, classes=classes)
        self._action = action or name
        self._key = self.ocho.key(name)
        self.say(words)

    def say(self, words: Text) -> None:
        key_style = "not bold" if self.has_class("main") else "bold $accent"
        self.update(Content.assemble((self._key, key_style), " ", render(words)))

    async def on_click(self) -> None:
        await self.run_action(f"screen.{self._action}")


class Footer(Widget):
    """The keys in force. Unlike Textual's own footer, it speaks the viewer's language."""

    def on_mount(self) -> None:
        self.screen.bindings_updated_signal.subscribe(self, lambda _: self.refresh())

    def render(self) -> Content:
        offered: dict[str, Content] = {}
        for _, binding, enabled, _ in self.screen.active_bindings.values():
            if binding.show and binding.action not in offered:
                key = f" {self.app.get_key_display(binding)} ", "bold $accent"
                words = Content.assemble(key, f"{render(binding.description)} ")
                press = Style(dim=not enabled) + Style.from_meta({"key": binding.key})
                offered[binding.action] = words.stylize(press)
        return Content().join(offered.values())

    def on_click(self, event: events.Click) -> None:
        if key := event.style.meta.get("key"):
            self.app.simulate_key(key)
