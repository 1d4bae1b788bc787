"""Which loaded files a file's content begins with."""

import hashlib
import re
import sys
from collections import defaultdict
from collections.abc import Iterator, Sequence
from typing import Literal, NamedTuple

from rerail.schemas.tables import LoadedFile
from rerail.workers.sources.content import FOOTER_BYTES, Content
from rerail.workers.sources.formats import is_text

# "cut": what was loaded ended in the middle of a line, which has since been completed.
Growth = Literal["same", "grown", "cut"]

_LINE_END = re.compile(rb"\0{0,3}[\r\n]\0{0,3}")  # UTF-16 and UTF-32 pad it with zero bytes
_OBJECT_END = re.compile(rb"\}")
# How a JSON file ended after its last object: an array's bracket moves as the array grows.
_CLOSINGS = (b"", b"\n", b"\r\n", b"]", b"]\n", b"]\r\n", b"\n]", b"\n]\n", b"\r\n]", b"\r\n]\r\n")
_CLOSING_BYTES = 8


class Beginning(NamedTuple):
    record: LoadedFile
    growth: Growth
    end: int  # the offset up to which the content is what was loaded


def beginnings(content: Content, records: Sequence[LoadedFile]) -> list[Beginning]:
    """In one reading, which stops where the longest of them ended."""
    if not is_text(content.format):
        return copies(content, records)
    by_hash = _by_hash(records)
    spans = {_old_end(content, record) for record in records}
    found = [
        Beginning(record, growth, end)
        for end, growth, sha256 in _prefixes(content, spans)
        for record in by_hash.get(sha256, ())
    ]
    same = [Beginning(it, "same", content.length) for it in by_hash.get(content.sha256, ())]
    return sorted([*same, *found], key=lambda it: it.growth != "same")


def copies(content: Content, records: Sequence[LoadedFile]) -> list[Beginning]:
    """Those with just this content. It is read only if its size allows that."""
    file = content.file
    if file.size and not (file.is_gzipped or content.footer_lines):
        records = [it for it in records if it.size in (0, file.size) or it.is_gzipped]
    found = _by_hash(records).get(content.hashed(), ()) if records else ()
    return [Beginning(record, "same", content.length) for record in found]


def _by_hash(records: Sequence[LoadedFile]) -> dict[str, list[LoadedFile]]:
    by_hash = defaultdict(list)
    for record in records:
        by_hash[record.sha256].append(record)
    return by_hash


def _old_end(content: Content, record: LoadedFile) -> tuple[int, int]:
    """The offsets between which the last row of the hashed content ended."""
    slack = _CLOSING_BYTES if content.format == "json" else 0
    if record.length is not None:
        return record.length - slack, record.length
    if record.is_gzipped or not record.size:
        return 0, sys.maxsize
    return record.size - slack - (FOOTER_BYTES if content.footer_lines else 0), record.size


def _prefixes(content: Content, spans: set[tuple[int, int]]) -> Iterator[tuple[int, Growth, str]]:
    """The hash that the content would have had, if it had ended at an offset in these spans."""
    if not spans:
        return
    is_json, latest = content.format == "json", max(stop for _, stop in spans)
    digest, offset, before = hashlib.sha256(), 0, b""
    for chunk in content.chunks():
        if offset > latest + FOOTER_BYTES:
            return
        done = 0
        for end in sorted({*_ends(chunk, offset, spans, is_json)}):
            digest.update(chunk[done:end])
            done = end
            last_bytes = (before + chunk[max(end - 4, 0) : end]).rstrip(b"\0")
            is_whole = is_json or last_bytes.endswith((b"\r", b"\n")) or _LINE_END.match(chunk, end)
            for closing in _CLOSINGS if is_json else (b"",):
                closed = digest.copy()
                closed.update(closing)
                yield offset + end, "grown" if is_whole else "cut", closed.hexdigest()
        digest.update(chunk[done:])
        offset, before = offset + len(chunk), chunk[-4:]
    yield offset, "same", digest.hexdigest()  # it may have been loaded with no `skip_footer`


def _ends(chunk: bytes, offset: int, spans: set[tuple[int, int]], is_json: bool) -> Iterator[int]:
    for earliest, latest in spans:
        start, stop = earliest - offset, latest - offset
        if stop < 0 or start > len(chunk):
            continue
        if is_json:
            yield from (found.end() for found in _OBJECT_END.finditer(chunk, start - 1, stop))
            continue
        if stop < len(chunk):
            yield stop
        for found in _LINE_END.finditer(chunk, start, stop):
            yield from range(found.start(), found.end() + 1)
