"""What a retract would do if it started now, or why it would be refused."""

from rerail.client.installation import Installation
from rerail.coordinator.retraction.plan import plan_retract
from rerail.schemas.errors import StepError
from rerail.schemas.requests import Request
from rerail.schemas.retractions import RetractPreview
from rerail.settings import project_folder
from rerail.workers.retraction.steps import rehearse


async def preview(installation: Installation, request: Request) -> RetractPreview:
    _, catalog = await installation.catalog()
    retract = await plan_retract(installation.warehouses, catalog, request)
    for source, retraction in () if retract.refusal else retract.retractions.items():
        folder = project_folder(catalog.projects[catalog.stages[source].project].folder)
        try:
            if folder.is_dir() or not retraction.files:  # or only a worker can see the files
                async with installation.warehouses.at(retract.addresses.site) as records:
                    await rehearse(records, retract.addresses, source, folder, retraction)
        except StepError as error:
            retract.refusal = retract.refusal or str(error)
    return retract.preview()
