"""Puts libpq's options for TLS in the terms that asyncpg knows, and never in weaker ones."""

import ssl
from pathlib import Path

from rerail.connection.refusals import ConnectError

_MODES = ("disable", "allow", "prefer", "require", "verify-ca", "verify-full")
_CHOICES = {
    "channel_binding": ("disable", "prefer", "require"),
    "requiressl": ("0", "1"),
    "ssl": ("true",),
    "sslmode": _MODES,
    "sslnegotiation": ("postgres", "direct"),
    "ssl_max_protocol_version": ("TLSv1", "TLSv1.1", "TLSv1.2", "TLSv1.3"),
    "ssl_min_protocol_version": ("TLSv1", "TLSv1.1", "TLSv1.2", "TLSv1.3"),
}


def settle(options: dict[str, str]) -> None:
    for name, choices in _CHOICES.items():
        if name in options and options[name] not in choices:
            raise ConnectError(f"The option {name} must be one of: {', '.join(choices)}.")
    if {options.pop("ssl", ""), options.pop("requiressl", "")} & {"true", "1"}:
        options["sslmode"] = max(options.get("sslmode", "require"), "require", key=_MODES.index)
    if options.pop("channel_binding", "") == "require":
        # asyncpg cannot bind. A verified certificate keeps out the same man in the middle.
        _verify_fully(options, "channel_binding=require")
        if not Path("~/.postgresql/root.crt").expanduser().exists():
            options.setdefault("sslrootcert", "system")
    if options.get("sslrootcert") == "system":
        _verify_fully(options, "sslrootcert=system")
        options["sslrootcert"] = _system_authorities()
    mode = _MODES.index(options.get("sslmode", "prefer"))
    if mode > _MODES.index("disable"):
        _require_files(options, "sslcert", "sslkey")
    if mode > _MODES.index("prefer"):
        _require_files(options, "sslrootcert", "sslcrl")


def _verify_fully(options: dict[str, str], reason: str) -> None:
    if options.get("sslmode") == "disable":
        raise ConnectError(f"{reason} contradicts sslmode=disable.")
    options["sslmode"] = "verify-full"


def _system_authorities() -> str:
    paths = ssl.get_default_verify_paths()
    bundles = [
        paths.cafile,
        *(f"{paths.capath}/{it}.crt" for it in ("ca-certificates", "ca-bundle")),
    ]
    for bundle in bundles:
        if bundle and Path(bundle).is_file():
            return bundle
    raise ConnectError(
        "This system has no trusted certificates. Install ca-certificates, or name a file in "
        "sslrootcert."
    )


def _require_files(options: dict[str, str], *names: str) -> None:
    """To asyncpg, a file that is missing is the same error as a socket that is."""
    for name in names:
        try:
            if name in options:
                Path(options[name]).open("rb").close()
        except OSError as error:
            raise ConnectError(f"The file in {name} cannot be read: {error.strerror}.") from None
