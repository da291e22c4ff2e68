"""The watchers who have asked for a seat. One who loses the connection keeps their place."""

from collections.abc import Iterable

from net import limits
from net.protocol.messages import Person


class WaitingList:
    def __init__(self, people: Iterable[Person], now: float) -> None:
        """Those who waited at the table before it was resumed or moved count as away."""
        self._people = {person.identity: person for person in people}
        self._kept_until = dict.fromkeys(self._people, now + limits.RETRY_FOR)
        """For those who are away."""

    def __contains__(self, identity: bytes) -> bool:
        return identity in self._people

    @property
    def people(self) -> tuple[Person, ...]:
        """In the order in which they asked."""
        return tuple(self._people.values())

    def add(self, person: Person) -> None:
        """Someone who is already on the list keeps their place, and is no longer away."""
        self._people[person.identity] = person
        self._kept_until.pop(person.identity, None)
        if len(self._people) > limits.WATCHERS + limits.SEATS:
            self.remove(next(iter(self._kept_until), person.identity))

    def remove(self, identity: bytes | None) -> None:
        if identity:
            self._people.pop(identity, None)
            self._kept_until.pop(identity, None)

    def away(self, identity: bytes, now: float) -> None:
        if identity in self._people:
            self._kept_until[identity] = now + limits.RETRY_FOR

    def expire(self, now: float) -> None:
        for identity in [each for each, until in self._kept_until.items() if until <= now]:
            self.remove(identity)
