"""`ocho learn --plain`: lessons and puzzles in sentences."""

from engine.catalog import GAMES
from engine.errors import IllegalMove
from engine.game import Game
from net.errors import Refused
from tui.common.controllers.course import Course
from tui.common.text import words
from tui.common.text.rulebook import rules_of
from tui.lines import stdin
from tui.lines.choosing import Chooser
from tui.lines.speech import spoken
from tui.lines.telling import describe

_HELP = """\
Type a move as it would be read to you, with the cards in order: play {card}, draw, pass.
table: hear the exercise again. card NAME: what a card does. hint: the answer. rules: the rules.
next: the next exercise. again: this one again. lessons: list them. lesson N: go to one. quit."""


def _say(text: str) -> None:
    print(words.aloud(text), flush=True)


async def teach(name: str | None) -> None:
    """Until the learner quits, or the input ends."""
    tutor = _Tutor(GAMES[name]) if name else None
    which = f"Which game would you like to learn? Type {' or '.join(GAMES)}."
    if tutor is None:
        _say(which)
    async for line in stdin.lines():
        typed = " ".join((line or "").lower().split())
        if typed in ("quit", "q", "exit"):
            return
        if line is None:
            _say(f"That line is longer than {stdin.LONGEST_LINE:,} bytes.")
        elif typed in GAMES:
            tutor = _Tutor(GAMES[typed])
        elif tutor is None:
            _say(which)
        else:
            try:
                tutor.obey(typed)
            except (Refused, IllegalMove) as refusal:
                _say(str(refusal))


class _Tutor:
    def __init__(self, game: Game) -> None:
        self._course = Course(game, _say)
        self._chooser: Chooser
        _say(f"{self._course.about} Type help for the commands.")
        self._list()
        self._course.open(self._course.next_chapter)
        self._set()

    def obey(self, typed: str) -> None:
        course, game = self._course, self._course.game
        command, _, rest = typed.partition(" ")
        if typed in ("help", "?"):
            _say(_HELP.format(card=game.name_card(game.cards[0])))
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
            self._chooser.explain(rest)
        elif course.attempt.solved:
            _say("This one is done. Press Enter to go on, or type again.")
        elif typed == "hint":
            _say(f"Hint: {words.move(course.attempt.answer, spoken(course.match))}.")
        elif typed and (move := self._chooser.take(typed)):
            told = len(course.attempt.view.events)
            right, text = course.judge(move)
            for line in course.match.story(told, spoken(course.match)):
                _say(f"{line}.")
            _say(f"Right. {text} Press Enter to go on." if right else f"Try again. {text}")

    def _list(self) -> None:
        chapters = enumerate(self._course.chapters, 1)
        listed = (f"{n}: {title}{f', {state}' * bool(state)}" for n, (title, state) in chapters)
        _say(f"Lessons. {'; '.join(listed)}.")

    def _open(self, number: str) -> None:
        numbers = [str(n + 1) for n in range(len(self._course.chapters))]
        if number not in numbers:
            _say(f"Type lesson and a number from 1 to {len(numbers)}.")
            return
        self._course.open(numbers.index(number))
        self._set()

    def _go_on(self) -> None:
        if self._course.go_on():
            self._set()
        else:
            _say(f"{self._course.farewell} Type lessons for the list, or quit.")

    def _set(self) -> None:
        """No moves are offered by number, since finding the move is the exercise."""
        match = self._course.match
        self._chooser = Chooser(match, _say)
        _say(f"{self._course.heading}.")
        for line in match.story(0, spoken(match)):
            _say(f"{line}.")
        for line in describe(match):
            _say(line)
        _say(self._course.attempt.exercise.task)
