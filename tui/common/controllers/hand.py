"""A player's hand, for every game and every front end.

`HandController` is pure: a scene or an intent goes in, its state changes, and a move may come out.
The engine's `Draft` says how a play can go on. `HandDriver` joins a controller to whatever takes
its moves, which may be a table or a lesson.
"""

from collections import Counter
from collections.abc import Collection, Iterable
from contextlib import suppress
from typing import Literal, NamedTuple, Protocol

from msgspec.structs import replace

from engine.draft import Ask, Draft, Offer
from engine.errors import IllegalMove
from engine.messages import Text, commas, msg, nmsg
from engine.moves import DRAW, PASS, Card, Move
from engine.view import NOT_YOUR_TURN, View
from net import Code, MatchScene, Refused
from tui.common.controllers.hints import Hint, hint_words
from tui.common.games.catalog import ui_of
from tui.common.games.ui import GameUi
from tui.common.intents import hand as intents
from tui.common.presenters.situation import in_play


class CardCopy(NamedTuple):
    card: Card
    copy: int
    """Which of the hand's equal cards, from 0."""


class HandNote(NamedTuple):
    text: Text
    tone: Literal["plain", "good", "bad"] = "plain"
    action: str = ""
    """What the note asks the player to do, so that a front end can add its key."""


class HandController:
    match: MatchScene
    """The latest that it was given to `follow`, which comes before anything else."""
    ui: GameUi
    suggests = True
    """Whether a front end starts its cursor on a likely move, which an exercise must not do."""

    def __init__(self) -> None:
        self._before: MatchScene | None = None
        self.picked: tuple[CardCopy, ...] = ()
        self.question: Ask | None = None
        self.calling = False
        self.advised: Move | None = None
        self.note: HandNote | None = None
        self.new_cards: list[Card] = []
        self.sent: intents.MakeMove | None = None
        """The move that this seat last made in this turn. No second one is made at its step."""

    # Following the table

    def follow(self, match: MatchScene) -> bool:
        """Returns whether something has happened in the round."""
        old, self._before = self._before, match
        self.match, self.ui = match, ui_of(match.rules.game)
        same_hand = old and (old.id, old.round, old.seat) == (match.id, match.round, match.seat)
        before, view = old.view if old and same_hand else None, match.view
        if old and old.step == match.step and _takes_move(match) and not _takes_move(old):
            self.sent = None  # The move came to nothing, as when it crosses a pause.
        if before and view and (before.events, before.hand) == (view.events, view.hand):
            return False
        self.question = self.advised = None
        if not (before and view):
            self.picked, self.calling, self.new_cards = (), False, []
            self.note = self.sent = None
            return True
        # A draw in mid-chain keeps the chain, unless its reshuffle has changed the pile.
        if not (self.ui.chains and self.on_turn and view.drew and before.pile == view.pile):
            self.picked = ()
        if not (self.on_turn and view.drew):
            self.sent = None
        if self.on_turn:
            self.note = None
        if view.hand != before.hand:
            earlier = self.new_cards if before.drew and self.on_turn else []
            self.new_cards = [*earlier, *(Counter(view.hand) - Counter(before.hand)).elements()]
            self.calling, self.note = False, None
        if cost := self.ui.missed_call(view, view.events[len(before.events) :]):
            text = nmsg("No call, so you drew a card.", "No call, so you drew {count} cards.", cost)
            self.note = HandNote(text, "bad", "call")
        return True

    @property
    def forced(self) -> Move | None:
        """The only move that the player's own draw has left, which needs no second intent.

        A draw that the clock made is not followed up: that would count as the player's own move,
        and keep the autopilot from coming on.
        """
        if not (self.sent and self.sent.move == DRAW and self.match.my_move and self._may_send):
            return None
        return DRAW if self.view.must_draw_on else PASS if self.view.legal() == [PASS] else None

    def go_on(self) -> Move | None:
        """Make the `forced` move, if there is one."""
        if (move := self.forced) == PASS:
            if drawn := commas(map(self.match.teller.card, self.new_cards)):
                text = msg("You drew {cards}: nothing fits, so you passed", cards=drawn)
            else:
                text = msg("You drew nothing: nothing fits, so you passed")
            self.note = HandNote(text)
        return move and self._send(move)

    def turned_down(self, reason: Text) -> None:
        """The move that came out was not made."""
        self.sent, self.note = None, HandNote(reason, "bad")

    # What there is to show

    @property
    def view(self) -> View:
        assert self.match.view
        return self.match.view

    @property
    def on_turn(self) -> bool:
        """It stays true through the short waits within a turn, so that nothing flickers."""
        match = self.match
        if not match.view or match.sitting_out:
            return False
        return match.view.turn == match.seat and in_play(match.view)

    @property
    def active(self) -> bool:
        return self.on_turn or self.match.may_jump

    @property
    def awaits_player(self) -> bool:
        """The table can take a move, and none is on its way or about to be made."""
        return _takes_move(self.match) and self._may_send and not self.forced

    def cards(self, by_suit: bool = False) -> list[CardCopy]:
        order = self.ui.by_suit if by_suit else self.match.rules.game.cards.index
        return _numbered(sorted(self.view.hand, key=order) if self.match.view else ())

    @property
    def laying(self) -> tuple[Card, ...]:
        return tuple(each.card for each in self.picked)

    def draft(self, *cards: Card) -> Draft:
        return self.view.draft(self.match.teller, Move("play", cards))

    @property
    def fitting(self) -> Collection[Card]:
        """The cards that can be picked next."""
        return self.draft(*self.laying).more if self.active else ()

    @property
    def may_call(self) -> bool:
        """Whether some play could leave one card."""
        held = len(self.view.hand)
        if not self.view.calls or held < 2:
            return False
        return held == 2 or any(len(play.cards) >= held - 1 for play in self.view.best_plays(held))

    def is_advised(self, offer: Offer) -> bool:
        return self.advised is not None and offer.move == replace(self.advised, call=False)

    # Acting

    def obey(self, intent: intents.AtStep) -> Move | None:
        """Returns the move to make, if any. A refusal is raised, and also becomes the note."""
        if not self.match.view or intent.step != self.match.step:
            return None
        try:
            return self._obey(intent)
        except IllegalMove as error:
            self.note = HandNote(error.message, "bad")
            raise Refused(Code.ILLEGAL, error.message) from None

    def _obey(self, intent: intents.AtStep) -> Move | None:
        if not isinstance(intent, intents.CallLastCard):
            self.note = self.question = None
        match intent:
            case intents.CallLastCard() if not self.may_call:
                raise IllegalMove(msg("Call just before the play that leaves you one card."))
            case intents.CallLastCard():
                self.calling, self.note = True, None
            case intents.PutBack(keep=keep):
                self.picked = self.picked[:keep]
            case _ if self.match.seat is None:
                raise IllegalMove(msg("You are watching, and have no seat."))
            case _ if not self.active:
                raise IllegalMove(NOT_YOUR_TURN)
            case intents.TapCard(card=card, copy=copy) if not self.ui.chains:
                return self._tap(CardCopy(card, copy))
            case intents.PickCard(card=card, copy=copy):
                self._pick(CardCopy(card, copy))
            case intents.PickLongest():
                self._pick_longest()
            case intents.Lay():
                return self._make(Move("play", self.laying))
            case intents.MakeMove(move=move):
                return self._make(move)
        return None

    def propose(self, move: Move) -> None:
        """Get the whole of a move ready: its cards, its answers and its call."""
        self.picked, self.question = tuple(_numbered(move.cards)), None
        self.advised, self.calling = move, self.calling or move.call

    def advise(self, hint: Hint) -> None:
        self.propose(hint.move)
        words = hint_words(hint, self.match.teller, self.on_turn)
        has_key = self.on_turn and not hint.move.cards
        self.note = HandNote(words, "good", hint.move.verb if has_key else "")

    def _tap(self, tapped: CardCopy) -> Move | None:
        if self.picked[-1:] == (tapped,):
            return self._make(Move("play", self.laying))
        if tapped not in self.picked and tapped.card not in self.fitting:
            self.picked = ()
        self._pick(tapped)
        return None

    def _pick(self, pick: CardCopy) -> None:
        if pick in self.picked:
            self.picked = self.picked[: self.picked.index(pick)]
        elif 0 <= pick.copy < self.view.hand.count(pick.card):
            if reason := self.draft(*self.laying).why_not.get(pick.card):
                raise IllegalMove(reason)
            self.picked += (pick,)

    def _pick_longest(self) -> None:
        if not (best := self.view.best_plays(1)):
            top = self.match.teller.card(self.view.top)
            raise IllegalMove(msg("Nothing fits on the {card}.", card=top))
        self.picked = tuple(_numbered(best[0].cards))

    def _make(self, move: Move) -> Move | None:
        if move.cards:
            draft = self.view.draft(self.match.teller, replace(move, call=False))
            if draft.ask:
                self.question, self.calling = draft.ask, self.calling or move.call
                return None
            if self.calling and draft.call_due:
                move = draft.called()
        self.view.check(move)
        return self._send(move) if self._may_send else None

    @property
    def _may_send(self) -> bool:
        match = self.match
        return not (match.pending or match.work or (self.sent and self.sent.step == match.step))

    def _send(self, move: Move) -> Move:
        self.sent = intents.MakeMove(self.match.step, move)
        return move


class Playable(Protocol):
    """What a hand is played at. Both methods raise `Refused`."""

    @property
    def match(self) -> MatchScene | None: ...

    async def move(self, move: Move, step: int) -> None: ...

    async def hint(self) -> Hint: ...


class HandDriver:
    """A refusal, whether the controller's or the table's, becomes the hand's note."""

    def __init__(self, table: Playable, hand: HandController | None = None) -> None:
        self._table, self.hand = table, hand or HandController()

    def catch_up(self) -> bool:
        """Returns whether there is a hand."""
        if match := self._table.match:
            self.hand.follow(match)
        return bool(match and match.view and match.seat is not None)

    async def obey(self, intent: intents.AtStep) -> None:
        with suppress(Refused):
            if not self.catch_up():
                return
            if move := self.hand.obey(intent):
                await self.send(move, intent.step)
            elif isinstance(intent, intents.AskHint) and intent.step == self.hand.match.step:
                await self.fetch_hint()

    async def go_on(self) -> None:
        """Call this whenever the table has moved on."""
        with suppress(Refused):
            if self.catch_up() and (move := self.hand.go_on()):
                await self.send(move, self.hand.match.step)

    async def make_forced_moves(self) -> None:
        """For a lesson or a retry, where no table sends the scenes that would prompt `go_on`."""
        while self.catch_up() and self.hand.forced:
            await self.go_on()

    async def send(self, move: Move, step: int) -> None:
        """Raises `Refused`."""
        try:
            await self._table.move(move, step)
        except Refused as refused:
            self.hand.turned_down(refused.message)
            raise

    async def fetch_hint(self) -> None:
        """Raises `Refused`. A hint that comes after the table has moved on is dropped."""
        step = self.hand.match.step
        try:
            hint = await self._table.hint()
        except Refused as refused:
            self.hand.note = HandNote(refused.message, "bad")
            raise
        if (match := self._table.match) and match.step == step == self.hand.match.step:
            self.hand.advise(hint)


def _takes_move(match: MatchScene) -> bool:
    return (match.my_move or match.may_jump) and not match.pending


def _numbered(cards: Iterable[Card]) -> list[CardCopy]:
    before: Counter[Card] = Counter()
    copies = []
    for card in cards:
        copies.append(CardCopy(card, before[card]))
        before[card] += 1
    return copies
