"""A visitor's hand, and the play that is being built from it. The engine says how it can go on."""

from collections import Counter
from collections.abc import Sequence
from contextlib import suppress

from msgspec.structs import replace

from engine.draft import Draft
from engine.errors import IllegalMove
from engine.moves import DRAW, Card, Move
from engine.teller import Teller
from engine.view import View
from net.errors import Refused
from net.guest.match_scene import MatchScene
from net.session import Session
from tui.common.controllers import hints
from tui.common.intents import hand as intents
from tui.common.models import hand as models
from tui.common.models.parts import Button, Remark
from tui.common.text.language import render
from tui.web.decks import deck_of

Pick = tuple[Card, int]
"""A card, and which of the hand's equal cards it is."""

_KEYS = {"draw": "d", "pass": "p", "challenge": "x"}
_NOTHING = Move("play")


class Hand:
    def __init__(self, session: Session) -> None:
        self._session = session
        self._moment: object = None
        self._beneath: object = None
        self._picks: list[Pick] = []
        self._tapped: Pick | None = None
        """The last one. A card that a hint raised is not played until the player has chosen it."""
        self._asking: Move | None = None
        """A play that waits for its colour or its seat."""
        self._advised: Move | None = None
        self._calling = False
        self._note = Remark("")

    def _catch_up(self) -> tuple[MatchScene, View] | None:
        """The match and the view, if there is a hand. Nothing stays chosen from an earlier turn."""
        match = self._session.scene.match
        if not (match and match.view and match.seat is not None):
            return None
        view = match.view
        if self._moment != (moment := (match.id, match.step)):
            # A draw in mid-play keeps the play, unless its reshuffle has changed the pile.
            beneath = match.id, match.round, view.turn, view.pile
            if not (beneath == self._beneath and deck_of(match.rules.game).chains):
                self._picks = []
            self._moment, self._beneath = moment, beneath
            self._asking = self._advised = self._tapped = None
            self._calling, self._note = False, Remark("")
        return match, view

    def _draft(self, match: MatchScene, view: View) -> Draft | None:
        """None unless this seat can move now."""
        if not (match.my_move or match.may_jump):
            return None
        return view.draft(match.teller, Move("play", tuple(card for card, _ in self._picks)))

    # What the page asks

    async def obey(self, ask: intents.AtStep) -> None:
        now = self._catch_up()
        if not (now and ask.step == now[0].step and (draft := self._draft(*now))):
            return
        match, view = now
        try:
            match ask:
                case intents.Tap(card=card, copy=copy) if 0 <= copy < view.hand.count(card):
                    await self._tap(match, view, draft, (card, copy))
                case intents.Build(move=move):
                    self._build(match, view, move or _NOTHING)
                case intents.Make(move=move):
                    await self._make(match, view, move)
                case intents.Call():
                    self._calling = not self._calling
                case intents.Longest() if best := view.best_plays(1):
                    self._build(match, view, best[0])
                case intents.Hint():
                    await self._hint(match, view)
        except (Refused, IllegalMove) as refusal:
            self._asking, self._note = None, Remark(str(refusal), "bad")

    async def _tap(self, match: MatchScene, view: View, draft: Draft, pick: Pick) -> None:
        card, chains = pick[0], deck_of(match.rules.game).chains
        self._note = Remark("")
        chosen, self._tapped = self._tapped == pick, pick
        if pick in self._picks[-1:] and not chains:
            if chosen:
                await self._make(match, view, draft.move)
        elif pick in self._picks:
            del self._picks[self._picks.index(pick) :]
        elif card in draft.more:
            self._picks.append(pick)
        elif chains:
            raise IllegalMove(draft.why_not[card])
        elif card in (afresh := view.draft(match.teller)).more:
            self._picks = [pick]
        else:
            self._picks = []
            raise IllegalMove(afresh.why_not[card])

    def _build(self, match: MatchScene, view: View, move: Move) -> None:
        view.draft(match.teller, Move("play", move.cards))
        self._picks, self._asking = _numbered(move.cards), None

    async def _make(self, match: MatchScene, view: View, move: Move) -> None:
        if move.verb == "play":
            draft = view.draft(match.teller, move)
            if draft.ask:
                self._asking = move
                return
            move = draft.called() if self._calling else move
        self._asking = None
        await self._session.move(move, match.step)

    async def _hint(self, match: MatchScene, view: View) -> None:
        hint = await hints.ask_hint(self._session)
        if (now := self._catch_up()) and now[0].step == match.step:
            self._build(match, view, hint.move)
            self._advised, self._tapped = hint.move, None
            self._note = Remark(hints.hint_words(hint, match.teller), "good")

    async def draw_on(self) -> None:
        """Where one draws until a card fits, the first press does for all."""
        match = self._session.scene.match
        if match and match.my_move and match.view and match.view.drew and match.view.must_draw_on:
            with suppress(Refused):  # The button is still there.
                await self._session.move(DRAW, match.step)

    # What the page shows

    def shape(self, by_suit: bool) -> models.Hand:
        if not (now := self._catch_up()):
            return models.Hand([], [], False, Remark(""), [], None, None, None)
        match, view = now
        deck, step = deck_of(match.rules.game), match.step
        draft = self._draft(match, view)
        picks = self._picks if draft or match.pending else []
        lit = set(draft.more) if draft else set(view.hand)
        if draft and not deck.chains:
            lit |= set(view.draft(match.teller).more)
        order = deck.by_suit if by_suit else match.rules.game.cards.index
        cards = [
            models.Held(
                id=f"{card} {copy}",
                card=card,
                about=render(view.explain(card, match.teller)),
                tap=intents.Tap(step, card, copy) if draft else None,
                dim=card not in lit and (card, copy) not in picks,
                picked=picks.index((card, copy)) + 1 if (card, copy) in picks else 0,
            )
            for card, copy in _numbered(sorted(view.hand, key=order))
        ]
        return models.Hand(
            cards=cards,
            laying=[card for card, _ in picks],
            second_tap_plays=not deck.chains,
            note=self._note,
            buttons=self._buttons(match, view, draft),
            draw=intents.Make(step, DRAW) if draft and DRAW in draft.others else None,
            put_back=intents.Build(step, None) if draft and picks else None,
            question=self._question(match, view) if draft else None,
        )

    def _buttons(self, match: MatchScene, view: View, draft: Draft | None) -> list[Button]:
        deck, step, buttons = deck_of(match.rules.game), match.step, []
        if self._session.scene.status.options.hints:
            buttons.append(Button("Hint", intents.Hint(step) if match.my_move else None, key="h"))
        if deck.chains:
            fits = draft and (draft.more or self._picks)
            buttons.append(Button("Longest", intents.Longest(step) if fits else None, key="l"))
        if draft and view.calls and len(view.hand) - max(1, len(self._picks)) == 1:
            buttons.append(Button("Call", intents.Call(step), key="c", pressed=self._calling))
        stuck = bool(draft and not (draft.more or self._picks))
        others = [
            Button(
                deck.label(view, move),
                intents.Make(step, move),
                stuck and move == DRAW,
                _KEYS[move.verb],
            )
            for move in (draft.others if draft else ())
        ]
        if stuck and len(others) == 1:
            others[0].main = True
        play = intents.Make(step, draft.move) if draft and self._picks else None
        verb = "Jump in" if match.may_jump else "Lay" if deck.chains else "Play"
        return [
            *buttons,
            *(others or [Button("Draw", None, key="d")]),
            Button(verb, play, True, "ArrowUp"),
        ]

    def _question(self, match: MatchScene, view: View) -> models.Question | None:
        if not (self._asking and (ask := view.draft(_isolating(match), self._asking).ask)):
            return None
        card, advised = self._asking.cards[-1], self._advised

        def is_advised(move: Move) -> bool:
            return bool(advised and (move.colour, move.swap) == (advised.colour, advised.swap))

        choices = [
            models.Choice(
                Button(
                    render(each.label),
                    intents.Make(match.step, each.move),
                    is_advised(each.move),
                    each.word,
                ),
                f"{card} {each.word}" if ask.about == "colour" else "",
            )
            for each in ask.offers
        ]
        return models.Question(
            render(ask.question), card, choices, intents.Build(match.step, self._asking)
        )


def _isolating(match: MatchScene) -> Teller:
    """A name that runs from right to left must not take a number after it along."""
    names = [name if name.isascii() else f"\u2068{name}\u2069" for name in match.teller.names]
    return replace(match.teller, names=names)


def _numbered(cards: Sequence[Card]) -> list[Pick]:
    before: Counter[Card] = Counter()
    picks = []
    for card in cards:
        picks.append((card, before[card]))
        before[card] += 1
    return picks
