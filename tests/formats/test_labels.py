"""The tags, field names and hash labels that stored bytes depend on. Add; never change."""

import ast
from pathlib import Path
from typing import get_args

import pytest

import net
import tui
from engine.match import Rules
from net.log.entries import Action, ClubMark, EntryBody, Player
from net.log.formats import StoredRules
from net.protocol.evening import Evening, Honour, Placing, Tallied
from net.protocol.messages import Chat, Standby
from net.protocol.options import TableOptions
from net.store import profiles, ratings
from net.store.bookmarks import Bookmark, MatchPlace
from net.store.summary import Finisher, Succession, Summary
from net.store.tables import ListenOptions, TableState

ACTIONS = {
    "start": "table nonce host host_envelope_key rules sealed players format revision at club",
    "sit": "seat player",
    "deal": "people early",
    "cut": "",
    "void": "late",
    "close": "at",
    "pass host": "host envelope_key consent secrets",
    "elected": "term host envelope_key votes",
    "play": "written slots proof automatic hinted swap call",
    "answer": "value",
    "envelopes": "envelopes",
    "reveal": "secret",
    "commit": "commitment",
    "key": "proven envelope_key",
    "deck": "cards",
    "proof": "proof",
    "mix": "proven",
    "shares": "proven",
    "handover": "envelope",
    "leave": "step",
}

STRUCTS = {
    EntryBody: "seat by_host answers action",
    Player: "name identity envelope_key level browser votes",
    ClubMark: "id signature",
    StoredRules: "name options rounds target",
    ListenOptions: "bind port code web web_port web_url ssh ssh_port club",
    TableState: (
        "id host salt options door headless bots opened_with seats chat under_way"
        " left whole_rules identity inherited absent standbys tally checkpoint evening"
    ),
    TableOptions: "rules players level sealed turn_time grace pace hints matches lineup",
    Rules: "name options rounds target",
    Chat: "number name text",
    MatchPlace: (
        "match salt length head over offered scores_read term voted voted_for pledged"
        " voters checkpoint"
    ),
    Bookmark: (
        "identity name table fingerprint address host place given_up told_of standbys"
        " first_address held"
    ),
    Summary: (
        "id game finished players rounds audit sealed rules hosts term"
        " final logged flaw earlier club"
    ),
    Finisher: "name identity score won side unrated forfeit hinted",
    ratings.Tally: "played wins streak rating doubt trend",
    profiles.ProfileFile: "format name seed",
    Succession: "round old new lost",
    Tallied: "name identity wins played points",
    Evening: "length played first latest games tally placings honours",
    Placing: "place points rating",
    Honour: "award name identity size match",
    Standby: "identity host port",
}

LABELS = {
    *("identity", "dealer's envelopes", "seat's envelopes", "profile", "host", "visitor"),
    *("log, format 1", "entry", "deal", "bot", "context", "vote", "consent", "change of host"),
    *("commitment", "seed", "chance", "shuffle", "pick", "coin", "handover", "ticket"),
    *("club", "club table", "club record"),
    *(b"ocho mental poker 1", b"secret", b"key", b"shares", b"weights", b"face", b"coin"),
    *(b"shuffle", b"order", b"masks", b"chain", b"generator"),
    *(b"commitment blinds", b"chain blinds", b"nonces", b"challenge"),
}


def test_actions_keep_their_tags_and_the_order_of_their_fields():
    today = {action.__struct_config__.tag: action.__struct_fields__ for action in get_args(Action)}
    for tag, fields in ACTIONS.items():
        assert list(today[tag][: len(fields.split())]) == fields.split()
    assert today.keys() == ACTIONS.keys()


@pytest.mark.parametrize("struct", STRUCTS, ids=lambda struct: struct.__name__)
def test_stored_structs_keep_the_names_of_their_fields(struct):
    pinned, today = STRUCTS[struct].split(), list(struct.__struct_encode_fields__)
    if struct.__struct_config__.array_like:
        assert today[: len(pinned)] == pinned
    assert set(pinned) <= set(today)


def test_every_hash_label_is_still_spelt_out():
    """The kept files show that each is used as it was. This names the one that has gone."""
    files = [*Path(net.__file__).parent.rglob("*.py"), *Path(tui.__file__).parent.rglob("*.py")]
    trees = (ast.parse(path.read_bytes()) for path in files)
    written = {n.value for tree in trees for n in ast.walk(tree) if isinstance(n, ast.Constant)}
    assert LABELS - written == set()
