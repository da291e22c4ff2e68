"""Choosing a move by ear: a few numbered offers, and the typed lines that become intents."""

import re
from collections.abc import Callable, Iterable, Sequence

from msgspec.structs import replace

from engine.errors import UnreadableMove
from engine.messages import Series, Text, full_stop, msg, nmsg, pmsg, sentences
from engine.moves import Card, Move
from engine.view import NOT_YOUR_TURN
from net import Code, Refused
from tui.common.controllers.hand import HandController
from tui.common.intents.hand import CallLastCard, Lay, MakeMove
from tui.common.text.language import render
from tui.common.text.spelling import folded
from tui.lines.requests import named
from tui.lines.speech import written

PLAYS_OFFERED = 5
_MOST_PLAYS = 100
_MOST_CARDS_SAID = 3
_BETWEEN_OFFERS = pmsg("between numbered offers", "; ")


def numbered(items: Iterable[Text], first: int = 1) -> Text:
    """A sentence that offers each item under its number."""
    offers = (msg("{number}: {item}", number=n, item=each) for n, each in enumerate(items, first))
    return full_stop(Series(offers, _BETWEEN_OFFERS))


class Chooser:
    """For the view that a hand has now. Every method that takes what was typed raises `Refused`."""

    def __init__(self, hand: HandController, say: Callable[[Text], None]) -> None:
        self._hand, self.match, self._view = hand, hand.match, hand.view
        self._teller, self._say = self.match.teller, say
        self._offered: list[Move] = []
        self._unoffered: list[Move] = []

    def offer(self) -> None:
        view = self._view
        ranked = view.best_plays(_MOST_PLAYS)
        best = _unlike(ranked)[:PLAYS_OFFERED]
        singles = (Move("play", (card,)) for card in view.draft(self._teller).more)
        listed = (Move("play", move.cards) for move in view.legal() if move.cards)
        sounds: dict[Text, Move] = {}  # Of the plays that sound alike, only one is worth hearing.
        for play in (*_unlike(ranked), *singles, *ranked, *listed):
            sounds.setdefault(self._in_short(play), play)
        self._unoffered = [play for play in sounds.values() if play not in best]
        self._offered = []
        self._close_question()
        self._say(msg("Your turn: {prompt}.", prompt=view.prompt(self._teller)))
        if view.calls and any(len(view.hand) == len(move.cards) + 1 for move in best):
            self._say(msg("To call your last card, add call to the play, as in: 1 call."))
        self._read_out([*best, *view.other_moves()])

    def more(self) -> None:
        """The next few plays. The numbers already given stay as they are."""
        if not self._unoffered:
            self._say(msg("There are no more to offer. Any other play can be typed."))
            return
        plays, self._unoffered = self._unoffered[:PLAYS_OFFERED], self._unoffered[PLAYS_OFFERED:]
        self._close_question()
        self._read_out(plays)

    def _close_question(self) -> None:
        """A number answers whatever was read out last."""
        self._hand.question = None

    def _read_out(self, moves: Sequence[Move]) -> None:
        offers = numbered(map(self._in_short, moves), len(self._offered) + 1)
        self._offered += moves
        self._say(sentences(offers, msg("Or type more.") if self._unoffered else None))

    def _in_short(self, move: Move) -> Text:
        if len(move.cards) <= _MOST_CARDS_SAID:
            return self._teller.move(move)
        first, *_, last = map(self._teller.card, move.cards)
        return nmsg(
            "play {count} card, {first} to {last}",
            "play {count} cards, {first} to {last}",
            len(move.cards),
            first=first,
            last=last,
        )

    def explain(self, typed: str) -> None:
        """What a card does, or all the cards of an offer. With nothing typed, the top card."""
        game, view = self.match.rules.game, self._view
        if typed.isdecimal():
            move = _by_number(typed, self._offered)
            self._say(numbered([self._teller.move(move)], int(typed[:9])))
            cards: Sequence[Card] = move.cards if len(move.cards) == 1 else ()
        elif not typed:
            self._say(msg("On the pile, {explanation}.", explanation=game.explain(view.top)))
            return
        else:
            cards = self._read(typed).cards[:1]
        for card in cards:
            does = view.explain(card, self._teller) if card in view.hand else game.explain(card)
            self._say(full_stop(does))

    def answers(self, typed: str) -> bool:
        """Whether a line leans on what has been offered or asked here."""
        bare = _without_call(typed)
        return bare.isdecimal() or self._answer(bare) is not None

    def take(self, typed: str) -> Move | None:
        """The move that was meant, or None if there is more to say about it."""
        hand, step, bare = self._hand, self.match.step, _without_call(typed)
        if step != hand.match.step:
            raise Refused(Code.STALE, msg("The table has moved on from step {step}.", step=step))
        hand.sent = None  # A line is read only once the last move has been dealt with.
        if not bare:
            hand.obey(CallLastCard(step))
            self._say(msg("You will call, if this play leaves you one card."))
            return None
        if bare == "play" and hand.picked:
            made = hand.obey(Lay(step))
        else:
            move = self._answer(bare) or self._meant(bare)
            made = hand.obey(MakeMove(step, replace(move, call=move.call or bare != typed.lower())))
        if hand.question:
            self._say(hand.question.question)
            self._say(numbered(offer.label for offer in hand.question.offers))
        elif made is None:
            raise Refused(Code.TURN, NOT_YOUR_TURN)
        return made

    def _meant(self, typed: str) -> Move:
        if typed.isdecimal():
            return _by_number(typed, self._offered)
        if typed in ("jump", "jump in"):
            if not (twin := self._view.twin):
                raise Refused(Code.TURN, msg("You cannot jump in now."))
            return Move("play", (twin,))
        return self._read(typed)

    def _answer(self, typed: str) -> Move | None:
        if self._hand.question is None:
            return None
        offers = self._hand.question.offers
        if typed.isdecimal():
            return _by_number(typed, [offer.move for offer in offers])
        typed = typed.removeprefix("with ").casefold()
        letter = self.match.rules.game.colours.get(typed)
        for offer in offers:
            swap = offer.move.swap
            name = render(offer.label) if swap is None else self.match.chairs[swap].name
            if offer.word in (letter, typed) or folded(typed) == folded(name):
                return offer.move
        return None

    def _read(self, typed: str) -> Move:
        game = self.match.rules.game
        play, *whom = re.split(r" (?:and swap )?with ", typed, maxsplit=1)
        text = written(play, game)
        if text.partition(" ")[0] in game.spellings:
            text = f"play {text}"
        verb, *words = text.split() or [""]
        for name in whom:
            text += f" with {name if name.isdecimal() else named(name, self.match.chairs)}"
        try:
            return game.read_move(text)
        except UnreadableMove as error:
            cause = error.message
        # A card's name can be several words, and the notation would blame only the first.
        if verb == "play" and len(unknown := [w for w in words if w not in game.spellings]) > 1:
            cause = msg(
                "There is no card called {name}: write one like {example}.",
                name=repr(" ".join(unknown)[:40]),
                example=game.name_card(game.cards[0]),
            )
        raise Refused(Code.UNREADABLE, sentences(cause, msg("Type help for the commands.")))


def _by_number(typed: str, moves: Sequence[Move]) -> Move:
    if not 1 <= (number := int(typed[:9])) <= len(moves):
        raise Refused(Code.UNREADABLE, msg("There is no number {number} on offer.", number=number))
    return moves[number - 1]


def _unlike(plays: Sequence[Move]) -> list[Move]:
    """The best play that ends in each card, unless it is just the beginning of a better one."""
    chosen: dict[Card, Move] = {}
    for play in plays:
        if not any(each.cards[: len(play.cards)] == play.cards for each in chosen.values()):
            chosen.setdefault(play.cards[-1], play)
    return list(chosen.values())


def _without_call(typed: str) -> str:
    return re.sub(r"(^|,? (and )?)call$", "", typed.lower())
