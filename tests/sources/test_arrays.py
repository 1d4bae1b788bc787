import re

import pyarrow as pa
from hypothesis import given
from hypothesis import strategies as st

from rerail.workers.sources.arrays import first_mismatch, likely_mismatch

VALUES = st.lists(st.none() | st.text("1a\0", max_size=3), max_size=4)


@given(before=VALUES, after=VALUES, skipped=st.integers(0, 4))
def test_a_long_column_is_matched_value_by_value(before, after, skipped):
    values = [*before, *["1"] * 100, *after]
    misfits = (
        row
        for row, value in enumerate(values[skipped:])
        if value is not None and not re.fullmatch("1+", value)
    )
    column = pa.array(values)[skipped:]
    assert first_mismatch(column, "1+") == likely_mismatch(column, "1+") == next(misfits, None)
