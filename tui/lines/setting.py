"""A table's options, read out and changed in lines."""

from collections.abc import Iterator

from engine.messages import Series, Text, any_of, msg, pmsg, sentences, uncapitalised
from net import Code, Refused, Scene, TableOptions
from tui.common.controllers.options import Proposal
from tui.common.models.options import Field
from tui.common.text.language import render
from tui.common.text.spelling import folded

_BETWEEN_OPTIONS = pmsg("between the items of a list", "; ")
_LONGEST_NAME = 3
"""In words."""


def options(scene: Scene, typed: str = "") -> Iterator[Text]:
    """Every option in a few words, or the one that is typed in full. Raises `Refused`."""
    proposal = Proposal.at(scene.status)
    if typed:
        yield from _explained(_find(proposal, typed)[0])
        return
    for group in proposal.fieldsets():
        each = (
            pmsg("an option", "{name}, {value}", name=uncapitalised(field.label), value=field.shown)
            for field in group.fields
        )
        yield msg("{name}: {value}.", name=group.title, value=Series(each, _BETWEEN_OPTIONS))
    yield msg("Type options NAME to hear what one means, and set NAME VALUE to change it.")


def _explained(field: Field) -> Iterator[Text]:
    value = msg("{name}: {value}.", name=field.label, value=field.shown)
    yield sentences(value, field.meaning, field.unavailable)
    values = any_of(label for _, label in field.choices)
    if field.kind == "number":
        yield msg("It can be a number such as {values}.", values=values)
    elif field.kind != "text":
        yield msg("It can be {values}.", values=values)


def changed(scene: Scene, typed: str) -> TableOptions:
    """The options after `set`, which is followed by a name and a value. Raises `Refused`."""
    proposal = Proposal.at(scene.status)
    field, value = _find(proposal, typed)
    if field.unavailable:
        fixed = msg("{option} cannot be changed.", option=field.label)
        raise Refused(Code.OPTIONS, sentences(fixed, field.unavailable))
    if not value and field.kind != "switch":
        advice = msg("Add a value, or type: options {option}", option=uncapitalised(field.label))
        raise Refused(Code.OPTIONS, advice)
    proposal.set(field.name, value or "on")
    if refused := proposal.refused.get(field.name):
        raise Refused(Code.OPTIONS, refused.reason)
    return proposal.options


def _find(proposal: Proposal, typed: str) -> tuple[Field, str]:
    """The option with which the words begin, by its name or its label, and the other words."""
    said = typed.split()
    fields = {
        _squeezed(name): field
        for field in proposal.fields().values()
        for name in (field.name, render(field.label))
    }
    for count in range(min(len(said), _LONGEST_NAME), 0, -1):
        if field := fields.get(_squeezed("".join(said[:count]))):
            return field, " ".join(said[count:]).removeprefix("to ")
    raise Refused(Code.OPTIONS, msg("Name an option of this table. Type options to hear them."))


def _squeezed(name: str) -> str:
    return "".join(filter(str.isalnum, folded(name)))
