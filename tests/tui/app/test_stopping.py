"""Crashes and signals, in real processes on a pseudo-terminal."""

import signal

import pytest

from net.hosting import kept_tables
from tests.tui.terminal import LEAVE_SCREEN, MAIN, on_terminal
from tui.common.process.crash import crash_report

FAULTY = f"""
from tui.app.board.screen import TableScreen

def show(screen, scene):
    key = "sesame"[::-1]
    raise KeyError(key)

TableScreen.show = show
{MAIN}
"""
PLAY = "play", "--name", "ana", "--pace", "600"


def test_a_crash_restores_the_terminal_keeps_the_match_and_logs_no_secret(home):
    with on_terminal(*PLAY, program=FAULTY) as terminal:
        assert terminal.exit() == 1
    seen = terminal.drawn
    [log] = home.glob("crash-*.log")
    assert str(log).encode() in seen.rpartition(LEAVE_SCREEN)[2]
    assert "KeyError" in log.read_text() and ", in show" in log.read_text()
    assert b"emases" not in seen + log.read_bytes()
    assert log.stat().st_mode & 0o077 == 0
    assert [table.under_way for table in kept_tables()] == [True]


@pytest.mark.parametrize("closed", [False, True], ids=["terminated", "terminal closed"])
def test_a_signal_keeps_the_match(closed):
    with on_terminal(*PLAY) as terminal:
        terminal.until("owl")
        process = terminal.process
        if closed:
            terminal.file.close()
            process.send_signal(signal.SIGHUP)
            assert process.wait(60) in (0, -signal.SIGALRM)
        else:
            process.terminate()
            assert terminal.exit() == 0 and LEAVE_SCREEN in terminal.drawn
    assert [table.under_way for table in kept_tables()] == [True]


def test_the_log_follows_causes_and_groups_without_their_messages(home):
    hand = " ".join(["r5", "wild"])
    error = ExceptionGroup(hand, [ValueError(hand)])
    error.__cause__ = OSError(hand)
    error.add_note(hand)
    trouble = crash_report(error)
    [log] = home.glob("crash-*.log")
    assert "ValueError" in log.read_text() and "OSError" in log.read_text()
    assert hand not in log.read_text() + str(trouble)


def test_a_log_that_cannot_be_written_is_said_so(home):
    home.write_text("a file where the folder should be")
    assert "cannot write" in str(crash_report(ValueError()))
