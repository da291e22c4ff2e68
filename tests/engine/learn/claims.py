"""What each reason claims, checked by making the move in the real rules.

Nothing here comes from the coaches or the bots. A predicate gets the outcome of the move that is
spoken for, that of the other move, and the reason's arguments in English. It must hold, and fail
once the two are exchanged.
"""

from collections import Counter
from functools import cached_property
from itertools import pairwise
from random import Random

from msgspec.structs import replace

from engine.errors import IllegalMove
from engine.events import Drew, Played
from engine.moves import CHALLENGE, DRAW
from engine.ocho import cards as ocho
from engine.ocho.events import Hit, MissedCall, Peeked, PlayedWild, TookPenalty
from engine.otava import cards as otava
from engine.otava.chain import Chain
from engine.position import read_position

NAMES = ("ana", "fox", "owl", "elk", "ram", "yak")
LETTER = {word: letter for letter, word in ocho.COLOURS.items()}
CARD = {str(ocho.name_card(card)): card for card in ocho.CARDS}
CARD |= {str(otava.name_card(card)): card for card in otava.CARDS}


class Outcome:
    """A move, made in the true position."""

    def __init__(self, position, view, move, rating):
        self.position, self.view, self.move, self.seat = position, view, move, view.seat
        self.rating = lambda: rating(view, move)
        self.left = list((Counter(view.hand) - Counter(move.cards)).elements())

    @cached_property
    def round(self):
        _, round_ = read_position(self.position)
        if self.move.cards or self.seat == round_.turn:  # Out of turn, a pass is no move.
            round_.apply(self.seat, self.move, Random(0))
        return round_

    def hand(self, seat):
        return self.round.known(self.round.hands[seat])

    def happened(self, kind, seat):
        return [each for each in self.round.events if type(each) is kind and each.seat == seat]

    def held_before(self, name):
        return self.position["hands"][NAMES.index(name)].split()

    def is_opponent(self, name, count):
        """The name is an opponent's, who holds that many cards."""
        ours = (self.seat, self.view.partner)
        return NAMES.index(name) not in ours and len(self.held_before(name)) == count

    @property
    def has_play(self):
        return any(move.cards for move in self.view.legal())


def of_colour(cards, colour):
    return sum(ocho.COLOUR[card] == LETTER[colour] for card in cards)


def leaves(a, colour):
    return a.round.colour == LETTER[colour]


def follows(a, b, count, colour):
    theirs = sum(ocho.COLOUR[card] == b.round.colour for card in b.left)
    return leaves(a, colour) and of_colour(a.left, colour) == count > theirs


def keeps(a, b, card):
    return a.left.count(CARD[card]) > b.left.count(CARD[card])


def caught(a):
    """Whether the next seat can challenge this play, and wins if it does."""
    if not a.move.cards:
        return False
    _, round_ = read_position(a.position)
    call = a.view.calls and len(a.left) == 1
    round_.apply(a.seat, replace(a.move, call=call), Random(0))
    try:
        round_.apply(round_.turn, CHALLENGE, Random(0))
    except IllegalMove:
        return False
    return next(event.guilty for event in round_.events if hasattr(event, "guilty"))


def hits(a, seat):
    return seat is not None and bool(a.happened(Hit, seat))


def takes_hand(a, b, name, count):
    taken = sorted(a.hand(a.seat)) == sorted(a.held_before(name))
    return taken and len(a.held_before(name)) == count < len(b.hand(b.seat))


def answers_a_penalty(a, card):
    threat = {"hands": [f"{CARD[card]} r1", "r2"], "pile": "r+2", "penalty": 2, "sender": 1}
    options = {"stacking": a.view.options["stacking"]}
    _, round_ = read_position({"game": "ocho", **threat, "options": options})
    return any(move.cards for move in round_.view(0).legal())


def unseen(a, colour):
    view = a.view
    in_sight = [*view.hand, *view.pile, *(card for seen in view.seen.values() for card in seen)]
    return of_colour(ocho.deck(view.options["specials"]), colour) - of_colour(in_sight, colour)


def seen(a, name, colour):
    return of_colour(a.view.seen.get(NAMES.index(name), ()), colour)


def named(a, name, colour):
    wilds = [event for event in a.view.events if isinstance(event, PlayedWild)]
    return any(event.colour == LETTER[colour] and NAMES[event.seat] == name for event in wilds)


def points(a):
    value = ocho.value if a.position["game"] == "ocho" else otava.value
    return sum(map(value, a.left))


def symbols(cards):
    return {ocho.SYMBOL[card] for card in cards}


def about_equal(a, b, **_):
    return abs(a.rating() - b.rating()) <= 0.03


# Otava


def cards_in(text):
    return [CARD[name] for name in text.split()]


def touches(card, hand):
    return any(Chain.on([card]).followers([other]) for other in hand if other != card)


def goes_out(chain, hand):
    return not hand or any(
        goes_out(chain.then(card), [each for each in hand if each != card])
        for card in chain.followers(hand)
    )


def rank(card):
    return card[:-1]


def pile_after(a):
    return [*a.view.pile, *a.move.cards]


def unseen_that_fit(a):
    hidden = set(otava.CARDS) - {*a.view.hand, *a.view.pile}
    return len(Chain.on(pile_after(a)).followers(hidden))


def to_draw(a):
    return len(a.position["stock"].split()) + len(a.view.pile) - 1


def is_run_in_suit(cards):
    steps = pairwise(cards)
    return len(cards) > 1 and all(otava.beside(low, 1) == high for low, high in steps)


def is_group(cards):
    return len(cards) > 1 == len({*map(rank, cards)})


CLAIMS = {
    "leaves {count} fewer point in your hand": lambda a, b, count: points(b) - points(a) == count,
    # Ocho
    "calls, which saves drawing a card": lambda a, b, count: (
        not a.happened(MissedCall, a.seat) and bool(b.happened(MissedCall, b.seat)) and count == 2
    ),
    "there is a {chance:.0%} chance that {name} holds {colour}, which is worth a challenge": (
        lambda a, b, chance, name, colour: (
            a.move == CHALLENGE
            and chance > 0.25
            and (NAMES[a.view.sender], a.view.before) == (name, LETTER[colour])
        )
    ),
    "there is a {chance:.0%} chance that {name} holds {colour}, too little to risk {extra} more"
    " cards on": lambda a, b, chance, name, colour, extra: (
        b.move == CHALLENGE
        and chance <= 0.25
        and (NAMES[a.view.sender], a.view.before) == (name, LETTER[colour])
    ),
    "saves you taking {penalty}": lambda a, b, penalty: (
        not a.happened(TookPenalty, a.seat)
        and bool(b.happened(TookPenalty, b.seat))
        and penalty == a.position["penalty"]
    ),
    "the {card} would hit you": lambda a, b, card: (
        hits(b, b.seat) > hits(a, a.seat) and b.move.cards == (CARD[card],)
    ),
    "the {card} would hit your partner": lambda a, b, card: (
        hits(b, b.view.partner) > hits(a, a.view.partner) and b.move.cards == (CARD[card],)
    ),
    "your Wild Draw 4 would be a bluff, which a challenge would catch": lambda a, b: (
        caught(b) > caught(a)
    ),
    "sends +{penalty} to {name}, who has a card": lambda a, b, penalty, name, count: (
        (a.round.penalty, NAMES[a.round.turn]) == (penalty, name) and a.is_opponent(name, count)
    ),
    "hits {name}, who has a card": lambda a, b, name, count: (
        hits(a, NAMES.index(name)) and a.is_opponent(name, count)
    ),
    "keeps the turn from {name}, who has a card": lambda a, b, name, count: (
        NAMES[b.round.turn] == name != NAMES[a.round.turn] and a.is_opponent(name, count)
    ),
    "you move again": lambda a, b: a.round.turn == a.seat,
    "gives the turn to your partner": lambda a, b: a.round.turn == a.view.partner,
    "your partner has a {colour} card": lambda a, b, count, colour: (
        leaves(a, colour)
        and of_colour(partners := a.held_before(NAMES[a.view.partner]), colour) == count
        and count > of_colour(partners, ocho.COLOURS[b.round.colour])
    ),
    "you have seen that {name} holds {colour}": lambda a, b, name, colour: (
        leaves(b, colour)
        and seen(a, name, colour) > 0
        and of_colour(a.held_before(name), colour) > 0
    ),
    # How often these are so of the true hand is tested as well.
    "{name} has probably had no {colour} since turn {turn}": lambda a, b, name, colour, turn: (
        leaves(a, colour)
        and not seen(a, name, colour)
        and 0 < turn <= sum(isinstance(event, Played | Drew) for event in a.view.events)
    ),
    "{name} named {colour}, and may hold more": lambda a, b, name, colour: (
        leaves(b, colour) and named(a, name, colour)
    ),
    "shows you a card of each opponent": lambda a, b: bool(a.happened(Peeked, a.seat)),
    "hits whoever has no red card, and you keep one": lambda a, b: (
        a.move.cards == ("deadred",) and of_colour(a.left, "red") > 0
    ),
    "fewer {colour} cards than {other} are still unseen": lambda a, b, colour, other: (
        leaves(a, colour) and leaves(b, other) and unseen(a, colour) < unseen(a, other)
    ),
    "takes the hand of {name}, who has a card": takes_hand,
    "the {card} would swap your hand for a larger one": lambda a, b, card: (
        len(b.hand(b.seat)) > len(b.left)
        and CARD[card] in b.move.cards
        and not Counter(a.left) - Counter(a.hand(a.seat))
        and any(sorted(b.hand(b.seat)) == sorted(hand.split()) for hand in b.position["hands"])
    ),
    "sheds a card": lambda a, b, count: len(a.view.hand) - len(a.left) == count > len(b.move.cards),
    "you need your last number to go out on": lambda a, b: (
        a.view.options["number_finish"] and bool(symbols(a.left) & set("0123456789"))
    ),
    "leaves you only wilds, which go on any colour": lambda a, b: (
        not any(map(ocho.COLOUR.get, a.left))
    ),
    "your {card} is worth saving for later": lambda a, b, card: (
        keeps(a, b, card) and not a.move.cards and ocho.value(CARD[card]) >= 20
    ),
    "keeps your {card} to answer a penalty": lambda a, b, card: (
        keeps(a, b, card) and answers_a_penalty(a, card)
    ),
    "keeps your {card} for later": keeps,
    "you hold a {colour} card": follows,
    "leaves you a {colour} card to follow with": follows,
    "keeps a {colour} card, in case that colour comes up": lambda a, b, colour: (
        of_colour(a.left, colour) > 0
    ),
    "keeps your {card} with your {other}, to change colour with": lambda a, b, card, other: (
        {CARD[card], CARD[other]} <= {*a.left}
        and len(symbols([CARD[card], CARD[other]])) == 1
        and card != other
    ),
    "you can spare it, since you still hold your {card}": lambda a, b, card: (
        CARD[card] in a.left and symbols(a.move.cards) == symbols([CARD[card]])
    ),
    # Otava
    "you must draw anyway, and can still lay after you have seen the card": lambda a, b: (
        a.move == DRAW and a.round.turn == a.seat and bool(b.happened(Drew, b.seat))
    ),
    "gathers cards, to go out later in one long play": lambda a, b: (
        len(a.left) == len(a.view.hand) and to_draw(a) > 0
    ),
    "you go out next turn if the pile stays as you leave it": lambda a, b: goes_out(
        Chain.on(pile_after(a)), a.hand(a.seat)
    ),
    "keeps your run {cards} whole": lambda a, b, cards: (
        is_run_in_suit(run := cards_in(cards)) and {*run} <= {*a.left}
    ),
    "keeps your group {cards} whole": lambda a, b, cards: (
        is_group(group := cards_in(cards)) and {*group} <= {*a.left}
    ),
    "sheds the {card}, which is in no group or run in suit": lambda a, b, card: (
        CARD[card] in a.move.cards and not touches(CARD[card], a.view.hand)
    ),
    "does not leave the {card} on its own": lambda a, b, card: (
        CARD[card] in a.left and touches(CARD[card], a.left)
    ),
    "keeps the {card}, so that you hold {held} of the {ranks} ranks": (
        lambda a, b, card, held, ranks: (
            CARD[card] in a.left
            and ranks == 13
            and held == len({*map(rank, a.left)}) > len({*map(rank, b.left)})
        )
    ),
    "sheds the {card}, of a rank that you still hold": lambda a, b, card: (
        CARD[card] in a.move.cards and rank(CARD[card]) in map(rank, a.left)
    ),
    "fewer unseen cards fit on the pile that it leaves": lambda a, b: (
        unseen_that_fit(a) < unseen_that_fit(b)
    ),
    "gets your hand down to a card": lambda a, b, count: (
        len(a.hand(a.seat)) == count < len(b.hand(b.seat))
    ),
    "the cards are running out, and holding on could block the round": lambda a, b: (
        to_draw(a) < 5 and bool(a.move.cards)
    ),
    "too few cards are left for both you and {name} to gather": lambda a, b, name: (
        to_draw(a) < 12 and len(a.held_before(name)) >= len(a.view.hand) and bool(a.move.cards)
    ),
    "the round has run long, so it is time to stop gathering": lambda a, b: (
        len(a.view.events) > 500 and bool(a.move.cards)
    ),
}

OF_ONE_MOVE = {
    "goes out": lambda a: not a.hand(a.seat),
    "nothing fits": lambda a: not a.has_play,
    "the card you drew does not fit": lambda a: a.view.drew and not a.has_play,
    "you hold nothing that answers the penalty": lambda a: a.view.penalty and not a.has_play,
    "it is the only card that you can play": lambda a: (
        {move.cards for move in a.view.legal() if move.cards} == {a.move.cards}
    ),
    "but it hits you, for {cards} cards": lambda a, cards: hits(a, a.seat) and cards == 2,
    "but it hits your partner": lambda a: hits(a, a.view.partner),
    "but it is a bluff, which a challenge would catch": caught,
}
"""The claims that are set against no other move."""

OF_BOTH_MOVES = {
    "{colour} is about as good": lambda a, b, colour: about_equal(a, b) and leaves(b, colour),
    "playing {cards} is about as good": lambda a, b, cards: about_equal(a, b) and b.move.cards,
    "the best moves are about equal": about_equal,
    "the expert prefers it, though no one reason stands out": lambda a, b: not about_equal(a, b),
}
"""What is said where nothing tells two moves apart."""
