"""One voter's program for the `explorer`: a real `Guest` that can be copied and compared.

Like `net.succession`, it does what the guest's logic asks of its shell. Its player chooses to carry
on whenever that is offered.
"""

from contextlib import ExitStack, contextmanager
from copy import deepcopy
from unittest.mock import patch

from msgspec import Struct

from engine.match import Rules
from net.crypto.keys import Identity
from net.errors import Code, Ended
from net.guest.election import ToPeer
from net.guest.guest import Guest
from net.host.peers import Peer
from net.log.codec import pack, unpack
from net.log.entries import Player, Start
from net.log.keyring import Keyring
from net.protocol import messages as m
from net.protocol.election import ElectionState, FromPeer
from net.protocol.handshake import Caller
from net.store.bookmarks import Bookmark
from net.store.database import StorageError
from net.store.tables import TableState
from tests.simulation.world import ADDRESS, END

HUNG_UP = b""
"""The last thing that comes down a link."""


class Disk:
    """Stands in for a guest's database and its backlog, which cannot be copied."""

    def __init__(self, bookmark):
        self.bookmark, self.failed, self.backlog = bookmark, False, self

    def write(self, key, job):
        self.flush()
        job()

    def flush(self):
        if self.failed:
            raise StorageError("The disk is full.")

    def rows(self, *query):
        return []


class StoredTable(Struct, eq=False):
    state: TableState
    log: tuple[bytes, ...]


@contextmanager
def copyable():
    """Let guests use a `Disk`, and let their copies share what never changes."""

    def save(disk, bookmark, durable=False):
        if isinstance(disk, Disk):
            disk.bookmark = bookmark

    shared = Identity, Keyring, Rules, Player, Start, Bookmark, m.Status, ElectionState, StoredTable
    with ExitStack() as stack:
        stack.enter_context(patch("net.guest.progress.save_bookmark", save))
        stack.enter_context(patch("net.guest.progress.stored_tables", lambda disk: []))
        for kind in shared:
            stack.enter_context(patch.object(kind, "__deepcopy__", lambda it, _: it, create=True))
        yield


class VoterProcess:
    def __init__(self, identity, role, bookmark):
        self.identity, self.role, self.disk = identity, role, Disk(bookmark)
        self.guest = Guest(identity, bookmark, self.disk, role)
        self.now, self.ended = 0.0, None
        self.host = None
        """The key of the host whose table it is at."""
        self.table = None
        self.sent = []
        """To other guests, in its last step."""

    def after(self, action, *arguments):
        """A copy of this process that has called one of the methods below."""
        # Copying the log takes most of the time, and most steps cannot change it.
        follower = self.guest.tracker.follower
        same_log = action in ("meet", "time_out") or (action == "hear" and _is_state(arguments[1]))
        process = deepcopy(self, {id(follower): follower} if same_log else {})
        process.sent = []
        getattr(process, action)(*arguments)
        process._search()
        return process

    def meet(self, link):
        self._handle(self.guest.meet(link))

    def hear(self, link, packed):
        if packed == HUNG_UP:
            self._handle(self.guest.disconnect(link))
        else:
            self._handle(self.guest.hear(link, unpack(packed, FromPeer)))

    def time_out(self):
        self.now = min(self.timers)

    def join(self, host, messages):
        self.guest.disconnect_all()
        self.guest.connected(host, ADDRESS)
        self.host = host
        self._receive(messages)
        if self.ended and self.ended.code == Code.IDENTITY:
            self.ended = None
            self.lose_host()

    def lose_host(self, last_messages=()):
        self._receive(last_messages)
        self.host = None
        self._handle(self.guest.lost(self.now))

    def give_way(self, last_messages):
        self.table = None
        self.lose_host(last_messages)

    def give_up_vote(self):
        self._handle(self.guest.choose("wait"))

    def break_disk(self):
        self.disk.failed = True

    def restart(self):
        self.guest, self.host = Guest(self.identity, self.disk.bookmark, self.disk, self.role), None
        if not self.table:
            self._handle(self.guest.restore(self.now))

    def _receive(self, messages):
        for packed in messages:
            if not self.ended:
                self._handle(self.guest.receive(unpack(packed, m.FromHost | m.Welcome), self.now))
        self._handle(self.guest.save())

    def _search(self):
        guest = self.guest
        if self.searching and guest.wait:
            if not guest.wait.asking:  # The grace time passes.
                self.now = guest.wait.ask_at
                self._handle(guest.tick(self.now, listening=False))
            self._handle(guest.tick(self.now, guest.wants_calls))
            if guest.outage.can_carry_on and guest.outage.choice != "carry on":
                self._handle(guest.choose("carry on"))
        if guest.takeover and not self.table:
            self.table = StoredTable(guest.takeover.state, guest.takeover.log)
            guest.disconnect_all()

    def _handle(self, outputs):
        for output in outputs:
            if isinstance(output, ToPeer):
                self.sent.append((output.link, pack(output.message)))
            elif isinstance(output, Ended):
                self.ended = output

    # What the explorer reads

    @property
    def searching(self):
        return not (self.host or self.table or self.ended)

    @property
    def timers(self):
        wait = self.guest.wait
        ends = (wait.deferral_ends, wait.winner_due) if wait and self.searching else ()
        return [end for end in ends if end and end > self.now]

    @property
    def links(self):
        return self.guest.wait.election.links if self.guest.wait else []

    def peer(self, host):
        """This process as a table sees it arrive."""
        guest, bookmark = self.guest, self.guest.progress.bookmark
        claims = guest.claims
        if self.role.hosts and host != self.identity.public:
            claims |= {"end": END, "port": 8808}
        greeting = m.Greeting.ours(bookmark.table, bytes(32), False)
        hello = Caller(self.identity, bookmark.name).hello(
            host, greeting, guest.tracker.known, **claims
        )
        return Peer.from_hello(hello, END)

    def key(self):
        """All that can bear on what it does next. Times count from now."""
        guest, wait, replica = self.guest, self.guest.wait, self.guest.tracker.replica
        election = None
        if wait:
            fields = vars(wait.election) | {"_identity": None, "_progress": None, "_links": None}
            links = sorted((link, pack(each)) for link, each in wait.election._links.items())
            ends = [end and max(0, end - self.now) for end in (wait.deferral_ends, wait.winner_due)]
            election = repr((fields, links, ends, wait._stored_head))
        return (
            pack((guest.progress.bookmark, self.disk.bookmark, guest.status)),
            (self.disk.failed, guest.progress.disk_fault),
            replica and replica.head,
            election,
            self.host,
            self.table and self.table.log,
            self.ended and self.ended.code,
        )


def _is_state(packed):
    return packed == HUNG_UP or isinstance(unpack(packed, FromPeer), ElectionState)
