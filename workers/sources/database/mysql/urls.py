"""What a MySQL URL asks for. An option is followed or refused, and no error quotes a value."""

import re
import ssl
from dataclasses import dataclass, field
from pathlib import Path
from urllib.parse import parse_qsl, unquote, urlsplit

from rerail.connection import ConnectError

_MALFORMED = (
    "The URL is not valid. Write mysql://USER:PASSWORD@HOST:PORT/DATABASE, and percent-encode any "
    "punctuation in the password."
)
_MODES = ("DISABLED", "PREFERRED", "REQUIRED", "VERIFY_CA", "VERIFY_IDENTITY")
_FILES = ("ssl-ca", "ssl-cert", "ssl-key")
_OPTIONS = ("ssl-mode", *_FILES, "socket", "charset")
# Drivers differ in case and punctuation: ssl-mode, ssl_mode, sslMode.
_BY_LETTERS = {name.replace("-", ""): name for name in _OPTIONS} | {"unixsocket": "socket"}


@dataclass(frozen=True)
class Target:
    host: str
    port: int
    socket: str | None
    database: str | None
    user: str | None
    password: str = field(repr=False)
    tls: ssl.SSLContext | None
    needs_tls: bool  # or else it is used only if the server offers it


def target_of(url: str, folder: Path) -> Target:
    """Paths are relative to `folder`."""
    try:
        parts = urlsplit(url.removeprefix("jdbc:"))
        port = parts.port or 3306
    except ValueError:
        raise ConnectError(_MALFORMED) from None
    if parts.fragment or "@" in parts.path + parts.query:  # the rest of a password
        raise ConnectError(_MALFORMED)
    options = _options(parts.query)
    paths = {name: str(folder / options[name]) for name in (*_FILES, "socket") if name in options}
    mode = _mode(options)
    return Target(
        host=parts.hostname or "localhost",
        port=port,
        socket=paths.get("socket"),
        database=unquote(parts.path[1:]) or None,
        user=unquote(parts.username or "") or None,
        password=unquote(parts.password or ""),
        tls=None if mode == "DISABLED" else _tls(mode, paths),
        needs_tls=mode not in ("DISABLED", "PREFERRED"),
    )


def _options(query: str) -> dict[str, str]:
    options: dict[str, str] = {}
    for written, value in parse_qsl(query, keep_blank_values=True):
        if not (name := _BY_LETTERS.get(re.sub("[-_]", "", written.lower()))):
            which = f"The URL's option {written}"
            if not (value and re.fullmatch(r"[\w.-]+", written)):  # it may hold a value
                which = "An option in the URL"
            raise ConnectError(f"{which} is not known. It takes {', '.join(_OPTIONS)}.")
        if name in options or not value:
            raise ConnectError(f"The URL's option {name} needs exactly one value.")
        options[name] = value
    if options.get("charset", "utf8").lower() not in ("utf8", "utf8mb3", "utf8mb4"):
        raise ConnectError(
            "Text is read in each column's own character set. Take charset out of the URL."
        )
    return options


def _mode(options: dict[str, str]) -> str:
    """A file makes the mode strict enough to use it."""
    default = "DISABLED" if options.keys().isdisjoint(_FILES) and "socket" in options else None
    mode = options.get("ssl-mode", default or "PREFERRED").upper().replace("-", "_")
    if mode not in _MODES:
        raise ConnectError(f"The option ssl-mode must be one of: {', '.join(_MODES)}.")
    if "ssl-key" in options and "ssl-cert" not in options:
        raise ConnectError("ssl-key needs ssl-cert.")
    if mode == "VERIFY_CA" and "ssl-ca" not in options:
        raise ConnectError("ssl-mode=VERIFY_CA needs ssl-ca, the file of the server's authority.")
    for name, least in [("ssl-ca", "VERIFY_CA"), ("ssl-cert", "REQUIRED")]:
        if name in options:
            if mode == "DISABLED":
                raise ConnectError(f"{name} contradicts ssl-mode=DISABLED.")
            mode = max(mode, least, key=_MODES.index)
    return mode


def _tls(mode: str, paths: dict[str, str]) -> ssl.SSLContext:
    context = ssl.SSLContext(ssl.PROTOCOL_TLS_CLIENT)
    context.check_hostname = mode == "VERIFY_IDENTITY"
    reading = "ssl-ca"
    try:
        if not mode.startswith("VERIFY"):
            context.verify_mode = ssl.CERT_NONE
        elif "ssl-ca" in paths:
            context.load_verify_locations(paths["ssl-ca"])
        else:
            context.load_default_certs()
        reading = "ssl-cert or ssl-key"
        if "ssl-cert" in paths:  # with no password, OpenSSL would ask for one on the terminal
            context.load_cert_chain(paths["ssl-cert"], paths.get("ssl-key"), password="")
    except OSError as error:
        reason = "it is not valid" if isinstance(error, ssl.SSLError) else error.strerror
        raise ConnectError(f"The file in {reading} cannot be read: {reason}.") from None
    return context
