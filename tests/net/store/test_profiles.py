import json
from contextlib import closing

import pytest

from net.account import Account
from net.crypto.keys import Identity, digest
from net.errors import OchoError
from net.protocol.options import TableOptions
from net.store import profiles
from net.store.profiles import FORMAT, ProfileFile, Profiles, write_profile
from net.store.tables import TableState


def identity_of(name, **how):
    profile = Profiles().claim(name, **how)
    profile.release()
    return profile.identity.public


def test_a_name_keeps_its_identity_in_any_letter_case():
    assert identity_of("Đorđe/..") == identity_of("đORĐE/..")


def test_a_profile_in_use_gives_a_numbered_one():
    claimed = [Profiles().claim("ana") for _ in range(3)]
    assert [profile.name for profile in claimed] == ["ana", "ana 2", "ana 3"]
    assert len({profile.identity.public for profile in claimed}) == 3
    assert [Profiles().in_use(name) for name in ("ana 3", "ana 4")] == [True, False]
    assert list(Profiles().all()) == ["ana", "ana 2", "ana 3"]


@pytest.mark.parametrize(
    ("text", "cause"),
    [("{", "damaged"), ('{"format": 1}', "damaged"), ('{"format": 2}', "upgrade")],
)
def test_a_profile_that_cannot_be_read_is_named_and_left_alone(home, text, cause):
    identity_of("ana")
    [path] = home.rglob("*.json")
    path.write_text(text)
    with pytest.raises(OchoError, match=cause) as trouble:
        Profiles().claim("ana")
    assert (str(path) in str(trouble.value), path.read_text()) == (True, text)
    assert not Profiles().in_use("ana")


def test_where_nothing_can_be_written_a_profile_is_lent_with_a_warning(home):
    home.write_text("a file where the folder should be")
    assert "will not be kept" in str(Profiles().claim("ana").warning)


def test_terminals_get_their_own_seats_back_in_whichever_order_they_start(monkeypatch):
    def start(terminal, prefer=None):
        monkeypatch.setattr(profiles, "_terminal", lambda: terminal)
        return Profiles().claim("robin", prefer)

    before = {terminal: start(terminal) for terminal in (b"left", b"middle", b"right")}
    for profile in before.values():
        profile.release()
    seated = {profile.identity.public for profile in before.values()}
    after = [start(terminal, seated.__contains__) for terminal in (b"right", b"left", b"middle")]
    assert [profile.name for profile in after] == ["robin 3", "robin", "robin 2"]


def keep_as_the_first_release_did(home, name, seed):
    path = home / "profiles" / f"{digest('profile', name.casefold())[:8].hex()}.json"
    write_profile(path, ProfileFile(FORMAT, name, seed))
    return Identity(seed).public


def test_an_old_profile_with_a_no_break_space_opens_under_either_space(home):
    old = keep_as_the_first_release_did(home, "Ana\u00a0B", bytes(32))
    assert identity_of("ana b") == identity_of("Ana\u00a0B") == old
    assert [json.loads(each.read_bytes())["name"] for each in home.rglob("*.json")] == ["Ana\xa0B"]


def test_beside_its_plain_namesake_it_is_numbered(home):
    odd = keep_as_the_first_release_did(home, "Ana\u00a0B", bytes(32))
    plain = keep_as_the_first_release_did(home, "Ana B", b"p" * 32)
    assert (identity_of("Ana B"), identity_of("Ana B 2")) == (plain, odd)


def test_a_table_is_not_resumed_under_a_new_identity(home):
    state = TableState(
        bytes(16), "ana", bytes(32), TableOptions(), None, identity=identity_of("ana")
    )
    with closing(Account()) as account:
        assert account.claim_host(state).identity.public == state.identity
    Profiles().path("ana").unlink()
    with closing(Account()) as account, pytest.raises(OchoError, match="is gone"):
        account.claim_host(state)
    assert Profiles().all() == {}
    identity_of("ana")
    with closing(Account()) as account, pytest.raises(OchoError, match="is not the ana who"):
        account.claim_host(state)
