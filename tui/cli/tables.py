"""`ocho play`, `ocho host` and `ocho join`."""

from collections.abc import Awaitable
from functools import partial
from typing import TYPE_CHECKING, Any

import click
from msgspec.structs import replace

from engine.messages import msg, nmsg
from net import USUAL_BOTS, Code, Refused, check_code, check_name, fit_name, new_code
from net.limits import WEB_PORT
from tui.cli.front import has_screen, open_app, own_name, run, servers, take_seat
from tui.cli.options import (
    Flags,
    TableCommand,
    as_usage,
    read_table,
    seat_flags,
    table_flags,
    written,
)
from tui.common.process.startup import finish_starting
from tui.common.process.terminal import is_terminal

if TYPE_CHECKING:
    from net import Host, Session

_PORT = click.IntRange(0, 65535)


async def _sit(opening: Awaitable["Session"], name: str, plain: bool) -> None:
    await take_seat(await opening, name, plain)


async def _host_headless(opening: Awaitable["Host"]) -> None:
    from tui.lines.headless import keep_table

    finish_starting()
    await keep_table(opening)


@click.command(cls=TableCommand)
@click.option("--resume", is_flag=True, help="Carry on with the last match kept against bots.")
@table_flags
@seat_flags
def play(**flags: Any) -> None:
    """Play GAME against bots, three by default, with no network."""
    from net import check_table
    from tui.common.opening.hosting import host_table, resume_table

    if flags["resume"]:
        from tui.cli.resuming import kept_table

        state = kept_table(flags, alone=True)
        return run(_sit(resume_table(state), state.host, flags["plain"]))
    players, bots = flags["players"], flags["bots"]
    if bots is None:
        bots = USUAL_BOTS if players is None else players - 1
    with as_usage():
        if players not in (None, bots + 1):
            raise Refused(
                Code.OPTIONS,
                nmsg(
                    "--players {players} is you and {count} bot, not {bots}.",
                    "--players {players} is you and {count} bots, not {bots}.",
                    players - 1,
                    players=players,
                    bots=bots,
                ),
            )
        options = read_table({**flags, "players": bots + 1})
        check_table(options, bots, None)
        name = own_name(flags["name"])
    return run(_sit(host_table(name, options, bots, None), name, flags["plain"]))


@click.command(cls=TableCommand)
@click.option("--bind", metavar="ADDRESS", help="Listen on this address only. Default: all.")
@click.option(
    "--port", type=_PORT, metavar="N", help="Default: 8808, or the next free one. 0 picks any."
)
@click.option("--private", is_flag=True, help="Ask guests for a six-digit code.")
@click.option("--code", metavar="CODE", help="Be private, with this code.")
@click.option("--club", metavar="NAME", help="Play for this club, founding it if it is new.")
@click.option("--headless", is_flag=True, help="Host without a seat or a screen.")
@click.option("--resume", is_flag=True, help="Carry on with the last table hosted here.")
@click.option("--web", is_flag=True, help="Let people join from a browser too.")
@click.option("--web-port", type=_PORT, metavar="N", help="The port for browsers.")
@click.option("--web-url", metavar="URL", help="The address at which a proxy serves the page.")
@click.option("--ssh", is_flag=True, help="Let people join with an SSH client too.")
@click.option("--ssh-port", type=_PORT, metavar="N", help="The port for SSH. Default: 2222.")
@table_flags
@seat_flags
def host(**flags: Any) -> None:
    """Host a table of GAME, and take a seat at it."""
    from net import ListenOptions, check_table
    from tui.common.opening import hosting
    from tui.common.opening.clubs import club_id
    from tui.common.opening.web_url import check_web_url

    with as_usage():
        bind = (flags["bind"] or "").strip().strip("[]")
        code = None if flags["code"] is None else check_code(flags["code"])
        web_url = check_web_url(flags["web_url"]) if flags["web_url"] else None
        # A proxy is set up for one port, so the next free one would not do.
        web_port = WEB_PORT if web_url and flags["web_port"] is None else flags["web_port"]
        listening = ListenOptions(
            bind=bind or hosting.usual_bind(),
            port=flags["port"],
            code=code or (new_code() if flags["private"] else None),
            web=flags["web"] or web_port is not None,
            web_port=web_port,
            web_url=web_url,
            ssh=flags["ssh"] or flags["ssh_port"] is not None,
            ssh_port=flags["ssh_port"],
        )
        club = None if flags["club"] is None else check_name(flags["club"])

    def for_club(listening: ListenOptions) -> ListenOptions:
        """Last of all, so that wrong usage founds no club."""
        return replace(listening, club=club_id(club)) if club else listening

    if flags["resume"]:
        from tui.cli.resuming import kept_table, with_listen_flags

        state = with_listen_flags(kept_table(flags, alone=False), for_club(listening), flags)
        if flags["headless"] or state.headless:
            return run(_host_headless(hosting.resume_headless(state, servers)))
        return run(_sit(hosting.resume_table(state, servers), state.host, flags["plain"]))
    with as_usage():
        name = own_name(flags["name"])
        options, bots = read_table(flags), flags["bots"] or 0
        check_table(options, bots, listening)
    listening = for_club(listening)
    if flags["headless"]:
        # A profile of its own, so that whoever runs it can still sit down under their usual name.
        name = name if flags["name"] else fit_name(name, " (host)")
        return run(_host_headless(hosting.host_headless(name, options, bots, listening, servers)))
    return run(
        _sit(hosting.host_table(name, options, bots, listening, servers), name, flags["plain"])
    )


@click.command()
@click.argument("address", nargs=-1)
@click.option("--code", metavar="CODE", help="The six digits of a private table.")
@click.option("--watch", is_flag=True, help="Watch, without a seat.")
@click.option("--json", "as_json", is_flag=True, help="A seat for a program: JSON lines.")
@click.option("--wait", is_flag=True, help="Keep trying for ten minutes if the table is not up.")
@click.option(
    "--carry-on", is_flag=True, help="If the host is lost, carry on, and host if need be."
)
@click.option("--join-club", is_flag=True, help="Join the table's club without being asked.")
@seat_flags
def join(address: tuple[str, ...], **flags: Any) -> None:
    """Join the table at ADDRESS. With no address, list the tables on the network."""
    on_screen = has_screen() and not (flags["plain"] or flags["as_json"])
    with as_usage():
        if flags["as_json"] and flags["plain"]:
            raise Refused(Code.OPTIONS, msg("Give --json or --plain, not both."))
        if flags["carry_on"] and not flags["as_json"]:
            raise Refused(
                Code.OPTIONS, msg("--carry-on needs --json: a person is asked at the time.")
            )
        if flags["watch"] and flags["carry_on"]:
            raise Refused(
                Code.OPTIONS, msg("A watcher has no vote: give --watch or --carry-on, not both.")
            )
        for flag in ("wait", "carry_on", "join_club"):
            if flags[flag] and not address:
                raise Refused(
                    Code.OPTIONS,
                    msg("{flag} needs the address of a table.", flag=written(flags, flag)),
                )
        name = own_name(flags["name"])
    if address:
        run(_join(" ".join(address), name, flags, on_screen))
    elif on_screen:
        from tui.app.start import Joining

        run(
            open_app(
                Joining(code=flags["code"], watch=flags["watch"], named=flags["name"] is not None),
                name,
            )
        )
    else:
        from tui.lines.nearby import list_tables

        run(list_tables(flags["as_json"]))


async def _join(typed: str, name: str, flags: Flags, on_screen: bool) -> None:
    from net import Role, code_in, join_table, parse_address
    from tui.common.opening.hosting import own_role
    from tui.common.opening.joining import wants_code, with_code

    address, watch = parse_address(typed), flags["watch"]
    code = code_in(typed) if flags["code"] is None else flags["code"]
    role = Role.CARRY_ON if flags["carry_on"] else Role.FOLLOWER if flags["as_json"] else own_role()
    named, wait = flags["name"] is not None, flags["wait"]
    sit = partial(join_table, name, address, watch=watch, role=role, wait=wait, named=named)
    try:
        session: Session | None = await sit(code)
    except Refused as refused:
        if flags["as_json"] or not (wants_code(refused) and is_terminal(0)):
            raise
        if on_screen and not flags["join_club"]:
            from tui.app.start import Joining

            return await open_app(Joining(address, code, watch, refused.message, named), name)
        from tui.lines.plain import ask_code

        session = await with_code(sit, ask_code, code, refused.message)
        if session is None:
            raise
    assert session
    if flags["join_club"]:
        session.club.answer(join=True)
    if flags["as_json"]:
        from tui.lines.json_seat import JsonSeat

        finish_starting()
        return await JsonSeat(session).play()
    return await take_seat(session, name, flags["plain"])


COMMANDS = (play, host, join)
