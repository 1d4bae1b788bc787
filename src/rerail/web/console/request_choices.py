"""The options of a request, as the address of its preview and its confirming form carry them."""

from datetime import UTC, datetime
from typing import Annotated, Any
from urllib.parse import urlencode
from zoneinfo import ZoneInfo, available_timezones

from pydantic import BaseModel

from rerail.schemas.errors import UsageError
from rerail.schemas.requests import Request
from rerail.web.console.routing import BlankIsNone, ExecutionId, Text
from rerail.web.params import ParamFields

_PREVIEWED = ("rollback", "redo", "retract", "publish", "backfill", "promote")


class Choices(BaseModel):
    name: Text = None
    execution: Annotated[ExecutionId | None, BlankIsNone] = None
    branch: Text = None
    track: Text = None
    children: bool = False
    cascade: bool = False
    pause: bool = False
    to: Annotated[datetime | None, BlankIsNone] = None
    zone: Text = None  # of `to`
    file: Text = None
    accept: Text = None  # names, with spaces or commas between them
    start: Text = None
    end: Text = None
    every: Text = None
    upstream: bool = False
    roots: tuple[str, ...] = ()
    exclude: tuple[str, ...] = ()
    skip: Text = None

    @property
    def chosen(self) -> list[tuple[str, object]]:
        """As fields of a form."""
        given = self.model_dump(mode="json", include={*Choices.model_fields}, exclude_defaults=True)
        lists = ((name, it if isinstance(it, list) else [it]) for name, it in given.items())
        return [(name, value) for name, values in lists for value in values]

    @property
    def options(self) -> dict[str, Any]:
        """As a `Request` has them, but for the name."""
        names = Choices.model_fields.keys() - {"name", "zone"}
        options = self.model_dump(include=names, exclude_defaults=True)
        if self.accept:
            options["accept"] = self.accept.replace(",", " ").split()
        if self.to and not self.to.tzinfo:
            if self.zone not in available_timezones():
                raise UsageError("Give the time's zone, such as UTC or Europe/Rome.")
            options["to"] = self.to.replace(tzinfo=ZoneInfo(self.zone))
        return options


class Confirmation(Choices, ParamFields):
    basis: str = ""  # of the preview, in one field since it may have thousands of numbers
    reason: Text = None

    @property
    def confirmed(self) -> list[int]:
        try:
            return [*map(int, self.basis.split())]
        except ValueError:
            raise UsageError("This form is not that of a preview. Load the page again.") from None


def preview_address(request: Request) -> str | None:
    """Where the same can be asked again."""
    if request.action == "drop" and request.branch:
        return f"/delete-branch?branch={request.branch}"
    if request.action not in _PREVIEWED:
        return None
    given = request.model_dump(include={*Choices.model_fields}, exclude_defaults=True)
    given |= {"name": request.target, "accept": " ".join(request.accept)}
    if request.to:
        given |= {"to": request.to.astimezone(UTC).replace(tzinfo=None), "zone": "UTC"}
    return f"/{request.action}?{urlencode(Choices(**given).chosen)}"
