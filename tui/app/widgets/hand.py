"""A hand of cards with a cursor: what the hands of all games share."""

from collections import Counter
from collections.abc import Collection, Sequence
from typing import ClassVar, Generic, TypeVar, cast

from rich.text import Text
from textual.binding import BindingType
from textual.geometry import Region
from textual.message import Message

from engine.errors import IllegalMove
from engine.messages import commas
from engine.moves import DRAW, PASS, Card, Move
from engine.view import NOT_YOUR_TURN, View
from net.guest.match_scene import MatchScene
from tui.app.draw.canvas import CONSOLE, Canvas
from tui.app.draw.faces import Face, FaceOf
from tui.app.keys import bind
from tui.app.widgets.buttons import Button
from tui.app.widgets.fan import Held, paint_fan
from tui.app.widgets.layouts import LAYOUTS, Layout
from tui.app.widgets.middle import Middle
from tui.app.widgets.painted import Painted
from tui.common.presenters.situation import in_play
from tui.common.text import words
from tui.common.text.language import render

GameView = TypeVar("GameView", bound=View)

_LIT, _NEW = "●", "+"


class Hand(Painted, Generic[GameView], can_focus=True):
    """A game's hand says which cards are lit, what confirming does, and what the felt shows."""

    BINDINGS: ClassVar[list[BindingType]] = [
        bind("card_left", "step(-1)"),
        bind("card_right", "step(1)"),
        bind("previous_fit", "jump(-1)"),
        bind("next_fit", "jump(1)"),
        bind("first_card", "point(0)"),
        bind("last_card", "point(-1)"),
        bind("play", "confirm"),
        bind("draw"),
        bind("pass"),
    ]

    class Changed(Message):
        """The choice has changed. The screen repaints the hand with the felt, as one frame."""

    class Moved(Message):
        def __init__(self, move: Move, step: int) -> None:
            super().__init__()
            self.move, self.step = move, step

    def __init__(self, face_of: FaceOf) -> None:
        super().__init__()
        self._face_of = face_of
        self.match: MatchScene | None = None
        self.plan = LAYOUTS[-1]
        self.cards: list[Card] = []
        self.cursor = 0
        self._said: Text | None = None
        self._new: list[Card] = []
        self.sent: tuple[int, Move] | None = None

    # What a game provides

    def lit(self) -> Collection[Card]:
        """The cards that can be chosen now."""
        raise NotImplementedError

    def note(self) -> Text:
        """The line under the cards, when there is nothing more pressing to say."""
        raise NotImplementedError

    def middle(self) -> Middle:
        raise NotImplementedError

    def buttons(self) -> list[Button]:
        raise NotImplementedError

    def propose(self, move: Move) -> None:
        """Get a play ready, so that confirming makes it."""
        raise NotImplementedError

    def action_confirm(self) -> None:
        raise NotImplementedError

    def action_tap(self, place: int) -> None:
        raise NotImplementedError

    def start_afresh(self, before: GameView | None) -> None:
        """The table has moved on: drop what was half chosen, if it no longer holds."""
        raise NotImplementedError

    def unused_actions(self) -> Collection[str]:
        """Those that this table's rules have no use for, which the help leaves out."""
        return ()

    def in_order(self, cards: Sequence[Card]) -> list[Card]:
        assert self.match
        return sorted(cards, key=self.match.rules.game.cards.index)

    # Following the table

    @property
    def view(self) -> GameView:
        assert self.match and self.match.view
        return cast(GameView, self.match.view)

    @property
    def on_turn(self) -> bool:
        """Stays true through the short waits within a turn, so that nothing flickers."""
        match = self.match
        if not (match and match.view) or match.sitting_out:
            return False
        return match.view.turn == match.seat and in_play(match.view)

    @property
    def may_jump(self) -> bool:
        """The rules let this seat play now, out of turn."""
        return bool(self.match and self.match.may_jump)

    @property
    def active(self) -> bool:
        return self.on_turn or self.may_jump

    def show(self, match: MatchScene, plan: Layout) -> None:
        old, self.match, self.plan = self.match, match, plan
        same_round = old and (old.id, old.round, old.seat) == (match.id, match.round, match.seat)
        before = cast(GameView | None, old.view) if old and same_round else None
        if match.view is None:
            self.cards, self._said = [], None
            self.start_afresh(None)
        elif before is None or before.events != match.view.events:
            self._take(before)
        self._finish_draw(match)
        self.repaint()

    def _finish_draw(self, match: MatchScene) -> None:
        """A draw made in vain leaves only one move, so that takes no second key."""
        if not (self.sent and self.sent[1] == DRAW and self.on_turn and self._may_move):
            return
        if self.view.must_draw_on:
            self.make(DRAW)
        elif self.view.legal() == [PASS]:
            self.make(PASS)
            drawn = render(commas(map(match.rules.game.name_card, self._new))) or "nothing"
            self.say(Text(f"You drew {drawn}: nothing fits, so you passed", self.inks.plain))

    def _take(self, before: GameView | None) -> None:
        hand = self.view.hand
        if before is None or not self.on_turn:
            self.sent = None
        if before is None or hand != before.hand or self.on_turn:
            self._said = None
        if before is None or hand != before.hand:
            earlier = self._new if before and before.drew and self.on_turn else []
            self._new = (
                [*earlier, *(Counter(hand) - Counter(before.hand)).elements()] if before else []
            )
        self.start_afresh(before)
        self.sort()
        if self.active:
            lit = self.lit()
            drawn = [card for card in hand[-1:] if self.view.drew and card in lit]
            self.point_at(drawn or lit)

    def sort(self) -> None:
        """Put the hand in order, with the cursor staying on its card."""
        at = self.cards[self.cursor : self.cursor + 1]
        self.cards = self.in_order(self.view.hand)
        self.cursor = max(0, min(self.cursor, len(self.cards) - 1))
        self.point_at(at)

    def point_at(self, cards: Collection[Card]) -> None:
        """Put the cursor on the nearest of these cards, if one is held."""
        places = [place for place, card in enumerate(self.cards) if card in cards]
        self.cursor = min(places, key=lambda place: abs(place - self.cursor), default=self.cursor)

    # Acting

    @property
    def _may_move(self) -> bool:
        match = self.match
        if not (match and (match.my_move or match.may_jump)) or match.pending:
            return False
        return self.sent is None or self.sent[0] != match.step

    def may_choose(self) -> bool:
        """Whether this seat can play now. If not, says so."""
        if not self.active and self.cards:
            self.refuse(render(NOT_YOUR_TURN))
        return self.active

    def allows(self, move: Move) -> bool:
        """Whether the rules allow a move now. If not, says why."""
        if not self.may_choose():
            return False
        try:
            self.view.check(move)
        except IllegalMove as error:
            self.refuse(str(error))
            return False
        return True

    def make(self, move: Move) -> None:
        if self.allows(move) and self._may_move:
            assert self.match
            self.sent = self.match.step, move
            self.post_message(self.Moved(move, self.match.step))

    def turned_down(self, reason: str) -> None:
        """The move that was made did not go through."""
        self.sent = None
        self.refuse(reason)

    def refuse(self, reason: str) -> None:
        self.say(Text(f"✗ {reason}", self.inks.bad))

    def say(self, text: Text | None) -> None:
        self._said = text
        self.repaint()

    def changed(self) -> None:
        self._said = None
        self.post_message(self.Changed())

    def hint(self, move: Move, words: str) -> None:
        self.propose(move)
        key = "" if move.cards else f" (key {self.key(move.verb)})"
        self.say(Text(words + key, self.inks.good))

    def action_draw(self) -> None:
        self.make(DRAW)

    def action_pass(self) -> None:
        self.make(PASS)

    def action_point(self, place: int) -> None:
        self.cursor = place % max(1, len(self.cards))
        self.say(None)

    def action_step(self, way: int) -> None:
        self.action_point(self.cursor + way)

    def action_jump(self, way: int) -> None:
        """To the next lit card."""
        lit, count = self.lit() if self.active else (), len(self.cards)
        places = ((self.cursor + way * nth) % count for nth in range(1, count + 1))
        self.action_point(next((at for at in places if self.cards[at] in lit), self.cursor + way))

    def on_mouse_scroll_up(self) -> None:
        self.action_step(-1)

    def on_mouse_scroll_down(self) -> None:
        self.action_step(1)

    # Painting

    def face(self, card: Card) -> Face:
        return self._face_of(card, self.look)

    def held(self) -> list[Held]:
        look, on_turn = self.look, self.on_turn
        lit, new = self.lit() if self.active else (), self._new.copy()
        held = []
        for card in self.cards:
            mark = _LIT * (card in lit)
            if card in new:
                new.remove(card)
                mark += _NEW
            held.append(
                Held(self._face_of(card, look), mark, card in lit, on_turn and card not in lit)
            )
        return held

    def paint(self, canvas: Canvas) -> None:
        if not self.cards:
            seat = self.match.seat if self.match and self.match.view else None
            if place := seat is not None and self.view.place(seat):
                out = f"You are out, in {words.ordinal(place)} place"
                canvas.centre(canvas.area, canvas.area.height // 2, out, self.inks.good)
            return
        area = canvas.area.shrink((0, 1, self.plan.note_lines, 1))
        self.paint_cards(canvas, area)
        note = self._said or self.note()
        lines = (
            [note] if note.cell_len <= area.width else note.wrap(CONSOLE, area.width)[: area.height]
        )
        for y, line in enumerate(lines, min(area.bottom, canvas.area.bottom - len(lines))):
            canvas.fill(Region(0, y, canvas.area.width, 1), self.inks.floor)
            canvas.line(area, y, line, centred=True)

    def paint_cards(self, canvas: Canvas, area: Region) -> None:
        paint_fan(canvas, area, self.held(), self.cursor, self.plan.card, self.inks)
