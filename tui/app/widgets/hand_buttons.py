"""The buttons under a hand. Each keeps its place, whether or not it can be pressed."""

from engine.messages import Text, pmsg
from engine.moves import CHALLENGE, DRAW, PASS, Move
from tui.app.widgets.buttons import BarButton
from tui.common.controllers.hand import HandController


def hand_buttons(hand: HandController) -> list[BarButton]:
    if hand.question:
        naming = hand.question.about == "colour"
        return [
            _button(
                "play", pmsg("button", "name it") if naming else pmsg("button", "swap"), main=True
            ),
            *(_call(hand) if hand.may_call else ()),
            _button("cancel", pmsg("button", "cancel")),
        ]
    hint = BarButton("hint", pmsg("button", "hint"), "hint", hand.on_turn)
    return [*(_for_chains(hand) if hand.ui.chains else _for_single_cards(hand)), hint]


def _for_single_cards(hand: HandController) -> list[BarButton]:
    fits = hand.on_turn and bool(hand.picked or hand.fitting)
    buttons = [_button("play", pmsg("button", "play"), fits, main=True)]
    if hand.match.may_jump:
        buttons = [_button("jump_in", pmsg("button", "jump in!"), main=True)]
    if hand.ui.picks(hand.match.rules.values):
        buttons.append(_button("pick", pmsg("button", "pick"), fits))
    last = CHALLENGE if CHALLENGE in hand.view.other_moves() else PASS
    return [*buttons, *_call(hand), _move(hand, DRAW, main=not fits), _move(hand, last)]


def _for_chains(hand: HandController) -> list[BarButton]:
    picked, fits = bool(hand.picked), bool(hand.fitting)
    first = _button("pick", pmsg("button", "pick"), fits, main=True)
    return [
        _button("take_back", pmsg("button: take a card back", "back")) if picked else first,
        _button("play", pmsg("button", "lay"), picked, main=True),
        _button("longest", pmsg("button", "longest"), fits or picked),
        _move(hand, PASS if hand.on_turn and hand.view.drew else DRAW, main=not (fits or picked)),
        _button("order", pmsg("button", "order")),
    ]


def _call(hand: HandController) -> list[BarButton]:
    label = pmsg("button", "✓ called") if hand.calling else pmsg("button", "call")
    return [_button("call", label, hand.may_call, hand.calling)] if hand.view.calls else []


def _move(hand: HandController, move: Move, main: bool = False) -> BarButton:
    allowed = hand.on_turn and move in hand.view.other_moves()
    return _button(move.verb, hand.ui.label(hand.view, move, capital=False), allowed, main)


def _button(name: str, label: Text, enabled: bool = True, main: bool = False) -> BarButton:
    action = "confirm" if name == "play" else name
    return BarButton(name, label, f"hand('{action}')", enabled, main)
