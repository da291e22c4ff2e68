"""What a guest knows of a table, made into one that it can host."""

import secrets

from msgspec import Struct
from msgspec.structs import replace

from net.crypto.keys import Identity
from net.guest.election import Election
from net.log.entries import HOST, Elected, EntryBody, Player
from net.log.keyring import Keyring
from net.protocol.messages import Chat, Standby, Status
from net.replica.replica import Replica
from net.store.bookmarks import Bookmark
from net.store.tables import ListenOptions, TableState


class Takeover(Struct, frozen=True):
    state: TableState
    log: tuple[bytes, ...]


def takeover_state(
    bookmark: Bookmark,
    standby: Standby,
    status: Status,
    chat: tuple[Chat, ...],
    seats: tuple[Player, ...],
) -> TableState:
    """The new table listens only on the address from which this guest reached the old one."""
    return TableState(
        id=bookmark.table,
        host=bookmark.name,
        salt=secrets.token_bytes(32),
        options=status.options,
        listening=ListenOptions(standby.host, standby.port, status.code),
        opened_with=status.options,
        seats=seats,
        chat=chat,
        identity=bookmark.identity,
        inherited=True,
        standbys=tuple(each for each in status.standbys if each != standby),
        evening=status.evening,
        paused=status.paused_by_owner or bool(status.awaited),
        waiting=status.waiting,
        barred=status.barred,
    )


def match_takeover(
    heir: Identity, state: TableState, status: Status, replica: Replica, election: Election | None
) -> Takeover:
    """Adds the match, with the entry for an `election` that was won, and who is away."""
    log, players = tuple(replica.entries), replica.players
    states = {chair.identity: chair.state for chair in status.seats}
    # Someone on autopilot may be there all the same, and hold a hand that nobody else can play.
    gone = {who for who, presence in states.items() if presence == "autopilot"}
    gone -= {players[seat].identity for seat in replica.irreplaceable}
    if election and election.won:
        (term, votes), keyring = election.won, Keyring(heir, state.id, state.salt, host=True)
        action = Elected(term, heir.public, keyring.envelope_key.public, votes)
        log += (keyring.sign(EntryBody(HOST, True, replica.head, action)),)
        gone = (gone | {replica.host}) - election.intentions.keys()
    people = {seat: player for seat, player in enumerate(players) if not player.is_bot}
    left = (s for s, each in people.items() if each.browser or states.get(each.identity) == "left")
    absent = (seat for seat, each in people.items() if each.identity in gone)
    state = replace(state, under_way=True, left=tuple(left), absent=tuple(absent))
    return Takeover(replace(state, checkpoint=replica.checkpoint), log)
