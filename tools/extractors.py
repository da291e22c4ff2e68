"""Babel's extractors for the lessons and the pages in Markdown. See babel.toml."""

from engine.learn.lessons import read_lessons
from engine.messages import Message
from engine.prose import read_blocks


def markdown(file, keywords, comment_tags, options):
    for block in read_blocks(file.read().decode()):
        for cell in block.cells:
            if isinstance(cell, Message):
                yield block.line, None, cell.template, ["Markdown"]


def lessons(file, keywords, comment_tags, options):
    for lesson in read_lessons(file.read().decode()):
        texts = [lesson.title]
        for exercise in lesson.exercises:
            texts += exercise.task, exercise.moral, *exercise.wrong.values()
        for text in texts:
            yield 0, None, text.template, [f"The lesson {lesson.name}"]
