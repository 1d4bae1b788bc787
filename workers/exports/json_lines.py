"""JSON Lines. PostgreSQL writes each object, so numbers keep every digit."""

from pathlib import Path

from rerail.workers.exports.contents import Contents
from rerail.workers.exports.sink import Encoder, sink_to

# A `json` value keeps the line breaks between its tokens.
_ONE_LINE = r"replace(replace(row_to_json(r.*)::text, E'\n', ' '), E'\r', ' ')"


async def write_json_lines(contents: Contents, path: Path, encoder: Encoder) -> int:
    select = f"select {_ONE_LINE} from {contents.relation} r"
    async with sink_to(path, encoder) as sink:
        # JSON never holds these two characters, so COPY finds nothing to quote.
        return await sink.copy(contents.session, select, delimiter="\x01", quote="\x02")
