"""Who at a table has the name of a friend, but not their key."""

from collections.abc import Iterator

from engine.messages import msg
from net.errors import Code, Refused
from net.guest.match_scene import MatchScene
from net.protocol.messages import Status
from net.store.friends import Friends, NamedKey


class NewKeys:
    def __init__(self, friends: Friends) -> None:
        self.keys: frozenset[bytes] = frozenset()
        """Of those who are at the table now."""
        self._friends = friends
        self._found: dict[NamedKey, bool] = {}

    def check(self, host: bytes, status: Status, match: MatchScene | None) -> Iterator[Refused]:
        """Warn once of each arrival. The seats in the log may not be those in the status."""
        chairs = (*status.seats, *status.watchers, *(match.chairs if match else ()))
        people = [(status.host, host), *((c.name, c.identity) for c in chairs if c.identity)]
        before, self._found = self._found, {}
        for person in dict.fromkeys(people):
            self._found[person] = before.get(person, True) and self._friends.has_new_key(*person)
            if self._found[person] and person not in before:
                warning = msg(
                    "{name} has another key than when you last played together. It may be a new"
                    " machine, or someone else with that name: ask them.",
                    name=person[0],
                )
                yield Refused(Code.NEW_KEY, warning)
        self.keys = frozenset(key for (_, key), is_new in self._found.items() if is_new)
