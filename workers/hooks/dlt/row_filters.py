"""Decide by a cursor which rows are new, where dlt's own filters would lose or double some."""

from collections.abc import Callable
from itertools import pairwise
from typing import Any

import pyarrow as pa
from dlt.extract.incremental.transform import ArrowIncremental, JsonIncremental

from rerail.schemas.errors import StepError
from rerail.workers.hooks.dlt.cursor_text import comparable


class DictFilter(JsonIncremental):  # type: ignore[misc]
    def find_cursor_value(self, row: Any) -> Any:
        value = super().find_cursor_value(row)
        is_ordered_as_text = isinstance(value, str) and self.last_value_func in (min, max)
        return comparable(value, self.cursor_path) if is_ordered_as_text else value

    def __call__(self, row: Any) -> tuple[Any, bool, bool]:
        kept, is_before_start, is_after_end = super().__call__(row)
        if self.last_rows:  # dlt would hash it later, when a transformer may have changed it
            last, is_legacy = self.last_rows.pop(), self.unique_hashes_legacy
            self.unique_hashes.add(self.compute_unique_value(last, self.primary_key, is_legacy))
        if is_before_start and self.range_start == "closed":
            # dlt says so too of a known row at the start, and paging would stop among its ties.
            value = self.last_value_func((self.find_cursor_value(row),))
            is_before_start = value != self.start_value
        return kept, is_before_start, is_after_end


class FrameFilter(ArrowIncremental):  # type: ignore[misc]
    def __init__(self, *args: Any) -> None:
        super().__init__(*args)
        self._last_of: Callable[[object], object] = self.compute
        self.compute: Callable[..., object] = self._checked_last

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
