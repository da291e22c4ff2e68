"""`--resume`: which kept table is meant, and what the other flags make of it."""

from msgspec.structs import replace

from engine.messages import commas, msg
from net import (
    OPTIONS,
    TIMINGS,
    ListenOptions,
    OchoError,
    TableOptions,
    TableState,
    check_name,
    check_table,
    kept_tables,
)
from tui.cli.front import WrongUsage, warn
from tui.cli.options import RULE_FLAGS, Flags, as_usage, given, read_game, read_table, written

_FIXED = (*RULE_FLAGS, "lineup", *(name for name in OPTIONS if name not in TIMINGS))


def kept_table(flags: Flags, alone: bool) -> TableState:
    """The latest kept table of that name and game.

    Flags can change its timings, but not its match.
    """
    with as_usage():
        name = flags["name"] and check_name(flags["name"]).casefold()
        game = read_game(flags)
    for state in kept_tables(warn):
        games = (None, *(each.rules.name for each in _settings(state)))
        if (
            (state.listening is None) == alone
            and name in (None, state.host.casefold())
            and game in games
        ):
            with as_usage():
                _check_fixed(flags, state)
                timings = given(flags, *TIMINGS)
                now, at_first = (replace(each, **timings) for each in _settings(state))
            return replace(state, options=now, opened_with=at_first)
    command = "ocho play" if alone else "ocho host"
    raise OchoError(
        msg(
            "No such table is kept here to resume, or it is running: open one with {command}.",
            command=command,
        )
        if name or game
        else msg(
            "No table is kept here to resume, or it is running: open one with {command}.",
            command=command,
        )
    )


def _settings(state: TableState) -> tuple[TableOptions, TableOptions]:
    return state.options, state.opened_with or state.options


def _check_fixed(flags: Flags, state: TableState) -> None:
    """The command that opened a table may be repeated. Only a flag that differs is refused."""
    names = list(given(flags, *_FIXED))
    if flags["players"] == len(state.seats):
        flags = {**flags, "players": None}
    blank = {**flags, **dict.fromkeys((*_FIXED, *TIMINGS))}

    def changes(these: list[str]) -> bool:
        only = blank | given(flags, *these)
        return all(_differs(only, each) for each in _settings(state))

    refused = []
    if changes(names):
        refused = [name for name in names if changes([name])] or names
    if flags["bots"] not in (None, state.bots):
        refused.append("bots")
    if refused:
        which = commas(written(flags, name) for name in refused)
        raise WrongUsage(
            msg(
                "--resume does not go with {flags}: a kept table has its own game and options."
                " Change them in its lobby, or open a new table.",
                flags=which,
            )
        )


def _differs(flags: Flags, kept: TableOptions) -> bool:
    if read_game(flags) not in (None, kept.rules.name):
        return True
    asked = read_table(flags, kept)
    return replace(asked, rules=asked.rules.in_full()) != replace(kept, rules=kept.rules.in_full())


def with_listen_flags(state: TableState, asked: ListenOptions, flags: Flags) -> TableState:
    """The kept table, listening as it did before except where a flag says otherwise."""
    kept = state.listening
    assert kept
    listening = replace(
        kept,
        bind=asked.bind if flags["bind"] else kept.bind or asked.bind,
        code=asked.code if flags["code"] else kept.code or asked.code,
        web=kept.web or asked.web,
        club=asked.club or kept.club,
        web_port=asked.web_port
        if flags["web_port"] is not None
        else kept.web_port or asked.web_port,
        web_url=asked.web_url if flags["web_url"] is not None else kept.web_url,
        ssh=kept.ssh or asked.ssh,
        **given(flags, "port", "ssh_port"),
    )
    with as_usage():
        check_table(state.options, 0, listening)
    return replace(state, listening=listening)
