"""Machines with records of a club, and a table's club with no sockets between its two sides."""

from collections import deque
from functools import cache
from random import Random

from net.club.guest import ClubGuest
from net.club.host import ClubHost
from net.club.scene import ClubScene
from net.crypto.keys import EnvelopeKey, Identity, digest
from net.errors import Refused
from net.log.codec import pack, unpack
from net.log.entries import Player
from net.protocol import club as c
from net.protocol.messages import Chair, Status
from net.protocol.options import TableOptions
from net.replica.record import write_record
from net.store.clubs import Club, join_club, key_of
from net.store.database import Database
from net.store.history import recent
from net.store.records import checked_match, import_matches
from tests.simulation.world import World, repeatable

TABLE = bytes(16)


def club_called(name):
    secret = digest("test club", name)
    return Club(key_of(secret).public, name, secret)


THURSDAY, FRIDAY = club_called("Thursday"), club_called("Friday")


@cache
def played(seed, club=THURSDAY, moves=0):
    """A checked match. With other `moves` it has the same start and another ending."""
    with repeatable(seed):
        world = World(seed, rules={"hand_size": 3}, sealed=False)
        world.table.room.club, world.chance = club, Random(moves)
        if moves:
            world.people[0].choose = lambda match: match.view.legal()[-1 if match.step < 20 else 0]
        return checked_match(write_record(world.sit_down().play().replica.entries))


def ids(*seeds):
    return {played(seed)[0].id for seed in seeds}


class Machine:
    def __init__(self, name, *seeds, club=THURSDAY):
        self.name, self.db = name, Database.in_memory()
        self.identity = Identity(digest("test machine", name))
        self.key = self.identity.public
        self.player = Player(name, self.key, EnvelopeKey(self.identity, TABLE).public)
        self.heard, self.said, self.warnings, self.scenes = [], [], [], []
        if club:
            join_club(self.db, club.name, club.secret)
        self.keep(*map(played, seeds))

    def keep(self, *matches):
        import_matches(self.db, matches)

    @property
    def matches(self):
        return {match.id for match in recent(self.db)}

    @property
    def scene(self):
        return self.scenes[-1]


class Meeting:
    """A host and whoever sits down. Messages are packed and unpacked, and keep their order."""

    def __init__(self, host, club=THURSDAY, headless=False):
        self.host, self.guests, self.queue = host, {}, deque()
        self.status = Status("host", TableOptions(), (), owner=None if headless else host.key)
        self.table = ClubHost(club, host.key, host.db, self.status, headless)
        self.tamper = lambda message: message
        """Changes what the host sends."""
        if not headless:
            self.sit(host)

    def sit(self, machine, watch=False, run=True, visitor=False):
        self.guests[machine] = guest = ClubGuest(machine.identity, TABLE, machine.db, visitor)
        guest.connected(self.host.key)
        if not watch:
            self.status.seats += (Chair(machine.name, machine.key, None),)
        self.from_host(self.table.arrive(machine, machine.player))
        return self.run() if run else self

    def leave(self, machine):
        self.guests.pop(machine).close()
        self.from_host(self.table.depart(machine))

    def answer(self, machine, join=True):
        self.from_guest(machine, self.guests[machine].answer(join))
        return self.run()

    def say(self, machine, *messages):
        self.from_guest(machine, messages)
        return self.run()

    def from_host(self, outputs):
        self.queue += [(link, "down", self.tamper(message)) for link, message in outputs]

    def from_guest(self, machine, outputs):
        for output in outputs:
            if isinstance(output, ClubScene):
                machine.scenes.append(output)
            elif isinstance(output, Refused):
                machine.warnings.append(str(output))
            else:
                self.queue.append((machine, "up", output))

    def run(self, until=lambda: False):
        for _ in range(10_000):
            if until() or not self.queue:
                return self
            machine, way, message = self.queue.popleft()
            if machine not in self.guests:
                continue
            if way == "up":
                machine.said.append(message := unpack(pack(message), c.ClubFromGuest))
                self.from_host(self.table.receive(machine, message))
            else:
                machine.heard.append(message := unpack(pack(message), c.ClubFromHost))
                self.from_guest(machine, self.guests[machine].receive(message))
        raise AssertionError("the exchange is going round in circles")


def of_kind(kind, messages):
    return [message for message in messages if isinstance(message, kind)]
