"""Ocho: match the colour or the symbol, and be first to empty your hand."""

from typing import Any

from engine.coach import GameCoach
from engine.exercise import Exercise
from engine.game import Game
from engine.messages import msg
from engine.ocho.awards import AWARDS
from engine.ocho.bots import BOTS
from engine.ocho.cards import CARDS, COLOUR_NAMES, COLOUR_SPELLINGS, effect, name_card
from engine.ocho.options import OPTIONS, PRESETS, SEATS, pace, scoring, seat_limit, side
from engine.ocho.rules import OchoRound


def _coach() -> GameCoach[Any]:
    from engine.ocho.coach import OchoCoach

    return OchoCoach()


def _puzzle(level: int, seed: str) -> Exercise:
    from engine.ocho.puzzles import puzzle

    return puzzle(level, seed)


OCHO = Game(
    name="ocho",
    title=msg("Ocho"),
    blurb=msg("Match colours and numbers, stack penalties, send them back"),
    package=__name__,
    seats=SEATS,
    rounds=1,
    cards=CARDS,
    new_round=OchoRound,
    name_card=name_card,
    bots=BOTS,
    coach=_coach,
    puzzle=_puzzle,
    options=OPTIONS,
    always_stated=("teams", "stacking", "free_draw", "specials"),
    presets={preset.name: preset for preset in PRESETS},
    out_of_turn="jump_in",
    effect=effect,
    scoring=scoring,
    pace=pace,
    awards=AWARDS,
    side=side,
    seat_limit=seat_limit,
    colours=COLOUR_SPELLINGS,
    colour_names=COLOUR_NAMES,
    position_keys=("colour", "direction", "penalty", "sender", "before", "out"),
)
