"""A visitor's hand, as the page lays it out."""

from engine.draft import Ask
from engine.messages import pmsg
from engine.moves import DRAW
from net import Scene
from tui.common.controllers.hand import HandController, HandDriver
from tui.common.intents import hand as intents
from tui.common.models import hand as models
from tui.common.models.parts import Button, Remark

_KEYS = {"draw": "d", "pass": "p", "challenge": "x"}


def page_hand(driver: HandDriver, scene: Scene, by_suit: bool) -> models.Hand:
    driver.catch_up()
    return laid_out(driver.hand, by_suit, scene.status.options.hints)


def laid_out(hand: HandController, by_suit: bool, hints: bool) -> models.Hand:
    if hand.match.view is None or hand.match.seat is None:
        return models.Hand([], [], False, Remark(""), [], None, None, None)
    match, view, step = hand.match, hand.view, hand.match.step
    moving, picked = hand.awaits_player, hand.picked
    lit = set(hand.fitting if hand.active else view.hand)
    if hand.active and not hand.ui.chains:  # A tap on one of these begins another play.
        lit.update(hand.draft().more)
    cards = [
        models.Held(
            id=f"{each.card} {each.copy}",
            card=each.card,
            about=view.explain(each.card, match.teller),
            tap=intents.TapCard(step, *each) if moving else None,
            dim=each.card not in lit and each not in picked,
            picked=picked.index(each) + 1 if each in picked else 0,
        )
        for each in hand.cards(by_suit)
    ]
    return models.Hand(
        cards=cards,
        laying=[each.card for each in picked],
        second_tap_plays=not hand.ui.chains,
        note=Remark(hand.note.text, hand.note.tone) if hand.note else Remark(""),
        buttons=_buttons(hand, moving, hints),
        draw=intents.MakeMove(step, DRAW) if moving and DRAW in view.other_moves() else None,
        put_back=intents.PutBack(step) if moving and picked else None,
        question=_question(hand, hand.question) if moving and hand.question else None,
    )


def _buttons(hand: HandController, moving: bool, hints: bool) -> list[Button]:
    match, view, step, buttons = hand.match, hand.view, hand.match.step, []
    stuck = not (hand.fitting or hand.picked)
    if hints:
        asking = intents.AskHint(step) if moving and match.my_move else None
        buttons.append(Button(pmsg("button", "Hint"), asking, key="h"))
    if hand.ui.chains:
        longest = intents.PickLongest(step) if moving and not stuck else None
        buttons.append(Button(pmsg("button", "Longest"), longest, key="l"))
    if moving and hand.may_call:
        call = intents.CallLastCard(step)
        buttons.append(Button(pmsg("button", "Call"), call, key="c", pressed=hand.calling))
    moves = view.other_moves() if moving else []
    others = [
        Button(
            hand.ui.label(view, move, capital=True),
            intents.MakeMove(step, move),
            stuck and move == moves[-1],
            _KEYS[move.verb],
        )
        for move in moves
    ]
    verb = pmsg("button", "Lay") if hand.ui.chains else pmsg("button", "Play")
    return [
        *buttons,
        *(others or [Button(pmsg("button", "Draw"), None, key="d")]),
        Button(
            pmsg("button", "Jump in") if match.may_jump else verb,
            intents.Lay(step) if moving and hand.picked else None,
            main=True,
            key="ArrowUp",
        ),
    ]


def _question(hand: HandController, ask: Ask) -> models.Question:
    step, card = hand.match.step, ask.offers[0].move.cards[-1]

    choices = [
        models.Choice(
            Button(each.label, intents.MakeMove(step, each.move), hand.is_advised(each), each.word),
            f"{card} {each.word}" if ask.about == "colour" else "",
            each.move.swap,
        )
        for each in ask.offers
    ]
    cancel = intents.PutBack(step, keep=len(hand.picked))
    return models.Question(ask.question, card, choices, cancel)
