"""Tells the failures to connect that no waiting will mend, and says what each one means."""

import ssl

import asyncpg  # type: ignore[import-untyped]

from door.store._postgres_url import BadOption

# OpenSSL's X509_V_ERR codes.
WRONG_NAME = (62, 64)
UNKNOWN_AUTHORITY = (2, 18, 19, 20, 21)
LINE_LOST = (ssl.SSLEOFError, ssl.SSLSyscallError, ssl.SSLZeroReturnError)
# PgBouncer gives every error one SQLSTATE, so only its words tell these from an outage.
POOLER_REFUSALS = (
    *("authentication failed", "no such database", "no such user"),
    *("ssl required", "unsupported startup parameter", "login rejected"),
)


def refusal(error: Exception) -> str | None:
    """The end of a sentence about the database."""
    words = str(error).partition("\n")[0]
    match error:
        case BadOption():
            return f"can't be used: {words}"
        case ssl.SSLCertVerificationError() if error.verify_code in WRONG_NAME:
            return "has a certificate for another host name: connect by the name that is in it"
        case ssl.SSLCertVerificationError() if error.verify_code in UNKNOWN_AUTHORITY:
            return "has a certificate from an unknown authority: give sslrootcert that authority's file"
        case ssl.SSLCertVerificationError():
            return f"has a certificate that can't be trusted: {error.verify_message}"
        case ssl.SSLError() if not isinstance(error, LINE_LOST):
            cause = (error.reason or "bad certificate or key file").lower().replace("_", " ")
            return f"can't be used with these TLS options: {cause}"
        case ConnectionError() if words.endswith("rejected SSL upgrade"):
            return "doesn't offer TLS, which sslmode asks for: turn on ssl in the server"
        case asyncpg.ClientConfigurationError() if words.startswith("root certificate"):
            return f"can't be verified: the {words}. Give sslrootcert=FILE, or sslrootcert=system"
        case asyncpg.ProtocolViolationError() if any(each in words.lower() for each in POOLER_REFUSALS):
            return f"refuses the connection: {words}"
        case asyncpg.InvalidAuthorizationSpecificationError() if error.sqlstate == "28000":
            return f"refuses the connection: {words}"  # as for want of TLS, and not only of a user
    return None
