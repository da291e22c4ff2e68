import os
import shutil
import subprocess
from contextlib import suppress
from ipaddress import ip_address

import ifaddr
import pytest
from hypothesis import given
from hypothesis import strategies as st

from net.errors import Refused
from net.lan.address import (
    Address,
    code_in,
    invitation,
    is_loopback,
    nearest_first,
    own_addresses,
    own_networks,
    parse_address,
)


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        ("  192.168.1.5\n", "192.168.1.5:8808"),
        ("192.168.1.5 : 9000", "192.168.1.5:9000"),
        ("192.168.1.5 9000", "192.168.1.5:9000"),
        ("192.168.001.010", "192.168.1.10:8808"),
        ("\u200e۱۹۲.۱۶۸.۱.۵：۹۰۰۰", "192.168.1.5:9000"),
        ("Anas-Mac.LOCAL.", "anas-mac.local:8808"),
        ("ocho", "ocho:8808"),
        ("[::1]:9000", "[::1]:9000"),
        ("[::1]", "[::1]:8808"),
        ("FD00:0::A", "[fd00::a]:8808"),
        ("fe80::1%Eth0", "[fe80::1%Eth0]:8808"),
        ("OCHO://den:9000/", "den:9000"),
        ("<ocho://[::1]:9000/>", "[::1]:9000"),
        ("“den:9000”", "den:9000"),
        ("den:9000 --code 123456", "den:9000"),
        ("$ ocho join den:9000 --code 123456", "den:9000"),
        ("PS C:\\> ocho.exe join '[::1]:9000' --watch", "[::1]:9000"),
        ('ocho join --name "ana b" --code 123 456 den', "den:8808"),
        ("Come! `Ocho join den:9000 —code 123456` and bring tea", "den:9000"),
        ("Run ocho join den:9000, then wait.", "den:9000"),
        ("ocho join 10.0.0.5 9000", "10.0.0.5:9000"),
        ("We are on 10.0.0.5, port 9000", "10.0.0.5:9000"),
        ("At 10.0.0.5: bring tea", "10.0.0.5:8808"),
        ("10.0.0.5:9000 7 pm", "10.0.0.5:9000"),
    ],
)
def test_an_address_is_read_however_it_arrives(typed, meant):
    assert str(parse_address(typed)) == meant


@pytest.mark.parametrize(
    "typed",
    ["", "ocho join", "123456", "192.168.1", "192.168.1.300", "a..b", "two words", "den:x", "[den]",
     ":8808", "den:0", "den:65536", "x" * 64, "http://den:8000/", "-x"],
)  # fmt: skip
def test_anything_else_is_refused(typed):
    with pytest.raises(Refused) as refusal:
        parse_address(typed)
    assert refusal.value.code == "address"


@pytest.mark.parametrize("port", [":88o9", ":o809", ": 88o9", " 88o9", ":-1", ";8809", ":8,809"])
@pytest.mark.parametrize("line", ["{}", "ocho join {} --code 123456", "Come to {} now"])
def test_a_mistyped_port_is_not_taken_for_the_usual_one(line, port):
    with pytest.raises(Refused, match="is not an address"):
        parse_address(line.format(f"127.0.0.1{port}"))


@given(st.text(st.sampled_from('[]:%.-/ 01af"۵\x1b') | st.characters(), max_size=20))
def test_whatever_is_accepted_reads_back_the_same(typed):
    with suppress(Refused):
        address = parse_address(typed)
        assert 0 < address.port < 65536
        assert parse_address(str(address)) == address


@pytest.mark.parametrize(
    ("line", "code"),
    [
        ("ocho join den --code 012345", "012345"),
        ("ocho join --CODE=012-345 10.0.0.1", "012345"),
        ("ocho join den —code '۰۱۲ ۳۴۵'.", "012345"),
        ("ocho join den --code 0123456", None),
        ("ocho join den:8808", None),
    ],
)
def test_the_code_is_found_in_a_pasted_line(line, code):
    assert code_in(line) == code


@pytest.mark.parametrize(
    "pasted",
    [
        "Cards at 19:30!\r\n\r\nocho join 192.168.1.5:9000 --code 012345\r\nSee you\r\n",
        "ocho join\n192.168.1.5:9000\n--code\n012345",
        "> ocho join\n> 192.168.1.5:9000 --code\n> 012345",
        "ocho join \\\n  192.168.1.5:9000 \\\n  --code 012345",
        "Address: 192.168.1.5:9000\nCode: 012 345\nPhones: http://192.168.1.5:8000/",
        "We are at ocho://192.168.1.5:9000.\nThe code is “012345”.",
        "192.168.1.5:9000\n012345\n",
    ],
)
def test_an_invitation_of_several_lines_gives_its_address_and_its_code(pasted):
    assert (str(parse_address(pasted)), code_in(pasted)) == ("192.168.1.5:9000", "012345")


def test_two_addresses_are_not_chosen_between():
    with pytest.raises(Refused, match=r"give 10\.0\.0\.1 or den:9000"):
        parse_address("Try 10.0.0.1\nor else den:9000")


@pytest.mark.parametrize("code", [None, "012345"])
@pytest.mark.parametrize("host", ["192.168.1.5", "den.local", "fd00::1"])
def test_an_invitation_reads_back(host, code):
    line = invitation(Address(host, 9000), code)
    assert (parse_address(line), code_in(line)) == (Address(host, 9000), code)


@pytest.mark.parametrize("shell", [["bash", "-O", "failglob"], ["zsh", "-f"]], ids=["bash", "zsh"])
def test_an_invitation_survives_the_shell(shell):
    if os.name != "posix" or not shutil.which(shell[0]):
        pytest.skip(f"{shell[0]} is not installed")
    script = 'ocho() { echo "$@"; }; ' + invitation(Address("fd00::1", 9000), "012345")
    heard = subprocess.check_output([*shell, "-c", script], text=True)
    assert heard == "join [fd00::1]:9000 --code 012345\n"


def test_loopback_is_known_in_every_spelling():
    assert all(map(is_loopback, ["127.0.0.1", "127.8.0.8", "::1", "::ffff:127.0.0.1", "LocalHost"]))
    assert not any(map(is_loopback, ["", "0.0.0.0", "::", "192.168.1.5", "localhost.example"]))


@pytest.fixture
def laptop(monkeypatch):
    """A machine with every kind of adapter, listed in the least helpful order."""
    adapters = [
        ifaddr.Adapter(name, name, [ifaddr.IP((ip, 0, 0) if ":" in ip else ip, prefix, name)])
        for name, ip, prefix in [
            ("lo", "127.0.0.1", 8),
            ("eth1", "169.254.3.4", 16),
            ("tailscale0", "100.64.0.7", 32),
            ("docker0", "172.17.0.1", 16),
            ("VirtualBox Host-Only Ethernet Adapter", "192.168.56.1", 24),
            ("wlan0", "fe80::5", 64),
            ("wlan0", "fd00::5", 64),
            ("wlan0", "10.0.0.5", 24),
        ]
    ]
    monkeypatch.setattr(ifaddr, "get_adapters", lambda: adapters)


def test_the_lan_comes_before_virtual_and_link_local_adapters(laptop):
    expected = ["10.0.0.5", "fd00::5", "192.168.56.1", "172.17.0.1", "100.64.0.7", "169.254.3.4"]
    assert own_addresses(None) == expected


def test_a_bind_narrows_the_addresses(laptop):
    assert own_addresses("172.17.0.1") == ["172.17.0.1"]
    assert own_addresses("::") == ["fd00::5"]
    assert own_addresses("0.0.0.0")[:2] == ["10.0.0.5", "192.168.56.1"]


def test_another_machine_is_tried_on_the_shared_network_first(laptop):
    theirs = map(ip_address, ["10.0.9.9", "172.17.0.1", "10.0.0.77"])
    assert nearest_first(theirs, own_networks()) == ["10.0.0.77", "172.17.0.1", "10.0.9.9"]


def test_loopback_is_left_when_adapters_cannot_be_listed(monkeypatch):
    def dead():
        raise OSError("No such device")

    monkeypatch.setattr(ifaddr, "get_adapters", dead)
    assert own_addresses(None) == ["127.0.0.1"]
