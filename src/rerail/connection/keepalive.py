"""Noticing that the other end of a TCP connection has gone silent."""

import socket
from collections.abc import Mapping

_PROBE_SECONDS, _PROBES = 5, 5  # so a silent peer is given up after 30 s

# libpq's, each with the most that Linux takes.
OPTIONS = {
    "keepalives": 1,
    "keepalives_idle": 2**15 - 1,
    "keepalives_interval": 2**15 - 1,
    "keepalives_count": 127,
    "tcp_user_timeout": 2**31 - 1,
}

# For the server's end. Its tcp_user_timeout would also cut off a client that reads slowly.
SERVER_KEEPALIVE = {
    "tcp_keepalives_idle": str(_PROBE_SECONDS),
    "tcp_keepalives_interval": str(_PROBE_SECONDS),
    "tcp_keepalives_count": str(_PROBES),
}


def keep_alive(link: socket.socket, options: Mapping[str, int]) -> None:
    """`options` are libpq's. One that is 0, or missing, gets Rerail's default."""
    is_on = options.get("keepalives") != 0
    idle = options.get("keepalives_idle") or _PROBE_SECONDS
    interval = options.get("keepalives_interval") or _PROBE_SECONDS
    probes = options.get("keepalives_count") or _PROBES
    # No probe is sent while data is unacknowledged.
    timeout = options.get("tcp_user_timeout") or is_on * 1000 * (idle + interval * probes)
    link.setsockopt(socket.SOL_SOCKET, socket.SO_KEEPALIVE, is_on)
    for name, value in {
        "TCP_KEEPIDLE": idle,
        "TCP_KEEPALIVE": idle,  # the same, on macOS
        "TCP_KEEPINTVL": interval,
        "TCP_KEEPCNT": probes,
        "TCP_USER_TIMEOUT": min(timeout, OPTIONS["tcp_user_timeout"]),
    }.items():
        if hasattr(socket, name):
            link.setsockopt(socket.IPPROTO_TCP, getattr(socket, name), value)
