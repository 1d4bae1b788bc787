"""A file's bytes as chunks of UTF-8, less the lines that the options skip."""

import codecs
from collections import deque
from collections.abc import Iterable, Iterator

import numpy as np

from rerail.schemas.definitions import Source
from rerail.schemas.errors import StepError
from rerail.workers.sources.limits import MAX_ROW_BYTES
from rerail.workers.sources.places import Place

_TAIL_BYTES = 1 << 18
_LONG_BYTES = 1 << 12  # from here on, NumPy counts quicker than Python


def count_lines(text: bytes) -> int:
    """How many line ends, of any kind."""
    if len(text) < _LONG_BYTES:
        return text.count(b"\n") + text.count(b"\r") - text.count(b"\r\n")
    characters = np.frombuffer(text, np.uint8)
    ends = characters == ord("\n")
    if b"\r" in text:
        returns = characters == ord("\r")
        ends[1:] &= ~returns[:-1]
        ends |= returns
    return int(np.count_nonzero(ends))


class TableText:
    """The chunks that `skip_rows` and `skip_footer` leave."""

    def __init__(self, chunks: Iterable[bytes], file: str, options: Source) -> None:
        first_line = 1 + (options.skip_rows or 0)
        self.start = Place(file, first_line, hides_text=bool(options.exclude_columns))
        self._line = 1  # on which the next chunk starts
        self._tail: deque[bytes] = deque()
        self._tail_bytes = 0
        self._whole = self._decoded(chunks, options.encoding)
        text = without_first_lines(self._whole, self.start.line - 1)
        count = options.skip_footer
        self.chunks = without_footer(text, count, file) if count else text

    def last_lines(self, count: int) -> list[tuple[Place, bytes]]:
        """Skipped or not. It reads on to the end, and gives none if that is far away."""
        if len(at_least(_TAIL_BYTES, self._whole)) > _TAIL_BYTES:
            return []
        tail = b"".join(self._tail)
        start = footer_start(tail, count)
        first = self.start.at(self._line - count_lines(tail[start:]))
        lines = tail[start:].rstrip().splitlines()
        return [(first.below(number), line) for number, line in enumerate(lines)]

    def _decoded(self, chunks: Iterable[bytes], encoding: str) -> Iterator[bytes]:
        """No chunk ends between CR and LF, and the last one ends with a line end."""
        decoder, is_utf8 = _decoder(encoding), codecs.lookup(encoding).name == "utf-8"
        held, at_start, is_ended = b"", True, True
        try:
            for chunk in chunks:
                is_plain = is_utf8 and chunk.isascii() and decoder.getstate() == (b"", 0)
                text = chunk if is_plain else decoder.decode(chunk).encode()
                if at_start and text:
                    text, at_start = text.removeprefix(codecs.BOM_UTF8), False
                data = held + text
                data, held = (data[:-1], b"\r") if data.endswith(b"\r") else (data, b"")
                if data:
                    is_ended = data.endswith(b"\n")
                    yield self._passed(data)
            decoder.decode(b"", final=True)
        except UnicodeDecodeError as error:
            valid = error.object[: error.start].decode(encoding, "replace").encode()
            raise self.start.at(self._line + count_lines(held + valid)).error(
                f"byte {error.object[error.start]:02X} is not valid {encoding}. "
                "Set `encoding` to the one the file was saved in, such as cp1252 or utf-16."
            ) from None
        except UnicodeError as error:
            raise self.start.at(self._line).error(f"{error}. Check `encoding`.") from None
        if held or not is_ended:
            yield self._passed(held or b"\n")

    def _passed(self, chunk: bytes) -> bytes:
        self._line += count_lines(chunk)
        self._tail.append(chunk)
        self._tail_bytes += len(chunk)
        while self._tail_bytes - len(self._tail[0]) > _TAIL_BYTES:
            self._tail_bytes -= len(self._tail.popleft())
        return chunk


def at_least(size: int, chunks: Iterator[bytes]) -> bytes:
    """The next chunks, joined: more than `size` bytes, unless they run out."""
    taken = []
    for chunk in chunks:
        taken.append(chunk)
        size -= len(chunk)
        if size < 0 and chunk:
            break
    return b"".join(taken)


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
