"""The small value types that definitions are made of."""

from typing import Annotated

Name = Annotated[str, "a lower-case identifier of at most 63 bytes"]
Names = tuple[str, ...]
Duration = Annotated[float, "seconds"]
ByteSize = Annotated[int, "bytes"]
PostgresType = str
