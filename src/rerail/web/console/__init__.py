"""The web console: pages rendered on the server, over the same client as the CLI and the API."""

from fastapi import FastAPI


def mount(app: FastAPI) -> None:
    """Add the console's pages and static files to the app."""
