"""Decide by a cursor which rows are new, where dlt's own filters would lose or double some."""

from collections.abc import Callable
from functools import partial
from itertools import pairwise
from typing import Any

import pyarrow as pa
import pyarrow.compute as pc
from dlt.common.libs import is_pandas_frame, is_polars_frame
from dlt.common.libs.pyarrow import from_arrow_scalar
from dlt.extract.incremental.transform import ArrowIncremental, JsonIncremental

from rerail.schemas.errors import StepError
from rerail.workers.hooks.dlt.cursor_text import comparable
from rerail.workers.hooks.dlt.last_values import HighestRows
from rerail.workers.sources.database.marks import ROWS_LOOKED_AT

# By the name of its resource and its path, for a cursor whose highest value counts.
HighestRowsOf = Callable[[str, str], HighestRows]


class DictFilter(JsonIncremental):  # type: ignore[misc]
    def __init__(self, highest_of: HighestRowsOf, resource: str, path: str, *args: Any) -> None:
        super().__init__(resource, path, *args)
        self._highest = highest_of(resource, path) if self.last_value_func is max else None

    def find_cursor_value(self, row: Any) -> Any:
        value = super().find_cursor_value(row)
        is_ordered_as_text = isinstance(value, str) and self.last_value_func in (min, max)
        return comparable(value, self.cursor_path) if is_ordered_as_text else value

    def __call__(self, row: Any) -> tuple[Any, bool, bool]:
        # dlt sees the known rows too, since a resource may page by the last value.
        kept, is_before_start, is_after_end = super().__call__(row)
        if self._highest and row is not None:
            digest = partial(self.compute_unique_value, row, self.primary_key)
            if not self._highest.is_new(self.find_cursor_value(row), digest):
                kept = None
        if self.last_rows:  # dlt would hash it later, when a transformer may have changed it
            last, is_legacy = self.last_rows.pop(), self.unique_hashes_legacy
            self.unique_hashes.add(self.compute_unique_value(last, self.primary_key, is_legacy))
        if is_before_start and self.range_start == "closed":
            # dlt says so too of a known row at the start, and paging would stop among its ties.
            value = self.last_value_func((self.find_cursor_value(row),))
            is_before_start = value != self.start_value
        return kept, is_before_start, is_after_end


class FrameFilter(ArrowIncremental):  # type: ignore[misc]
    def __init__(self, highest_of: HighestRowsOf, resource: str, path: str, *args: Any) -> None:
        super().__init__(resource, path, *args)
        self._highest = highest_of(resource, path) if self.last_value_func is max else None
        self._last_of: Callable[[object], object] = self.compute
        self.compute: Callable[..., object] = self._checked_last

    def __call__(self, frame: Any) -> tuple[Any, bool, bool]:
        kept, is_before_start, is_after_end = super().__call__(frame)
        if self._highest and kept is not None and len(kept):
            kept = self._without_known(kept, self._highest)
        return kept, is_before_start, is_after_end

    def _without_known(self, frame: Any, highest: HighestRows) -> Any:
        if not (known := self._appended_before(_as_arrow(frame), highest)):
            return frame
        if len(known) == len(frame):
            return None
        is_new = [place not in known for place in range(len(frame))]
        return frame[is_new] if is_pandas_frame(frame) else frame.filter(is_new)

    def _appended_before(self, table: Any, highest: HighestRows) -> set[int]:
        """The places of those rows. It notes the highest ones on its way."""
        column = table[self.cursor_path]
        counts = column.drop_null().value_counts().sort(by="values", order="descending")
        heeded = highest.heeded([(it["values"], it["counts"]) for it in counts.to_pylist()])
        is_heeded: Any = pc.is_in(column, pa.array(heeded, column.type))
        places: Any = pc.indices_nonzero(is_heeded)
        if len(places) > ROWS_LOOKED_AT and not highest.appends:  # which needs all ties
            places = places.take(pc.top_k_unstable(column.take(places), ROWS_LOOKED_AT))
        return {
            place
            for place in places.to_pylist()
            if not highest.is_new(
                from_arrow_scalar(column[place]), partial(self._digest, table, place)
            )
        }

    def _digest(self, table: pa.Table, place: int) -> str | None:
        digests: list[str | None] = self.compute_unique_values(
            table.slice(place, 1), table.schema.names
        )
        return digests[0]

    @property
    def _dlt_index(self) -> str:
        return "_dlt_index"

    @_dlt_index.setter
    def _dlt_index(self, _key: str) -> None:
        """Told apart by their key, the later versions of a known row would be dropped with it."""

    def _checked_last(self, values: "pa.ChunkedArray[Any]") -> Any:
        """dlt asks for it of every frame, before it leaves out any row."""
        self._check_order(values)
        return self._last_of(values)

    def _check_order(self, values: "pa.ChunkedArray[Any]") -> None:
        if "string" not in str(values.type):
            return
        given = {*values.unique().to_pylist(), self.start_value, self.last_value}
        texts = sorted(it for it in given if isinstance(it, str))
        for first, second in pairwise(comparable(it, self.cursor_path) for it in texts):
            if first > second:
                raise StepError(
                    f"In a frame the cursor {self.cursor_path} is compared as text, where {first} "
                    f"is before {second}, so rows would be lost. Make it a number or a time."
                )


def _as_arrow(frame: Any) -> Any:
    if is_pandas_frame(frame):
        return pa.Table.from_pandas(frame, preserve_index=False)
    return frame.to_arrow() if is_polars_frame(frame) else frame
