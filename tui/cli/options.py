"""The flags that commands share, and turning them into rules and a table's options."""

from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from typing import Any, TypeVar

import click
from msgspec.structs import replace

from engine.catalog import GAMES
from engine.errors import BadRules
from engine.match import Rules
from engine.messages import msg
from engine.options import AutoSwitch, Conflict, OneOf, Option, Switch
from net import OPTIONS, TIMINGS, Refused, TableOptions
from tui.cli.front import WrongUsage
from tui.common.text.language import render

Command = TypeVar("Command", bound=Callable[..., None])
Flags = Mapping[str, Any]
"""A flag that was not given is None."""

_RULES = {name: option for game in GAMES.values() for name, option in game.options.items()}
_GAME = click.Choice(GAMES, case_sensitive=False)

RULE_FLAGS = ("preset", *_RULES, "rounds", "target")


class _RuleFlag(click.Option):
    """A flag that --help lists under "House rules"."""


class TableCommand(click.Command):
    def format_options(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        flags = [each for each in self.get_params(ctx) if isinstance(each, click.Option)]
        for title, ruling in (("Options", False), ("House rules", True)):
            params = (each for each in flags if isinstance(each, _RuleFlag) == ruling)
            with formatter.section(title):
                formatter.write_dl([row for each in params if (row := each.get_help_record(ctx))])


class _Typed(click.types.StringParamType):
    def __init__(self, option: Option) -> None:
        self.name, self._option = option.name, option

    def convert(self, value: str, param: click.Parameter | None, ctx: click.Context | None) -> Any:
        try:
            return self._option.read(value)
        except BadRules as error:
            self.fail(render(error.message), param, ctx)


def _together(*decorators: Callable[[Any], Any]) -> Callable[[Command], Command]:
    def decorate(command: Command) -> Command:
        for decorator in reversed(decorators):
            command = decorator(command)
        return command

    return decorate


def _flag(option: Option) -> Callable[[Any], Any]:
    how: dict[str, Any] = {"default": None, "help": f"{option.meaning}."}
    if option.name in _RULES:
        titles = [str(game.title) for game in GAMES.values() if option.name in game.options]
        how |= {"cls": _RuleFlag, "help": f"{', '.join(titles)}: {how['help']}"}
    if isinstance(option, Switch):
        if option.default:
            how["help"] += " On by default."
        elif isinstance(option, AutoSwitch):
            how["help"] += f" Default: {option.show(None)}."
        return click.option(f"{option.flag}/{_off(option)}", **how)
    how["help"] += f" Default: {option.show(option.default)}."
    if isinstance(option, OneOf):
        return click.option(option.flag, type=click.Choice(option.choices, False), **how)
    metavar = "SECONDS" if option.name in TIMINGS else "N"
    return click.option(option.flag, type=_Typed(option), metavar=metavar, **how)


def _off(option: Option) -> str:
    return f"--no-{option.flag[2:]}"


_PRESETS = ", ".join(name for game in GAMES.values() for name in game.presets)

game_argument = click.argument("named_game", metavar="[GAME]", required=False, type=_GAME)

game_flags = _together(
    click.option("--game", type=_GAME, help=f"Default: {Rules().name}."),
    click.option(
        "--preset",
        cls=_RuleFlag,
        metavar="NAME",
        help=f"{_PRESETS}, last, or one that you saved. Other flags change it.",
    ),
    *map(_flag, _RULES.values()),
)

length_flags = _together(
    click.option("--rounds", type=int, metavar="N", help="Rounds in a match."),
    click.option("--target", type=int, metavar="N", help="Play to this score instead."),
)

table_flags = _together(
    game_argument,
    game_flags,
    length_flags,
    click.option("--bots", type=click.IntRange(0), metavar="N", help="How many bots to seat."),
    *map(_flag, OPTIONS.values()),
    click.option(
        "--lineup", metavar="LIST", help="The evening's games or presets in turn, as: ocho,otava."
    ),
)

seat_flags = _together(
    click.option("--name", metavar="NAME", help="Your name, which picks a profile."),
    click.option("--plain", is_flag=True, help="Line by line, for screen readers."),
)


@contextmanager
def as_usage() -> Iterator[None]:
    """Report rules or options that are refused in this block as wrong usage, with status 2."""
    try:
        yield
    except (BadRules, Refused) as error:
        raise WrongUsage(error.message) from None


def given(flags: Flags, *names: str) -> dict[str, Any]:
    return {name: flags[name] for name in names if flags.get(name) is not None}


def written(flags: Flags, name: str) -> str:
    """A flag as it was given."""
    option = {**_RULES, **OPTIONS}.get(name)
    return _off(option) if option and flags[name] is False else f"--{name.replace('_', '-')}"


def read_game(flags: Flags) -> str | None:
    named, flagged = flags.get("named_game"), flags["game"]
    if named and flagged and named != flagged:
        raise BadRules(
            msg(
                "The game {named} does not go with --game {flagged}: give one of them.",
                named=named,
                flagged=flagged,
            )
        )
    game: str | None = named or flagged
    return game


def read_rules(flags: Flags, usual: Rules | None = None) -> Rules:
    """The preset, or else the `usual` rules, as the other flags change it. Raises `BadRules`."""
    game = read_game(flags)
    if flags["preset"] is not None:
        from tui.common.config.presets import find_preset

        rules = find_preset(flags["preset"], game)
    else:
        rules = usual or (Rules(game) if game else Rules())
    chosen = given(flags, *_RULES)
    for name in chosen.keys() - rules.game.options.keys():
        owner = next(each for each in GAMES.values() if name in each.options)
        flag = written(flags, name)
        raise BadRules(
            msg(
                "{game} has no option {flag}: it is for --game {other}.",
                game=rules.game.title,
                flag=flag,
                other=owner.name,
            )
        )
    if length := given(flags, "rounds", "target"):
        if len(length) > 1:
            raise BadRules(msg("--rounds does not go with --target: give only one."))
        rules = replace(rules, **{"rounds": None, "target": None} | length)
    rules = replace(rules, options=rules.options | chosen)
    try:
        rules.check()
    except Conflict as conflict:
        raise _clash(flags, conflict.first, conflict.second) from None
    return replace(rules, options=rules.changed)


def read_table(flags: Flags, usual: TableOptions | None = None) -> TableOptions:
    rules = read_rules(flags, usual.rules if usual else None)
    options = replace(usual or TableOptions(), rules=rules, **given(flags, *OPTIONS))
    if flags.get("lineup") is not None:
        options = _with_lineup(options, flags)
    if options.sealed and rules.out_of_turn:
        raise _clash(flags, OPTIONS["sealed"], rules.out_of_turn)
    return options


def _with_lineup(options: TableOptions, flags: Flags) -> TableOptions:
    """A length that is given holds for every match."""
    from tui.common.config.lineup import with_lineup

    options = with_lineup(options, flags["lineup"])
    if length := given(flags, "rounds", "target"):
        length = {"rounds": None, "target": None} | length
        options = replace(options, lineup=tuple(replace(each, **length) for each in options.lineup))
    return options.lined_up(0)


def _clash(flags: Flags, *options: Option) -> BadRules:
    first, second = sorted(options, key=lambda option: flags.get(option.name) is None)
    if flags.get(second.name) is None and flags["preset"]:
        return BadRules(
            msg(
                "{first} does not go with {second}, which is in --preset {preset}: add {off}.",
                first=first.flag,
                second=second.flag,
                preset=flags["preset"],
                off=_off(second),
            )
        )
    return BadRules(
        msg(
            "{first} does not go with {second}: give only one of them.",
            first=first.flag,
            second=second.flag,
        )
    )
