"""The guard on `skip_footer`: a file that lacks its footer would lose a row in its place."""

from rerail.schemas.definitions import FileOptions
from rerail.workers.sources.places import Place, shown


def check_footer(place: Place, text: str, options: FileOptions, *, is_like_a_row: bool) -> None:
    """`text` is that of the first line that is skipped and not blank."""
    prefix = options.footer_prefix
    if prefix and not text.startswith(prefix):
        raise place.error(
            f"`skip_footer` would drop this line, but {shown(text)} does not start with "
            "`footer_prefix`. Give the file its footer, or mend those options."
        )
    if is_like_a_row and not prefix:
        raise place.error(
            f"`skip_footer` would drop this line, but {shown(text)} looks like a row of data. "
            "Give the file its footer, or lower `skip_footer`. If this is the footer, set "
            "`footer_prefix` to the text that it always starts with."
        )
