"""`python -m tests.tui.web.typings` writes the page's types from the models that it is sent."""

import json
from pathlib import Path

from msgspec import inspect

from tui.web import intents, models

PATH = Path(models.__file__).with_name("page") / "models.d.ts"
_PLAIN = {
    inspect.StrType: "string",
    inspect.IntType: "number",
    inspect.BoolType: "boolean",
    inspect.NoneType: "null",
}
_MADE_BY_THE_PAGE = intents.Ping | intents.Prefer | intents.Answer | intents.Say | intents.Set


def typings():
    structs = {}

    def spell(kind):
        match kind:
            case inspect.UnionType(types) if any(_is_ask(each) for each in types):
                return "Ask | null" if kind.includes_none else "Ask"
            case inspect.UnionType(types):
                return " | ".join(map(spell, types))
            case inspect.LiteralType(values):
                return " | ".join(map(json.dumps, values))
            case inspect.ListType(item) | inspect.VarTupleType(item):
                return f"Array<{spell(item)}>"
            case inspect.TupleType(items):
                return f"[{', '.join(map(spell, items))}]"
            case inspect.DictType(_, value):
                return f"Record<string, {spell(value)}>"
            case inspect.StructType(cls):
                if cls.__name__ not in structs:
                    structs[cls.__name__] = []
                    structs[cls.__name__] = members(kind)
                return cls.__name__
        return _PLAIN[type(kind)]

    def members(struct):
        tag = [f'{struct.tag_field}: "{struct.tag}"'] if struct.tag else []
        return tag + [f"{field.name}: {spell(field.type)}" for field in struct.fields]

    def union(kind):
        return " | ".join(map(spell, inspect.type_info(kind).types))

    lines = [
        "// Made from models.py and intents.py by `python -m tests.tui.web.typings`.",
        f"export type Screen = {union(models.Screen)};",
        f"export type Message = {union(models.Message)};",
        f'export type Ask = {union(_MADE_BY_THE_PAGE)} | {{ ask: "one that came in a button" }};',
    ]
    for name, fields in structs.items():
        lines.append(f"export interface {name} {{ {'; '.join(fields)} }}")
    return "\n".join(lines) + "\n"


def _is_ask(kind):
    return getattr(kind, "tag_field", None) == "ask"


if __name__ == "__main__":
    PATH.write_text(typings(), encoding="utf-8")
