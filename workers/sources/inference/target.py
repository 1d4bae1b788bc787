"""The column that values are read for."""

from dataclasses import dataclass

from rerail.schemas.definitions import FileOptions


@dataclass(frozen=True)
class Target:
    name: str
    kind: str | None  # the type that it is declared with or already has, if any
    declared: bool
    options: FileOptions
