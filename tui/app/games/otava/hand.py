"""Otava's hand: cards are picked one after another into a chain, which is then laid."""

from collections.abc import Collection, Sequence
from dataclasses import replace
from functools import reduce
from typing import ClassVar

from rich.text import Text
from textual.binding import BindingType

from engine.messages import capitalised, full_stop
from engine.moves import DRAW, PASS, Card, Move
from engine.otava.cards import RANK, name_card, value
from engine.otava.chain import Chain
from engine.otava.view import PILE_SHOWN, OtavaView
from tui.app.draw.pictures import chip
from tui.app.keys import bind
from tui.app.widgets.buttons import Button
from tui.app.widgets.fan import Held
from tui.app.widgets.hand import Hand
from tui.app.widgets.middle import Middle
from tui.common.text.language import render

_RUNS = {1: "▲ run going up", -1: "▼ run going down"}
_SUIT_ORDER = "cdsh"
"""Black and red take turns."""


class OtavaHand(Hand[OtavaView]):
    BINDINGS: ClassVar[list[BindingType]] = [
        bind("pick"),
        bind("take_back"),
        bind("cancel", "clear"),
        bind("longest"),
        bind("order"),
    ]

    picked: tuple[Card, ...] = ()

    @property
    def chain(self) -> Chain:
        return reduce(Chain.then, self.picked, self.view.chain())

    def lit(self) -> Collection[Card]:
        return self.chain.followers(self.view.hand)

    def start_afresh(self, before: OtavaView | None) -> None:
        # A draw in mid-chain keeps the chain, unless its reshuffle has ended the run beneath.
        if not (before and self.on_turn and before.pile == self.view.pile):
            self.picked = ()

    def in_order(self, cards: Sequence[Card]) -> list[Card]:
        if self.ocho.settings.sort == "rank":
            return super().in_order(cards)
        return sorted(cards, key=lambda card: (_SUIT_ORDER.index(card[-1]), RANK[card]))

    def propose(self, move: Move) -> None:
        self._hold(move.cards)

    def held(self) -> list[Held]:
        held = super().held()
        for nth, card in enumerate(self.picked, 1):
            held[self.cards.index(card)] = Held(self.face(card), str(nth), lift=2)
        return held

    def note(self) -> Text:
        inks = self.inks
        if not self.picked:
            card = self.cards[self.cursor]
            worth = f" · {name_card(card)} counts {value(card)}"
            held = f"{self.view.points} points in hand"
            return Text.assemble((held, inks.strong), (worth, inks.muted))
        left = self.view.points - sum(map(value, self.picked))
        after = (f" leaves {left} points", inks.muted) if left else (" goes out!", inks.good)
        return Text.assemble(Text(" ").join(chip(self.face(card)) for card in self.picked), after)

    def middle(self) -> Middle:
        assert self.match
        view, chain, inks = self.view, self.chain, self.inks
        facts = [Text(f"takes {chain.allows()}", inks.muted)]
        facts += [Text(_RUNS[chain.run], inks.accent)] if chain.run else []
        facts += [Text("✓ you have drawn")] * (self.on_turn and view.drew)
        pile = [self.face(card) for card in view.pile[-PILE_SHOWN:]]
        return Middle(pile, facts, laying=[self.face(card) for card in self.picked])

    def buttons(self) -> list[Button]:
        on_turn, picked = self.on_turn, bool(self.picked)
        fits = on_turn and bool(self.lit())
        stuck = not (fits or picked)
        last = Button("draw", "draw", "hand('draw')", on_turn, main=stuck)
        if on_turn and self.view.drew:
            last = Button("pass", "pass", "hand('pass')", main=stuck)
        first = Button("pick", "pick", "hand('pick')", fits, main=True)
        if picked:
            first = Button("take_back", "back", "hand('take_back')")
        return [
            first,
            Button("play", "lay", "hand('confirm')", picked, main=True),
            Button("longest", "longest", "hand('longest')", not stuck),
            last,
            Button("order", "order", "hand('order')"),
            Button("hint", "hint", "hint", on_turn),
        ]

    # Acting

    def action_confirm(self) -> None:
        if not self.may_choose():
            return
        if self.picked:
            self.make(Move("play", self.picked))
        elif self.lit():
            self.action_pick()
        else:
            self.make(PASS if self.view.drew else DRAW)

    def action_tap(self, place: int) -> None:
        self.action_point(place)
        if self.on_turn:
            self.action_pick()

    def action_pick(self) -> None:
        if not self.may_choose():
            return
        card = self.cards[self.cursor]
        if card in self.picked:
            self._put_back(self.picked.index(card))
        elif reason := self.chain.why_not(card):
            self.refuse(render(full_stop(capitalised(reason))))
        else:
            self._hold((*self.picked, card))

    def action_take_back(self) -> None:
        self._put_back(len(self.picked) - 1)

    def action_clear(self) -> None:
        self._put_back(0)

    def action_longest(self) -> None:
        if not self.may_choose():
            return
        if longest := self.view.longest_play():
            self._hold(longest)
        else:
            self.refuse(f"Nothing fits on the {name_card(self.view.top)}.")

    def action_order(self) -> None:
        if self.cards:
            settings = self.ocho.settings
            by_rank = settings.sort == "rank"
            self.ocho.change_settings(replace(settings, sort="suit" if by_rank else "rank"))
            self.sort()
            self.say(Text(f"Ordered by {self.ocho.settings.sort}", self.inks.muted))

    def _hold(self, cards: tuple[Card, ...]) -> None:
        self.picked = cards
        self.point_at(self.lit() or cards[-1:])
        self.changed()

    def _put_back(self, first: int) -> None:
        """Return the picked cards from the one at `first` on."""
        if self.picked:
            self.point_at([self.picked[first]])
            self.picked = self.picked[:first]
            self.changed()
