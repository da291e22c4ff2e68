"""A change of host between real sessions, on loopback."""

import asyncio
import socket
from contextlib import AsyncExitStack, closing

import pytest

from engine.match import Rules
from net.errors import Code, Ended, OchoError, Refused
from net.guest.scene import NewHost, Obstacle, Role
from net.host.peers import HangUp
from net.host.table import Table
from net.hosting import host_headless, host_table, kept_tables, resume_headless, resume_table
from net.joining import join_table, return_to_table, tables_to_return_to
from net.lan.address import Address
from net.protocol import messages as m
from net.protocol.options import TableOptions
from net.store.database import Database
from net.store.history import recent
from net.store.tables import ListenOptions

PATIENCE = 60


class Seat:
    """Reads a session's updates, and moves while it `plays`."""

    def __init__(self, session):
        self.session, self.plays = session, False
        self.told, self.ended, self.takes_the_table = [], None, True
        self.reading = asyncio.create_task(self._read())

    async def _read(self):
        try:
            async for update in self.session:
                if isinstance(update, NewHost | Refused):
                    self.told.append(update)
                elif self.scene.offered:
                    await self.session.answer_offer(self.takes_the_table)
                elif self.plays:
                    await self.play()
        except Ended as ended:
            self.ended = ended

    async def play(self):
        self.plays, match = True, self.scene.match
        if match and match.my_move and not match.pending:
            try:
                await self.session.move(match.view.legal()[0], match.step)
            except Refused:
                return  # The next scene brings another chance.

    @property
    def scene(self):
        return self.session.scene

    @property
    def hosts(self):
        return [
            (each.name, each.mine, each.lost) for each in self.told if isinstance(each, NewHost)
        ]


async def until(condition):
    async with asyncio.timeout(PATIENCE):
        while not condition():
            await asyncio.sleep(0.01)


@pytest.fixture
async def sit():
    async with AsyncExitStack() as stack:

        async def sit(opening):
            seat = Seat(await opening)
            stack.callback(seat.reading.cancel)
            stack.push_async_callback(seat.session.close)
            return seat

        yield sit


@pytest.fixture
def party(sit):
    async def party(*roles, code=None, start=True, hand_size=3, **options):
        """Ana hosts. With `start`, everyone has cards."""
        rules = Rules("ocho", {"hand_size": hand_size})
        players = len(roles) + 1 if start else None
        options = TableOptions(rules, players, **{"pace": 0, "grace": 0, "sealed": False} | options)
        seats = [await sit(host_table("ana", options, 0, ListenOptions("127.0.0.1", 0, code)))]
        address = seats[0].session.host.addresses[0]
        for name, role in zip(("ben", "cy", "dara"), roles, strict=False):
            seats.append(await sit(join_table(name, address, code, role=role)))
        await until(lambda: all(len(each.scene.status.seats) == len(seats) for each in seats))
        await until(lambda: not start or all(has_cards(each) for each in seats))
        return seats

    return party


def has_cards(seat):
    return seat.scene.connected and seat.scene.match and seat.scene.match.view


async def vanish(seat):
    """The host's process goes without a word."""
    seat.session.host._stop()
    await seat.session.close()


async def finish(*seats):
    for seat in seats:
        await seat.play()
    await until(lambda: all(seat.scene.match.over for seat in seats))
    assert len({(seat.scene.match.id, seat.scene.match.scores) for seat in seats}) == 1
    assert {result.audit for seat in seats for result in seat.scene.match.results} == {"ok"}


def listens(standby):
    with socket.socket() as probe:
        return probe.connect_ex((standby.host, standby.port)) == 0


@pytest.mark.parametrize("sealed", [False, pytest.param(True, marks=pytest.mark.soak)])
async def test_a_match_is_handed_over_and_back_with_the_same_cards(party, sealed):
    ana, ben, cy = seats = await party(Role.PLAYER, Role.FOLLOWER, code="123456", sealed=sealed)
    ana.session.say("back soon")
    await until(lambda: ben.scene.chat)
    views, addresses = [seat.scene.match.view for seat in seats], ana.session.host.addresses
    assert ([chair.name for chair in ana.scene.heirs], ben.scene.heirs) == (["ben"], ())

    await ana.session.hand_over(ben.scene.me)
    await until(lambda: all(seat.hosts and has_cards(seat) for seat in seats))
    assert (ana.session.host, ben.session.host.listening.code) == (None, "123456")
    assert (ben.hosts, cy.hosts) == ([("ben", True, False)], [("ben", False, False)])
    assert [seat.scene.match.view for seat in seats] == views
    assert [line.text for line in cy.scene.chat] == ["back soon"]

    await until(lambda: ben.scene.heirs)
    await ben.session.hand_over(ana.scene.me)
    assert ana.session.host.addresses == addresses
    await finish(*seats)
    assert (cy.scene.match.voided, len(cy.scene.match.changes)) == ((), 2)


async def test_a_lobby_is_handed_over_with_its_seats_in_order(party):
    ana, ben, cy = await party(Role.PLAYER, Role.PLAYER, code="123456", start=False)
    ana.session.request(m.AddBot("hard"))
    ana.session.request(m.SwapSeats(0, 3))
    await until(lambda: cy.scene.status.seats[0].level)
    before = cy.scene.status.seats
    await ana.session.hand_over(cy.scene.me)
    await until(lambda: ben.hosts and cy.hosts and ben.scene.status.seats == before)
    assert (cy.scene.owner, ana.scene.owner) == (True, False)


async def test_a_table_is_not_handed_to_a_guest_that_does_not_host_or_cannot_be_reached(
    party, monkeypatch
):
    ana, ben, cy = await party(Role.VOTER, Role.PLAYER)
    with pytest.raises(Refused, match="ben's program does not host"):
        await ana.session.hand_over(ben.scene.me)
    monkeypatch.setattr("net.succession.network_route._TIME_TO_ACCEPT", 0.2)
    monkeypatch.setattr(cy.session._route._search, "listen", lambda: asyncio.sleep(0))
    with pytest.raises(Refused, match="firewall"):
        await ana.session.hand_over(cy.scene.me)
    await finish(ana, ben, cy)


async def test_people_choose_and_the_old_host_resumes_as_a_guest(party, sit):
    ana, ben, cy = await party(Role.VOTER, Role.PLAYER, code="123456")
    [standby], address = cy.scene.status.standbys, ana.session.host.addresses[0]
    watcher = await sit(join_table("wes", address, "123456", watch=True))
    assert not listens(standby)
    await vanish(ana)
    await until(lambda: all(s.scene.outage and s.scene.outage.asking for s in (ben, cy, watcher)))
    assert watcher.scene.outage.obstacle is Obstacle.NO_VOTE
    with pytest.raises(Refused):
        await watcher.session.choose("carry on")

    await ben.session.choose("carry on")
    await cy.session.choose("wait")
    await until(lambda: [each.choice for each in ben.scene.outage.voters] == ["carry on", "wait"])
    await cy.session.choose("carry on")
    await until(lambda: all(seat.hosts and has_cards(seat) for seat in (ben, cy, watcher)))
    assert watcher.hosts == [("cy", False, True)]
    assert [void.host_lost for void in ben.scene.match.voided] == [True]
    assert cy.session.host.addresses == [Address("127.0.0.1", standby.port)]

    [kept] = kept_tables()
    ana = await sit(resume_table(kept))
    assert (ana.session.host, ana.scene.match.seat, kept_tables()) == (None, 0, [])
    await finish(ana, ben, cy)


async def test_a_host_that_comes_back_first_ends_the_question_and_the_listening(party, sit):
    ana, ben, cy = await party(Role.PLAYER, Role.PLAYER)
    standbys, view = ben.scene.status.standbys, ben.scene.match.view
    await vanish(ana)
    await until(lambda: all(map(listens, standbys)))
    await ben.session.choose("carry on")
    ana = await sit(resume_table(kept_tables()[0]))
    await until(lambda: has_cards(ben) and has_cards(cy) and not ben.scene.status.paused)
    assert (ben.scene.outage, ben.scene.match.view, ben.hosts) == (None, view, [])
    assert (any(map(listens, standbys)), ben.scene.status.standbys) == (False, standbys)
    await finish(ana, ben, cy)


async def test_a_guest_that_kept_the_match_can_still_carry_it_on(party, sit):
    ana, ben, cy = await party(Role.PLAYER, Role.CARRY_ON)
    await vanish(ana)
    await until(lambda: ben.scene.outage)
    await ben.session.close()
    [bookmark] = [each for each in tables_to_return_to() if each.name == "ben"]
    ben = await sit(return_to_table(bookmark))
    await ben.session.choose("carry on")
    await until(lambda: ben.hosts and cy.hosts)
    await finish(ben, cy)


async def test_a_restarted_guest_finds_the_new_host_from_the_old_address(party, sit):
    ana, ben, cy = await party(Role.CARRY_ON, Role.FOLLOWER, grace=0.1)
    address = ana.session.host.addresses[0]
    await cy.session.close()
    await vanish(ana)
    await until(lambda: ben.hosts)
    cy = await sit(join_table("cy", address))
    assert cy.scene.match.seat == 2
    await finish(ben, cy)


async def test_a_headless_host_that_is_resumed_too_late_says_where_the_table_is(sit):
    options = TableOptions(players=2, sealed=False, grace=0, pace=0)
    host = await host_headless("club", options, 1, ListenOptions("127.0.0.1", 0))
    ben = await sit(join_table("ben", host.addresses[0], role=Role.CARRY_ON))
    await until(lambda: has_cards(ben))
    host._stop()
    await host.close(keep=True)
    await until(lambda: ben.hosts)
    with pytest.raises(
        Ended, match=f"ben hosts this table now, at {ben.session.host.addresses[0]}"
    ):
        await resume_headless(kept_tables()[0])


async def test_a_host_that_was_cut_off_gives_way_and_is_told_so(party, monkeypatch):
    # With three cards Ana might go out before Ben has a turn, and such a match is final.
    ana, ben = await party(Role.CARRY_ON, hand_size=7)
    host = ana.session.host
    with monkeypatch.context() as cut:
        cut.setattr(host._table, "arrive", lambda peer, now: [HangUp(peer)])
        ben.session._link.close()
        await until(lambda: ben.hosts)
        await ana.play()
    await until(lambda: ana.hosts)
    await finish(ana, ben)
    assert (ana.session.host, ana.hosts) == (None, [("ben", False, True)])
    assert Code.OVERRULED in [getattr(each, "code", None) for each in ana.told]


async def test_a_host_that_stalled_gives_way_to_the_log_of_a_dead_successor(party, monkeypatch):
    monkeypatch.setattr("net.guest.outage.TIME_TO_GATHER", 0.2)
    monkeypatch.setattr("net.guest.guest.TIME_FOR_HEIR", 0)
    ana, ben, cy, dara = await party(Role.CARRY_ON, Role.CARRY_ON, Role.VOTER)
    arrive, winners = Table.arrive, []

    def first_winner_is_cut_off(table, peer, now):
        winners.append(host := table.room.replica.host)
        unreachable = host == winners[0] != peer.identity
        return [HangUp(peer)] if unreachable else arrive(table, peer, now)

    with monkeypatch.context() as stall:
        stall.setattr(Table, "arrive", first_winner_is_cut_off)
        stall.setattr("net.succession.successor.SuccessorSearch._judge", lambda *logs: None)
        await vanish(ana)
        await until(lambda: dara.scene.outage)
        await dara.session.choose("carry on")
        await until(lambda: dara.hosts)
        stalled, successor = (ben, cy) if winners[0] == ben.scene.me else (cy, ben)
        await vanish(successor)
    await until(lambda: dara.scene.outage and dara.scene.outage.can_carry_on)
    await dara.session.choose("carry on")
    await until(lambda: len(dara.hosts) == 2)
    await finish(stalled, dara)
    assert [change.new for change in dara.scene.match.changes] == [successor.scene.me, winners[0]]


async def test_a_guest_can_wait_for_a_table_that_is_not_up_yet(sit):
    with socket.socket() as reserved:
        reserved.bind(("127.0.0.1", 0))
        address = Address(*reserved.getsockname())
        with pytest.raises(OchoError, match="Nothing is listening"):
            await join_table("ben", address)
        waiting = asyncio.create_task(sit(join_table("ben", address, wait=True)))
        await asyncio.sleep(0)
    await sit(host_table("ana", TableOptions(), 0, ListenOptions(address.host, address.port)))
    assert (await waiting).scene.seat == 1


@pytest.mark.parametrize("on_purpose", [False, True])
async def test_only_leaving_on_purpose_gives_the_host_a_sealed_key(party, on_purpose):
    ana, ben = await party(Role.PLAYER, sealed=True, grace=600)
    await (ben.session.leave() if on_purpose else ben.session.close())
    await until(lambda: ana.scene.status.seats[1].state != "here")
    replica = ana.session.host._table.room.replica
    state = "left" if on_purpose else "away"
    assert (ana.scene.status.seats[1].state, replica.host_may_play(1)) == (state, on_purpose)


async def test_a_guest_gets_the_end_of_its_match_from_a_host_that_has_a_new_table(party, sit):
    ana, ben = await party(Role.VOTER)
    address = ana.session.host.addresses[0]
    await ben.session.close()
    await finish(ana)
    await ana.session.leave()
    await sit(host_table("ana", TableOptions(), 0, ListenOptions(address.host, address.port)))
    [bookmark] = tables_to_return_to()
    with pytest.raises(Ended, match="ana has a new one"):
        await return_to_table(bookmark)
    assert tables_to_return_to() == []


async def test_a_lost_host_that_joins_the_new_table_has_its_seat_and_nothing_to_resume(party, sit):
    ana, ben = await party(Role.CARRY_ON)
    await vanish(ana)
    await until(lambda: ben.hosts)
    ana = await sit(join_table("ana", ben.session.host.addresses[0]))
    assert ana.scene.match.seat == 0
    await ana.session.close()
    assert kept_tables() == []


async def test_a_guest_can_decline_the_table_and_play_goes_on(party):
    ana, ben = await party(Role.PLAYER)
    ben.takes_the_table = False
    with pytest.raises(Refused, match="ben would rather not host"):
        await ana.session.hand_over(ben.scene.me)
    await finish(ana, ben)
    assert ben.hosts == []


@pytest.mark.parametrize("guests_are_still_there", [False, True])
async def test_a_headless_host_that_resumes_a_finished_match_takes_its_record(
    sit, guests_are_still_there, monkeypatch, tmp_path
):
    def on(machine):
        monkeypatch.setenv("OCHO_HOME", str(tmp_path / machine))

    on("den")
    options = TableOptions(Rules("ocho", {"hand_size": 3}), 2, sealed=False, pace=0, grace=0)
    den = await host_headless("den", options, 0, ListenOptions("127.0.0.1", 0))
    on("guests")
    address = den.addresses[0]
    seats = [await sit(join_table(name, address, role=Role.CARRY_ON)) for name in ("ana", "ben")]
    await until(lambda: all(map(has_cards, seats)))
    den._stop()
    await den.close(keep=True)
    await until(lambda: all(seat.hosts and has_cards(seat) for seat in seats))
    await finish(*seats)
    finished = seats[0].scene.match
    for seat in () if guests_are_still_there else reversed(seats):
        await seat.session.leave()

    on("den")
    den = await resume_headless(*kept_tables())
    try:
        assert den.status.under_way is not guests_are_still_there
        on("guests")
        ana = await sit(join_table("ana", address))
        assert (ana.scene.match, ana.scene.status.under_way, ana.scene.seat) == (None, False, 0)
        assert [row.played for row in ana.scene.status.evening.tally] == [1, 1]
    finally:
        await den.close(keep=False)
    on("den")
    with closing(Database.open()) as db:
        [kept] = recent(db)
    assert (kept.id, tuple(each.score for each in kept.players)) == (finished.id, finished.scores)
