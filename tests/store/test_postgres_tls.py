"""TLS to a real PostgreSQL, with certificates made here."""

from datetime import UTC, datetime, timedelta
from ipaddress import ip_address

import pytest
from cryptography import x509
from cryptography.hazmat.primitives.asymmetric import ec
from cryptography.hazmat.primitives.hashes import SHA256
from cryptography.hazmat.primitives.serialization import Encoding, NoEncryption, PrivateFormat

from door.errors import SetupError
from door.store.store import open_store
from tests.support.postgres import cluster_or_skip

pytest.importorskip("asyncpg")
from door.store._postgres_start import wait_until_up

pytestmark = pytest.mark.slow

RULES = b"hostssl all postgres 127.0.0.1/32 trust\nhostssl all all 127.0.0.1/32 scram-sha-256\n"


def certify(name, issuer=None, days=1):
    """A certificate and its key: an authority's, or with an issuer, one for 127.0.0.1."""
    key = ec.generate_private_key(ec.SECP256R1())
    subject = x509.Name.from_rfc4514_string(f"CN={name}")
    now = datetime.now(UTC)
    certificate = (
        x509.CertificateBuilder()
        .subject_name(subject)
        .issuer_name(issuer[0].subject if issuer else subject)
        .public_key(key.public_key())
        .serial_number(x509.random_serial_number())
        .not_valid_before(now - timedelta(days=9))
        .not_valid_after(now + timedelta(days=days))
        .add_extension(x509.BasicConstraints(ca=not issuer, path_length=None), critical=True)
        .add_extension(x509.SubjectAlternativeName([x509.IPAddress(ip_address("127.0.0.1"))]), critical=False)
        .sign(issuer[1] if issuer else key, SHA256())
    )
    return certificate, key


AUTHORITY = certify("ours")


def serve_tls(cluster, days=1):
    certificate, key = certify("database", AUTHORITY, days)
    cluster.stop()
    cluster.put("server.crt", certificate.public_bytes(Encoding.PEM))
    cluster.put("server.key", key.private_bytes(Encoding.PEM, PrivateFormat.PKCS8, NoEncryption()))
    cluster.put("postgresql.auto.conf", b"ssl = on\n")
    cluster.put("pg_hba.conf", RULES)
    cluster.start()


@pytest.fixture(scope="module")
def url():
    with cluster_or_skip("fsync=off") as cluster:
        cluster.sql("CREATE ROLE ann LOGIN PASSWORD 'hunter2'")
        serve_tls(cluster)
        yield cluster.url


@pytest.fixture(autouse=True)
def roots(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("HOME", str(tmp_path))
    (tmp_path / "ours.pem").write_bytes(AUTHORITY[0].public_bytes(Encoding.PEM))
    (tmp_path / "theirs.pem").write_bytes(certify("theirs")[0].public_bytes(Encoding.PEM))
    (tmp_path / "notes.txt").write_text("no certificate")
    monkeypatch.setenv("SSL_CERT_FILE", str(tmp_path / "ours.pem"))


async def refusal(url):
    """It is the same for a shell command and for a node, which doesn't wait."""
    with pytest.raises(SetupError) as command:
        await open_store(url)
    with pytest.raises(SetupError) as node:
        await wait_until_up(url, 60, pytest.fail)
    assert str(node.value) == str(command.value)
    return str(node.value)


@pytest.mark.parametrize(
    "options",
    ["sslmode=verify-full&sslrootcert=ours.pem&keepalives_idle=30", "sslrootcert=system", "sslmode=require"],
)
async def test_the_line_is_encrypted(url, options):
    store = await open_store(f"{url}?{options}")
    rows = await store._driver.fetch("SELECT ssl FROM pg_stat_ssl WHERE pid = pg_backend_pid()")
    await store.close()
    assert rows == [(True,)]


@pytest.mark.parametrize(
    ("options", "reason"),
    [
        ("sslmode=verify-full&sslrootcert=theirs.pem", "certificate from an unknown authority"),
        ("sslmode=verify-full", 'root.crt" does not exist or cannot be accessed. Give sslrootcert='),
        ("sslmode=verify-full&sslrootcert=gone.pem", "root certificate gone.pem (sslrootcert) can't be read"),
        ("sslmode=verify-full&sslrootcert=notes.txt", "TLS options: no certificate or crl found"),
        ("sslmode=require&sslcert=gone.crt", "client certificate gone.crt (sslcert) can't be read"),
        ("sslmode=require&sslrootcert=system", "sslrootcert=system needs sslmode=verify-full"),
        ("sslmode=disable", "no encryption"),
    ],
)
async def test_a_failure_is_told_as_it_is(url, options, reason):
    assert reason in await refusal(f"{url}?{options}")


@pytest.mark.parametrize("options", ["sslmode=verify-full&sslrootcert=ours.pem", "sslrootcert=system"])
async def test_a_wrong_host_name(url, options):
    assert "for another host name" in await refusal(f"{url.replace('127.0.0.1', 'localhost')}?{options}")


@pytest.mark.parametrize("user", ["ann:hunter3", "ann"])
async def test_a_wrong_or_missing_password(url, user):
    assert "refuses that user or password" in await refusal(url.replace("postgres@", f"{user}@"))


async def test_a_server_without_tls_and_then_with_an_expired_certificate():
    verified = "sslmode=verify-full&sslrootcert=ours.pem"
    with cluster_or_skip("fsync=off") as cluster:
        for options in (verified, "sslmode=require", "requiressl=1", "ssl=true"):
            assert "doesn't offer TLS" in await refusal(f"{cluster.url}?{options}")
        serve_tls(cluster, days=-1)
        assert "certificate has expired" in await refusal(f"{cluster.url}?{verified}")
