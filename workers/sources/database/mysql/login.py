"""Connects, or says why not. The driver's and the server's own words would quote the URL."""

import asyncio
import os
import ssl
from typing import Any

import asyncmy
from asyncmy.constants import CLIENT
from asyncmy.errors import MySQLError

from rerail.connection import ConnectError
from rerail.connection.keepalive import keep_alive
from rerail.workers.sources.database.mysql.urls import Target

_SECONDS_TO_CONNECT = 30

_REFUSED = (
    "The login was refused: the password is wrong, the user does not exist, or it has to use TLS "
    "or a certificate."
)
_NO_DATABASE = "The database does not exist, or the user has no right to it."
_NEEDS_TLS = "The server requires TLS. Set ssl-mode=REQUIRED, or stricter."
# By the number of the error.
_REFUSALS = {
    **dict.fromkeys([1045, 1698], _REFUSED),
    **dict.fromkeys([1044, 1049], _NO_DATABASE),
    **dict.fromkeys([2061, 3159], _NEEDS_TLS),
    **dict.fromkeys([1129, 1130], "The login was refused: the server does not admit this host."),
    **dict.fromkeys([1820, 1862], "The login was refused: the password has expired."),
    **dict.fromkeys([3118, 3955, 4150, 4151], "The login was refused: the account is locked."),
    **dict.fromkeys(
        [1251, 2059], "The login was refused: the driver lacks the user's method of authentication."
    ),
}
_FULL = (1040, 1203, 1226)


class _Connection(asyncmy.Connection):
    """The driver would start TLS without looking whether the server offers it."""

    needs_tls: bool

    async def _request_authentication(self: Any) -> Any:
        self._client_flag &= ~CLIENT.MULTI_STATEMENTS
        if not self.server_capabilities & CLIENT.SSL:
            if self.needs_tls:
                raise ConnectError("The server offers no TLS, which the URL requires.")
            self._client_flag &= ~CLIENT.SSL
            self._ssl_context = None
        return await super()._request_authentication()  # type: ignore[misc]


async def connect(target: Target) -> Any:
    """Its rows hold each value as the bytes that the server sent."""
    connection: Any = _Connection(  # type: ignore[no-untyped-call]
        host=target.host,
        port=target.port,
        unix_socket=target.socket,
        database=target.database,
        user=target.user,
        password=target.password.encode(),
        ssl=target.tls,
        program_name="rerail source",
        connect_timeout=_SECONDS_TO_CONNECT,
        autocommit=None,
        use_unicode=False,
        conv={},
    )
    connection.needs_tls = target.needs_tls
    try:
        async with asyncio.timeout(_SECONDS_TO_CONNECT):
            await connection.connect()
    except (MySQLError, OSError) as error:
        raise _explained(error) from None
    except RuntimeError as error:  # it names a package that the user's method of login needs
        raise ConnectError(f"{str(error).rstrip('.')}.") from None
    if not target.socket:
        keep_alive(connection._transport.get_extra_info("socket"), {})
    return connection


def number_of(error: BaseException) -> int | None:
    return next((it for it in error.args[:1] if isinstance(it, int)), None)


def _explained(error: Exception) -> ConnectError:
    number = number_of(error) if isinstance(error, MySQLError) else None
    if number in _REFUSALS:
        return ConnectError(_REFUSALS[number])
    match error.__cause__ or error:
        case ssl.SSLCertVerificationError(verify_message=reason):
            if "mismatch" in reason:
                return ConnectError("The server's certificate is for another host name.")
            return ConnectError(
                f"The server's certificate is not trusted ({reason}). Name the file of its "
                "authority in ssl-ca."
            )
        case ssl.SSLEOFError() | ssl.SSLZeroReturnError() | ssl.SSLSyscallError():
            outage = "no answer"
        case ssl.SSLError(reason=reason):
            words = (reason or "no reason given").lower().replace("_", " ")
            return ConnectError(f"TLS failed ({words}). Check ssl-mode and ssl-cert.")
        case OSError(errno=int(code)):
            outage = os.strerror(code) if code > 0 else "no such host"
        case _ if number in _FULL:
            outage = "it has too many connections"
        case _:
            outage = "no answer"
    return ConnectError(outage, may_pass=True)
