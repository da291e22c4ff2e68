"""The matches that the home screen offers to go back to."""

from contextlib import closing

from msgspec.structs import replace

from net.protocol.options import TableOptions
from net.store.database import Database
from net.store.tables import TableState, store_table
from tui.common.opening.resumable import unfinished_matches


def test_forgetting_a_table_that_was_taken_over_leaves_its_first_hosts_copy():
    first = TableState(bytes(16), "ana", bytes(32), TableOptions(), None, under_way=True)
    taken = replace(first, host="ben", identity=bytes(32), inherited=True)
    with closing(Database.open()) as db:
        for state in (first, taken):
            store_table(db, state, 0, [])
    next(each for each in unfinished_matches() if each.state.host == "ben").forget()
    assert [each.state.host for each in unfinished_matches()] == ["ana"]
