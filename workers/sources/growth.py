"""Whether a file is what was loaded before, with rows added."""

import hashlib
import re
import sys
from collections.abc import Iterator

from rerail.schemas.tables import LoadedFile
from rerail.workers.sources.content import FOOTER_BYTES, Content
from rerail.workers.sources.formats import is_text

_LINE_END = re.compile(rb"\0{0,3}[\r\n]\0{0,3}")  # UTF-16 and UTF-32 pad it with zero bytes
_OBJECT_END = re.compile(rb"\}")
# How a JSON file ended after its last object: an array's bracket moves as the array grows.
_CLOSINGS = (b"", b"\n", b"\r\n", b"]", b"]\n", b"]\r\n", b"\n]", b"\n]\n", b"\r\n]", b"\r\n]\r\n")
_CLOSING_BYTES = 8


def grown_from(content: Content, record: LoadedFile) -> int | None:
    """The end of the row up to which the content has the recorded hash, if there is one."""
    if not is_text(content.format):
        return None
    is_json = content.format == "json"
    earliest, latest = _old_end(content, record)
    digest, offset = hashlib.sha256(), 0
    for chunk in content.chunks():
        done = 0
        for end in _row_ends(chunk, earliest - offset, latest - offset, is_json):
            digest.update(chunk[done:end])
            done = max(done, end)
            for closing in _CLOSINGS if is_json else (b"",):
                closed = digest.copy()
                closed.update(closing)
                if closed.hexdigest() == record.sha256:
                    return offset + end
        digest.update(chunk[done:])
        offset += len(chunk)
        if offset > latest:
            break
    return None


def _old_end(content: Content, record: LoadedFile) -> tuple[int, int]:
    """The offsets between which the hashed content ended."""
    if content.file.is_gzipped or not record.size:  # the recorded size is not the content's
        return 0, sys.maxsize
    slack = FOOTER_BYTES if content.footer_lines else 0
    return record.size - slack - _CLOSING_BYTES, record.size + _CLOSING_BYTES


def _row_ends(chunk: bytes, start: int, stop: int, is_json: bool) -> Iterator[int]:
    """Ending anywhere else, the last row that was loaded has been changed by what was added."""
    for found in (_OBJECT_END if is_json else _LINE_END).finditer(chunk, start, stop):
        yield from range(found.end() if is_json else found.start(), found.end() + 1)
