"""Finds the text that does not fit on a screen of the app."""

import re
from functools import cache

from textual.widgets import Static

from tests.tui.scenes import lines
from tools.messages import as_tuple, entries
from tui.app.widgets.chrome import Footer
from tui.common.text.catalogs import FOLDER, read_catalog
from tui.common.text.spelling import to_latin


@cache
def _words(tag):
    """Those of the catalog. The last of a message can be followed by an ellipsis."""
    catalog = read_catalog(FOLDER / f"{tag.partition('-')[0]}.po")
    whole = "\n".join(string for entry in entries(catalog) for string in as_tuple(entry.string))
    whole = (to_latin(whole) if tag.endswith("Latn") else whole).lower()
    return {*re.findall(r"\w+", whole), *(f"{w}…" for w in re.findall(r"(?m)(\w+)(?:…|$)", whole))}


def cut_lines(lines, tag, allowed=()):
    """Those with a word that ends in an ellipsis, or is only the beginning of the catalog's."""
    whole = _words(tag) | {word.lower() + end for word in allowed for end in ("", "…")}
    for line in lines:
        for word in set(re.findall(r"\w*…|[^\W\d]{3,}+(?!…)", line.lower())) - whole:
            if "…" in word or any(each.startswith(word) for each in whole):
                yield f"{word} in: {' '.join(line.split())}"


def cut_widgets(screen):
    """Those that need more room than they have, or that stick out where nothing scrolls."""
    for widget, (region, clip) in screen._compositor.visible_widgets.items():
        if not isinstance(widget, Static | Footer) or not (words := str(widget.render()).strip()):
            continue
        size = widget.content_size
        scrolls = any(getattr(each, "show_vertical_scrollbar", 0) for each in widget.ancestors)
        shown = region.intersection(clip)
        one_line = widget.styles.text_wrap == "nowrap"
        if (
            (one_line and widget.get_content_width(size, screen.size) > size.width)
            or widget.get_content_height(size, screen.size, size.width) > size.height
            or shown.width < region.width
            or (shown.height < region.height and not scrolls)
        ):
            yield " ".join(words.split())


def misfits(app, allowed=()):
    """A dialog covers parts of the words beneath it, so only its own box is read."""
    box = app.screen.children[0].region if app.screen.is_modal else app.screen.region
    shown = [line[box.x : box.right] for line in lines(app)[box.y : box.bottom]]
    return sorted({*cut_widgets(app.screen), *cut_lines(shown, app.language, allowed)})
