"""Ocho's hand. A play is a card, or under a house rule several, and then whatever it must name."""

from collections.abc import Collection
from typing import ClassVar

from msgspec.structs import replace
from rich.text import Text
from textual.binding import BindingType
from textual.geometry import Region

from engine.draft import Ask, Draft, Offer
from engine.moves import CHALLENGE, Card, Move
from engine.ocho.cards import COLOUR, COLOURS, name_card
from engine.ocho.events import MissedCall, name_direction
from engine.ocho.view import OchoView
from engine.teller import cards_in_words
from tui.app.draw.canvas import Canvas
from tui.app.draw.pictures import chip
from tui.app.games.ocho.faces import face
from tui.app.games.ocho.picker import Swatch, paint_picker
from tui.app.keys import bind
from tui.app.widgets.buttons import Button
from tui.app.widgets.fan import Held
from tui.app.widgets.hand import Hand
from tui.app.widgets.middle import Middle
from tui.common.presenters.palette import WILD
from tui.common.presenters.situation import in_play
from tui.common.text.language import render

_PILE_SHOWN = 3
_NEEDS_OPTION = {"call": "last_call", "challenge": "challenge", "jump_in": "jump_in"}


class OchoHand(Hand[OchoView]):
    BINDINGS: ClassVar[list[BindingType]] = [
        *map(bind, ("pick", "take_back", "cancel", *_NEEDS_OPTION)),
        *(bind(name, f"name('{letter}')") for letter, name in COLOURS.items()),
    ]

    picked: tuple[int, ...] = ()
    """Places in the hand, in the order of the play."""
    asking: Ask | None = None
    calling = False
    _offer = 0
    _hinted = Move("play")

    def _draft(self, places: tuple[int, ...]) -> Draft:
        assert self.match
        cards = tuple(self.cards[place] for place in places)
        return self.view.draft(self.match.teller, Move("play", cards))

    def lit(self) -> Collection[Card]:
        if self.picked:
            return self._draft(self.picked).more
        return self.view.playable if self.on_turn else [self.view.top] * self.may_jump

    def start_afresh(self, before: OchoView | None) -> None:
        self.picked, self.asking, self._hinted = (), None, Move("play")
        self.calling = self.calling and before is not None and before.hand == self.view.hand
        for event in self.view.events[len(before.events) :] if before else ():
            if isinstance(event, MissedCall) and event.seat == self.view.seat:
                cost, key = cards_in_words(event.count), self.key("call")
                self.refuse(f"No call, so you drew {cost}. Press {key} before such a play.")

    def propose(self, move: Move) -> None:
        self.picked, self.asking, self._hinted, self.calling = (), None, move, move.call
        self.point_at(move.cards[:1])
        for card in move.cards if len(move.cards) > 1 else ():
            self.picked += (next(at for at in self._unpicked() if self.cards[at] == card),)
        self.changed()

    def _unpicked(self) -> list[int]:
        return [place for place in range(len(self.cards)) if place not in self.picked]

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        if not (self.match and self.match.view):
            return False
        if action in _NEEDS_OPTION:
            return bool(self.view.options[_NEEDS_OPTION[action]]) and not self.asking
        naming = bool(self.asking and self.asking.about == "colour")
        return {"name": naming, "pass": not self.asking}.get(action, True)

    def unused_actions(self) -> Collection[str]:
        assert self.match
        rules = self.match.rules.values
        return [action for action, option in _NEEDS_OPTION.items() if not rules[option]]

    # What is shown

    def held(self) -> list[Held]:
        held = super().held()
        for nth, place in enumerate(self.picked, 1):
            held[place] = Held(held[place].face, str(nth), lift=2)
        return held

    def note(self) -> Text:
        assert self.match
        view, inks, card = self.view, self.inks, self.cards[self.cursor]
        if self.asking:
            asked = "name a colour" if self.asking.about == "colour" else "swap hands with whom?"
            return Text(f"{name_card(self.asking.offers[0].move.cards[-1])}: {asked}", inks.strong)
        if self.picked:
            chips = Text(" ").join(chip(self.face(self.cards[place])) for place in self.picked)
            return Text.assemble(chips, (" The last one sets the colour", inks.muted))
        if self.on_turn and view.before and view.sender is not None:
            doubt = f"if {self.match.teller.who(view.sender)} holds {COLOURS[view.before]}"
            odds = f": {doubt}, they draw 4; if not, you draw 6"
            return Text.assemble(("Challenge", inks.strong), (odds, inks.muted))
        name, _, effect = render(view.explain(card, self.match.teller)).partition(":")
        if self._has_fellows():
            effect += f"; {self.key('pick')} picks several"
        return Text.assemble((name, inks.strong), (f":{effect}", inks.muted))

    def _has_fellows(self) -> bool:
        several = self.on_turn and self.view.options["multiples"]
        return (
            several
            and self.cards[self.cursor] in self.lit()
            and bool(self._draft((self.cursor,)).more)
        )

    def middle(self) -> Middle:
        assert self.match
        view = self.view
        top = face(view.top, self.look, view.colour)
        way = f"{'↻' if view.direction > 0 else '↺'} {name_direction(view.direction)}"
        facts = [chip(top, f" {COLOURS[view.colour]} "), Text(way)]
        if view.penalty and in_play(view):
            coming = f" +{view.penalty} is coming at {self.match.teller.whom(view.turn)} "
            facts.append(Text(coming, self.inks.alarm))
        under = map(self.face, view.pile[-_PILE_SHOWN:-1])
        return Middle(
            [*under, top], facts, heaped=True, direction=view.direction, penalty=view.penalty
        )

    def buttons(self) -> list[Button]:
        if self.asking:
            verb = "name it" if self.asking.about == "colour" else "swap"
            return [
                Button("play", verb, "hand('confirm')", main=True),
                Button("cancel", "cancel", "hand('cancel')"),
            ]
        view, on_turn = self.view, self.on_turn
        fits = on_turn and bool(view.playable)
        first = Button("play", "play", "hand('confirm')", fits, main=True)
        if self.may_jump:
            first = Button("jump_in", "jump in!", "hand('jump_in')", main=True)
        draw = f"take {view.penalty}" if on_turn and view.penalty else "draw"
        other = Button("pass", "pass", "hand('pass')", on_turn and view.drew)
        if on_turn and view.before:
            other = Button("challenge", "challenge", "hand('challenge')")
        call = "✓ called" if self.calling else "call"
        return [
            first,
            *[Button("pick", "pick", "hand('pick')", fits)] * view.options["multiples"],
            *[Button("call", call, "hand('call')", self._may_call, self.calling)] * view.calls,
            Button("draw", draw, "hand('draw')", on_turn and view.may_draw, main=not fits),
            other,
            Button("hint", "hint", "hint", on_turn),
        ]

    def paint_cards(self, canvas: Canvas, area: Region) -> None:
        if self.asking:
            paint_picker(canvas, area, [*map(self._swatch, self.asking.offers)], self._offer)
        else:
            super().paint_cards(canvas, area)

    def _swatch(self, offer: Offer) -> Swatch:
        assert self.match
        if (seat := offer.move.swap) is not None:
            return Swatch(self.match.chairs[seat].name, f"{self.view.counts[seat]} held", WILD)
        held, colours = f"{self._worth(offer)} held", self.look.colour(offer.word)
        return Swatch(render(offer.label).upper(), held, colours, self.key(render(offer.label)))

    def _worth(self, offer: Offer) -> int:
        """The picker starts on the longest colour, or on the shortest hand."""
        if offer.move.swap is not None:
            return -self.view.counts[offer.move.swap]
        return sum(COLOUR[card] == offer.word for card in self.cards)

    # Building a play

    def action_confirm(self) -> None:
        if self.asking:
            self.action_answer(self._offer)
        elif self.may_jump:
            self.refuse(f"It is not your turn, but {self.key('jump_in')} jumps in.")
        elif self.may_choose() and not self.view.playable:
            self.make(self.view.other_moves()[-1])
        else:
            self._play()

    def action_tap(self, place: int) -> None:
        """The first tap chooses a card and the second plays it, as fingers are wider than cards."""
        again = place == self.cursor
        self.action_point(place)
        if self.picked:
            self.action_pick()
        elif again:
            self._play()

    def action_jump_in(self) -> None:
        if self.may_jump:
            self.point_at([self.view.top])
            self._play()
        else:
            self.refuse("Jump in out of turn, with the very card that is on top.")

    def action_pick(self) -> None:
        if self.asking or not self.view.options["multiples"]:
            self.action_confirm()
        elif self.cursor in self.picked:
            self._hold(self.picked[: self.picked.index(self.cursor)])
        elif self._fits(self.picked):
            self._hold((*self.picked, self.cursor))
            more = self.lit()
            self.cursor = next(
                (at for at in self._unpicked() if self.cards[at] in more), self.cursor
            )

    def action_take_back(self) -> None:
        self._hold(self.picked if self.asking else self.picked[:-1])

    def action_cancel(self) -> None:
        self._hold(())

    def _hold(self, places: tuple[int, ...]) -> None:
        self.picked, self.asking = places, None
        self.changed()

    def _fits(self, after: tuple[int, ...]) -> bool:
        """Whether the card under the cursor can follow these. If not, says why."""
        if not self.may_choose():
            return False
        if reason := self._draft(after).why_not.get(self.cards[self.cursor]):
            self.refuse(render(reason))
        return not reason

    def _play(self) -> None:
        if not (self.picked or self._fits(())):
            return
        draft = self._draft(self.picked or (self.cursor,))
        if draft.ask:
            offers, hinted = draft.ask.offers, replace(self._hinted, call=False)
            best = max(offers, key=lambda offer: (offer.move == hinted, self._worth(offer)))
            self.asking, self._offer = draft.ask, offers.index(best)
            self.changed()
        else:
            self._send(draft.move)

    def action_answer(self, place: int) -> None:
        if self.asking:
            self._send(self.asking.offers[place].move)
            self._hold(self.picked)

    def action_name(self, letter: str) -> None:
        self.action_answer(list(COLOURS).index(letter))

    def _send(self, move: Move) -> None:
        self.make(replace(move, call=self.calling and len(self.cards) == len(move.cards) + 1))

    @property
    def _may_call(self) -> bool:
        return len(self.cards) == max(1, len(self.picked)) + 1

    def action_call(self) -> None:
        if self._may_call or self.calling:
            self.calling = not self.calling
            self.changed()
        else:
            self.refuse("Call just before the play that leaves you one card.")

    def action_challenge(self) -> None:
        self.make(CHALLENGE)

    # The cursor goes through the picker while that is up

    def action_point(self, place: int) -> None:
        if self.asking:
            self._offer = place % len(self.asking.offers)
            self.say(None)
        else:
            super().action_point(place)

    def action_step(self, way: int) -> None:
        self.action_point((self._offer if self.asking else self.cursor) + way)

    def action_jump(self, way: int) -> None:
        if self.asking:
            self.action_step(way)
        else:
            super().action_jump(way)
