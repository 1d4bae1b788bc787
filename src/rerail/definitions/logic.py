"""A digest of what makes a stage's rows. Names, comments and white space are no part of it."""

import ast
import hashlib
import json
import warnings
from collections.abc import Iterable
from functools import lru_cache

from rerail.definitions.code import Code
from rerail.definitions.statements import Statement, parse_select
from rerail.schemas.base import Model
from rerail.schemas.catalog import Catalog
from rerail.schemas.definitions import Retention
from rerail.schemas.stages import Stage
from rerail.schemas.step_settings import StepSettings

_WITHOUT_EFFECT = {*Retention.model_fields, *StepSettings.model_fields}
_WITHOUT_EFFECT |= {"shared", "checks", "indexes", "grants", "renamed_from", "description"}
_WITHOUT_EFFECT |= {"changed_files", "known_rows", "untracked_values", "descriptions"}
_IN_THE_CONTRACT = {"history", "table_strategy", "deleted_when", "delete_missing"}
_RESOLVED = {"sql", "input", "inputs", "outputs"}  # these count for what they mean


def logic_of(catalog: Catalog, stage: Stage, output: str, code: Code) -> str:
    if stage.kind == "model":
        return _digest([stage.node.digest, sorted(map(catalog.id_of, stage.inputs))])
    table, definition = catalog.table(output), stage.definition
    parts: list[object] = [_settings(it) for it in (table, definition) if it]
    if table and table.table_strategy != "merge":  # a merge has its key in its contract
        parts.append(table.key)
    parts.append(sorted(map(catalog.id_of, stage.inputs.keys() - {*stage.view_inputs})))
    if sql := stage.selects.get(output):
        parts += [sql.digest, [*map(catalog.id_of, sql.reads)]]
    if stage.kind == "source" and (text := stage.definition.sql):
        parts.append(text if stage.definition.database else text_digest(parse_select(text)))
    if hook := getattr(definition, "python", None) or getattr(definition, "dlt", None):
        parts.append({file: _tidied(text) for file, text in code.needed_by(hook).items()})
    return _digest(parts)


def text_digest(statement: Statement, left_out: Iterable[tuple[int, int]] = ()) -> str:
    """Of its tokens. Each span in `left_out` counts as one token, whatever it holds."""
    ends, resume_at, words = dict(left_out), 0, list[object]()
    for token in statement.tokens:
        if token.start in ends:
            words.append(None)
            resume_at = ends[token.start]
        elif token.start >= resume_at:
            written = statement.text[token.start : token.end + 1]
            is_quoted = any(quote in written for quote in "'\"$")
            words.append([token.text, written if is_quoted else written.split()])
    return _digest(words or statement.text.strip())


def _settings(model: Model) -> dict[str, object]:
    # Without defaults, so that a key added by a later release changes nothing.
    left_out = _WITHOUT_EFFECT | _IN_THE_CONTRACT | _RESOLVED | {"key"}
    return model.model_dump(mode="json", exclude=left_out, exclude_defaults=True)


@lru_cache(maxsize=256)
def _tidied(python: str) -> str:
    try:
        with warnings.catch_warnings(action="ignore"):
            return ast.unparse(ast.parse(python))
    except (SyntaxError, ValueError, RecursionError, MemoryError):
        return python


def _digest(value: object) -> str:
    return hashlib.sha256(json.dumps(value, sort_keys=True).encode()).hexdigest()[:24]
