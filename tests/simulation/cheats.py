"""Seeded matches with a dishonest peer, who withholds, replays, forks, and signs whatever it likes.

The cheat has the first seat, spare keys, and perhaps the host's key too, as its own or as a second
one. Everyone else runs the real code. The world notes each unfair thing as it happens, so that the
checks do not rest on the rule that they test.

    python -m tests.simulation.cheats MATCHES [WORKERS]
"""

from collections import Counter
from contextlib import closing, suppress
from functools import partial
from random import Random
from unittest.mock import patch

from engine.errors import IllegalMove
from engine.moves import Move
from net.crypto.keys import Identity, digest
from net.dealers.host_dealt import HostDealt
from net.errors import OchoError, Refused
from net.log import entries as e
from net.log.entries import HOST, Player
from net.log.faults import Fault
from net.log.keyring import Keyring
from net.protocol import messages as m
from net.replica.hosts import sign_vote
from net.replica.record import run_record, write_record
from net.replica.replica import Replica
from net.replica.start import head_after, read_entry
from net.store.database import Database
from net.store.history import recent, record_of
from net.store.leaderboard import leaderboard
from net.store.ratings import FIRST_RATING
from net.store.records import checked_match, import_matches
from net.store.tables import store_table, stored_tables
from tests.simulation.failover import FailoverWorld
from tests.simulation.matches import random_rules, run_seeds, shared_work
from tests.simulation.world import repeatable

ROLES = ("guest", "host", "host under a second key")
LONGEST = 900
"""Seconds. A cheat can stop a match for good, so not every one ends."""


def suppressing(take_turn):
    def try_turn():
        with suppress(Refused):  # The cheat's scene lags behind the log that it has tampered with.
            take_turn()

    return try_turn


class CheatedWorld(FailoverWorld):
    def __init__(self, seed, sealed):
        chance = Random(f"table {seed}")
        self.role = ROLES[seed % len(ROLES)]
        people, bots = chance.choice([2, 2, 3]), chance.choice([0, 0, 0, 1]) * (not sealed)
        rules = random_rules(chance, "ocho", people + bots, sealed) | {"hand_size": 3}
        rounds = chance.choice([1, 2] if sealed else [1, 1, 2, 3])
        seated = self.role == "host"
        super().__init__(seed, people, bots, "ocho", rules, rounds, seated, sealed=sealed)
        self.cheat, *self.honest = self.people
        spares = [Identity(digest("spare", seed, number)) for number in range(2)]
        owned = [self.cheat.identity, *spares, *([] if self.role == "guest" else [self.host])]
        self.keys = {identity.public: identity for identity in owned}
        self.cheat.take_turn = suppressing(self.cheat.take_turn)
        self.choices = dict.fromkeys(self.people, "carry on")
        self.happened, self.tricks_left = Counter(), chance.randint(1, 3)
        self.stacks = chance.random() < 0.15
        self.fouls = set()
        """The hashes of stacked deals, and the plays that the true hand did not allow."""
        self.seen_deals = set()
        """The deals in which an honest person sent something that could show the cheat a card."""
        self.sent, self.forks, self.endings, self.unheard = [], [], {}, ()

    # What the cheat controls

    @property
    def own_table(self):
        return next((key for key in self.tables if key in self.keys), None)

    def carry(self, wire, way, message):
        if isinstance(message, m.Submit) and wire.person.replica:
            self.sent.append(message.entry)
            action, dealing = read_entry(message.entry).action, wire.person.replica.dealing
            honest = wire.person is not self.cheat
            if honest and dealing and isinstance(action, e.Reveal | e.Shares):
                self.seen_deals.add(dealing.context.deal)
            if isinstance(action, self.unheard) and (wire.host in self.keys) == honest:
                self.happened["a part was withheld or dropped"] += 1
                return
        super().carry(wire, way, message)

    def tell_table(self, event, host=None):
        host = host or self.host.public
        table = self.tables.get(host)
        replica = table and table.room.replica
        if not (replica and host in self.keys and self.tricks_left):
            return super().tell_table(event, host)
        told, effects = len(replica.entries), event(table)
        rate = 0.3 if replica.round_over or not replica.in_round else 0.03
        if len(replica.entries) > told and self.chance.random() < rate:
            # It has seen what comes next, and nobody else has.
            self.tricks_left -= 1
            return self.rewrite(host, self.chance.randint(told, len(replica.entries) - 1))
        return super().tell_table(lambda _: effects, host)

    def seen(self, person, scene):
        super().seen(person, scene)
        if person is not self.cheat:
            self.check_endings(person)
        elif scene.match and self.tricks_left and self.chance.random() < 0.04:
            self.tricks_left -= 1
            tricks = [self.submit, self.submit, self.replay, self.withhold, self.usurp, self.fork]
            tricks += [self.cut_off, self.kill_host] if self.own_table else []
            self.after(0, self.chance.choice(tricks))
        if scene.status.awaited and scene.owner:
            self.after(30, person.send, m.Pause(False))

    # Tricks

    def any_action(self, replica, seat):
        """A well-formed action, which the log may or may not take."""
        chance, seats = self.chance, range(len(replica.players))
        some = tuple(each for each in seats if chance.random() < 0.5)
        people = tuple(each for each in some if not replica.players[each].is_bot)
        spare = self.player(chance.choice(list(self.keys.values())))
        earlier = chance.choice([*replica.past_stints, *replica.stints]).player
        hand = replica.dealing.round.hands[max(seat, 0)] if replica.dealing else ()
        card = chance.choice(replica.rules.game.cards)
        colour = None if card[0] in "rygb" else "r"
        return chance.choice(
            [
                e.Deal(people),
                e.Void(some),
                e.Close(chance.choice([None, 1, 2**42])),
                e.Sit(chance.choice(seats), chance.choice([spare, earlier])),
                e.Leave(len(replica.entries)),
                e.Reveal(chance.randbytes(32)),
                e.Answer(chance.choice([True, False, (0,), (card,)])),
                e.Play.of(Move(chance.choice(["draw", "pass"])), ()),
                e.Play.of(Move("play", (card,), colour), tuple(hand[:1])),
            ]
        )

    def player(self, identity):
        return Player("spare", identity.public, Keyring(identity, self.id, b"").envelope_key.public)

    def forge(self, replica, tries):
        """Add to a log whatever it takes of entries that are made up, or were once sent."""
        for _ in range(tries):
            seat = self.chance.choice([HOST, HOST, *range(len(replica.players))])
            entry = replica.sign(seat, self.any_action(replica, seat))
            if self.sent and self.chance.random() < 0.1:
                entry = self.chance.choice(self.sent)
            self.note_foul(replica, entry)
            with suppress(Fault):
                kind = type(replica.append(entry).action).__name__
                self.happened[f"a log took a forged or replayed {kind}"] += 1

    def note_foul(self, replica, entry):
        body = read_entry(entry)
        current = body.answers in (replica.head, replica.prompt)
        if isinstance(body.action, e.Play) and current and body.seat == replica.turn:
            round_ = replica.dealing.round
            if None not in (round_.faces[slot] for slot in round_.hands[body.seat]):
                try:
                    round_.check(body.seat, body.action.move)
                except IllegalMove:
                    self.fouls.add(entry)

    def rewrite(self, host, length):
        """Host the table again from this much of its log, and some forgeries."""
        old, person = self.tables[host].room.replica, self.person(host)
        db = person.db if person else self.db
        replica = Replica.run(old.entries[:length], old.keyring)
        self.forge(replica, self.chance.choice([10, 40]))
        kept = [state for state in stored_tables(db) if state.under_way]
        self.stop(host)
        if replica.match.over:  # No table is needed: the guests have only to be shown the log.
            self.after(1, self.show, replica)
        elif kept:
            store_table(db, kept[0], 0, replica.entries)
        self.start(host)
        self.happened["a host rewrote its log"] += 1

    def show(self, replica):
        self.forks.append(replica)
        for person in self.honest:
            if not person.ended and person.key not in self.stopped:
                person.cut()
                person.guest.connected(replica.host, "192.0.2.9:8808")
                for message in (m.Welcome(None), m.Entries(replica.id, 0, replica.entries)):
                    person.handle(person.guest.receive(message, self.now))

    def submit(self):
        replica = self.cheat.replica
        if replica and replica.me is not None:
            for _ in range(8):
                entry = replica.sign(replica.me, self.any_action(replica, replica.me))
                self.note_foul(replica, entry)
                self.cheat.send(m.Submit(entry))

    def replay(self):
        for entry in self.chance.sample(self.sent, min(5, len(self.sent))):
            self.cheat.send(m.Submit(entry))

    def withhold(self):
        self.unheard = self.chance.choice([e.Reveal, e.Shares, e.Commit | e.Key, e.Play])
        self.after(self.chance.choice([40, 100]), setattr, self, "unheard", ())

    def cut_off(self):
        self.split(self.chance.choice(self.honest).key)
        self.after(self.chance.choice([10, 45, 100]), self.split)

    def kill_host(self):
        """Be rid of a deal by an election. Under a second key, the cheat is still there to vote."""
        if host := self.own_table:
            self.stop(host)
            self.after(self.chance.choice([45, 200]), self.start, host)

    def usurp(self):
        """Drop the link, play cards that it may never have held, and stand for host."""
        replica = self.cheat.replica
        if replica is None or replica.me is None or self.cheat.key in self.tables:
            return
        self.split(self.cheat.key)
        self.after(self.chance.choice([45, 100]), self.split)
        for _ in range(300):
            entry = replica.sign(replica.me, self.any_action(replica, replica.me))
            if isinstance(read_entry(entry).action, e.Play):
                self.note_foul(replica, entry)
                with suppress(Fault):
                    replica.append(entry)
                    self.cheat.guest.progress.follow(replica)
                    self.happened["a guest played on with no host"] += 1

    def fork(self):
        """Make another ending offline, from any step, and show it to the others."""
        if not (log := self.cheat.replica):
            return
        entries = log.entries[: self.chance.randint(1, len(log.entries))]
        replica = Replica.run(entries, None)
        if table := self.tables.get(replica.host) if replica.host in self.keys else None:
            replica = Replica.run(entries, table.room.replica.keyring)
        elif not (replica := self.elect_itself(entries)):
            return
        self.forge(replica, self.chance.choice([0, 20]))
        if self.finish_alone(replica, log.keyring):
            self.happened["an ending was made offline"] += 1
            self.show(replica)

    def elect_itself(self, entries):
        keys = Keyring(self.cheat.identity, self.id, b"fork", host=True)
        replica = Replica.run(entries, keys)
        term, seat = replica.next_term(), replica.seat_of(self.cheat.key)
        vote = sign_vote(self.cheat.identity, self.id, term, self.cheat.key, replica.head)
        elected = e.Elected(term, self.cheat.key, keys.envelope_key.public, ((seat or 0, vote),))
        with suppress(Fault):
            replica.append(replica.sign(HOST, elected))
            return replica
        return None

    def finish_alone(self, host, own_keys):
        own = Replica.run(host.entries, own_keys)
        with suppress(Fault, IllegalMove):
            while not host.match.over:
                entry = self.next_entry(host, own)
                host.append(entry)
                own.append(entry)
        return host.match.over

    def next_entry(self, host, own):
        for each in (host, own):
            if owed := each.owed_action():
                return each.sign(*owed)
        if not host.in_round:
            return host.sign(HOST, e.Deal(() if own.me is None else (own.me,)))
        if host.round_over:
            return host.sign(HOST, host.closing())
        if host.turn is None or (host.turn != own.me and host.moves_itself(host.turn)):
            return host.sign(HOST, e.Void(tuple(each for each in host.owing if each != HOST)))
        if host.turn == own.me and host.moves_itself(own.me):
            return own.sign(own.me, own.play(own.bots_move("normal")))
        return host.sign(host.turn, host.play(host.bots_move("easy")))

    def order(self, honest, dealer, question, seed):
        """The cheat's host deals from a sorted deck. An audit, with the secret open, does not."""
        cards, keyring = honest(dealer, question, seed), dealer.context.keyring
        if self.stacks and dealer.context.me == HOST and keyring.identity.public in self.keys:
            self.fouls.add(dealer.context.deal)
            return cards[1:] + cards[:1]
        return cards

    # Checks

    def check_endings(self, person):
        """A finished match never changes, unless the host finished it without a voter."""
        if (
            person.replica
            and person.replica.match.over
            and self.played_without_voters(person.replica)
        ):
            return
        if person.match and person.match.over:
            ending = person.match.winners, person.match.scores
            assert self.endings.setdefault((person, "shown"), ending) == ending, "an end changed"
        for match in recent(person.db) if person.match and person.match.over else ():
            ending = [(each.won, each.score) for each in match.players]
            if not match.abandoned:
                assert self.endings.setdefault(person, ending) == ending, "a stored end changed"

    @staticmethod
    def played_without_voters(replica):
        """By the bare entries: the last move of a voter, or their last deal, was not theirs."""
        absent = set()
        for body in map(read_entry, replica.entries):
            if not body.by_host:
                absent.discard(body.seat)
            elif isinstance(body.action, e.Play):
                absent.add(body.seat)
            elif isinstance(body.action, e.Deal):
                absent |= set(replica.voters) - set(body.action.people)
        return not absent.isdisjoint(replica.voters)

    def unfairness(self, record):
        """What was unfair in a match, by the world's own notes and the bare entries."""
        replica, head = run_record(record), None
        seats = {person.key: seat for seat, person in enumerate(self.people)}
        deal, parts, left = None, set(), set()
        for entry in replica.entries:
            body, head = read_entry(entry), head_after(head, entry) if head else replica.id
            if entry in self.fouls:
                yield "a move was illegal"
            match body.action:
                case e.Close() if deal in self.fouls:
                    yield "a deal was stacked"
                case e.Deal():
                    deal, parts = head, set()
                case e.Commit() | e.Key():
                    parts.add(body.seat)
                case e.Leave():
                    left.add(body.seat)
                case e.Void() if deal in self.seen_deals:
                    yield "a deal was seen and given up"
                case e.Elected():
                    yield "the host was voted out"
                case e.Close() if not {seats[each.key] for each in self.honest} <= parts:
                    yield "an honest person had no part in a shuffle"
                case e.Sit(seat, player):
                    if seats.setdefault(player.identity, seat) != seat:
                        yield "a key changed seats"
                    if any(seats[p.key] == seat and p.key != player.identity for p in self.honest):
                        yield "an honest person lost their seat"

    def check_record(self, record):
        """As a bystander who is given only this record."""
        with closing(Database.in_memory()) as db:
            import_matches(db, [checked_match(record)])
            [match], unfair = recent(db), list(self.unfairness(record))
            assert match.flaw or not unfair, f"a match is clean, although {unfair[0]}"
            assert not (match.flaw and self.gainers(db)), "a rating rose from an unclean match"
        self.happened[f"records that were {match.flaw or 'clean'}"] += 1
        moved_for = (stint.played_for for stint in run_record(record).stints[1 : len(self.people)])
        if not match.flaw and any(moved_for):
            self.happened["clean records in which the host moved for an honest person"] += 1
        return match

    @staticmethod
    def gainers(db):
        return [row.name for row in leaderboard(db, None, 0) if row.rating > FIRST_RATING]

    def check(self):
        forks = [write_record(replica.entries) for replica in self.forks]
        judged = {record: self.check_record(record) for record in forks}
        for person in self.honest:
            for here in (match for match in recent(person.db) if not match.abandoned):
                record = record_of(person.db, here.id)
                public = judged[record] = judged.get(record) or self.check_record(record)
                # Only a fault in this person's own envelope is not in the record.
                assert here.players == public.players or here.audit == "failed"
                assert not (public.flaw and self.gainers(person.db))
                for fork in forks:
                    with suppress(OchoError):
                        import_matches(person.db, [checked_match(fork)])
                [after] = recent(person.db)
                assert [(p.won, p.score) for p in after.players] == [
                    (p.won, p.score) for p in here.players
                ], "an import changed a finished match"


def cheat(seed, sealed=False):
    """Play one match with a cheat, check it, and return its world."""
    with repeatable(seed), shared_work():
        world = CheatedWorld(seed, sealed)
        order = partial(world.order, HostDealt._order)
        with patch.object(HostDealt, "_order", lambda *arguments: order(*arguments)):
            world.sit_down()
            world.run(lambda: world.now > LONGEST or all(map(is_done, world.honest)))
            world.fork()
            world.run(seconds=10)
        world.check()
    return world


def is_done(person):
    return person.ended or (person.match and person.match.over)


def one_seed(seed):
    sealed = seed % 16 == 7
    return cheat(seed, sealed).happened + Counter({"sealed matches": int(sealed)})


if __name__ == "__main__":
    run_seeds(one_seed)
