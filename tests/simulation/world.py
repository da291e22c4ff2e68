"""A table and its guests with no sockets and a make-believe clock.

Messages really are packed and unpacked, and wait in one queue in order of arrival time.
"""

import heapq
from contextlib import contextmanager
from functools import cache
from itertools import count
from random import Random
from unittest.mock import patch

from cryptography.exceptions import InvalidTag

from engine.match import Rules
from net.crypto import keys
from net.crypto.keys import Identity, digest
from net.errors import Ended, Refused
from net.guest.election import ToPeer
from net.guest.guest import Guest
from net.guest.scene import NewHost, Role, Scene
from net.host.peers import HangUp, Note, Peer, Send
from net.host.table import Table
from net.log.codec import pack, unpack
from net.protocol import messages as m
from net.protocol.handshake import Caller
from net.protocol.options import TableOptions
from net.store.bookmarks import Bookmark, bookmarks
from net.store.database import Database
from net.store.tables import TableState, stored_log, stored_tables

NAMES = ("ana", "ben", "cy", "dara", "eli", "flo")
ADDRESS = "192.0.2.1:8808"
END = ("192.0.2.1", 50_000)


class Cardboard:
    """Stands in for HPKE, whose own randomness would make a seed play differently each time."""

    def encrypt(self, contents, public, info):
        return keys.digest("for", public.public_bytes_raw(), info) + contents

    def decrypt(self, envelope, private, info):
        if envelope[:32] != keys.digest("for", private.public_key().public_bytes_raw(), info):
            raise InvalidTag
        return envelope[32:]


@contextmanager
def repeatable(seed=0, real_envelopes=False):
    """Make a seed deal the same cards every time."""
    with (
        patch("secrets.token_bytes", Random(f"secrets {seed}").randbytes),
        patch("net.replica.start.now_in_log", lambda: 10**12),  # It goes into the first hash.
        patch.object(keys, "_HPKE", keys._HPKE if real_envelopes else Cardboard()),
        # Each signature is still checked, but once for all the peers of this process.
        patch("net.replica.start.verify", cache(keys.verify)),
    ):
        yield


class Wire:
    """One connection. Messages keep their order, and those under way are lost when it is cut."""

    def __init__(self, person, peer, host):
        self.person, self.peer, self.host = person, peer, host
        self.open = True
        self.free_at = {"up": 0.0, "down": 0.0}


class Person:
    def __init__(self, world, name, watch=False, role=Role.PLAYER):
        self.world, self.name, self.watch, self.role = world, name, watch, role
        self.identity = Identity(digest("test", world.seed, name))
        self.key = self.identity.public
        self.db = Database.in_memory()
        self.wire = self.scene = self.ended = None
        self.refusals, self.heard, self.new_hosts = [], [], []
        self.seen_at, self.browser = END, False
        self.plays = True
        """Whether it moves by itself when it is its turn."""
        self.takes_the_table = True
        """Its answer to an offer; None is silence."""
        self.restart()

    def restart(self):
        """Start the process again: only the disk is left."""
        world = self.world
        fresh = Bookmark(self.identity.public, self.name, world.id, world.host.public, ADDRESS)
        self.guest = Guest(self.identity, next(iter(bookmarks(self.db)), fresh), self.db, self.role)
        self.scene = self.ended = None

    def peer(self, host):
        """This person as a table sees them arrive."""
        guest, end = self.guest, END
        greeting = m.Greeting.ours(self.world.id, bytes(32), False)
        claims = guest.claims | (
            {"end": end, "port": 8808} if self.role.hosts and host != self.key else {}
        )
        caller = Caller(self.identity, self.name, watch=self.watch, browser=self.browser)
        return Peer.from_hello(
            caller.hello(host, greeting, guest.tracker.known, **claims), self.seen_at
        )

    def connect(self, host=None):
        world, host = self.world, host or self.world.host.public
        peer = self.peer(host)
        self.wire = world.wires[peer] = Wire(self, peer, host)
        self.guest.connected(host, ADDRESS)
        world.tell_table(lambda table: table.arrive(peer, world.now), host)

    def cut(self, host_notices_in=0.0):
        wire, self.wire, world = self.wire, None, self.world
        if wire and wire.open:
            wire.open = False
            world.after(host_notices_in, world.depart, wire)
            self.handle(self.guest.lost(world.now))
            world.dropped(self)

    def leave(self):
        self.handle(self.guest.leave())
        self.wire = None

    def send(self, message):
        if self.wire:
            self.world.carry(self.wire, "up", message)

    def move(self, move, step=None):
        self.handle(self.guest.move(move, step))

    @property
    def match(self):
        return self.scene and self.scene.match

    @property
    def replica(self):
        return self.guest.tracker.replica

    def hear(self, packed):
        self.heard.append(packed)
        if not self.ended:
            self.handle(self.guest.receive(unpack(packed, m.FromHost | m.Welcome), self.world.now))

    def handle(self, outputs):
        for output in outputs:
            if isinstance(output, Scene):
                self.scene = output
                self.world.seen(self, output)
                if output.offered:
                    self.world.after(0, self.answer_offer)
            elif isinstance(output, Refused):
                self.refusals.append(output)
            elif isinstance(output, NewHost):
                self.new_hosts.append(output)
            elif isinstance(output, Ended):
                self.ended = output
                self.cut()
                return
            elif isinstance(output, ToPeer):
                self.world.tell_guest(self, output)
            else:
                self.send(output)

    def take_turn(self):
        match = self.match
        if self.plays and self.wire and match and not match.pending:
            if match.my_move:
                self.move(self.choose(match), match.step)
            elif match.may_jump:
                self.move(match.view.legal()[0], match.step)

    def answer_offer(self):
        if self.scene and self.scene.offered and self.takes_the_table is not None:
            self.handle(self.guest.answer_offer(self.takes_the_table, self.world.now))

    def choose(self, match):
        return match.rules.game.bots[self.world.options.level](match.view, self.world.chance)


class World:
    def __init__(
        self, seed=0, people=2, bots=0, game="ocho", rules=None, rounds=1, seated=False, **options
    ):
        """If `seated`, the first person is the host."""
        self.seed, self.chance = seed, Random(seed)
        self.now = 0.0
        self._queue, self._order = [], count()
        self.wires, self.notes = {}, []
        self.host = Identity(
            digest("test", seed, NAMES[0]) if seated else digest("test host", seed)
        )
        self.id = digest("test table", seed)[:16]
        self.people = [Person(self, name) for name in NAMES[:people]]
        self.db = self.people[0].db if seated else Database.in_memory()
        options = {"players": people + bots, "pace": 0, "level": "easy", "sealed": False} | options
        self.options = TableOptions(Rules(game, rules or {}, rounds), **options)
        state = TableState(
            self.id, "host", digest("salt", seed), self.options, None, not seated, bots
        )
        self.tables = {self.host.public: Table(self.host, state, self.db, self.now)}
        """By the key of their hosts."""

    def sit_down(self):
        for person in self.people:
            person.connect()
        return self

    def add(self, name, watch=False):
        person = Person(self, name, watch)
        person.connect()
        return person

    @property
    def table(self):
        return self.tables[self.host.public]

    @property
    def replica(self):
        """The host's."""
        return self.table.room.replica

    def restart_host(self):
        for wire in self.wires.values():
            if wire.person.wire is wire:
                wire.person.cut()
            wire.open = False
        self.wires = {}
        [state] = stored_tables(self.db)
        log = stored_log(self.db, self.id)
        self.tables[self.host.public] = Table(self.host, state, self.db, self.now, log)
        self.tell_table(lambda table: table.tick(self.now))

    # Time

    def after(self, delay, action, *arguments):
        heapq.heappush(self._queue, (self.now + delay, next(self._order), action, arguments))

    def run(self, until=None, seconds=100_000):
        """Run until a condition holds, which must happen, or else for some seconds."""
        end = self.now + seconds
        for _ in range(500_000):
            if until and until():
                return self
            wakes = ((table.wake, host) for host, table in self.tables.items())
            wake, host = min((each for each in wakes if each[0] is not None), default=(None, None))
            if self._queue and self._queue[0][0] <= min(end, end if wake is None else wake):
                self.now, _, action, arguments = heapq.heappop(self._queue)
                action(*arguments)
            elif wake is not None and wake <= end:
                self.now = max(self.now, wake) + 1e-6  # A real clock is never exactly on time.
                self.tell_table(lambda table: table.tick(self.now), host)
            else:
                assert until is None, f"nothing more happens: {self.notes[-5:]}"
                self.now = end
                return self
        raise AssertionError("the table is going round in circles")

    def play(self):
        """Run until every person has seen the end of the match, or has been made to leave."""
        return self.run(lambda: all(p.ended or (p.match and p.match.over) for p in self.people))

    def seen(self, person, scene):
        match = scene.match
        if match and (match.my_move or match.may_jump) and not match.pending:
            self.after(self.thinking_time(), person.take_turn)

    def dropped(self, person):
        """A person's link is down. It stays down until the test connects it again."""

    def thinking_time(self):
        return 0.1

    # Messages

    def delay(self):
        return 0.001

    def depart(self, wire):
        self.tell_table(lambda table: table.depart(wire.peer, self.now), wire.host)

    def tell_table(self, event, host=None):
        table = self.tables.get(host or self.host.public)
        for output in event(table) if table else ():
            match output:
                case Send(peer, message):
                    self.carry(self.wires[peer], "down", message)
                case HangUp(peer):
                    self.carry(self.wires[peer], "down", None)
                case Note(text):
                    self.notes.append(text)

    def carry(self, wire, way, message):
        wire.free_at[way] = max(wire.free_at[way], self.now + self.delay())
        arrival = (wire.free_at[way], next(self._order))
        heapq.heappush(
            self._queue, (*arrival, self._deliver, (wire, way, message and pack(message)))
        )

    def _deliver(self, wire, way, packed):
        if not wire.open:
            return
        if way == "up":
            message = unpack(packed, m.FromGuest)
            self.tell_table(lambda table: table.receive(wire.peer, message, self.now), wire.host)
        elif wire.person.wire is not wire:
            return
        elif packed is None:
            wire.person.cut()
        else:
            wire.person.hear(packed)
