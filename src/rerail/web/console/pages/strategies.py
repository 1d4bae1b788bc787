"""Data strategies: the overview, and creating, editing and deleting one."""

from typing import Annotated
from urllib.parse import quote

from fastapi import APIRouter, Form, Response
from pydantic import BaseModel, ConfigDict

from rerail.client import Client
from rerail.schemas.edits import NEW
from rerail.schemas.errors import NotFoundError
from rerail.schemas.names import CONSOLE_PROJECT
from rerail.schemas.reports import StrategyInfo
from rerail.schemas.strategies import Days
from rerail.web.access import needs
from rerail.web.console.choices import combinations, writes
from rerail.web.console.rendering import page
from rerail.web.console.routing import BlankIsNone, ConsoleRoute, Text, ask, go_to
from rerail.web.dependencies import AppClient

router = APIRouter(route_class=ConsoleRoute)

Period = Annotated[Days | None, BlankIsNone]


class Editable(BaseModel):
    model_config = ConfigDict(str_strip_whitespace=True)

    name: str
    extracted_days: Period = None
    processed_days: Period = None
    database_days: Period = None

    def strategy(
        self, extracted: dict[str, object], processed: dict[str, object]
    ) -> dict[str, object]:
        """With these periods."""
        return _given(
            extracted=extracted | _given(delete_after_days=self.extracted_days),
            processed=processed | _given(delete_after_days=self.processed_days),
            delete_database_after_days=self.database_days,
        )


class Edit(Editable):
    version: str
    confirmed: int | None = None


class Creation(Editable):
    database: str
    connection: Text = None
    extracted_mode: Text = None
    extracted_schema: Text = None
    extracted_override: bool = False
    processed_mode: str
    processed_schema: Text = None
    processed_override: bool = False


@router.get("/strategies")
async def overview(client: AppClient, search: Text = None) -> Response:
    return page("strategies", strategies=await client.strategies(search), search=search)


@router.get("/new-strategy")
@needs("admin")
async def creation_form(client: AppClient) -> Response:
    return page("strategy_new", combinations=combinations(), connections=await client.connections())


@router.post("/strategies")
@needs("admin")
async def create(client: AppClient, form: Annotated[Creation, Form()]) -> Response:
    extracted = _given(
        database=form.database,
        connection=form.connection,
        mode=form.extracted_mode,
        schema=form.extracted_schema,
        schema_override=form.extracted_override,
    )
    processed = _given(
        mode=form.processed_mode,
        schema=form.processed_schema,
        schema_override=form.processed_override,
    )
    name = await client.save_strategy(form.name, form.strategy(extracted, processed), version=NEW)
    return go_to(f"/strategies/{quote(name)}", f"Created {name}.")


@router.get("/strategies/{name}")
async def strategy(client: AppClient, name: str) -> Response:
    found = await _named(client, name)
    database = found.definition.extracted.database
    return page(
        "strategy",
        strategy=found,
        is_editable=found.project == CONSOLE_PROJECT,
        writes=writes(found.definition),
        database_expires=any(
            it["database_expires"] for it in combinations() if it["database"] == database
        ),
        yaml=await client.as_yaml(name),
    )


@router.post("/strategies/{name}")
@needs("admin")
async def edit(client: AppClient, name: str, form: Annotated[Edit, Form()]) -> Response:
    written = form.strategy({}, {}) | {"renamed_from": name}
    preview = await client.preview_strategy(form.name, written, version=form.version)
    if (preview.shortened or preview.files) and form.confirmed not in preview.basis:
        return ask("questions/edit_strategy", name=name, form=form, preview=preview)
    await client.save_strategy(form.name, written, version=form.version, confirmed=preview.basis)
    return go_to(f"/strategies/{quote(form.name)}", f"Saved {form.name}.")


@router.post("/strategies/{name}/delete")
@needs("admin")
async def delete(client: AppClient, name: str, version: Annotated[Text, Form()] = None) -> Response:
    """It asks by how things stand now, and again if they have changed by the answer."""
    found = await _named(client, name)
    if version != found.version:
        return ask("questions/delete_strategy", strategy=found, has_changed=bool(version))
    await client.delete_strategy(name, force=True, console_only=True, version=version)
    return go_to("/strategies", f"Deleted {name}.")


async def _named(client: Client, name: str) -> StrategyInfo:
    for found in await client.strategies():
        if found.name == name:
            return found
    raise NotFoundError(f"There is no data strategy {name}.")


def _given(**values: object) -> dict[str, object]:
    return {key: value for key, value in values.items() if value is not None}
