"""One finding of a review, in words."""

from msgspec import Struct

from engine.messages import Text


class FindingModel(Struct, frozen=True):
    """All but `place` are whole sentences. One that does not apply is empty."""

    place: Text
    played: Text
    cost: Text
    repeats: Text
    better: Text
    why: Text
    advice: Text
