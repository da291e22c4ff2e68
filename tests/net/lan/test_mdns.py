"""What a listener makes of announcements, which are put straight into its cache."""

from ipaddress import ip_network
from itertools import pairwise
from unittest.mock import AsyncMock, Mock

import pytest
from hypothesis import given
from hypothesis import strategies as st
from msgspec.structs import replace
from zeroconf import DNSCache, DNSText

from net.lan import mdns
from net.lan.mdns import LIFETIME, MOST_ADDRESSES, MOST_TABLES, Multicast, describe, notices_in
from net.lan.notice import TableNotice, read_notice, write_notice

LAN = [ip_network("192.0.2.0/24")]
NOTICE = TableNotice(b"t" * 16, b"k" * 32, "علی", "otava", 2, 4, True, False, 9000, ("192.0.2.1",))


def hear(*notices, cache=None, seconds_ago=0, ttl=None):
    cache = cache or DNSCache()
    for notice in notices:
        info = describe(notice, notice.addresses)
        records = [info.dns_pointer(ttl), info.dns_service(ttl), info.dns_text(ttl)]
        records += info.dns_addresses(ttl)
        for record in records:
            record.created = mdns.current_time_millis() - seconds_ago * 1000
        cache.async_add_records(records)
    return cache


def test_a_notice_arrives_whole():
    assert notices_in(hear(NOTICE), LAN) == [NOTICE]


def test_the_longest_name_fits_in_a_record():
    [heard] = notices_in(hear(replace(NOTICE, host="𐐀" + "\U000101fd" * 63)), LAN)
    assert len(heard.host) == 60


def test_a_table_that_fell_silent_is_dropped_whatever_lifetime_it_claimed():
    assert notices_in(hear(NOTICE, seconds_ago=LIFETIME - 2, ttl=9999), LAN) == [NOTICE]
    assert notices_in(hear(NOTICE, seconds_ago=LIFETIME, ttl=9999), LAN) == []


def asked_at(seconds, fading=lambda now: False):
    questions = mdns.Questions()
    return [now / 4 for now in range(seconds * 4) if questions.due(now / 4, fading(now / 4))]


def test_the_pause_between_questions_doubles_from_a_second_to_an_hour():
    times = asked_at(12_000)
    assert [later - earlier for earlier, later in pairwise(times)] == [
        *(2**power for power in range(12)),
        *(3600, 3600),
    ]


def test_an_answer_is_asked_for_again_near_the_end_of_its_life_only():
    assert [mdns._fading(hear(NOTICE, seconds_ago=ago)) for ago in (7, 8, 10)] == [0, 1, 0]
    assert asked_at(30, fading=lambda now: 23 <= now < 25) == [0, 1, 3, 7, 15, 23, 24]


def test_the_latest_notice_of_a_table_counts():
    cache = hear(replace(NOTICE, seated=1, port=1), cache=hear(NOTICE), seconds_ago=1)
    assert notices_in(cache, LAN) == [NOTICE]


def test_a_replaced_notice_does_not_come_back_while_it_is_being_flushed():
    cache = hear(NOTICE, cache=hear(replace(NOTICE, seated=1), seconds_ago=3), seconds_ago=0.5)
    new = describe(NOTICE, NOTICE.addresses).dns_text()
    flushed = {(new.name, new.type, new.class_)}
    cache.async_mark_unique_records_older_than_1s_to_expire(flushed, [new], new.created)
    assert notices_in(cache, LAN) == [NOTICE]


def test_a_flood_is_cut_short_and_does_not_hide_later_tables():
    flood = (replace(NOTICE, table=number.to_bytes(16)) for number in range(1000))
    heard = notices_in(hear(NOTICE, cache=hear(*flood, seconds_ago=1)), LAN)
    assert len(heard) == MOST_TABLES
    assert NOTICE in heard


def test_a_table_has_only_so_many_addresses():
    many = (replace(NOTICE, addresses=(f"192.0.2.{number}",)) for number in range(1, 50))
    [heard] = notices_in(hear(*many), LAN)
    assert len(heard.addresses) == MOST_ADDRESSES


@pytest.mark.parametrize("host", ["127.0.0.1", "::ffff:127.0.0.1", "0.0.0.0", "224.0.0.251"])
def test_a_stranger_cannot_point_us_at_ourselves(host):
    assert notices_in(hear(replace(NOTICE, addresses=(host,))), LAN) == []


@given(st.binary(max_size=300))
def test_a_garbled_record_hides_only_its_own_table(garbage):
    other = replace(NOTICE, table=b"o" * 16)
    cache = hear(NOTICE, other, seconds_ago=1)
    good = describe(other, other.addresses).dns_text()
    cache.async_add_records([DNSText(good.name, good.type, good.class_, good.ttl, garbage)])
    assert notices_in(cache, LAN) == [NOTICE]


@pytest.mark.parametrize(
    "change",
    [{"v": "2"}, {"table": "00"}, {"key": None}, {"game": "[/]"}, {"seats": "-1"}, {"private": ""}],
)
def test_a_malformed_notice_is_ignored(change):
    assert read_notice(write_notice(NOTICE) | change, 9000, NOTICE.addresses) is None


def test_a_hostile_name_is_cleaned_and_cut():
    entries = write_notice(NOTICE) | {"host": "\x1b\u202e\n" + "x" * 200}
    assert read_notice(entries, 9000, NOTICE.addresses).host == "x" * 20


async def test_a_link_passes_over_a_dead_adapter_and_sends_only_changes(monkeypatch):
    zeroconf = AsyncMock()
    zeroconf.async_update_service.side_effect = lambda info: AsyncMock()()
    opener = Mock(side_effect=[OSError("dead"), OSError("dead"), zeroconf])
    monkeypatch.setattr(mdns, "AsyncZeroconf", opener)
    link = Multicast(["198.51.100.1", "192.0.2.1"])
    for seated in (1, 1, 2, 2):
        await link.publish(replace(NOTICE, seated=seated))
    opener.assert_called_with(interfaces=["192.0.2.1"])
    assert zeroconf.async_update_service.await_count == 2
