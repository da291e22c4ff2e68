import asyncio
import json
import sys
import threading
from pathlib import Path
from unittest.mock import Mock

import pytest

from net.lan import discovery, mdns
from net.lan.discovery import Announcer, TableBrowser, TableNotice, enabled, look_for

pytest_plugins = ["tests.namespaces"]

NOTICE = TableNotice(bytes(16), bytes(32), "ana", "ocho", 1, 4, False, False, 8808)


class Peer:
    def __init__(self, machine):
        self.process = machine.start(sys.executable, Path(__file__).with_name("discovery_peer.py"))

    def do(self, order):
        print(order, file=self.process.stdin)

    def hears(self):
        """The next thing that the peer reports. The timer only turns a hang into a failure."""
        watchdog = threading.Timer(30, self.process.kill)
        watchdog.start()
        line = self.process.stdout.readline()
        watchdog.cancel()
        assert line, "the peer heard nothing more"
        return json.loads(line)

    def comes_to_hear(self, news):
        while self.hears() != news:
            pass


def test_a_table_is_seen_to_open_fill_and_close(namespaces):
    host, guest = map(Peer, namespaces)
    guest.do("browse")
    host.do("announce 1")
    assert guest.hears() == [["Đorđe", 1, "192.0.2.1"]]
    host.do("announce 2")
    assert guest.hears() == [["Đorđe", 2, "192.0.2.1"]]
    host.do("withdraw")
    assert guest.hears() == []


def test_a_host_that_moved_is_found_by_its_fingerprint_only(namespaces):
    host, guest = map(Peer, namespaces)
    host.do("announce 1")
    guest.do("find 0 20")
    assert guest.hears() == ["192.0.2.1:9000"]
    namespaces[0].move_to("192.0.2.77")
    guest.do("browse")
    guest.comes_to_hear([["Đorđe", 1, "192.0.2.77"]])
    guest.do("find 1 1.5")
    assert guest.hears() == []
    guest.do("find 0 20")
    assert guest.hears() == ["192.0.2.77:9000"]


def test_a_dead_adapter_beside_the_good_one_does_no_harm(namespaces):
    for number, machine in enumerate(namespaces, 1):
        machine.ip("link add name tun0 type veth peer name tun1")
        machine.ip(f"address add 198.51.100.{number}/24 dev tun0")
    host, guest = map(Peer, namespaces)
    host.do("announce 1")
    guest.do("find 0 20")
    assert guest.hears() == ["192.0.2.1:9000", "198.51.100.1:9000"]


def test_two_terminals_on_a_machine_with_no_network_find_each_other(namespaces):
    namespaces[0].ip("link delete eth0")
    host, guest = Peer(namespaces[0]), Peer(namespaces[0])
    host.do("announce 1")
    guest.do("find 0 20")
    assert guest.hears() == ["127.0.0.1:9000"]


@pytest.fixture
def blocked(monkeypatch):
    """Stand in for zeroconf on a machine that refuses every multicast socket."""
    zeroconf = Mock(side_effect=PermissionError("multicast is blocked"))
    monkeypatch.setattr(mdns, "AsyncZeroconf", zeroconf)
    monkeypatch.setattr(discovery, "own_addresses", lambda bind: ["127.0.0.1"])
    monkeypatch.setattr(discovery, "RECHECK_EVERY", 0.001)
    return zeroconf


async def test_switched_off_it_starts_nothing(blocked):
    before = asyncio.all_tasks()
    Announcer(None).announce(NOTICE)
    await TableBrowser(print).start()
    assert not enabled()
    assert await look_for(bool, timeout=60) == []
    assert asyncio.all_tasks() == before


async def test_a_table_on_loopback_never_announces(blocked, monkeypatch):
    monkeypatch.delenv("OCHO_DISCOVERY")
    before = asyncio.all_tasks()
    Announcer("127.0.0.1").announce(NOTICE)
    assert enabled()
    assert asyncio.all_tasks() == before


async def test_blocked_multicast_is_retried_quietly_until_closed(blocked, monkeypatch):
    monkeypatch.delenv("OCHO_DISCOVERY")
    before = asyncio.all_tasks()
    announcer = Announcer(None)
    announcer.announce(NOTICE)
    async with asyncio.timeout(10):
        while blocked.call_count < 6:
            await asyncio.sleep(0)
    assert await look_for(bool, timeout=0.01) == []
    await announcer.close()
    announcer.announce(NOTICE)
    assert asyncio.all_tasks() == before
