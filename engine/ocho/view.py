"""Ocho from one seat: its moves listed, built and put into words. `allowed` judges them."""

from collections.abc import Sequence
from itertools import chain, product

from msgspec.structs import replace

from engine.draft import Ask, Offer
from engine.messages import Text, any_of, full_stop, msg, nmsg, pmsg, sentences
from engine.moves import CHALLENGE, DRAW, PASS, Card, Move
from engine.ocho.allowed import Allowed
from engine.ocho.cards import COLOUR_NAMES, NUMBER_CARDS, SYMBOL, WILDS, effect, name_card, value
from engine.ocho.events import name_direction
from engine.ocho.plays import PLAYS as PLAYS
from engine.ocho.plays import fellows, multiples
from engine.teller import Teller

PLAYS_LISTED = 500


class OchoView(Allowed):
    # Listing

    def legal(self) -> list[Move]:
        firsts, options = self._firsts(), self.options
        if options["multiples"] or options["seven_zero"] or options["last_call"]:
            return self._house_plays(firsts) + self.other_moves()
        return [move for card in firsts for move in PLAYS[card]] + self.other_moves()

    def other_moves(self) -> list[Move]:
        if self.seat != self.turn:
            return []
        if self.before:
            return [CHALLENGE, DRAW]
        return [DRAW] if self.may_draw else [PASS] if self.drew else []

    def best_plays(self, most: int) -> list[Move]:
        """Each card that fits, with all of its number if they may come too. Wilds are last."""
        several = self._may_lay_several
        plays = [(card, *(fellows(self.hand, card) if several else ())) for card in self._firsts()]
        plays.sort(key=lambda cards: (cards[0] in WILDS, -len(cards), -value(cards[0])))
        return [Move("play", cards) for cards in plays[:most]]

    def _firsts(self) -> list[Card]:
        """The different cards that can begin a play now."""
        if self.seat == self.turn:
            return list(dict.fromkeys(self.playable))
        return [twin] if (twin := self.twin) else []

    @property
    def _may_lay_several(self) -> bool:
        return self.options["multiples"] and not self.drew and self.seat in (self.turn, None)

    def _house_plays(self, firsts: list[Card]) -> list[Move]:
        assert self.seat is not None
        longer = multiples(self.hand, firsts) if self._may_lay_several else ()
        moves: dict[Move, None] = {}
        for cards in chain(((card,) for card in firsts), longer):
            call = self.calls and len(self.hand) == len(cards) + 1
            swaps: Sequence[int | None] = self._swaps(self.seat, cards)
            for alone, swap in product(PLAYS[cards[0]], swaps or [None]):
                moves[Move("play", cards, alone.colour, swap, call)] = None
            if len(moves) >= PLAYS_LISTED:
                break
        return list(moves)[:PLAYS_LISTED]

    def _ask(self, move: Move, teller: Teller) -> Ask | None:
        assert self.seat is not None
        if move.cards[0] in WILDS and move.colour is None:
            colours = (Offer(c, name, replace(move, colour=c)) for c, name in COLOUR_NAMES.items())
            return Ask("colour", msg("Which colour?"), tuple(colours))
        if move.swap is None and (seats := self._swaps(self.seat, move.cards)):
            labels = {
                s: nmsg(
                    "{name}, a card", "{name}, {count} cards", self.counts[s], name=teller.names[s]
                )
                for s in seats
            }
            offers = (Offer(str(s), labels[s], replace(move, swap=s)) for s in seats)
            return Ask("seat", msg("Swap hands with whom?"), tuple(offers))
        return None

    # In words

    def allows(self, teller: Teller) -> Text:
        return self._allowed()

    def effect(self, card: Card, teller: Teller) -> Text:
        symbol = SYMBOL[card]
        if self.options["seven_zero"] and symbol == "7":
            return msg("you swap hands with a player")
        if self.options["seven_zero"] and symbol == "0":
            return msg("every hand moves on a seat")
        if self.seat == self.turn:
            name = teller.names[self.next_seat]
            if symbol == "skip":
                return msg("{name} loses a turn", name=name)
            if symbol == "+2":
                return msg("adds 2 to the penalty and sends it on to {name}", name=name)
            if symbol == "wild+4":
                return msg(
                    "you name the colour, add 4 to the penalty and send it on to {name}", name=name
                )
            if symbol == "shield" and self.sender is not None:
                sender = teller.names[self.sender]
                return msg("sends +{penalty} back to {name}", penalty=self.penalty, name=sender)
        return effect(card)

    def state(self) -> dict[str, object]:
        return {
            "colour": self.colour,
            "direction": self.direction,
            "penalty": self.penalty,
            "sender": self.sender,
            **({"before": self.before} if self.before else {}),
            **({"out": list(self.out)} if self.options["play_on"] else {}),
        }

    def describe(self, teller: Teller) -> Text:
        colour, direction = COLOUR_NAMES[self.colour], name_direction(self.direction)
        state = msg(
            "The colour is {colour}, and play goes {direction}.", colour=colour, direction=direction
        )
        return sentences(state, full_stop(self.threat(teller))) if self.penalty else state

    def threat(self, teller: Teller) -> Text:
        """Who faces the pending penalty."""
        if self.turn == teller.you:
            return msg("+{penalty} is coming at you", penalty=self.penalty)
        return msg(
            "+{penalty} is coming at {name}", penalty=self.penalty, name=teller.names[self.turn]
        )

    def prompt(self, teller: Teller) -> Text:
        if twin := self.twin:
            return msg("jump in with {card}", card=name_card(twin))
        playable = self.playable
        if self.penalty:
            ways = [msg("stack a draw card")] if set(playable) - {"shield"} else []
            ways += [msg("play a Shield")] if "shield" in playable else []
            ways += [pmsg("a move", "challenge")] if self.before else []
            return any_of([*ways, msg("take {penalty}", penalty=self.penalty)])
        if self.drew:
            card = name_card(self.hand[-1])
            if playable:
                return msg("you drew {card}: play it or pass", card=card)
            if self.may_draw:
                return msg("you drew {card}: draw again", card=card)
            return msg("you drew {card}: pass", card=card)
        if playable:
            return msg("play a card or draw") if self.may_draw else msg("play a card")
        if self._needs_number(self.turn) and NUMBER_CARDS.isdisjoint(self.hand):
            return msg("your last card must be a number, so draw")
        if self.options["draw_until"]:
            return msg("nothing fits, so draw until a card does")
        return msg("nothing fits, so draw a card")

    @property
    def prompt_names_drawn_card(self) -> bool:
        return self.drew
