"""TLS 1.3, with a certificate that the host signs itself. Its key is the host's identity."""

import secrets
import ssl
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import UTC, datetime
from functools import lru_cache
from pathlib import Path
from tempfile import TemporaryDirectory

from cryptography.exceptions import UnsupportedAlgorithm
from cryptography.hazmat.primitives.asymmetric.ed25519 import Ed25519PublicKey

from engine.messages import msg
from net.crypto.keys import Identity
from net.errors import OchoError, ProtocolError


@contextmanager
def scratch_file() -> Iterator[Path]:
    try:
        with TemporaryDirectory() as folder:
            path = Path(folder, "host.pem")
            path.write_bytes(b"room")
            yield path
    except OSError as error:
        raise OchoError(
            msg(
                "Cannot write a temporary file: {cause}. Free some space, or set TMPDIR to another"
                " folder.",
                cause=str(error.strerror),
            )
        ) from None


@lru_cache(maxsize=4)
def host_context(identity: Identity) -> ssl.SSLContext:
    from cryptography import x509  # Slow to import, so not before a lobby is on screen.
    from cryptography.hazmat.primitives import serialization

    key = identity.signing_key
    name = x509.Name([x509.NameAttribute(x509.NameOID.COMMON_NAME, "ocho")])
    # Guests pin the key and read nothing else, so the dates only need to be valid.
    dates = datetime(2000, 1, 1, tzinfo=UTC), datetime(2999, 1, 1, tzinfo=UTC)
    certificate = x509.CertificateBuilder(name, name, key.public_key(), 1, *dates).sign(key, None)

    # `ssl` loads keys only from files, so the key passes through one, encrypted.
    password = secrets.token_hex().encode()
    pem = serialization.Encoding.PEM
    encrypted = key.private_bytes(
        pem, serialization.PrivateFormat.PKCS8, serialization.BestAvailableEncryption(password)
    )
    context = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    context.minimum_version = ssl.TLSVersion.TLSv1_3
    context.num_tickets = 0
    with scratch_file() as path:
        path.write_bytes(certificate.public_bytes(pem) + encrypted)
        context.load_cert_chain(path, password=password)
    return context


def guest_context() -> ssl.SSLContext:
    """No authority vouches for a table. The handshake pins its key, or proves it by the code."""
    context = ssl.SSLContext(ssl.PROTOCOL_TLS_CLIENT)
    context.minimum_version = ssl.TLSVersion.TLSv1_3
    context.check_hostname = False
    context.verify_mode = ssl.CERT_NONE
    return context


def fingerprint_of(connection: ssl.SSLObject) -> bytes:
    """The identity whose key the other end of a TLS connection has proved that it holds."""
    from cryptography import x509

    try:
        key = x509.load_der_x509_certificate(connection.getpeercert(True) or b"").public_key()
    except (ValueError, UnsupportedAlgorithm, x509.InvalidVersion):
        key = None
    if not isinstance(key, Ed25519PublicKey):
        raise ProtocolError(msg("The certificate is not an Ocho table's."))
    return key.public_bytes_raw()
