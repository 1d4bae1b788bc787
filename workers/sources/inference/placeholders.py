"""Words that people and programs write where a value is missing."""

import pyarrow as pa
import pyarrow.compute as pc

from rerail.schemas.definitions import FileOptions
from rerail.workers.sources.arrays import Texts
from rerail.workers.sources.places import shown

_WORDS = frozenset(
    {"na", "n/a", "n.a.", "<na>", "nan", "nat", "null", "(null)", "\\n", "nil", "none", "missing"}
    | {"unknown", "undefined", "-", "--", "\N{EN DASH}", "\N{EM DASH}", ".", "?"}
    | {"inf", "-inf", "infinity", "-infinity", "0000-00-00", "0000-00-00 00:00:00"}
    | {"#n/a", "#div/0!", "#value!", "#ref!", "#name?", "#num!", "#null!"}
)
_WORDS_FOR_ARROW = pa.array(_WORDS, pa.string())


def is_placeholder(value: str) -> bool:
    return value.strip().lower() in _WORDS


def placeholders(values: Texts) -> pa.BooleanArray:
    return pc.is_in(pc.ascii_lower(values), _WORDS_FOR_ARROW)


def nulls_advice(word: str, options: FileOptions) -> str:
    words = ", ".join(map(shown, [*options.nulls, word]))
    return f"If it means no value, set `nulls: [{words}]`"
