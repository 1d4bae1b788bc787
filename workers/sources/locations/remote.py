"""Files behind an fsspec URL."""

import glob
import re
from collections.abc import Iterator, Mapping
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field
from typing import Any

import fsspec

from rerail.schemas.errors import StepError
from rerail.settings import VARIABLE, expand, variable
from rerail.workers.sources.locations.outages import is_missing, reporting_outages
from rerail.workers.sources.locations.patterns import (
    ALL_BELOW,
    WILDCARD,
    concealed,
    folder_patterns,
    shown_pattern,
    with_values,
)
from rerail.workers.sources.locations.storage import Read, StoredFile
from rerail.workers.sources.locations.web import WEB, web_files

BLOCK_BYTES = 8 << 20
# What backends call a file's version, the most telling first.
_VERSIONS = ("ETag", "etag", "mtime", "LastModified", "last_modified", "Last-Modified", "modify")
_FOLDER_MARKERS = ("/", "_$folder$")  # the empty objects that consoles and Hadoop make
_S3 = ("s3", "s3a")


@dataclass(frozen=True)
class RemoteFile(StoredFile):
    system: Any = field(repr=False)

    @contextmanager
    def opened(self) -> Iterator[Read]:
        def read(size: int) -> bytes:
            with reporting_outages(self.name):
                chunk: bytes = stream.read(size)
            return chunk

        with reporting_outages(self.name):
            stream = self.system.open(self.location, "rb", block_size=BLOCK_BYTES)
        with stream:
            try:
                yield read
            except StepError:
                self._check()
                raise
        self._check()

    def storage_has(self, pattern: str) -> bool:
        # The worker's rights may end at the folder of the files.
        with reporting_outages(self.name), suppress(PermissionError), if_there():
            return bool(self.system.glob(pattern))
        return False

    def _check(self) -> None:
        with reporting_outages(self.name):
            self.system.invalidate_cache()
            details = self.system.info(self.location)
        if _version(details) != (self.size, self.modified):
            raise self.changed()


def remote_files(pattern: str) -> Iterator[StoredFile]:
    if (url := expand(pattern)).startswith(WEB):  # which is never a pattern
        yield from web_files(url, shown_pattern(pattern))
        return
    base, rest = _split(pattern)
    system, root = connect(_filled_in(base), shown_pattern(pattern))
    with reporting_outages(shown_pattern(pattern)):
        found = _listed(system, root, rest, shown_pattern(pattern))
    for path, details in found.items():
        name = shown_pattern(base)
        if rest:
            name += "/" + concealed(_below(root, path), rest)
        if details["type"] == "directory" and not rest:
            yield from remote_files(f"{pattern.rstrip('/')}/{ALL_BELOW}")
        elif details["type"] != "directory" and not path.endswith(_FOLDER_MARKERS):
            yield RemoteFile(name, path, *_version(details), system)


def _split(pattern: str) -> tuple[str, str]:
    """The folder above the first wildcard, and the rest."""
    host = re.match(r"[^/]*(?://[^/]*)?", pattern)
    wildcard = WILDCARD.search(pattern, host.end() if host else 0)
    if not wildcard:
        return pattern, ""
    slash = pattern.rindex("/", 0, wildcard.start())
    return pattern[:slash], pattern[slash + 1 :]


def _filled_in(base: str) -> str:
    """If `${STORE}/in` had two slashes, a store would take one for a part of an object's name."""
    return re.sub(
        rf"{VARIABLE.pattern}(/?)",
        lambda found: variable(found[1]).removesuffix(found[2]) + found[2],
        base,
    )


def connect(url: str, name: str, verb: str = "read") -> tuple[Any, str]:
    protocol = url.partition("://")[0]
    try:
        fsspec.get_filesystem_class(protocol)
    except ImportError as error:
        advice = "Where the worker runs: `pip install s3fs`" if protocol in _S3 else error
        raise StepError(f"Cannot {verb} {name}: a package is missing. {advice}.") from None
    except ValueError:
        raise StepError(f"Cannot {verb} {name}: fsspec does not know its protocol.") from None
    with reporting_outages(name, verb):
        # A cached instance would keep old listings and old credentials.
        system, root = fsspec.url_to_fs(url, skip_instance_cache=True)
    return system, root


def _listed(system: Any, root: str, rest: str, name: str) -> Mapping[str, Mapping[str, Any]]:
    found: Mapping[str, Mapping[str, Any]] = {}
    with if_there():
        found = _matches(system, root, rest) if rest else {root: system.info(root)}
    if rest and not (found and system.async_impl):  # a search passes over what it cannot read
        with if_there():
            system.ls(root)
    if not system.async_impl:  # it walks folders
        for above in folder_patterns(rest):
            for path, details in _matches(system, root, above).items():
                if details["type"] == "directory" and not path.endswith("/lost+found"):
                    system.ls(path)
    if not (found or has_folder(system, root if rest else root.rpartition("/")[0])):
        raise StepError(f"No file matches {name}: its folder or bucket is not there.")
    return found


def has_folder(system: Any, folder: str) -> bool:
    """In an object store a folder goes with its last file, so only the bucket can be missed."""
    try:
        with if_there():
            if path := folder.partition("/")[0] if system.async_impl else folder:
                system.info(path)
            return True
    except PermissionError:  # its rights may end at the folder
        return True
    return False


@contextmanager
def if_there() -> Iterator[None]:
    try:
        yield
    except FileNotFoundError as error:
        if not is_missing(error):
            raise


def _matches(system: Any, root: str, rest: str) -> Mapping[str, Mapping[str, Any]]:
    found = system.glob(f"{glob.escape(root)}/{with_values(rest)}", detail=True)
    dots = f"/{rest}".count("/.")  # a wildcard never matches a name that starts with one
    return {p: found[p] for p in found if f"/{_below(root, p)}".count("/.") <= dots}


def _below(root: str, path: str) -> str:
    return path.lstrip("/").removeprefix(root.strip("/")).lstrip("/")


def _version(details: Mapping[str, Any]) -> tuple[int, str]:
    stamp = next((str(details[key]) for key in _VERSIONS if details.get(key)), "")
    return details.get("size") or 0, stamp
