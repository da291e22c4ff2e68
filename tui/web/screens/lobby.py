"""The lobby, laid out for the page."""

from collections.abc import Mapping, Sequence

from engine.messages import Text, msg, pmsg
from net import Scene, Session
from tui.common.controllers.course import Course
from tui.common.games.catalog import ui_of
from tui.common.intents.lobby import AnswerApplicant
from tui.common.models.lobby import LobbySeat, Offers
from tui.common.models.options import Fieldset
from tui.common.models.parts import Button
from tui.common.presenters import club
from tui.common.presenters import lobby as presenter
from tui.web import models
from tui.web.intents import OpenLesson
from tui.web.screens import panels

_SEATING = {"add_bot": msg("Add a bot"), "shuffle": msg("Shuffle seats")}
_HERE = msg("I am here")
_TOOLS = {
    "move_up": msg("Move up"),
    "move_down": msg("Move down"),
    "partner": pmsg("button", "Partner"),
    "remove": msg("Remove"),
}


def lobby(session: Session, form: Sequence[Fieldset], course: Course) -> models.LobbyPage:
    status, view = session.scene.status, presenter.lobby(session.scene)
    game = status.options.rules.game
    main = {"wake": _HERE, "take_seat": msg("Take a seat"), "start": view.start}
    told = presenter.notice(session.scene)
    return models.LobbyPage(
        **panels.room(session.scene),
        heading=msg("{host}'s table", host=status.host),  # A phone has no room for the club.
        subheading=msg("Code {code}", code=status.code) if status.code else "",
        menu=[],
        club=club.plays_for(session.scene) if status.club else "",
        application=_application(session.scene),
        terms=[view.game, view.length, *view.differences],
        cards=panels.showcase(game),
        primer=ui_of(game).guide.primer,
        dealer=view.dealer,
        chairs=[_row(seat) for seat in view.seats],
        free=len(view.free),
        watchers=view.watchers,
        seating=[*_buttons(_SEATING, view.offers), *view.removed],
        form=form,
        grids=[*panels.tally(status), *([view.ranking] if view.ranking.rows else [])],
        reading=presenter.reading(session.scene),
        reminder=models.Reminder(told, Button(_HERE, view.offers["wake"])) if told else None,
        state=view.state,
        buttons=_buttons(main, view.offers, main=True),
        lessons=_lessons(course),
    )


def _application(scene: Scene) -> models.Application | None:
    """One at a time, as in the terminal."""
    for question in club.questions(scene):
        if person := question.applicant:
            answers = [
                Button(question.no, AnswerApplicant(person.identity, False)),
                Button(question.yes, AnswerApplicant(person.identity, True)),
            ]
            return models.Application(question.title, question.text, answers)
    return None


def _lessons(course: Course) -> models.LessonList | None:
    rows = [
        models.LessonRow(each.title, each.state, OpenLesson(number), number == course.next_chapter)
        for number, each in enumerate(course.contents[: course.puzzles_chapter])
    ]
    return models.LessonList(course.about, rows) if rows else None


def _row(seat: LobbySeat) -> models.SeatRow:
    tools = _buttons(_TOOLS, seat.offers)
    return models.SeatRow(seat.name, seat.bot, seat.notes, seat.levels, tools)


def _buttons(labels: Mapping[str, Text], offers: Offers, main: bool = False) -> list[Button]:
    return [Button(label, offers[name], main) for name, label in labels.items() if name in offers]
