"""Reading entries, and the first of them, which says what the match is."""

import secrets
import time
from collections.abc import Sequence

from engine.catalog import GAMES
from engine.errors import BadRules
from engine.match import Rules
from engine.messages import msg
from net import limits
from net.crypto.keys import SIGNATURE_SIZE, can_seal_to, digest, verify
from net.errors import ProtocolError
from net.log.codec import unpack
from net.log.entries import HOST, ClubMark, EntryBody, Player, Start, check_roster
from net.log.faults import THE_HOST, Fault, Objection, TooNew
from net.log.formats import FORMAT, has_later_options, store_rules, whole_rules
from net.log.keyring import Keyring

GENESIS = digest("log, format 1")
"""What the first entry answers, in every format."""


def head_after(head: bytes, entry: bytes) -> bytes:
    return digest("entry", head, entry)


def match_id(first_entry: bytes) -> bytes:
    return head_after(GENESIS, first_entry)


def read_entry(entry: bytes) -> EntryBody:
    if len(entry) > limits.ENTRY:
        raise Objection(
            msg("sent an entry larger than {size} KiB", size=limits.ENTRY // limits.KIB)
        )
    try:
        body: EntryBody = unpack(entry[:-SIGNATURE_SIZE], EntryBody)
    except ProtocolError:
        raise Objection(msg("sent an entry that cannot be read")) from None
    return body


def signed_by(author: bytes, entry: bytes, table: bytes) -> bool:
    packed, signature = entry[:-SIGNATURE_SIZE], entry[-SIGNATURE_SIZE:]
    return verify(author, signature, "entry", table, packed)


def now_in_log() -> int:
    return int(time.time() * 1000)


def write_start(
    keyring: Keyring,
    rules: Rules,
    sealed: bool,
    players: Sequence[Player],
    club: ClubMark | None = None,
) -> bytes:
    start = Start(
        table=keyring.table,
        nonce=secrets.token_bytes(16),
        host=keyring.identity.public,
        host_envelope_key=keyring.envelope_key.public,
        rules=store_rules(rules),
        sealed=sealed,
        players=tuple(players),
        format=FORMAT,
        revision=rules.game.revision,
        at=now_in_log(),
        club=club,
    )
    return keyring.sign(EntryBody(HOST, True, GENESIS, start))


def read_start(entry: bytes) -> Start:
    try:
        body = read_entry(entry)
        start = body.action
        if not isinstance(start, Start) or body != EntryBody(HOST, True, GENESIS, start):
            raise Objection(msg("began the log with something else than the start of a match"))
        if not signed_by(start.host, entry, start.table):
            raise Objection(msg("did not sign the start of the match"))
        if not can_seal_to(start.host_envelope_key):
            raise Objection(msg("has an envelope key that cannot be used"))
        if start.format > FORMAT:
            raise TooNew.of_format(start.format, FORMAT)
        if start.club and not (start.format > 2 and start.club.is_for(start.table, start.host)):
            raise Objection(msg("named a club without being a member of it"))
        rules = whole_rules(start.rules)
        if rules.name in GAMES and start.revision > rules.game.revision:
            raise TooNew(
                msg(
                    "This match follows revision {revision} of the rules of {game}: upgrade.",
                    revision=start.revision,
                    game=rules.game.title,
                )
            )
        check_roster(rules, start.players, start.sealed)
        if start.format == 1 and has_later_options(rules):
            raise Objection(msg("chose a house rule that the format of this match does not have"))
    except (Objection, BadRules) as error:
        raise Fault.of(error, 0, HOST, THE_HOST) from None
    return start
