"""One visitor over SSH: the app if they have a terminal, and otherwise `--plain`."""

from functools import partial
from pathlib import Path

from engine.messages import Text, msg, sentences
from net import Host, OchoError, Profiles, Session, fit_name, rename_profile, ssh_line
from tui.app import connect
from tui.app.remote import SETTINGS_KEY, RemoteApp
from tui.common.opening.joining import CODE_QUESTION
from tui.common.text.language import render
from tui.lines.plain import PlainSeat
from tui.ssh.client import SshClient
from tui.ssh.login import LoginDetails
from tui.ssh.pipes import ClientStreams
from tui.visitors.admission import no_room
from tui.visitors.homes import recall
from tui.visitors.visitor import HOLDS_CARDS, Dismissal, Visitor

_TIME_TO_READ = 10
_TIME_TO_COPY = 45


def dismissal(why: Dismissal) -> Text:
    return {
        "full": no_room(),
        "shut": msg("The table has closed."),
        "replaced": msg("You have connected again, and sit there now."),
        "crashed": msg("Something went wrong. Connect again to get your seat back."),
    }[why]


class SshVisitor(Visitor):
    def __init__(self, home: Path, host: Host, login: LoginDetails, client: SshClient) -> None:
        self.failure: Text = ""
        """Why the visit ended, unless the visitor chose to go."""
        self._login, self._client = login, client
        self._app: RemoteApp | None = None
        super().__init__(home, host, login.address)

    def tell(self, text: Text) -> None:
        if self._app:
            self._app.notify(text)
        else:
            self._client.say(render(text))

    def tell_failure(self, error: OchoError) -> None:
        self.failure = self.failure or error.message

    def tell_dismissal(self, why: Dismissal) -> None:
        self.failure = self.failure or dismissal(why)

    def say_goodbye(self) -> None:
        """Once the app has given the terminal back."""
        if self.task.cancelled() and self._host.stopped.is_set():
            self.tell_dismissal("shut")  # They were still reading the scores.
        if last_words := self.failure or (self._app and self._app.way_back):
            self._client.say(render(last_words))

    async def visit(self) -> None:
        name = self._take_name()
        # On a terminal these stay beneath the app, where they are found after a drop.
        for line in filter(None, (HOLDS_CARDS, self._ticket)):
            self.tell(line)
        await (self._on_screen(name) if self._client.has_terminal else self._in_lines(name))

    @property
    def _ticket(self) -> Text:
        login = self._login
        if not login.ticket:
            return ""
        line = ssh_line(login.reached, login.ticket)
        return msg("You have no SSH key. To get this seat back, keep this line: {line}", line=line)

    def _take_name(self) -> str:
        """A home keeps its one profile under any name, so seat and rating go with the key."""
        name = fit_name(self._login.name or recall(self.home).name)
        for old in list(Profiles().all())[:1]:
            try:
                return old if old == name else rename_profile(old, name)
            except OchoError:  # Play goes on with a bad disk.
                return old
        return name

    async def _on_screen(self, name: str) -> None:
        async def sit() -> Session | None:
            if session := await self.sit_down(name, partial(connect.ask_code, app)):
                own = msg("Press {key} for your own theme and keys.", key=SETTINGS_KEY)
                app.notify(sentences(HOLDS_CARDS, own), timeout=_TIME_TO_READ)
                if self._ticket and self._login.name:
                    app.notify(self._ticket, timeout=_TIME_TO_COPY)
            return session

        self._app = app = RemoteApp(self._client, name, sit)
        await app.serve()

    async def _in_lines(self, name: str) -> None:
        streams = ClientStreams(self._client)

        async def ask_code(problem: Text) -> str | None:
            self.tell(sentences(problem, CODE_QUESTION))
            return await anext(streams.lines(), None)

        if session := await self.sit_down(name, ask_code):
            await PlainSeat(session, streams).play()
        else:
            self.failure = msg("This table is private, and needs its code.")
