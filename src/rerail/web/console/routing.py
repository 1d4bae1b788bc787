"""What every page shares: the client, and how an error or a finished form is answered."""

from collections.abc import Callable, Coroutine
from typing import Annotated, Any

from fastapi import Depends, Request, Response
from fastapi.exceptions import RequestValidationError
from fastapi.responses import JSONResponse, PlainTextResponse
from fastapi.routing import APIRoute
from pydantic import BeforeValidator, Field, ValidationError

from rerail.client import Client
from rerail.schemas.errors import RerailError, UnreachableError
from rerail.web.console.rendering import page


async def _client(request: Request) -> Client:
    client: Client = request.app.state.client
    return client


Rerail = Annotated[Client, Depends(_client)]
ExecutionId = Annotated[int, Field(gt=0, lt=2**63)]
# A browser sends a field that was left empty as "".
BlankIsNone = BeforeValidator(lambda value: None if value == "" else value)
Text = Annotated[Annotated[str, Field(pattern=r"^[^\x00]*$")] | None, BlankIsNone]


class ConsoleRoute(APIRoute):
    """An error is a page for a person who followed a link, and a sentence for a form to show."""

    def get_route_handler(self) -> Callable[[Request], Coroutine[Any, Any, Response]]:
        handle = super().get_route_handler()

        async def handle_or_explain(request: Request) -> Response:
            try:
                return await handle(request)
            except (RerailError, RequestValidationError, ValidationError) as error:
                status = 503 if isinstance(error, UnreachableError) else 400
                if request.method == "GET":
                    return page("error", status_code=status, message=explained(error))
                return PlainTextResponse(explained(error), status)

        return handle_or_explain


def explained(error: RerailError | RequestValidationError | ValidationError) -> str:
    if isinstance(error, RerailError):
        return str(error)
    return "\n".join(
        f"{'.'.join(map(str, fault['loc'][-1:]))}: {fault['msg'].removeprefix('Value error, ')}"
        for fault in error.errors()
    )


def go_to(path: str) -> Response:
    """Forms are sent by script, so that one that is refused keeps what was typed."""
    return JSONResponse({"location": path})
