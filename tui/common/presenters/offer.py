"""What a guest is asked when the host offers them the table."""

from typing import NamedTuple

from engine.messages import Text, msg
from net import Scene


class OfferPrompt(NamedTuple):
    title: Text
    text: Text
    accept: Text
    decline: Text


def offer_prompt(scene: Scene) -> OfferPrompt | None:
    if not scene.offered:
        return None
    return OfferPrompt(
        msg("{host} asks you to host the table", host=scene.status.host),
        msg("The others will connect to your machine, and the table stops if you close Ocho."),
        msg("Host it"),
        msg("No, thanks"),
    )


def asking(name: str) -> Text:
    return msg("Asking {name} to host the table.", name=name)
