"""Puts the API, the console and their guard together."""

from importlib.metadata import version

from fastapi import FastAPI

from rerail.client import Client
from rerail.web import api, console, login, monitoring
from rerail.web.credentials import Credentials
from rerail.web.guard import Guard


def create_app(client: Client, token: str) -> FastAPI:
    app = FastAPI(
        title="Rerail",
        version=version("rerail"),
        openapi_url="/api/openapi.json",
        docs_url=None,  # both pages load their scripts from a CDN
        redoc_url=None,
    )
    app.state.client = client
    app.state.credentials = Credentials(token)
    app.add_middleware(Guard, credentials=app.state.credentials)
    for part in (api, monitoring, login):
        app.include_router(part.router)
    console.mount(app)
    return app
