"""Failures that are told to a person as they are."""

from enum import StrEnum

from engine.messages import MessageError, Text


class Code(StrEnum):
    """Why something was refused, or ended. The values are on the wire and in `--json`."""

    # What was typed
    ADDRESS = "address"
    CHAT = "chat"
    NAME = "name"
    OPTIONS = "options"
    UNREADABLE = "unreadable"
    # Joining
    BUSY = "busy"
    CODE = "code"
    FULL = "full"
    IDENTITY = "identity"
    PUBLIC = "public"
    SUPERSEDED = "superseded"
    VERSION = "version"
    WAIT = "wait"
    # A move
    ILLEGAL = "illegal"
    NO_MATCH = "no-match"
    PAUSED = "paused"
    RECONNECTING = "reconnecting"
    STALE = "stale"
    TURN = "turn"
    WATCHING = "watching"
    # A request
    HEIR = "heir"
    NO_HINTS = "no-hints"
    OWNER = "owner"
    SEAT = "seat"
    SLOW = "slow"
    START = "start"
    UNDER_WAY = "under-way"
    VOTE = "vote"
    # Warnings
    ABANDONED = "abandoned"
    CLUB = "club"
    DISK = "disk"
    LEFT_OUT = "left-out"
    NAMESAKE = "namesake"
    NEW_KEY = "new-key"
    OVERRULED = "overruled"
    UNSEALED = "unsealed"
    # No longer at the table
    CHEATING = "cheating"
    CLOSED = "closed"
    KEPT = "kept"
    LOST = "lost"
    MOVED = "moved"
    PROTOCOL = "protocol"
    REMOVED = "removed"
    REPLACED = "replaced"


class OchoError(MessageError):
    """Something went wrong. The message is one line, with the cause and what to try."""


class ProtocolError(OchoError):
    """The other end sent something that no honest peer of this version sends."""


class _Coded(OchoError):
    def __init__(self, code: Code, message: Text) -> None:
        super().__init__(message)
        self.code = code


class Refused(_Coded):
    """A request was turned down. Programs can rely on `code`; the message is for people."""


class Ended(_Coded):
    """A guest is no longer at its table. `code` says why."""
