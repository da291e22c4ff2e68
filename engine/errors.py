"""What the engine refuses. Every message is written for a player."""

from engine.messages import MessageError


class IllegalMove(MessageError, ValueError):
    """The rules do not allow this move now. Nothing has changed."""


class UnreadableMove(IllegalMove):
    """The text is not a move of this game at all."""


class BadRules(MessageError, ValueError):
    """No match can be played with these options or this many seats."""


class BadPosition(ValueError):
    """A position is malformed. `key` is the key at fault."""

    def __init__(self, key: str, reason: str) -> None:
        plain = isinstance(key, str) and key.isprintable()
        super().__init__(f"{(key if plain else repr(key))[:40]}: {reason}")
        self.key = key
