"""An edit of a track or a strategy says which version it was made from. Pure."""

from hashlib import sha256

from pydantic_core import to_json

from rerail.schemas.errors import ConflictError

NEW = "new"  # the version of what does not exist


def version_of(*facts: object) -> str:
    return sha256(to_json(facts)).hexdigest()[:12]


def check_version(label: str, made_from: str | None, present: str) -> None:
    """With no version, an edit replaces whatever is there."""
    if made_from in (None, present):
        return
    if made_from == NEW:
        raise ConflictError(f"The {label} already exists. Edit it, or choose another name.")
    fate = "deleted or renamed" if present == NEW else "changed"
    raise ConflictError(f"The {label} has been {fate} since you loaded it, so nothing was done.")
