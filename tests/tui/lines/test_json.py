"""`--json` under house rules, and the commands of an evening."""

# The first release printed all of these but `sealed`.
RELEASED_VIEW = (
    "type step seat turn hand counts top seen legal game options sealed round scores voided"
    " autopilot stock drew colour direction penalty sender"
)


def test_a_default_table_prints_what_the_first_release_printed(processes):
    seat = processes.seat(processes.host("--players", 2, "--bots", 1).address)
    seat.next("match")
    assert {line["type"] for line in seat.seen} == {"lobby", "view", "round", "match"}
    options = {"teams": False, "stacking": True, "free_draw": False, "specials": True}
    for view in seat.all("view"):
        assert (" ".join(view), view["options"]) == (RELEASED_VIEW, options)
        assert view["turn"] == view["seat"] or not view["legal"]


def test_many_house_rules_at_once(processes):
    rules = "--preset party --no-draw-until --challenge --number-finish --play-on --hand-size 15"
    host = processes.host("--players", 4, "--bots", 2, "--rounds", 1, *rules.split())
    seats = [processes.seat(host.address), processes.seat(host.address)]
    match, same = (seat.next("match") for seat in seats)
    assert (match, sum(match["scores"])) == (same, 3 + 2 + 1)
    views = [view for seat in seats for view in seat.all("view")]
    assert all(view["counts"][out] == 0 for view in views for out in view["out"])
    jumps = [view for view in views if view["legal"] and view["turn"] != view["seat"]]
    assert jumps
    assert all(move.split()[1] == view["top"] for view in jumps for move in view["legal"])
    for seat in seats:
        assert [each["audit"] for each in seat.all("round")] == ["ok"]
        assert {each["code"] for each in seat.all("error")} <= {"stale"}


def test_partners_are_chosen_and_seats_shuffled_by_name(processes):
    host = processes.host("--teams")
    ana = processes.seat(host.address, "--name", "ana")
    processes.seat(host.address, "--name", "Mary Ann")
    ana.next("lobby", players=["ana", "Mary Ann"])
    for line in ("bot", "bot", "partner nobody"):
        ana.send(line)
    assert "Mary Ann" in ana.next("error", code="seat")["message"]
    ana.send("partner mary")
    players = ana.until(lambda line: "Mary Ann" not in line.get("players", ["Mary Ann"])[:2])
    assert abs(players["players"].index("ana") - players["players"].index("Mary Ann")) == 2
    for _ in range(6):
        ana.send("shuffle")
    assert sorted(ana.next("lobby")["players"]) == sorted(players["players"])


def test_the_tally_is_empty_before_a_match_and_told_only_when_asked_for(processes):
    seat = processes.seat(processes.host().address)
    seat.send("tally")
    assert seat.next("tally") == {"type": "tally", "players": []}


def test_a_signal_gives_up_no_seat_and_no_key(processes):
    host = processes.host("--players", 2, "--sealed", "--turn-time", 0, "--grace", 600)
    processes.seat(host.address, "--name", "ana")
    goes = processes.seat(host.address, "--name", "ben", plays=False)
    view = goes.turn()
    goes.terminate()
    assert goes.exit() == (0, "")
    back = processes.seat(host.address, "--name", "ben", plays=False)
    assert back.turn() == view
