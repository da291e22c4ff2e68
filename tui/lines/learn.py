"""`ocho learn --plain`: lessons and puzzles in sentences."""

from datetime import date

from engine.catalog import GAMES
from engine.game import Game
from engine.messages import Text, any_of, commas, full_stop, msg, sentences
from net import Refused, TableOptions
from tui.common.config.learned import ProgressFile
from tui.common.controllers.course import Course
from tui.common.controllers.hand import HandDriver
from tui.common.text.rulebook import rules_of
from tui.lines.choosing import Chooser, numbered
from tui.lines.practice import say, typed_lines
from tui.lines.telling import describe

_LAST_LESSON = msg("That was the last lesson. Press Enter to play a round against bots.")


def _help(game: Game) -> Text:
    return msg(
        "Type a move as it would be read to you, with the cards in order: play {card}, draw, pass."
        "\ntable: hear the exercise again. card NAME: what a card does. hint: the answer."
        " rules: the rules.\nnext: the next exercise. again: this one again. lessons: list them."
        " lesson N: go to one. puzzles. daily: today's puzzle. quit.",
        card=game.name_card(game.cards[0]),
    )


async def teach(name: str | None, daily: bool = False) -> TableOptions | None:
    """Until the learner quits, the input ends, or they ask for the first match, which it gives."""
    tutor = _Tutor(GAMES[name], daily) if name else None
    titles = any_of(game.title for game in GAMES.values())
    which = msg("Which game would you like to learn? Type {games}.", games=titles)
    if tutor is None:
        say(which)
    async for typed in typed_lines():
        if typed in GAMES:
            tutor = _Tutor(GAMES[typed])
        elif tutor is None:
            say(which)
        elif not typed and tutor.course.first_match:
            return tutor.course.first_match
        else:
            try:
                await tutor.obey(typed)
            except Refused as refused:
                say(refused.message)
    return None


class _Tutor:
    def __init__(self, game: Game, daily: bool = False) -> None:
        self.course = course = Course(game, ProgressFile(), date.today(), say)
        self._driver = HandDriver(course, course.hand)
        chapter = course.daily_chapter if daily else None
        if chapter is None:
            say(sentences(course.about, msg("Type help for the commands.")))
            self._list()
        else:
            say(msg("Type help for the commands."))
        self._open(course.next_chapter if chapter is None else chapter)

    async def obey(self, typed: str) -> None:
        course, game = self.course, self.course.game
        command, _, rest = typed.partition(" ")
        named = {"puzzles": course.puzzles_chapter, "daily": course.daily_chapter}
        if typed in ("help", "?"):
            say(_help(game))
        elif typed == "rules":
            say(rules_of(game.name))
        elif typed == "lessons":
            self._list()
        elif command == "lesson":
            self._open_by_number(rest)
        elif (chapter := named.get(typed)) is not None:
            self._open(chapter)
        elif typed in ("table", "hand") and not course.attempt.solved:
            self._set()
        elif typed in ("again", "table", "hand"):
            course.again()
            self._set()
        elif typed == "next" or (course.attempt.solved and not typed):
            self._go_on()
        elif command == "card":
            self._chooser().explain(rest)
        elif course.attempt.solved:
            say(sentences(msg("This one is done. Type again to repeat it."), self._way_on()))
        elif typed == "hint":
            self._driver.catch_up()
            await self._driver.fetch_hint()
            if note := self._driver.hand.note:
                say(full_stop(note.text))
        elif typed and (move := self._chooser().take(typed)):
            told = len(course.attempt.view.events)
            await self._driver.send(move, course.match.step)
            self._tell_verdict(told)

    def _chooser(self) -> Chooser:
        self._driver.catch_up()
        return Chooser(self._driver.hand, say)

    def _tell_verdict(self, events_told: int) -> None:
        match = self.course.match
        for line in match.story(events_told):
            say(full_stop(line))
        match self.course.verdict:
            case (True, text):
                say(sentences(msg("Right."), text, self._way_on()))
            case (False, text):
                say(sentences(msg("Try again."), text))
                if self.course.attempt.exercise.steps:
                    self._describe()
            case None:
                self._describe()

    def _way_on(self) -> Text | None:
        if self.course.first_match:
            return _LAST_LESSON
        return None if self.course.line_to_share else msg("Press Enter to go on.")

    def _list(self) -> None:
        say(sentences(msg("Lessons."), numbered(map(commas, self.course.contents))))

    def _open_by_number(self, number: str) -> None:
        numbers = [str(n + 1) for n in range(len(self.course.contents))]
        if number in numbers:
            self._open(numbers.index(number))
        else:
            say(msg("Type lesson and a number from 1 to {last}.", last=len(numbers)))

    def _open(self, chapter: int) -> None:
        self.course.open(chapter)
        self._set()

    def _go_on(self) -> None:
        if self.course.go_on():
            self._set()
        elif self.course.first_match:
            say(_LAST_LESSON)
        else:
            say(msg("Type lessons for the list, or quit."))

    def _set(self) -> None:
        """No moves are offered by number, since finding the move is the exercise."""
        course = self.course
        say(full_stop(course.heading))
        for line in course.match.story():
            say(full_stop(line))
        self._describe()
        say(course.task)
        if course.attempt.view.calls:
            say(msg("To call, type call before the play."))

    def _describe(self) -> None:
        for line in describe(self.course.match):
            say(line)
