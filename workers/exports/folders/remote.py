"""A folder behind an fsspec URL."""

import hashlib
import re
from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager, suppress
from pathlib import Path, PurePosixPath
from typing import Any

from rerail.schemas.errors import OutOfReachError, StepError
from rerail.workers.exports.folders.folder import SIDE_FOLDER, Folder
from rerail.workers.exports.paths import split_origin
from rerail.workers.exports.temporary import temporary_folder
from rerail.workers.sources.locations.outages import reporting_outages
from rerail.workers.sources.locations.remote import BLOCK_BYTES, connect, has_folder, if_there
from rerail.workers.sources.locations.web import WEB

# fsspec or a backend would take these for a pattern, a query, or a chain of file systems.
_NOT_LITERAL = re.compile(r"[*?\[#]|::|(?:^|/)\.\./")
_MOST_PARTS = 9_000  # of an upload; S3 takes 10,000


def remote_folder(url: str, shown: str) -> Folder:
    origin, path = split_origin(url)
    if origin.lower().startswith(WEB) or not re.match(r"\w[\w+.-]*://", origin):
        raise StepError(f"Cannot write {shown}: an export needs a store, as in s3://BUCKET/FILE.")
    if not path or _NOT_LITERAL.search(path):
        raise StepError(
            f"Cannot write {shown}: after its bucket or host, a URL needs a path with none of "
            "* ? [ # :: and no folder called `..`."
        )
    system, location = connect(f"{origin}{PurePosixPath(path)}", shown, "write")
    return (Bucket if system.async_impl else FileServer)(system, location, shown)


class _RemoteFolder(Folder):
    """A file is written to the temporary folder, and sent once it is complete."""

    def __init__(self, system: Any, location: str, shown: str) -> None:
        self._root, _, self.file = location.rpartition("/")
        self._connected, self._shown = system, shown

    @property
    def _system(self) -> Any:
        self._connected.invalidate_cache()  # a listing would not show what has been done since
        return self._connected

    def _at(self, name: str) -> str:
        return f"{self._root}/{name}"

    def reporting(self) -> AbstractContextManager[None]:
        return reporting_outages(self._shown, "write")

    def size(self, name: str) -> int | None:
        with if_there():
            details = self._system.info(self._at(name))
            return int(details["size"]) if details["type"] != "directory" else None
        return None

    def digest(self, name: str) -> str | None:
        if self.size(name) is None:
            return None
        digest = hashlib.sha256()
        with self._system.open(self._at(name), "rb", block_size=BLOCK_BYTES) as stream:
            while block := stream.read(BLOCK_BYTES):
                digest.update(block)
        return digest.hexdigest()

    def side_files(self) -> list[str]:
        with if_there():
            paths = self._system.ls(self._at(SIDE_FOLDER), detail=False)
            return [f"{SIDE_FOLDER}/{PurePosixPath(path).name}" for path in paths]
        return []

    @contextmanager
    def draft(self, name: str) -> Iterator[Path]:
        # A store goes by the ending to give the object its media type.
        with temporary_folder() as folder:
            yield folder / f"draft{PurePosixPath(self.file).suffix}"

    def _send(self, local: Path, name: str) -> None:
        part = max(BLOCK_BYTES, local.stat().st_size // _MOST_PARTS)  # several are in memory
        self._system.put_file(str(local), self._at(name), chunksize=part)

    def remove(self, name: str) -> None:
        if self.size(name) is not None:
            with if_there():
                self._system.rm_file(self._at(name))


class Bucket(_RemoteFolder):
    """An object store. It copies an object whole, but cannot rename one, and has no folders."""

    def save(self, draft: Path, name: str) -> None:
        with self._in_the_bucket():
            self._send(draft, name)

    def copy(self, name: str, side_file: str) -> None:
        with self._in_the_bucket():
            self._system.cp_file(self._at(name), self._at(side_file))

    def move(self, name: str, to: str) -> None:
        self.copy(name, to)
        self.remove(name)

    def remove_empty_side_folder(self) -> None:
        pass

    @contextmanager
    def _in_the_bucket(self) -> Iterator[None]:
        """A store answers 404 for a missing bucket as for a missing object."""
        try:
            yield
        except FileNotFoundError:
            if has_folder(self._system, self._root):
                raise
            raise OutOfReachError(f"Cannot write {self._shown}: its bucket is not there.") from None


class FileServer(_RemoteFolder):
    """Such as SFTP. It renames a file, but may be unable to copy one."""

    def save(self, draft: Path, name: str) -> None:
        self._system.makedirs(self._at(SIDE_FOLDER), exist_ok=True)
        self._send(draft, name)

    def copy(self, name: str, side_file: str) -> None:
        with self.draft(side_file) as draft:
            self._system.get_file(self._at(name), str(draft))
            self.save(draft, side_file)

    def move(self, name: str, to: str) -> None:
        if self.size(name) is None:  # each server has another error for it
            raise FileNotFoundError
        self._system.mv(self._at(name), self._at(to))

    def remove_empty_side_folder(self) -> None:
        with suppress(Exception):  # each server has another error for one that is not empty
            self._system.rmdir(self._at(SIDE_FOLDER))
