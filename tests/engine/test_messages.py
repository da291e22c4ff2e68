import pickle

import pytest

from engine.errors import IllegalMove
from engine.messages import (
    ENGLISH,
    CardName,
    Language,
    Span,
    all_of,
    any_of,
    msg,
    nmsg,
    sentences,
)
from tests.pseudo import PSEUDO, unmarked

QUEEN = CardName("Qh", "Q♥", msg("Queen of hearts"))


@pytest.mark.parametrize(
    ("text", "english"),
    [
        (msg("{name} has {time:.1f} s", name="Ana", time=2.25), "Ana has 2.2 s"),
        (nmsg("a card", "{count} cards", 1), "a card"),
        (nmsg("a card", "{count} cards", 0), "0 cards"),
        (all_of(["Ana"]), "Ana"),
        (all_of(["Ana", "Ben", "Cy"]), "Ana, Ben and Cy"),
        (any_of(["Ana", "Ben"]), "Ana or Ben"),
        (sentences(msg("One."), None, "", sentences(), msg("Two.")), "One. Two."),
    ],
)
def test_a_message_is_english_unless_a_language_is_asked_for(text, english):
    assert str(text) == english


def test_a_name_is_neither_translated_nor_read_as_a_template():
    assert PSEUDO.render(msg("{name} won", name="{name} Ana")) == "{name} Ana ŵóñ"


def test_a_card_can_be_found_among_the_words_and_said_aloud():
    played = msg("You played {card}", card=QUEEN)
    assert list(ENGLISH.spans(played)) == [Span("You played "), Span("Q♥", "Qh")]
    assert Language(spoken=True).render(played) == "You played Queen of hearts"


def test_messages_are_values():
    assert {msg("{n} left", n=1), msg("{n} left", n=1)} == {msg("{n} left", n=1)}
    assert msg("{n} left", n=1) != msg("{n} left", n=2)
    assert pickle.loads(pickle.dumps(all_of([QUEEN, "x"]))) == all_of([QUEEN, "x"])


def test_an_error_keeps_its_message_for_the_viewer():
    error = IllegalMove(msg("No such card"))
    assert (str(error), PSEUDO.render(error.message)) == ("No such card", "Ñó šúçĥ çáŕð")


def test_the_pseudo_language_finds_english_that_was_rendered_too_soon():
    early = msg("{name} drew {cards}", name="Ana", cards=str(msg("a card")))
    assert unmarked(PSEUDO.render(early), allowed=["Ana"]) == ["card"]
