"""Takes erased rows out of an export's files, but for the one that its stage writes again."""

from collections.abc import Collection

from rerail.schemas.errors import StepError, UnreachableError
from rerail.schemas.executions import StepResult
from rerail.schemas.records import Dataset, ExportedFile
from rerail.settings import require_folder
from rerail.storage import erasing, runs, surveys
from rerail.storage.recipes import NoRecipeError, Recipes, note_rewritten
from rerail.workers.exports.file_swap import FileSwap
from rerail.workers.recomputing.files import write_again
from rerail.workers.runtime.context import Attempt
from rerail.workers.upkeep import folder_of_export


async def purge_files(attempt: Attempt, export: Dataset, earlier: Collection[int]) -> StepResult:
    """All that is kept for undo goes. So do the rows in the files of the `earlier` steps.

    A file that cannot be written again stays, since its other rows may exist nowhere else.
    """
    catalog, (_, latest) = attempt.catalog, await attempt.versions.latest()
    left = {}
    for step, file in await erasing.exported_files(attempt.warehouse, export.id):
        folder = await folder_of_export(
            attempt.database, attempt.versions, latest, file.project_id, step
        )
        swap = FileSwap(folder, file.path, step)
        try:
            if step in earlier:
                require_folder(folder, file.path)
                if (present := await swap.digest()) not in (None, file.sha256):
                    left[file.path] = "has been changed since it was exported."
                elif present and not await _write_again(attempt, swap, file):
                    left[file.path] = "cannot be written again as its run wrote it."
            await swap.discard()
        except (StepError, UnreachableError) as error:
            if catalog.name_of(export.definition_id) in catalog.stages:
                raise
            # Nobody may be able to reach a removed export's folder again.
            left[file.path] = f"is out of reach. {error}"
    return StepResult(
        warnings=[f"{path} {why} It may still have the rows." for path, why in left.items()],
    )


async def _write_again(attempt: Attempt, swap: FileSwap, file: ExportedFile) -> bool:
    """From the rows that it was made from, less the erased ones. False if those are gone."""
    async with attempt.warehouse.transaction(may_idle=True) as session:
        await runs.hold_fence(session, attempt.claim)
        recipes = Recipes(attempt.database, session, attempt.versions, ())
        try:
            part = await recipes.of_content(file, file.sha256)
        except NoRecipeError:
            return False
        await surveys.open(session, attempt.addresses, outputs=())
        async with swap.staging(attempt.claim.attempt) as staged:
            await write_again(attempt, session, part, file.path, staged.draft)
            await note_rewritten(session, part, await swap.overwrite(staged))
    return True
