"""Reading Ocho's own keys of a position."""

from collections.abc import Mapping
from typing import Any, NamedTuple

from engine.errors import BadPosition
from engine.fields import read_field, read_seat
from engine.ocho.cards import COLOUR, COLOUR_SPELLINGS, PENALTY
from engine.round import Round

Position = Mapping[str, Any]


class PositionKeys(NamedTuple):
    colour: str
    direction: int
    penalty: int
    sender: int | None
    before: str | None
    out: tuple[int, ...]


def read_keys(position: Position, round_: Round) -> PositionKeys:
    """`round_` already has the keys that every game shares."""
    colour = _colour(position, "colour", COLOUR[round_.pile[-1]])
    direction = read_field(position, "direction", int, 1)
    if direction not in (1, -1):
        raise BadPosition("direction", "it is 1 (clockwise) or -1")
    out = _out(position, round_)
    penalty, sender = read_field(position, "penalty", int, 0, least=0), None
    if penalty:
        sender = read_seat(position, "sender", round_.seats)
        if sender in out:
            raise BadPosition("sender", "a penalty lapses when its sender goes out")
        if round_.drew and not round_.over:
            raise BadPosition("drew", "a seat that faces a penalty has not drawn")
    elif position.get("sender") is not None:
        raise BadPosition("sender", "there is a sender only while there is a penalty")
    return PositionKeys(colour, direction, penalty, sender, _before(position, round_, penalty), out)


def _colour(position: Position, key: str, default: str | None = None) -> str:
    colour = read_field(position, key, str, default).strip().lower()
    if colour not in COLOUR_SPELLINGS:
        raise BadPosition(key, f"{colour[:20]!r} is not r, y, g or b")
    return COLOUR_SPELLINGS[colour]


def _before(position: Position, round_: Round, penalty: int) -> str | None:
    if position.get("before") is None:
        return None
    if not round_.options["challenge"]:
        raise BadPosition("before", "it needs the option challenge")
    if round_.pile[-1] != "wild+4" or penalty != PENALTY["wild+4"]:
        raise BadPosition("before", "it needs a Wild Draw 4 on top, and a penalty of 4")
    return _colour(position, "before")


def _out(position: Position, round_: Round) -> tuple[int, ...]:
    out = read_field(position, "out", list[int], [])
    if out and not round_.options["play_on"]:
        raise BadPosition("out", "it needs the option play_on")
    empty = {seat for seat, hand in enumerate(round_.hands) if not hand}
    if len(empty.intersection(out)) < len(out):
        raise BadPosition("out", "it lists seats whose hands are empty, each once")
    if round_.seats - len(out) < (1 if round_.over else 2):
        raise BadPosition("out", "the round is over when one seat is left")
    if round_.turn in out and not round_.over:
        raise BadPosition("turn", "that seat is out")
    return tuple(out)
