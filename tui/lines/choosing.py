"""Choosing a move by ear: a few numbered offers, and then whatever the play has yet to name.

It needs a scene, and no table behind it.
"""

import re
from collections.abc import Callable, Sequence

from msgspec.structs import replace

from engine.draft import Ask
from engine.errors import IllegalMove, UnreadableMove
from engine.moves import Card, Move
from net.errors import Code, Refused
from net.guest.match_scene import MatchScene
from net.text import plain
from tui.common.text import words
from tui.common.text.language import render
from tui.lines.requests import named
from tui.lines.speech import spoken, written

PLAYS_OFFERED = 5
_MOST_PLAYS = 100
_MOST_CARDS_SAID = 3


class Chooser:
    """For one view. Every method that takes what was typed raises `Refused`."""

    def __init__(self, match: MatchScene, say: Callable[[str], None]) -> None:
        assert match.view
        self.match, self._view, self._say = match, match.view, say
        self._teller = spoken(match)
        self._offered: list[Move] = []
        self._unoffered: list[Move] = []
        self._ask: Ask | None = None
        self._calling = False

    def offer(self) -> None:
        view = self._view
        ranked = view.best_plays(_MOST_PLAYS)
        best = _unlike(ranked)[:PLAYS_OFFERED]
        singles = (Move("play", (card,)) for card in view.draft(self._teller).more)
        listed = (Move("play", move.cards) for move in view.legal() if move.cards)
        sounds: dict[str, Move] = {}  # Of the plays that sound alike, only one is worth hearing.
        for play in (*_unlike(ranked), *singles, *ranked, *listed):
            sounds.setdefault(self._in_short(play), play)
        self._unoffered = [play for play in sounds.values() if play not in best]
        self._offered, self._ask = [], None
        self._say(f"Your turn: {words.aloud(render(view.prompt(self._teller)))}.")
        if view.calls and any(len(view.hand) == len(move.cards) + 1 for move in best):
            self._say("To call your last card, add call to the play, as in: 1 call.")
        self._read_out([*best, *view.other_moves()])

    def more(self) -> None:
        """The next few plays. The numbers already given stay as they are."""
        if not self._unoffered:
            self._say("There are no more to offer. Any other play can be typed.")
            return
        plays, self._unoffered = self._unoffered[:PLAYS_OFFERED], self._unoffered[PLAYS_OFFERED:]
        self._ask = None
        self._read_out(plays)

    def _read_out(self, moves: Sequence[Move]) -> None:
        numbered = enumerate(moves, len(self._offered) + 1)
        offers = "; ".join(f"{number}: {self._in_short(move)}" for number, move in numbered)
        self._offered += moves
        self._say(f"{offers}.{' Or type more.' * bool(self._unoffered)}")

    def _in_short(self, move: Move) -> str:
        if len(move.cards) <= _MOST_CARDS_SAID:
            return words.move(move, self._teller)
        first, *_, last = map(self._teller.card, move.cards)
        return f"play {len(move.cards)} cards, {first} to {last}"

    def explain(self, typed: str) -> None:
        """What a card does, or all the cards of an offer. With nothing typed, the top card."""
        game = self.match.rules.game
        if typed.isdecimal():
            move = self._numbered(typed, self._offered)
            self._say(f"{typed}: {words.move(move, self._teller)}.")
            cards = list(move.cards) if len(move.cards) == 1 else []
        elif not typed:
            self._say(f"On the pile, {words.aloud(render(game.explain(self._view.top)))}.")
            return
        else:
            cards = list(self._read(typed).cards[:1])
        for card in cards:
            held = card in self._view.hand
            does = self._view.explain(card, self._teller) if held else game.explain(card)
            self._say(f"{words.aloud(render(does))}.")

    def answers(self, typed: str) -> bool:
        """Whether a line leans on what has been offered or asked here."""
        bare = _without_call(typed)
        return bare.isdecimal() or self._answer(bare) is not None

    def take(self, typed: str) -> Move | None:
        """The move that was meant, or None if something has been asked about it."""
        bare = _without_call(typed)
        calls = bare != typed.lower()
        if not bare:
            self._calling = True
            self._say("You will call, if this play leaves you one card.")
            return None
        if (move := self._answer(bare)) is None:
            self._ask, move = None, self._meant(bare)
        if not (move.cards and self._view.legal()):  # The table says why it is not the moment.
            return move
        try:
            draft = self._view.draft(self._teller, move)
        except IllegalMove as error:
            raise Refused(Code.ILLEGAL, str(error)) from None
        self._ask = draft.ask
        if draft.ask is None:
            return replace(move, call=True) if calls else draft.called() if self._calling else move
        self._calling |= calls
        self._say(render(draft.ask.question))
        offers = enumerate(draft.ask.offers, 1)
        self._say(f"{'; '.join(f'{number}: {offer.label}' for number, offer in offers)}.")
        return None

    def _meant(self, typed: str) -> Move:
        if typed.isdecimal():
            return self._numbered(typed, self._offered)
        if typed in ("jump", "jump in"):
            if self._view.turn == self.match.seat or not (jumps := self._view.best_plays(1)):
                raise Refused(Code.TURN, "You cannot jump in now.")
            return jumps[0]
        return self._read(typed)

    def _answer(self, typed: str) -> Move | None:
        if self._ask is None:
            return None
        offers = self._ask.offers
        if typed.isdecimal():
            return self._numbered(typed, [offer.move for offer in offers])
        for offer in offers:
            swap = offer.move.swap
            name = render(offer.label) if swap is None else plain(self.match.chairs[swap].name)
            if typed.removeprefix("with ").casefold() in (offer.word, name.casefold()):
                return offer.move
        return None

    def _read(self, typed: str) -> Move:
        game = self.match.rules.game
        play, *whom = re.split(r" (?:and swap )?with ", typed, maxsplit=1)
        text = written(play, game)
        if text.partition(" ")[0] in game.spellings:
            text = f"play {text}"
        for name in whom:
            text += f" with {name if name.isdecimal() else named(name, self.match.chairs)}"
        try:
            return game.read_move(text)
        except UnreadableMove as error:
            raise Refused(Code.UNREADABLE, f"{error} Type help for the commands.") from None

    @staticmethod
    def _numbered(typed: str, moves: Sequence[Move]) -> Move:
        if not 1 <= int(typed[:9]) <= len(moves):
            raise Refused(Code.UNREADABLE, f"There is no number {typed[:9]} on offer.")
        return moves[int(typed[:9]) - 1]


def _unlike(plays: Sequence[Move]) -> list[Move]:
    """The best play that ends in each card, unless it is just the beginning of a better one."""
    chosen: dict[Card, Move] = {}
    for play in plays:
        if not any(each.cards[: len(play.cards)] == play.cards for each in chosen.values()):
            chosen.setdefault(play.cards[-1], play)
    return list(chosen.values())


def _without_call(typed: str) -> str:
    return re.sub(r"(^|,? (and )?)call$", "", typed.lower())
