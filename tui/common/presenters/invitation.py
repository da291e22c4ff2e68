"""How friends with nothing installed come to a table that is hosted here."""

from engine.messages import Text, msg
from net import Host, SshServing
from tui.common.opening.hosting import Way


def closed_ways(host: Host) -> dict[Way, Text]:
    """Those that the host could open, each with its label."""
    ways: dict[Way, Text] = {}
    if not host.web_url:
        ways["web"] = msg("Browser")
    if not host.ssh:
        ways["ssh"] = msg("SSH")
    return ways


def ssh_fingerprint(ssh: SshServing) -> Text:
    return msg("Fingerprint {fingerprint}", fingerprint=ssh.fingerprint)
