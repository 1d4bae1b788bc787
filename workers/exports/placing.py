"""Puts a published export in place, so that a rollback brings back just what it replaced."""

from rerail.postgres import Database
from rerail.schemas.records import ExportedFile
from rerail.storage import datasets
from rerail.workers.exports.file_swap import FileSwap


async def place(warehouse: Database, swap: FileSwap, step: int, file: ExportedFile) -> bool:
    """False if it was no longer waiting for that."""
    if (earlier := await swap.copy_earlier_anew(file)) != file.earlier_sha256:
        await datasets.note_earlier_file(warehouse, step, earlier)
    return await swap.put_in_place(file)
