"""Puts the API, the console and their guard together."""

import warnings
from importlib.metadata import version

from fastapi import Depends, FastAPI
from pydantic.warnings import UnsupportedFieldAttributeWarning

from rerail.client import Client
from rerail.web import api, console, monitoring
from rerail.web.access import check_role
from rerail.web.guard import Guard
from rerail.web.sign_in import SignIn


def create_app(client: Client, token: str) -> FastAPI:
    # FastAPI hides this false alarm as it builds a validator, but our models are built later.
    warnings.filterwarnings("ignore", "The 'alias' attribute", UnsupportedFieldAttributeWarning)
    app = FastAPI(
        title="Rerail",
        version=version("rerail"),
        openapi_url="/api/openapi.json",
        dependencies=[Depends(check_role)],
        docs_url=None,  # both pages load their scripts from a CDN
        redoc_url=None,
        telemetry={"tracing": False, "metrics": False, "logs": False, "auto_configure": False},
    )
    app.state.client = client
    app.state.sign_in = SignIn(client.credentials(token))
    app.add_middleware(Guard, sign_in=app.state.sign_in)
    for part in (api, monitoring):
        app.include_router(part.router)
    console.mount(app)
    return app
