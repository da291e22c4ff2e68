"""An evening's line-up as people type it: games and presets, with commas between them."""

from collections.abc import Sequence

from msgspec.structs import replace

from engine.catalog import GAMES
from engine.errors import BadRules
from engine.match import Rules
from engine.messages import msg
from net import TableOptions, limits, plain
from tui.common.config.presets import find_preset


def write_lineup(lineup: Sequence[Rules]) -> str:
    return ", ".join(map(_name, lineup))


def _name(rules: Rules) -> str:
    return f"{rules.name} {rules.preset.name}" if rules.changed and rules.preset else rules.name


def with_lineup(options: TableOptions, typed: str, stored: bool = True) -> TableOptions:
    """The evening is made long enough for the whole list. Raises `BadRules` or `OchoError`.

    A name that the table's rules already go by means those rules. Unless `stored`, the presets that
    were saved on this machine are left out.
    """
    known = {_name(rules): rules for rules in (*options.lineup, options.rules)}
    names = [name for each in plain(typed).lower().split(",") if (name := each.strip())]
    if len(names) > limits.MATCHES:
        raise BadRules(msg("An evening has at most {most} matches.", most=limits.MATCHES))
    lineup = tuple(known.get(name) or _rules(name, stored) for name in names)
    return replace(options, lineup=lineup, matches=max(options.matches or 0, len(lineup)) or None)


def _rules(name: str, stored: bool) -> Rules:
    game, _, preset = name.partition(" ")
    if game in GAMES and not preset:
        return Rules(game)
    if game in GAMES:
        return find_preset(preset, game) if stored else Rules.of_preset(game, preset)
    if stored:
        return find_preset(name)
    having = (each.name for each in GAMES.values() if name in each.presets)
    return Rules.of_preset(next(having, Rules().name), name)
