import pytest

from tui.common.text.qr import qr_lines


def test_the_longest_ipv4_link_fits_24_rows_inside_a_margin_of_ink():
    pytest.importorskip("segno", reason='the extra "web" is not installed')
    lines = qr_lines("http://192.168.100.100:65535")
    assert len(lines) < 24
    assert set(lines[0] + lines[1]) == {"█"}
    assert all(line.startswith("████") and line.endswith("████") for line in lines[:-1])
