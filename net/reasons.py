"""Why something was refused or found wrong, in a form that can be sent and stored.

A `CodedReason` is a code and plain arguments. Whoever reads it looks the code up in `_TEMPLATES`,
so each reader has it in their own language, and a peer cannot choose the words.

Codes and the names of their arguments are stored. Add to them, and never change what one means.
"""

from string import Formatter
from typing import Annotated, TypeAlias

from msgspec import Meta, Struct
from msgspec.structs import force_setattr

from engine.messages import Message, Text, all_of, msg, nmsg
from net.errors import Code, Refused
from net.text import CHAT_POINTS, NAME_CELLS, clean

_LONGEST_STRING = 200

Value: TypeAlias = str | int | float | Annotated[tuple[str, ...], Meta(max_length=32)]
"""A name, an address, a number, or several names."""


class CodedReason(Struct, frozen=True, array_like=True):
    code: Annotated[str, Meta(max_length=64)]
    arguments: Annotated[tuple[tuple[str, Value], ...], Meta(max_length=8)] = ()

    def __post_init__(self) -> None:
        cleaned = tuple((name, _clean(value)) for name, value in self.arguments)
        force_setattr(self, "arguments", cleaned)

    @property
    def message(self) -> Text:
        """A code that is unknown, or arguments that do not fit it, give a general sentence."""
        known = _TEMPLATES.get(self.code)
        given = {name: all_of(v) if isinstance(v, tuple) else v for name, v in self.arguments}
        if known:
            arguments = {**given, **known.arguments}
            if known.plural:
                arguments["count"] = given.get("count", "")
            if _fits(known, arguments):
                return Message(known.template, arguments, known.context, known.plural)
        return msg("This version of Ocho cannot show the reason ({code}).", code=clean(self.code))

    def __str__(self) -> str:
        return str(self.message)


def because(code: str, /, **arguments: Value) -> CodedReason:
    """A reason of this program's own making, which must therefore be in the table."""
    assert code in _TEMPLATES, code
    return CodedReason(code, tuple(arguments.items()))


class Rejected(Refused):
    """A refusal that is to be sent to a peer."""

    def __init__(self, code: Code, reason: str, /, **arguments: Value) -> None:
        self.reason = because(reason, **arguments)
        super().__init__(code, self.reason.message)


def reason_for(refused: Refused) -> CodedReason:
    """Checks that a guest also makes for itself send only their `Code`, such as "chat"."""
    return refused.reason if isinstance(refused, Rejected) else CodedReason(refused.code.value)


def _clean(value: Value) -> Value:
    if isinstance(value, tuple):
        return tuple(clean(each)[:_LONGEST_STRING] for each in value)
    return clean(value)[:_LONGEST_STRING] if isinstance(value, str) else value


def _fits(known: Message, arguments: dict[str, Text | int | float]) -> bool:
    fields = Formatter().parse(known.template + (known.plural or ""))
    counted = known.plural is None or isinstance(arguments["count"], int)
    return counted and all(name in arguments for _, name, _, _ in fields if name)


# A plural's count here is a placeholder: the reason's own `count` takes its place.
_TEMPLATES: dict[str, Message] = {
    # What a guest sent cannot be used
    "name": msg("A name needs 1 to {most} visible characters. Type one.", most=NAME_CELLS),
    "chat": msg("A message needs 1 to {most} visible characters. Type one.", most=CHAT_POINTS),
    "options": msg("No match can be played with those options: change them."),
    "protocol": msg("The host could not read a message from your program."),
    # Joining
    "bad-signature": msg("Your signature does not hold: something is relaying you."),
    "code-needed": msg("This table is private: add its six-digit code with --code."),
    "code-wrong": msg("That code is wrong: ask the host for the six digits."),
    "code-guesses": msg("Too many wrong codes: wait {seconds} s and try again."),
    "connections-full": msg("The table is full of connections: try again soon."),
    "no-host-yet": msg("The table has not found its new host yet: try again."),
    "newer-host": msg("This table has a newer host: ask them for the address."),
    "other-ending": msg(
        "You have already finished the match that this table is playing, and its host did not"
        " accept that ending. Join when it has a new match."
    ),
    "no-such-match": msg("This table does not have that match."),
    "barred": msg("You were removed from this table: ask whoever runs it to let you in."),
    "table-closed": msg("The host has closed the table."),
    "table-full": msg("The table is full: ask the host for a seat, or watch with --watch."),
    "watchers-full": nmsg(
        "The table is full: it has {count} watcher. Try again later.",
        "The table is full: it has {count} watchers. Try again later.",
        0,
    ),
    "namesake": msg(
        "You are watching: {name}'s seat belongs to another profile. Join from the machine that"
        " you played on, or import its profile here."
    ),
    "namesake-or-ask": msg(
        "You are watching: {name}'s seat belongs to another profile. Join from the machine that"
        " you played on, or import its profile here. Whoever runs the table can also give you"
        " the seat."
    ),
    # Playing
    "no-match": msg("No match is under way."),
    "watching": msg("You are watching, and have no seat."),
    "move-crossed-pause": msg("The table was paused before your move reached it."),
    "entry-refused": msg("The table refused what your program sent at step {step}."),
    "slow-down": msg("Slow down: at most {most} messages a second."),
    # Running the table
    "not-owner": msg("Only the person who runs the table can do that."),
    "under-way": msg("That cannot be done while a match is under way."),
    "start": msg("The match cannot start with these seats: change them, or the options."),
    "web-and-sealed": msg(
        "An SSH or browser seat runs on the host's machine, which can see its hand, so a table"
        " cannot both offer one and be sealed: choose one."
    ),
    "too-few-seats": msg(
        "{seated} are seated, and that leaves {seats} seats: remove a player first."
    ),
    "seats-taken": msg("All {seats} seats are taken: remove a player."),
    "seat-empty": msg("Nobody sits there."),
    "not-a-bot": msg("{name} is not a bot."),
    "no-partners": msg("Nobody has a partner under these rules."),
    "partner-needs-seats": msg("Fill the seats first, then choose two players."),
    "remove-self": msg("You cannot remove yourself: leave the table instead."),
    "give-needs-watcher": msg("A seat can only be given to a watcher, in a match."),
    "give-needs-absence": msg("Only the seat of a person who is away can be given."),
    "nobody-lost": msg("The deal is not waiting for anyone who is away."),
    "give-visitor": msg("This match is sealed, so a visitor can play only from the next one."),
    "idle-soon": msg("Are you still there? If not, the next player will soon run the table."),
    "idle-replaced": msg("{name} runs the table now, since you did nothing for a while."),
    "idle-inherited": msg("You run the table now, since {name} did nothing for a while."),
    "away-replaced": msg("{name} runs the table now, since you were away."),
    "away-reset": msg("You were away for a while, so the table went back to its usual options."),
    # No longer at the table
    "replaced": msg("You joined this table from somewhere else."),
    "removed": msg("You were removed from the table."),
    "place-needed": msg("The table is full, and your place was needed."),
    "host-kept": msg("The host has left, and kept the match. Join when it is resumed."),
    "host-left": msg("The host has left, and the table is closed."),
    "moved": msg("{name} hosts this table now, at {address}."),
    "moved-to-guest": msg("A guest hosts this table now, at {address}."),
}
