"""Keeps the catalogs in step with the source. See docs/extending/languages.md."""

import json
import sys
from contextlib import redirect_stderr
from hashlib import sha256
from io import StringIO
from pathlib import Path
from tempfile import TemporaryDirectory

import click
from babel.messages import Catalog
from babel.messages.frontend import CommandLineInterface
from babel.messages.pofile import write_po

from engine.messages import case_forms, fields, is_case
from tui.common.text.catalogs import FOLDER, cases_in, read_catalog

ROOT = Path(__file__).parent.parent
PACKAGES = ("engine", "net", "tui")
NOTICE = "# Translated by a language model, and not checked by native speakers."


def extract():
    """Every message in the source, untranslated."""
    # Babel warns of an f-string among a message's arguments, where it does no harm.
    with TemporaryDirectory() as folder, redirect_stderr(StringIO()):
        output = Path(folder, "ocho.pot")
        command = ["pybabel", "-q", "extract", "-F", ROOT / "babel.toml", "-o", output]
        CommandLineInterface().run([*map(str, [*command, *(ROOT / each for each in PACKAGES)])])
        source = read_catalog(output)
    for entry in entries(source):
        paths = (Path(path).resolve().relative_to(ROOT.resolve()) for path, _ in entry.locations)
        entry.locations = [(path.as_posix(), None) for path in dict.fromkeys(paths)]
    return source


def entries(catalog):
    """All but the header."""
    return [entry for entry in catalog if entry.id]


def as_tuple(strings):
    return (strings,) if isinstance(strings, str) else tuple(strings)


def faults(catalog, source):
    """Each entry that is missing, fuzzy, stale or unsafe to fill in, with the reason."""
    cases = {"nom", *cases_in(catalog)}
    for wanted in entries(source):
        entry = catalog.get(wanted.id, wanted.context)
        if entry is None or not any(as_tuple(entry.string)):
            yield wanted, "missing"
        elif entry.fuzzy or entry.id != wanted.id:
            yield entry, "fuzzy"
        elif why := _fault(entry, catalog.num_plurals, cases):
            yield entry, why
    for entry in entries(catalog):
        if not source.get(entry.id, entry.context):
            yield entry, "stale"


def _fault(entry, plurals, cases):
    strings, english = as_tuple(entry.string), [_styles(each) for each in as_tuple(entry.id)]
    if not all(strings) or len(strings) != (plurals if entry.pluralizable else 1):
        return f"needs {plurals if entry.pluralizable else 1} forms"
    # English's singular can leave out the count. A form that also serves for 0 or 21 cannot.
    needed = {name for name, _ in english[-1]}
    allowed = set().union(*english, [("count", "")] if entry.pluralizable else [])
    for form in (form for string in strings for form in case_forms(string).values()):
        try:
            used = _styles(form)
        except ValueError as error:
            return f"has a stray brace: {error}"
        if lacking := needed - {name for name, _ in used}:
            return f"lacks the field {{{min(lacking)}}}"
        for name, style in used - allowed:
            if not (is_case(style) and (name, "") in allowed):
                return f"has a field that the English lacks: {{{name}{style and ':'}{style}}}"
            if style not in cases:
                return f"asks for a case that no noun has: {style}"
    return None


def _styles(template):
    return {(name, style) for _, name, style in fields(template) if name is not None}


def _updated(tag, source):
    path = FOLDER / f"{tag}.po"
    if path.exists():
        catalog = read_catalog(path)
    else:
        catalog = Catalog(tag, header_comment=NOTICE, project="Ocho", version="1", fuzzy=False)
        catalog.last_translator = catalog.language_team = catalog.msgid_bugs_address = ""
        catalog.revision_date = catalog.creation_date
    catalog.update(source, update_creation_date=False)
    return catalog


def _write(tag, catalog):
    for entry in entries(catalog):
        entry.flags &= {"fuzzy"}  # Editors would take a case for a mistake in a Python format.
    FOLDER.mkdir(exist_ok=True)
    with (FOLDER / f"{tag}.po").open("wb") as file:
        write_po(file, catalog, width=0, ignore_obsolete=True, include_lineno=False)


def _key(entry):
    return sha256(repr((entry.context, as_tuple(entry.id)[0])).encode()).hexdigest()[:7]


def _quoted(text):
    bare = text == text.strip() and "\n" not in text and not text.startswith('"')
    return text if bare else json.dumps(text, ensure_ascii=False)


def _print(listed):
    file = None
    for entry, note in listed:
        if file != (file := entry.locations[0][0]):
            print(f"# {file}")
        context = f"[{entry.context}] " if entry.context else ""
        print(f"{_key(entry)} {context}{' ¦ '.join(map(_quoted, as_tuple(entry.id)))}")
        if any(as_tuple(entry.string)):
            print(f"    = {' ¦ '.join(map(_quoted, as_tuple(entry.string)))}")
        if note not in ("", "missing"):
            print(f"    ! {note}")


@click.group(help=__doc__)
def main():
    pass


@main.command()
@click.argument("tags", nargs=-1)
def update(tags):
    """Add the new messages to every catalog and drop the old. A new TAG starts a catalog."""
    source = extract()
    for tag in tags or [path.stem for path in FOLDER.glob("*.po")]:
        _write(tag, _updated(tag, source))


@main.command()
@click.argument("tag")
def missing(tag):
    """List what a catalog still needs, each message under a key."""
    source = extract()
    found = list(faults(_updated(tag, source), source))
    _print(found)
    sys.exit(f"{len(found)} of {len(source)} to do." if found else 0)


@main.command()
@click.argument("tag")
def show(tag):
    """List every message with its translation, to be read through."""
    _print((entry, "") for entry in entries(_updated(tag, extract())))


@main.command()
@click.argument("tag")
@click.argument("batch", type=click.File(encoding="utf-8-sig"))
def merge(tag, batch):
    """Take lines of a key and its translation, with ¦ between the forms of a plural."""
    source = extract()
    catalog = _updated(tag, source)
    by_key = {_key(entry): entry for entry in entries(catalog)}
    for line in filter(None, map(str.strip, batch)):
        key, _, text = line.partition(" ")
        if entry := by_key.get(key):
            forms = [form.strip() for form in text.split("¦")]
            forms = [json.loads(form) if form.startswith('"') else form for form in forms]
            entry.string = tuple(forms) if entry.pluralizable else "¦".join(forms)
            entry.flags.discard("fuzzy")
        elif key != "#":
            print(f"No message has this key: {line}")
    found = list(faults(catalog, source))
    _write(tag, catalog)
    _print((entry, why) for entry, why in found if why != "missing")
    print(f"{len(found)} of {len(source)} to do.")


if __name__ == "__main__":
    main()
