"""A file's bytes as chunks of UTF-8, less the lines that the options skip."""

import codecs
import re
from collections.abc import Iterable, Iterator

from rerail.schemas.definitions import FileOptions
from rerail.schemas.errors import StepError
from rerail.workers.sources.limits import MAX_ROW_BYTES
from rerail.workers.sources.places import Place

_LONE_CR = re.compile(rb"\r(?!\n)")


def count_lines(text: bytes) -> int:
    """How many line ends, of any kind."""
    return text.count(b"\n") + (len(_LONE_CR.findall(text)) if b"\r" in text else 0)


def table_text(
    chunks: Iterable[bytes], file: str, options: FileOptions
) -> tuple[Place, Iterator[bytes]]:
    """What `skip_rows` and `skip_footer` leave, and where it starts."""
    start = Place(file, 1 + (options.skip_rows or 0))
    text = without_first_lines(decoded(chunks, options.encoding, file), start.line - 1)
    return start, without_footer(text, options.skip_footer, file) if options.skip_footer else text


def at_least(size: int, chunks: Iterator[bytes]) -> bytes:
    """The next chunks, joined: more than `size` bytes, unless they run out."""
    taken = []
    for chunk in chunks:
        taken.append(chunk)
        size -= len(chunk)
        if size < 0 and chunk:
            break
    return b"".join(taken)


def decoded(chunks: Iterable[bytes], encoding: str, file: str) -> Iterator[bytes]:
    """No chunk ends between CR and LF, and the last one ends with a line end."""
    decoder = _decoder(encoding)
    line, held, at_start, is_ended = 1, b"", True, True
    try:
        for chunk in chunks:
            text = decoder.decode(chunk)
            if at_start and text:
                text, at_start = text.removeprefix("\N{ZERO WIDTH NO-BREAK SPACE}"), False
            data = held + text.encode()
            data, held = (data[:-1], b"\r") if data.endswith(b"\r") else (data, b"")
            if data:
                line += count_lines(data)
                is_ended = data.endswith(b"\n")
                yield data
        decoder.decode(b"", final=True)
    except UnicodeDecodeError as error:
        line += count_lines(held + error.object[: error.start].decode(encoding, "replace").encode())
        raise Place(file, line).error(
            f"byte {error.object[error.start]:02X} is not valid {encoding}. "
            "Set `encoding` to the one the file was saved in, such as cp1252 or utf-16."
        ) from None
    except UnicodeError as error:
        raise Place(file, line).error(f"{error}. Check `encoding`.") from None
    if held or not is_ended:
        yield held or b"\n"


def _decoder(encoding: str) -> codecs.IncrementalDecoder:
    try:
        "a".encode(encoding)  # unlike the look-up below, this refuses codecs such as base64
        return codecs.getincrementaldecoder(encoding)()
    except (LookupError, ValueError):
        raise StepError(
            f"`encoding: {encoding}` is not a text encoding. Try utf-8, cp1252 or utf-16."
        ) from None


def without_first_lines(chunks: Iterable[bytes], count: int) -> Iterator[bytes]:
    for chunk in chunks:
        if count:
            skipped = b"".join(chunk.splitlines(keepends=True)[:count])
            count -= count_lines(skipped)
            chunk = chunk[len(skipped) :]
        yield chunk


def without_footer(chunks: Iterable[bytes], count: int, file: str) -> Iterator[bytes]:
    held = b""
    for chunk in chunks:
        held += chunk
        start = footer_start(held, count)
        yield held[:start]
        held = held[start:]
        if len(held) > 2 * MAX_ROW_BYTES:
            raise StepError(f"{file}: its lines are past the limit of {MAX_ROW_BYTES >> 20} MB.")


def footer_start(text: bytes, count: int) -> int:
    """Where the last `count` lines start. Empty lines at the very end are not counted."""
    return sum(map(len, text.rstrip().splitlines(keepends=True)[:-count]))
