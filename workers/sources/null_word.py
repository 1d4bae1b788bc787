"""The word that SQL tools export for a missing value, which would load as text."""

import pyarrow as pa
import pyarrow.compute as pc

from rerail.schemas.definitions import Source
from rerail.workers.sources import arrays
from rerail.workers.sources.batches import Batch
from rerail.workers.sources.inference.placeholders import nulls_advice

NULL_WORD = "NULL"


def refuse_null_word(batch: Batch, source: Source) -> None:
    for name in batch.rows.schema.names:
        found = pc.equal(arrays.texts(batch.rows, name), pa.scalar(NULL_WORD))
        if name not in source.columns and (row := arrays.first(found)) is not None:
            cell = batch.cell(name, row)
            raise cell.error(
                f"is how SQL tools write a missing value. {nulls_advice(cell.value, source)}; "
                f"otherwise declare `columns: {{{name}: text}}`."
            )
