"""A hand of cards with a cursor. It turns keys and clicks into intents, and paints the outcome."""

from collections.abc import Collection
from contextlib import suppress
from dataclasses import replace
from typing import ClassVar

from rich.text import Text as RichText
from textual.binding import BindingType
from textual.geometry import Region
from textual.message import Message

from engine.draft import Ask, Offer
from engine.messages import Text, msg, nmsg, sentences
from engine.moves import CHALLENGE, DRAW, PASS, Card, Move
from net import MatchScene, Refused
from tui.app.draw.canvas import CONSOLE, Canvas
from tui.app.draw.pictures import chip
from tui.app.keys import bind
from tui.app.widgets.buttons import BarButton
from tui.app.widgets.fan import FannedCard, paint_fan
from tui.app.widgets.hand_buttons import hand_buttons
from tui.app.widgets.layouts import LAYOUTS, Layout
from tui.app.widgets.middle import DrawnMiddle, middle_of
from tui.app.widgets.painted import Painted
from tui.app.widgets.picker import Swatch, paint_picker
from tui.common.controllers.hand import CardCopy, HandController, HandNote
from tui.common.games.catalog import GAME_UIS
from tui.common.games.palette import WILD
from tui.common.games.ui import CardFace
from tui.common.intents import hand as intents
from tui.common.text import words
from tui.common.text.language import render, spans

_LIT, _NEW = "●", "+"
_COLOUR_ACTIONS = {a: letter for ui in GAME_UIS.values() for letter, a in ui.colour_actions.items()}
_OPTIONAL = ("call", "challenge", "jump_in", "longest", "order")
"""The actions that only some games and rules have."""


class HandWidget(Painted, can_focus=True):
    BINDINGS: ClassVar[list[BindingType]] = [
        bind("card_left", "step(-1)"),
        bind("card_right", "step(1)"),
        bind("previous_fit", "jump(-1)"),
        bind("next_fit", "jump(1)"),
        bind("first_card", "point(0)"),
        bind("last_card", "point(-1)"),
        bind("play", "confirm"),
        *map(bind, ("pick", "take_back", "cancel", "draw", "pass", *_OPTIONAL)),
        *(bind(action, f"name('{letter}')") for action, letter in _COLOUR_ACTIONS.items()),
    ]

    class Changed(Message):
        """The choice has changed. The screen repaints the hand with the felt, as one frame."""

    class Moved(Message):
        def __init__(self, move: Move, step: int) -> None:
            super().__init__()
            self.move, self.step = move, step

    def __init__(self) -> None:
        super().__init__()
        self.state = HandController()
        self.match: MatchScene | None = None
        self.plan = LAYOUTS[-1]
        self.cursor = 0
        self._copies: list[CardCopy] = []
        self._offer = 0
        """The cursor, while a question is open."""

    @property
    def cards(self) -> list[Card]:
        return [each.card for each in self._copies]

    # Following the table

    def show(self, match: MatchScene, plan: Layout) -> None:
        self.match, self.plan, state = match, plan, self.state
        if state.follow(match):
            self._sort()
            if not state.suggests:
                self.cursor = 0
                self._point_at(set(self.cards).difference(state.fitting))
            elif fitting := state.fitting:
                drawn = state.view.hand[-1]
                self._point_at([drawn] if state.view.drew and drawn in fitting else fitting)
        if move := state.go_on():
            self.post_message(self.Moved(move, match.step))
        self.repaint()

    def _sort(self) -> None:
        """Put the hand in order, with the cursor staying on its card."""
        at = self.cards[self.cursor : self.cursor + 1]
        self._copies = self.state.cards(by_suit=self.ocho.settings.sort == "suit")
        self.cursor = max(0, min(self.cursor, len(self._copies) - 1))
        self._point_at(at)

    def _point_at(self, cards: Collection[Card]) -> None:
        """Put the cursor on the nearest of these cards that is not picked, if there is one."""
        places = (
            place
            for place, each in enumerate(self._copies)
            if each.card in cards and each not in self.state.picked
        )
        self.cursor = min(places, key=lambda place: abs(place - self.cursor), default=self.cursor)

    def show_advice(self) -> None:
        """Show the cards that a hint has picked. For one card, the cursor is enough."""
        state = self.state
        self._follow_picks()
        if len(state.picked) == 1 and not state.ui.chains:
            self.cursor, state.picked = self._copies.index(state.picked[0]), ()
        self.post_message(self.Changed())

    def _follow_picks(self) -> None:
        if picked := self.state.picked:
            if not self.state.fitting:
                self.cursor = self._copies.index(picked[-1])
            self._point_at(self.state.fitting)

    # Keys and clicks

    def unused_actions(self) -> Collection[str]:
        """Those that this table's rules have no use for, which the help leaves out."""
        used = self.state.ui.actions(self.state.match.rules.values)
        return {*_OPTIONAL, *_COLOUR_ACTIONS}.difference(used)

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        if not self._copies or action in self.unused_actions():
            return False
        if question := self.state.question:
            if action == "name":
                return question.about == "colour"
            return action not in ("pass", "challenge", "jump_in")
        return action != "name"

    def obey(self, intent: type[intents.AtStep], *fields: object) -> bool:
        """Returns whether the intent was accepted. If not, the note says why."""
        state, step = self.state, self.state.match.step
        asked = state.question
        self.post_message(self.Changed())
        with suppress(Refused):
            if move := state.obey(intent(step, *fields)):
                self.post_message(self.Moved(move, step))
            if state.question and state.question is not asked:
                offers = state.question.offers
                self._offer = offers.index(max(offers, key=self._preference))
            return True
        return False

    def _preference(self, offer: Offer) -> tuple[bool, int]:
        state = self.state
        return state.is_advised(offer), state.ui.worth(state.view, offer) if state.suggests else 0

    def _say(self, note: HandNote | None) -> None:
        self.state.note = note
        self.repaint()

    def _play(self) -> None:
        cards = self.state.laying or (self.cards[self.cursor],)
        self.obey(intents.MakeMove, Move("play", cards))

    def action_confirm(self) -> None:
        state = self.state
        if state.question:
            self.action_answer(self._offer)
        elif state.match.may_jump:
            key = self.key("jump_in")
            self._say(HandNote(msg("It is not your turn, but {key} jumps in.", key=key), "bad"))
        elif state.suggests and state.on_turn and not (state.picked or state.fitting):
            self.obey(intents.MakeMove, state.view.other_moves()[-1])
        elif state.ui.chains and not state.picked:
            self.action_pick()
        else:
            self._play()

    def action_tap(self, place: int) -> None:
        """The first tap chooses a card and the second plays it, as fingers are wider than cards."""
        again = place == self.cursor
        self.action_point(place)
        if self.state.picked or (self.state.ui.chains and self.state.on_turn):
            self.action_pick()
        elif again and not self.state.ui.chains:
            self._play()

    def action_pick(self) -> None:
        state, before = self.state, len(self.state.picked)
        if state.question or not state.ui.picks(state.match.rules.values):
            self.action_confirm()
        elif self.obey(intents.PickCard, *self._copies[self.cursor]) and len(state.picked) > before:
            self._follow_picks()

    def action_take_back(self) -> None:
        picked = len(self.state.picked)
        self._put_back(picked if self.state.question else max(0, picked - 1))

    def action_cancel(self) -> None:
        self._put_back(0)

    def _put_back(self, keep: int) -> None:
        for first in self.state.picked[keep:][:1]:
            self.cursor = self._copies.index(first)
        self.obey(intents.PutBack, keep)

    def action_longest(self) -> None:
        if self.obey(intents.PickLongest):
            self._follow_picks()

    def action_jump_in(self) -> None:
        if self.state.match.may_jump:
            self._point_at([self.state.view.top])
            self._play()
        else:
            self._say(
                HandNote(msg("Jump in out of turn, with the very card that is on top."), "bad")
            )

    def action_answer(self, place: int) -> None:
        if question := self.state.question:
            self.obey(intents.MakeMove, question.offers[place].move)

    def action_name(self, letter: str) -> None:
        if question := self.state.question:
            self.action_answer([offer.word for offer in question.offers].index(letter))

    def action_call(self) -> None:
        self.obey(intents.CallLastCard)

    def action_draw(self) -> None:
        self.obey(intents.MakeMove, DRAW)

    def action_pass(self) -> None:
        self.obey(intents.MakeMove, PASS)

    def action_challenge(self) -> None:
        self.obey(intents.MakeMove, CHALLENGE)

    def action_order(self) -> None:
        by_suit = self.ocho.settings.sort == "rank"
        self.ocho.change_settings(replace(self.ocho.settings, sort="suit" if by_suit else "rank"))
        self._sort()
        self._say(HandNote(msg("Ordered by suit") if by_suit else msg("Ordered by rank")))

    def action_point(self, place: int) -> None:
        if question := self.state.question:
            self._offer = place % len(question.offers)
        else:
            self.cursor = place % max(1, len(self._copies))
        self._say(None)

    def action_step(self, way: int) -> None:
        self.action_point((self._offer if self.state.question else self.cursor) + way)

    def action_jump(self, way: int) -> None:
        """To the next card that fits."""
        cards, fitting = self.cards, () if self.state.question else self.state.fitting
        steps = (way * nth for nth in range(1, len(cards) + 1))
        fits = (step for step in steps if cards[(self.cursor + step) % len(cards)] in fitting)
        self.action_step(next(fits, way))

    def on_mouse_scroll_up(self) -> None:
        self.action_step(-1)

    def on_mouse_scroll_down(self) -> None:
        self.action_step(1)

    # Painting

    def middle(self) -> DrawnMiddle:
        return middle_of(self.state, self.look, self.inks)

    def buttons(self) -> list[BarButton]:
        return hand_buttons(self.state)

    def paint(self, canvas: Canvas) -> None:
        if not self._copies:
            seat = self.match.seat if self.match and self.match.view else None
            if place := seat is not None and self.state.view.place(seat):
                out = msg("You are out, in {place} place", place=words.ordinal(place))
                canvas.centre(canvas.area, canvas.area.height // 2, render(out), self.inks.good)
            return
        area = canvas.area.shrink((0, 1, self.plan.note_lines, 1))
        if question := self.state.question:
            paint_picker(canvas, area, [*map(self._swatch, question.offers)], self._offer)
        else:
            paint_fan(canvas, area, self._fanned(), self.cursor, self.plan.card, self.inks)
        note = self._note()
        lines = (
            [note] if note.cell_len <= area.width else note.wrap(CONSOLE, area.width)[: area.height]
        )
        for y, line in enumerate(lines, min(area.bottom, canvas.area.bottom - len(lines))):
            canvas.fill(Region(0, y, canvas.area.width, 1), self.inks.floor)
            canvas.line(area, y, line, centred=True)

    def _face(self, card: Card) -> CardFace:
        return self.state.ui.face(card, self.look)

    def _fanned(self) -> list[FannedCard]:
        state, fanned = self.state, []
        fitting, new, on_turn = state.fitting, state.new_cards.copy(), state.on_turn
        for each in self._copies:
            face, fits = self._face(each.card), each.card in fitting
            mark = _LIT if fits else ""
            if each.card in new:
                new.remove(each.card)
                mark += _NEW
            if each in state.picked:
                fanned.append(FannedCard(face, str(state.picked.index(each) + 1), lift=2))
            else:
                fanned.append(FannedCard(face, mark, lift=fits, dim=on_turn and not fits))
        return fanned

    def _swatch(self, offer: Offer) -> Swatch:
        state, seat = self.state, offer.move.swap
        count = state.ui.worth(state.view, offer) if seat is None else state.view.counts[seat]
        held = render(nmsg("{count} held", "{count} held", count))
        if seat is not None:
            return Swatch(state.match.chairs[seat].name, held, WILD)
        key = self.key(state.ui.colour_actions[offer.word])
        return Swatch(render(state.ui.swatch(offer)), held, self.look.colour(offer.word), key)

    def _note(self) -> RichText:
        state, inks = self.state, self.inks
        if note := state.note:
            said = render(self._with_key(note))
            return RichText(f"✗ {said}" if note.tone == "bad" else said, getattr(inks, note.tone))
        if state.question:
            return RichText(render(self._asked(state.question)), inks.strong)
        card = self.cards[self.cursor]
        text, lead, good = state.ui.note(state.view, state.match.teller, card, state.laying)
        if not (lead or state.picked) and card in state.fitting and state.draft(card).more:
            text = msg("{effect}; {key} picks several", effect=text, key=self.key("pick"))
        line = RichText.assemble((render(lead), inks.strong))
        if lead and text:
            line.append(" · ", inks.muted)
        for span in spans(text):
            if span.card and state.picked:
                line.append(chip(self._face(span.card)))
            elif span.card and not lead:
                line.append(span.text, inks.strong)
            else:
                line.append(span.text, inks.good if good else inks.muted)
        return line

    def _with_key(self, note: HandNote) -> Text:
        key = self.key(note.action)
        if note.action == "call":
            return sentences(note.text, msg("Press {key} before such a play.", key=key))
        return msg("{hint} (key {key})", hint=note.text, key=key) if key else note.text

    def _asked(self, question: Ask) -> Text:
        card = self.state.match.teller.card(question.offers[0].move.cards[-1])
        if question.about == "colour":
            return msg("{card}: name a colour", card=card)
        return msg("{card}: swap hands with whom?", card=card)
