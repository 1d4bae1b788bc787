"""The web console: pages rendered on the server, over the same client as the CLI and the API."""

from pathlib import Path

from fastapi import FastAPI
from fastapi.staticfiles import StaticFiles

from rerail.web.console.pages import (
    branches,
    executions,
    login,
    pipeline,
    previews,
    stages,
    strategies,
    tracks,
)
from rerail.web.console.pages import wizard as track_wizard


def mount(app: FastAPI) -> None:
    """Add the console's pages and static files to the app."""
    for pages in (
        login,
        pipeline,
        stages,
        track_wizard,
        tracks,
        executions,
        previews,
        branches,
        strategies,
    ):
        app.include_router(pages.router, include_in_schema=False)
    app.mount("/static", StaticFiles(directory=Path(__file__).with_name("static")))
