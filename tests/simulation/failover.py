"""A world in which any process can stop and the network can split, so tables change hosts.

It stands in for `net.succession`: it does what the guests' and the tables' logic asks of a shell.
"""

from itertools import count

from net import limits
from net.errors import Code, Refused
from net.guest.election import PeerLink
from net.host.peers import Send
from net.host.table import Table
from net.log.codec import pack, unpack
from net.protocol import messages as m
from net.protocol.election import FromPeer
from net.store.tables import drop_table, stored_log, stored_tables
from tests.simulation.world import ADDRESS, Wire, World


class Line:
    """A call between two guests."""

    def __init__(self, caller, callee):
        self.ends = {caller: PeerLink(callee.key, False), callee: PeerLink(caller.key, True)}
        self.guests = {caller: caller.guest, callee: callee.guest}
        self.free_at = dict.fromkeys(self.ends, 0.0)
        self.open = True

    def other(self, person):
        return next(each for each in self.ends if each is not person)


class FailoverWorld(World):
    def __init__(self, *arguments, **options):
        super().__init__(*arguments, **options)
        self.stopped, self.beyond = set(), set()
        """The keys of processes that are not running, and of those on the far side of a split."""
        self.lines, self.terms = [], {}
        self.choices = {}
        """What each person answers when asked. Those who are not in it say nothing."""
        self._looks, self._look = {}, count()
        self.after(limits.RETRY_EVERY, self._find_successors)

    def person(self, key):
        return next((each for each in self.people if each.key == key), None)

    def reaches(self, one, other):
        return not {one, other} & self.stopped and (one in self.beyond) == (other in self.beyond)

    # What can happen

    def stop(self, key, noticed_in=0.0):
        """A process is killed: only its disk is left."""
        self.stopped.add(key)
        self.tables.pop(key, None)
        self._sever(noticed_in)
        person = self.person(key)
        (person.db if person else self.db).backlog._jobs.clear()
        if person:
            person.wire = None
            person.restart()

    def start(self, key):
        """It runs again: `ocho host --resume` if it has a table, and else it returns to one."""
        self.stopped.discard(key)
        person = self.person(key)
        db, identity = (person.db, person.identity) if person else (self.db, self.host)
        for state in stored_tables(db):
            self.tables[key] = Table(identity, state, db, self.now, stored_log(db, state.key))
            if successor := self._successor(key):
                del self.tables[key]
                drop_table(db, state.key)
                if person:
                    person.guest.progress.redirect(successor)
            self.tell_table(lambda table: table.tick(self.now), key)
        if person:
            if key not in self.tables:
                person.handle(person.guest.restore(self.now))
            self.look(person)

    def split(self, *keys):
        """Cut these off from the rest. With none, mend the network."""
        self.beyond = set(keys)
        self._sever(limits.SILENCE)

    def hand_over(self, host, heir):
        """Raises `Refused` at once, or else goes on by itself."""

        def finish(tries):
            if host in self.tables and tries:
                try:
                    self.tell_table(lambda table: table.hand_over(heir.key, self.now), host)
                except Refused:
                    return
                self.after(0.5, finish, tries - 1)

        self.tell_table(lambda table: table.offer(heir.key, self.now), host)
        self.after(0.1, finish, 10)

    def _sever(self, noticed_in):
        for wire in self.wires.values():
            if wire.open and not self.reaches(wire.person.key, wire.host):
                wire.open = False
                self.after(noticed_in, self._notice, wire)
        for line in self.lines:
            if line.open and not self.reaches(*(person.key for person in line.ends)):
                line.open = False
                self.after(noticed_in, self._hang_up, line)

    def _notice(self, wire):
        self.depart(wire)
        if wire.person.wire is wire:
            wire.person.wire = None
            wire.person.handle(wire.person.guest.lost(self.now))
            self.dropped(wire.person)

    # A host's shell

    def tell_table(self, event, host=None):
        host = host or self.host.public
        super().tell_table(event, host)
        if host in self.tables and self.tables[host].heir:
            del self.tables[host]

    def _find_successors(self):
        for key in list(self.tables):
            if moved := self._successor(key):
                self.tell_table(
                    lambda table, to=moved: table.give_way(m.TableMoved(to), self.now), key
                )
        self.after(limits.RETRY_EVERY, self._find_successors)

    def _successor(self, key):
        room = self.tables[key].room
        for place in room.rivals(self.now)[1] if len(self.tables) > 1 else ():
            rival = self.reaches(key, place.identity) and self.tables.get(place.identity)
            ours = room.replica
            if rival and rival.room.replica.overrules(ours):
                return place
        return None

    # A guest's shell

    def dropped(self, person):
        self.look(person)

    def look(self, person, pause=0.0):
        """Look for the table until it is found, in place of any search under way."""
        self._looks[person] = number = next(self._look)
        self.after(pause, self._look_once, person, number)

    def _look_once(self, person, number):
        if person.ended and person.ended.code == Code.IDENTITY:
            person.ended = None  # Whoever it was could not prove that they host the table.
        if number != self._looks[person] or person.wire or person.ended:
            return
        if person.key in self.stopped:
            return
        guest = person.guest
        self.look(person, 0.5 + self.chance.random())
        person.handle(guest.tick(self.now, guest.wants_calls))
        self.decide(person)
        if guest is not person.guest or self._take_over(person):
            return
        hosts = [guest.progress.bookmark.fingerprint, *(place.identity for place in guest.places)]
        self.chance.shuffle(hosts)
        for host in [person.key] if person.key in self.tables else dict.fromkeys(hosts):
            if not self.reaches(person.key, host):
                continue
            if host not in self.tables:
                self._call(person, self.person(host))
            elif self._knock(person, host):
                return

    def decide(self, person):
        outage, choice = person.scene and person.scene.outage, self.choices.get(person)
        if outage and outage.can_carry_on and choice not in (None, outage.choice):
            person.handle(person.guest.choose(choice))

    def _knock(self, person, host):
        peer = person.peer(host)
        wire = self.wires[peer] = Wire(person, peer, host)

        def arrive(table):
            effects = table.arrive(peer, self.now)
            answer = next(each.message for each in effects if isinstance(each, Send))
            if isinstance(answer, m.Welcome) and answer.wants_log:
                for message in person.guest.whole_log():
                    effects += table.receive(peer, message, self.now)
            elif isinstance(answer, m.Welcome):
                self._disconnect_all(person)
                person.wire = wire
                person.guest.connected(host, ADDRESS)
            return effects

        self.tell_table(arrive, host)
        wire.open = wire.open and person.wire is wire
        return person.wire is wire

    def _take_over(self, person):
        guest = person.guest
        if not guest.takeover or person.key in self.tables or person.wire:
            return False
        takeover, guest.takeover = guest.takeover, None
        self._disconnect_all(person)
        table = Table(person.identity, takeover.state, person.db, self.now, takeover.log, True)
        replica = table.room.replica
        if replica and replica.changes[-1].elected:
            assert self.terms.setdefault(replica.term, person) is person, "two hosts in one term"
        self.tables[person.key] = table
        self.tell_table(lambda table: table.tick(self.now), person.key)
        if person.key in self.tables:
            self._knock(person, person.key)
        return True

    # Calls between guests

    def _line(self, person, call):
        return next((line for line in self.lines if line.ends.get(person) == call), None)

    def _call(self, caller, callee):
        listens = callee and callee is not caller and not callee.wire and callee.guest.wants_calls
        if not listens or self._line(caller, PeerLink(callee.key, False)):
            return
        if callee.guest.may_call(caller.key) and caller.guest.may_call(callee.key):
            if standby := caller.peer(callee.key).standby:
                callee.guest.learn_of(standby)
            self.lines.append(line := Line(caller, callee))
            for person, call in line.ends.items():
                person.handle(line.guests[person].meet(call))

    def tell_guest(self, sender, tell):
        if line := self._line(sender, tell.link):
            receiver = line.other(sender)
            line.free_at[receiver] = max(line.free_at[receiver], self.now + self.delay()) + 1e-9
            packed = pack(tell.message)
            self.after(line.free_at[receiver] - self.now, self.hear_guest, line, receiver, packed)

    def hear_guest(self, line, person, packed):
        if line.open:
            person.handle(person.guest.hear(line.ends[person], unpack(packed, FromPeer)))
            self._take_over(person)

    def _disconnect_all(self, person):
        person.guest.disconnect_all()
        for line in self.lines:
            if line.open and person in line.ends:
                line.open = False
                self.after(self.delay(), self._hang_up, line)

    def _hang_up(self, line):
        self.lines.remove(line)
        for person, call in line.ends.items():
            if person.guest is line.guests[person] and not person.wire:
                person.handle(person.guest.disconnect(call))
                self._take_over(person)
