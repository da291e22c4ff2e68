"""The table after a move, as the numbers that the expert's network reads.

After any change, train again. The divisors only bring each number near to 1.
"""

from collections import Counter

from engine.moves import DRAW
from engine.network import Features
from engine.ocho.bots.house_rules import USUAL_SHARE, is_bluff
from engine.ocho.bots.knowledge import OchoKnowledge, TableAfter
from engine.ocho.bots.tells import ANSWER, WILD
from engine.ocho.cards import BACKFIRING, COLOUR, COLOURS, NUMBERS, SYMBOL, WILDS, value

_ONE_OF_A_KIND = BACKFIRING.union(WILDS)
"""The cards whose symbol no other colour has."""


def features(known: OchoKnowledge, after: TableAfter) -> Features:
    return {**_of_hand(known, after), **_of_table(known, after)}


def _of_hand(known: OchoKnowledge, after: TableAfter) -> Features:
    options, hand, colour = known.view.options, after.hand, after.colour
    size = after.sizes[known.seat]
    colours, symbols = Counter(map(COLOUR.get, hand)), Counter(map(SYMBOL.__getitem__, hand))
    wilds, own = colours[None], colours[colour]
    held = [each for each in COLOURS if colours[each]]
    missing = [each for each in COLOURS if not colours[each]]
    shortest, middle, longest = sorted(colours[each] for each in COLOURS if each != colour)
    faces = Counter(SYMBOL[card] for card in set(hand) - _ONE_OF_A_KIND)
    numbers = [symbols[symbol] for symbol in faces if symbol in NUMBERS]
    reach = sum(known.unseen[each + symbol] for each in missing for symbol in faces)
    common = sum((known.share[each] - USUAL_SHARE) * colours[each] for each in held)
    # Those who cannot follow the colour may still follow the symbol, and so change it.
    away = {c: known.unseen[c + SYMBOL[after.top]] for c in COLOURS if c != colour}
    drawing = after.move == DRAW and not known.view.penalty
    finish = options["number_finish"]
    return {
        "size": (1 / size, min(size, 20) / 8, size == 1, size == 2, size == 3,
                 min(size - len(hand), 12) / 4, drawing),
        "wilds": (*(symbols[wild] for wild in WILDS), wilds > 0,
                  size - wilds == 0, size - wilds == 1, size - wilds == 2),
        "actions": (symbols["+2"] / 2, any(symbols[each] for each in ("+2", "wild+4", "shield")),
                    symbols["skip"] / 2, symbols["rev"] / 2, symbols["deadred"], symbols["booblue"],
                    hand.count(colour + "skip") + hand.count(colour + "rev"),
                    hand.count(colour + "+2")),
        "following": (own > 0, own > 1, own / size, SYMBOL[after.top] in faces),
        "variety": (len(held) / 2, longest / size, middle / size, shortest / size, colours["r"] > 0,
                    2 * sum(known.share[each] for each in held), 5 * reach / known.total,
                    sum(count > 1 for count in faces.values()) / 2, len(faces) / size,
                    10 * common / size),
        "points": (sum(map(value, hand)) / 100 if options["card_points"] else 0,),
        "finish": (finish * (not numbers), finish * (size - sum(numbers)) / size),
        "multiples": (options["multiples"] * (len(hand) - sum(numbers) + len(numbers)) / size,),
        "swaps": (options["seven_zero"] * symbols["7"], options["seven_zero"] * symbols["0"]),
        "scarcity": (10 * (known.share[colour] - USUAL_SHARE),
                     15 * sum(away.values()) / known.total,
                     15 * sum(away.get(each, 0) for each in missing) / known.total),
    }  # fmt: skip


def _of_table(known: OchoKnowledge, after: TableAfter) -> Features:
    view, options, sizes, colour = known.view, known.view.options, after.sizes, after.colour
    wait = after.order.index(known.seat)
    order: list[float] = [wait == 0, wait / 3]
    lacking: list[float] = []
    # The seat to move, the one after it, and the one that will move before this seat.
    for seat in (after.order[0], after.order[1], after.order[wait - 1]):
        other = seat != known.seat
        order += [other * each for each in _of_size(known, seat, sizes[seat])]
        lacking += [other * each for each in _of_tells(known, after, seat)]

    nearness = {after.origin[seat]: 1 / sizes[seat] for seat in known.opponents}
    tells = known.reading.tells
    starved = sum(near * known.lacks(seat, colour, True) for seat, near in nearness.items())
    favoured = sum(near for seat, near in nearness.items() if tells[seat].named == colour)
    spent = sum(known.reading.spent[seat] for seat in known.opponents) / len(known.opponents)
    return {
        "penalty": (after.penalty > 0, min(after.penalty, 12) / 4),
        "xray": (after.move.cards == ("xray",),),
        "order": (*order, max(nearness.values()), sum(nearness.values())),
        "lacking": (*lacking, starved, favoured),
        "partner": _of_partner(known, after),
        "table": (min(spent, 2), 5 * known.share[WILD], len(sizes) == 2, (len(sizes) - 4) / 2,
                  not options["stacking"], options["draw_until"], options["seven_zero"],
                  options["free_draw"], not options["specials"], min(view.stock, 60) / 60,
                  options["card_points"], options["challenge"], options["jump_in"]),
        "bluff": (is_bluff(view, after.move),),
        "twin": (options["jump_in"] and _may_jump_next(after),),
    }  # fmt: skip


def _may_jump_next(after: TableAfter) -> bool:
    return after.top in after.hand and after.top not in WILDS and not after.penalty


def _of_size(known: OchoKnowledge, seat: int, size: float) -> tuple[float, ...]:
    partner, rivalry = seat == known.view.partner, known.rivalry.get(seat, 0)
    return 1 / size, min(size, 20) / 8, size == 1, size == 2, partner, rivalry


def _of_tells(known: OchoKnowledge, after: TableAfter, seat: int) -> tuple[float, ...]:
    holder, colour = after.origin[seat], after.colour
    tells, likely = known.reading.tells[holder], known.lacks(holder, colour, True)
    return (
        known.lacks(holder, colour), likely, likely / after.sizes[seat],
        tells.named == colour, tells.left == colour, tells.took == colour,
        known.lacks(holder, WILD), known.lacks(holder, ANSWER),
    )  # fmt: skip


def _of_partner(known: OchoKnowledge, after: TableAfter) -> tuple[float, ...]:
    if (partner := known.view.partner) is None:
        return 0, 0, 0
    size = after.sizes[partner]
    colours = [COLOUR[card] for card in known.seen.get(after.origin[partner], ())]
    return 1 / size, colours.count(after.colour) / size, colours.count(None) / size
