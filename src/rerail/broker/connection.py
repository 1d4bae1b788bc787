"""The way to a Redis server, and what it means when that fails."""

import socket
import ssl
from collections.abc import Iterator
from contextlib import contextmanager, suppress

import redis
from redis.exceptions import AskError, ClusterCrossSlotError, ClusterDownError, NoPermissionError
from redis.sentinel import MasterNotFoundError

from rerail.broker.urls import client_for
from rerail.schemas.errors import UnreachableError, UsageError
from rerail.settings import address

LONGEST_BLOCK = 5  # seconds
PATIENCE = LONGEST_BLOCK + 5  # after which a silent server counts as lost
_PROBE_SECONDS = 2
_RIGHTS = "~dramatiq* ~rerail:* +@all -@dangerous +keys"


class Connection:
    def __init__(self, url: str) -> None:
        self.address = address(url)
        self.client = client_for(url, PATIENCE)

    @contextmanager
    def reaching(self) -> Iterator[None]:
        """Once a service runs, it waits out every failure: somebody may be mending the server."""
        try:
            yield
        except (redis.RedisError, OSError) as error:
            raise self.unreachable(_cause(error)) from None

    def unreachable(self, cause: str) -> UnreachableError:
        return UnreachableError(f"Cannot reach Redis at {self.address}: {cause}")

    def check(self) -> None:
        """Raises UsageError if no waiting would make the URL work."""
        with self.reaching():
            try:
                self.client.eval("return 1", 2, "dramatiq", "rerail:")  # it needs these rights
            except (redis.RedisError, OSError) as error:
                if mistake := self._mistake(error):
                    raise UsageError(f"Cannot use Redis at {self.address}: {mistake}") from None
                raise

    def close(self) -> None:
        self.client.close()

    def _mistake(self, error: Exception) -> str | None:
        if isinstance(error, NoPermissionError):
            return f"its user needs the rights {_RIGHTS}."
        if isinstance(error, ClusterCrossSlotError | ClusterDownError | AskError):
            return "it is a Redis Cluster, which is not supported."
        if isinstance(error, redis.ResponseError) and "unknown command" in str(error):
            return "it runs no scripts. If it is a sentinel, write redis+sentinel://."
        if isinstance(error, redis.AuthenticationError):
            return f"{str(error).rstrip('.')}. Check the user and the password in the URL."
        if type(error) is redis.ResponseError and str(error).startswith(("DB index", "SELECT")):
            return f"{error}. Check the database number in the URL."
        if isinstance(error, MasterNotFoundError):
            return self._mistake_in_sentinels()
        if isinstance(error, redis.InvalidResponse):
            return "what answers there is not Redis. Check the port."
        return _mistake_in_tls(self.client, error)

    def _mistake_in_sentinels(self) -> str | None:
        """A master that is known, and down, is about to be replaced."""
        pool = self.client.connection_pool
        assert isinstance(pool, redis.SentinelConnectionPool)
        for sentinel in pool.sentinel_manager.sentinels:
            try:
                masters = sentinel.sentinel_masters()
            except redis.AuthenticationError:
                return "a sentinel wants another password. Give it as `?sentinel_password=`."
            except redis.ResponseError:
                return "one of its hosts is no sentinel, or does not let this user ask it."
            except redis.RedisError as error:
                if mistake := _mistake_in_tls(sentinel, error):
                    return mistake
                continue
            if pool.service_name not in masters:
                return f"a sentinel knows no such master, but: {', '.join(masters) or 'none'}."
        return None


def _mistake_in_tls(client: redis.Redis, error: Exception) -> str | None:
    cause, settings = error.__context__, client.get_connection_kwargs()
    if isinstance(cause, ssl.SSLCertVerificationError):
        return (
            f"its certificate is not trusted ({cause.verify_message.rstrip('.')}). Name the "
            "host as the certificate does, and its authority with `?ssl_ca_certs=FILE`."
        )
    if isinstance(cause, ssl.SSLError) and "ALERT" in (cause.reason or ""):
        return (
            f"it refused the handshake ({_cause(error)}). If it wants a certificate, add "
            "`?ssl_certfile=FILE&ssl_keyfile=FILE`."
        )
    is_down = isinstance(cause, ConnectionRefusedError | socket.gaierror)
    if (
        "host" not in settings
        or is_down
        or isinstance(error, redis.ResponseError | redis.BusyLoadingError)
    ):
        return None
    # Either mistake looks like a server that is starting or stopping.
    server = settings["host"], settings.get("port", 6379)
    if client.connection_pool.connection_class is redis.SSLConnection:
        return "it does not speak TLS. Write redis://." if _speaks_plainly(server) else None
    return "it speaks only TLS. Write rediss://." if _speaks_tls(server) else None


def _speaks_plainly(server: tuple[str, int]) -> bool:
    with suppress(OSError), socket.create_connection(server, _PROBE_SECONDS) as link:
        link.sendall(b"PING\r\n")
        return link.recv(1) in (b"+", b"-")
    return False


def _speaks_tls(server: tuple[str, int]) -> bool:
    try:
        ssl.get_server_certificate(server, timeout=_PROBE_SECONDS)
    except OSError as error:
        return isinstance(error, ssl.SSLError) and "ALERT" in (error.reason or "")
    return True


def _cause(error: Exception) -> str:
    # redis-py's text repeats what it took for the host, which may be part of a password.
    cause = error.__context__
    if isinstance(error, redis.ResponseError | redis.AuthenticationError | redis.BusyLoadingError):
        return str(error)
    if isinstance(error, MasterNotFoundError):
        return "no sentinel names a master that is up"
    if isinstance(cause, ssl.SSLError) and cause.reason:
        return cause.reason.lower().replace("_", " ")
    return (cause.strerror if isinstance(cause, OSError) else None) or "no answer"
