"""Arrays, whose elements PostgreSQL would round or cut as it would a single value."""

import re
from typing import Any

import pyarrow as pa
import pyarrow.compute as pc

from rerail.schemas.definitions import FileOptions
from rerail.workers.sources import arrays
from rerail.workers.sources.arrays import Texts
from rerail.workers.sources.inference import candidates
from rerail.workers.sources.inference.capacity import limit_of

_ELEMENT = re.compile(r'"((?:[^"\\]|\\.)*)"|([^\s{},"](?:[^{},"]*[^\s{},"])?)', re.DOTALL)
_BOUNDS = r"^(?:\[[-\d:]+\])+="


def first_misfit_element(values: Texts, kind: str) -> int | None:
    """The row. An array is sent as it stands, so its elements must need no conversion."""
    notations = candidates.for_type(kind, FileOptions(decimal="."), declared=True)
    limit = limit_of(kind)
    if not (notations or limit):
        return None
    lists = _split(arrays.replaced(values, _BOUNDS, ""), may_hold_commas=not notations)
    elements = lists.flatten()
    found = []
    if notations and not arrays.is_all_null(elements := arrays.without_words(elements, ("",))):
        plain = notations[0]
        found += [
            plain.first_misfit(elements),
            arrays.first(pc.not_equal(plain.convert(elements), elements)),
        ]
    elif limit:
        found.append(limit(elements))
    first = min((index for index in found if index is not None), default=None)
    return None if first is None else int(lists.value_parent_indices()[first].as_py())


def _split(values: Texts, *, may_hold_commas: bool) -> Any:
    if not may_hold_commas:
        bare = arrays.replaced(values, r'[{}"]|(?i:null)', "")
        return pc.split_pattern(arrays.trimmed(arrays.replaced(bare, " *, *", ",")), ",")
    lists = [
        [
            re.sub(r"\\(.)", r"\1", quoted or bare)
            for quoted, bare in _ELEMENT.findall(text or "")
            if bare.lower() != "null"
        ]
        for text in values.to_pylist()
    ]
    return pa.array(lists, pa.list_(pa.string()))
