"""The TLS certificate: the sysop's, or a self-signed one made on first run."""

import ssl
from datetime import UTC, datetime, timedelta
from pathlib import Path

from cryptography import x509
from cryptography.hazmat.primitives import hashes
from cryptography.hazmat.primitives.asymmetric import rsa
from cryptography.hazmat.primitives.serialization import Encoding, NoEncryption, PrivateFormat

from door.errors import SetupError
from door.files import require_small
from door.net.key_files import MOST_KEY_BYTES, create_key_file

SELF_SIGNED = "telnets.pem"


def tls_context(state: Path, certificate: str = "", key: str = "") -> ssl.SSLContext:
    """A relative path is in the state folder. The key may be in the certificate's file."""
    if key and not certificate:
        raise SetupError("A TLS key needs its certificate: give --tls-cert, or server.tls_cert.")
    chain = state / (certificate or SELF_SIGNED)
    private = state / key if key else chain

    def refuse_passphrase() -> bytes:
        raise SetupError(f"The TLS key {private} has a passphrase. `openssl pkey` writes a copy without.")

    context = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    context.minimum_version = ssl.TLSVersion.TLSv1_2
    context.options |= ssl.OP_NO_RENEGOTIATION
    try:
        if not certificate and not chain.exists():
            create_key_file(chain, _self_signed())
        for path in (chain, private):
            path.open("rb").close()  # OpenSSL wouldn't say which one it couldn't read.
            require_small(path, MOST_KEY_BYTES)
        context.load_cert_chain(chain, private, refuse_passphrase)
    except ssl.SSLError:
        files = f"{chain} and {private}" if key else chain
        raise SetupError(
            f"Can't use {files} for TLS: expected a certificate and its own key, as PEM."
        ) from None
    except OSError as error:
        raise SetupError(f"Can't use {error.filename} for TLS: {(error.strerror or '').lower()}.") from None
    return context


def _self_signed() -> bytes:
    key = rsa.generate_private_key(65537, 2048)  # the kind that old BBS clients take too
    name = x509.Name([x509.NameAttribute(x509.NameOID.COMMON_NAME, "pokerdoor")])
    now = datetime.now(UTC)
    certificate = (
        x509.CertificateBuilder()
        .subject_name(name)
        .issuer_name(name)
        .public_key(key.public_key())
        .serial_number(x509.random_serial_number())
        .not_valid_before(now - timedelta(days=1))
        .not_valid_after(now + timedelta(days=3650))
        .add_extension(x509.SubjectAlternativeName([x509.DNSName("localhost")]), critical=False)
        .sign(key, hashes.SHA256())
    )
    private = key.private_bytes(Encoding.PEM, PrivateFormat.PKCS8, NoEncryption())
    return certificate.public_bytes(Encoding.PEM) + private
