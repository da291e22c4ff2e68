from contextlib import closing

import pytest

from net.account import Account
from net.errors import OchoError
from net.store.bookmarks import Bookmark, MatchPlace, save_bookmark


def check(address, key):
    with closing(Account()) as account:
        account.check_address(address, key)


def test_another_key_at_the_address_of_an_unfinished_match_is_told_of_first():
    place = MatchPlace(b"match", b"salt", 9, b"head")
    with closing(Account()) as account:
        save_bookmark(account.db, Bookmark(b"me", "ana", b"id", b"key", "den:1", "ben", place))
    check("den:1", b"key")
    check("den:2", b"stranger")
    for key in (b"stranger", b"yet another"):
        with pytest.raises(OchoError, match="another key than ben's"):
            check("den:1", key)
        check("den:1", key)


def test_a_visitors_files_are_all_in_their_folder(home, tmp_path):
    with closing(Account(tmp_path / "visitor")) as account:
        account.claim("ana")
    assert {"ocho.db", "profiles"} <= {path.name for path in (tmp_path / "visitor").iterdir()}
    assert not home.exists()
