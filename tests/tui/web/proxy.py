"""Caddy as a table's reverse proxy: on loopback, with a certificate that is made for the test."""

import asyncio
import json
import shutil
import ssl
import subprocess
from contextlib import asynccontextmanager
from datetime import UTC, datetime, timedelta

import pytest
from cryptography import x509
from cryptography.hazmat.primitives import hashes, serialization
from cryptography.hazmat.primitives.asymmetric import ec

from tests.commands import PATIENCE

_CADDYFILE = """{{
    admin off
    auto_https off
    skip_install_trust
    servers {{
        protocols h1 h2
    }}
}}
https://localhost:{port} {{
    bind 127.0.0.1
    tls {pem} {pem}
    {handle} {{
        reverse_proxy 127.0.0.1:{web_port}
    }}
}}
"""


def _certificate():
    key, now = ec.generate_private_key(ec.SECP256R1()), datetime.now(UTC)
    name = x509.Name([x509.NameAttribute(x509.NameOID.COMMON_NAME, "localhost")])
    dates = now - timedelta(1), now + timedelta(1)
    certificate = (
        x509.CertificateBuilder(name, name, key.public_key(), 1, *dates)
        .add_extension(x509.SubjectAlternativeName([x509.DNSName("localhost")]), False)
        .sign(key, hashes.SHA256())
    )
    pem, plain = serialization.Encoding.PEM, serialization.NoEncryption()
    private = key.private_bytes(pem, serialization.PrivateFormat.PKCS8, plain)
    return certificate.public_bytes(pem) + private


@asynccontextmanager
async def caddy(folder, port, web_port, handle="handle"):
    """Gives a TLS context that trusts the proxy."""
    if not (program := shutil.which("caddy")):
        pytest.skip("caddy is not on PATH")
    pem, config = folder / "localhost.pem", folder / "Caddyfile"
    pem.write_bytes(_certificate())
    config.write_text(
        _CADDYFILE.format(port=port, pem=json.dumps(str(pem)), handle=handle, web_port=web_port)
    )
    scratch = dict.fromkeys(["HOME", "XDG_DATA_HOME", "XDG_CONFIG_HOME", "AppData"], str(folder))
    process = await asyncio.create_subprocess_exec(
        program, "run", "--config", config, env=scratch, stderr=subprocess.PIPE
    )
    try:
        log = b""
        while b"serving initial configuration" not in log:
            log += (line := await asyncio.wait_for(process.stderr.readline(), PATIENCE))
            assert line, log
        yield ssl.create_default_context(cafile=pem)
    finally:
        if process.returncode is None:
            process.kill()
        await process.communicate()
