"""A table's options, read out and changed in lines."""

from collections.abc import Iterator

from net.errors import Code, Refused
from net.guest.scene import Scene
from net.protocol.options import TableOptions
from tui.common.config.presets import presets
from tui.common.presenters import form
from tui.common.text import words


def _fields(scene: Scene) -> list[form.Field]:
    options = scene.status.options
    return form.fields(options, scene.status.web, presets(options.rules.name))


def options(scene: Scene, typed: str = "") -> Iterator[str]:
    """Every option in a few words, or the one that is typed in full. Raises `Refused`."""
    if typed:
        field, _ = _find(scene, typed)
        yield f"{field.label}: {field.shown}. {field.meaning} {field.unavailable}".rstrip()
        such = "a number such as " * (field.kind == "number")
        yield f"It can be {such}{words.listed((label for _, label in field.choices), 'or')}."
        return
    fields = _fields(scene)
    for group in dict.fromkeys(field.group for field in fields):
        each = (f"{field.label.lower()}, {field.shown}" for field in fields if field.group == group)
        yield f"{group.capitalize()}: {'; '.join(each)}."
    yield "Type options NAME to hear what one means, and set NAME VALUE to change it."


def changed(scene: Scene, typed: str) -> TableOptions:
    """The options after `set`, which is followed by a name and a value. Raises `Refused`."""
    field, value = _find(scene, typed)
    if field.unavailable:
        raise Refused(Code.OPTIONS, f"{field.label} cannot be changed. {field.unavailable}")
    if not value and field.kind != "switch":
        raise Refused(Code.OPTIONS, f"Add a value, or type: options {field.label.lower()}")
    now = scene.status.options
    return form.changed(now, field.name, value or True, presets(now.rules.name))


def _find(scene: Scene, typed: str) -> tuple[form.Field, str]:
    """The option with which the words begin, by its name or its label, and the other words."""
    said = typed.split()
    fields = {_squeezed(name): f for f in _fields(scene) for name in (f.name, f.label)}
    for count in range(min(len(said), 3), 0, -1):
        if field := fields.get(_squeezed("".join(said[:count]))):
            return field, " ".join(said[count:]).removeprefix("to ")
    raise Refused(Code.OPTIONS, "Name an option of this table. Type options to hear them.")


def _squeezed(name: str) -> str:
    return "".join(filter(str.isalnum, name.lower()))
