"""The app without its screens: the settings in force, input, toasts and the terminal."""

import sys
import time
from collections.abc import Sequence
from dataclasses import replace

from textual import events
from textual.binding import Binding
from textual.driver import Driver
from textual.filter import LineFilter
from textual.notifications import SeverityLevel
from textual.screen import Screen

from engine.messages import ENGLISH, Text
from net import OchoError, clean
from tui.app.input.gate import Gate, Gated, Probe
from tui.app.internals import TextualApp
from tui.app.keys import shown
from tui.app.language import ENGLISH_INSTEAD
from tui.app.style.ascii import AsciiFilter, terminal_knows_unicode
from tui.app.style.look import Look
from tui.app.style.themes import THEMES
from tui.app.widgets.too_small import cover_if_too_small
from tui.common.config.keys import keys_of
from tui.common.config.presets import preset_faults
from tui.common.config.settings import Settings, load_settings, save_settings, settings_path
from tui.common.text.language import render, switch_language, viewer_language

REACTION_TIME = 0.5
"""For this many seconds after a screen changes, input is taken as meant for the old one."""

_ASCII = AsciiFilter()
_SAVE_TITLE, _RESTORE_TITLE = "\x1b[22;2t", "\x1b[23;2t"


class Shell(TextualApp):
    TITLE = "Ocho"
    ENABLE_COMMAND_PALETTE = False
    ALLOW_SELECT = False  # Textual crashes if a selection starts on a widget that has just gone.

    def __init__(self) -> None:
        self.settings = Settings()
        self.settings_problem: Text = ""
        self._settings_remarks: list[Text] = []
        try:
            self.settings = load_settings(self._settings_remarks.append)
        except OchoError as error:
            self.settings_problem = error.message
        self.language = viewer_language().tag
        self._keep_readable()
        self._knows_unicode = self.knows_unicode()
        super().__init__()
        self.gate = Gate(self, super().on_event)
        self._toasts: dict[str, float] = {}
        """The words of each toast that is showing, and when it goes."""
        for theme in THEMES:
            self.register_theme(theme)
        # Setting the theme in the usual way would parse and apply every style twice.
        self.set_reactive(Shell.theme, self.settings.theme)
        self.stylesheet.set_variables(self.get_css_variables())
        self._apply_settings()

    def on_mount(self) -> None:
        self.run_worker(self.gate.run())
        self.set_keymap(self.settings.keys)
        self.app_suspend_signal.subscribe(self, lambda _: self.on_unmount(), immediate=True)
        self.app_resume_signal.subscribe(self, lambda _: self._take_terminal())
        self.write_to_terminal(_SAVE_TITLE)
        self.watch(self, "title", self._set_terminal_title)
        self.screen_change_signal.subscribe(self, self._screen_changed)
        if self.language != viewer_language().tag:
            self.notify(ENGLISH_INSTEAD, timeout=10)
        if self.settings_problem:
            self.notify(self.settings_problem, severity="error", timeout=15)
        for remark in [*self._settings_remarks, *preset_faults()][:3]:
            self.notify(remark, severity="warning", timeout=15)

    def _screen_changed(self, screen: Screen[object]) -> None:
        cover_if_too_small(screen, self.size)
        # Each screen has its own copy of the toasts, and a dialog lets those beneath show through.
        # Textual gives a screen its toasts again when it comes back to the top.
        for covered in self.screen_stack[:-1]:
            covered.query("ToastHolder").remove()

    def on_unmount(self) -> None:
        self.write_to_terminal(_RESTORE_TITLE)

    def on_resize(self, event: events.Resize) -> None:
        if self.screen_stack:
            cover_if_too_small(self.screen, event.size)

    async def clear_screens(self) -> None:
        while len(self.screen_stack) > 1:
            await self.pop_screen()

    # Input

    def get_driver_class(self) -> type[Driver]:
        usual = super().get_driver_class()
        if sys.platform == "win32" or usual.__name__ != "LinuxDriver":
            return usual
        from tui.app.input.driver import TerminalDriver

        return TerminalDriver

    async def on_event(self, event: events.Event) -> None:
        if isinstance(event, Gated) and not event.is_forwarded:
            self.gate.put(event)
        else:
            await super().on_event(event)

    def on_probe(self, probe: Probe) -> None:
        probe.arrived.set_result(None)

    def ignore_input(self, seconds: float | None = None) -> None:
        self.gate.ignore_input(REACTION_TIME if seconds is None else seconds)

    def key(self, action: str) -> str:
        return shown(keys_of(action, self.settings.keys)[0])

    def get_key_display(self, binding: Binding) -> str:
        return binding.key_display or shown(binding.key)

    # Settings

    @property
    def look(self) -> Look:
        return Look.of(self.settings, self.ascii_only, self.no_color)

    @property
    def ascii_only(self) -> bool:
        return self.settings.ascii_only or not self._knows_unicode

    def knows_unicode(self) -> bool:
        return terminal_knows_unicode()

    def change_settings(self, settings: Settings) -> None:
        """Apply settings at once, and save them. A file that is not understood is left alone."""
        self.settings = settings
        self._apply_settings()
        self.set_keymap(settings.keys)
        self._repaint_everything()
        try:
            save_settings(settings)
            self.settings_problem = ""
        except OchoError as error:
            if error.message != self.settings_problem:
                self.notify(error.message, severity="error", timeout=15)
            self.settings_problem = error.message

    def change_language(self, tag: str) -> None:
        self.language = tag
        switch_language(tag)
        self._keep_readable()
        self.change_settings(replace(self.settings, language=tag))

    def _keep_readable(self) -> None:
        if viewer_language().right_to_left:
            switch_language(ENGLISH.tag)

    def settings_file(self) -> str | None:
        """A missing file is written first, with every setting and key explained in it."""
        try:
            if not settings_path().exists():
                save_settings(self.settings)
        except (OchoError, OSError):
            return None
        return str(settings_path())

    def _apply_settings(self) -> None:
        self.theme = self.settings.theme
        self.animation_level = "full" if self.settings.animations else "none"

    def _repaint_everything(self) -> None:
        for screen in self.screen_stack:
            for widget in (screen, *screen.query("*")):
                widget.refresh()
                if widget.show_vertical_scrollbar:
                    widget.vertical_scrollbar.refresh()

    def get_line_filters(self) -> Sequence[LineFilter]:
        filters = super().get_line_filters()
        return [*filters, _ASCII] if self.ascii_only else filters

    # The terminal

    def notify(
        self,
        message: Text,
        *,
        title: str = "",
        severity: SeverityLevel = "information",
        timeout: float | None = None,
        markup: bool = False,
    ) -> None:
        """Toasts quote people, so none is markup. One that is still showing is not repeated."""
        message, now = render(message), time.monotonic()
        self._toasts = {text: ends for text, ends in self._toasts.items() if ends > now}
        if message not in self._toasts:
            self._toasts[message] = now + (timeout or self.NOTIFICATION_TIMEOUT)
            super().notify(message, title=title, severity=severity, timeout=timeout, markup=False)

    def clear_notifications(self) -> None:
        self._toasts.clear()
        super().clear_notifications()

    def notify_desktop(self, message: Text) -> None:
        """Through the terminal, if it can and its window is not in front."""
        if not self.app_focus:
            self.write_to_terminal(f"\x1b]9;{clean(render(message))}\a")

    def _take_terminal(self) -> None:
        self.write_to_terminal(_SAVE_TITLE)
        self._set_terminal_title(self.title)
        self.screen.refresh(layout=True)

    def _set_terminal_title(self, title: str) -> None:
        self.write_to_terminal(f"\x1b]2;{clean(title)}\a")
