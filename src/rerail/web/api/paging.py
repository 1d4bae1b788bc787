"""Lists come a page at a time. A cursor is a key, so a change between pages repeats no item."""

from collections.abc import Callable, Iterable, Sequence
from typing import Annotated, Generic, Protocol, TypeVar

from fastapi import Query

from rerail.schemas.base import Model


class _Named(Protocol):
    @property
    def name(self) -> str: ...


T = TypeVar("T")
N = TypeVar("N", bound=_Named)

DEFAULT_LIMIT = 100
Limit = Annotated[int, Query(ge=1, le=1000)]
Cursor = Annotated[str, Query(description="The `next` of the page before.")]
NumberCursor = Annotated[int | None, Query(ge=0, description="The `next` of the page before.")]


class Page(Model, Generic[T]):
    items: tuple[T, ...]
    next: str | None  # the cursor of the page after; None on the last


def page(found: Sequence[T], limit: int, key: Callable[[T], object]) -> Page[T]:
    """`found` goes on past `limit` if there is more."""
    return Page(items=found[:limit], next=str(key(found[limit - 1])) if found[limit:] else None)


def page_by_name(items: Iterable[N], cursor: str, limit: int) -> Page[N]:
    found = sorted((it for it in items if it.name > cursor), key=lambda it: it.name)
    return page(found, limit, lambda it: it.name)


def page_by_position(items: Sequence[T], cursor: int | None, limit: int) -> Page[T]:
    """For a list that only grows at its end."""
    start = cursor or 0
    return page(items[start:], limit, lambda _: start + limit)
