"""Makes a Redis client from a URL, which may name sentinels in place of a server."""

import sys
from pathlib import Path
from typing import Any
from urllib.parse import unquote, urlsplit

import redis
from redis.connection import parse_url

from rerail.broker.client import Client
from rerail.schemas.errors import UsageError

_SENTINEL_PORT = 26379
_TLS_FILES = ("ssl_ca_certs", "ssl_certfile", "ssl_keyfile")


def client_for(url: str, seconds: float) -> Client:
    """It gives up on a server that is silent for that long, whatever the URL says."""
    fixed: dict[str, Any] = {"socket_timeout": seconds, "decode_responses": False}
    fixed["max_connections"] = sys.maxsize
    scheme, _, rest = url.partition("://")
    try:
        if scheme.endswith("+sentinel"):
            pool = _through_sentinels(scheme.removesuffix("+sentinel"), rest, fixed)
        else:
            pool = redis.ConnectionPool(**_options(url) | fixed)
        pool.connection_class(**pool.connection_kwargs)  # only this checks the options
    except TypeError:
        raise UsageError("The Redis URL has an option that its scheme does not take.") from None
    except (ValueError, redis.RedisError):  # its text may quote the URL
        raise UsageError(
            "The Redis URL is not valid. Write redis://:PASSWORD@HOST:PORT/DATABASE or "
            "redis+sentinel://:PASSWORD@HOST:PORT,HOST:PORT/MASTER/DATABASE, "
            "and percent-encode any punctuation in the password."
        ) from None
    return Client(pool)


def _options(url: str) -> dict[str, Any]:
    options: dict[str, Any] = parse_url(url)  # type: ignore[no-untyped-call]
    if options.get("host") and "db" not in options and urlsplit(url).path.strip("/"):
        raise ValueError  # redis-py would use database 0
    for name in _TLS_FILES:
        if name in options and not Path(options[name]).is_file():
            raise UsageError(f"The file that the Redis URL gives as {name} does not exist.")
    return options


def _through_sentinels(scheme: str, rest: str, fixed: dict[str, Any]) -> redis.ConnectionPool:
    login, at, place = rest.rpartition("@")
    place, _, query = place.partition("?")
    hosts, master, *database = place.split("/")
    options = _options(f"{scheme}://{login}{at}master/{'/'.join(database)}?{query}")
    del options["host"]
    if options.pop("connection_class", None):
        options["ssl"] = True
    for_sentinels = {name: it for name, it in options.items() if name.startswith("ssl")}
    for_sentinels |= {it: options.pop(f"sentinel_{it}", None) for it in ("username", "password")}
    places = [urlsplit(f"//{host}") for host in hosts.split(",")]
    if not (master and all(it.hostname for it in places)):
        raise ValueError
    sentinels = redis.Sentinel(
        [(str(it.hostname), it.port or _SENTINEL_PORT) for it in places],
        # One that is silent must not keep the others from being asked.
        sentinel_kwargs={**for_sentinels, "socket_timeout": 1},
    )
    return redis.SentinelConnectionPool(unquote(master), sentinels, **options | fixed)  # type: ignore[no-untyped-call]
