"""Why no connection was made, and whether waiting can help.

It is said in our own words, since those of the driver and the server quote parts of the URL.
"""

import os
import re
import ssl
from collections.abc import Mapping

import asyncpg

MALFORMED = (
    "The PostgreSQL URL is not valid. Write postgresql://USER:PASSWORD@HOST:PORT/DATABASE, and "
    "percent-encode any punctuation in the password."
)
FAILURES = (
    OSError,
    ValueError,
    asyncpg.PostgresError,
    asyncpg.InterfaceError,
    asyncpg.InternalClientError,
)

_WRONG_PASSWORD = "The login was refused: the password is wrong, or the role does not exist."
_NO_ROLE = "The login was refused: the role does not exist, or may not log in."
_NO_DATABASE = "The database does not exist."
_FULL = "it has too many connections"

# A pooler has one SQLSTATE for all its refusals, and one language.
_OF_POOLERS = {
    "authentication failed|empty password|wrong password type": _WRONG_PASSWORD,
    "no such user|user not found|login rejected|role .* does not exist": _NO_ROLE,
    "no such database|database .* does not exist": _NO_DATABASE,
    "(SSL|TLS connection) required": "The server requires TLS. Set sslmode=require, or stricter.",
    "TLS (client )?certificate": "The server requires a valid certificate in sslcert.",
}


class ConnectError(Exception):
    """One that `may_pass` is of a server that is down, starting or full. Any other is the URL's."""

    def __init__(self, reason: str, *, may_pass: bool = False) -> None:
        super().__init__(reason)
        self.may_pass = may_pass


def explained(error: Exception, options: Mapping[str, str]) -> ConnectError:
    if isinstance(error, asyncpg.PostgresError):
        problem = _of_server(error, options)
    else:
        problem = _of_client(error, options)
    if problem:
        return ConnectError(problem)
    # An earlier server hangs up, just as one does that is stopping.
    is_doubtful = (
        isinstance(error, ConnectionResetError) and options.get("sslnegotiation") == "direct"
    )
    hint = " (sslnegotiation=direct needs PostgreSQL 17 or later)" * is_doubtful
    return ConnectError(_outage(error) + hint, may_pass=True)


def _of_server(error: asyncpg.PostgresError, options: Mapping[str, str]) -> str | None:
    text = str(error)
    match error:
        case asyncpg.InvalidPasswordError():
            return _WRONG_PASSWORD
        case asyncpg.InvalidAuthorizationSpecificationError():
            if getattr(error, "server_source_function", None) == "InitializeSessionUserId":
                return _NO_ROLE
            without_tls = " without TLS" * (options.get("sslmode") == "disable")
            return (
                f"The login was refused: pg_hba.conf does not admit it{without_tls}. "
                "Check the role, sslmode and sslcert."
            )
        case asyncpg.InvalidCatalogNameError():
            return _NO_DATABASE
        case asyncpg.InsufficientPrivilegeError() if "CONNECT" in text:
            return "The role lacks the CONNECT privilege on the database."
        case (
            asyncpg.SyntaxOrAccessError()
            | asyncpg.DataError()
            | asyncpg.CantChangeRuntimeParamError()
        ):
            return _bad_option(text, options)
        case asyncpg.ProtocolViolationError() | asyncpg.InternalServerError():
            if "unsupported startup parameter" in text:
                return f"{_bad_option(text, options)} A pooler passes few of them on."
            return next((it for words, it in _OF_POOLERS.items() if re.search(words, text)), None)
    return None


def _bad_option(text: str, options: Mapping[str, str]) -> str:
    """One that asyncpg does not know goes to the server as a setting, as do those in `options`."""
    names = [*options, *re.findall(r"([\w.]+)=", options.get("options", ""))]
    quoted = (it for it in names if re.search(rf'(["«»] ?|: ){re.escape(it)}\b', text, re.I))
    return f"The server does not accept the URL's option {next(quoted, 'options')}."


def _of_client(error: Exception, options: Mapping[str, str]) -> str | None:
    match error:
        case ssl.SSLCertVerificationError():
            is_for_binding = options.get("channel_binding") == "require"
            why = " It is verified in place of channel_binding." * is_for_binding
            if "mismatch" in error.verify_message:
                return f"The server's certificate is for another host name.{why}"
            return (
                f"The server's certificate is not trusted ({error.verify_message}).{why} Name the "
                "file of its authority in sslrootcert."
            )
        case ssl.SSLEOFError() | ssl.SSLZeroReturnError() | ssl.SSLSyscallError():
            return None
        case ssl.SSLError():
            reason = (error.reason or "a file is not valid").lower().replace("_", " ")
            names = ", ".join(name for name in options if name.startswith("ssl")) or "sslmode"
            return f"TLS failed ({reason}). Check {names}."
        case ConnectionError() if "rejected SSL upgrade" in str(error):
            return "The server offers no TLS, which the URL requires."
        case asyncpg.ClientConfigurationError() if "root certificate" in str(error):
            return "To verify the server, set sslrootcert to its authority's file, or to system."
        case asyncpg.ClientConfigurationError() if "direct TLS" in str(error):
            return "sslnegotiation=direct needs sslmode=require, or stricter."
        case ValueError():
            name = next((it for it in options if str(error).startswith(f"{it} ")), None)
            return f"The option {name} has no valid value." if name else MALFORMED
        case asyncpg.InterfaceError():
            return "The login was refused: the driver lacks the server's method of authentication."
    return None


def _outage(error: Exception) -> str:
    match error:
        case asyncpg.TargetServerAttributeNotMatched():  # as in the middle of a failover
            return "no server is as target_session_attrs asks"
        case asyncpg.TooManyConnectionsError():
            return _FULL
        case asyncpg.ProtocolViolationError() if "no more connections" in str(error):
            return _FULL
        case asyncpg.CannotConnectNowError():
            return "it is starting or stopping"
        case asyncpg.PostgresError():
            return f"it takes no connection now (SQLSTATE {error.sqlstate})"
        case OSError(errno=int(number)) if not isinstance(error, ssl.SSLError):
            return os.strerror(number) if number > 0 else "no such host"
    return "no answer"
