"""What every page shares: kinds of field, and how an error or a finished form is answered."""

from collections.abc import Callable, Coroutine, Sequence
from http import HTTPStatus
from typing import Annotated, Any

from fastapi import Request, Response
from fastapi.exceptions import RequestValidationError
from fastapi.responses import JSONResponse, PlainTextResponse
from fastapi.routing import APIRoute
from pydantic import BeforeValidator, Field, ValidationError

from rerail.client import Client
from rerail.schemas.errors import FieldError, RerailError
from rerail.schemas.requests import Request as ExecutionRequest
from rerail.web.console.rendering import page, rendered
from rerail.web.errors import EXPECTED, status_of

ExecutionId = Annotated[int, Field(gt=0, lt=2**63)]
# A browser sends a field that was left empty as "". Spaces around a value are a slip.
BlankIsNone = BeforeValidator(lambda it: it.strip() or None if isinstance(it, str) else it)
Text = Annotated[Annotated[str, Field(pattern=r"^[^\x00]*$")] | None, BlankIsNone]

_LABELS = {
    "at": "time",
    "every": "interval",
    "timezone": "time zone",
    "extracted_days": "period of extracted data",
    "processed_days": "period of processed data",
    "database_days": "period of the database",
}


class ConsoleRoute(APIRoute):
    """An error is a page for a person who followed a link, and a sentence for a script."""

    def get_route_handler(self) -> Callable[[Request], Coroutine[Any, Any, Response]]:
        handle = super().get_route_handler()

        async def handle_or_explain(request: Request) -> Response:
            try:
                return await handle(request)
            except (RequestValidationError, ValidationError, FieldError) as error:
                status, message = HTTPStatus.BAD_REQUEST, explained(error)
            except EXPECTED as error:
                status, message = status_of(error), str(error)
            if request.method == "GET" and "x-requested-with" not in request.headers:
                return page("error", status_code=status, message=message)
            return PlainTextResponse(message, status)

        return handle_or_explain


def explained(error: RerailError | RequestValidationError | ValidationError) -> str:
    if isinstance(error, FieldError):
        return "\n".join(
            text.replace(f": {field} ", f": the {_label(field or '')} ", 1)
            for field, text in error.fields
        )
    if isinstance(error, RerailError):
        return str(error)
    return "\n".join(_in_words(it["loc"], it["msg"]) for it in error.errors())


def _in_words(path: Sequence[str | int], message: str) -> str:
    field = next((it for it in reversed(path) if isinstance(it, str)), "")
    label, message = _label(field), message.removeprefix("Value error, ")
    if not label:
        return message
    message = message.replace("Input should", "must", 1)
    return f"The {label} {message}." if message.startswith("must") else f"{label}: {message}"


def _label(field: str) -> str:
    """As a form words it."""
    return _LABELS.get(field, field.replace("_", " ").replace(".", " "))


async def start(client: Client, action: str, name: str | None, **options: object) -> Response:
    """Submit a request, and go to its execution."""
    handle = await client.submit(
        ExecutionRequest.of(action, name, options | {"requester": "console"})
    )
    return go_to(f"/executions/{handle.id}")


def go_to(path: str, confirmation: str | None = None) -> Response:
    """Forms are sent by script, so that one that is refused keeps what was typed."""
    return JSONResponse({"location": path, "confirmation": confirmation})


def ask(template: str, /, **values: object) -> Response:
    """Nothing is done yet. The form shows this in a dialog, whose button sends it again."""
    return JSONResponse({"question": rendered(template, values)})
