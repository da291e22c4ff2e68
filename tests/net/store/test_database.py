import os
import shutil
import sqlite3
import subprocess
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, closing
from pathlib import PureWindowsPath
from unittest.mock import Mock

import pytest

from net.store import database
from net.store.database import Database, StorageError
from net.store.schema import MIGRATIONS
from net.store.sqlite import built_by, read_only_uri, schema_of


@pytest.fixture
def path(home):
    return home / "ocho.db"


@pytest.fixture
def db():
    with closing(Database.open()) as opened:
        yield opened


def add_table(db, name, state=b""):
    with db.transaction() as connection:
        connection.execute("INSERT INTO tables VALUES (?, 0, ?)", (name, state))


def tables(db):
    return [name for (name,) in db.rows("SELECT id FROM tables ORDER BY id")]


def run_sql(path, script):
    with closing(sqlite3.connect(path)) as connection:
        connection.executescript(script)


def make_filled(path):
    with closing(Database.open(path)) as db:
        add_table(db, b"a", bytes(50_000))


def test_what_is_stored_is_there_on_reopening_at_an_awkward_path(tmp_path):
    path = tmp_path / "Đorđe #1 100%" / "ocho.db"
    make_filled(path)
    with closing(Database.open(path)) as db:
        assert tables(db) == [b"a"]


def test_a_failed_transaction_stores_nothing(db):
    with pytest.raises(KeyError), db.transaction(durable=False) as connection:
        connection.execute("INSERT INTO tables VALUES (x'00', 0, x'')")
        raise KeyError
    add_table(db, b"a")
    assert tables(db) == [b"a"]


def test_a_tables_entries_go_with_it(db):
    add_table(db, b"a")
    with db.transaction() as connection:
        connection.execute("INSERT INTO entries VALUES (?, 0, x'')", (b"a",))
        connection.execute("DELETE FROM tables")
    assert db.rows("SELECT * FROM entries") == []


@pytest.mark.skipif(os.name != "posix", reason="Windows has no file modes")
@pytest.mark.parametrize("restored", [False, True])
def test_the_file_and_its_log_are_for_their_owner_only(path, restored):
    if restored:
        make_filled(path)
        path.chmod(0o644)
    with closing(Database.open()) as db:
        add_table(db, b"b")
        modes = {file.name: file.stat().st_mode & 0o777 for file in path.parent.iterdir()}
    assert modes == {"ocho.db": 0o600, "ocho.db-wal": 0o600, "ocho.db-shm": 0o600}


def test_threads_take_turns(db):
    def bump(_):
        with db.transaction(durable=False) as connection:
            [(touched,)] = db.rows("SELECT touched FROM tables")
            connection.execute("UPDATE tables SET touched = ?", (touched + 1,))

    add_table(db, b"a")
    with ThreadPoolExecutor(4) as pool:
        list(pool.map(bump, range(200)))
    assert db.rows("SELECT touched FROM tables") == [(200,)]


RACER = """
import os, pathlib, sys
from net.store.database import Database
print(flush=True)
for line in sys.stdin:
    db = Database.open(pathlib.Path(line.strip()))
    with db.transaction() as connection:
        connection.execute("INSERT INTO tables VALUES (?, 0, x'')", (os.getpid(),))
    db.close()
    print(flush=True)
"""


PIPES = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "text": True}


def test_processes_that_race_to_create_or_upgrade_it_all_get_in(tmp_path, monkeypatch):
    paths = [tmp_path / f"{number}.db" for number in range(16)]
    with monkeypatch.context() as earlier:
        earlier.setattr(database, "MIGRATIONS", MIGRATIONS[:1])
        for path in paths[8:]:
            Database.open(path).close()
    with ExitStack() as stack:
        racers = [
            stack.enter_context(subprocess.Popen([sys.executable, "-c", RACER], **PIPES))
            for _ in range(3)
        ]
        assert all(racer.stdout.readline() for racer in racers)
        for path in paths:
            for racer in racers:
                print(path, file=racer.stdin, flush=True)
            assert all(racer.stdout.readline() for racer in racers)
            with closing(Database.open(path)) as db:
                assert len(tables(db)) == 3


def not_a_database(path):
    path.write_bytes(b"Dear diary, " * 100)


def one_byte(path):
    path.write_bytes(b"x")


def column_renamed(path):
    path.write_bytes(path.read_bytes().replace(b"touched REAL", b"toucheD_REAL", 1))


def cut_short(path):
    os.truncate(path, path.stat().st_size // 2)


def overwritten_inside(path):
    with path.open("r+b") as file:
        file.seek(4096)
        file.write(b"\xff" * 4096)


def foreign(path):
    path.unlink()
    run_sql(path, "CREATE TABLE recipes (name)")


def newer(path):
    run_sql(path, "PRAGMA user_version = 99")


def newer_after_a_crash(path):
    """Its last change is still in the log, which closing a writer would fold into the file."""
    live = path.rename(path.with_name("live.db"))
    with closing(sqlite3.connect(live)) as connection:
        connection.execute("PRAGMA user_version = 99")
        shutil.copy(live, path)
        shutil.copy(f"{live}-wal", f"{path}-wal")


@pytest.mark.parametrize(
    ("spoil", "cause"),
    [
        (not_a_database, "not a database"),
        (one_byte, "not a database"),
        (column_renamed, "is damaged"),
        (cut_short, "is damaged"),
        (overwritten_inside, "is damaged"),
        (foreign, "another program"),
        (newer, "newer release"),
        (newer_after_a_crash, "newer release"),
    ],
)
def test_a_file_that_cannot_be_used_is_named_and_left_untouched(path, spoil, cause):
    make_filled(path)
    spoil(path)
    before = path.read_bytes()
    with pytest.raises(StorageError, match=cause) as trouble:
        Database.open()
    assert str(path) in str(trouble.value)
    assert path.read_bytes() == before


@pytest.mark.parametrize("stride", [101, pytest.param(1, marks=pytest.mark.soak)])
def test_a_flipped_bit_in_the_schema_is_named_or_does_no_harm(path, stride):
    make_filled(path)
    sound = path.read_bytes()
    for bit in (*range(0, 128 * 8, stride), *range(2600 * 8, 4096 * 8, stride)):
        spoilt = bytearray(sound)
        spoilt[bit // 8] ^= 1 << bit % 8
        path.write_bytes(spoilt)
        try:
            with closing(Database.open()) as db:
                assert schema_of(db._connection) == built_by(*MIGRATIONS)
        except StorageError as error:
            assert (str(path) in str(error), path.read_bytes()) == (True, spoilt)


@pytest.mark.parametrize("code", [sqlite3.SQLITE_PROTOCOL, sqlite3.SQLITE_IOERR_SHMMAP])
def test_what_a_network_folder_answers_is_explained_with_the_way_out(monkeypatch, code):
    error = sqlite3.OperationalError()
    error.sqlite_errorcode = code
    monkeypatch.setattr(database, "use_write_ahead_log", Mock(side_effect=error))
    with pytest.raises(StorageError, match=r"network folder.*OCHO_HOME"):
        Database.open()


@pytest.mark.parametrize(
    ("path", "uri"),
    [(r"\\den\club\ocho.db", "file:////den/club/ocho.db"), (r"C:\a #1", "file:///C:/a%20%231")],
)
def test_a_windows_path_is_no_authority_in_its_uri(path, uri):
    assert read_only_uri(PureWindowsPath(path)) == f"{uri}?mode=ro"


def test_damage_found_late_in_a_large_file_stops_all_writing(path, monkeypatch):
    make_filled(path)
    overwritten_inside(path)
    before = path.read_bytes()
    monkeypatch.setattr(database, "CHECKED_BYTES", 0)
    with closing(Database.open()) as db:
        with pytest.raises(StorageError, match="is damaged"):
            db.rows("SELECT * FROM tables")
        with pytest.raises(StorageError, match="is damaged"), db.transaction() as connection:
            connection.execute("INSERT INTO bookmarks VALUES (x'', x'', 0, x'')")
    assert path.read_bytes() == before


def test_writing_stops_when_a_newer_release_upgrades_the_file_under_us(db, path):
    newer(path)
    with pytest.raises(StorageError, match="newer release"):
        add_table(db, b"a")


@pytest.mark.parametrize(
    ("fault", "cure", "cause"),
    [
        ("max_page_count = 1", "max_page_count = 9999", "disk is full"),
        ("query_only = ON", "query_only = OFF", "read-only"),
    ],
)
def test_a_disk_that_takes_no_more_is_named_and_loses_nothing(db, fault, cure, cause):
    add_table(db, b"a")
    db.rows(f"PRAGMA {fault}")
    with pytest.raises(StorageError, match=cause):
        add_table(db, b"b", bytes(100_000))
    db.rows(f"PRAGMA {cure}")
    add_table(db, b"c")
    assert tables(db) == [b"a", b"c"]


def test_a_folder_that_cannot_be_made_is_named(home):
    home.write_text("a file is in the way")
    with pytest.raises(StorageError, match=r"cannot be created.*OCHO_HOME"):
        Database.open()


def test_use_after_closing_is_a_storage_error_too(db):
    db.close()
    with pytest.raises(StorageError, match="closed"):
        tables(db)


def test_an_older_database_gets_the_steps_it_lacks_or_none_of_them(path, monkeypatch):
    make_filled(path)
    step = ("ALTER TABLE tables ADD COLUMN note DEFAULT 'new'",)
    monkeypatch.setattr(database, "MIGRATIONS", [*MIGRATIONS, step, ("NONSENSE",)])
    with pytest.raises(StorageError):
        Database.open()
    monkeypatch.setattr(database, "MIGRATIONS", [*MIGRATIONS, step])
    with closing(Database.open()) as db:
        assert db.rows("SELECT id, note FROM tables") == [(b"a", "new")]
        assert db.rows("PRAGMA user_version") == [(len(MIGRATIONS) + 1,)]


OLDER = """
import sys
from net.store.database import Database
db = Database.open()
print(flush=True)
sys.stdin.readline()
with db.transaction() as connection:
    connection.execute("INSERT INTO tables VALUES (x'61', 0, x'')")
"""


@pytest.fixture
def older(monkeypatch):
    """A process that holds the database open, while this one is a release ahead of it."""
    monkeypatch.setattr(database, "MIGRATIONS", [*MIGRATIONS, ("CREATE TABLE later (x)",)])
    with subprocess.Popen([sys.executable, "-c", OLDER], **PIPES) as process:
        assert process.stdout.readline()
        yield process


def finish(process):
    process.communicate("\n")
    assert process.returncode == 0


def test_it_is_not_upgraded_under_an_older_release_which_loses_nothing(older, path, monkeypatch):
    monkeypatch.setattr(database, "UPGRADE_SECONDS", 0)
    with pytest.raises(StorageError, match="open in an older Ocho") as error:
        Database.open()
    assert str(path) in str(error.value)
    finish(older)
    with closing(Database.open()) as db:
        assert (tables(db), db.rows("SELECT * FROM later")) == ([b"a"], [])


def test_an_upgrade_waits_for_an_older_release_that_is_about_to_end(older, monkeypatch):
    monkeypatch.setattr(database, "UPGRADE_SECONDS", 90)
    monkeypatch.setattr(database, "time", Mock(wraps=time, sleep=lambda _: finish(older)))
    with closing(Database.open()) as db:
        assert (tables(db), db.rows("SELECT * FROM later")) == ([b"a"], [])
