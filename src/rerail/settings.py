"""What the environment says about where things are."""

import os
import re
from dataclasses import dataclass, field
from hashlib import sha256
from ipaddress import ip_network
from pathlib import Path
from urllib.parse import parse_qs, unquote, urlsplit

from rerail.schemas.errors import StepError, UsageError

ERASURE_KEY = "RERAIL_ERASURE_KEY"
TRUSTED_PROXIES = "RERAIL_TRUSTED_PROXIES"
VARIABLE = re.compile(r"\$\{(\w+)\}")
_BRACKETS = str.maketrans({"[": "%5B", "]": "%5D"})  # urlsplit raises on unmatched ones


@dataclass(frozen=True)
class Servers:
    database_url: str = field(repr=False)
    redis_url: str = field(repr=False)


def external_servers(
    database_url: str | None = None, redis_url: str | None = None
) -> Servers | None:
    """The servers given here or in the environment; None means the embedded ones."""
    database_url = database_url or os.environ.get("RERAIL_DATABASE_URL")
    redis_url = redis_url or os.environ.get("RERAIL_REDIS_URL")
    if database_url and redis_url:
        return Servers(database_url, redis_url)
    if database_url or redis_url:
        missing = "RERAIL_REDIS_URL" if database_url else "RERAIL_DATABASE_URL"
        raise UsageError(
            f"{missing} is not set. Set both RERAIL_DATABASE_URL and RERAIL_REDIS_URL, "
            "or neither to use the embedded servers."
        )
    return None


def calling_execution() -> int | None:
    """Inside a Python hook, the execution that it is part of."""
    return int(os.environ.get("RERAIL_EXECUTION") or 0) or None


def erasure_secret() -> bytes | None:
    """For an erasure key that is kept out of the database, and so out of its dumps."""
    text = os.environ.get(ERASURE_KEY)
    return sha256(os.fsencode(text)).digest() if text else None


def trusted_proxies() -> list[str]:
    """The networks whose word is taken for a client's address."""
    listed = os.environ.get(TRUSTED_PROXIES, "").replace(",", " ").split()
    try:
        return [str(ip_network(it, strict=False)) for it in listed]
    except ValueError as error:
        raise UsageError(
            f"{TRUSTED_PROXIES}: {error}. List addresses or networks: 127.0.0.1, 10.0.0.0/8"
        ) from None


def embedded_home() -> Path:
    """Inside one of several projects, the installation that they share, if there is one."""
    if chosen := os.environ.get("RERAIL_HOME"):
        return Path(chosen).absolute()
    own, shared = Path.cwd() / ".rerail", Path.cwd().parent / ".rerail"
    is_member = Path("rerail.yaml").exists() and not own.exists() and shared.exists()
    return shared if is_member and shared.stat().st_uid == os.getuid() else own


def project_folder(applied_from: str) -> Path:
    """Where this machine finds the data files of a project."""
    mount = os.environ.get("RERAIL_PROJECTS_DIR")
    return Path(mount, Path(applied_from).name) if mount else Path(applied_from)


def require_folder(folder: Path, path: str) -> None:
    """A project's folder, if `path` is relative to it. Without it no file could be there."""
    is_relative = not ("://" in expand(path) or Path(expand(path)).is_absolute())
    if is_relative and not os.path.isdir(folder):  # noqa: PTH112 (never raises)
        raise StepError(
            f"The project's folder {folder} is gone, or out of this worker's reach. Apply the "
            "project from where its files are, or give the workers RERAIL_PROJECTS_DIR."
        )


def address(url: str) -> str:
    """Where a URL points, without its credentials."""
    # Split by hand: an unescaped "/", "?" or "#" in a password would make it part of the path.
    parts = urlsplit("//" + url.partition("://")[2].rpartition("@")[2].translate(_BRACKETS))
    if "password=" in url.rpartition("@")[0]:
        return "the configured address"
    options = parse_qs(parts.query)
    host = unquote(parts.netloc) or options.get("host", [""])[0]
    number = "".join(f"?db={number}" for number in options.get("db", ()) if number.isdigit())
    return host + parts.path + number or "the configured address"


def expand(text: str) -> str:
    """Fill in each `${NAME}`. The result may be a secret: use it, but never store or show it."""
    return VARIABLE.sub(lambda found: variable(found[1]), text)


def variable(name: str) -> str:
    if not (value := os.environ.get(name)):
        raise StepError(f"The environment variable {name} is not set where this runs.")
    return value
