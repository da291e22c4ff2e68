"""`python -m tests.tui.web.typings` writes the page's types from the models that it is sent."""

import json
from collections.abc import Mapping
from enum import Enum
from pathlib import Path
from types import NoneType, UnionType
from typing import Literal, Union, get_args, get_origin, get_type_hints

from engine.messages import Phrase
from tui.common.intents.base import Intent
from tui.common.intents.lobby import Set
from tui.web import intents, models
from tui.web.labels import LABELS

PATH = Path(models.__file__).with_name("page") / "models.d.ts"
_PLAIN = {str: "string", int: "number", float: "number", bool: "boolean", NoneType: "null"}
_MADE_BY_THE_PAGE = (
    intents.PagePing | intents.Prefer | intents.EntranceAnswer | intents.SendChat | Set
)


def typings():
    """Reads the annotations itself, because `msgspec.inspect` refuses `Text`."""
    structs = {}

    def spell(kind):
        origin, parts = get_origin(kind), get_args(kind)
        if origin in (Union, UnionType):
            return union(parts)
        if origin is Literal:
            return " | ".join(map(json.dumps, parts))
        if origin is tuple and ... not in parts:
            return f"[{', '.join(map(spell, parts))}]"
        if origin in (dict, Mapping):
            return f"Record<string, {spell(parts[1])}>"
        if origin:
            return f"Array<{spell(parts[0])}>"
        if kind is Intent:
            return "Ask"
        if kind in _PLAIN:
            return _PLAIN[kind]
        if issubclass(kind, Phrase):
            return "string"
        if issubclass(kind, Enum):
            return " | ".join(json.dumps(member.value) for member in kind)
        name = kind.__struct_config__.tag or kind.__name__
        if name not in structs:
            structs[name] = []  # A struct may contain itself.
            structs[name] = members(kind)
        return name

    def members(struct):
        config, hints = struct.__struct_config__, get_type_hints(struct)
        tag = [f'{config.tag_field}: "{config.tag}"'] if config.tag else []
        return tag + [f"{name}: {spell(hints[name])}" for name in struct.__struct_fields__]

    def union(kinds):
        return " | ".join(dict.fromkeys(map(spell, kinds)))

    own = union(get_args(_MADE_BY_THE_PAGE))
    lines = [
        "// Made from models.py, intents.py and labels.py by `python -m tests.tui.web.typings`.",
        f"export type Screen = {union(get_args(models.Screen))};",
        f"export type Message = {union(get_args(models.Message))};",
        f'export type Ask = {own} | {{ ask: "one that came in a button" }};',
        f"export type Label = {' | '.join(map(json.dumps, LABELS))};",
    ]
    for name, fields in structs.items():
        lines.append(f"export interface {name} {{ {'; '.join(fields)} }}")
    return "\n".join(lines) + "\n"


if __name__ == "__main__":
    PATH.write_text(typings(), encoding="utf-8")
