"""Writes an export's earlier file again, and puts it back as if it had been kept."""

from collections.abc import Sequence
from pathlib import Path

from rerail.postgres import Session
from rerail.schemas.recipes import Part
from rerail.schemas.records import Run
from rerail.schemas.stages import ExportStage
from rerail.storage.recipes import Recipes, note_rewritten
from rerail.storage.settings import settings_of
from rerail.workers.exports.file_swap import FileSwap
from rerail.workers.recomputing.replay import Replay, settings_then
from rerail.workers.runtime.context import Attempt
from rerail.workers.stages.export import write_file

WRITTEN_AGAIN = "Its earlier file was computed again, since its undo data had expired."


async def restore(
    attempt: Attempt, session: Session, recipes: Recipes, newest_first: Sequence[Run]
) -> list[str]:
    """The runs all wrote one path. Gives a note if the file there is not theirs any more."""
    files = [load.file for run in newest_first for load in run.loads if load.file]
    present = files[0]
    folder, digest = await attempt.folder(present.project_id), None
    newest, *older = (FileSwap(folder, present.path, run.step_id) for run in newest_first)
    if part := await recipes.of_file(files[-1]):
        async with newest.staging(attempt.claim.attempt) as staged:
            await write_again(attempt, session, part, present.path, staged.draft)
            digest = await newest.keep_as_earlier(staged, present)
        await note_rewritten(session, part, digest, newest_first[-1].step_id)
    for swap in older:
        await swap.forget_earlier()
    note = await newest.undo(present.model_copy(update={"earlier_sha256": digest}))
    return [note] if note else []


async def write_again(attempt: Attempt, session: Session, part: Part, path: str, to: Path) -> None:
    stage, replay = part.catalog.stages[part.stage], Replay(attempt, session)
    assert isinstance(stage, ExportStage)
    source = await replay.input(part.inputs[stage.definition.input])
    async with settings_of(session, settings_then(part)):
        await write_file(session, stage.definition, source, path, to)
    await replay.clear_up()
