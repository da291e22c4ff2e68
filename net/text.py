"""Names, chat lines and table codes: text that people type and other people's terminals show.

`clean` removes whatever could steer a terminal or reorder a line, and keeps what real scripts
need. The `check_` functions are for text that can be sent back to its author with a reason;
`fit_name` is for names that cannot, such as a login name or one heard on the network.
"""

import getpass
import re
import unicodedata
from collections.abc import Iterable, Iterator
from functools import lru_cache
from itertools import count

from engine.messages import msg
from net.errors import Code, Refused

NAME_CELLS = 20
NAME_POINTS = 64
CHAT_POINTS = 300
CODE_DIGITS = 6

# Normalising a pile of accents takes quadratic time, so a peer must not choose the length.
_MOST_READ = 4096
_BREAKS = re.compile(r"\r\n|[\t\n\r]")
_UNSAFE = re.compile(r"[\x00-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069\ud800-\udfff]")
_OTHER_SPACES = re.compile(r"[\u00a0\u1680\u2000-\u200a\u202f\u205f\u3000]")
# These draw nothing although Unicode does not class them as formatting: Hangul fillers,
# the empty Braille cell, variation selectors and the like.
_BLANK = re.compile(
    r"[\u034f\u115f\u1160\u17b4\u17b5\u180b-\u180f\u2800\u3164\ufe00-\ufe0f\uffa0"
    r"\U000e0000-\U000e0fff]"
)


def clean(text: str) -> str:
    """Make one line that is safe to print, from the first 4,096 code points of `text`."""
    safe = _UNSAFE.sub("", _BREAKS.sub(" ", text[:_MOST_READ]))
    return unicodedata.normalize("NFC", safe).strip()


def plain(text: str) -> str:
    """Reduce text to what it looks like: nothing invisible, single spaces and ASCII digits."""
    seen = clean(text)
    if not seen.isascii():
        seen = "".join(
            str(unicodedata.decimal(char)) if char.isdecimal() else char
            for char in _BLANK.sub("", seen)
            if unicodedata.category(char) != "Cf"
        )
    return " ".join(unicodedata.normalize("NFKC", seen).split())


def check_name(text: str) -> str:
    """Return the cleaned name, or refuse it with the reason."""
    name = _spaced(text)
    if not _shows(name):
        raise Refused(
            Code.NAME,
            msg("A name needs 1 to {most} visible characters. Type one.", most=NAME_CELLS),
        )
    if not _fits(name):
        raise Refused(
            Code.NAME,
            msg(
                "That name is too long: there is room for {most} letters, or fewer wide ones."
                " Try a shorter one.",
                most=NAME_CELLS,
            ),
        )
    return name


def check_chat(text: str) -> str:
    """Return the cleaned chat line, or refuse it with the reason."""
    line = clean(text)
    if not _shows(line):
        raise Refused(
            Code.CHAT,
            msg("A message needs 1 to {most} visible characters. Type one.", most=CHAT_POINTS),
        )
    if len(line) > CHAT_POINTS:
        raise Refused(
            Code.CHAT,
            msg("That message is over {most} characters long. Send it in parts.", most=CHAT_POINTS),
        )
    return line


@lru_cache(maxsize=256)  # The same few names are checked again with every scene.
def fit_name(text: str, suffix: str = "") -> str:
    """Make a valid name out of anything, cut short so that it can end in `suffix`."""
    name = _spaced(text)[:NAME_POINTS].rstrip()
    while name and not _fits(name + suffix):
        name = name[:-1].rstrip("\u200d").rstrip()
    return (name if _shows(name) else "player") + suffix


def tell_apart(name: str, taken: Iterable[str]) -> str:
    """Return `name`, numbered if it looks like one that is taken: "ana 2", and then "ana 3"."""
    looks = {_look(other) for other in taken}
    stem, _, number = name.rpartition(" ")
    if number.isdecimal() and {_look(name), _look(stem)} <= looks:
        name = stem
    return next(choice for choice in numbered(name) if _look(choice) not in looks)


def tell_all_apart(names: Iterable[str]) -> Iterator[str]:
    """Tell each name apart from those before it, in linear time however many are equal."""
    looks: set[str] = set()
    choices: dict[str, Iterator[str]] = {}
    for name in names:
        untried = choices.setdefault(name, numbered(name))
        free = next(choice for choice in untried if _look(choice) not in looks)
        looks.add(_look(free))
        yield free


def login_name() -> str:
    """The name to play under until the person picks one."""
    try:
        return fit_name(getpass.getuser())
    except (OSError, KeyError, ImportError):  # No account; which error depends on the platform.
        return fit_name("")


def check_code(text: str) -> str:
    """Return a table's code in ASCII digits, however it was spaced and in whichever script."""
    code = "".join(char for char in plain(text) if unicodedata.category(char) not in ("Zs", "Pd"))
    if len(code) != CODE_DIGITS or not code.isdecimal():
        raise Refused(Code.CODE, msg("A table's code is six digits, such as 123456."))
    return code


def new_code() -> str:
    """A code for a private table."""
    import secrets  # Not at start-up.

    return str(secrets.randbelow(10**CODE_DIGITS)).zfill(CODE_DIGITS)


def numbered(name: str) -> Iterator[str]:
    """The name, and then the name with each number from 2."""
    yield name
    for number in count(2):
        yield fit_name(name, f" {number}")


def _spaced(name: str) -> str:
    """Editors and keyboards put in other spaces than the plain one, and nobody can tell."""
    return _OTHER_SPACES.sub(" ", clean(name))


def _look(name: str) -> str:
    return plain(name).casefold()


def _shows(text: str) -> bool:
    """Whether there is more to see than spaces and accents with no letter under them."""
    return any(unicodedata.category(char)[0] not in "MZ" for char in plain(text))


def _fits(name: str) -> bool:
    if name.isascii():
        return len(name) <= NAME_CELLS
    from rich.cells import cell_len

    return len(name) <= NAME_POINTS and cell_len(name) <= NAME_CELLS
