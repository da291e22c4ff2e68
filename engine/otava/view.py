"""Otava from one seat, and so which moves are allowed."""

from engine.errors import IllegalMove
from engine.messages import Text, msg
from engine.moves import Card, Move
from engine.options import Values
from engine.otava.cards import RANK, effect, name_card, run_on, value
from engine.otava.chain import Chain
from engine.otava.search import longest_play, plays
from engine.teller import Teller
from engine.view import Stakes, View

PLAYS_LISTED = 100
PILE_SHOWN = 5


class OtavaView(View):
    options: Values
    stakes: Stakes = Stakes()

    @property
    def run(self) -> int:
        """Which way the run on the pile goes: 1, -1, or 0 if there is none."""
        return run_on(self.pile)

    @property
    def points(self) -> int:
        """What this hand would give the winner."""
        return sum(map(value, self.hand))

    def chain(self) -> Chain:
        """An empty play, to build on."""
        return Chain.on(self.pile)

    def longest_play(self) -> tuple[Card, ...]:
        return longest_play(self.hand, self.pile)

    def legal(self) -> list[Move]:
        found = plays(self.hand, self.pile, PLAYS_LISTED) if self.seat == self.turn else []
        return [Move("play", play) for play in found] + self.other_moves()

    def best_plays(self, most: int) -> list[Move]:
        """The longest, then those that shed most points. Each set of cards comes in one order."""
        found: dict[frozenset[Card], Move] = {}
        for move in self.legal():
            if move.cards:
                found.setdefault(frozenset(move.cards), move)
        best = sorted(found, key=lambda cards: (len(cards), sum(map(value, cards))), reverse=True)
        return [found[cards] for cards in best[:most]]

    def _check_play(self, move: Move) -> None:
        bare = move.swap is None and not (move.colour or move.call)
        if not (move.cards and bare and all(card in RANK for card in move.cards)):
            raise IllegalMove(msg("A play is one or more cards, such as: play 4h 4s 5s."))
        chain = self.chain()
        for card in move.cards:
            if self.seat is not None and card not in self.hand:
                raise IllegalMove(msg("You do not hold the {card}.", card=name_card(card)))
            chain = chain.then(card)

    def state(self) -> dict[str, object]:
        return {"run": self.run, "pile": self.pile[-PILE_SHOWN:]}

    def effect(self, card: Card, teller: Teller) -> Text:
        return effect(card)

    def allows(self, teller: Teller) -> Text:
        return self.chain().allows()

    def describe(self, teller: Teller) -> Text:
        allowed = self.allows(teller)
        if self.run > 0:
            return msg("A run is going up, so the pile takes {allowed}.", allowed=allowed)
        if self.run < 0:
            return msg("A run is going down, so the pile takes {allowed}.", allowed=allowed)
        return msg("There is no run, so the pile takes {allowed}.", allowed=allowed)

    def prompt(self, teller: Teller) -> Text:
        allowed = self.allows(teller)
        if self.chain().followers(self.hand):
            if self.drew:
                return msg("lay {allowed}; or pass", allowed=allowed)
            return msg("lay {allowed}; or draw first", allowed=allowed)
        if self.drew:
            return msg("the pile takes {allowed}, so pass", allowed=allowed)
        return msg("the pile takes {allowed}, so draw", allowed=allowed)

    @property
    def prompt_says_what_fits(self) -> bool:
        return True
