# The front door: all that a front end may take from `net`. Each name is loaded when first used.

from .club.scene import Membership
from .crypto.keys import Identity, digest, short
from .errors import Code, Ended, OchoError, Refused
from .guest.match_scene import MatchScene
from .guest.replay import Replay, load_replay
from .guest.scene import Countdown, NewHost, Obstacle, Outage, Role, Scene, Voter
from .host.shell import Host, SshServing
from .hosting import check_table, kept_tables
from .joining import forget_table, join_table, return_to_table, tables_to_return_to
from .lan.address import Address, code_in, invitation, parse_address, ssh_line
from .lan.discovery import TableNotice
from .meter import metered, reporting
from .protocol.chairs import Person
from .protocol.dealer_choice import WhyHostDealt
from .protocol.election import OutageChoice
from .protocol.evening import Evening, Placing
from .protocol.options import OPTIONS, TIMINGS, USUAL_BOTS, TableOptions
from .reasons import because
from .replica.conduct import Unrated
from .replica.record import check_audits, run_record, save_record
from .replica.replica import Replica
from .replica.results import Result, Stint, Voided
from .session import Session
from .store.bookmarks import Bookmark
from .store.career import Career, career
from .store.club_index import usage
from .store.clubs import Club, club_named, club_names, found_club, known_clubs, own_clubs, stay_out
from .store.database import Database, StorageError
from .store.evenings import last_evening
from .store.folders import (
    cause_of,
    config_folder,
    data_folder,
    is_visitor,
    make_private,
    unreadable,
    unwritable,
    visitor_folder,
    write_private,
)
from .store.history import delete_match, find_match, numbered, record_of
from .store.leaderboard import BoardRow, Period, Scope, leaderboard, places
from .store.matches import history_id, successions
from .store.profile_transfer import export_profile, import_profile, rename_profile
from .store.profiles import Profiles, usual_name
from .store.records import import_files, open_history, open_record, own_seat, stored_record
from .store.summary import Finisher, Succession, Summary
from .store.tables import ListenOptions, TableState, drop_table
from .store.versioned import Versioned, read_versioned
from .text import CHAT_POINTS, NAME_CELLS, check_code, check_name, clean, fit_name, new_code, plain
from .transport.link import LinkLost
from .transport.listener import listen

__all__ = [
    "CHAT_POINTS",
    "NAME_CELLS",
    "OPTIONS",
    "TIMINGS",
    "USUAL_BOTS",
    "Address",
    "BoardRow",
    "Bookmark",
    "Career",
    "Club",
    "Code",
    "Countdown",
    "Database",
    "Ended",
    "Evening",
    "Finisher",
    "Host",
    "Identity",
    "LinkLost",
    "ListenOptions",
    "MatchScene",
    "Membership",
    "NewHost",
    "Obstacle",
    "OchoError",
    "Outage",
    "OutageChoice",
    "Period",
    "Person",
    "Placing",
    "Profiles",
    "Refused",
    "Replay",
    "Replica",
    "Result",
    "Role",
    "Scene",
    "Scope",
    "Session",
    "SshServing",
    "Stint",
    "StorageError",
    "Succession",
    "Summary",
    "TableNotice",
    "TableOptions",
    "TableState",
    "Unrated",
    "Versioned",
    "Voided",
    "Voter",
    "WhyHostDealt",
    "because",
    "career",
    "cause_of",
    "check_audits",
    "check_code",
    "check_name",
    "check_table",
    "clean",
    "club_named",
    "club_names",
    "code_in",
    "config_folder",
    "data_folder",
    "delete_match",
    "digest",
    "drop_table",
    "export_profile",
    "find_match",
    "fit_name",
    "forget_table",
    "found_club",
    "history_id",
    "import_files",
    "import_profile",
    "invitation",
    "is_visitor",
    "join_table",
    "kept_tables",
    "known_clubs",
    "last_evening",
    "leaderboard",
    "listen",
    "load_replay",
    "make_private",
    "metered",
    "new_code",
    "numbered",
    "open_history",
    "open_record",
    "own_clubs",
    "own_seat",
    "parse_address",
    "places",
    "plain",
    "read_versioned",
    "record_of",
    "rename_profile",
    "reporting",
    "return_to_table",
    "run_record",
    "save_record",
    "short",
    "ssh_line",
    "stay_out",
    "stored_record",
    "successions",
    "tables_to_return_to",
    "unreadable",
    "unwritable",
    "usage",
    "usual_name",
    "visitor_folder",
    "write_private",
]
