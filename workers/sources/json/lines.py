"""Under `bad_rows`, a line of JSON Lines that is not one object does not spoil the others."""

from collections.abc import Iterator

import msgspec

from rerail.schemas.errors import StepError
from rerail.workers.sources.json.objects import Block
from rerail.workers.sources.limits import MAX_ROW_BYTES, row_past_limit
from rerail.workers.sources.places import Place, SetAside

_OBJECT = msgspec.json.Decoder(dict[str, msgspec.Raw])


def readable_lines(chunks: Iterator[bytes], start: Place, set_aside: SetAside) -> Iterator[bytes]:
    """With an empty line in place of each other one, so that all keep their numbers."""
    place, rest = start, b""
    for chunk in chunks:
        lines = (rest + chunk).splitlines(keepends=True)
        rest = lines.pop() if lines and not lines[-1].endswith((b"\n", b"\r")) else b""
        for index, line in enumerate(lines):
            if line.strip() and not _is_object(line, place.below(index)):
                set_aside(place.below(index).holding(line), "It is not a valid JSON object.")
                lines[index] = b"\r\n"
        place = place.below(len(lines))
        if len(rest) > MAX_ROW_BYTES:
            raise row_past_limit(place)
        yield b"".join(lines)


def _is_object(line: bytes, place: Place) -> bool:
    try:
        members = _OBJECT.decode(line)
        if msgspec.json.encode(members).count(b":") != line.count(b":") or b"\\u" in line:
            Block(place, line, in_array=False, is_first=True).check()  # for a repeated key
    except (msgspec.DecodeError, RecursionError, StepError):
        return False
    return True
