"""Going from one match to the next without the lobby, when everyone is for it."""

from collections.abc import Sequence

from net.host.lobby import Lobby
from net.host.peers import Peer


class RematchVote:
    def __init__(self, lobby: Lobby) -> None:
        self._lobby, self._options, self._players = lobby, lobby.options, [*lobby.players]
        self.agreed: set[bytes] = set()

    def stands(self, lobby: Lobby) -> bool:
        """Whether the lobby is as the last match left it."""
        same = (lobby, lobby.options, lobby.players) == (self._lobby, self._options, self._players)
        return same and not lobby.held_open

    def waiting(self, seated: Sequence[Peer]) -> tuple[bytes, ...]:
        """The seated people who have agreed to the rematch and are ready."""
        return tuple(p.identity for p in seated if p.ready and p.identity in self.agreed)
