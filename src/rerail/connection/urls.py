"""Reads a URL as libpq does. Each of its options is honoured, or refused by name.

asyncpg knows half of them, and sends the others to the server as settings.
"""

import configparser
import math
import os
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from urllib.parse import parse_qsl, quote, unquote, urlencode, urlsplit

from rerail.connection import keepalive, tls
from rerail.connection.refusals import MALFORMED, ConnectError

_CONNECT_TIMEOUT = 10

# What the driver cannot vary, with the values that it meets as it is.
_FIXED: dict[str, tuple[str, ...]] = {
    "client_encoding": ("utf8", "utf-8", "unicode", "auto"),
    "gssdelegation": ("0",),
    "gssencmode": ("disable", "prefer"),
    "load_balance_hosts": ("disable",),
    "max_protocol_version": ("3.0", "3.2", "latest"),
    "min_protocol_version": ("3.0",),
    "replication": ("0", "false", "off", "no"),
    "sslcertmode": ("allow",),
    "sslcompression": ("0", "1"),  # no server since PostgreSQL 14 agrees to it
    "sslsni": ("1",),
    **dict.fromkeys(("hostaddr", "require_auth", "requirepeer", "sslcrldir", "sslkeylogfile"), ()),
    **dict.fromkeys(("oauth_client_id", "oauth_client_secret", "oauth_issuer", "oauth_scope"), ()),
    **dict.fromkeys(("scram_client_key", "scram_server_key"), ()),
}

# The variables that ask for protection. asyncpg reads those that say where to connect.
_GUARDS = ("channel_binding", "gssencmode", "require_auth", "requirepeer", "sslcrldir")
_FROM_ENVIRONMENT = (*_GUARDS, "sslmode", "sslrootcert")


@dataclass(frozen=True, repr=False)
class Target:
    login: str
    hosts: list[str]
    path: str
    given: dict[str, str]  # all options
    options: dict[str, str]  # those that are left to asyncpg and the server
    application: str | None
    timeout: float  # for each host
    keepalive: dict[str, int]

    def url(self, first_host: int = 0) -> str:
        hosts = ",".join(self.hosts[first_host:])
        return f"postgresql://{self.login}@{hosts}{self.path}?{urlencode(self.options)}"


def parse(url: str) -> Target:
    parts = urlsplit(url)
    # With an unescaped "/", "?" or "#" in it, a password's start would be taken for the host.
    is_cut = "@" not in parts.netloc and "@" in parts.path + parts.fragment and parts.netloc
    if parts.scheme not in ("postgresql", "postgres") or is_cut:
        raise ConnectError(MALFORMED)
    options = dict(parse_qsl(parts.query, strict_parsing=True))
    options = _of_service(options.pop("service", None)) | options
    login, _, listed = parts.netloc.rpartition("@")
    hosts = _hosts(listed, options)
    is_local = hosts and all(unquote(host).startswith("/") for host in hosts)  # as when embedded
    given = options if is_local else _from_environment() | options
    options = dict(given)
    user, _, password = login.partition(":")
    for name, in_place in {"user": user, "password": password, "dbname": parts.path[1:]}.items():
        _refuse_second(name, in_place, options.get(name))
    for name, values in _FIXED.items():
        if name in options and options.pop(name).lower() not in values:
            way_on = f"Set it to {' or '.join(values[:2])}" if values else "Leave it out"
            raise ConnectError(f"Rerail cannot honour the option {name}. {way_on}.")
    tls.settle(options)
    fallback_name = options.pop("fallback_application_name", None)
    timeout = (
        _number(options, "connect_timeout", 2**31 - 1) if "connect_timeout" in options else None
    )
    return Target(
        login=login.replace("@", "%40"),
        hosts=hosts,
        path=parts.path,
        application=options.pop("application_name", fallback_name),
        timeout=_CONNECT_TIMEOUT if timeout is None else timeout or math.inf,
        keepalive={
            name: _number(options, name, most)
            for name, most in keepalive.OPTIONS.items()
            if name in options
        },
        given=given,
        options=options,
    )


def _from_environment() -> dict[str, str]:
    values = {
        name: os.environ.get(f"PG{name.replace('_', '').upper()}") for name in _FROM_ENVIRONMENT
    }
    return {name: value for name, value in values.items() if value}


def _of_service(name: str | None) -> dict[str, str]:
    if name is None:
        return {}
    file, services = os.environ.get("PGSERVICEFILE"), configparser.ConfigParser(interpolation=None)
    with suppress(configparser.Error):  # its text would quote the file's lines
        services.read(file or Path("~/.pg_service.conf").expanduser())
        return dict(services.items(name))
    raise ConnectError("The option service names no section of a valid service file.")


def _hosts(listed: str, options: dict[str, str]) -> list[str]:
    """Each with its port, if it has one. A query may give either instead of the authority."""
    in_query = options.pop("host", None)
    _refuse_second("host", listed, in_query)
    if in_query and not listed:
        listed = ",".join(map(_escaped, in_query.split(",")))
    hosts = listed.split(",") if listed else []
    ports = options.pop("port").split(",") if hosts and "port" in options else [""]
    with_ports = []
    for host, port in zip(hosts, ports * len(hosts) if len(ports) == 1 else ports, strict=True):
        own_port = host.rpartition("]")[2].partition(":")[2]
        _refuse_second("port", own_port, port)
        if not 0 < int(own_port or port or 5432) < 2**16:
            raise ConnectError(MALFORMED)
        with_ports.append(f"{host}:{port}" if port and not own_port else host)
    return with_ports


def _escaped(host: str) -> str:
    if host.startswith("/"):
        return quote(host, safe="")
    return f"[{host}]" if host.count(":") > 1 and "[" not in host else host


def _refuse_second(name: str, in_place: str, as_option: str | None) -> None:
    """libpq would take the option, and asyncpg the other."""
    if in_place and as_option and unquote(in_place) != as_option:
        raise ConnectError(f"The option {name} contradicts the rest of the URL. Give only one.")


def _number(options: dict[str, str], name: str, most: int) -> int:
    if not (value := options.pop(name)).isdecimal() or int(value) > most:
        raise ConnectError(f"The option {name} must be a whole number, up to {most}.")
    return int(value)
