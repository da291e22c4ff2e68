"""Sitting down, and what the person who runs the lobby can do."""

import pytest
from msgspec.structs import replace

from engine.match import Rules
from net import limits
from net.protocol import messages as m
from tests.simulation.world import World

pytestmark = pytest.mark.usefixtures("same_deals")


def names(person):
    return [chair.name for chair in person.scene.status.seats]


def ask(person, request):
    """Send a request, and return the refusal's code if there is one."""
    person.refusals.clear()
    person.send(request)
    person.world.run(seconds=0.5)
    return person.refusals[0].code if person.refusals else None


@pytest.fixture
def lobby():
    return World(people=2, players=None).sit_down().run(seconds=1)


def test_the_first_person_seated_runs_the_lobby_and_then_the_next(lobby):
    ana, ben = lobby.people
    assert ask(ben, m.AddBot()) == "owner"
    ana.leave()
    lobby.run(seconds=1)
    assert ask(ben, m.AddBot()) is None
    assert names(ben) == ["ben", "owl"]


def test_nobody_runs_a_table_that_starts_by_itself():
    world = World(people=1, players=3).sit_down().run(seconds=1)
    assert ask(world.people[0], m.Begin()) == "owner"


def test_the_owner_arranges_teams_and_starts(lobby):
    ana, ben = lobby.people
    ask(ana, m.Configure(replace(lobby.options, rules=Rules("ocho", {"teams": True}))))
    ask(ana, m.AddBot("hard"))
    assert ask(ana, m.Begin()) == "start"
    assert "exactly 4" in str(ben.scene.status.obstacle)
    for request in (m.AddBot(), m.SwapSeats(1, 2), m.SetLevel(3, "normal"), m.Begin()):
        assert ask(ana, request) is None
    assert [(chair.name, chair.level) for chair in ben.match.chairs] == [
        ("ana", None),
        ("owl", "hard"),
        ("ben", None),
        ("fox", "normal"),
    ]
    assert ask(ana, m.AddBot()) == "under-way"


def test_a_removed_player_is_told_so(lobby):
    ana, ben = lobby.people
    assert ask(ana, m.Remove(0)) == "seat"
    assert ask(ana, m.Remove(5)) == "seat"
    assert ask(ana, m.Remove(1)) is None
    assert (names(ana), ben.ended.code) == (["ana"], "removed")


def test_a_full_lobby_turns_a_player_away_but_not_a_watcher(lobby):
    for _ in range(4):
        ask(lobby.people[0], m.AddBot())
    assert ask(lobby.people[0], m.AddBot()) == "full"
    late, watcher = lobby.add("cy"), lobby.add("wes", watch=True)
    lobby.run(seconds=1)
    assert [refusal.code for refusal in late.refusals] == ["full"]
    assert (late.wire, watcher.scene.seat) == (None, None)


def test_there_is_room_for_sixteen_watchers(lobby):
    watchers = [lobby.add(f"w{n}", watch=True) for n in range(limits.WATCHERS + 1)]
    lobby.run(seconds=1)
    assert [bool(watcher.refusals) for watcher in watchers] == [False] * 16 + [True]


def test_equal_names_are_told_apart(lobby):
    lobby.add("Ana")
    lobby.run(seconds=1)
    assert names(lobby.people[0]) == ["ana", "ben", "Ana 2"]


def test_nobody_can_be_taken_for_the_reader_or_the_dealer(lobby):
    late = [lobby.add(name) for name in ("You", "The Host")]
    lobby.run(seconds=1)
    assert names(late[0])[-2:] == ["You 2", "The Host 2"]


def test_options_that_cannot_be_played_are_refused(lobby):
    ana = lobby.people[0]
    for options in (
        replace(lobby.options, rules=Rules("otava", {"teams": True})),
        replace(lobby.options, rules=Rules("chess")),
        replace(lobby.options, players=9),
        replace(lobby.options, pace=float("nan")),
    ):
        assert ask(ana, m.Configure(options)) == "options"
    assert ana.scene.status.options == lobby.options


def test_at_a_sealed_table_people_partner_people():
    world = World(people=2, bots=2, rules={"teams": True}, sealed=True).sit_down()
    world.run(lambda: world.people[0].match)
    assert [chair.level for chair in world.people[0].match.chairs] == [None, "easy", None, "easy"]


def test_at_a_sealed_table_a_person_cannot_partner_a_bot():
    world = World(people=1, bots=3, rules={"teams": True}, sealed=True, players=None)
    world.sit_down().run(seconds=1)
    assert ask(world.people[0], m.Begin()) == "start"
    assert "cannot be partners" in str(world.people[0].refusals[0])


def test_the_next_match_waits_until_all_have_asked_to_play_again(lobby):
    ana, ben = lobby.people
    ask(ana, m.Configure(replace(lobby.options, players=2)))
    first = lobby.play() and ana.match.id
    ana.handle(ana.guest.again())
    lobby.run(seconds=100)
    assert (ana.match, [chair.ready for chair in ana.scene.status.seats]) == (None, [True, False])
    ben.handle(ben.guest.again())
    lobby.run(lambda: ana.match and ana.match.view)
    assert ana.match.id != first


def test_at_a_table_that_runs_itself_nobody_keeps_a_seat_by_sitting_on_the_scores():
    world = World(people=2, bots=1).sit_down().play()
    ana, ben = world.people
    ana.handle(ana.guest.again())
    assert names(world.run(seconds=100) and ana) == ["ana", "owl"]
    world.add("cy")
    world.run(lambda: ana.match and ana.match.view)
    assert ([chair.name for chair in ana.match.chairs], ben.ended) == (["ana", "cy", "owl"], None)


def test_those_who_sit_on_their_scores_give_way_once_the_table_has_all_the_guests_it_may():
    world = World(people=0, players=6)
    matches = []
    for match in range(4):
        world.people = [world.add(f"{name}{match}") for name in "abcdef"]
        matches.append(world.play().people)
    assert len(world.table.status.watchers) == limits.SEATS + limits.WATCHERS
    sent_away = [[person.ended.code for person in each if person.ended] for each in matches]
    assert sent_away == [["full", "full"], [], [], []]


def test_those_who_waited_through_a_match_start_the_next_by_themselves():
    world = World(people=1, bots=1).sit_down()
    late = world.add("cy")
    world.play().run(lambda: late.match.seat == 0 and late.match.view)
    assert world.people[0].scene.watching


def test_a_watcher_can_have_a_bots_seat_in_a_full_lobby_unless_it_could_then_never_start():
    for sealed, expected in (
        (False, ["ana", "ben", "wes", "owl"]),
        (True, ["ana", "owl", "ben", "fox"]),
    ):
        world = World(people=2, bots=2, rules={"teams": True}, sealed=sealed, players=None)
        ask(world.sit_down().add("wes", watch=True), m.TakeSeat())
        assert names(world.people[0]) == expected


def test_a_resumed_lobby_is_as_its_owner_left_it_until_it_empties(lobby):
    ana, ben = lobby.people
    ask(ana, m.AddBot("hard"))
    ask(ana, m.Configure(replace(lobby.options, players=4)))
    lobby.restart_host()
    lobby.sit_down().run(seconds=1)
    assert (names(ana), ana.scene.status.options.players) == (["ana", "ben", "owl"], 4)
    assert ana.scene.owner
    for person in (ana, ben):
        person.leave()
    status = lobby.run(seconds=1).table.status
    assert (status.seats, status.options) == ((), lobby.options)


def test_the_lobby_shows_the_hosts_leaderboard():
    world = World(people=2).sit_down().play().run(seconds=1)
    ana = world.people[0]
    [winner] = ana.match.winners
    best, other = ana.scene.status.ranking
    assert (best.name, best.wins, other.wins) == (ana.match.chairs[winner].name, 1, 0)


def test_chat_is_cleaned_and_limited(lobby):
    ana, ben = lobby.people
    assert ask(ana, m.Say("\x1b[31mhi\u202e")) is None
    assert ask(ana, m.Say("x" * 301)) == "chat"
    assert [(line.name, line.text) for line in ben.scene.chat] == [("ana", "[31mhi")]


@pytest.mark.parametrize("message", [m.Say("spam"), m.Submit(b"junk")])
def test_a_flood_is_told_to_slow_down_and_then_dropped(lobby, message):
    ben = lobby.people[1]
    for _ in range(15):
        ben.send(message)
    lobby.run(seconds=0.1)
    assert [refusal.code for refusal in ben.refusals].count("slow") == 5
    assert ben.wire
    for _ in range(100):
        ben.send(message)
    lobby.run(seconds=0.1)
    assert ben.wire is None
    assert len(lobby.people[0].scene.chat) <= 11
