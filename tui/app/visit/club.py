"""The club's questions: whether to join it, and whom to admit. None is asked during a round."""

from functools import partial

from net import Scene, Session
from tui.app.shell import Shell
from tui.app.widgets.dialogs import Confirm
from tui.common.presenters.club import ClubQuestion, questions


class ClubDialogs:
    def __init__(self, app: Shell, session: Session) -> None:
        self._app, self._session = app, session
        self._asking: tuple[ClubQuestion, Confirm] | None = None
        self._done: list[ClubQuestion] = []
        """Those that still stand, but were answered or put away."""

    async def show(self, scene: Scene) -> None:
        app, standing = self._app, questions(scene)
        self._done = [each for each in self._done if each in standing]
        in_round = scene.match and not scene.match.between_rounds
        due = [each for each in standing if not (in_round or each in self._done)]
        if self._asking and self._asking[1] in app.screen_stack:
            if self._asking[0] in due:
                return
            while self._asking[1] in app.screen_stack:
                await app.pop_screen()
        if due:
            question = due[0]
            dialog = Confirm(question.title, question.text, no=question.no, yes=question.yes)
            self._asking = question, dialog
            app.push_screen(dialog, partial(self._answered, question))
            app.ignore_input()  # A key meant for the table must not answer.

    async def _answered(self, question: ClubQuestion, answer: str | None) -> None:
        """Closing the dialog answers nothing, so it comes again at the next table."""
        self._asking = None
        self._done.append(question)
        if answer and question.applicant:
            self._session.club.admit(question.applicant.identity, answer == "yes")
        elif answer:
            self._session.club.answer(answer == "yes")
        await self.show(self._session.scene)
