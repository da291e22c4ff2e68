"""Seats over SSH, for `ocho host --ssh`.

    ssh ── server ── login ── client ── visitor ── the app, or --plain ── a Session
    the visitor's machine     the host's process

`login` finds out who has come, and `client` is their terminal. This module can be imported without
the extra `ssh`.
"""

import socket
from importlib.util import find_spec

from engine.messages import msg
from net import Host, ListenOptions, OchoError
from net.limits import SSH_PORT


def open_port(options: ListenOptions) -> socket.socket:
    """The socket for `serve_table`. Raises `OchoError`, also if the extra is missing."""
    if not find_spec("asyncssh"):
        raise OchoError(
            msg(
                'Seats over SSH need the extra "ssh": in your checkout of Ocho, run {command}',
                command='pip install ".[ssh]"',
            )
        )
    from net import listen

    return listen(options.bind, options.ssh_port, SSH_PORT, "--ssh-port")


async def serve_table(host: Host, sock: socket.socket) -> None:
    """Let SSH clients in until the table closes, and set its `ssh`."""
    from tui.ssh.server import SshServer

    await SshServer(host).start(sock)
