"""Every message can be translated: Babel finds its template, and its fields are its arguments."""

import ast
from string import Formatter

import pytest
from babel.messages import Catalog

from engine.catalog import GAMES
from engine.learn.lessons import lessons
from engine.messages import Language
from tests.pseudo import PSEUDO, unmarked
from tools.messages import PACKAGES, ROOT, extract, faults
from tui.common.text.catalogs import FOLDER, read_catalog
from tui.common.text.rulebook import fairness, rules_of

REASONS = "net/reasons.py"
"""Its templates get their arguments from a peer or a record, and are checked against them then."""
FORMS = {
    "msg": ("template",),
    "pmsg": ("context", "template"),
    "nmsg": ("template", "plural", "count"),
    "npmsg": ("context", "template", "plural", "count"),
}


def calls_in(source):
    for node in ast.walk(ast.parse(source)):
        if isinstance(node, ast.Call):
            yield getattr(node.func, "id", None) or getattr(node.func, "attr", None), node


def literals(name, call):
    """The context and the templates of a call, each None unless it is a literal."""
    given = zip(FORMS[name], call.args, strict=True)
    return {
        part: node.value if isinstance(node, ast.Constant) else None
        for part, node in given
        if part != "count"
    }


def fault(name, call, filled_later=False):
    parts = literals(name, call)
    if None in parts.values():
        return "the template is not a literal"
    templates = (parts[part] for part in ("template", "plural") if part in parts)
    fields = {field for each in templates for _, field, _, _ in Formatter().parse(each)} - {None}
    arguments = {keyword.arg for keyword in call.keywords}
    if "plural" in parts:
        fields.add("count")
        arguments.add("count")
    fits = fields >= arguments if filled_later else fields == arguments
    return None if fits else f"fields {fields}, but arguments {arguments}"


@pytest.fixture(scope="module")
def calls():
    return [
        (path.relative_to(ROOT).as_posix(), name, call)
        for package in PACKAGES
        for path in (ROOT / package).rglob("*.py")
        for name, call in calls_in(path.read_bytes())
        if name in FORMS or name == "Message"
    ]


@pytest.fixture(scope="module")
def catalog():
    return extract()


@pytest.mark.parametrize(
    "source",
    ['msg(f"{name} won")', 'msg("{name} won")', 'msg("Won", name=name)', 'nmsg("{a}", "{b}", 2)'],
)
def test_a_faulty_call_is_noticed(source):
    [call] = calls_in(source)
    assert fault(*call)


def test_templates_are_literals_whose_fields_are_the_arguments(calls):
    found = {
        f"{path}:{call.lineno}": why
        for path, name, call in calls
        if name in FORMS and (why := fault(name, call, filled_later=path == REASONS))
    }
    assert found == {}


def test_no_other_code_makes_a_message_without_a_literal(calls):
    makers = {path for path, name, call in calls if name == "Message" and call.args}
    assert makers == {"engine/messages.py", "engine/prose.py", REASONS}


def test_babel_collects_every_template(calls, catalog):
    missing = []
    for path, name, call in calls:
        if name in FORMS:
            parts = literals(name, call)
            forms = (parts["template"], parts["plural"]) if "plural" in parts else parts["template"]
            found = catalog.get(parts["template"], parts.get("context"))
            if not found or found.id != forms:
                missing.append(f"{path}:{call.lineno}")
    assert missing == []


def data_texts():
    yield from (rules_of(*GAMES), fairness())
    for lesson in (lesson for game in GAMES.values() for lesson in lessons(game)):
        yield lesson.title
        for exercise in lesson.exercises:
            yield from (exercise.task, exercise.moral, *exercise.wrong.values())


def test_the_pages_and_lessons_look_up_only_what_babel_collects(catalog):
    class Strict:
        def gettext(self, template):
            assert template in catalog
            return template

    for text in data_texts():
        assert Language(Strict()).render(text) == str(text)
        assert unmarked(PSEUDO.render(text)) == []


def test_the_cards_in_a_page_are_read_aloud_by_name():
    assert "on 4♦ you may lay" in str(rules_of("otava"))
    assert "on 4 of diamonds you may lay" in Language(spoken=True).render(rules_of("otava"))


def test_every_catalog_is_whole_and_up_to_date(catalog):
    found = [
        f"{path.name}: {entry.id!r} {why}"
        for path in FOLDER.glob("*.po")
        for entry, why in faults(read_catalog(path), catalog)
    ]
    assert found == [], "See docs/extending/languages.md."


CARDS = ("a card", "{count} cards")


@pytest.mark.parametrize(
    ("english", "serbian", "why"),
    [
        ("Play {card}", "Баци {card}", None),
        ("Play {card}", "Баци {card:acc}", None),
        (CARDS, ("{count} карта|acc={count} карту", "{count} карте", "{count} карата"), None),
        ("Play {card}", "", "missing"),
        ("Play {card}", "Баци", "lacks the field {card}"),
        ("Play {card}", "Баци {card} {name}", "has a field that the English lacks: {name}"),
        ("Play {card}", "Баци {card:akk}", "asks for a case that no noun has: akk"),
        ("Play {card}", "Баци {card", "has a stray brace: expected '}' before end of string"),
        ("Red {symbol}", "Црвена {symbol}|acc=Црвену", "lacks the field {symbol}"),
        ("{rate:.0%}", "{rate}", "has a field that the English lacks: {rate}"),
        (CARDS, ("карта", "{count} карте", "{count} карата"), "lacks the field {count}"),
        (CARDS, ("{count} карта", "{count} карте", ""), "needs 3 forms"),
    ],
)
def test_a_faulty_translation_is_noticed(english, serbian, why):
    source, translated = Catalog(), Catalog("sr")
    for each, string in (("Queen", "Дама|acc=Даму"), (english, serbian)):
        source.add(each)
        translated.add(each, string)
    assert [found for _, found in faults(translated, source)] == ([why] if why else [])


def test_a_fuzzy_or_stale_translation_is_noticed():
    source, translated = Catalog(), Catalog("sr")
    source.add("Queen")
    translated.add("Queen", "Краљ", flags=["fuzzy"])
    translated.add("King", "Краљ")
    assert [why for _, why in faults(translated, source)] == ["fuzzy", "stale"]
