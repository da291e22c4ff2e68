"""The roster of a sealed table, laid out to be read aloud."""

from textual.content import Content

from engine.messages import msg
from tui.app.widgets.chrome import Line, content
from tui.app.widgets.dialogs import Confirm

_WORDS_A_ROW = 6
_ADVICE = msg(
    "One of you reads these words out, and the others follow. If anyone's differ, the host has put"
    " you at different tables. They change whenever the seats do."
)


class Roster(Confirm):
    CSS_PATH = "../widgets/dialogs.tcss"

    def __init__(self, roster: str) -> None:
        super().__init__(msg("Roster"), _ADVICE)
        self._roster = roster

    def on_mount(self) -> None:
        self.show(self._roster)

    def show(self, roster: str) -> None:
        self._roster, words = roster, roster.split()
        rows = (
            " ".join(words[at : at + _WORDS_A_ROW]) for at in range(0, len(words), _WORDS_A_ROW)
        )
        for line in self.query(Line):
            line.say(Content.assemble(("\n".join(rows), "bold $accent"), "\n\n", content(_ADVICE)))
