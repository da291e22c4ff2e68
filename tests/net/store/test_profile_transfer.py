import json
import os
import shutil
import subprocess
import sys
from contextlib import closing
from pathlib import Path

import pytest

from net.account import Account
from net.errors import OchoError
from net.store.leaderboard import leaderboard
from net.store.profile_transfer import export_profile, import_profile, rename_profile
from net.store.profiles import FORMAT, ProfileFile, Profiles, write_profile
from net.store.records import open_history
from net.store.tables import stored_tables


@pytest.fixture(autouse=True)
def lived_in(home):
    """ana and Đorđe have a rating, and seats at a kept table."""
    shutil.copytree(Path(__file__).with_name("format-1-home"), home)


def keys():
    return {name: file.identity.public for name, file in Profiles().all().items()}


def ratings():
    with open_history() as db:
        return {row.name: row.rating for row in leaderboard(db, None, 1e9)}


@pytest.mark.parametrize("new", ["Ana Banana", "ANA"])
def test_a_renamed_profile_keeps_its_identity_rating_and_seat(new):
    key, rating = keys()["ana"], ratings()["ana"]
    rename_profile("Ana", new)
    assert (keys()[new], ratings()[new], "ana" in keys()) == (key, rating, False)
    with closing(Account()) as account:
        assert {each.name for each in account.bookmarks if each.identity == key} == {new}


def test_a_renamed_host_resumes_its_table():
    with open_history() as db:
        rename_profile(stored_tables(db)[0].host, "the club")
        [state] = stored_tables(db)
    with closing(Account()) as account:
        assert account.claim_host(state).name == "the club"


@pytest.mark.parametrize("new", ["Bo B", "Bob"])
def test_an_old_name_with_a_no_break_space_can_be_renamed(new):
    file = ProfileFile(FORMAT, "Bo\xa0B", bytes(32))
    write_profile(Profiles().own_path(file.name), file)
    rename_profile("Bo B", new)
    assert [name for name, key in keys().items() if key == file.identity.public] == [new]
    assert Profiles().own_path(new).exists()


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [("ana", "đorđe", "already"), ("nobody", "x", "No profile"), ("Đorđe", "x", "at a table")],
)
def test_a_rename_that_is_refused_changes_nothing(old, new, cause):
    before = keys(), ratings()
    with closing(Account()) as account, pytest.raises(OchoError, match=cause):
        if cause == "at a table":
            account.claim("Đorđe")
        rename_profile(old, new)
    assert (keys(), ratings()) == before


KILLED_RENAME = """
import os, sys
from net.store.profile_transfer import rename_profile

def die_at(event, arguments, left=[int(sys.argv[2])]):
    if event in ("os.rename", "os.remove") and str(arguments[0]).startswith(sys.argv[3]):
        left[0] -= 1
        if left[0] < 0:
            os._exit(9)

sys.addaudithook(die_at)
rename_profile(sys.argv[1], "zed")
"""


@pytest.mark.parametrize("changes", range(4))
def test_a_rename_that_is_killed_leaves_one_profile_that_resumes_its_table(home, changes):
    """The process dies before each change to the folder, and at last not at all."""
    before = keys()
    with open_history() as db:
        old = stored_tables(db)[0].host
    words = (KILLED_RENAME, old, str(changes), str(home / "profiles"))
    status = subprocess.run([sys.executable, "-c", *words]).returncode
    assert status == 9 or changes == 3
    assert sorted(keys().values()) == sorted(before.values())
    with closing(Account()) as account:
        assert account.claim_host(stored_tables(account.db)[0]).identity.public == before[old]

    for name in (old, "zed"):
        Profiles().claim(name).release()
    assert [keys()[name] for name in (old, "zed")].count(before[old]) == 1


@pytest.fixture
def exported(tmp_path):
    export_profile("Đorđe", tmp_path / "me")
    return tmp_path / "me"


def test_an_export_is_for_its_owner_alone_and_overwrites_nothing(exported):
    before = exported.read_bytes()
    assert os.name != "posix" or exported.stat().st_mode & 0o777 == 0o600
    with pytest.raises(OchoError, match="exists"):
        export_profile("ana", exported)
    assert exported.read_bytes() == before


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_it_is_the_same_player_on_another_machine(exported, home, encoding):
    key = keys()["Đorđe"]
    shutil.rmtree(home)
    exported.write_text(exported.read_text("utf-8"), encoding, newline="\r\n")
    assert [import_profile(exported) for _ in range(2)] == [("Đorđe", True), ("Đorđe", False)]
    assert keys() == {"Đorđe": key}


def test_the_leaderboard_there_goes_by_the_profiles_name(exported):
    Profiles().path("Đorđe").unlink()
    import_profile(exported, "Đole")
    assert set(ratings()) == {"ana", "Đole"}


def test_an_import_never_takes_anothers_name(exported, home):
    shutil.rmtree(home)
    Profiles().claim("ĐORĐE").release()
    before = keys()
    with pytest.raises(OchoError, match="Another profile here"):
        import_profile(exported)
    assert keys() == before
    assert import_profile(exported, "Đole") == ("Đole", True)


@pytest.mark.parametrize(
    ("spoil", "cause"),
    [
        (lambda fields: json.dumps(fields)[:-9], "damaged"),
        (lambda fields: json.dumps(fields | {"secret": "0" * 64}), "damaged"),
        (lambda fields: json.dumps(fields | {"name": 7}), "damaged"),
        (lambda fields: json.dumps(fields | {"format": 2}), "newer release"),
        (lambda fields: "[" * 10_000, "not a profile"),
        (lambda fields: "{}", "not a profile"),
        (lambda fields: "", "not a profile"),
    ],
)
def test_a_bad_file_changes_nothing_and_its_fault_is_named(exported, home, spoil, cause):
    shutil.rmtree(home)
    exported.write_text(spoil(json.loads(exported.read_bytes())))
    with pytest.raises(OchoError, match=cause):
        import_profile(exported)
    assert not home.exists()
