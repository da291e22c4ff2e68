"""`ocho learn --plain`: lessons and puzzles in sentences."""

from engine.catalog import GAMES
from engine.game import Game
from engine.messages import Text, any_of, commas, full_stop, msg, sentences
from net.errors import Refused
from tui.common.controllers.course import Course
from tui.common.controllers.hand import HandDriver
from tui.common.text.language import render_aloud
from tui.common.text.rulebook import rules_of
from tui.lines import stdin
from tui.lines.choosing import Chooser, numbered
from tui.lines.telling import describe


def _help(game: Game) -> Text:
    return msg(
        "Type a move as it would be read to you, with the cards in order: play {card}, draw, pass."
        "\ntable: hear the exercise again. card NAME: what a card does. hint: the answer."
        " rules: the rules.\nnext: the next exercise. again: this one again. lessons: list them."
        " lesson N: go to one. quit.",
        card=game.name_card(game.cards[0]),
    )


def _say(text: Text) -> None:
    print(render_aloud(text), flush=True)


async def teach(name: str | None) -> None:
    """Until the learner quits, or the input ends."""
    tutor = _Tutor(GAMES[name]) if name else None
    which = msg("Which game would you like to learn? Type {games}.", games=any_of(GAMES))
    if tutor is None:
        _say(which)
    async for line in stdin.lines():
        typed = " ".join((line or "").lower().split())
        if typed in ("quit", "q", "exit"):
            return
        if line is None:
            _say(msg("That line is longer than {limit:,} bytes.", limit=stdin.LONGEST_LINE))
        elif typed in GAMES:
            tutor = _Tutor(GAMES[typed])
        elif tutor is None:
            _say(which)
        else:
            try:
                await tutor.obey(typed)
            except Refused as refused:
                _say(refused.message)


class _Tutor:
    def __init__(self, game: Game) -> None:
        self._course = Course(game, _say)
        self._driver = HandDriver(self._course)
        _say(sentences(self._course.about, msg("Type help for the commands.")))
        self._list()
        self._course.open(self._course.next_chapter)
        self._set()

    async def obey(self, typed: str) -> None:
        course, game = self._course, self._course.game
        command, _, rest = typed.partition(" ")
        if typed in ("help", "?"):
            _say(_help(game))
        elif typed == "rules":
            _say(rules_of(game.name))
        elif typed == "lessons":
            self._list()
        elif command == "lesson" or typed == "puzzles":
            self._open(rest if command == "lesson" else str(len(course.chapters)))
        elif typed in ("again", "table", "hand"):
            course.again()
            self._set()
        elif typed == "next" or (course.attempt.solved and not typed):
            self._go_on()
        elif command == "card":
            self._chooser().explain(rest)
        elif course.attempt.solved:
            _say(msg("This one is done. Press Enter to go on, or type again."))
        elif typed == "hint":
            self._driver.catch_up()
            await self._driver.fetch_hint()
            if note := self._driver.hand.note:
                _say(full_stop(note.text))
        elif typed and (move := self._chooser().take(typed)):
            told = len(course.attempt.view.events)
            await self._driver.send(move, course.match.step)
            self._tell_verdict(told)

    def _chooser(self) -> Chooser:
        self._driver.catch_up()
        return Chooser(self._driver.hand, _say)

    def _tell_verdict(self, events_told: int) -> None:
        match, (right, text) = self._course.match, self._course.verdict
        for line in match.story(events_told):
            _say(full_stop(line))
        if right:
            _say(sentences(msg("Right."), text, msg("Press Enter to go on.")))
        else:
            _say(sentences(msg("Try again."), text))

    def _list(self) -> None:
        _say(sentences(msg("Lessons."), numbered(map(commas, self._course.chapters))))

    def _open(self, number: str) -> None:
        numbers = [str(n + 1) for n in range(len(self._course.chapters))]
        if number not in numbers:
            _say(msg("Type lesson and a number from 1 to {last}.", last=len(numbers)))
            return
        self._course.open(numbers.index(number))
        self._set()

    def _go_on(self) -> None:
        if self._course.go_on():
            self._set()
        else:
            _say(sentences(self._course.farewell, msg("Type lessons for the list, or quit.")))

    def _set(self) -> None:
        """No moves are offered by number, since finding the move is the exercise."""
        match = self._course.match
        _say(full_stop(self._course.heading))
        for line in match.story():
            _say(full_stop(line))
        for line in describe(match):
            _say(line)
        _say(self._course.attempt.exercise.task)
