"""The commands of `--plain`, which can be typed in the reader's language as well as in English.

A line is put into English before anything reads it, so there is one grammar of commands.
"""

import re
from collections.abc import Iterator, Mapping
from functools import cache
from itertools import islice, product

from engine.catalog import GAMES, LEVELS
from engine.messages import ENGLISH, CardName, Language, Text, pmsg
from engine.moves import CHALLENGE, DRAW, PASS, Move
from engine.teller import Teller
from net import OPTIONS, plain
from tui.common.text.language import viewer_language
from tui.common.text.spelling import WORD, folded, outline

COMMANDS = (
    pmsg("a typed command", "play"),
    pmsg("a typed command", "draw"),
    pmsg("a typed command", "pass"),
    pmsg("a typed command", "challenge"),
    pmsg("a typed command", "jump"),
    pmsg("a typed command", "call"),
    pmsg("a typed command", "with"),
    pmsg("a typed command", "and name"),
    pmsg("a typed command", "more"),
    pmsg("a typed command", "what"),
    pmsg("a typed command", "card"),
    pmsg("a typed command", "hint"),
    pmsg("a typed command", "table"),
    pmsg("a typed command", "hand"),
    pmsg("a typed command", "scores"),
    pmsg("a typed command", "tally"),
    pmsg("a typed command", "seats"),
    pmsg("a typed command", "options"),
    pmsg("a typed command", "rules"),
    pmsg("a typed command", "help"),
    pmsg("a typed command", "say"),
    pmsg("a typed command", "back"),
    pmsg("a typed command", "sit"),
    pmsg("a typed command", "save"),
    pmsg("a typed command", "set"),
    pmsg("a typed command", "preset"),
    pmsg("a typed command", "bot"),
    pmsg("a typed command", "remove"),
    pmsg("a typed command", "shuffle"),
    pmsg("a typed command", "let in"),
    pmsg("a typed command", "partner"),
    pmsg("a typed command", "give seat"),
    pmsg("a typed command", "start"),
    pmsg("a typed command", "pause"),
    pmsg("a typed command", "unpause"),
    pmsg("a typed command", "wait"),
    pmsg("a typed command", "deal again"),
    pmsg("a typed command", "hand over"),
    pmsg("a typed command", "carry on"),
    pmsg("a typed command", "accept"),
    pmsg("a typed command", "decline"),
    pmsg("a typed command", "again"),
    pmsg("a typed command", "quit"),
    pmsg("a typed command", "keep"),
    pmsg("a typed command", "lobby"),
    pmsg("a typed command", "rematch"),
    pmsg("a typed command", "recap"),
    pmsg("a typed command", "open web"),
    pmsg("a typed command", "open ssh"),
    pmsg("a typed command", "club"),
    pmsg("a typed command", "join club"),
    pmsg("a typed command", "decline club"),
    pmsg("a typed command", "admit"),
    pmsg("a typed command", "refuse"),
    pmsg("a typed command", "preset last"),
    pmsg("a typed command", "next"),
    pmsg("a typed command", "lesson"),
    pmsg("a typed command", "lessons"),
    pmsg("a typed command", "puzzles"),
    pmsg("a typed command", "daily"),
)
"""A translation may give several spellings, with " / " between them."""

_ABOUT_CARDS = (None, "play", "what", "card")
_LONGEST_PHRASE = 6
"""In words."""


def in_english(line: str) -> str:
    """The line with its command, cards and colours in English. Names and chat stay as typed."""
    if viewer_language().catalog is None:
        return line
    return _Vocabulary.of(viewer_language()).translate(line)


class _Vocabulary:
    """Each table gives the English for a phrase, by the phrase's `outline`."""

    def __init__(self, language: Language) -> None:
        self._language = language = language._replace(spoken=True)
        bare = map(_SAMPLE.move, (DRAW, PASS, CHALLENGE))
        titles = (game.title for game in GAMES.values())
        self._commands = self._table(*titles, *bare, *COMMANDS)
        self._levels = self._table(*map(OPTIONS["level"].show, LEVELS))
        self._in_plays = self._table(
            *(game.name_card(card) for game in GAMES.values() for card in game.cards),
            *(colour for game in GAMES.values() for colour in game.colour_names.values()),
            *(command for command in COMMANDS if str(command) in ("call", "with", "and name")),
        )
        self._plays = [(_pattern(language.render(play)), str(play)) for play in _sample_plays()]

    @staticmethod
    @cache
    def of(language: Language) -> "_Vocabulary":
        return _Vocabulary(language)

    def _table(self, *phrases: Text) -> dict[str, str]:
        """Where a word means something else in English, the English wins."""
        aloud, cases = ENGLISH._replace(spoken=True), ("", *self._language.cases)
        return {
            outline(spelling): aloud.render(phrase).lower()
            for language, phrase, case in product((self._language, aloud), phrases, cases)
            for spelling in language.render(phrase, case).split(" / ")
        }

    def translate(self, line: str) -> str:
        command, rest = _take(line, self._commands)
        if command == "bot":
            rest = self._levels.get(outline(rest), rest)
        if command not in _ABOUT_CARDS:
            return f"{command} {rest}".strip()
        for pattern, english in self._plays:
            if found := pattern.fullmatch(folded(line)):
                said = {
                    field: _as_typed(words, line) if field == "name" else self._cards(words)
                    for field, words in found.groupdict().items()
                }
                return english.format_map(said)
        return f"{command or ''} {self._cards(rest)}".strip()

    def _cards(self, typed: str) -> str:
        words: list[str] = []
        while first := WORD.search(typed):
            english, rest = _take(typed, self._in_plays)
            if english == "with":  # A name follows.
                return " ".join([*words, english, rest])
            words.append(english or first[0])
            typed = rest if english else typed[first.end() :]
        return " ".join(words)


_SAMPLE = Teller(["{name}"], None, lambda card: CardName(card, card, card), "", {"r": "{colour}"})


def _sample_plays() -> Iterator[Text]:
    """Each way in which a play is read out, with fields for its parts. The longest come first."""
    for (colour, swap), call in product([("r", None), (None, 0), (None, None)], (True, False)):
        yield _SAMPLE.move(Move("play", ("{cards}",), colour, swap, call))


def _pattern(template: str) -> re.Pattern[str]:
    return re.compile(re.sub(r"\\{(\w+)\\}", r"(?P<\1>.+?)", re.escape(folded(template))))


def _take(typed: str, table: Mapping[str, str]) -> tuple[str | None, str]:
    """The English of the longest known phrase with which the text begins, and what follows it."""
    for word in reversed([*islice(WORD.finditer(typed), _LONGEST_PHRASE)]):
        if english := table.get(outline(typed[: word.end()])):
            return english, typed[word.end() :].strip()
    return None, typed


def _as_typed(found: str, line: str) -> str:
    """The words of a line that were folded into these."""
    words, length = WORD.findall(plain(line)), len(found.split())
    runs = (" ".join(words[start : start + length]) for start in range(len(words)))
    return next((run for run in runs if folded(run) == found), found)
